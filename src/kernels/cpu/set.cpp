#include "kernels/cpu/set.hpp"

#include <array>

#include "kernels/families/warm_up.hpp"

namespace clblast::kernels::cpu {
namespace {

constexpr std::array kGroups{&kGemmGroup};
static_assert(kGroups.size() <= kMostGroups);

constexpr std::array<WarmUp, 3> kWarmUps{WarmUpVectors, WarmUpMatrices, WarmUpGemm};

}  // namespace

constinit const KernelSet kSet{.parameters = {.set_name = "cpu", .groups = kGroups},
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

}  // namespace clblast::kernels::cpu
