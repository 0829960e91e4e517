#include "operations/overlap/occupancy.hpp"

#include <algorithm>
#include <span>

namespace clblast::operations {
namespace {

ByteRange HullOf(const Storage& storage, const Region& region) {
  return BytesOf(storage, {.begin = region.begin, .end = region.end()});
}

ByteRange Shifted(ByteRange range, Index bytes) {
  return {.begin = range.begin + bytes, .end = range.end + bytes};
}

// Joins ranges that are sorted by their beginnings, where they lie.
std::span<const ByteRange> Joined(std::span<ByteRange> ranges) {
  size_t count = 0;
  for (const ByteRange range : ranges) {
    if (count > 0 && range.begin <= ranges[count - 1].end) {
      ranges[count - 1].end = std::max(ranges[count - 1].end, range.end);
    } else {
      ranges[count++] = range;
    }
  }
  return ranges.first(count);
}

bool MeetsAny(std::span<const ByteRange> joined, ByteRange range) {
  const auto next = std::ranges::upper_bound(joined, range.begin, {}, &ByteRange::end);
  return next != joined.end() && next->begin < range.end;
}

}  // namespace

Status Occupancy::Mark(const Storage& storage, std::span<const Region> outputs) {
  TRY_ASSIGN(const std::span<ByteRange> hulls, hull_array_.Take(outputs.size()));
  std::ranges::transform(outputs, hulls.begin(),
                         [&](const Region& output) { return HullOf(storage, output); });
  hulls_ = Joined(hulls);

  const auto with_gaps = std::ranges::find_if(outputs, [](const Region& output) { return output.cols > 1; });
  if (with_gaps == outputs.end()) return {};
  pitch_bytes_ = with_gaps->ld * StoredBytes(storage.element);
  TRY_ASSIGN(const std::span<ByteRange> all, row_array_.Take(2 * outputs.size()));
  size_t count = 0;
  for (const Region& output : outputs) {
    const ByteRange rows = RowsOf(storage, output);
    all[count++] = rows;
    if (rows.end > pitch_bytes_) all[count++] = Shifted(rows, -pitch_bytes_);
  }
  std::ranges::sort(all.first(count), {}, &ByteRange::begin);
  rows_ = Joined(all.first(count));
  return {};
}

bool Occupancy::MayMeet(const Storage& storage, const Region& input) const {
  if (!MeetsAny(hulls_, HullOf(storage, input))) return false;
  if (pitch_bytes_ == 0) return true;
  const ByteRange rows = RowsOf(storage, input);
  return MeetsAny(rows_, rows) || MeetsAny(rows_, Shifted(rows, -pitch_bytes_));
}

ByteRange Occupancy::RowsOf(const Storage& storage, const Region& region) const {
  const bool keeps_its_rows = region.ld * StoredBytes(storage.element) % pitch_bytes_ == 0;
  const ByteRange bytes = BytesOf(
      storage, {.begin = region.begin, .end = keeps_its_rows ? region.begin + region.rows : region.end()});
  const Index begin = bytes.begin % pitch_bytes_;
  return {.begin = begin, .end = begin + std::min(bytes.end - bytes.begin, pitch_bytes_)};
}

}  // namespace clblast::operations
