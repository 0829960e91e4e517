// The parameters of kernels in which each work-item takes a few rows of a few columns, all by itself.
#pragma once

#include <algorithm>

#include "kernels/gpu/support/tasks.hpp"

namespace clblast::kernels::gpu {

struct StripParameters {
  NAMED_FIELDS(items_down, items_across, cols_per_item);

  // More would not fit a work-item's registers.
  [[nodiscard]] Index cols() const { return std::min<Index>(cols_per_item, 8); }
};

inline StripParameters StripDefaults(const Device& device, Precision precision) {
  constexpr Index kItemsDown = 32;
  return {.items_down = kItemsDown,
          .items_across = UsualGroup(device) / kItemsDown,
          .cols_per_item = HasManyRegisters(device) && precision != Precision::kHalf ? 4 : 2};
}

inline void ListStrips(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index down : {16, 32, 64, 128}) {
    for (const Index group_size : {128, 256}) {
      for (const Index cols : {1, 2, 4}) {
        candidates.Add(
            StripParameters{.items_down = down, .items_across = group_size / down, .cols_per_item = cols});
      }
    }
  }
}

inline Result<TaskGrid> TileInStrips(Call& call, const Variant& variant, const StripParameters& wanted,
                                     Extent matrix, Index rows_per_item) {
  TRY_ASSIGN(const Index group,
             KernelGroup(call, variant, DeviceGroup(call.device(), wanted.items_down * wanted.items_across)));
  return Tile(matrix, {.rows = rows_per_item, .cols = wanted.cols()}, group, wanted.items_down);
}

}  // namespace clblast::kernels::gpu
