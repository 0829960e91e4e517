// The GPU's product kernels, as the launcher sees them.
#pragma once

#include "kernels/families/gemm.hpp"
#include "kernels/gpu/support/formats.hpp"

namespace clblast::kernels::gpu {

// A task is one tile of C, over one slice of the depth.
struct ProductKernel {
  Variant variant;
  Index tile_rows, tile_cols;
  Index width;  // Reals in a vector.
  Index group_size;
  Index items_per_task;
  Index own_rows = 0, own_cols = 0;  // Of one work-item's sums, in a tiled kernel.
};

// A product's vectors hold 16 bytes of sums.
constexpr Index ProductWidth(Precision precision) { return 16 / RealBytes(precision); }
constexpr Index ProductLanes(Precision precision) { return ProductWidth(precision) / Parts(precision); }

// The part of the scratch that a triangular product may fill with a copy. The rest is for partial sums.
inline constexpr Index kMostCopiedBytes = kScratchCapBytes / 8 * 7;

// All that Vulkan promises.
inline constexpr Index kMostGroupsInLaunch = 65535;

// Storing an element takes about as long as this many multiply-adds.
inline constexpr Index kCostOfStoring = 64;

// The direct loop addresses a tile's elements in 32 bits, and so takes no longer leading dimension.
inline constexpr Index kLongestDirectStep = Index{1} << 26;

inline bool IsMixed(const Call& call, const GemmJob& job) {
  return IsMixed(call, job.a.storage.element, job.b.storage.element, job.c.storage.element);
}

// 4,096 equal floats, added one by one, lose up to 6.1e-5 of their sum. A narrow result is rounded far more
// coarsely in the end. For doubles it only bounds the time that one task takes.
inline Index LongestSum(Precision result) {
  return (IsNarrow(result) || IsDouble(result) ? 16384 : 4096) / Parts(result);
}

// Whether the memory of A, or of B's transpose, runs along the depth.
inline bool IsAcrossInA(const GemmJob& job) { return job.a.transposed; }
inline bool IsAcrossInB(const GemmJob& job) { return !job.b.transposed; }

// Whether a vector that crosses the end of any of a factor's columns but the last stays within the factor.
bool MayReadAhead(const GemmJob& job, Index lanes);

// The parts of a GPU that each hold whole work-groups.
Index CoresOf(const Device& device);

// NVIDIA's chips for data centres, where doubles run at half the rate of floats.
bool HasFastDoubles(const Device& device);

// Multiply-adds that the slowest device of its kind does in about a quarter of a second, by estimate. A
// display's watchdog allows two seconds.
double MostWorkInLaunch(const Device& device, Precision precision);

// Takes as many launches as the job needs. The kernel must suit it.
Status LaunchProduct(Call& call, const GemmJob& job, const ProductKernel& kernel);

// Launches the kernel that merges slices, with nothing to do.
Status WarmUpMerge(Call& call, const GemmJob& job, const ProductKernel& kernel);

}  // namespace clblast::kernels::gpu
