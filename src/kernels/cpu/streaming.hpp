// How many groups share a job that is bound by memory. These numbers were measured on two AMD Zen 5 cores
// under PoCL 3.1.
#pragma once

#include "kernels/cpu/geometry.hpp"

namespace clblast::kernels::cpu {

// A driver's threads sleep between launches, and the last to wake starts some 10 µs after the first. With
// several groups for each, the others take over what it has lost.
inline constexpr Index kMostGroupsPerCore = 64;
inline constexpr double kLeastBytesPerGroup = 24 << 10;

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

inline Crew CrewFor(Index cores, double bytes) {
  if (cores == 1) return {.cores = 1, .groups = 1};
  const double per_core = bytes / (kLeastBytesPerGroup * static_cast<double>(cores));
  return {.cores = cores,
          .groups = cores * static_cast<Index>(std::clamp<double>(per_core, 1, kMostGroupsPerCore))};
}

// Strided elements bring their whole cache lines with them.
inline double StreamedBytes(const VectorView& view) {
  constexpr Index kCacheLine = 64;
  const Index step = std::min(std::abs(view.inc), kCacheLine) * StoredBytes(view.storage.element);
  return static_cast<double>(view.length) * static_cast<double>(std::min(step, kCacheLine));
}

inline double StreamedBytes(const MatrixView& view) {
  const double square = StoredElements(view) * StoredBytes(view.storage.element);
  return ColumnSlope(view) == kFlat ? square : square / 2;
}

}  // namespace clblast::kernels::cpu
