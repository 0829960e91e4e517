// Times several contenders side by side, on Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/queue.hpp"

namespace bench {

struct Timing {
  double seconds = 0;  // The median, for one call.
  double spread = 0;   // Half the interquartile range, as a fraction of the median.
};

using Timings = std::map<std::string, Timing>;

double Median(std::vector<double> values);
Timing Summarise(std::vector<double> samples);

struct Contender {
  std::string name;
  // Makes this many calls, and returns the seconds that count.
  std::function<double(size_t calls)> run;
  // These run before and after each of its turns, untimed.
  std::function<void()> prepare = [] {};
  std::function<void()> finish = [] {};
};

struct Schedule {
  size_t rounds = 9;
  double sample_seconds = 0.006;
  // After a pause, Linux may keep all of a CPU driver's threads on one core for some tens of milliseconds.
  double warm_up_seconds = 0.04;
  size_t samples_per_turn = 1;
  // Unless it is 0, there is no warm-up: each sample is this many calls, after a pause as long as the
  // warm-up.
  size_t burst_calls = 0;
};

// Whether a contender gets more turns, after this many, given everyone's timings so far.
using StaysIn = std::function<bool(const std::string& contender, size_t turns, const Timings& so_far)>;

// In each round every contender has a turn, so drift in the machine falls on all alike.
Timings TimeSideBySide(const std::vector<Contender>& contenders, const Schedule& schedule,
                       const StaysIn& stays_in = nullptr);

double Now();

template <typename Call>
double TimeCalls(size_t calls, Call&& call) {
  const double start = Now();
  for (size_t i = 0; i < calls; ++i) benchmark::DoNotOptimize(call());
  return Now() - start;
}

// Only the time to enqueue. The queue is drained, untimed, before it grows long. While it is held the
// driver's threads sleep; otherwise the time includes waking them and contending with them.
template <typename Call>
double TimeEnqueues(const harness::Queue& queue, size_t calls, Call&& call, bool is_held = false) {
  constexpr size_t kBurst = 200;
  double seconds = 0;
  for (size_t done = 0; done < calls; done += kBurst) {
    std::optional<harness::Gate> gate;
    if (is_held) gate.emplace(queue);
    seconds += TimeCalls(std::min(kBurst, calls - done), call);
    gate.reset();
    queue.Finish();
  }
  return seconds;
}

std::string FormatSeconds(double seconds);
std::string FormatTiming(const Timing& timing);

// Prints rows of cells as a Markdown table with aligned columns.
std::string FormatTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace bench
