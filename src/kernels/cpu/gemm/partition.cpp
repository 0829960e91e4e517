#include "kernels/cpu/gemm/partition.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace clblast::kernels::cpu {
namespace {

bool IsTriangular(const MatrixView& view) {
  return view.mirror == Mirror::kZeros && ColumnSlope(view) != kFlat;
}

double CostOf(const GemmJob& job, Index lanes) {
  const bool is_halved = job.c.mirror != Mirror::kZeros || IsTriangular(job.a) || IsTriangular(job.b);
  const double terms = (job.adds_mirror_image ? 2 : 1) * (is_halved ? 0.5 : 1);
  return terms * CostOfProduct(lanes, job.c.rows(), job.c.cols(), job.a.cols()) *
         static_cast<double>(job.batch.count);
}

// With a small C, cutting that up instead of the depth would have every core read all of A or all of B.
Index SplitsOf(const GemmJob& job, Precision precision, Index cores) {
  const bool is_deep = std::max(job.c.rows(), job.c.cols()) <= kMostSplitSidePerCore * cores &&
                       job.a.cols() >= kLeastSplitDepthPerCore * cores;
  if (!is_deep || !IsOneDenseProduct(job) || job.overwritten != Overwritten::kNeither || job.alpha == 0.0)
    return 1;
  const Index partial_bytes = job.c.rows() * job.c.cols() * ComputedBytes(precision);
  return std::clamp<Index>(Index{kScratchCapBytes} / partial_bytes, 1, cores);
}

// Chooses the grid of at most `most` parts whose largest part is done soonest. Besides its multiplications, a
// part pays for each row of A that it packs and each column of B that it reads. The grid may leave cores out,
// since a prime number of them would get thin strips.
void ChooseGrid(const GemmJob& job, Index lanes, Index most, Cuts& cuts) {
  const Index vectors = CeilDiv(job.c.rows(), lanes);
  const bool packs_b = job.b.transposed || !job.b.IsDense() || IsNarrow(job.b.storage.element);
  const double col_cost = packs_b ? kPackedLineCost : kReadLineCost;
  // A strip of a triangle has half the columns on average.
  const double cols = static_cast<double>(job.c.cols()) / (job.c.mirror != Mirror::kZeros ? 2 : 1);
  double least_cost = std::numeric_limits<double>::infinity();
  for (Index row_parts = 1; row_parts <= std::min(most, vectors); ++row_parts) {
    const Index col_parts = most / row_parts;
    // The cost below does not hold for a few wide strips of a triangle.
    if (job.c.mirror != Mirror::kZeros && col_parts > row_parts) continue;
    const auto part_rows = static_cast<double>(CeilDiv(vectors, row_parts) * lanes);
    const double part_cols = cols / static_cast<double>(col_parts);
    const double cost = part_rows * part_cols + kPackedLineCost * part_rows + col_cost * part_cols;
    if (cost >= least_cost) continue;
    least_cost = cost;
    cuts.row_parts = row_parts;
    cuts.col_parts = col_parts;
  }
}

double MultipliedBytes(Precision precision, double multiplications) {
  return multiplications * ComputedBytes(precision) * Parts(precision);
}

Index HeadStart(double bytes, Index parts) {
  const double each = (bytes - kHeadStartBytes) / static_cast<double>(parts);
  return static_cast<Index>(double{kSlotsPerPart} * kHeadStartBytes / std::max(each, kHeadStartBytes / 2));
}

}  // namespace

Parallelism ForProducts(const Device& device, Precision precision, double multiplications) {
  const Parallelism most =
      ChooseParallelism(device, {.multiplied_bytes = MultipliedBytes(precision, multiplications)});
  return {.cores = most.cores, .groups = std::min(most.groups, kMostProductGroupsPerCore * most.cores)};
}

Partition PartitionProduct(const Device& device, Precision precision, const GemmJob& job) {
  const Index lanes = device.Lanes(precision);
  const double cost = CostOf(job, lanes);
  const Parallelism parallelism = ForProducts(device, precision, cost);
  Partition parts{.groups = parallelism.groups};
  if (parts.groups == 1 || job.batch.count >= kLeastProductsPerCore * device.compute_units) return parts;

  // Each part packs for itself, so spare ones would cost as much as they gain.
  parts.groups = parallelism.cores;
  parts.splits = SplitsOf(job, precision, parts.groups);
  const Index items = parts.splits * job.batch.count;
  const Index most = parts.groups / std::gcd(parts.groups, items);

  Cuts& cuts = parts.cuts;
  if (job.overwritten == Overwritten::kA) {
    cuts.row_parts = std::min(most, CeilDiv(job.c.rows(), lanes));
  } else if (job.overwritten == Overwritten::kB) {
    cuts.col_parts = most;
  } else {
    ChooseGrid(job, lanes, most, cuts);
  }
  if (job.c.mirror != Mirror::kZeros) cuts.row_slope = RowSlope(job.c);
  if (IsTriangular(job.a)) cuts.row_slope = RowSlope(job.a);
  if (IsTriangular(job.b)) cuts.col_slope = RowSlope(Transposed(job.b));
  parts.groups = std::min(parts.groups, items * cuts.row_parts * cuts.col_parts);
  if (items == 1 && std::min(cuts.row_parts, cuts.col_parts) == 1)
    cuts.head_start = HeadStart(MultipliedBytes(precision, cost), parts.groups);
  return parts;
}

}  // namespace clblast::kernels::cpu
