// Overrides last as long as the process, so each test that makes one runs in a child.
#include "support/child.hpp"
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using ParameterMap = std::unordered_map<std::string, size_t>;

constexpr std::array kKernels{
    "Xaxpy",     "Xdot", "Xgemv", "XgemvFast", "XgemvFastRot", "Xger",   "Xgemm",       "XgemmDirect",
    "Xconvgemm", "Copy", "Pad",   "Transpose", "Padtranspose", "Invert", "GemmRoutine", "TrsvRoutine"};

ParameterMap Retrieved(const char* kernel, Precision precision = Precision::kSingle) {
  ParameterMap map;
  EXPECT_EQ(RetrieveParameters(ChosenDevice(), kernel, precision, map), kSuccess);
  return map;
}

TEST(Parameters, HaveStocksNames) {
  const Library stock(STOCK_CLBLAST_FILE);
  auto* retrieve =
      reinterpret_cast<decltype(&RetrieveParameters)>(stock.Symbol(MangledName("RetrieveParameters", "E")));
  for (const char* kernel : kKernels) {
    ParameterMap theirs;
    ASSERT_EQ(retrieve(ChosenDevice(), kernel, Precision::kSingle, theirs), kSuccess);
    ParameterMap ours = Retrieved(kernel);
    EXPECT_EQ(ours.size(), theirs.size()) << kernel;
    for (const auto& [name, value] : theirs) EXPECT_TRUE(ours.contains(name)) << kernel << ' ' << name;
  }
}

TEST(Parameters, OverridesReadBackAndSurviveClearCache) {
  InChild({}, "", [] {
    const ParameterMap in_double = Retrieved("Xdot", Precision::kDouble);
    ASSERT_EQ(OverrideParameters(ChosenDevice(), "Xdot", Precision::kSingle,
                                 {{"WGS1", 48}, {"WGS2", 32}, {"EXTRA", 1}}),
              kSuccess);
    ClearCache();
    EXPECT_EQ(Retrieved("Xdot"), (ParameterMap{{"WGS1", 48}, {"WGS2", 32}}));
    EXPECT_EQ(Retrieved("Xdot", Precision::kDouble), in_double);
    Queue queue;
    const Values<float> ones(queue, Floats(1000, 1)), dot(queue, {0});
    ASSERT_EQ(Dot<float>(1000, dot, 0, ones, 0, 1, ones, 0, 1, queue.pointer()), kSuccess);
    EXPECT_EQ(dot.Read(), Floats{1000});

    std::array<const char*, 2> names{"WGS2", "WGS1"};
    const std::array<size_t, 2> values{SIZE_MAX, 0};
    ASSERT_EQ(CLBlastOverrideParameters(ChosenDevice(), "Xdot", CLBlastPrecisionSingle, 2, names.data(),
                                        values.data()),
              CLBlastSuccess);
    ParameterMap merged{{"MINE", 5}, {"WGS1", 9}};
    ASSERT_EQ(RetrieveParameters(ChosenDevice(), "Xdot", Precision::kSingle, merged), kSuccess);
    EXPECT_EQ(merged, (ParameterMap{{"MINE", 5}, {"WGS1", 0}, {"WGS2", SIZE_MAX}}));
  });
}

TEST(Parameters, BadRequestsAreRefused) {
  ParameterMap map{{"WGS1", 64}};
  cl_device_id device = ChosenDevice();
  EXPECT_EQ(RetrieveParameters(device, "Xnothing", Precision::kSingle, map), StatusCode::kDatabaseError);
  EXPECT_EQ(OverrideParameters(device, "Xnothing", Precision::kSingle, map),
            StatusCode::kInvalidOverrideKernel);
  EXPECT_EQ(OverrideParameters(device, "Xdot", Precision::kSingle, map),
            StatusCode::kMissingOverrideParameter);
  EXPECT_EQ(OverrideParameters(device, "Xgemv", Precision::kAny, map), kInvalidValue);
  EXPECT_EQ(RetrieveParameters(nullptr, "Xdot", Precision::kSingle, map), kInvalidValue);
  EXPECT_EQ(CLBlastOverrideParameters(device, nullptr, CLBlastPrecisionSingle, 0, nullptr, nullptr),
            CLBlastInvalidValue);
  EXPECT_EQ(CLBlastOverrideParameters(device, "Xdot", CLBlastPrecisionSingle, 2, nullptr, nullptr),
            CLBlastInvalidValue);
}

