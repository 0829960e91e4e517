// What most tests share: the library under test, and running a problem on it beside reference BLAS.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "clblast_expected_c.h"
#include "harness/queue.hpp"
#include "harness/reference.hpp"
#include "support/spy.hpp"
#include "support/varieties.hpp"

namespace harness {

using clblast::StatusCode;

// Whichever libclblast.so.1 the loader gave this program, so LD_LIBRARY_PATH selects the throwing control.
const Library& Ours();
const Library& ReferenceBlas();

inline constexpr std::array kInterfaces{Interface::kCpp, Interface::kC, Interface::kExpected};

// CLBLAST_TEST_EFFORT is "small" for simulators, "full" for the long run, and anything else for CI.
size_t ByEffort(size_t small, size_t usual, size_t full);

size_t HeapBytes();

// The same for a given test, whichever others run.
Random SeededByTestName();

// One call with its data, which may be started, waited for and judged as separate steps.
class Trial {
 public:
  Trial(Problem problem, Queue& queue, Random& random);

  StatusCode Call(cl_event* event = nullptr, Interface interface = Interface::kCpp);
  void Reset() { device_.Upload(queue_, before_); }
  [[nodiscard]] testing::AssertionResult IsRight() const;
  [[nodiscard]] testing::AssertionResult IsUntouched() const;

  Problem problem;
  Buffers buffers;
  Spy* spy = nullptr;              // Watches each call, if set.
  clblast_expected_error error{};  // Of the latest call that clblast_expected_c.h refused.

 private:
  Queue& queue_;
  Data before_;
  DeviceData device_;
};

// Succeeds if the call does, and if waiting on its event alone gives the right result.
testing::AssertionResult ComputesRight(const Problem& problem, Queue& queue, Random& random,
                                       Interface interface = Interface::kCpp);
testing::AssertionResult ComputesRight(const std::string& problem);

enum class Variety {
  kPlain,
  kMixed,   // Operands of half, bfloat16 and float.
  kShared,  // Some operands in shared memory.
};

struct Typed {
  const Routine* routine;
  Precision precision;
  Variety variety = Variety::kPlain;
};

// Of the classic interfaces.
std::vector<Typed> EveryRoutineAndPrecision();
// Each of those routines in its first precision.
std::vector<Typed> EveryRoutine();
// The whole catalog, in every precision and variety.
std::vector<Typed> EveryOperation();

Problem RandomProblem(const Typed& typed, size_t largest, Random& random);

// Such as "sgemm", "gemm_mixed" and "sgemm_shared".
std::string NameOf(const Typed& typed);
std::string TypedName(const testing::TestParamInfo<Typed>& info);
inline void PrintTo(const Typed& typed, std::ostream* out) { *out << NameOf(typed); }

// Skips a variety that the device cannot have.
class TypedTest : public testing::TestWithParam<Typed> {
 protected:
  void SetUp() override;
};

// A buffer that holds exactly these values, for tests that call the headers' functions directly.
template <typename T>
class Values {
 public:
  Values(const Queue& queue, const std::vector<T>& values)
      : queue_(queue),
        count_(values.size()),
        buffer_(MakeBuffer(queue.context(), count_ * sizeof(T), values.data())) {}

  operator cl_mem() const { return buffer_.get(); }

  [[nodiscard]] std::vector<T> Read() const {
    std::vector<T> values(count_);
    queue_.Read(buffer_.get(), count_ * sizeof(T), values.data());
    return values;
  }

 private:
  const Queue& queue_;
  size_t count_;
  opencl::Buffer buffer_;
};

}  // namespace harness
