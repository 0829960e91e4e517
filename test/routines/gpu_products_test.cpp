// The GPU set's matrix products: which kernel a shape or a mixture of types gets, and how work is cut into
// launches.
#include <gmock/gmock.h>

#include <set>

#include "routines/gpu_fixture.hpp"

namespace harness {
namespace {

using GpuProducts = OnDisguisedGpu;

constexpr std::array kRows{"gemm_large", "gemm_structured", "gemm_small", "gemm_compact",
                           "gemm_tiny",  "gemm_skinny",     "gemm_wide",  "gemm_direct"};

TEST_F(GpuProducts, AreRightOnEveryRow) {
  std::set<std::string> builds;
  for (const char* row : kRows) {
    Force(row);
    for (const std::string operations : kTranspositions)
      EXPECT_TRUE(Computes("sgemm m=77 n=70 k=75" + operations)) << row;
    builds.insert(FirstBuild());
    for (const char* problem : {"ssyrk n=70 k=37", "ssymm m=77 n=70", "ssyr2k n=70 k=37", "strmm m=15 n=70"})
      EXPECT_TRUE(Computes(problem)) << row;
  }
  EXPECT_EQ(builds.size(), kRows.size());
}

TEST_F(GpuProducts, ChooseTheirRowByCost) {
  Play(kApple, 0, 16);
  EXPECT_TRUE(Chooses("sgemm m=512 n=512 k=64", "gemm_large"));
  EXPECT_TRUE(Chooses("ssyr2k n=960 k=32", "gemm_structured"));
  EXPECT_TRUE(Chooses("sgemm m=61 n=59 k=120", "gemm_tiny"));
  EXPECT_TRUE(Chooses("sgemm m=4000 n=13 k=64", "gemm_skinny"));
  EXPECT_TRUE(Chooses("sgemm m=13 n=4000 k=64", "gemm_wide"));
  EXPECT_TRUE(Chooses("sgemmStridedBatched n=4 batch_count=2000", "gemm_direct"));
  Play(kArm);
  EXPECT_TRUE(Chooses("sgemm m=255 n=250 k=37", "gemm_direct"));
}

TEST_F(GpuProducts, ThatAreTinyShareGroups) {
  ASSERT_TRUE(ComputesWith("sgemmStridedBatched n=4 batch_count=640", "gemm_direct"));
  const Spy::Launch launch = Launches("gemm_direct").front();
  EXPECT_EQ(launch.groups * launch.group_size, 640U);
  Force("gemm_direct");
  EXPECT_TRUE(ComputesWith("zgemmBatched m=31 n=29 k=11 ta=c batch_count=9", "gemm_direct"));
}

TEST_F(GpuProducts, AreRightWithEachVendorsDefaults) {
  for (const cl_uint vendor : {kNvidia, kAmd, kIntel}) {
    Play(vendor);
    for (const char* row : {"gemm_large", "gemm_structured", "gemm_compact", "gemm_tiny", "gemm_direct"}) {
      Force(row);
      EXPECT_TRUE(Computes("sgemm m=140 n=132 k=140")) << vendor << ' ' << row;
    }
  }
}

// On a processor, an aligned access to a misaligned address faults, as it does on NVIDIA's GPUs.
TEST_F(GpuProducts, LoadVectorsOnNvidiaOnlyWhereTheyAreAligned) {
  Play(kNvidia, 61);
  Force("gemm_compact");
  const std::string problem = "sgemmStridedBatched m=72 n=68 k=40 batch_count=2";
  ASSERT_TRUE(Computes(problem));
  const std::string aligned = FirstBuild();
  for (const char* change : {" c_offset=1", " a_ld=76 b_offset=4"}) {
    EXPECT_TRUE(Computes(problem + change));
    EXPECT_EQ(FirstBuild(), aligned) << change;
  }
  for (const char* change : {" a_offset=1", " b_offset=2", " a_ld=74", " b_ld=43", " ta=t tb=t a_ld=41"}) {
    EXPECT_TRUE(Computes(problem + change));
    EXPECT_NE(FirstBuild(), aligned) << change;
  }
  for (const char* other : {"sgemmBatched m=72 n=68 k=40 batch_count=4", "dgemm m=71 n=67 k=37",
                            "sgemm m=71 n=67 k=37 a_type=b", "sconvgemm n=9 channels=5 num_kernels=5"})
    EXPECT_TRUE(Computes(other));
  // PoCL takes half a minute to compile some of these.
  if (ByEffort(0, 0, 1) == 0) return;
  for (const char* other :
       {"strmm m=71 n=67", "chemm m=71 n=67", "sgemmGrouped batch_count=5 least=40 most=90"})
    EXPECT_TRUE(Computes(other));
  Force("gemm_large");
  for (const std::string operations : kTranspositions)
    EXPECT_TRUE(Computes("sgemm m=71 n=67 k=37" + operations));
}

TEST_F(GpuProducts, SumHalvesAsHalvesOnlyOnRequest) {
  // Beside 2048 a half has no room for a one.
  constexpr size_t kSide = 40;
  constexpr size_t kDepth = 3000;
  const auto ones = Buffer(std::vector<half>(kSide * kDepth, FloatToHalf(1)));
  const auto sums_with = [&](const char* setting, const char* row) {
    SetVariable("CLBLAST_HALF_SUMS", setting);
    Force(row);
    const auto c = Buffer(std::vector<half>(kSide * kSide * 64));
    EXPECT_EQ(clblast::GemmStridedBatched<half>(kColMajor, kNo, kNo, kSide, kSide, kDepth, FloatToHalf(1),
                                                ones, 0, kSide, 0, ones, 0, kDepth, 0, 0, c, 0, kSide,
                                                kSide * kSide, 64, q_),
              kSuccess);
    return c.Read();
  };
  SetVariable("CLBLAST_BUILD_OPTIONS", "-DEMULATED_INSTRUCTIONS=1");
  Play(kApple, 0, 1);
  for (const char* row : {"gemm_small", "gemm_direct"}) {
    EXPECT_THAT(sums_with("float", row), testing::Each(FloatToHalf(kDepth))) << row;
    EXPECT_THAT(sums_with("half", row), testing::Each(FloatToHalf(2048))) << row;
  }
}

// With a leading dimension of 1, a vector that ran past its column could leave the buffer.
TEST_F(GpuProducts, TakeColumnsThatOverlap) {
  constexpr size_t kDepth = 37;
  constexpr size_t kOffset = 0;
  constexpr float kAlpha = 1;
  constexpr float kBeta = 0;
  for (const size_t side : {5, 61, 125}) {
    Force(side == 5 ? "gemm_direct" : "gemm_small");
    Floats signal(side + kDepth - 1);
    for (float& sample : signal) sample = static_cast<float>(Between(random_, 0, 9));
    Floats expected(side * side);
    for (size_t i = 0; i < expected.size(); ++i) {
      for (size_t depth = 0; depth < kDepth; ++depth)
        expected[i] += signal[i % side + depth] * signal[i / side + depth];
    }
    const auto x = Buffer(signal);
    const auto c = Buffer(Floats(expected.size()));
    ASSERT_EQ(clblast::GemmBatched<float>(kColMajor, kNo, kYes, side, side, kDepth, &kAlpha, x, &kOffset, 1,
                                          x, &kOffset, 1, &kBeta, c, &kOffset, side, 1, q_),
              kSuccess);
    EXPECT_EQ(c.Read(), expected) << side;
  }
}

TEST_F(GpuProducts, SplitTheDepthWhereFewGroupsWouldRun) {
  Play(kApple, 0, 64);
  for (const char* problem :
       {"sgemm m=3 n=2 k=9001 ta=t", "sgemm m=70 n=5 k=1100", "hgemm m=41 n=37 k=1100 tb=t",
        "sgemmBatched m=5 n=6 k=900 batch_count=3", "cherk n=35 k=700", "cher2k n=35 k=700 ta=c",
        "ssymm m=600 n=5", "strmm m=5 n=600 side=r", "sconvgemm n=6 channels=90 num_kernels=5"})
    EXPECT_TRUE(ComputesWith(problem, "gemm_merge"));
}

TEST_F(GpuProducts, SumALongDepthInRounds) {
  Play(kApple, 0, 1);
  for (const char* problem :
       {"sgemm m=125 n=70 k=4200", "sgemmBatched m=40 n=50 k=4200 batch_count=3", "ssyr2k n=120 k=2100",
        "chemm m=2100 n=3", "ctrmm m=2100 n=3 triangle=l", "hgemm m=125 n=70 k=16500"}) {
    EXPECT_TRUE(Computes(problem));
    EXPECT_GE(Launches("gemm_tiled").size() + Launches("gemm_direct").size(), 2U) << problem;
  }
  // Halves would be rounded after each round, if C held their sums.
  EXPECT_EQ(Launches("gemm_merge").size(), 1U);
}

TEST_F(GpuProducts, CutWhatWouldRunLongOnASmallDevice) {
  Play(kApple, 0, 1);
  for (const char* problem :
       {"zgemm m=301 n=290 k=400 ta=c", "zher2k n=301 k=150", "zhemm m=333 n=301", "zhemm m=301 n=333 side=r",
        "ztrmm m=333 n=301", "zgemmBatched n=70 batch_count=30",
        "dconvgemm n=130 channels=8 num_kernels=40"}) {
    EXPECT_TRUE(Computes(problem));
    EXPECT_GE(Launches("gemm_tiled").size() + Launches("gemm_direct").size(), 2U) << problem;
  }
}

TEST_F(GpuProducts, ConvolveWithStepsPast32Bits) {
  EXPECT_TRUE(Computes("sconvgemm n=5 kernel_h=2 pad_h=4294967297 stride_h=4294967296"));
}

// Only the columns that are written take memory.
TEST_F(GpuProducts, StepPast31BitsInTheirLoop) {
  constexpr size_t kSide = 5;
  constexpr size_t kDepth = 26;
  constexpr size_t kLd = 90000001;
  const opencl::Buffer far = MakeBuffer(queue_.context(), ((kDepth - 1) * kLd + kSide) * sizeof(half));
  Floats expected(kSide * kSide);
  for (size_t depth = 0; depth < kDepth; ++depth) {
    const auto element = [&](size_t row) { return static_cast<float>((depth * depth + row) % 7); };
    std::array<half, kSide> column{};
    for (size_t row = 0; row < kSide; ++row) column[row] = FloatToHalf(element(row));
    Require(clEnqueueWriteBuffer(*q_, far.get(), CL_TRUE, depth * kLd * sizeof(half), sizeof column,
                                 column.data(), 0, nullptr, nullptr),
            "clEnqueueWriteBuffer");
    for (size_t i = 0; i < expected.size(); ++i) expected[i] += element(i % kSide) * element(i / kSide);
  }
  const auto c = Buffer(std::vector<half>(expected.size()));
  ASSERT_EQ(clblast::Gemm<half>(kColMajor, kNo, kYes, kSide, kSide, kDepth, FloatToHalf(1), far.get(), 0, kLd,
                                far.get(), 0, kLd, 0, c, 0, kSide, q_),
            kSuccess);
  Floats result;
  for (const half bits : c.Read()) result.push_back(HalfToFloat(bits));
  EXPECT_EQ(result, expected);
}

// A lower triangle of ones times ones, with an infinity in the middle of each column.
TEST_F(GpuProducts, MultiplyNoZeroOfATriangleOfSeveralTiles) {
  constexpr size_t kSide = 150;
  constexpr size_t kInfiniteRow = 77;
  for (const auto layout : {kColMajor, kRowMajor}) {
    const auto row_of = [&](size_t i) { return layout == kColMajor ? i % kSide : i / kSide; };
    Floats b(kSide * kSide);
    Floats expected(b.size());
    for (size_t i = 0; i < b.size(); ++i) {
      b[i] = row_of(i) == kInfiniteRow ? INFINITY : 1;
      expected[i] = row_of(i) >= kInfiniteRow ? INFINITY : static_cast<float>(row_of(i) + 1);
    }
    const auto result = Buffer(b);
    ASSERT_EQ(clblast::Trmm<float>(layout, kLeft, kLower, kNo, kNonUnit, kSide, kSide, 1,
                                   Buffer(Floats(b.size(), 1)), 0, kSide, result, 0, kSide, q_),
              kSuccess);
    EXPECT_EQ(result.Read(), expected);
  }
}

TEST_F(GpuProducts, MixTypesInOneVariantOfEachKernel) {
  const std::string shape = "sgemm m=45 n=51 k=37 ta=t";
  for (const char* row : {"gemm_direct", "gemm_tiny", "gemm_small", "gemm_large"}) {
    Force(row);
    EXPECT_TRUE(Computes(shape + " a_type=h"));
    for (const char* types : {" b_type=b c_type=h", " a_type=b b_type=h c_type=b", " c_type=b"}) {
      EXPECT_TRUE(Computes(shape + types));
      EXPECT_EQ(spy_.calls["clBuildProgram"], 0U) << row;
    }
  }
}

TEST_F(GpuProducts, RoundANarrowResultOnce) {
  Play(kApple, 0, 1);
  EXPECT_TRUE(ComputesWith("sgemm m=125 n=70 k=16500 c_type=b", "gemm_merge"));
  // A float result holds the sums of its rounds itself, and they are as short as those of floats.
  EXPECT_TRUE(Computes("sgemm m=125 n=70 k=4200 a_type=h"));
  EXPECT_EQ(Launches("gemm_tiled").size(), 2U);
  EXPECT_TRUE(Launches("gemm_merge").empty());
}

TEST_F(GpuProducts, ReadWeightsOnceForUpToEightFloatVectors) {
  for (const cl_uint vendor : {kNvidia, kApple}) {
    Play(vendor);
    // More vectors take no more work-groups, each of which reads its weights once.
    const auto groups_of = [&](const std::string& problem) {
      EXPECT_TRUE(ComputesInOne(problem, "matvec"));
      return Launches("matvec").at(0).groups;
    };
    const size_t groups = groups_of("sgemm m=203 n=8 k=132 ta=t a_type=b");
    EXPECT_EQ(groups_of("sgemm layout=r m=3 n=203 k=132 tb=t b_type=b c_type=h"), groups);
    EXPECT_EQ(groups_of("sgemm m=5 n=203 k=132 ta=t b_type=b"), groups);
    EXPECT_EQ(groups_of("sgemm m=200 n=7 k=131 b_ld=132 a_type=h"),
              groups_of("sgemm m=200 n=8 k=131 b_ld=132 a_type=h"));
  }
  Play(kApple, 0, 64);
  for (const char* problem : {"sgemm m=20 n=6 k=40000 ta=t a_type=b", "sgemm m=20 n=7 k=40000 a_type=h"}) {
    EXPECT_TRUE(Computes(problem));
    EXPECT_EQ(Launches("matvec").size(), 2U) << problem;
  }
  EXPECT_TRUE(ComputesInOne("sgemv m=132 n=203 ta=t a_type=b", "matvec"));
  const std::string for_float_vectors = FirstBuild();
  // The vectors could not be loaded 128 bits at a time.
  EXPECT_TRUE(ComputesWith("sgemm m=203 n=8 k=131 ta=t a_type=b", "gemm_tiled"));
  EXPECT_TRUE(ComputesWith("sgemv m=132 n=203 ta=t x_offset=1 a_type=b", "matvec"));
  EXPECT_NE(FirstBuild(), for_float_vectors);
}

}  // namespace
}  // namespace harness
