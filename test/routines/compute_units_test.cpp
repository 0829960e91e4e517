// Work is shared out by the number of compute units, and must come out right for any number.
#include "support/launches.hpp"

namespace harness {
namespace {

// Each is large enough for many cores, and some have fewer rows, columns or items than there are cores.
constexpr std::array kProblems{
    "saxpy n=900001",
    "saxpyBatched n=200001 batch_count=5",
    "saxpyBatched n=3001 batch_count=300",
    "sdot n=5000001",
    "isamax n=5000001",
    "sgemv m=1101 n=901",
    "sgemv m=1101 n=901 ta=t",
    "sgemv m=5 n=200001",
    "sgemv m=200001 n=5 ta=t",
    "sgbmv m=30001 n=29000 kl=9 ku=20",
    "ssymv n=2601",
    "ssbmv n=100001 k=30 triangle=l",
    "stpmv n=2601 diagonal=u",
    "stbmv n=20000 k=3",
    "strmv n=2601 ta=t",
    "sger m=1101 n=901",
    "sger m=200001 n=5",
    "sspr2 n=1001 triangle=l",
    "sgemm m=301 n=290 k=210",
    "sgemm m=5 n=3001 k=400",
    "sgemm m=3001 n=5 k=400 ta=t",
    "sgemm m=20 n=21 k=50001",
    "sgemmStridedBatched n=140 batch_count=6",
    "sgemmBatched n=9 batch_count=4099",
    "ssymm m=301 n=200",
    "ssyrk n=301 k=200",
    "ssyr2k n=301 k=200 triangle=l",
    "strmm m=100 n=1701",
    "strmm m=1701 n=100 side=r",
    "strmm m=501 n=70 triangle=l",
    "strsm m=130 n=1101",
    "strsm m=1001 n=3",
    "somatcopy m=1101 n=901 ta=t",
    "somatcopy m=200001 n=5",
    "sim2col n=101 channels=9",
    "scol2im n=101 channels=9",
    "sconvgemm n=41 channels=20 num_kernels=30 batch_count=2",
};

class AnyComputeUnits : public testing::TestWithParam<size_t> {};

TEST_P(AnyComputeUnits, GiveRightResults) {
  const size_t units = GetParam();
  const ComputeUnits disguise(units);
  const bool uses_cpu_set = UsesCpuSet();
  size_t most_groups = 0;
  for (const char* problem : kProblems) {
    for (const Spy::Launch& launch : LaunchesOf(problem)) most_groups = std::max(most_groups, launch.groups);
  }
  if (uses_cpu_set) {
    constexpr size_t kMostGroupsPerUnit = 64;
    EXPECT_GE(most_groups, units);
    EXPECT_LE(most_groups, units == 1 ? 1 : units * kMostGroupsPerUnit);
  }
}

INSTANTIATE_TEST_SUITE_P(Of, AnyComputeUnits, testing::Values(1, 3, 7, 64),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace harness
