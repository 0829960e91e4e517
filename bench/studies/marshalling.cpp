// Sending kernel arguments and a batch's arrays one by one, against all at once.
#include <iostream>

#include "common/bare_launch.hpp"
#include "studies/study.hpp"

namespace bench {
namespace {

constexpr cl_uint kScalars = 8;  // As many as BareLaunch's struct holds.
constexpr size_t kItems = 500;
constexpr size_t kItemBytes = 56;

void AddArgumentRows(Table& table, const harness::Queue& queue) {
  const auto kernel = BuildKernel(
      queue.context(), "kernel void empty(long a, long b, long c, long d, long e, long f, long g, long h) {}",
      "empty");
  const auto one_by_one = [&] {
    const cl_long value = 0;
    const size_t one = 1;
    for (cl_uint i = 0; i < kScalars; ++i) clSetKernelArg(kernel.get(), i, sizeof value, &value);
    return clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &one, &one, 0, nullptr, nullptr);
  };
  const BareLaunch as_struct(queue, {});
  harness::Require(one_by_one(), "the launch");
  harness::Require(static_cast<cl_int>(as_struct()), "the launch");
  AddTimedRow(table, "8 scalar arguments, host time",
              {{"0", [&](size_t calls) { return TimeEnqueues(queue, calls, one_by_one, true); }},
               {"1", [&](size_t calls) { return TimeEnqueues(queue, calls, as_struct, true); }}});
  table.push_back({"  instructions", CountInstructions(one_by_one), CountInstructions(std::cref(as_struct))});
}

void AddTransferRow(Table& table, const harness::Queue& queue) {
  const std::vector<char> items(kItems * kItemBytes);
  const auto buffer = harness::MakeBuffer(queue.context(), items.size());
  const auto in_pieces_of = [&](size_t bytes) {
    const auto send = [&, bytes] {
      for (size_t at = 0; at < items.size(); at += bytes) {
        harness::Require(clEnqueueWriteBuffer(queue.get(), buffer.get(), CL_FALSE, at, bytes, &items[at], 0,
                                              nullptr, nullptr),
                         "the transfer");
      }
      return clFinish(queue.get());
    };
    return Contender{std::to_string(bytes), [send](size_t calls) { return TimeCalls(calls, send); }};
  };
  AddTimedRow(table, "the table of 500 items, to completion",
              {in_pieces_of(kItemBytes), in_pieces_of(items.size())});
}

void AddLaunchRow(Table& table, harness::Queue& queue) {
  const AxpyCalls axpy(OURS_FILE, queue);
  const auto each_item = [&] {
    for (size_t item = 0; item < kItems; ++item) axpy.Launched();
    return clFinish(queue.get());
  };
  AddTimedRow(table, "500 saxpy of 64, to completion",
              {{"0", [&](size_t calls) { return TimeCalls(calls, each_item); }},
               CheckedContender("1", OURS_FILE, "saxpyBatched n=64 batch_count=500", queue)});
}

}  // namespace

void StudyMarshalling() {
  harness::Queue queue;
  Table table{{"", "item by item", "in bulk"}};
  AddArgumentRows(table, queue);
  AddTransferRow(table, queue);
  AddLaunchRow(table, queue);
  std::cout << FormatTable(table);
}

}  // namespace bench
