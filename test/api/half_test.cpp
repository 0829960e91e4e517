#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "clblast_half.h"

namespace {

constexpr half kInfinity = 0x7C00;

TEST(Half, EveryValueMatchesItsDefinitionAndSurvivesARoundTrip) {
  for (half bits = 0; bits < kInfinity; ++bits) {
    const int exponent = bits >> 10;
    const float value =
        std::ldexp(static_cast<float>((bits & 1023) + (exponent > 0 ? 1024 : 0)), std::max(exponent, 1) - 25);
    ASSERT_EQ(HalfToFloat(bits), value);
    ASSERT_EQ(HalfToFloat(bits | 0x8000), -value);
    ASSERT_EQ(FloatToHalf(value), bits);
    ASSERT_EQ(FloatToHalf(-value), bits | 0x8000);
  }
}

TEST(Half, RoundsToNearestEvenAtEveryMidpoint) {
  for (half low = 0; low < kInfinity; ++low) {
    const half high = low + 1;
    const float midpoint = (HalfToFloat(low) + (high == kInfinity ? 65536 : HalfToFloat(high))) / 2;
    ASSERT_EQ(FloatToHalf(std::nextafter(midpoint, 0.0F)), low);
    ASSERT_EQ(FloatToHalf(midpoint), low % 2 == 0 ? low : high);
    ASSERT_EQ(FloatToHalf(std::nextafter(midpoint, INFINITY)), high);
  }
  EXPECT_EQ(HalfToFloat(FloatToHalf(0.99999F)), 1);
}

TEST(Half, KeepsInfinitiesAndNans) {
  EXPECT_EQ(FloatToHalf(1e30F), kInfinity);
  EXPECT_EQ(HalfToFloat(FloatToHalf(-INFINITY)), -INFINITY);
  EXPECT_TRUE(std::isnan(HalfToFloat(FloatToHalf(std::bit_cast<float>(0x7f800001)))));
  EXPECT_EQ(FloatToHalf(1e-40F), 0);
}

}  // namespace
