// Operands that exceed the device's largest buffer.
#include <cmath>

#include "cblas/checking.hpp"

namespace harness {
namespace {

// The CBLAS asks for the limit once, at its first call. The library under it is not told.
void LimitBuffersTo(size_t bytes) {
  DeviceDisguise().largest_buffer = bytes;
  cblas_sasum(1, Floats{1}.data(), 1);
  DeviceDisguise().largest_buffer = 0;
}

void ExpectRightInBlocks(const Typed& typed, Random& random) {
  const size_t largest = typed.routine->Has("a") || typed.routine->Has("ap") ? 20 : 200;
  size_t most_waits = 0;
  for (size_t i = 0; i < ByEffort(6, 16, 150); ++i) {
    Spy spy;
    ASSERT_TRUE(
        CblasComputesRight(RandomProblem(*typed.routine, typed.precision, largest, random), random, spy));
    most_waits = std::max(most_waits, spy.calls["clFinish"]);
  }
  // One block is waited for twice at most.
  EXPECT_GT(most_waits, 2) << BlasName(*typed.routine, typed.precision) << " was never cut";
}

class CblasBlocks : public testing::TestWithParam<char> {};

TEST_P(CblasBlocks, GiveWhatTheWholeCallWould) {
  InChild({}, "", [] {
    Random random = SeededByTestName();
    LimitBuffersTo(32 * sizeof(float));
    for (const Typed& typed : CblasRoutines()) {
      // Cutting is the same in every precision, but for conjugation.
      const bool is_left_out = IsDouble(typed.precision) && ByEffort(0, 0, 1) == 0;
      const bool is_never_cut = typed.routine->Has("mode") || !typed.routine->Has("n");
      if (typed.routine->level == GetParam() && !is_left_out && !is_never_cut)
        ExpectRightInBlocks(typed, random);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Levels, CblasBlocks, testing::Values('1', '2', '3', 'x'));

TEST(CblasInBlocks, InputsAreReadBeforeOutputsOverwriteThem) {
  InChild({}, "", [] {
    LimitBuffersTo(16 * sizeof(float));
    constexpr int kOrder = 10;
    Floats original(kOrder * kOrder);
    std::iota(original.begin(), original.end(), 0);
    const auto expect_as_if_apart = [&](const auto& call) {
      Floats apart = original, together = original;
      call(original.data(), apart.data());
      call(together.data(), together.data());
      EXPECT_EQ(together, apart);
      EXPECT_NE(together, original);
    };
    expect_as_if_apart([](const float* in, float* out) { cblas_scopy(90, in, 1, out + 3, 1); });
    expect_as_if_apart([](const float* in, float* out) { cblas_saxpy(100, 2, in, -1, out, 1); });
    expect_as_if_apart([](const float* in, float* out) {
      cblas_sgemm(CblasColMajor, CblasNoTrans, CblasTrans, kOrder, kOrder, kOrder, 1, in, kOrder, in, kOrder,
                  1, out, kOrder);
    });
    expect_as_if_apart([](const float* in, float* out) {
      cblas_strmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, kOrder, kOrder, 1, in,
                  kOrder, out, kOrder);
    });
  });
}

TEST(CblasInBlocks, NanAndRangeAreTreatedAsInOneBlock) {
  InChild({}, "", [] {
    LimitBuffersTo(4 * sizeof(float));
    EXPECT_EQ(cblas_isamax(8, Floats{1, 2, 3, 4, NAN, 9, 9, 1}.data(), 1), 5);
    EXPECT_EQ(cblas_isamax(8, Floats{NAN, 2, 3, 4, 5, 9, 7, 1}.data(), 1), 0);
    EXPECT_EQ(cblas_isamax(8, Floats{1, 9, 3, 4, NAN, NAN, NAN, NAN}.data(), 1), 1);
    EXPECT_EQ(cblas_isamax(8, Floats{1, 9, 3, 4, 5, -9, 7, 1}.data(), 1), 1);
    EXPECT_FLOAT_EQ(cblas_snrm2(8, Floats{3e30, 0, 0, 0, 0, 0, 0, 4e30}.data(), 1), 5e30);
    EXPECT_TRUE(std::isnan(cblas_snrm2(8, Floats{INFINITY, 0, 0, 0, 0, 0, 0, NAN}.data(), 1)));
  });
}

// With this setting PoCL's largest buffer has 256 MiB.
TEST(CblasInBlocks, AMatrixMayExceedARealDriversLimit) {
  InChild({{"POCL_MEMORY_LIMIT", "1"}}, "", [] {
    constexpr int kOrder = 9000;
    // Pages that are never written take no memory.
    const std::unique_ptr<float, decltype(&std::free)> a(
        static_cast<float*>(std::calloc(size_t{kOrder} * kOrder, sizeof(float))), &std::free);
    a.get()[kOrder - 1] = 2;
    a.get()[kOrder * kOrder - 1] = 3;
    const Floats x(kOrder, 1);
    Floats y(kOrder, 1), expected(kOrder, 2);
    expected.back() = 12;
    cblas_sgemv(CblasColMajor, CblasNoTrans, kOrder, kOrder, 1, a.get(), kOrder, x.data(), 1, 1, y.data(), 1);
    cblas_sgemv(CblasColMajor, CblasNoTrans, kOrder, kOrder, 0, nullptr, kOrder, nullptr, 1, 2, y.data(), 1);
    EXPECT_EQ(y, expected);
  });
}

}  // namespace
}  // namespace harness
