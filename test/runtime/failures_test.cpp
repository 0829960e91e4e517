// Fails each OpenCL call of a routine in turn, and then each allocation.
#include "clblast_diagnostics.h"
#include "harness/expected.hpp"
#include "support/workloads.hpp"

namespace harness {
namespace {

using Path = std::tuple<std::string, Interface>;

class Failures : public testing::TestWithParam<Path> {
 protected:
  static const std::string& ProblemText() { return std::get<std::string>(GetParam()); }

  // Runs until the call gets through without reaching the point that would fail.
  void Sweep(size_t Spy::*failing, size_t Spy::*reached, bool is_cold, StatusCode expected) {
    Queue queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    Random random = SeededByTestName();
    Trial trial(ParseProblem(ProblemText()), queue, random);
    clblast::ClearCache();
    Spy spy;
    trial.spy = &spy;
    cl_event event = nullptr;
    clblast_expected_error error{};
    // The new interface also gets a wait list, of another queue.
    const Queue other;
    cl_event ready = nullptr;
    Require(clEnqueueMarkerWithWaitList(other.get(), 0, nullptr, &ready), "clEnqueueMarkerWithWaitList");
    const opencl::Event ready_owner(ready);
    other.Finish();
    const bool is_classic =
        std::get<Interface>(GetParam()) != Interface::kExpected && trial.problem.IsClassic();
    BoundCall call = is_classic
                         ? Ours().Bind(trial.problem, Interface::kCpp, trial.buffers, queue.pointer(), &event)
                         : BindExpected(Ours(), trial.problem, trial.buffers, queue.pointer(), &event,
                                        {.waits = {ready}, .error = &error});
    const auto run_unharmed = [&] {
      trial.Reset();
      ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
      queue.Finish();
      ASSERT_TRUE(trial.IsRight());
    };
    ASSERT_NO_FATAL_FAILURE(run_unharmed());

    for (size_t point = 1;; ++point) {
      if (is_cold) {
        spy.Watch(clblast::ClearCache);
        ASSERT_EQ(spy.Leaks(), "") << "before point " << point;
      }
      trial.Reset();
      auto* const untouched = reinterpret_cast<cl_event>(&trial);
      event = untouched;
      spy.*failing = point;
      const StatusCode status = spy.Watch(call);
      spy.*failing = 0;
      queue.Finish();
      SCOPED_TRACE("point " + std::to_string(point) + " " + spy.failed_function);
      const bool was_reached = spy.*reached >= point;
      if (status == StatusCode::kSuccess) {
        // The one failure that a call absorbs: not knowing whether a block is free, it takes another.
        ASSERT_TRUE(!was_reached || spy.failed_function == "clGetEventInfo");
        spy.Watch([&] { return static_cast<StatusCode>(clReleaseEvent(event)); });
        ASSERT_TRUE(trial.IsRight());
        if (!was_reached) break;
        continue;
      }
      ASSERT_EQ(status, expected);
      ASSERT_EQ(event, untouched);
      const bool has_launched =
          std::ranges::any_of(spy.commands, [](const Spy::Command& c) { return !c.launch.kernel.empty(); });
      ASSERT_EQ(is_classic ? CLBlastLastErrorChangedNothing() == 0 : error.may_have_written != 0,
                has_launched);
      // A lock left held would hang this, and a bad cache entry would spoil it.
      ASSERT_NO_FATAL_FAILURE(run_unharmed());
      ++failures_;
    }
    spy.Watch(clblast::ClearCache);
    EXPECT_EQ(spy.Leaks(), "");
    std::cout << "failure points: " << failures_ << '\n';
  }

  size_t failures_ = 0;
};

TEST_P(Failures, OfOpenClWhenCold) {
  Sweep(&Spy::failing_call, &Spy::fallible_calls, true, static_cast<StatusCode>(Spy::kInjectedError));
  EXPECT_GT(failures_, 5U);
}

TEST_P(Failures, OfOpenClWhenWarm) {
  Sweep(&Spy::failing_call, &Spy::fallible_calls, false, static_cast<StatusCode>(Spy::kInjectedError));
  EXPECT_GT(failures_, 5U);
}

TEST_P(Failures, OfAllocation) {
  Sweep(&Spy::failing_allocation, &Spy::allocations, true, StatusCode::kOpenCLOutOfHostMemory);
  EXPECT_EQ(failures_ > 0, !ProblemText().ends_with("alpha=0"));
}

std::vector<std::string> Swept() {
  if (ByEffort(0, 0, 1) == 1) return EveryPath();
  return {"sdot n=200000",
          "saxpyBatched n=5 batch_count=40",
          "sgemmGrouped most=9 batch_count=40 c_in=svm",
          "sgemvBatched n=5 batch_count=40",
          "strsmBatched n=5 batch_count=40",
          "ssyr alpha=0"};
}

std::string NameOfPath(const testing::TestParamInfo<Path>& info) {
  const auto& [problem, interface] = info.param;
  return PathName({problem + (interface == Interface::kExpected ? " expected" : ""), info.index});
}

INSTANTIATE_TEST_SUITE_P(All, Failures,
                         testing::Combine(testing::ValuesIn(Swept()),
                                          testing::Values(Interface::kCpp, Interface::kExpected)),
                         NameOfPath);

TEST(Failure, OfABuildIsReportedWithItsLogAndNotRemembered) {
  Queue queue;
  Random random = SeededByTestName();
  Trial trial(ParseProblem("sscal"), queue, random);
  clblast::ClearCache();
  setenv("CLBLAST_BUILD_OPTIONS", "-DFactors=planted+mistake", 1);
  testing::internal::CaptureStderr();
  EXPECT_EQ(trial.Call(), StatusCode::kOpenCLBuildProgramFailure);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("did not build"), std::string::npos);
  unsetenv("CLBLAST_BUILD_OPTIONS");
  EXPECT_TRUE(trial.IsUntouched());
  EXPECT_EQ(trial.Call(), StatusCode::kSuccess);
  EXPECT_TRUE(trial.IsRight());
}

TEST(Failure, OfADeviceWithoutDoubleComesBeforeAnyArgument) {
  Queue queue;
  DeviceDisguise().lacks_double = true;
  EXPECT_EQ(clblast::Scal<double>(0, 2, nullptr, 0, 0, queue.pointer()), StatusCode::kNoDoublePrecision);
  EXPECT_EQ(clblast::Scal<float>(0, 2, nullptr, 0, 0, queue.pointer()), StatusCode::kInvalidDimension);
  DeviceDisguise().lacks_double = false;
}

}  // namespace
}  // namespace harness
