// Sharing work out over a CPU device, where a work-group is one work-item and runs on one core.
#pragma once

#include <algorithm>

#include "core/views.hpp"
#include "kernels/common/arguments.h"
#include "kernels/cpu/thresholds.hpp"
#include "runtime/device.hpp"

namespace clblast::kernels::cpu {

// One group for each core that would get at least `least` of the work.
inline Index CoresFor(const Device& device, double work, double least) {
  if (work < 2 * least) return 1;
  return static_cast<Index>(std::min(work / least, static_cast<double>(device.compute_units)));
}

inline Index CoresForStreaming(const Device& device, Precision precision, double elements) {
  return CoresFor(device, elements * ComputedBytes(precision), kStreamedBytesPerCore);
}

inline double StoredElements(const MatrixView& view) {
  return static_cast<double>(view.stored_cols) * static_cast<double>(view.LongestColumn());
}

// How the stored length changes from column to column. A band that is at most half as wide as the matrix is
// nearer to flat than to a triangle.
inline Index ColumnSlope(const MatrixView& view) {
  if (view.stored_rows != view.stored_cols) return kFlat;
  if (view.below <= 0 && 2 * view.above > view.stored_cols) return kRising;
  if (view.above <= 0 && 2 * view.below > view.stored_rows) return kFalling;
  return kFlat;
}

inline Index Reversed(Index slope) {
  if (slope == kFlat) return kFlat;
  return slope == kRising ? kFalling : kRising;
}

// Likewise from row to row of the matrix that the view stands for.
inline Index RowSlope(const MatrixView& view) {
  return view.transposed ? ColumnSlope(view) : Reversed(ColumnSlope(view));
}

// Elements in each of the lines that a kernel keeps in local memory.
inline Index LineElements(const Device& device, Precision precision) {
  constexpr Index kLinesAndSlack = 4;  // A kernel has up to three, and the driver adds padding.
  constexpr Index kGrain = 64;         // A multiple of every vector's length.
  const Index bytes =
      std::min({device.local_bytes / kLinesAndSlack, kMostLineBytes, kMostLineVectors * device.vector_bytes});
  return RoundDown(bytes / ComputedBytes(precision), kGrain);
}

}  // namespace clblast::kernels::cpu
