// Caches stay bounded, and never outlive or confuse what the program owns.

#include "support/workloads.hpp"

namespace harness {
namespace {

TEST(Lifetimes, MemoryIsFlatOverManyCalls) {
  Queue queue;
  Random random = SeededByTestName();
  std::vector<Trial> trials;
  std::vector<BoundCall> calls;
  cl_event event = nullptr;
  for (const char* problem : {"saxpy", "strmm n=3", "saxpyBatched batch_count=3", "saxpy alpha=0"}) {
    const Trial& trial = trials.emplace_back(ParseProblem(problem), queue, random);
    calls.push_back(Ours().Bind(trial.problem, Interface::kC, trial.buffers, queue.pointer(), &event));
  }
  const auto run = [&](size_t count) {
    for (size_t i = 0; i < count; ++i) {
      ASSERT_EQ(calls[i % calls.size()](), StatusCode::kSuccess);
      clReleaseEvent(event);
      if (i % 100 == 99) queue.Finish();
    }
  };
  run(2000);
  const size_t before = HeapBytes();
  run(ByEffort(1000, 100000, 1000000));
  EXPECT_LT(HeapBytes(), before + (256 << 10));
}

// Addresses of released contexts recur here, so a cache that mistook one for another would fail too.
TEST(Lifetimes, ReleasedContextsDoNotPileUp) {
  clblast::ClearCache();
  Random random = SeededByTestName();
  Spy spy;
  const auto held_after = [&](size_t count) {
    for (size_t i = 0; i < count; ++i) {
      const opencl::Context context = MakeContext();
      Queue queue(context.get());
      Trial trial(ParseProblem("saxpyBatched batch_count=2"), queue, random);
      trial.spy = &spy;
      EXPECT_EQ(trial.Call(), StatusCode::kSuccess);
      EXPECT_TRUE(trial.IsRight());
    }
    std::erase_if(spy.references, [](const auto& entry) { return entry.second == 0; });
    return std::pair(spy.references.size(), HeapBytes());
  };
  const auto [handles, bytes] = held_after(70);
  const auto [later_handles, later_bytes] = held_after(ByEffort(10, 30, 1930));
  EXPECT_EQ(later_handles, handles);
  EXPECT_LT(later_bytes, bytes + (4 << 20));
  spy.Watch(clblast::ClearCache);
  EXPECT_EQ(spy.Leaks(), "");
}

TEST(Lifetimes, ThirtyTwoLiveContextsNeverRecompile) {
  Random random = SeededByTestName();
  std::vector<opencl::Context> contexts(32);
  std::ranges::generate(contexts, MakeContext);
  Spy spy;
  for (const size_t builds : {1, 0, 0}) {
    for (const opencl::Context& context : contexts) {
      Queue queue(context.get());
      Trial trial(ParseProblem("saxpy"), queue, random);
      trial.spy = &spy;
      ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
      ASSERT_EQ(spy.calls["clBuildProgram"], builds);
      queue.Finish();
    }
  }
}

TEST(Lifetimes, InputsQueuesAndCachesMayGoRightAfterACall) {
  Queue reader;
  const Values<float> result(reader, {0});
  cl_event event = nullptr;
  {
    Queue queue;
    const Values<float> x(queue, std::vector<float>(1 << 20, 1));
    const Gate gate(queue);
    ASSERT_EQ(clblast::Sum<float>(1 << 20, result, 0, x, 0, 1, queue.pointer(), &event),
              StatusCode::kSuccess);
    clblast::ClearCache();
  }
  const opencl::Event owner(event);
  ASSERT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
  EXPECT_EQ(result.Read()[0], 1 << 20);
}

TEST(FillCache, LeavesNothingToCompileInTheProgramsOwnContext) {
  clblast::ClearCache();
  // The short run keeps to a device without double precision, which halves the compiling.
  const bool has_double = ByEffort(0, 0, 1) == 1;
  DeviceDisguise().lacks_double = !has_double;
  const StatusCode status = clblast::FillCache(ChosenDevice());
  DeviceDisguise().lacks_double = false;
  ASSERT_EQ(status, StatusCode::kSuccess);

  Queue queue;
  Random random = SeededByTestName();
  Spy spy;
  std::vector<Problem> problems;
  for (const std::string& problem : RuntimePaths()) problems.push_back(ParseProblem(problem));
  for (const Typed& typed : EveryRoutineAndPrecision()) {
    for (int i = 0; i < 3 && (has_double || !IsDouble(typed.precision)); ++i)
      problems.push_back(RandomProblem(*typed.routine, typed.precision, 50, random));
  }
  for (const Problem& problem : problems) {
    Trial trial(problem, queue, random);
    trial.spy = &spy;
    ASSERT_EQ(trial.Call(), StatusCode::kSuccess);
    EXPECT_EQ(spy.calls["clCreateProgramWithSource"], 0U) << Describe(problem);
    EXPECT_TRUE(trial.IsRight());
  }
  clblast::ClearCache();
}

}  // namespace
}  // namespace harness
