// When the GPU set uses matrix units and dot products, and when it trusts them.
#include <future>

#include "routines/gpu_fixture.hpp"

namespace harness {
namespace {

struct Chip {
  const char* label;
  cl_uint vendor;
  const char* name;
  cl_uint compute_capability = 0;
  const char* extensions = nullptr;
};

constexpr Chip kTuring{"Turing", kNvidia, "NVIDIA GeForce RTX 2080", 75};
constexpr Chip kA100{"A100", kNvidia, "NVIDIA A100", 80};
constexpr Chip kAmpere{"Ampere", kNvidia, "NVIDIA GeForce RTX 3090", 86};
constexpr Chip kRdna2{"Rdna2", kAmd, "gfx1030"};
constexpr Chip kRdna3{"Rdna3", kAmd, "gfx1100"};
constexpr Chip kRdna4{"Rdna4", kAmd, "gfx1201"};
constexpr Chip kCdna2{"Cdna2", kAmd, "gfx90a:sramecc+:xnack-"};
constexpr Chip kAlchemist{"Alchemist", kIntel, "Intel(R) Arc(TM) A770 Graphics"};
constexpr Chip kBattlemage{"Battlemage", kIntel, "Intel(R) Arc(TM) B580 Graphics", 0,
                           "cl_intel_subgroup_matrix_multiply_accumulate"};

// The kernel emulates the chip's instruction, and multiplies each product by the given factor.
class MatrixUnits : public OnDisguisedGpu {
 protected:
  void PlayUnits(const std::string& factor, const std::string& setting = "auto", const Chip& chip = kRdna4) {
    SetVariable("CLBLAST_BUILD_OPTIONS", "-DEMULATED_INSTRUCTIONS=" + factor);
    SetVariable("CLBLAST_MATRIX_UNITS", setting);
    DeviceDisguise().extensions = chip.extensions;
    Play(chip.vendor, chip.compute_capability, 2, chip.name);
    Force("units_small");
  }

  // The self-check is the one thing that creates a queue.
  bool HasChecked() { return spy_.calls["clCreateCommandQueue"] != 0; }

