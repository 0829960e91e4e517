// What a product's kernel is built for, and the limits that all the planners keep to.
#pragma once

#include "kernels/families/gemm.hpp"
#include "kernels/gpu/gemm/arguments.h"
#include "kernels/gpu/support/formats.hpp"

namespace clblast::kernels::gpu {

// A tile of C, and the work-items that share it. Each step of the main loop takes `depth`, which
// `items_deep` layers of work-items share.
struct TileParameters {
  NAMED_FIELDS(rows, cols, depth, items_down, items_across, items_deep);

  [[nodiscard]] Index items() const { return items_down * items_across * items_deep; }
};

// One for each of the .cl files that multiply.
enum class MainLoop { kTiled, kDirect, kGrouped, kMatrixUnits };

struct Design {
  MainLoop loop = MainLoop::kTiled;
  TileParameters tile = {};
  Index group_size = 0;  // The tile's work-items, unless each has a tile to itself.
  Instruction instruction = Instruction::kFma;
  Index width = 0;  // Reals in a vector.

  // What it reads.
  Index a_direction = kRunsEitherWay;
  Index b_direction = kRunsEitherWay;
  Index chunk = 0;  // Elements in one load.
  bool is_structured = false;
  Index image_bits = 0;  // Of a position in the image, if A is one.
  bool is_mixed = false;
  Precision factors = {};  // On matrix units.
};

struct ProductKernel {
  Design design;
  Variant variant;
};

// A task is one tile of C, over one of `splits` parts of the depth.
struct Plan {
  ProductKernel kernel;
  Index splits = 1;
};

// A vector holds 16 bytes of sums.
constexpr Index ProductWidth(Precision precision) { return 16 / RealBytes(precision); }
constexpr Index ProductLanes(Precision precision) { return ProductWidth(precision) / Parts(precision); }

// The part of the scratch that a triangular product may fill with a copy. The rest is for partial sums.
inline constexpr Index kMostCopiedBytes = kScratchCapBytes / 8 * 7;

// Storing an element takes about as long as this many multiply-adds.
inline constexpr Index kCostOfStoring = 64;

// The direct loop addresses a tile's elements in 32 bits, and so takes no longer leading dimension.
inline constexpr Index kLongestDirectStep = Index{1} << 26;

inline bool IsMixed(const Call& call, const GemmJob& job) {
  return IsMixed(call, job.a.storage.element, job.b.storage.element, job.c.storage.element);
}

inline bool IsTriangular(const MatrixView& view) { return !view.IsDense() && view.mirror == Mirror::kZeros; }

// A triangular product may hold a copy of its other factor.
inline double MostPartialBytes(const GemmJob& job) {
  const bool is_triangular = IsTriangular(job.a) || IsTriangular(job.b);
  return static_cast<double>(Index{kScratchCapBytes} - (is_triangular ? kMostCopiedBytes : 0));
}

// A tile that spans the depth is the only reader of what it writes.
inline bool NeedsCopy(const GemmJob& job, const TileParameters& tile) {
  return job.overwritten != Overwritten::kNeither &&
         job.a.cols() > (job.overwritten == Overwritten::kA ? tile.cols : tile.rows);
}

// 4,096 equal floats, added one by one, lose up to 6.1e-5 of their sum. A narrow result is rounded far more
// coarsely in the end. For doubles it only bounds the time that one task takes.
inline Index LongestSum(Precision result) {
  return (IsNarrow(result) || IsDouble(result) ? 16384 : 4096) / Parts(result);
}

// Whether the memory of A, or of B's transpose, runs along the depth.
inline bool IsAcrossInA(const GemmJob& job) { return job.a.transposed; }
inline bool IsAcrossInB(const GemmJob& job) { return !job.b.transposed; }

// Whether a load that crosses the end of any of a factor's columns but the last stays within the factor.
inline bool MayReadAhead(const GemmJob& job, Index chunk) {
  const auto is_safe = [&](const MatrixView& view, bool is_across) {
    // A mirrored factor is read in both directions.
    return (is_across && view.mirror == Mirror::kZeros) || view.ld >= (-view.stored_rows & (chunk - 1));
  };
  return (job.image != nullptr || is_safe(job.a, IsAcrossInA(job))) && is_safe(job.b, IsAcrossInB(job));
}

}  // namespace clblast::kernels::gpu
