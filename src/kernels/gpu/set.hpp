// The kernels for GPUs: tiled and coalesced.
#pragma once

#include "kernels/kernel_set.hpp"

namespace clblast::kernels::gpu {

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

Status WarmUpBatchedMatvecs(Call& call, const Storage& zeros);
Status WarmUpMirroredMatvecs(Call& call, const Storage& zeros);
Status WarmUpBatchedSolves(Call& call, const Storage& zeros);
Status WarmUpMixed(Call& call, const Storage& zeros);
Status WarmUpGemm(Call& call, const Storage& zeros);
Status WarmUpGroupedGemm(Call& call, const Storage& zeros);

extern const ParameterGroup kMapGroup;
extern const ParameterGroup kReduceGroup;
extern const ParameterGroup kMatvecGroup;
extern const ParameterGroup kMatvecTransposedGroup;
extern const ParameterGroup kMatvecMirroredGroup;
extern const ParameterGroup kRankUpdateGroup;
extern const ParameterGroup kCopyGroup;
extern const ParameterGroup kTransposeGroup;
extern const ParameterGroup kUnfoldGroup;
extern const ParameterGroup kSolveVectorGroup;
extern const ParameterGroup kSolveMatrixGroup;
extern const ParameterGroup kGemmLargeGroup;
extern const ParameterGroup kGemmStructuredGroup;
extern const ParameterGroup kGemmSmallGroup;
extern const ParameterGroup kGemmCompactGroup;
extern const ParameterGroup kGemmTinyGroup;
extern const ParameterGroup kGemmSkinnyGroup;
extern const ParameterGroup kGemmDirectGroup;
extern const ParameterGroup kConvolutionGroup;
extern const ParameterGroup kGemmChoiceGroup;

}  // namespace clblast::kernels::gpu
