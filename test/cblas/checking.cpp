#include "cblas/checking.hpp"

extern "C" void cblas_xerbla(int position, const char* routine, const char* /*format*/, ...) {
  harness::last_complaint = routine + (" " + std::to_string(position));
}

namespace harness {

std::string last_complaint;

namespace {

// Otherwise the tests would judge the host's BLAS.
[[maybe_unused]] const int kIsOffloaded = setenv("CLBLAST_OFFLOAD", "always", 1);

const Library& OurCblas() {
  static const Library kLibrary("libclblast_netlib.so.1");
  return kLibrary;
}

}  // namespace

testing::AssertionResult CblasComputesRight(Problem problem, Random& random, Spy& spy) {
  const Routine& routine = *problem.routine;
  if (routine.Is({"Syrk", "Syr2k", "Herk", "Her2k"}) && problem.Transposes("ta"))
    problem.numbers["ta"] = routine.IsHermitian() ? 113 : 112;
  // These do nothing unless the increment is positive.
  if (routine.level == '1' && !routine.Has("y")) Place(problem, kX, 1, Between(random, 1, 3), 0);
  const Data before = MakeData(problem, random);
  Data after = before;
  std::optional<BoundCall> call = OurCblas().BindCblas(problem, after);
  if (!call) return testing::AssertionFailure() << "no such function";
  const size_t launches = CountLaunches(spy, *call);
  for (const Parameter& operand : routine.Operands()) {
    if (launches == 0 && after[operand.slot].bytes != before[operand.slot].bytes)
      return testing::AssertionFailure() << Describe(problem) << ": the device did not serve it";
  }
  Data expected = Expected(problem, before, ReferenceBlas());
  if (routine.name == "Sum") {
    // Only the real part is returned.
    const size_t at = problem.operands[kC].offset;
    after[kC].Set(at, after[kC].Get(at).real());
    expected[kC].Set(at, expected[kC].Get(at).real());
  }
  if (const auto mistake = FindMistake(problem, before, after, expected))
    return testing::AssertionFailure() << Describe(problem) << ": " << *mistake;
  return testing::AssertionSuccess();
}

testing::AssertionResult CblasComputesRight(const Problem& problem, Random& random) {
  Spy spy;
  return CblasComputesRight(problem, random, spy);
}

std::vector<Typed> CblasRoutines() {
  std::vector<Typed> all = EveryRoutineAndPrecision();
  std::erase_if(all, [](const Typed& typed) {
    return typed.precision == Precision::kHalf || typed.routine->Has("batch_count");
  });
  return all;
}

}  // namespace harness
