#include "kernels/cpu/solve/solve_vector.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/cpu/matvec/vector_arguments.h"
#include "kernels/cpu/streaming.hpp"
#include "kernels/families/matvec.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct VectorKernel {
  NAMED_FIELDS(width, form, line);
  static constexpr KernelSource kSource{"solve_vector", text::cpu_solve_vector, kFields};
};

// Substitution keeps one core busy. Halving a triangle gives half of its bytes to all of them, for two or
// three more launches.
constexpr double kMostCostOnOneCore = 12 << 20;

bool ShouldHalve(const Device& device, const SolveJob& job) {
  return job.x.cols() == 1 && device.compute_units > 1 && IsFullTriangle(job.a) &&
         StreamingCost(job.a) > kMostCostOnOneCore;
}

}  // namespace

Status SolveVectors(Call& call, const SolveJob& job) {
  const Device& device = call.device();
  if (ShouldHalve(device, job)) return SolveByHalves(call, job);
  const Precision precision = call.precision();
  const VectorKernel kernel{
      .width = device.VectorWidth(precision), .form = FormOf(job.a), .line = LineElements(device, precision)};
  const Index cores = std::min(job.x.cols(), CoresForStreaming(device, precision, StoredElements(job.a)));
  const SubstitutionArguments arguments{
      .a = Encode(job.a), .x = Encode(job.x), .alpha = Encode(job.alpha, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = cores}, arguments,
                     {job.a.storage.buffer, job.x.storage.buffer});
}

}  // namespace clblast::kernels::cpu
