// How many groups share a job that is bound by memory. These numbers were measured on two AMD Zen 5 cores
// under PoCL 3.1.
#pragma once

#include "kernels/cpu/geometry.hpp"

namespace clblast::kernels::cpu {

// A driver's threads sleep between launches, and the last to wake starts some 10 µs after the first. With
// several groups for each, the others take over what it has lost.
inline constexpr Index kMostGroupsPerCore = 64;

// A cost is the time that one core takes, as the bytes that it could stream meanwhile.
inline constexpr double kLeastCostPerGroup = 24 << 10;
inline constexpr double kStridedElementCost = 32;
inline constexpr double kColumnCost = 256;  // Besides its bytes.
inline constexpr double kItemCost = 512;    // Likewise.

// One core finishes a lesser job before waking the others has paid.
struct Sharing {
  double least_cost, least_cost_per_core;
};
inline constexpr Sharing kInOneLaunch{.least_cost = 768 << 10, .least_cost_per_core = 96 << 10};
inline constexpr Sharing kInTwoLaunches{.least_cost = 1024 << 10, .least_cost_per_core = 384 << 10};

// Each group's partial result comes from another core's cache, and those of a matrix-vector product are added
// without a carry.
inline constexpr Index kMostPartialResults = 256;

struct Crew {
  Index cores;
  Index groups;  // A multiple of the cores.

  // For a job that may be cut into no more than `most` pieces, though each core must have one.
  [[nodiscard]] Index GroupsUpTo(Index most) const {
    return std::clamp(RoundDown(most, cores), cores, groups);
  }
};

enum class Launches { kOne, kTwo };

// `cost` is that of the whole job, as below.
inline Crew CrewFor(const Device& device, double cost, Launches launches = Launches::kOne) {
  const Sharing& sharing = launches == Launches::kOne ? kInOneLaunch : kInTwoLaunches;
  const Index cores = cost < sharing.least_cost ? 1 : CoresFor(device, cost, sharing.least_cost_per_core);
  if (cores == 1) return {.cores = 1, .groups = 1};
  const double per_core = cost / (kLeastCostPerGroup * static_cast<double>(cores));
  return {.cores = cores,
          .groups = cores * static_cast<Index>(std::clamp<double>(per_core, 1, kMostGroupsPerCore))};
}

// Narrow elements count as floats, since they are converted.
inline double StreamingCost(const MatrixView& view) {
  const double square = StoredElements(view) * ComputedBytes(view.storage.element);
  return (ColumnSlope(view) == kFlat ? square : square / 2) +
         kColumnCost * static_cast<double>(view.stored_cols);
}

inline double StreamingCost(const VectorView& view) {
  return static_cast<double>(view.length) *
         (view.inc == 1 ? ComputedBytes(view.storage.element) : kStridedElementCost);
}

}  // namespace clblast::kernels::cpu
