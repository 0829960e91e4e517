#include "support/checking.hpp"

#include <malloc.h>

#include "harness/expected.hpp"

namespace harness {

const Library& Ours() {
  static const Library kLibrary("libclblast.so.1");
  return kLibrary;
}

const Library& ReferenceBlas() {
  static const Library kLibrary(REFERENCE_BLAS_FILE);
  return kLibrary;
}

size_t ByEffort(size_t small, size_t usual, size_t full) {
  const char* text = std::getenv("CLBLAST_TEST_EFFORT");
  const std::string effort = text == nullptr ? "" : text;
  if (effort == "small") return small;
  return effort == "full" ? full : usual;
}

size_t HeapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

Random SeededByTestName() {
  const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
  std::seed_seq seed(name.begin(), name.end());
  return Random(seed);
}

Trial::Trial(Problem problem, Queue& queue, Random& random)
    : problem(std::move(problem)),
      queue_(queue),
      before_(MakeData(this->problem, random)),
      device_(queue, before_, this->problem.memories) {
  buffers = device_.buffers();
}

StatusCode Trial::Call(cl_event* event, Interface interface) {
  BoundCall call = interface == Interface::kExpected || !problem.IsClassic()
                       ? BindExpected(Ours(), problem, buffers, queue_.pointer(), event, {.error = &error})
                       : Ours().Bind(problem, interface, buffers, queue_.pointer(), event);
  if (spy == nullptr) return call();
  return spy->Watch(call);
}

testing::AssertionResult Trial::IsRight() const {
  const auto mistake = FindMistake(problem, before_, device_.Download(queue_, before_),
                                   Expected(problem, before_, ReferenceBlas()));
  if (mistake) return testing::AssertionFailure() << Describe(problem) << ": " << *mistake;
  return testing::AssertionSuccess();
}

testing::AssertionResult Trial::IsUntouched() const {
  const Data after = device_.Download(queue_, before_);
  for (size_t slot = 0; slot < kSlotCount; ++slot) {
    if (after[slot].bytes != before_[slot].bytes)
      return testing::AssertionFailure() << Describe(problem) << " changed a buffer";
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult ComputesRight(const Problem& problem, Queue& queue, Random& random,
                                       Interface interface) {
  Trial trial(problem, queue, random);
  cl_event event = nullptr;
  const StatusCode status = trial.Call(&event, interface);
  const opencl::Event owner(event);
  if (status != StatusCode::kSuccess)
    return testing::AssertionFailure() << Describe(problem) << " gave " << static_cast<int>(status);
  if (clWaitForEvents(1, &event) != CL_SUCCESS)
    return testing::AssertionFailure() << Describe(problem) << " gave no event";
  return trial.IsRight();
}

testing::AssertionResult ComputesRight(const std::string& problem) {
  Queue queue;
  Random random = SeededByTestName();
  return ComputesRight(ParseProblem(problem), queue, random);
}

std::vector<Typed> EveryRoutineAndPrecision() {
  std::vector<Typed> all;
  for (const Routine& routine : Catalog()) {
    for (const Precision precision : routine.precisions) all.push_back({&routine, precision});
  }
  return all;
}

std::vector<Typed> EveryRoutine() {
  std::vector<Typed> all;
  for (const Routine& routine : Catalog()) all.push_back({&routine, routine.precisions.front()});
  return all;
}

std::vector<Typed> EveryOperation() {
  std::vector<Typed> all;
  for (const Routine& routine : WholeCatalog()) {
    for (const Precision precision : routine.precisions) all.push_back({&routine, precision});
    if (routine.Mixes())
      all.push_back({.routine = &routine, .precision = Precision::kSingle, .variety = Variety::kMixed});
    // Only the checks tell a pointer from a buffer, and the least and the largest element try those.
    for (const Precision precision : routine.precisions) {
      const bool is_tried = precision == routine.precisions.front() || precision == Precision::kHalf ||
                            precision == Precision::kComplexDouble;
      if (is_tried) all.push_back({.routine = &routine, .precision = precision, .variety = Variety::kShared});
    }
  }
  return all;
}

Problem RandomProblem(const Typed& typed, size_t largest, Random& random) {
  Problem problem = RandomProblem(*typed.routine, typed.precision, largest, random);
  if (typed.variety == Variety::kMixed)
    MixTypes(problem, ByEffort(0, 0, 1) == 1 ? Mixtures::kAll : Mixtures::kFew, random);
  if (typed.variety == Variety::kShared) ShareOperands(problem, random);
  return problem;
}

std::string NameOf(const Typed& typed) {
  const std::string name = BlasName(*typed.routine, typed.precision);
  if (typed.variety == Variety::kMixed) return name.substr(1) + "_mixed";
  return typed.variety == Variety::kShared ? name + "_shared" : name;
}

std::string TypedName(const testing::TestParamInfo<Typed>& info) { return NameOf(info.param); }

void TypedTest::SetUp() {
  if (GetParam().variety == Variety::kShared && SharedKinds().empty())
    GTEST_SKIP() << "The device has no shared memory.";
}

}  // namespace harness
