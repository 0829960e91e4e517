#include "operations/overlap/collisions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <span>

namespace clblast::operations {
namespace {

using MaybeCollision = std::optional<Collision>;

// Takes the columns of all the regions in the order of their addresses.
Result<MaybeCollision> MergeColumns(std::span<const Region> regions) {
  HostArray<Region> array;
  TRY_ASSIGN(std::span<Region> heap, array.Take(regions.size()));
  std::ranges::copy(regions, heap.begin());
  const auto is_later = [](const Region& a, const Region& b) { return a.begin > b.begin; };
  Index previous_end = 0;
  Index previous_item = 0;
  // Being sorted, they are a heap already.
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), is_later);
    Region& next = heap.back();
    if (next.begin < previous_end) return MaybeCollision({.one = previous_item, .other = next.item});
    previous_end = next.begin + next.rows;
    previous_item = next.item;
    next.begin += next.ld;
    if (--next.cols > 0) {
      std::push_heap(heap.begin(), heap.end(), is_later);
    } else {
      heap = heap.first(heap.size() - 1);
    }
  }
  return MaybeCollision();
}

// On the sheet that memory becomes when it is cut at every multiple of a pitch.
struct Rectangle {
  Interval rows, cols;
  Index item;
};

// A region that passes the sheet's last row goes on at the first, as a second rectangle.
constexpr size_t kMostRectanglesEach = 2;

// Numbers that start as 0 and only grow, in a tree whose every node holds the largest under it.
class Maxima {
 public:
  // Twice a power of two that exceeds the count of numbers.
  static size_t NodesFor(size_t count) { return 2 * std::bit_ceil(count + 1); }

  explicit Maxima(std::span<Index> nodes) : nodes_(nodes), first_leaf_(nodes.size() / 2) {
    std::ranges::fill(nodes, 0);
  }

  void Raise(size_t position, Index value) {
    for (size_t node = first_leaf_ + position; node > 0 && nodes_[node] < value; node /= 2)
      nodes_[node] = value;
  }

  // The last position before `end` whose number exceeds `bound`.
  [[nodiscard]] std::optional<size_t> LastAbove(Index bound, size_t end) const {
    size_t node = first_leaf_ + end;
    while (node > 1 && (node % 2 == 0 || nodes_[node - 1] <= bound)) node /= 2;
    if (node == 1) return std::nullopt;
    for (--node; node < first_leaf_;) node = nodes_[2 * node + 1] > bound ? 2 * node + 1 : 2 * node;
    return node - first_leaf_;
  }

 private:
  std::span<Index> nodes_;
  size_t first_leaf_;
};

// Goes through the rectangles by their first columns. Those that reach the current column are apart, so a new
// one can meet any of them only if it meets the last that starts above its end.
Result<MaybeCollision> Sweep(std::span<Rectangle> rectangles) {
  constexpr size_t kFew = kMostRectanglesEach * kFewItems;
  constexpr size_t kFewNodes = 4 * kFew;
  const auto first_row = [](const Rectangle& rectangle) { return rectangle.rows.begin; };
  std::sort(rectangles.begin(), rectangles.end(),
            [](const Rectangle& a, const Rectangle& b) { return a.rows.begin < b.rows.begin; });
  HostArray<size_t, kFew> order_array;
  TRY_ASSIGN(const std::span<size_t> order, order_array.Take(rectangles.size()));
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](size_t a, size_t b) { return rectangles[a].cols.begin < rectangles[b].cols.begin; });
  HostArray<Index, kFewNodes> node_array;
  TRY_ASSIGN(const std::span<Index> nodes, node_array.Take(Maxima::NodesFor(rectangles.size())));
  Maxima end_cols(nodes);
  for (const size_t position : order) {
    const Rectangle& next = rectangles[position];
    const auto below =
        std::ranges::lower_bound(rectangles, next.rows.end, {}, first_row) - rectangles.begin();
    const std::optional<size_t> nearest = end_cols.LastAbove(next.cols.begin, static_cast<size_t>(below));
    if (nearest && rectangles[*nearest].rows.end > next.rows.begin)
      return MaybeCollision({.one = rectangles[*nearest].item, .other = next.item});
    end_cols.Raise(position, next.cols.end);
  }
  return MaybeCollision();
}

// For regions that reach into each other's gaps, such as the blocks of one matrix.
Result<MaybeCollision> FindAmongInterleaved(std::span<const Region> regions) {
  const auto widest = std::ranges::max_element(regions, {}, &Region::cols);
  const Index pitch = widest->ld;
  const auto is_rectangle = [&](const Region& region) {
    return region.cols == 1 ? region.rows <= pitch : region.ld == pitch;
  };
  if (!std::ranges::all_of(regions, is_rectangle)) return MergeColumns(regions);
  HostArray<Rectangle, kMostRectanglesEach * kFewItems> array;
  TRY_ASSIGN(const std::span<Rectangle> rectangles, array.Take(kMostRectanglesEach * regions.size()));
  size_t count = 0;
  for (const Region& region : regions) {
    const auto add = [&](Index first_row, Index end_row, Index col) {
      rectangles[count++] = {.rows = {.begin = first_row, .end = end_row},
                             .cols = {.begin = col, .end = col + region.cols},
                             .item = region.item};
    };
    const Index row = region.begin % pitch;
    const Index col = region.begin / pitch;
    add(row, std::min(row + region.rows, pitch), col);
    if (row + region.rows > pitch) add(0, row + region.rows - pitch, col + 1);
  }
  return Sweep(rectangles.first(count));
}

}  // namespace

Result<MaybeCollision> FindCollision(std::span<const Region> regions) {
  while (!regions.empty()) {
    size_t count = 1;
    for (Index end = regions[0].end(); count < regions.size() && regions[count].begin < end; ++count) {
      const Region& previous = regions[count - 1];
      if (regions[count].begin < previous.begin + previous.rows)
        return MaybeCollision({.one = previous.item, .other = regions[count].item});
      end = std::max(end, regions[count].end());
    }
    if (count > 1) {
      TRY_ASSIGN(const MaybeCollision collision, FindAmongInterleaved(regions.first(count)));
      if (collision) return collision;
    }
    regions = regions.subspan(count);
  }
  return MaybeCollision();
}

}  // namespace clblast::operations
