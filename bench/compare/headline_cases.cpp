// The cases behind the README's figures. Each draw stands in a statement of its own, so that a seed gives the
// same shapes whichever compiler built this.
#include <algorithm>
#include <cmath>

#include "compare/drawing.hpp"
#include "compare/suite.hpp"

namespace bench {
namespace {

using clblast::Precision;
using harness::FindRoutine;
using harness::Random;
using harness::Routine;
using Problems = std::vector<std::string>;

constexpr size_t kMegabyte = 1000000;

// The numbers below `count`. What std::shuffle does with a seed differs between libraries.
std::vector<size_t> Shuffled(size_t count, Random& random) {
  std::vector<size_t> order(count);
  for (size_t i = 0; i < count; ++i) {
    order[i] = i;
    std::swap(order[i], order[random() % (i + 1)]);
  }
  return order;
}

// Gives each routine one of its precisions that has come up least.
class PrecisionDealer {
 public:
  Precision Deal(const Routine& routine, Random& random) {
    std::vector<Precision> choices;
    for (const size_t i : Shuffled(kBlasPrecisions.size(), random)) {
      if (std::ranges::count(routine.precisions, kBlasPrecisions[i]) > 0)
        choices.push_back(kBlasPrecisions[i]);
    }
    const Precision rarest = std::ranges::min(choices, {}, [&](Precision choice) { return uses_[choice]; });
    ++uses_[rarest];
    return rarest;
  }

