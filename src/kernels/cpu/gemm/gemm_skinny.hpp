// Products of a large matrix with a few vectors, on either side.
#pragma once

#include "kernels/families/gemm.hpp"

namespace clblast::kernels::cpu {

bool IsSkinny(const Device& device, Precision precision, const GemmJob& job);
Status RunSkinnyGemm(Call& call, const GemmJob& job);
Status WarmUpSkinnyGemm(Call& call, const Storage& zeros);

}  // namespace clblast::kernels::cpu
