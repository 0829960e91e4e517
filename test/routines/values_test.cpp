// Every routine in every precision against reference BLAS, on seeded random problems.
#include "support/checking.hpp"

namespace harness {
namespace {

class RandomProblems : public testing::TestWithParam<Typed> {
 protected:
  // Takes turns with the interfaces and the two kinds of queue.
  static void Run(size_t count, size_t largest) {
    Random random = SeededByTestName();
    std::array<Queue, 2> queues{Queue(), Queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
    const size_t first_interface = random() % kInterfaces.size();
    for (size_t i = 0; i < count; ++i) {
      const Problem problem = RandomProblem(*GetParam().routine, GetParam().precision, largest, random);
      ASSERT_TRUE(ComputesRight(problem, queues[i % 2], random,
                                kInterfaces[(first_interface + i) % kInterfaces.size()]));
    }
  }
};

TEST_P(RandomProblems, Small) {
  Run(ByEffort(4, 40, 400), GetParam().routine->Has("mode") ? ByEffort(9, 40, 40) : ByEffort(37, 70, 70));
}

// Large enough to be shared between cores, and to need several blocks.
TEST_P(RandomProblems, Large) {
  const Routine& routine = *GetParam().routine;
  size_t largest = ByEffort(70, 260, 700);
  if (routine.level == '2' || routine.name == "Omatcopy") largest = ByEffort(150, 900, 2500);
  if (routine.Has("x") && routine.level != '2')
    largest = ByEffort(3000, routine.name == "Asum" ? 120000 : 200000, 120000);
  if (routine.Has("mode") || routine.Has("tb") != (routine.name == "Gemm")) largest = ByEffort(12, 90, 200);
  Run(ByEffort(1, 4, 16), largest);
}

INSTANTIATE_TEST_SUITE_P(All, RandomProblems, testing::ValuesIn(EveryRoutineAndPrecision()), TypedName);

}  // namespace
}  // namespace harness
