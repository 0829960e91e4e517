// What a triangle or a band leaves out is never multiplied, nor is the 1 of a unit diagonal. So an infinity
// or a NaN reaches only the outputs that depend on it.
#include <cmath>

#include "support/checking.hpp"

namespace harness {
namespace {

class StructuralZeros : public testing::TestWithParam<Typed> {
 protected:
  // Small problems fit one tile, and larger ones take several blocks.
  Problem Draw(size_t number) {
    const size_t largest = number % 4 == 3 ? ByEffort(40, 450, 900) : ByEffort(20, 70, 70);
    Problem problem = RandomProblem(*GetParam().routine, GetParam().precision, largest, random_);
    problem.alphas = {1.0};
    return problem;
  }

  // The dense operand that the structured one multiplies.
  static Slot SpoiltSlot() {
    const Routine& routine = *GetParam().routine;
    if (routine.Has("x")) return kX;
    return routine.Has("side") ? kB : kA;
  }

  // A few positions on one diagonal, so that no two share a row or a column.
  std::vector<size_t> ChoosePositions(const Problem& problem) {
    std::vector<Element> all;
    ForEachElement(problem, SpoiltSlot(), [&](const Element& element) { all.push_back(element); });
    const Element first = all[random_() % all.size()];
    std::vector<size_t> positions{first.position};
    for (const Element& element : all) {
      if (element.row + first.col == element.col + first.row && random_() % 3 == 0)
        positions.push_back(element.position);
    }
    return positions;
  }

  static Data WithRealParts(Data data, const std::vector<size_t>& positions, double real) {
    Array& array = data[SpoiltSlot()];
    for (const size_t position : positions) array.Set(position, {real, array.Get(position).imag()});
    return data;
  }

  Data Run(const Problem& problem, const Data& before) {
    const DeviceData device(queue_, before);
    EXPECT_EQ(Ours().Bind(problem, Interface::kCpp, device.buffers(), queue_.pointer())(),
              StatusCode::kSuccess);
    return device.Download(queue_, before);
  }

  Queue queue_;
  Random random_ = SeededByTestName();
};

// Whether a spoilt output is infinite or NaN, and in which part, depends on the order of the arithmetic.
Data WithSpoiltOutputsAlike(const Problem& problem, Data data) {
  for (const Parameter& operand : problem.routine->Operands()) {
    if (!operand.is_output) continue;
    Array& array = data[operand.slot];
    ForEachElement(problem, operand.slot, [&](const Element& element) {
      const Scalar value = array.Get(element.position);
      if (!std::isfinite(value.real()) || !std::isfinite(value.imag()))
        array.Set(element.position, {NAN, NAN});
    });
  }
  return data;
}

TEST_P(StructuralZeros, AreNeverMultiplied) {
  for (size_t number = 0; number < ByEffort(4, 16, 80); ++number) {
    const Problem problem = Draw(number);
    const double special = random_() % 3 == 0 ? NAN : INFINITY;
    const Data before = WithRealParts(MakeData(problem, random_), ChoosePositions(problem), special);
    const auto mistake =
        FindMistake(problem, before, WithSpoiltOutputsAlike(problem, Run(problem, before)),
                    WithSpoiltOutputsAlike(problem, Expected(problem, before, ReferenceBlas())));
    ASSERT_FALSE(mistake) << Describe(problem) << " with " << special << ": " << *mistake;
  }
}

class UnitDiagonals : public StructuralZeros {};

// (1 + 0i)(Inf + yi) would put 0 * Inf into the imaginary part.
TEST_P(UnitDiagonals, LeaveTheFinitePartOfAnInfinityAlone) {
  for (size_t number = 0; number < ByEffort(4, 16, 80); ++number) {
    Problem problem = Draw(number);
    problem.numbers["diagonal"] = static_cast<size_t>(clblast::Diagonal::kUnit);
    const Data finite = MakeData(problem, random_);
    const std::vector<size_t> positions = ChoosePositions(problem);
    const Array expected = Expected(problem, finite, ReferenceBlas())[SpoiltSlot()];
    const Array got = Run(problem, WithRealParts(finite, positions, INFINITY))[SpoiltSlot()];
    const double tolerance = 0x1p-21 * static_cast<double>(Depth(problem) + 2);
    for (const size_t position : positions) {
      ASSERT_EQ(got.Get(position).real(), INFINITY) << Describe(problem);
      ASSERT_NEAR(got.Get(position).imag(), expected.Get(position).imag(), tolerance) << Describe(problem);
    }
  }
}

std::vector<Typed> Structured() {
  std::vector<Typed> all = EveryRoutineAndPrecision();
  std::erase_if(all, [](const Typed& typed) {
    // In a product with a full symmetric matrix, every output depends on the special value.
    const Routine& routine = *typed.routine;
    return !(routine.Has("triangle") || routine.Has("kl")) ||
           routine.Is({"Symv", "Hemv", "Spmv", "Hpmv", "Symm", "Hemm"});
  });
  return all;
}

std::vector<Typed> ComplexTriangular() {
  std::vector<Typed> all = EveryRoutineAndPrecision();
  std::erase_if(
      all, [](const Typed& typed) { return !typed.routine->Has("diagonal") || !IsComplex(typed.precision); });
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, StructuralZeros, testing::ValuesIn(Structured()), TypedName);
INSTANTIATE_TEST_SUITE_P(All, UnitDiagonals, testing::ValuesIn(ComplexTriangular()), TypedName);

}  // namespace
}  // namespace harness
