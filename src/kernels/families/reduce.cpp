#include "kernels/families/reduce.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status Reduce(Call& call, const ReduceJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->reduce(call, job);
}

Status LaunchReduce(Call& call, const ReduceJob& job, const Variant& variant, Grid grid,
                    Index merging_group_size) {
  ReduceArguments arguments{.n = job.x.length,
                            .stage = kStageWhole,
                            .partial_count = grid.groups,
                            .result_offset = job.result_offset,
                            .absolute = job.reduction.absolute,
                            .least = job.reduction.least,
                            .x = Encode(job.x),
                            .y = Encode(job.y)};
  cl_mem x = job.x.storage.buffer;
  cl_mem y = job.y.storage.buffer;
  if (grid.groups == 1) return call.Launch(variant, grid, arguments, {x, y, job.result});

  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(grid.groups * kPartialBytes));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, grid, arguments, {x, y, partials}));
  arguments.stage = kStageMerge;
  return call.Launch(variant, {.groups = 1, .group_size = merging_group_size}, arguments,
                     {x, partials, job.result});
}

}  // namespace clblast::kernels
