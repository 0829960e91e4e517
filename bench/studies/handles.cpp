// What it would add to wrap each borrowed buffer in an owning handle, for a call or for each item of a batch.
#include <iostream>
#include <memory>

#include "studies/study.hpp"

namespace bench {
namespace {

void View(cl_mem buffer) { benchmark::DoNotOptimize(buffer); }
void Share(cl_mem buffer) { benchmark::DoNotOptimize(std::make_shared<cl_mem>(buffer)); }
void Retain(cl_mem buffer) {
  clRetainMemObject(buffer);
  clReleaseMemObject(buffer);
}

constexpr std::array kWays{View, Share, Retain};

void AddRows(Table& table, const std::string& name, const harness::Queue& queue, cl_mem buffer,
             size_t handles, const std::function<void()>& call) {
  std::vector<Contender> contenders;
  std::vector<std::string> counts{"  instructions in the handles"};
  for (auto* wrap : kWays) {
    const auto wrap_all = [=] {
      for (size_t i = 0; i < handles; ++i) wrap(buffer);
    };
    const auto wrap_and_call = [=] {
      wrap_all();
      call();
      return 0;
    };
    contenders.push_back({std::to_string(contenders.size()), [&queue, wrap_and_call](size_t calls) {
                            return TimeEnqueues(queue, calls, wrap_and_call, true);
                          }});
    counts.push_back(CountInstructions(wrap_all));
  }
  AddTimedRow(table, name, contenders);
  table.push_back(counts);
}

}  // namespace

void StudyHandles() {
  harness::Queue queue;
  const AxpyCalls axpy(OURS_FILE, queue);
  const harness::Problem batch = harness::ParseProblem("saxpyBatched n=4 batch_count=500");
  harness::Random random;
  const harness::DeviceData device(queue, MakeData(batch, random));
  harness::BoundCall batched =
      harness::Library(OURS_FILE).Bind(batch, harness::Interface::kCpp, device.buffers(), queue.pointer());
  harness::Require(static_cast<cl_int>(batched()), "saxpyBatched");
  queue.Finish();

  Table table{{"host time", "plain views", "shared_ptr", "retain and release"}};
  AddRows(table, "saxpy: 2 handles", queue, axpy.buffers()[0], 2, [&] { axpy.Launched(); });
  AddRows(table, "saxpyBatched of 500: 1,000 handles", queue, axpy.buffers()[0], 1000, [&] { batched(); });
  std::cout << FormatTable(table);
}

}  // namespace bench
