// What only clblast_expected.h offers, each beside the way that a program would go without it.
#include "compare/drawing.hpp"
#include "compare/suite.hpp"

namespace bench {
namespace {

using harness::FindRoutine;
using harness::Random;

// The weights have 32 to 50 million elements: as halves, twice the largest cache that a core commonly has.
void AppendWeights(std::vector<Case>& cases, Random& random) {
  constexpr Range kElements{.least = 32000000, .most = 50000000};
  constexpr Range kDepths{.least = 2500, .most = 12000};
  constexpr size_t kMostVectors = 8;
  for (const bool is_one_vector : {true, false}) {
    for (const char* storage : {" ta=t a_type=h", " ta=t a_type=b", " ta=n a_type=h", " ta=n a_type=b"}) {
      const size_t depth = Draw(kDepths, random);
      const size_t outputs = Draw(kElements, random) / depth;
      const size_t vectors = harness::Between(random, 2, kMostVectors);
      const std::string shape =
          is_one_vector ? "sgemv" + Setting("m", depth) + Setting("n", outputs)
                        : "sgemm" + Setting("m", outputs) + Setting("n", vectors) + Setting("k", depth);
      cases.push_back(ProblemCase("narrow weights by 1 to 8 float vectors", shape + storage + " beta=0",
                                  Metric::kThroughput));
    }
  }
}

void AppendMixedProducts(std::vector<Case>& cases, Random& random) {
  constexpr Range kSides{.least = 700, .most = 2000};
  const harness::Routine& gemm = FindRoutine("Gemm");
  for (const char* types :
       {" a_type=h", " a_type=b", " b_type=h", " a_type=h b_type=h", " a_type=b b_type=b",
        " a_type=b b_type=b c_type=b", " a_type=h b_type=h c_type=h", " a_type=h b_type=b c_type=h"}) {
    std::string text = DrawChoices(gemm, clblast::Precision::kSingle, random);
    text += DrawSides(gemm, kSides, random);
    cases.push_back(ProblemCase("large mixed products", text + types,
                                {.metric = Metric::kThroughput, .ways = std::vector<Way>()}));
  }
}

// Once against the usual ways, and once against whichever is fastest.
void AppendTwice(std::vector<Case>& cases, const std::string& group, const std::vector<std::string>& problems,
                 const std::string& usual, const std::vector<Way>& usual_ways) {
  for (const std::string& problem : problems)
    cases.push_back(ProblemCase(group + ", peers' " += usual, problem,
                                {.metric = Metric::kThroughput, .ways = usual_ways}));
  for (const std::string& problem : problems)
    cases.push_back(ProblemCase(group + ", peers' best way", problem, Metric::kThroughput));
}

void AppendGroups(std::vector<Case>& cases, Random& random) {
  constexpr size_t kSeeds = 1000000;
  std::vector<std::string> problems;
  for (const clblast::Precision precision : kBlasPrecisions) {
    problems.push_back(DrawChoices(FindRoutine("GemmGrouped"), precision, random));
    problems.back() += " least=2 most=48 batch_count=2000" + Setting("seed", random() % kSeeds);
  }
  AppendTwice(cases, "2,000 products of sides 2 to 48", problems, "gemm_batch", {Way::kBatch});
}

void AppendSolves(std::vector<Case>& cases, Random& random) {
  std::vector<std::string> problems;
  for (const clblast::Precision precision : kBlasPrecisions) {
    for (const bool is_one_vector : {true, false}) {
      std::string text = DrawChoices(FindRoutine("TrsmStridedBatched"), precision, random);
      const bool is_left = text.find("side=l") != std::string::npos;
      text +=
          Setting("m", is_one_vector && !is_left ? 1 : 8) + Setting("n", is_one_vector && is_left ? 1 : 8);
      problems.push_back(text + " alpha=1 batch_count=10000");
    }
  }
  AppendTwice(cases, "10,000 solves of 8×8", problems, "loop", {Way::kLoop, Way::kVectorLoop});
}

void AppendPointers(std::vector<Case>& cases, Random& random) {
  constexpr Range kSides{.least = 4, .most = 16};
  size_t turn = random();
  for (const char* memory : {"svm", "usm"}) {
    for (const char* name : {"Scal", "Axpy", "Nrm2", "Gemv", "Gemm", "Trsm"}) {
      const harness::Routine& routine = FindRoutine(name);
      std::string text = DrawChoices(routine, kBlasPrecisions[turn++ % kBlasPrecisions.size()], random);
      text += DrawSides(routine, kSides, random);
      cases.push_back(ProblemCase(std::string("host time on ") + memory + " pointers, queue held",
                                  text + " in=" + memory, Metric::kHeldHostTime));
    }
  }
}

}  // namespace

std::vector<Case> NativeCases(unsigned seed) {
  Random random(seed);
  std::vector<Case> cases;
  for (const auto append : {AppendWeights, AppendMixedProducts, AppendGroups, AppendSolves, AppendPointers})
    append(cases, random);
  return cases;
}

}  // namespace bench
