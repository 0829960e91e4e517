#include <numeric>

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/gemm/blocking.hpp"
#include "kernels/gemm/plan.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "gemm",
    {text::vector, text::masked, text::line, text::matrix, text::image, text::image_line, text::pack,
     text::tile, text::product, text::gemm_cpu},
    {"WIDTH", "TILE_VECTORS", "TILE_COLS", "BLOCK_ROWS", "DEPTH", "CHUNK_COLS", "SUM_COLS", "CONVOLVES"}};

// How many of `parts` should cut the rows. Each part packs its own rows of A and reads its own columns of B;
// the second costs less, because it is prefetched.
Index RowParts(const GemmJob& job, Index parts) {
  if (job.overwritten != Overwritten::kNeither) return job.overwritten == Overwritten::kA ? parts : 1;
  const bool has_uneven_columns =
      job.c.mirror != Mirror::kZeros || (job.b.mirror == Mirror::kZeros && ColumnSlope(job.b) != kFlat);
  if (has_uneven_columns) return parts;
  const auto cost = [&](Index row_parts) {
    return 3 * job.c.rows() / row_parts + job.c.cols() * row_parts / parts;
  };
  Index best = 1;
  for (Index row_parts = 2; row_parts <= parts; ++row_parts) {
    if (parts % row_parts == 0 && cost(row_parts) <= cost(best)) best = row_parts;
  }
  return best;
}

Index WorkSlope(const GemmJob& job) {
  if (job.c.mirror != Mirror::kZeros) return RowSlope(job.c);
  return job.a.mirror == Mirror::kZeros ? RowSlope(job.a) : Index{kFlat};
}

// It can if what a tile overwrites is packed by then, and no later block needs it.
bool CanOverwrite(const GemmJob& job, const Blocking& b) {
  const Index k = job.a.cols();
  if (k > b.depth) return false;
  return job.overwritten == Overwritten::kB ? k <= b.block_rows : b.sum_cols == 0 || k <= b.sum_cols;
}

}  // namespace

GemmPlan PlanForCpu(const Call& call, const GemmJob& job, Index most_slices) {
  const Precision precision = call.precision();
  const Index k = job.a.cols();
  // Small sides count as a whole tile, which is what they cost.
  const auto padded = [](Index size) { return static_cast<double>(std::max<Index>(size, 16)); };
  const double area = padded(job.c.rows()) * padded(job.c.cols());
  const double work =
      area * padded(k) * static_cast<double>(job.batch.count) * ComputedBytes(precision) * Parts(precision);
  const Index cores = CoresFor(call.device(), work, 1 << 20);

  // With a small C, cutting it up would have every core read all of A or all of B.
  const bool is_deep = std::max(job.c.rows(), job.c.cols()) <= 48 * cores && k >= 512 * cores;
  const Index slices = is_deep ? std::min(cores, most_slices) : 1;
  const Index items = slices * job.batch.count;
  const Index parts = items >= 8 * cores ? 1 : cores / std::gcd(cores, items);
  const Index row_parts = RowParts(job, parts);
  const Blocking b = ChooseBlocking(call, 1);
  const Variant variant =
      Specialise(kSource, precision, call.device().VectorWidth(precision), b.tile_vectors, b.tile_cols,
                 b.block_rows, b.depth, b.chunk_cols, b.sum_cols, job.image != nullptr);
  return {variant, {cores}, slices, CanOverwrite(job, b), row_parts, parts / row_parts, WorkSlope(job)};
}

}  // namespace clblast::kernels
