#include "support/checking.hpp"

#include <malloc.h>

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
      device_(queue, before_) {
  buffers = device_.buffers();
}

StatusCode Trial::Call(cl_event* event, Interface interface) {
  BoundCall call = Ours().Bind(problem, interface, buffers, queue_.pointer(), event);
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

std::string TypedName(const testing::TestParamInfo<Typed>& info) {
  return BlasName(*info.param.routine, info.param.precision);
}

}  // namespace harness
