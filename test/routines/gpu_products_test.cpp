// The GPU set's matrix products: which kernel a shape or a mixture of types gets, and how work is cut into
// launches.
#include "routines/gpu_fixture.hpp"

namespace harness {
namespace {

using GpuProducts = OnDisguisedGpu;

TEST_F(GpuProducts, ChooseTheirTileByShape) {
  for (const std::string operations : kTranspositions) {
    EXPECT_TRUE(ComputesWith("sgemm m=13 n=7 k=22" + operations, "gemm_direct"));
    EXPECT_TRUE(
        ComputesWith("sgemm m=45 n=51 k=37" + operations, "gemm_tiled", "-DTILE_ROWS=32 -DTILE_COLS=32"));
    EXPECT_TRUE(
        ComputesWith("sgemm m=203 n=3 k=37" + operations, "gemm_tiled", "-DTILE_ROWS=64 -DTILE_COLS=16"));
    EXPECT_TRUE(
        ComputesWith("sgemm m=3 n=203 k=37" + operations, "gemm_tiled", "-DTILE_ROWS=16 -DTILE_COLS=64"));
    EXPECT_TRUE(ComputesWith("sgemm m=125 n=190 k=37" + operations, "gemm_tiled", "-DSTRUCTURED=0"));
  }
  EXPECT_TRUE(ComputesWith("ssyrk n=125 k=37", "gemm_tiled", "-DSTRUCTURED=0"));
  for (const char* problem : {"ssymm m=125 n=190", "strmm m=125 n=190 side=r", "ssyr2k n=125 k=37"})
    EXPECT_TRUE(ComputesWith(problem, "gemm_tiled", "-DTILE_ROWS=64 -DTILE_COLS=64"));
}

TEST_F(GpuProducts, ThatAreTinyShareGroups) {
  ASSERT_TRUE(ComputesWith("sgemmStridedBatched n=4 batch_count=640", "gemm_direct"));
  const Spy::Launch launch = Launches("gemm_direct").front();
  EXPECT_EQ(launch.groups * launch.group_size, 640U);
  EXPECT_TRUE(ComputesWith("zgemmBatched m=31 n=29 k=11 ta=c batch_count=9", "gemm_direct"));
}

TEST_F(GpuProducts, AreRightWithEachVendorsDefaults) {
  for (const cl_uint vendor : {kNvidia, kAmd, kIntel}) {
    Play(vendor);
    for (const char* problem :
         {"sgemm m=255 n=250 k=37", "ssymm m=255 n=250", "sgemm m=70 n=61 k=37 ta=t", "sgemm m=15 n=9 k=9"})
      EXPECT_TRUE(Computes(problem)) << vendor;
  }
  Play(kArm);
  EXPECT_TRUE(ComputesWith("sgemm m=255 n=250 k=37", "gemm_direct"));
}

// On a processor, a wide access to a misaligned address faults, as it does on NVIDIA's GPUs.
TEST_F(GpuProducts, LoadWideOnlyWhatIsAligned) {
  Play(kNvidia, 86);
  const std::string problem = "sgemmStridedBatched m=128 n=128 k=40 batch_count=2";
  EXPECT_TRUE(ComputesWith(problem, "gemm_tiled", "-DALIGNMENT=1"));
  EXPECT_TRUE(
      ComputesWith("sgemm m=253 n=255 k=37 a_ld=256 b_ld=40 c_offset=1", "gemm_tiled", "-DALIGNMENT=1"));
  for (const char* change : {" a_offset=1", " b_offset=2", " a_ld=130", " b_ld=43"})
    EXPECT_TRUE(ComputesWith(problem + change, "gemm_tiled", "-DALIGNMENT=2"));
  const std::string listed = "sgemmBatched m=128 n=128 k=40 batch_count=4";
  EXPECT_TRUE(ComputesWith(listed, "gemm_tiled", "-DALIGNMENT=2"));
  EXPECT_TRUE(ComputesWith(listed + " even=1", "gemm_tiled", "-DALIGNMENT=1"));
}

// With a leading dimension of 1, a vector that ran past its column could leave the buffer.
TEST_F(GpuProducts, TakeColumnsThatOverlap) {
  constexpr size_t kDepth = 37;
  constexpr size_t kOffset = 0;
  constexpr float kAlpha = 1;
  constexpr float kBeta = 0;
  for (const size_t side : {5, 61, 125}) {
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

TEST_F(GpuProducts, SliceTheDepthWhereFewGroupsWouldRun) {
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
    EXPECT_GE(Launches("gemm_tiled").size(), 2U) << problem;
  }
}

TEST_F(GpuProducts, ConvolveWithStepsPast32Bits) {
  EXPECT_TRUE(ComputesWith("sconvgemm n=5 kernel_h=2 pad_h=4294967297 stride_h=4294967296", "gemm_tiled",
                           "-DCONVOLVES=64"));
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
  const std::vector<std::pair<std::string, std::string>> shapes{{"sgemm m=13 n=7 k=22", "gemm_direct"},
                                                                {"ssymm m=45 n=51", "gemm_tiled"},
                                                                {"sgemm m=203 n=12 k=37 ta=t", "gemm_tiled"},
                                                                {"sgemm m=125 n=190 k=37", "gemm_tiled"}};
  for (const auto& [shape, kernel] : shapes) {
    EXPECT_TRUE(ComputesWith(shape + " a_type=h", kernel, "-DMIXED=1"));
    for (const char* types : {" b_type=b c_type=h", " a_type=b b_type=h c_type=b", " c_type=b"}) {
      EXPECT_TRUE(ComputesWith(shape + types, kernel, "-DMIXED=1"));
      EXPECT_EQ(spy_.calls["clBuildProgram"], 0U);
    }
  }
  EXPECT_TRUE(ComputesWith("hgemm m=13 n=7 k=22", "gemm_direct", "-DMIXED=0"));
}

TEST_F(GpuProducts, RoundANarrowResultOnce) {
  Play(kApple, 0, 1);
  EXPECT_TRUE(ComputesWith("sgemm m=125 n=70 k=16500 c_type=b", "gemm_merge", "-DMIXED=1"));
  // A float result holds the sums of its rounds itself, and they are as short as those of floats.
  EXPECT_TRUE(Computes("sgemm m=125 n=70 k=4200 a_type=h"));
  EXPECT_EQ(Launches("gemm_tiled").size(), 2U);
  EXPECT_TRUE(Launches("gemm_merge").empty());
}

TEST_F(GpuProducts, ReadWeightsOnceForUpToEightFloatVectors) {
  for (const cl_uint vendor : {kNvidia, kApple}) {
    Play(vendor);
    const char* along_memory = vendor == kNvidia ? "-DVECTORS=8" : "-DVECTORS=4";
    EXPECT_TRUE(ComputesInOne("sgemm m=203 n=8 k=132 ta=t a_type=b", "matvec", "-DVECTORS=8"));
    EXPECT_TRUE(
        ComputesInOne("sgemm layout=r m=3 n=203 k=132 tb=t b_type=b c_type=h", "matvec", "-DVECTORS=8"));
    EXPECT_TRUE(ComputesInOne("sgemm m=5 n=203 k=132 ta=t b_type=b", "matvec", "-DVECTORS=8"));
    EXPECT_TRUE(ComputesInOne("sgemm m=200 n=7 k=131 b_ld=132 a_type=h", "matvec", along_memory));
    const size_t groups = Launches("matvec").front().groups;
    EXPECT_TRUE(ComputesInOne("sgemm m=200 n=8 k=131 b_ld=132 a_type=h", "matvec", along_memory));
    EXPECT_EQ(Launches("matvec").front().groups, groups);
  }
  Play(kApple, 0, 64);
  for (const char* problem : {"sgemm m=20 n=6 k=40000 ta=t a_type=b", "sgemm m=20 n=7 k=40000 a_type=h"}) {
    EXPECT_TRUE(Computes(problem));
    EXPECT_EQ(Launches("matvec").size(), 2U) << problem;
  }
  EXPECT_TRUE(ComputesInOne("sgemv m=132 n=203 ta=t a_type=b", "matvec", "-DBY_FLOATS=1"));
  // The vectors could not be loaded 128 bits at a time.
  EXPECT_TRUE(ComputesWith("sgemm m=203 n=8 k=131 ta=t a_type=b", "gemm_tiled"));
  EXPECT_TRUE(ComputesWith("sgemv m=132 n=203 ta=t x_offset=1 a_type=b", "matvec", "-DBY_FLOATS=0"));
}

}  // namespace
}  // namespace harness
