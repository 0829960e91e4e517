#include "operations/overlap/strided.hpp"

#include <algorithm>
#include <optional>

namespace clblast::operations {
namespace {

Index StrideBytes(const Matrices& items) { return items.stride * StoredBytes(items.first.storage.element); }

}  // namespace

bool AreNear(const Matrices& a, const Matrices& b, Index count) {
  if (a.first.storage.allocation != b.first.storage.allocation) return false;
  return Intersect(BytesOf(a.first.storage, HullOf(a, count)), BytesOf(b.first.storage, HullOf(b, count)));
}

std::optional<Collision> FindSuspects(const Matrices& outputs, Index count) {
  const MatrixView& first = outputs.first;
  const Index extent = ExtentOf(first);
  if (outputs.offsets == nullptr) {
    // Any two items lie as the first and another do.
    for (Index item = 1; item < count && item * outputs.stride < extent; ++item) {
      if (Overlap(first, outputs[item])) return Collision{.one = 0, .other = item};
    }
    return std::nullopt;
  }
  const bool fits_one_pitch = outputs.Offset(count - 1) - outputs.Offset(0) + first.stored_rows <= first.ld;
  const Index least_distance = fits_one_pitch ? first.stored_rows : extent;
  for (Index item = 1; item < count; ++item) {
    if (outputs.Offset(item) - outputs.Offset(item - 1) < least_distance)
      return Collision{.one = item - 1, .other = item};
  }
  return std::nullopt;
}

bool MayMeet(const Matrices& inputs, const Matrices& outputs, Index count) {
  const Index stride = StrideBytes(outputs);
  if (inputs.stride != 0 && StrideBytes(inputs) != stride) return true;
  if (stride == 0) return Overlap(inputs.first, outputs.first);
  // Input i and output j lie as input 0 and output j - i would. Only a few of those come near it.
  const ByteRange input = BytesOf(inputs.first.storage, HullOf(inputs, 1));
  const ByteRange output = BytesOf(outputs.first.storage, HullOf(outputs, 1));
  const Index first = std::max((input.begin - output.end) / stride, inputs.stride == 0 ? 0 : 1 - count);
  const Index last = std::min((input.end - output.begin) / stride, count - 1);
  for (Index distance = first; distance <= last; ++distance) {
    if (Overlap(inputs.first, outputs[distance])) return true;
  }
  return false;
}

}  // namespace clblast::operations
