// Rotg and Rotmg against reference BLAS.
#include "support/direct.hpp"

namespace harness {
namespace {

template <typename T>
class Rotations : public DirectCalls {
 protected:
  static constexpr T kGuard = 77;

  template <typename Function>
  static Function* Reference(const std::string& name) {
    return reinterpret_cast<Function*>(
        ReferenceBlas().Symbol((sizeof(T) == 4 ? "cblas_s" : "cblas_d") + name));
  }

  static void ExpectNear(const std::vector<T>& got, const std::vector<T>& wanted) {
    for (size_t i = 0; i < got.size(); ++i) {
      EXPECT_NEAR(got[i], wanted[i], 16 * std::numeric_limits<T>::epsilon() * std::abs(wanted[i]))
          << "slot " << i;
    }
  }

  void CheckRotg(T a, T b) {
    SCOPED_TRACE(testing::Message() << a << ", " << b);
    std::vector<T> v{kGuard, a, b, kGuard, kGuard, kGuard};
    const auto slots = Buffer(v);
    ASSERT_EQ(clblast::Rotg<T>(slots, 1, slots, 2, slots, 3, slots, 4, q_), kSuccess);
    Reference<void(T*, T*, T*, T*)>("rotg")(&v[1], &v[2], &v[3], &v[4]);
    ExpectNear(slots.Read(), v);
  }

  std::vector<T> Rotmg(T d1, T d2, T x1, T y1) {
    const auto slots = Buffer<T>({d1, d2, x1, y1, kGuard, kGuard, kGuard, kGuard, kGuard, kGuard});
    EXPECT_EQ(clblast::Rotmg<T>(slots, 0, slots, 1, slots, 2, slots, 3, slots, 4, q_), kSuccess);
    return slots.Read();
  }

  void CheckRotmg(T d1, T d2, T x1, T y1) {
    SCOPED_TRACE(testing::Message() << d1 << ", " << d2 << ", " << x1 << ", " << y1);
    std::vector<T> v{d1, d2, x1, y1, kGuard, kGuard, kGuard, kGuard, kGuard, kGuard};
    Reference<void(T*, T*, T*, T, T*)>("rotmg")(v.data(), &v[1], &v[2], y1, &v[4]);
    ExpectNear(Rotmg(d1, d2, x1, y1), v);
  }

  T Draw(int least_exponent, int most_exponent) {
    const auto exponent =
        static_cast<int>(Between(random_, 0, most_exponent - least_exponent)) + least_exponent;
    return std::ldexp(static_cast<T>(Between(random_, 1000, 1999)) / (random_() % 2 == 0 ? 1000 : -1000),
                      exponent);
  }

  Random random_ = SeededByTestName();
};

using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Rotations, RealTypes);

TYPED_TEST(Rotations, RotgMatchesNetlibAtEveryMagnitude) {
  for (const TypeParam a : {0, 3, -4}) {
    for (const TypeParam b : {0, 4, -3}) this->CheckRotg(a, b);
  }
  constexpr int kLimit = std::numeric_limits<TypeParam>::max_exponent - 12;
  for (int i = 0; i < 100; ++i) {
    const int exponent = static_cast<int>(Between(this->random_, 0, 2 * kLimit)) - kLimit;
    this->CheckRotg(this->Draw(exponent - 8, exponent + 8), this->Draw(exponent - 8, exponent + 8));
  }
}

TYPED_TEST(Rotations, RotmgMatchesNetlib) {
  this->CheckRotmg(-1, 2, 3, 4);
  this->CheckRotmg(1, 2, 3, 0);
  this->CheckRotmg(0, 2, 3, 4);
  this->CheckRotmg(1, -2, 3, 4);
  this->CheckRotmg(2, -1, 4, 1);
  for (int i = 0; i < 100; ++i)
    this->CheckRotmg(std::abs(this->Draw(-20, 20)), std::abs(this->Draw(-20, 20)), this->Draw(-9, 9),
                     this->Draw(-9, 9));
}

// Here the weights are rescaled, so the test is the definition: H zeroes y1 and keeps the weighted length.
TYPED_TEST(Rotations, RotmgRescalesExtremeWeights) {
  for (int i = 0; i < 100; ++i) {
    const TypeParam d1 = std::abs(this->Draw(50, 70));
    const TypeParam d2 = std::abs(this->Draw(-70, -50));
    const TypeParam x1 = this->Draw(-35, -25);
    const TypeParam y1 = this->Draw(25, 35);
    const auto out = this->Rotmg(d1, d2, x1, y1);
    ASSERT_EQ(out[4], -1);
    const double tolerance = 16 * std::numeric_limits<TypeParam>::epsilon();
    EXPECT_NEAR(out[5] * x1 + out[7] * y1, out[2], tolerance * std::abs(out[2]));
    EXPECT_NEAR(out[6] * x1, -out[8] * y1, tolerance * std::abs(out[6] * x1));
    const double length = d1 * x1 * x1 + d2 * y1 * y1;
    EXPECT_NEAR(out[0] * out[2] * out[2], length, tolerance * length);
    for (const TypeParam weight : {out[0], out[1]})
      EXPECT_TRUE(weight > 0x1p-24 && weight < 0x1p24) << weight;
  }
}

TYPED_TEST(Rotations, BadSlotsAreRefused) {
  const auto slots = this->Buffer(std::vector<TypeParam>(8, 1));
  EXPECT_EQ(clblast::Rotg<TypeParam>(slots, 0, nullptr, 1, slots, 2, slots, 3, this->q_),
            StatusCode::kInvalidVectorScalar);
  EXPECT_EQ(clblast::Rotg<TypeParam>(slots, 0, slots, 1, slots, 2, slots, 2, this->q_), kInvalidValue);
  EXPECT_EQ(clblast::Rotmg<TypeParam>(slots, 0, slots, 1, slots, 2, slots, 3, slots, 4, this->q_),
            StatusCode::kInsufficientMemoryScalar);
  EXPECT_EQ(slots.Read(), std::vector<TypeParam>(8, 1));
}

}  // namespace
}  // namespace harness
