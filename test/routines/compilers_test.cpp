// Values that hang on how a driver compiles: test/suites/gpu.cmake repeats these under other drivers'
// options.
#include "clblast_half.h"
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using DoubleConstants = DirectCalls;
using HalfConversion = DirectCalls;

TEST_F(DoubleConstants, KeepNormsInRange) {
  for (const double unit : {1e200, 1e-200})
    EXPECT_DOUBLE_EQ(Reduced<double>(Nrm2<double>, std::vector{3 * unit, 4 * unit}), 5 * unit);
}

TEST_F(DoubleConstants, KeepRotationsInRange) {
  // The inverse of the first overflows, and that of the last is subnormal.
  for (const double unit : {0x1p-1030, 1e-200, 1e200, 0x1p1021}) {
    const auto a = Buffer<double>({3 * unit});
    const auto cosine = Buffer<double>({0});
    ASSERT_EQ(Rotg<double>(a, 0, Buffer<double>({4 * unit}), 0, cosine, 0, Buffer<double>({0}), 0, q_),
              kSuccess);
    EXPECT_DOUBLE_EQ(a.Read()[0], 5 * unit);
    EXPECT_DOUBLE_EQ(cosine.Read()[0], 0.6);
  }
}

// The product of two halves is exact as a float, so only the conversions round. The factors make ties,
// subnormals and overflows.
TEST_F(HalfConversion, RoundsEveryProductToNearestEven) {
  std::vector<half> all(size_t{1} << 16);
  std::iota(all.begin(), all.end(), 0);
  for (const float factor : {-1.0F, 0.5F, 1.5F, 1.0009765625F, 0x1.8p-12F}) {
    const auto x = Buffer(all);
    ASSERT_EQ(Scal<half>(all.size(), FloatToHalf(factor), x, 0, 1, q_), kSuccess);
    const std::vector<half> products = x.Read();
    for (const half bits : all) {
      const float exact = HalfToFloat(bits) * factor;
      if (std::isnan(exact)) {
        ASSERT_TRUE(std::isnan(HalfToFloat(products[bits]))) << bits;
      } else {
        ASSERT_EQ(products[bits], FloatToHalf(exact)) << bits << " times " << factor;
      }
    }
  }
}

}  // namespace
}  // namespace harness
