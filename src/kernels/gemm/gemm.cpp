#include "kernels/gemm/gemm.hpp"

#include <numeric>

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/gemm/blocking.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "gemm",
    {text::arguments, text::scalar, text::vector, text::line, text::matrix, text::image, text::image_line,
     text::pack, text::tile, text::batch, text::gemm_cpu},
    {"WIDTH", "TILE_VECTORS", "TILE_COLS", "BLOCK_ROWS", "DEPTH", "CHUNK_COLS", "SUM_COLS", "CONVOLVES"}};

// The same job with C's columns contiguous, by C^T = B^T A^T.
GemmJob WithTransposedRoles(GemmJob job) {
  std::swap(job.a, job.b);
  std::swap(job.batch.a_stride, job.batch.b_stride);
  for (MatrixView* view : {&job.a, &job.b, &job.c}) *view = Transposed(*view);
  return job;
}

// How many of `parts` should cut the rows. Each part packs its own rows of A and reads its own columns of B;
// the second costs less, because it is prefetched.
Index RowParts(const GemmJob& job, Index parts) {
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

Status Gemm(Call& call, const GemmJob& job) {
  if (job.c.transposed) return Gemm(call, WithTransposedRoles(job));
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Batch& batch = job.batch;
  const Index k = job.a.cols();

  // Small sides count as a whole tile, which is what they cost.
  const auto padded = [](Index size) { return static_cast<double>(std::max<Index>(size, 16)); };
  const double work =
      padded(job.c.rows()) * padded(job.c.cols()) * padded(k) * static_cast<double>(batch.count);
  const Index cores = CoresFor(*device, work * ComputedBytes(precision) * Parts(precision), 1 << 20);
  const Index parts = batch.count >= 8 * cores ? 1 : cores / std::gcd(cores, batch.count);
  const Index row_parts = RowParts(job, parts);
  const GemmArguments arguments{.k = k,
                                .row_parts = row_parts,
                                .col_parts = parts / row_parts,
                                .row_slope = WorkSlope(job),
                                .terms = job.adds_mirror_image ? 2 : 1,
                                .batch_count = batch.count,
                                .has_table = batch.table != nullptr,
                                .a_stride = batch.a_stride,
                                .b_stride = batch.b_stride,
                                .c_stride = batch.c_stride,
                                .a = Encode(job.a),
                                .b = Encode(job.b),
                                .c = Encode(job.c),
                                .image = job.image != nullptr ? Encode(*job.image) : Image{},
                                .alpha = Encode(job.alpha, precision),
                                .beta = Encode(job.beta, precision)};
  const Blocking blocking = ChooseBlocking(*device, precision, 1);
  const Variant variant = Specialise(
      kSource, precision, device->VectorWidth(precision), blocking.tile_vectors, blocking.tile_cols,
      blocking.block_rows, blocking.depth, blocking.chunk_cols, blocking.sum_cols, job.image != nullptr);
  return call.Launch(variant, {cores}, arguments,
                     {job.a.storage.buffer, job.b.storage.buffer, job.c.storage.buffer, batch.table});
}

}  // namespace clblast::kernels
