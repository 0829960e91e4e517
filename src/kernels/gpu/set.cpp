#include "kernels/gpu/set.hpp"

#include <array>

#include "kernels/families/warm_up.hpp"

namespace clblast::kernels::gpu {
namespace {

constexpr std::array kGroups{&kMapGroup,
                             &kReduceGroup,
                             &kMatvecGroup,
                             &kMatvecTransposedGroup,
                             &kMatvecMirroredGroup,
                             &kRankUpdateGroup,
                             &kCopyGroup,
                             &kTransposeGroup,
                             &kUnfoldGroup,
                             &kSolveVectorGroup,
                             &kSolveMatrixGroup,
                             &kGemmLargeGroup,
                             &kGemmStructuredGroup,
                             &kGemmSmallGroup,
                             &kGemmCompactGroup,
                             &kGemmTinyGroup,
                             &kGemmSkinnyGroup,
                             &kGemmDirectGroup,
                             &kConvolutionGroup,
                             &kGemmChoiceGroup};
static_assert(kGroups.size() <= kMostGroups);

constexpr std::array<WarmUp, 8> kWarmUps{
    WarmUpVectors,       WarmUpMatrices, WarmUpBatchedMatvecs, WarmUpMirroredMatvecs,
    WarmUpBatchedSolves, WarmUpMixed,    WarmUpGemm,           WarmUpGroupedGemm};

}  // namespace

constinit const KernelSet kSet{.parameters = {.set_name = "gpu", .groups = kGroups},
                               .map = RunMap,
                               .reduce = RunReduce,
                               .matvec = RunMatvec,
                               .rank_update = RunRankUpdate,
                               .gather = RunGather,
                               .unfold = RunUnfold,
                               .gemm = RunGemm,
                               .grouped_gemm = RunGroupedGemm,
                               .solve = RunSolve,
                               .warm_ups = kWarmUps};

}  // namespace clblast::kernels::gpu
