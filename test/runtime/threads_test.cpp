#include <atomic>
#include <latch>
#include <thread>

#include "support/workloads.hpp"

namespace harness {
namespace {

constexpr size_t kThreads = 16;

// Every thread's first call meets an empty cache, while another thread keeps emptying it and overriding.
void RunThreads(size_t context_count, size_t queue_count) {
  std::vector<opencl::Context> contexts;
  std::deque<Queue> queues;
  for (size_t i = 0; i < context_count; ++i) contexts.push_back(MakeContext());
  for (size_t i = 0; i < queue_count; ++i) queues.emplace_back(contexts[i % context_count].get());
  clblast::ClearCache();

  std::latch start(kThreads + 1);
  std::atomic<size_t> running = kThreads;
  std::vector<std::jthread> threads;
  for (size_t t = 0; t < kThreads; ++t) {
    threads.emplace_back([&, t] {
      Random random(t);
      const std::vector<std::string> problems{"saxpy n=50", "sdot n=100000",
                                              "sgemmBatched n=5 batch_count=40", "strmm m=30 n=20"};
      start.arrive_and_wait();
      for (size_t i = 0; i < ByEffort(2, 12, 200); ++i) {
        EXPECT_TRUE(ComputesRight(ParseProblem(problems[i == 0 ? 0 : random() % problems.size()]),
                                  queues[t % queue_count], random));
      }
      --running;
    });
  }
  start.arrive_and_wait();
  for (size_t round = 0; round < ByEffort(1, 3, 20) && running > 0; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    EXPECT_EQ(clblast::ClearCache(), StatusCode::kSuccess);
    // The values are those in force already, so later tests are unaffected; every cache still reloads them.
    std::unordered_map<std::string, size_t> values;
    EXPECT_EQ(clblast::RetrieveParameters(ChosenDevice(), "Xdot", Precision::kSingle, values),
              StatusCode::kSuccess);
    EXPECT_EQ(clblast::OverrideParameters(ChosenDevice(), "Xdot", Precision::kSingle, values),
              StatusCode::kSuccess);
  }
}

TEST(Threads, OnOneQueue) { RunThreads(1, 1); }
TEST(Threads, OnManyQueues) { RunThreads(1, kThreads); }
TEST(Threads, InManyContexts) { RunThreads(4, kThreads); }

}  // namespace
}  // namespace harness
