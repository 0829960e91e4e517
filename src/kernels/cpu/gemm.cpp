#include <numeric>

#include "kernels/cpu/blocking.hpp"
#include "kernels/cpu/geometry.hpp"
#include "kernels/cpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct GemmKernel {
  NAMED_FIELDS(width, tile_vectors, tile_cols, block_rows, depth, chunk_cols, sum_cols, convolves);
  static constexpr KernelSource kSource{"gemm", text::cpu_gemm, kFields};
};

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

}  // namespace

// It can if what a tile overwrites is packed by then, and no later block needs it.
Result<bool> CanOverwrite(Call& call, const GemmJob& job) {
  const Blocking b = ChooseBlocking(call, 1);
  const Index k = job.a.cols();
  if (k > b.depth) return false;
  return job.overwritten == Overwritten::kB ? k <= b.block_rows : b.sum_cols == 0 || k <= b.sum_cols;
}

Status RunGemm(Call& call, const GemmJob& job) {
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
  const Index slices = is_deep ? std::min(cores, MostSlices(job, precision)) : 1;
  const Index items = slices * job.batch.count;
  const Index parts = items >= 8 * cores ? 1 : cores / std::gcd(cores, items);
  const Index row_parts = RowParts(job, parts);
  const Blocking b = ChooseBlocking(call, 1);
  const GemmKernel kernel{.width = call.device().VectorWidth(precision),
                          .tile_vectors = b.tile_vectors,
                          .tile_cols = b.tile_cols,
                          .block_rows = b.block_rows,
                          .depth = b.depth,
                          .chunk_cols = b.chunk_cols,
                          .sum_cols = b.sum_cols,
                          .convolves = job.image != nullptr};
  return LaunchGemm(call, job,
                    {.variant = Specialise(precision, kernel),
                     .grid = {.groups = cores},
                     .slices = slices,
                     .row_parts = row_parts,
                     .col_parts = parts / row_parts,
                     .row_slope = WorkSlope(job)});
}

}  // namespace clblast::kernels::cpu
