// What a call costs and how its commands are ordered, as the driver sees them.
#include <future>
#include <set>

#include "harness/expected.hpp"
#include "support/workloads.hpp"

namespace harness {
namespace {

class Calls : public testing::TestWithParam<std::string> {
 protected:
  Trial Watched(Queue& queue) {
    Trial trial(ParseProblem(GetParam()), queue, random_);
    trial.spy = &spy_;
    return trial;
  }

  Spy spy_;
  Random random_ = SeededByTestName();
};

TEST_P(Calls, WarmOnesAllocateAndCreateNothing) {
  Queue queue;
  Trial trial = Watched(queue);
  ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
  for (const Interface interface : kInterfaces) {
    queue.Finish();
    ASSERT_EQ(trial.Call(nullptr, interface), StatusCode::kSuccess);
    EXPECT_EQ(spy_.allocations, 0U);
    for (const auto& [function, count] : spy_.calls)
      EXPECT_FALSE(function.starts_with("clCreate") || function == "clBuildProgram") << function;
    if (GetParam().ends_with(" n=20")) {
      EXPECT_EQ(spy_.calls["clEnqueueNDRangeKernel"], 1U);
      EXPECT_EQ(spy_.calls["clEnqueueWriteBuffer"], trial.problem.routine->HasItemArrays() ? 1U : 0U);
    }
  }
}

// Its context is new to the library. The test of bad calls spoils every argument in turn.
TEST_P(Calls, RefusedOnesOnlyAskQuestions) {
  const opencl::Context unseen = MakeContext();
  Queue queue(unseen.get());
  Trial trial = Watched(queue);
  trial.buffers[trial.problem.routine->Operands().back().slot] = nullptr;
  ASSERT_NE(trial.Call(), StatusCode::kSuccess);
  EXPECT_EQ(spy_.allocations, 0U);
  for (const auto& [function, count] : spy_.calls) EXPECT_TRUE(function.starts_with("clGet")) << function;
}

TEST_P(Calls, StartOnlyAfterTheirWaitList) {
  Queue queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Trial trial = Watched(queue);
  const opencl::Event ready(clCreateUserEvent(queue.context(), nullptr));
  cl_event event = nullptr;
  BoundCall call =
      BindExpected(Ours(), trial.problem, trial.buffers, queue.pointer(), &event, {.waits = {ready.get()}});
  const StatusCode status = spy_.Watch(call);
  const opencl::Event owner(event);
  clSetUserEventStatus(ready.get(), CL_COMPLETE);
  ASSERT_EQ(status, StatusCode::kSuccess);
  ASSERT_FALSE(spy_.commands.empty());
  EXPECT_EQ(spy_.commands.front().waits_for, std::vector{ready.get()});
  EXPECT_EQ(event, spy_.commands.back().event);
  ASSERT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
  EXPECT_TRUE(trial.IsRight());
}

// A driver may happen to run commands in order, so this looks at the dependencies themselves.
TEST_P(Calls, OnAnOutOfOrderQueueFormOneChainThatEndsInTheEvent) {
  Queue queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  Trial trial = Watched(queue);
  cl_event event = nullptr;
  ASSERT_EQ(trial.Call(&event), StatusCode::kSuccess);
  const opencl::Event owner(event);
  ASSERT_FALSE(spy_.commands.empty());
  for (size_t i = 1; i < spy_.commands.size(); ++i)
    EXPECT_EQ(spy_.commands[i].waits_for, std::vector{spy_.commands[i - 1].event});
  EXPECT_EQ(event, spy_.commands.back().event);
  ASSERT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
  EXPECT_TRUE(trial.IsRight());
}

// The call's host arrays are freed before its work can start.
TEST_P(Calls, NeverWaitForTheQueue) {
  Queue queue;
  Trial trial = Watched(queue);
  Gate gate(queue);
  auto status = std::async(std::launch::async, [&] { return trial.Call(); });
  const bool has_returned = status.wait_for(std::chrono::minutes(2)) == std::future_status::ready;
  gate.Open();
  EXPECT_TRUE(has_returned);
  EXPECT_EQ(status.get(), StatusCode::kSuccess);
  EXPECT_TRUE(trial.IsRight());
}

TEST_P(Calls, InFlightNeverShareScratchUnlessTheQueueOrdersThem) {
  std::array<Queue, 3> queues{Queue(), Queue(), Queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)};
  std::vector<Trial> trials;
  for (const size_t queue : {0, 1, 2, 2}) trials.push_back(Watched(queues[queue]));
  std::array<Gate, 3> gates{Gate(queues[0]), Gate(queues[1]), Gate(queues[2])};
  std::set<cl_mem> in_use;
  for (Trial& trial : trials) {
    ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
    std::set<cl_mem> used;
    for (const Spy::Command& command : spy_.commands)
      used.insert(command.buffers.begin(), command.buffers.end());
    used.erase(nullptr);
    for (cl_mem buffer : used) EXPECT_TRUE(in_use.insert(buffer).second);
  }
  for (Gate& gate : gates) gate.Open();
  for (const Queue& queue : queues) queue.Finish();
  for (const Trial& trial : trials) EXPECT_TRUE(trial.IsRight());
}

INSTANTIATE_TEST_SUITE_P(All, Calls, testing::ValuesIn(EveryPath()), PathName);

TEST(Scratch, IsCappedHoweverLargeTheProblem) {
  constexpr size_t kCap = size_t{32} << 20;
  Queue queue;
  Random random = SeededByTestName();
  Spy spy;
  for (const char* problem : {"sgemm m=4 n=4 k=4000000 ta=t", "strmm m=3 n=3000000", "strmm m=600 n=15000",
                              "strsm m=3 n=3000000"}) {
    clblast::ClearCache();
    Trial trial(ParseProblem(problem), queue, random);
    trial.spy = &spy;
    ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
    EXPECT_LE(spy.largest_buffer, kCap) << problem;
    EXPECT_TRUE(trial.IsRight());
  }
}

}  // namespace
}  // namespace harness
