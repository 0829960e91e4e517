#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/gemm/blocking.hpp"
#include "kernels/cpu/gemm/partition.hpp"
#include "kernels/cpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct VectorKernel {
  NAMED_FIELDS(width, form, line);
  static constexpr KernelSource kSource{"solve_vector", text::cpu_solve_vector, kFields};
};

constexpr KernelSource kMatrixSource{"solve_matrix", text::cpu_solve_matrix, TileKernel::kFields};

// Each right-hand side gets a pass over the matrix.
Status SubstituteVectors(Call& call, const SolveJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const VectorKernel kernel{
      .width = device.VectorWidth(precision), .form = FormOf(job.a), .line = LineElements(device, precision)};
  const Index cores = std::min(job.x.cols(), CoresToHandle(device, precision, StoredElements(job.a)));
  const SolveVectorArguments arguments{
      .a = Encode(job.a), .x = Encode(job.x), .alpha = Encode(job.alpha, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = cores}, arguments,
                     {job.a.storage.buffer, job.x.storage.buffer});
}

Status SubstituteMatrix(Call& call, const SolveJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index lanes = device.Lanes(precision);
  const Blocking b = ChooseBlocking(call, PackedBlocks::kTwo);
  const double each = CostOfProduct(lanes, job.x.cols(), job.a.rows(), job.a.rows() / 2);
  const auto [cores, most_groups] =
      ForProducts(device, precision, each * static_cast<double>(job.batch.count));
  // Every part reads all of A, so only a batch has spare groups.
  const Index cores_per_item = CeilDiv(cores, job.batch.count);
  const Index row_parts = std::min(cores_per_item, CeilDiv(job.x.cols(), lanes));
  // The kernel solves from the right: X^T A^T = alpha B^T.
  const SolveMatrixArguments arguments{.row_parts = row_parts,
                                       .spacing = Encode(job.batch),
                                       .a = Encode(Transposed(job.a)),
                                       .x = Encode(Transposed(job.x)),
                                       .alpha = Encode(job.alpha, precision)};
  return call.Launch(Specialise(kMatrixSource, precision, TileKernelOf(call, b)),
                     {.groups = std::min(most_groups, row_parts * job.batch.count)}, arguments,
                     {job.a.storage.buffer, job.x.storage.buffer, job.batch.TableOr(job.x.storage.buffer)});
}

// Substitution gives each core right-hand sides of its own. Where that would leave them less than a tile,
// most of a large triangle is better left to the product kernels, which share out its rows.
bool ShouldHalve(const Call& call, const SolveJob& job) {
  if (!job.batch.IsOneItem()) return false;
  const Device& device = call.device();
  if (job.x.cols() == 1)
    return device.compute_units > 1 && IsFullTriangle(job.a) && StreamingCost(job.a) > kMostSolvedOnOneCore;
  const Index tile_rows =
      DefaultBlocks(device, call.precision()).tile_vectors * device.Lanes(call.precision());
  const double bytes = StoredElements(job.a) * StoredBytes(job.a.storage.element);
  return job.x.cols() < device.compute_units * tile_rows && bytes > kMostBytesSolvedWithFewColumns;
}

}  // namespace

Status RunSolve(Call& call, const SolveJob& job) {
  if (ShouldHalve(call, job)) return SolveByHalves(call, job);
  const bool has_few_vectors = job.batch.IsOneItem() && job.x.cols() <= kMostSolvesAsVectors;
  return has_few_vectors ? SubstituteVectors(call, job) : SubstituteMatrix(call, job);
}

}  // namespace clblast::kernels::cpu
