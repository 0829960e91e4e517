#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct SolveKernel {
  NAMED_FIELDS(group, block);
  static constexpr KernelSource kSource{"solve", text::gpu_solve, kFields};
};

struct SolveParameters {
  NAMED_FIELDS(block);
};

template <Index kBlock>
SolveParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.block = kBlock};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index block : {8, 16, 32, 64}) candidates.Add(SolveParameters{.block = block});
}

}  // namespace

constinit const ParameterGroup kSolveVectorGroup =
    MakeGroup<Defaults<32>>("solve_vector", List, {.kind = Exercise::kTrsv, .m = 2048});
constinit const ParameterGroup kSolveMatrixGroup =
    MakeGroup<Defaults<16>>("solve_matrix", List, {.kind = Exercise::kTrsm, .m = 512, .n = 512});

Status RunSolve(Call& call, const SolveJob& job) {
  if (CanHalve(job.a) && job.a.rows() > 128) return SolveByHalves(call, job);
  const Device& device = call.device();
  const Index element_bytes = ComputedBytes(call.precision());
  const auto wanted =
      call.Parameters<SolveParameters>(job.x.cols() == 1 ? kSolveVectorGroup : kSolveMatrixGroup);
  Index block = PowerOfTwoAtMost(std::min<Index>(wanted.block, 64));
  while (block > 1 && 2 * block * (block + 1) * element_bytes > device.local_bytes) block /= 2;
  const Index device_group = DeviceGroup(device, 128, element_bytes);
  const Variant variant = Specialise(call.precision(), SolveKernel{.group = device_group, .block = block});
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, device_group));
  const Index tasks = CeilDiv(job.x.cols(), std::max<Index>(1, group / block));
  return LaunchSolve(call, job, variant, GridFor(device, tasks, group));
}

}  // namespace clblast::kernels::gpu
