// The GPU's product kernels, as the launcher sees them.
#pragma once

#include "kernels/families/gemm.hpp"

namespace clblast::kernels::gpu {

// A task is one tile of C, over one slice of the depth.
struct ProductKernel {
  Variant variant;
  Index tile_rows, tile_cols;
  Index width;  // Reals in a vector.
  Index group_size;
  Index items_per_task;
};

// A product's vectors hold 16 bytes of sums.
constexpr Index ProductWidth(Precision precision) { return 16 / RealBytes(precision); }
constexpr Index ProductLanes(Precision precision) { return ProductWidth(precision) / Parts(precision); }

// The part of the scratch that a triangular product may fill with a copy. The rest is for partial sums.
inline constexpr Index kMostCopiedBytes = kScratchCapBytes / 8 * 7;

// Whether the memory of A, or of B's transpose, runs along the depth.
inline bool IsAcrossInA(const GemmJob& job) { return job.a.transposed; }
inline bool IsAcrossInB(const GemmJob& job) { return !job.b.transposed; }

// Whether a vector that crosses the end of any of a factor's columns but the last stays within the factor.
bool MayReadAhead(const GemmJob& job, Index lanes);

// The parts of a GPU that each hold whole work-groups.
Index CoresOf(const Device& device);

// NVIDIA's chips for data centres, where doubles run at half the rate of floats.
bool HasFastDoubles(const Device& device);

// Takes as many launches as the job needs. The kernel must suit it.
Status LaunchProduct(Call& call, const GemmJob& job, const ProductKernel& kernel);

// Launches the kernel that merges slices, with nothing to do.
Status WarmUpMerge(Call& call, const GemmJob& job, const ProductKernel& kernel);

}  // namespace clblast::kernels::gpu
