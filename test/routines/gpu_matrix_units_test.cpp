// When the GPU set uses NVIDIA's tensor cores, and when it trusts them.
#include <future>

#include "routines/gpu_fixture.hpp"

namespace harness {
namespace {

// The kernel imitates the units' instructions, and multiplies each term by the given factor.
class MatrixUnits : public OnDisguisedGpu {
 protected:
  void PlayUnits(const std::string& factor, const std::string& setting = "auto",
                 cl_uint compute_capability = 86) {
    SetVariable("CLBLAST_BUILD_OPTIONS", "-DEMULATED_MATRIX_UNITS=" + factor);
    SetVariable("CLBLAST_MATRIX_UNITS", setting);
    Play(kNvidia, compute_capability);
  }

  // The self-check is the one thing that creates a queue.
  bool HasChecked() { return spy_.calls["clCreateCommandQueue"] != 0; }

  static constexpr const char* kProblem = "hgemm m=61 n=45 k=37";
  static constexpr const char* kKernel = "gemm_matrix_units";
};

TEST_F(MatrixUnits, AreCheckedOnceAndThenUsed) {
  PlayUnits("1");
  for (const std::string operations : kTranspositions) {
    EXPECT_TRUE(ComputesWith(kProblem + operations, kKernel));
    EXPECT_TRUE(HasChecked());
    EXPECT_TRUE(ComputesWith("hgemm m=136 n=200 k=72" + operations, kKernel));
    EXPECT_FALSE(HasChecked());
  }
  EXPECT_TRUE(ComputesWith("hsyrk n=150 k=45", kKernel));
  EXPECT_TRUE(ComputesWith("hgemm m=61 n=45 k=1100", "gemm_merge", "-DWIDTH=8"));
}

TEST_F(MatrixUnits, AreCheckedWithoutWaitingForTheCallersQueue) {
  PlayUnits("1");
  Trial trial(ParseProblem(kProblem), queue_, random_);
  trial.spy = &spy_;
  Gate gate(queue_);
  auto status = std::async(std::launch::async, [&] { return trial.Call(); });
  const bool has_returned = status.wait_for(std::chrono::minutes(2)) == std::future_status::ready;
  gate.Open();
  EXPECT_TRUE(has_returned);
  EXPECT_EQ(status.get(), kSuccess);
  EXPECT_TRUE(HasChecked());
  EXPECT_TRUE(trial.IsRight());
}

TEST_F(MatrixUnits, ThatComputeWronglyOrDoNotBuildAreGivenUp) {
  for (const char* factor : {"2", "undeclared"}) {
    PlayUnits(factor);
    EXPECT_TRUE(ComputesWith(kProblem, "gemm_tiled"));
    EXPECT_TRUE(ComputesWith(kProblem, "gemm_tiled"));
    EXPECT_TRUE(Launches(kKernel).empty());
    EXPECT_EQ(spy_.calls["clBuildProgram"], 0U);
  }
}

TEST_F(MatrixUnits, CanBeTurnedOffOrTrustedUnchecked) {
  PlayUnits("1", "off");
  EXPECT_TRUE(ComputesWith(kProblem, "gemm_tiled"));
  EXPECT_TRUE(Launches(kKernel).empty());
  PlayUnits("1", "on");
  EXPECT_TRUE(ComputesWith(kProblem, kKernel));
  EXPECT_FALSE(HasChecked());
}

TEST_F(MatrixUnits, TakeDoublesOnlyWhereThatPaysAndFloatsNever) {
  const std::string sizes = "gemm m=255 n=250 k=37";
  PlayUnits("1", "auto", 80);
  EXPECT_TRUE(ComputesWith("d" + sizes, kKernel));
  EXPECT_TRUE(ComputesWith("s" + sizes, "gemm_tiled"));
  PlayUnits("1", "auto", 86);
  EXPECT_TRUE(ComputesWith("d" + sizes, "gemm_tiled"));
}

TEST_F(MatrixUnits, TakeFactorsOfOneNarrowTypeWithAnyResult) {
  PlayUnits("1");
  const std::string sizes = "sgemm m=61 n=45 k=37 ta=t";
  for (const char* factors : {" a_type=h b_type=h", " a_type=b b_type=b"}) {
    EXPECT_TRUE(ComputesWith(sizes + factors, kKernel, "-DMIXED=1"));
    EXPECT_TRUE(HasChecked());
    // One product for each type of result, and then the caller's.
    EXPECT_EQ(Launches(kKernel).size(), 4U);
    EXPECT_TRUE(ComputesInOne(sizes + factors + " c_type=b", kKernel));
  }
  EXPECT_TRUE(
      ComputesWith("sgemm m=61 n=45 k=1100 ta=t a_type=b b_type=b c_type=h", "gemm_merge", "-DWIDTH=8"));
  for (const char* factors : {" a_type=h", " b_type=b", " a_type=h b_type=b"})
    EXPECT_TRUE(ComputesInOne(sizes + factors, "gemm_tiled"));
  PlayUnits("1", "on", 75);
  EXPECT_TRUE(ComputesInOne(sizes + " a_type=b b_type=b", "gemm_tiled"));
}

TEST_F(MatrixUnits, AreJudgedForEachTypeOfFactor) {
  PlayUnits("(1+IS_BFLOAT16(FACTOR_FORMAT))");
  const std::string sizes = "sgemm m=61 n=45 k=37";
  EXPECT_TRUE(ComputesWith(sizes + " a_type=b b_type=b", "gemm_tiled"));
  EXPECT_TRUE(Computes(sizes + " a_type=h b_type=h"));
  EXPECT_TRUE(Launches("gemm_tiled").empty());
}

TEST_F(MatrixUnits, TakeGroupsThatFillTheirTiles) {
  PlayUnits("1", "on");
  const std::string group = "sgemmGrouped batch_count=5 a_type=b b_type=b";
  EXPECT_TRUE(ComputesInOne(group + " least=90 most=140", kKernel));
  EXPECT_TRUE(ComputesInOne(group + " least=9 most=30", "gemm_grouped"));
  // Each item draws its own transpositions.
  EXPECT_TRUE(ComputesInOne(group + " least=90 most=140 ta=t tb=t", "gemm_grouped"));
}

}  // namespace
}  // namespace harness
