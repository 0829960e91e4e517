// The CPU set's small, skinny and grouped products and its tiny solves, at the edges that random draws seldom
// reach. The GPU set has a test of its own.
#include "support/launches.hpp"

namespace harness {
namespace {

struct Edge {
  const char* problem;
  const char* kernel;
};

void PrintTo(const Edge& edge, std::ostream* out) { *out << edge.problem; }

class CpuProducts : public testing::TestWithParam<Edge> {};

TEST_P(CpuProducts, AreRightInOneLaunch) {
  if (!UsesCpuSet()) GTEST_SKIP() << "This run is for the GPU set.";
  const ComputeUnits two_units(2);
  const std::vector<Spy::Launch> launches = LaunchesOf(GetParam().problem);
  ASSERT_EQ(launches.size(), 1U);
  EXPECT_EQ(launches[0].kernel, GetParam().kernel);
}

constexpr auto kEdges = std::to_array<Edge>({
    // Down the columns: rows that are no whole vectors, several pieces of them, and several chunks of depth.
    {"sgemm m=1237 n=5 k=451 beta=0.5", "gemm_skinny"},
    {"sgemm m=9001 n=31 k=401 tb=t", "gemm_skinny"},
    {"sgemm m=101 n=9 k=20001", "gemm_skinny"},
    {"cgemm m=7 n=803 k=399 ta=c tb=c alpha=0.5", "gemm_skinny"},
    {"sgemm m=703 n=3 k=1001 a_type=b c_type=h", "gemm_skinny"},
    // Along the rows: a depth that is no whole vectors, and rows that fill no tile.
    {"sgemm m=1001 n=8 k=2503 ta=t beta=0.5", "gemm_skinny"},
    {"sgemm m=101 n=2 k=20001 ta=t tb=t", "gemm_skinny"},
    {"cgemm m=601 n=5 k=1003 ta=c", "gemm_skinny"},
    {"sgemm m=7 n=902 k=1001 b_type=h c_type=b", "gemm_skinny"},
    // Shallow products take taller blocks, and narrow results keep their sums over several blocks.
    {"sgemm m=2001 n=603 k=5", "gemm"},
    {"sgemm m=503 n=901 k=801 b_type=b c_type=b", "gemm"},
    // Items that cores share, that take the blocked way, and that are fetched ahead.
    {"sgemmGrouped least=200 most=450 batch_count=3 ta=t tb=t", "gemm_grouped"},
    {"cgemmGrouped least=1 most=70 batch_count=301 ta=t tb=t", "gemm_grouped"},
    {"sgemmBatched m=61 n=35 k=23 batch_count=41 tb=t", "gemm_small"},
    // Tiny items that are taken together: packed or not, as many as the depth allows, and over several tiles.
    {"sgemmBatched m=5 n=9 k=33 batch_count=1001 ta=t", "gemm_small"},
    {"cgemmStridedBatched m=27 n=5 k=2 batch_count=67 ta=c tb=c", "gemm_small"},
    {"sgemmStridedBatched m=16 n=3 k=19 batch_count=99 a_type=h b_type=b", "gemm_small"},
    // And those that cannot be: with several chunks of columns, or a narrow result.
    {"cgemmBatched m=2 n=53 k=3 batch_count=35 tb=c", "gemm_small"},
    {"sgemmBatched m=3 n=4 k=5 batch_count=35 c_type=h", "gemm_small"},
    // Both sides of the largest tiny solve, and a batch of fewer items than cores.
    {"strsmStridedBatched m=16 n=5 batch_count=3001 triangle=l", "solve_matrix"},
    {"strsmStridedBatched m=17 n=1 batch_count=3001", "solve_matrix"},
    {"ctrsmBatched m=8 n=23 batch_count=301 ta=c", "solve_matrix"},
    {"strsmBatched m=401 n=99 batch_count=1", "solve_matrix"},
});

INSTANTIATE_TEST_SUITE_P(AtEdges, CpuProducts, testing::ValuesIn(kEdges));

}  // namespace
}  // namespace harness
