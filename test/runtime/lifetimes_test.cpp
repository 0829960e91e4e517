// Caches stay bounded, and never outlive or confuse what the program owns.

#include <chrono>
#include <set>
#include <thread>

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

// The contexts that the library keeps alive, itself or through a buffer or an event.
size_t ContextsHeld(const Spy& spy) {
  std::set<cl_context> contexts;
  for (const auto& [handle, count] : spy.references) {
    if (count > 0 && spy.contexts.contains(handle)) contexts.insert(spy.contexts.at(handle));
  }
  return contexts.size();
}

void RunInNewContexts(size_t count, const char* problem, Spy& spy) {
  Random random = SeededByTestName();
  for (size_t i = 0; i < count; ++i) {
    const opencl::Context context = MakeContext();
    Queue queue(context.get());
    Trial trial(ParseProblem(problem), queue, random);
    trial.spy = &spy;
    EXPECT_EQ(trial.Call(), StatusCode::kSuccess);
    EXPECT_TRUE(trial.IsRight());
  }
}

// Addresses of released contexts recur here, so a cache that mistook one for another would fail too.
TEST(Lifetimes, FortyContextsAreHeldWhateverTheyRan) {
  constexpr size_t kDocumentedContexts = 40;
  clblast::ClearCache();
  Spy spy;
  // A batch leaves scratch and a transfer's event behind, and Scal takes up neither.
  RunInNewContexts(kDocumentedContexts + 5, "saxpyBatched batch_count=2", spy);
  EXPECT_EQ(ContextsHeld(spy), kDocumentedContexts);
  const size_t bytes = HeapBytes();
  RunInNewContexts(ByEffort(10, 45, 1955), "sscal", spy);
  EXPECT_EQ(ContextsHeld(spy), kDocumentedContexts);
  EXPECT_LT(HeapBytes(), bytes + (4 << 20));
  spy.Watch(clblast::ClearCache);
  EXPECT_EQ(spy.Leaks(), "");
}

TEST(Lifetimes, AContextWithManySubDevicesNeverRecompiles) {
  constexpr size_t kSubDevices = 41;
  constexpr std::array<cl_device_partition_property, 4> kOneUnit{CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                                 CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  std::vector<cl_device_id> devices(kSubDevices);
  std::vector<opencl::DeviceReference> owners;
  for (cl_device_id& device : devices) {
    if (clCreateSubDevices(ChosenDevice(), kOneUnit.data(), 1, &device, nullptr) != CL_SUCCESS)
      GTEST_SKIP() << "this device cannot be partitioned";
    owners.emplace_back(device);
  }
  const opencl::Context context(
      clCreateContext(nullptr, kSubDevices, devices.data(), nullptr, nullptr, nullptr));
  const float one = 1;
  const opencl::Buffer x = MakeBuffer(context.get(), sizeof one, &one);
  Spy spy;
  for (const size_t builds : {1, 0}) {
    for (cl_device_id device : devices) {
      const opencl::Queue owned_queue(clCreateCommandQueue(context.get(), device, 0, nullptr));
      cl_command_queue queue = owned_queue.get();
      ASSERT_EQ(spy.Watch([&] { return clblast::Scal<float>(1, 2, x.get(), 0, 1, &queue); }),
                StatusCode::kSuccess);
      ASSERT_EQ(spy.calls["clBuildProgram"], builds);
      Require(clFinish(queue), "clFinish");
    }
  }
  clblast::ClearCache();
}

// Adds one number to each element of a vector, as a batch of single elements.
void RunBatch(Queue& queue, size_t count) {
  const Values<float> x(queue, {3});
  const Values<float> y(queue, std::vector<float>(count, 1));
  const std::vector<float> alphas(count, 2);
  const std::vector<size_t> x_offsets(count, 0);
  std::vector<size_t> y_offsets(count);
  std::iota(y_offsets.begin(), y_offsets.end(), 0);
  ASSERT_EQ(clblast::AxpyBatched<float>(1, alphas.data(), x, x_offsets.data(), 1, y, y_offsets.data(), 1,
                                        count, queue.pointer()),
            StatusCode::kSuccess);
  EXPECT_TRUE(y.Read() == std::vector<float>(count, 7));
}

// The heap includes a CPU driver's buffers, which its threads may release some time after a command has
// ended.
size_t HeapBytesOnceBelow(size_t limit) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  while (HeapBytes() >= limit && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return HeapBytes();
}

TEST(Lifetimes, AHugeBatchLeavesNoMemoryBehind) {
  constexpr size_t kSlack = 8 << 20;
  Queue queue;
  clblast::ClearCache();
  RunBatch(queue, 2);
  const size_t limit = HeapBytes() + kSlack;

  // This table is small enough to be kept for the next such batch, until small ones follow.
  RunBatch(queue, 1000000);
  for (int i = 0; i < 30; ++i) RunBatch(queue, 2);
  EXPECT_LT(HeapBytesOnceBelow(limit), limit);

  // This one is not, even if nothing follows.
  RunBatch(queue, 3000000);
  EXPECT_TRUE(ComputesRight("saxpy"));
  EXPECT_LT(HeapBytesOnceBelow(limit), limit);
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
  for (const char* problem :
       {"sgemm m=900 n=3 k=700 ta=t", "sgemm m=900 n=3 k=700", "sgemmGrouped most=9 batch_count=40"})
    problems.push_back(ParseProblem(problem));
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
