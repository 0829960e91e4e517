// Complex division by pivots that are infinite, zero, NaN, or at the ends of the range, in every solve.
#include <cmath>
#include <limits>

#include "support/checking.hpp"

namespace harness {
namespace {

constexpr double kInf = INFINITY;

class Pivots : public testing::TestWithParam<Typed> {
 protected:
  // Solves a system of one unknown. Trsm gets both one right-hand side and enough for its matrix kernel.
  std::vector<Scalar> Quotients(Scalar dividend, Scalar pivot) {
    const Routine& routine = *GetParam().routine;
    const Slot slot = routine.Has("x") ? kX : kB;
    std::vector<std::string> shapes{" n=1", " n=1 ta=t"};
    if (slot == kB) shapes = {" m=1 n=1 alpha=1", " m=1 n=40 alpha=1", " m=40 n=1 side=r alpha=1"};
    std::vector<Scalar> quotients;
    for (const std::string& shape : shapes) {
      const Problem problem = ParseProblem(BlasName(routine, GetParam().precision) + shape);
      Data data = MakeData(problem, random_);
      ForEachElement(problem, kA, [&](const Element& a) { data[kA].Set(a.position, pivot); });
      ForEachElement(problem, slot, [&](const Element& b) { data[slot].Set(b.position, dividend); });
      const DeviceData device(queue_, data);
      EXPECT_EQ(Ours().Bind(problem, Interface::kCpp, device.buffers(), queue_.pointer())(),
                StatusCode::kSuccess);
      data = device.Download(queue_, data);
      ForEachElement(problem, slot,
                     [&](const Element& x) { quotients.push_back(data[slot].Get(x.position)); });
    }
    return quotients;
  }

  static bool IsWide() { return IsDouble(GetParam().precision); }
  static double Largest() {
    return IsWide() ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max();
  }
  static double Least() {
    return IsWide() ? std::numeric_limits<double>::min() : std::numeric_limits<float>::min();
  }

  Queue queue_;
  Random random_ = SeededByTestName();
};

TEST_P(Pivots, ThatAreInfiniteGiveZero) {
  for (const Scalar pivot : {Scalar(kInf, 1), Scalar(1, -kInf), Scalar(-kInf, kInf), Scalar(kInf, 0),
                             Scalar(0, kInf), Scalar(Largest(), kInf)}) {
    for (const Scalar dividend : {Scalar(1, 1), Scalar(Largest(), -Largest())}) {
      for (const Scalar quotient : Quotients(dividend, pivot)) ASSERT_EQ(quotient, 0.0) << dividend << pivot;
    }
    for (const Scalar quotient : Quotients({kInf, kInf}, pivot))
      ASSERT_TRUE(std::isnan(quotient.real())) << pivot;
  }
}

TEST_P(Pivots, ThatAreZeroGiveInfinity) {
  for (const Scalar quotient : Quotients({1, -2}, 0)) ASSERT_EQ(quotient, Scalar(kInf, -kInf));
}

TEST_P(Pivots, ThatHoldNanGiveNan) {
  for (const Scalar pivot :
       {Scalar(NAN, 0), Scalar(0, NAN), Scalar(NAN, 1), Scalar(1, NAN), Scalar(kInf, NAN)}) {
    for (const Scalar quotient : Quotients({1, 1}, pivot))
      ASSERT_TRUE(std::isnan(quotient.real()) && std::isnan(quotient.imag())) << pivot;
  }
}

TEST_P(Pivots, OnAnAxisKeepTheFinitePartOfAnInfinity) {
  for (const Scalar quotient : Quotients({kInf, 4}, {2, 0})) ASSERT_EQ(quotient, Scalar(kInf, 2));
  for (const Scalar quotient : Quotients({kInf, 4}, {0, 2})) ASSERT_EQ(quotient, Scalar(2, -kInf));
}

TEST_P(Pivots, AtTheEndsOfTheRangeNeitherOverflowNorUnderflow) {
  const double tolerance = IsWide() ? 1e-15 : 1e-6;
  for (const double size : {Largest(), Least()}) {
    for (const Scalar quotient : Quotients({size, size}, {size, -size}))
      ASSERT_LT(std::abs(quotient - Scalar(0, 1)), tolerance) << size;
  }
}

std::vector<Typed> ComplexSolves() {
  std::vector<Typed> all = EveryRoutineAndPrecision();
  std::erase_if(all,
                [](const Typed& typed) { return !typed.routine->IsSolve() || !IsComplex(typed.precision); });
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, Pivots, testing::ValuesIn(ComplexSolves()), TypedName);

}  // namespace
}  // namespace harness
