// A display's driver resets a GPU whose launch runs for seconds, so the GPU set cuts long jobs into several.
#include "support/direct.hpp"
#include "support/launches.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)

class LaunchLimits : public DirectCalls {
 protected:
  // Just over what one launch may take on a device of one compute unit.
  static constexpr size_t kSide = 5800;
  static constexpr size_t kLength = kSide * kSide;

  // The CPU set need not cut anything.
  void ExpectLaunches(size_t least) const { EXPECT_GE(spy_.commands.size(), UsesCpuSet() ? 1 : least); }

  ComputeUnits units_{1};
  Spy spy_;
};

TEST_F(LaunchLimits, CutMapsReductionsAndProducts) {
  Floats values(kLength, 0);
  for (size_t i = 0; i < kSide; ++i) values[i * kSide + i] = 1;
  const auto a = Buffer(values);
  ASSERT_EQ(spy_.Watch([&] { return Scal<float>(kLength, 3, a, 0, 1, q_); }), kSuccess);
  ExpectLaunches(2);

  const auto sum = Buffer({0});
  ASSERT_EQ(spy_.Watch([&] { return Sum<float>(kLength, sum, 0, a, 0, 1, q_); }), kSuccess);
  ExpectLaunches(3);
  EXPECT_EQ(sum.Read(), Floats{3 * kSide});

  const auto ones = Buffer(Floats(kLength / 4, 1));
  const auto y = Buffer(Floats(kSide));
  const auto multiply = [&](size_t m) {
    return Gemv<float>(kColMajor, kNo, m, kLength / m, 1, a, 0, m, ones, 0, 1, 0, y, 0, 1, q_);
  };
  ASSERT_EQ(spy_.Watch([&] { return multiply(kSide); }), kSuccess);
  ExpectLaunches(2);
  EXPECT_EQ(y.Read(), Floats(kSide, 3));

  // Four long sums, each of which holds a quarter of the diagonal.
  ASSERT_EQ(spy_.Watch([&] { return multiply(4); }), kSuccess);
  ExpectLaunches(3);
  const Floats sums = y.Read();
  EXPECT_EQ(Floats(sums.begin(), sums.begin() + 4), Floats(4, 0.75F * kSide));
}

TEST_F(LaunchLimits, CutTheSolveOfANarrowBand) {
  EXPECT_EQ(LaunchesOf("stbsv n=70000 k=2").size(), UsesCpuSet() ? 1U : 3U);
}

TEST_F(LaunchLimits, SharePackedAndWidelyBandedSolvesBetweenGroups) {
  for (const char* problem : {"stpsv n=1000", "stbsv n=2000 k=600"}) {
    const auto is_shared = [](const Spy::Launch& launch) { return launch.groups > 1; };
    EXPECT_EQ(std::ranges::any_of(LaunchesOf(problem), is_shared), !UsesCpuSet()) << problem;
  }
}

}  // namespace
}  // namespace harness
