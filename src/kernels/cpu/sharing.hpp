// Sharing work out over a CPU device, where a work-group is one work-item and runs on one core.
#pragma once

#include <algorithm>

#include "core/views.hpp"
#include "kernels/common/arguments.h"
#include "kernels/cpu/thresholds.hpp"
#include "runtime/device.hpp"

namespace clblast::kernels::cpu {

struct Parallelism {
  Index cores = 1;
  Index groups = 1;

  // For a job that may be cut into no more than `most` pieces: as many for each core, and at least one.
  [[nodiscard]] Index GroupsUpTo(Index most) const {
    return std::max(cores, RoundDown(std::min(most, groups), cores));
  }
};

enum class Launches { kOne, kTwo };

inline Parallelism ChooseParallelism(const Device& device, const Work& work,
                                     Launches launches = Launches::kOne) {
  const auto times = [&](const Work& unit) {
    return work.streamed_bytes / unit.streamed_bytes + work.multiplied_bytes / unit.multiplied_bytes;
  };
  const auto at_most = [](double count, Index most) {
    return static_cast<Index>(std::min(count, static_cast<double>(most)));
  };
  const WorthWaking& least = launches == Launches::kOne ? kInOneLaunch : kInTwoLaunches;
  if (device.compute_units == 1 || times(least.job) < 1) return {};
  const Index cores = at_most(times(least.per_core), device.compute_units);
  return {.cores = cores, .groups = at_most(times(kLeastWorkPerGroup), kMostGroupsPerCore * cores)};
}

// For a job that does more to each element than stream it.
inline Index CoresToHandle(const Device& device, Precision precision, double elements) {
  return ChooseParallelism(device,
                           {.multiplied_bytes = kHandledElementCost * elements * ComputedBytes(precision)})
      .cores;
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

// In streamed bytes. Narrow elements count as floats, since they are converted.
inline double StreamingCost(const MatrixView& view) {
  const double square = StoredElements(view) * ComputedBytes(view.storage.element);
  return (ColumnSlope(view) == kFlat ? square : square / 2) +
         kColumnCost * static_cast<double>(view.stored_cols);
}

inline double StreamingCost(const VectorView& view) {
  return static_cast<double>(view.length) *
         (view.inc == 1 ? ComputedBytes(view.storage.element) : kStridedElementCost);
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
