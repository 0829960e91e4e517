// Amax, Amin, Max and Min on NaNs, and on complex numbers whose |re| + |im| is out of range.
#include <limits>

#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)

class Searches : public DirectCalls {
 protected:
  // Within one vector, and across several blocks and groups.
  static std::array<size_t, 2> Lengths() { return {4, ByEffort(9001, 300001, 300001)}; }

  // Expects a search to prefer `winner` wherever it stands among copies of `loser`.
  template <typename T>
  void ExpectWins(decltype(Sum<T>)* search, T winner, T loser) {
    for (const size_t length : Lengths()) {
      for (const size_t place : {size_t{0}, length / 2, length - 1}) {
        std::vector<T> x(length, loser);
        x[place] = winner;
        EXPECT_EQ(Reduced<cl_uint>(search, x), place) << winner << " among " << loser;
      }
    }
  }

  template <typename Real>
  void ExpectOverflowingKeysInOrder() {
    using T = std::complex<Real>;
    constexpr Real kMost = std::numeric_limits<Real>::max();
    const std::array rising{T(kMost / 2, kMost / 4), T(kMost / 4 * 3, -kMost / 2), T(-kMost, kMost / 2),
                            T(kMost, kMost), T(0, std::numeric_limits<Real>::infinity())};
    for (size_t i = 0; i + 1 < rising.size(); ++i) {
      ExpectWins(Amax<T>, rising[i + 1], rising[i]);
      ExpectWins(Amin<T>, rising[i], rising[i + 1]);
    }
  }
};

TEST_F(Searches, AllButAmaxPassOverNan) {
  const Floats x{NAN, 1, -1, 0};
  EXPECT_EQ(Reduced<cl_uint>(Max<float>, x), 1U);
  EXPECT_EQ(Reduced<cl_uint>(Min<float>, x), 2U);
  EXPECT_EQ(Reduced<cl_uint>(Amin<float>, x), 3U);
  for (auto* search : {Amin<float>, Max<float>, Min<float>}) {
    for (const float only : {2.0F, INFINITY, -INFINITY}) ExpectWins<float>(search, only, NAN);
  }
  for (auto* search : {Amin<Complex>, Max<Complex>, Min<Complex>}) {
    for (const Complex only : {Complex(2), Complex(3e38F, 3e38F), Complex(INFINITY)})
      ExpectWins(search, only, Complex(1, NAN));
  }
}

TEST_F(Searches, GiveZeroIfThereIsOnlyNan) {
  for (const size_t length : Lengths()) {
    for (auto* search : {Amax<float>, Amin<float>, Max<float>, Min<float>})
      EXPECT_EQ(Reduced<cl_uint>(search, Floats(length, NAN)), 0U);
  }
}

TEST_F(Searches, AmaxKeepsANanOnlyInFirstPlaceAsNetlibDoes) {
  for (const size_t length : Lengths()) {
    Floats x(length, NAN);
    x.back() = 2;
    EXPECT_EQ(Reduced<cl_uint>(Amax<float>, x), 0U);
    x.front() = 1;
    EXPECT_EQ(Reduced<cl_uint>(Amax<float>, x), length - 1);
  }
}

TEST_F(Searches, OrderComplexKeysThatOverflow) {
  EXPECT_EQ(Reduced<cl_uint>(Amax<Complex>, std::vector<Complex>{{2e38F, 2e38F}, {3e38F, 3e38F}}), 1U);
  ExpectOverflowingKeysInOrder<float>();
  ExpectOverflowingKeysInOrder<double>();
}

// Halving every key would round these to the same. Every device that has doubles has their subnormals.
TEST_F(Searches, OrderTheTiniestComplexKeys) {
  constexpr double kLeast = std::numeric_limits<double>::denorm_min();
  ExpectWins(Amax<DoubleComplex>, DoubleComplex(kLeast, 0), DoubleComplex(0));
  ExpectWins(Amin<DoubleComplex>, DoubleComplex(0, 3 * kLeast), DoubleComplex(4 * kLeast, 0));
}

}  // namespace
}  // namespace harness
