#include "kernels/families/grouped.hpp"

#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status GroupedGemm(Call& call, GroupedJob job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->grouped_gemm(call, job);
}

}  // namespace clblast::kernels
