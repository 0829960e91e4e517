// Every operation in every precision and variety against reference BLAS, on seeded random problems.
#include <sstream>

#include "support/checking.hpp"

namespace harness {
namespace {

class RandomProblems : public TypedTest {
 protected:
  // Takes turns with the interfaces and the two kinds of queue. `resize` may change the drawn sizes.
  static void Run(size_t count, size_t largest,
                  const std::function<void(Numbers&, Random&)>& resize = nullptr) {
    Random random = SeededByTestName();
    std::array<Queue, 2> queues{Queue(), Queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
    // Pointers reach the same kernels as buffers, which have had the longer trial.
    if (GetParam().variety == Variety::kShared) count = (count + 3) / 4;
    const size_t first_interface = random() % kInterfaces.size();
    for (size_t i = 0; i < count; ++i) {
      Problem problem = RandomProblem(GetParam(), largest, random);
      if (resize) {
        resize(problem.numbers, random);
        Scatter(problem, random);
      }
      ASSERT_TRUE(ComputesRight(problem, queues[i % 2], random,
                                kInterfaces[(first_interface + i) % kInterfaces.size()]));
    }
  }
};

TEST_P(RandomProblems, Small) {
  const Routine& routine = *GetParam().routine;
  Run(ByEffort(4, 40, 400), routine.Has("mode") ? ByEffort(9, 40, 40) : ByEffort(37, 70, 70));
  if (!routine.IsBatch()) return;
  // Tiny items have kernels of their own.
  constexpr size_t kTinySide = 10;
  Run(ByEffort(1, 6, 60), kTinySide, [](Numbers& numbers, Random& random) {
    numbers["batch_count"] = Between(random, 20, ByEffort(40, 600, 3000));
  });
}

// Large enough to be shared between cores, and to need several blocks.
TEST_P(RandomProblems, Large) {
  const Routine& routine = *GetParam().routine;
  size_t largest = ByEffort(70, 260, 700);
  if (routine.level == '2' || routine.Is({"Omatcopy", "FillMatrix"})) largest = ByEffort(150, 900, 2500);
  if (routine.Has("x") && !routine.Has("a"))
    largest = ByEffort(3000, routine.name == "Asum" ? 120000 : 200000, 120000);
  if (routine.Has("mode") || (routine.IsBatch() && routine.Has("a"))) largest = ByEffort(12, 90, 200);
  Run(ByEffort(1, 4, 16), largest);
}

INSTANTIATE_TEST_SUITE_P(All, RandomProblems, testing::ValuesIn(EveryOperation()), TypedName);

using SkinnyRandomProblems = RandomProblems;

// One side is short and another long, in any order.
TEST_P(SkinnyRandomProblems, AreComputedRight) {
  const Routine& routine = *GetParam().routine;
  const bool is_gemm = routine.name == "Gemm";
  Run(is_gemm ? ByEffort(2, 24, 200) : ByEffort(1, 4, 30), /*largest=*/1,
      [&](Numbers& numbers, Random& random) {
        std::vector<size_t> sides{
            Between(random, 1, 16),
            Between(random, 1, is_gemm ? ByEffort(200, 2500, 5000) : ByEffort(100, 700, 1500))};
        if (is_gemm) sides.push_back(Between(random, 1, ByEffort(40, 200, 600)));
        std::ranges::shuffle(sides, random);
        for (const char* name : {"m", "n", "k"}) {
          if (!routine.Has(name)) continue;
          numbers[name] = sides.back();
          sides.pop_back();
        }
      });
}

std::vector<Typed> Level3OnBuffers() {
  std::vector<Typed> all = EveryOperation();
  std::erase_if(all, [](const Typed& typed) {
    return typed.routine->level != '3' || typed.variety == Variety::kShared;
  });
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, SkinnyRandomProblems, testing::ValuesIn(Level3OnBuffers()), TypedName);

// CLBLAST_TEST_CASES puts other problems in place of these, with a semicolon between them.
TEST(NamedProblems, AreComputedRight) {
  const char* chosen = std::getenv("CLBLAST_TEST_CASES");
  std::istringstream texts(chosen != nullptr ? chosen
                                             : "sgemv m=700 n=900 ta=t a_type=h;"
                                               "sgemm m=500 n=8 k=700 ta=t a_type=h;"
                                               "sgemmGrouped batch_count=300 least=2 most=48;"
                                               "strsmStridedBatched m=8 n=1 batch_count=1000");
  for (std::string text; std::getline(texts, text, ';');) EXPECT_TRUE(ComputesRight(text));
}

}  // namespace
}  // namespace harness