  static constexpr const char* kProblem = "hgemm m=61 n=45 k=37";
  static constexpr const char* kKernel = "gemm_matrix_units";
};

class EachChip : public MatrixUnits, public testing::WithParamInterface<Chip> {};

TEST_P(EachChip, IsCheckedOnceAndThenUsed) {
  PlayUnits("1", "auto", GetParam());
  EXPECT_TRUE(ComputesWith(kProblem, kKernel));
  EXPECT_TRUE(HasChecked());
  for (const std::string operations : kTranspositions) {
    EXPECT_TRUE(ComputesWith("hgemm m=77 n=71 k=139" + operations, kKernel));
    EXPECT_FALSE(HasChecked());
  }
  EXPECT_TRUE(ComputesWith("hsyrk n=75 k=45", kKernel));
  EXPECT_TRUE(ComputesWith("hgemm m=21 n=15 k=17001", "gemm_merge"));
}

TEST_P(EachChip, IsRightOnItsOtherTiles) {
  PlayUnits("1", "on", GetParam());
  Force("units_large");
  EXPECT_TRUE(ComputesWith("sgemm m=136 n=136 k=72 tb=t a_type=b b_type=b", kKernel));
  if (ByEffort(0, 0, 1) == 0) return;
  for (const char* row : {"units_large", "units_skinny", "units_wide"}) {
    Force(row);
    for (const std::string operations : kTranspositions) {
      for (const char* problem : {"hgemm m=136 n=144 k=152", "hgemm m=135 n=137 k=139"})
        EXPECT_TRUE(ComputesWith(problem + operations, kKernel)) << row;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(MatrixUnits, EachChip,
                         testing::Values(kA100, kRdna3, kRdna4, kCdna2, kAlchemist, kBattlemage),
                         [](const auto& chip) { return chip.param.label; });

TEST_F(MatrixUnits, OfNvidiaTakeFactorsThatAreAlignedToFewerBits) {
  PlayUnits("1", "on", kAmpere);
  for (const char* problem :
       {"hgemm m=72 n=80 k=136", "hgemm m=68 n=76 k=132 tb=t", "hgemm m=66 n=70 k=134 ta=t"})
    EXPECT_TRUE(ComputesWith(problem, kKernel));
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
  // The third reads subnormal halves as zero.
  for (const char* factor : {"2", "undeclared", "1 -DFLUSHES_SUBNORMALS"}) {
    PlayUnits(factor, "auto", kAlchemist);
    EXPECT_TRUE(Computes(kProblem));
    EXPECT_TRUE(Computes(kProblem));
    EXPECT_TRUE(Launches(kKernel).empty()) << factor;
    EXPECT_EQ(spy_.calls["clBuildProgram"], 0U);
  }
}

TEST_F(MatrixUnits, AreGivenUpWhateverStatusTheirBuildFailsWith) {
  const auto fails_build_at = [&](size_t call) {
    PlayUnits("1", "on", kAlchemist);
    spy_.failing_call = call;
    const bool is_right = Computes(kProblem);
    if (spy_.failed_function != "clBuildProgram") return false;
    EXPECT_TRUE(is_right);
    EXPECT_TRUE(Launches(kKernel).empty());
    return true;
  };
  constexpr size_t kMostCalls = 100;
  size_t call = 1;
  while (call < kMostCalls && !fails_build_at(call)) ++call;
  EXPECT_LT(call, kMostCalls);
}

TEST_F(MatrixUnits, CanBeTurnedOffOrTrustedUnchecked) {
  PlayUnits("1", "off");
  EXPECT_TRUE(Computes(kProblem));
  EXPECT_TRUE(Launches(kKernel).empty());
  PlayUnits("1", "on");
  EXPECT_TRUE(ComputesWith(kProblem, kKernel));
  EXPECT_FALSE(HasChecked());
}

TEST_F(MatrixUnits, AreChosenForAProductThatFillsThem) {
  PlayUnits("1", "on");
  EXPECT_TRUE(Chooses("hgemm m=128 n=64 k=300", "units_small"));
  EXPECT_FALSE(Launches(kKernel).empty());
}

TEST_F(MatrixUnits, TakeFloatsAndDoublesOnlyWhereThatPaysAndLosesNoDigits) {
  const auto runs_on_units = [&](const Chip& chip, const std::string& precision) {
    PlayUnits("1", "auto", chip);
    EXPECT_TRUE(Computes(precision + "gemm m=72 n=44 k=36"));
    return HasChecked() && Computes(precision + "gemm m=72 n=44 k=36") && !Launches(kKernel).empty();
  };
  EXPECT_TRUE(runs_on_units(kA100, "d"));
  EXPECT_FALSE(runs_on_units(kA100, "s"));
  EXPECT_FALSE(runs_on_units(kAmpere, "d"));
  EXPECT_TRUE(runs_on_units(kCdna2, "d"));
  EXPECT_TRUE(runs_on_units(kCdna2, "s"));
}

TEST_F(MatrixUnits, TakeFactorsOfOneNarrowTypeWithAnyResult) {
  PlayUnits("1");
  const std::string sizes = "sgemm m=61 n=45 k=37 ta=t";
  for (const char* factors : {" a_type=h b_type=h", " a_type=b b_type=b"}) {
    EXPECT_TRUE(Computes(sizes + factors));
    EXPECT_TRUE(HasChecked());
    EXPECT_TRUE(ComputesInOne(sizes + factors + " c_type=b", kKernel));
  }
  for (const char* factors : {" a_type=h", " b_type=b", " a_type=h b_type=b"}) {
    EXPECT_TRUE(Computes(sizes + factors));
    EXPECT_TRUE(Launches(kKernel).empty());
  }
  PlayUnits("1", "on", kTuring);
  EXPECT_TRUE(Computes(sizes + " a_type=b b_type=b"));
  EXPECT_TRUE(Launches(kKernel).empty());
}

TEST_F(MatrixUnits, AreJudgedForEachTypeOfFactor) {
  PlayUnits("(1+IS_BFLOAT16(FACTOR_FORMAT))");
  const std::string sizes = "sgemm m=61 n=45 k=37";
  for (int turn = 0; turn < 2; ++turn) EXPECT_TRUE(Computes(sizes + " a_type=b b_type=b"));
  EXPECT_TRUE(Launches(kKernel).empty());
  for (int turn = 0; turn < 2; ++turn) EXPECT_TRUE(Computes(sizes + " a_type=h b_type=h"));
  EXPECT_FALSE(Launches(kKernel).empty());
}

// A faulty instruction that is trusted unchecked spoils the result, which shows that it is in use.
TEST_F(MatrixUnits, LeaveHalvesToDotProductsWhereThereAreOnlyThose) {
  const auto is_right = [&](const char* factor, const char* setting, const char* row,
                            const std::string& operations) {
    PlayUnits(factor, setting, kRdna2);
    Force(row);
    return static_cast<bool>(Computes("hgemm m=77 n=71 k=139" + operations));
  };
  for (const std::string operations : kTranspositions)
    EXPECT_TRUE(is_right("1", "on", "gemm_small", operations));
  EXPECT_TRUE(is_right("1", "on", "gemm_tiny", ""));
  EXPECT_FALSE(is_right("2", "on", "gemm_small", ""));
  EXPECT_TRUE(is_right("2", "auto", "gemm_small", ""));
  const auto build_with = [&](const char* setting) {
    EXPECT_TRUE(is_right("1", setting, "gemm_small", ""));
    EXPECT_TRUE(Computes("hgemm m=77 n=71 k=139"));
    return FirstBuild();
  };
  EXPECT_EQ(build_with("auto"), build_with("on"));
}

TEST_F(MatrixUnits, TakeGroupsThatFillTheirTiles) {
  PlayUnits("1", "on");
  const std::string group = "sgemmGrouped batch_count=5 a_type=b b_type=b";
  EXPECT_TRUE(ComputesInOne(group + " least=90 most=140", kKernel));
  EXPECT_TRUE(ComputesInOne(group + " least=5 most=20", "gemm_grouped"));
  // Each item draws its own transpositions.
  EXPECT_TRUE(ComputesInOne(group + " least=90 most=140 ta=t tb=t", kKernel));
}

}  // namespace
}  // namespace harness