TEST(Parameters, TakeEffectInALiveContext) {
  InChild({{"CLBLAST_GEMM_KERNEL", "gemm_large"}}, "", [] {
    Queue queue;
    Random random = SeededByTestName();
    Spy spy;
    Trial trial(ParseProblem("sgemm n=600 k=40"), queue, random);
    trial.spy = &spy;
    ASSERT_EQ(trial.Call(), kSuccess);
    ParameterMap map = Retrieved("Xgemm");
    map["NDIMC"] = 4;
    ASSERT_EQ(OverrideParameters(ChosenDevice(), "Xgemm", Precision::kSingle, map), kSuccess);
    trial.Reset();
    ASSERT_EQ(trial.Call(), kSuccess);
    EXPECT_EQ(spy.calls["clBuildProgram"], 1U);
    EXPECT_TRUE(trial.IsRight());
  });
}

TEST(Parameters, NoValuesChangeAResult) {
  InChild({}, "", [] {
    Random random = SeededByTestName();
    Queue queue;
    constexpr std::array<size_t, 20> kValues{
        0, 1, 2, 2, 3, 4, 4, 6, 7, 8, 16, 32, 48, 64, 100, 128, 512, 5000, size_t{1} << 32, SIZE_MAX};
    for (size_t round = 0; round < ByEffort(1, 2, 25); ++round) {
      const Precision precision = kPrecisions[round * 3 % 5];
      for (const char* kernel : kKernels) {
        ParameterMap map = Retrieved(kernel);
        for (auto& [name, value] : map) value = kValues[random() % kValues.size()];
        // Half of the sets have a register tile and a depth that the CPU kernel takes up.
        if (map.contains("KWG") && round % 2 == 0) {
          map["MDIMC"] = Between(random, 1, 2);
          map["NDIMC"] = 2 * Between(random, 1, 3);
          map["KWG"] = Between(random, 64, 3000);
        }
        ASSERT_EQ(OverrideParameters(ChosenDevice(), kernel, precision, map), kSuccess);
      }
      for (const char* name : {"Axpy", "Nrm2", "Gemv", "Trmv", "Symv", "Trsv", "Ger", "Geru", "Gemm", "Syr2k",
                               "Trsm", "Omatcopy", "Im2col", "Convgemm"}) {
        const Routine& routine = FindRoutine(name);
        for (int i = 0; i < 4 && std::ranges::count(routine.precisions, precision) > 0; ++i) {
          EXPECT_TRUE(ComputesRight(RandomProblem(routine, precision, routine.Has("mode") ? 20 : 200, random),
                                    queue, random))
              << "round " << round;
        }
      }
    }
  });
}

TEST(Tune, EveryFunctionGivesAMapThatOverrideAccepts) {
  InChild({}, "", [] {
    Queue queue;
    cl_command_queue* q = queue.pointer();
    const double fraction = ByEffort(0, 0, 1) == 1 ? 0.3 : 0.02;
    const ParameterMap before = Retrieved("Xgemm");
    ParameterMap map{{"MINE", 5}};
    const auto accepts = [&](StatusCode status, const char* kernel) {
      EXPECT_EQ(status, kSuccess) << kernel;
      EXPECT_EQ(OverrideParameters(ChosenDevice(), kernel, Precision::kDouble, map), kSuccess) << kernel;
    };
    accepts(TuneXaxpy<float>(q, 1001, fraction, map), "Xaxpy");
    accepts(TuneXdot<float>(q, 1001, fraction, map), "Xdot");
    accepts(TuneXgemv<float>(q, 70, 50, fraction, map), "Xgemv");
    for (const char* kernel : {"XgemvFast", "XgemvFastRot"}) accepts(kSuccess, kernel);
    accepts(TuneXger<float>(q, 70, 50, fraction, map), "Xger");
    accepts(TuneXgemm<float>(q, 70, 50, 33, fraction, map), "Xgemm");
    accepts(TuneXgemmDirect<float>(q, 70, 50, 33, fraction, map), "XgemmDirect");
    accepts(TuneCopy<Complex>(q, 70, 50, fraction, map), "Copy");
    accepts(TunePad<half>(q, 70, 50, fraction, map), "Pad");
    accepts(TuneTranspose<float>(q, 70, 50, fraction, map), "Transpose");
    accepts(TunePadtranspose<float>(q, 70, 50, fraction, map), "Padtranspose");
    accepts(TuneInvert<half>(q, 70, 50, 3, fraction, map), "Invert");
    EXPECT_EQ(map["MINE"], 5U);
    EXPECT_EQ(Retrieved("Xgemm"), before);
    EXPECT_EQ(TuneXgemm<float>(q, 0, 1, 1, 1, map), StatusCode::kInvalidDimension);
    EXPECT_EQ(TuneXgemm<float>(q, SIZE_MAX, SIZE_MAX, 2, 1, map), StatusCode::kInvalidDimension);
    EXPECT_EQ(TuneXaxpy<float>(nullptr, 64, 1, map), StatusCode::kInvalidCommandQueue);
  });
}

}  // namespace
}  // namespace harness
