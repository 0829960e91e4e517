// The GPU set's matrix products: which kernel a shape gets, how work is cut into launches, and when the
// tensor cores are trusted. The device is disguised, so the choices are the same on any machine.
#include <future>
#include <optional>

#include "support/direct.hpp"

namespace harness {
namespace {

using testing::AssertionResult;

constexpr cl_uint kApple = 0x106B;  // It gets the defaults of unknown devices.
constexpr cl_uint kNvidia = 0x10DE;
constexpr cl_uint kAmd = 0x1002;
constexpr cl_uint kIntel = 0x8086;
constexpr cl_uint kArm = 0x13B5;

class GpuProducts : public DirectCalls {
 protected:
  void SetUp() override {
    const char* set = std::getenv("CLBLAST_KERNELS");
    if (set != nullptr && std::string_view(set) == "cpu") GTEST_SKIP() << "This run is for the CPU set.";
    Play(kApple);
  }

  void TearDown() override {
    for (const auto& [name, value] : old_variables_) Put(name, value);
    DeviceDisguise() = old_disguise_;
    clblast::ClearCache();
  }

  static void Play(cl_uint vendor, cl_uint compute_capability = 0, size_t compute_units = 2) {
    DeviceDisguise().vendor_id = vendor;
    DeviceDisguise().compute_capability = compute_capability;
    DeviceDisguise().compute_units = compute_units;
    clblast::ClearCache();
  }

  void SetVariable(const std::string& name, const std::string& value) {
    const char* old = std::getenv(name.c_str());
    old_variables_.emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
    Put(name, value);
  }

  AssertionResult Computes(const std::string& problem) {
    Trial trial(ParseProblem(problem), queue_, random_);
    trial.spy = &spy_;
    if (trial.Call() != kSuccess) return testing::AssertionFailure() << problem << " was refused";
    return trial.IsRight();
  }

  // Of the latest call.
  [[nodiscard]] std::vector<Spy::Launch> Launches(std::string_view kernel) const {
    std::vector<Spy::Launch> launches;
    for (const Spy::Command& command : spy_.commands) {
      if (command.launch.kernel == kernel) launches.push_back(command.launch);
    }
    return launches;
  }

  // Succeeds if the result is right, and the kernel ran with these among its options.
  AssertionResult ComputesWith(const std::string& problem, std::string_view kernel,
                               std::string_view options = "") {
    if (AssertionResult result = Computes(problem); !result) return result;
    const std::vector<Spy::Launch> launches = Launches(kernel);
    if (launches.empty()) return testing::AssertionFailure() << problem << " did not run " << kernel;
    if (launches.back().options.find(options) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << problem << " ran with " << launches.back().options;
  }

  Spy spy_;
  Random random_ = SeededByTestName();

 private:
  static void Put(const std::string& name, const std::optional<std::string>& value) {
    ASSERT_EQ(value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str()), 0);
  }

  Disguise old_disguise_ = DeviceDisguise();
  std::map<std::string, std::optional<std::string>> old_variables_;
};

constexpr std::array kTranspositions{" ta=n tb=n", " ta=n tb=t", " ta=t tb=n", " ta=t tb=t"};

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
  EXPECT_TRUE(ComputesWith("sgemmBatched m=128 n=128 k=40 batch_count=2", "gemm_tiled", "-DALIGNMENT=2"));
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
       {"sgemm m=125 n=70 k=4200", "sgemmBatched m=40 n=50 k=4200 batch_count=2", "ssyr2k n=120 k=2100",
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

// The kernel imitates the units' instructions, and multiplies each term by the given factor.
class MatrixUnits : public GpuProducts {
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

}  // namespace
}  // namespace harness
