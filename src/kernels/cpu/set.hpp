// The kernels for processors: a work-group is one work-item, with explicit vectors.
#pragma once

#include "kernels/kernel_set.hpp"

namespace clblast::kernels::cpu {

extern const KernelSet kSet;

Status RunMap(Call& call, const MapJob& job);
Status RunReduce(Call& call, const ReduceJob& job);
Status RunMatvec(Call& call, const MatvecJob& job);
Status RunRankUpdate(Call& call, const RankUpdateJob& job);
Status RunGather(Call& call, const GatherJob& job);
Status RunUnfold(Call& call, const UnfoldJob& job);
Status RunGemm(Call& call, const GemmJob& job);
Status RunGroupedGemm(Call& call, GroupedJob& job);
Status RunSolve(Call& call, const SolveJob& job);

Status WarmUpGemm(Call& call, const Storage& zeros);

extern const ParameterGroup kGemmGroup;

}  // namespace clblast::kernels::cpu
