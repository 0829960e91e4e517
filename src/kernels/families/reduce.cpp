#include "kernels/families/reduce.hpp"

#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status Reduce(Call& call, const ReduceJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->reduce(call, job);
}

Status LaunchReduce(Call& call, const ReduceJob& job, const ReducePlan& plan) {
  ReduceArguments arguments{.first_task = 0,
                            .task_elements = plan.task_elements,
                            .n = job.x.length,
                            .stage = kStageWhole,
                            .partial_count = plan.tasks,
                            .result_offset = job.result_offset,
                            .result_format = FormatOf(job.dot_type),
                            .absolute = job.reduction.absolute,
                            .least = job.reduction.least,
                            .x = Encode(job.x),
                            .y = Encode(job.y)};
  const Memory x = job.x.storage.buffer;
  const Memory y = job.y.storage.buffer;
  if (plan.tasks == 1)
    return call.Launch(plan.variant, {.groups = 1, .group_size = plan.group_size}, arguments,
                       {x, y, job.result});

  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(static_cast<size_t>(plan.tasks * kPartialBytes)));
  arguments.stage = kStagePartial;
  for (; arguments.first_task < plan.tasks; arguments.first_task += plan.tasks_per_launch) {
    const Index groups = std::min(plan.tasks_per_launch, plan.tasks - arguments.first_task);
    TRY(call.Launch(plan.variant, {.groups = groups, .group_size = plan.group_size}, arguments,
                    {x, y, partials}));
  }
  arguments.stage = kStageMerge;
  return call.Launch(plan.variant, {.groups = 1, .group_size = plan.merging_group_size}, arguments,
                     {x, partials, job.result});
}

}  // namespace clblast::kernels
