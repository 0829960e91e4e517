// Whether an input may meet some outputs. A doubt only costs a copy, so the test is a simple one: an input is
// apart if it lies between the outputs, or else in rows that none of them has.
#pragma once

#include <span>

#include "operations/overlap/regions.hpp"

namespace clblast::operations {

class Occupancy {
 public:
  // The regions are those of a RegionList.
  Status Mark(const Storage& storage, std::span<const Region> outputs);

  // The input lies in the outputs' allocation, and may have another type.
  [[nodiscard]] bool MayMeet(const Storage& storage, const Region& input) const;

 private:
  // Bytes from the start of a column of the outputs' pitch. The range may run on into the next column.
  [[nodiscard]] ByteRange RowsOf(const Storage& storage, const Region& region) const;

  Index pitch_bytes_ = 0;                    // 0 if no output has gaps.
  std::span<const ByteRange> hulls_, rows_;  // Both sorted and apart.
  HostArray<ByteRange> hull_array_;
  HostArray<ByteRange, 2 * kFewItems> row_array_;
};

}  // namespace clblast::operations
