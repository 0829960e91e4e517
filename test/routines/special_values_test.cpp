// Ties, NaNs, infinities and extreme magnitudes: where stock CLBlast's values are wrong.
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using SpecialValues = DirectCalls;

// Long enough for several blocks and several groups.
size_t LongLength() { return ByEffort(9001, 300001, 300001); }

TEST_F(SpecialValues, SearchesGiveTheFirstLogicalIndex) {
  EXPECT_EQ(Reduced<cl_uint>(Amax<float>, Floats{0, 5, 5}), 1U);
  EXPECT_EQ(Reduced<cl_uint>(Amax<float>, Floats{1, 0, 2, 0, 3}, 2), 2U);
  EXPECT_EQ(Reduced<cl_uint>(Amax<Complex>, std::vector<Complex>{2, {1, 5}}), 1U);
  EXPECT_EQ(Reduced<cl_uint>(Max<float>, Floats{-3e38F, -2e38F, -2e38F}), 1U);
  EXPECT_EQ(Reduced<cl_uint>(Amin<double>, std::vector{1e308, -1e307, 1e307}), 1U);
  EXPECT_EQ(Reduced<cl_uint>(Max<float>, Floats{-INFINITY, -INFINITY}), 0U);
  EXPECT_EQ(Reduced<cl_uint>(Min<float>, Floats{INFINITY, NAN, INFINITY}), 0U);
}

TEST_F(SpecialValues, NormsNeitherOverflowNorUnderflow) {
  for (const size_t length : {size_t{2}, LongLength()}) {
    for (const float unit : {1e19F, 1e-25F, 6e37F, 1e-37F, 3e11F, 2.5e-13F, 1.0F}) {
      Floats x(length);
      x.front() = 3 * unit;
      x.back() = 4 * unit;
      EXPECT_FLOAT_EQ(Reduced<float>(Nrm2<float>, x), 5 * unit);
    }
    for (const double unit : {1e300, 1e-300, 1e-320, 7e119, 1e-121}) {
      std::vector<DoubleComplex> x(length);
      x.front() = 3 * unit;
      x.back() = {0, 4 * unit};
      EXPECT_DOUBLE_EQ(Reduced<double>(Nrm2<DoubleComplex>, x), 5 * unit);
    }
  }
  EXPECT_EQ(Reduced<half>(Nrm2<half>, std::vector{FloatToHalf(30016), FloatToHalf(40032)}),
            FloatToHalf(std::hypot(30016.F, 40032.F)));
  EXPECT_EQ(Reduced<float>(Nrm2<float>, Floats{0, 0}), 0);
}

TEST_F(SpecialValues, ReductionsKeepInfinitiesAndNans) {
  Floats x(LongLength(), 1);
  x[7] = INFINITY;
  for (auto* reduce : {Nrm2<float>, Asum<float>, Sum<float>}) EXPECT_EQ(Reduced<float>(reduce, x), INFINITY);
  x.back() = NAN;
  for (auto* reduce : {Nrm2<float>, Asum<float>, Sum<float>})
    EXPECT_TRUE(std::isnan(Reduced<float>(reduce, x)));
}

TEST_F(SpecialValues, ComplexDivisionNeitherOverflowsNorUnderflows) {
  for (const Complex a : {Complex(1e20F), Complex(1e20F, 2e20F), Complex(3e38F, -3e38F),
                          Complex(1e-30F, 1e-31F), Complex(0, 1e-37F)}) {
    const auto x = Buffer<Complex>({a});
    ASSERT_EQ(Trsv<Complex>(kColMajor, kLower, kNo, kNonUnit, 1, Buffer<Complex>({a}), 0, 1, x, 0, 1, q_),
              kSuccess);
    EXPECT_LT(std::abs(x.Read()[0] - 1.0F), 1e-6) << a;
    const auto b = Buffer<Complex>(std::vector(9, a));
    ASSERT_EQ(Trsm<Complex>(kColMajor, kLeft, kLower, kNo, kNonUnit, 1, 9, 1, Buffer<Complex>({a}), 0, 1, b,
                            0, 1, q_),
              kSuccess);
    for (const Complex quotient : b.Read()) EXPECT_LT(std::abs(quotient - 1.0F), 1e-6) << a;
  }
}

TEST_F(SpecialValues, ZeroBetaNeverReadsTheOutput) {
  const auto y = Buffer({NAN, INFINITY});
  ASSERT_EQ(
      Gemv<float>(kColMajor, kNo, 2, 2, 1, Buffer({1, 2, 3, 4}), 0, 2, Buffer({1, 1}), 0, 1, 0, y, 0, 1, q_),
      kSuccess);
  EXPECT_EQ(y.Read(), (Floats{4, 6}));
  const auto z = Buffer({NAN, INFINITY});
  ASSERT_EQ(Had<float>(2, 1, Buffer({1, 2}), 0, 1, Buffer({4, 3}), 0, 1, 0, z, 0, 1, q_), kSuccess);
  EXPECT_EQ(z.Read(), (Floats{4, 6}));
}

