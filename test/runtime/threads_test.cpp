#include <atomic>
#include <latch>
#include <thread>

#include "support/workloads.hpp"

namespace harness {
namespace {

constexpr size_t kThreads = 16;

using ParameterMap = std::unordered_map<std::string, size_t>;

ParameterMap Retrieved(const char* kernel) {
  ParameterMap values;
  EXPECT_EQ(clblast::RetrieveParameters(ChosenDevice(), kernel, Precision::kSingle, values),
            StatusCode::kSuccess);
  return values;
}

void Override(const char* kernel, const ParameterMap& values) {
  EXPECT_EQ(clblast::OverrideParameters(ChosenDevice(), kernel, Precision::kSingle, values),
            StatusCode::kSuccess);
}

// Keeps switching both sets between two configurations, of which only one can do the Trmm below in place.
void OverrideUntilStopped(const std::stop_token& stop) {
  const std::map<const char*, ParameterMap> changes{{"Xaxpy", {{"WGS", 32}}},
                                                    {"Xdot", {{"WGS1", 32}, {"WGS2", 64}}},
                                                    {"Xgemm", {{"KWG", 64}, {"MWG", 32}}},
                                                    {"XgemmDirect", {{"WGD", 16}}}};
  while (!stop.stop_requested()) {
    for (auto [kernel, changed] : changes) {
      const ParameterMap usual = Retrieved(kernel);
      changed.insert(usual.begin(), usual.end());
      EXPECT_NE(changed, usual);
      Override(kernel, changed);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      Override(kernel, usual);
    }
  }
}

// Every thread's first call meets an empty cache, while other threads keep emptying it and overriding.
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
                                              "sgemmBatched n=5 batch_count=40", "strmm m=70 n=20"};
      start.arrive_and_wait();
      for (size_t i = 0; i < ByEffort(2, 12, 200); ++i) {
        EXPECT_TRUE(ComputesRight(ParseProblem(problems[i == 0 ? 0 : random() % problems.size()]),
                                  queues[t % queue_count], random));
      }
      --running;
    });
  }
  const std::jthread overrider(OverrideUntilStopped);
  start.arrive_and_wait();
  for (size_t round = 0; round < ByEffort(1, 3, 20) && running > 0; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    EXPECT_EQ(clblast::ClearCache(), StatusCode::kSuccess);
  }
  for (std::jthread& thread : threads) thread.join();
}

TEST(Threads, OnOneQueue) { RunThreads(1, 1); }
TEST(Threads, OnManyQueues) { RunThreads(1, kThreads); }
TEST(Threads, InManyContexts) { RunThreads(4, kThreads); }

}  // namespace
}  // namespace harness