 private:
  std::map<Precision, size_t> uses_;
};

Problems Batches(Random& random) {
  constexpr Range kSides{.least = 3, .most = 80};
  constexpr Range kBytes{.least = 2 * kMegabyte, .most = 16 * kMegabyte};
  constexpr size_t kParts = 5;
  Problems problems;
  for (size_t part = 0; part < kParts; ++part) {
    const size_t with_offsets = random() % kBlasPrecisions.size();
    for (size_t i = 0; i < kBlasPrecisions.size(); ++i) {
      const Routine& routine = FindRoutine(i == with_offsets ? "GemmBatched" : "GemmStridedBatched");
      std::string text = DrawChoices(routine, kBlasPrecisions[i], random);
      text += DrawSides(routine, kSides.Part(part, kParts), random);
      problems.push_back(text + Setting("batch_count", Draw(kBytes, random) / BytesOf(text)));
    }
  }
  return problems;
}

// GEMM in every precision, and each other routine of level 3 in one or two.
std::vector<std::pair<const Routine*, Precision>> Level3Routines(Random& random) {
  std::vector<std::pair<const Routine*, Precision>> chosen;
  PrecisionDealer dealer;
  for (const char* name : {"Gemm", "Gemm", "Gemm", "Gemm", "Symm", "Symm", "Syrk", "Syrk", "Syr2k", "Trmm",
                           "Trmm", "Trsm", "Trsm", "Hemm", "Herk", "Her2k"})
    chosen.emplace_back(&FindRoutine(name), dealer.Deal(FindRoutine(name), random));
  return chosen;
}

// One side is short. A triangle or a mirrored matrix is the large operand.
std::string Skinny(const Routine& routine, Precision precision, Random& random) {
  constexpr Range kShort{.least = 2, .most = 16};
  constexpr Range kLong{.least = 500, .most = 2000};
  std::string text = DrawChoices(routine, precision, random);
  std::string_view short_side = std::array{"m", "n", "k"}[random() % 3];
  if (routine.Has("side")) short_side = text.find("side=l") != std::string::npos ? "n" : "m";
  for (const char* side : {"m", "n", "k"}) {
    if (routine.Has(side)) text += Setting(side, Draw(side == short_side ? kShort : kLong, random));
  }
  return text;
}

Problems SmallLevel3(Random& random) {
  constexpr Range kSides{.least = 48, .most = 250};
  constexpr size_t kParts = 2;
  Problems problems;
  const auto routines = Level3Routines(random);
  const std::vector<size_t> order = Shuffled(routines.size(), random);
  for (size_t i = 0; i < routines.size(); ++i) {
    const auto& [routine, precision] = routines[i];
    problems.push_back(DrawChoices(*routine, precision, random));
    problems.back() += DrawSides(*routine, kSides.Part(order[i] % kParts, kParts), random);
  }
  PrecisionDealer dealer;
  for (const char* name : {"Gemm", "Gemm", "Gemm", "Gemm", "Trsm", "Trsm", "Trmm", "Symm"})
    problems.push_back(Skinny(FindRoutine(name), dealer.Deal(FindRoutine(name), random), random));
  return problems;
}

std::string VectorSizes(const Routine& routine, const std::string& start, size_t bytes, Random& random) {
  constexpr size_t kStridedOneIn = 4;
  constexpr size_t kMostIncrement = 4;
  constexpr size_t kTrialLength = 1000;
  std::string increments;
  if (random() % kStridedOneIn == 0) {
    increments = Setting("x_inc", harness::Between(random, 2, kMostIncrement));
    if (routine.Has("y")) increments += Setting("y_inc", harness::Between(random, 1, kMostIncrement));
  }
  return Setting("n", bytes * kTrialLength / BytesOf(start + Setting("n", kTrialLength) + increments)) +
         increments;
}

// Stock takes n² steps over any band, which limits n.
std::string BandSizes(const Routine& routine, size_t elements, Random& random) {
  const size_t n = Draw({.least = 5000, .most = 20000}, random);
  const size_t diagonals = elements / n;
  if (routine.Has("k")) return Setting("n", n) + Setting("k", diagonals - 1);
  const size_t below = harness::Between(random, 0, diagonals - 1);
  return Setting("n", n) + Setting("kl", below) + Setting("ku", diagonals - 1 - below);
}

std::string MatrixSizes(const Routine& routine, size_t elements, Random& random) {
  const bool is_packed = routine.Find("a")->kind == harness::Parameter::kPlace;
  const size_t side = std::lround(std::sqrt(is_packed ? 2 * elements : elements));
  if (!routine.Has("m")) return Setting("n", side);
  const size_t m = Draw({.least = side / 2, .most = side * 2}, random);
  return Setting("m", m) + Setting("n", elements / m);
}

// Each routine of these levels that BLAS defines.
Problems Levels1And2(Random& random) {
  constexpr Range kBytes{.least = 2 * kMegabyte, .most = 30 * kMegabyte};
  std::vector<const Routine*> routines;
  for (const Routine& routine : harness::Catalog()) {
    const bool is_in_blas = !routine.Is({"Sum", "Amin", "Max", "Min"});
    if ((routine.level == '1' || routine.level == '2') && is_in_blas) routines.push_back(&routine);
  }
  // The most used come up twice.
  for (const char* name : {"Axpy", "Gemv", "Gemv"}) routines.push_back(&FindRoutine(name));
  const std::vector<size_t> order = Shuffled(routines.size(), random);
  PrecisionDealer dealer;
  Problems problems;
  for (size_t i = 0; i < routines.size(); ++i) {
    const Routine& routine = *routines[i];
    const Precision precision = dealer.Deal(routine, random);
    const size_t bytes = Draw(kBytes.Part(order[i], routines.size()), random);
    const size_t elements = bytes / StoredBytes(precision);
    std::string& text = problems.emplace_back(DrawChoices(routine, precision, random));
    if (routine.level == '1') {
      text += VectorSizes(routine, text, bytes, random);
    } else {
      text += routine.Has("k") || routine.Has("kl") ? BandSizes(routine, elements, random)
                                                    : MatrixSizes(routine, elements, random);
    }
  }
  return problems;
}

std::string Large(const Routine& routine, Precision precision, Random& random) {
  constexpr Range kRealSides{.least = 700, .most = 2000};
  constexpr Range kComplexSides{.least = 500, .most = 1300};
  const std::string text = DrawChoices(routine, precision, random);
  return text + DrawSides(routine, IsComplex(precision) ? kComplexSides : kRealSides, random);
}

Problems LargeLevel3(Random& random) {
  Problems problems;
  for (const auto& [routine, precision] : Level3Routines(random))
    problems.push_back(Large(*routine, precision, random));
  return problems;
}

// Calls that are over in moments, whose speed depends on how soon threads wake and where.
Problems ForBursts(Random& random) {
  constexpr size_t kOfEachGroup = 4;
  Problems problems;
  for (const auto draw : {Batches, SmallLevel3, Levels1And2}) {
    const Problems all = draw(random);
    const std::vector<size_t> order = Shuffled(all.size(), random);
    for (size_t i = 0; i < kOfEachGroup; ++i) problems.push_back(all[order[i]]);
  }
  return problems;
}

}  // namespace

std::vector<Case> HeadlineCases(unsigned seed) {
  Random random(seed);
  std::vector<Case> cases;
  const auto append = [&](const char* group, const Problems& problems, Metric metric) {
    for (const std::string& problem : problems) cases.push_back(ProblemCase(group, problem, metric));
  };
  append("batches of 3³ to 80³", Batches(random), Metric::kThroughput);
  append("level 3, sides of 48 to 250 or skinny", SmallLevel3(random), Metric::kThroughput);
  append("levels 1 and 2, 2 to 30 MB", Levels1And2(random), Metric::kThroughput);
  append("large level 3", LargeLevel3(random), Metric::kThroughput);
  append("short bursts", ForBursts(random), Metric::kBurst);
  for (const std::vector<Case>& calls :
       {RefusedCases(), AcceptedCases(/*is_held=*/true), AcceptedCases(/*is_held=*/false), FirstCallCases()})
    std::ranges::copy(calls, std::back_inserter(cases));
  for (size_t i = 0; i < 2 * kBlasPrecisions.size(); ++i)
    cases.push_back(TunedStockCase(Large(FindRoutine("Gemm"), kBlasPrecisions[i / 2], random)));
  return cases;
}

}  // namespace bench
