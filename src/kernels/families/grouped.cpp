#include "kernels/families/grouped.hpp"

#include <utility>

#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status GroupedGemm(Call& call, GroupedJob job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->grouped_gemm(call, job);
}

Result<GroupedJob> IdleGroup(const Storage& factors, const Storage& result) {
  TRY_ASSIGN(HostLease table, TakeHostBlock(Saturating(sizeof(GroupedItem))));
  GroupedJob job{.a = factors, .b = factors, .c = result, .table = std::move(table), .count = 1};
  GroupedItem& item = job.items().front() = {};
  item.rows = item.cols = item.a_ld = item.b_ld = item.c_ld = 1;
  return job;
}

}  // namespace clblast::kernels