TEST_F(SpecialValues, ZeroAlphaNeverReadsTheInputsButScalMultiplies) {
  const auto nan = Buffer({NAN});
  const auto y = Buffer({3});
  ASSERT_EQ(Axpy<float>(1, 0, nan, 0, 1, y, 0, 1, q_), kSuccess);
  ASSERT_EQ(Gemm<float>(kColMajor, kNo, kNo, 1, 1, 1, 0, nan, 0, 1, nan, 0, 1, 2, y, 0, 1, q_), kSuccess);
  EXPECT_EQ(y.Read(), Floats{6});
  ASSERT_EQ(Scal<float>(1, 0, nan, 0, 1, q_), kSuccess);
  EXPECT_TRUE(std::isnan(nan.Read()[0]));
  ASSERT_EQ(Trsm<float>(kColMajor, kLeft, kLower, kNo, kNonUnit, 1, 1, 0, y, 0, 1, nan, 0, 1, q_), kSuccess);
  EXPECT_EQ(nan.Read(), Floats{0});
}

TEST_F(SpecialValues, Level2NeverMultipliesTheZerosOfATriangle) {
  for (const size_t n : {size_t{2}, size_t{131}}) {
    for (const bool transposes : {false, true}) {
      Floats values(n, 1);
      values.back() = INFINITY;
      const auto x = Buffer(values);
      ASSERT_EQ(Trmv<float>(kColMajor, transposes ? kUpper : kLower, transposes ? kYes : kNo, kNonUnit, n,
                            Buffer(Floats(n * n, 1)), 0, n, x, 0, 1, q_),
                kSuccess);
      for (size_t i = 0; i + 1 < n; ++i) values[i] = static_cast<float>(i + 1);
      EXPECT_EQ(x.Read(), values);
    }
  }
}

TEST_F(SpecialValues, SolvesDivideByTheirPivots) {
  for (const size_t count : {size_t{1}, size_t{9}}) {
    const auto b = Buffer(Floats(count, 1));
    ASSERT_EQ(
        Trsm<float>(kColMajor, kLeft, kLower, kNo, kNonUnit, 1, count, 1, Buffer({0}), 0, 1, b, 0, 1, q_),
        kSuccess);
    EXPECT_EQ(b.Read(), Floats(count, INFINITY));
    // The reciprocal of this pivot overflows.
    const auto tiny = Buffer<double>(std::vector(count, 0x1p-1030));
    ASSERT_EQ(Trsm<double>(kColMajor, kLeft, kLower, kNo, kNonUnit, 1, count, 1, Buffer<double>({0x1p-1030}),
                           0, 1, tiny, 0, 1, q_),
              kSuccess);
    EXPECT_EQ(tiny.Read(), std::vector(count, 1.0));
  }
}

TEST_F(SpecialValues, HalfIsAccumulatedInFloat) {
  // Rounding to half along the way would stop at 2048, or overflow before the terms cancel.
  constexpr size_t kDepth = 6000;
  std::vector<half> terms(kDepth, FloatToHalf(1000));
  std::fill(terms.begin() + kDepth / 2, terms.end(), FloatToHalf(-999));
  const auto x = Buffer(terms);
  const auto ones = Buffer(std::vector(kDepth, FloatToHalf(1)));
  const auto results = Buffer<half>({0, 0, 0});
  ASSERT_EQ(Dot<half>(kDepth, results, 0, x, 0, 1, ones, 0, 1, q_), kSuccess);
  ASSERT_EQ(Gemv<half>(kColMajor, kNo, 1, kDepth, FloatToHalf(1), x, 0, 1, ones, 0, 1, 0, results, 1, 1, q_),
            kSuccess);
  ASSERT_EQ(Gemm<half>(kColMajor, kYes, kNo, 1, 1, kDepth, FloatToHalf(1), x, 0, kDepth, ones, 0, kDepth, 0,
                       results, 2, 1, q_),
            kSuccess);
  EXPECT_EQ(results.Read(), std::vector(3, FloatToHalf(3000)));
}

TEST_F(SpecialValues, CopyKeepsEveryBitOfAHalf) {
  std::vector<half> all(1 << 16);
  std::iota(all.begin(), all.end(), 0);
  const auto y = Buffer(std::vector<half>(all.size()));
  ASSERT_EQ(Copy<half>(all.size(), Buffer(all), 0, 1, y, 0, 1, q_), kSuccess);
  EXPECT_EQ(y.Read(), all);
}

}  // namespace
}  // namespace harness
