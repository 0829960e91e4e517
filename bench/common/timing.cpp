#include "common/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <thread>

namespace bench {
namespace {

// A call this long warms its own caches, and is a sample in itself.
constexpr double kLongCallSeconds = 0.08;

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) samples.push_back(run.real_accumulated_time);
    }
  }

  std::vector<double> samples;
};

std::vector<double> TakeSamples(const Contender& contender, size_t calls, const Schedule& schedule) {
  const auto sample = [&](benchmark::State& state) {
    if (schedule.burst_calls > 0)
      std::this_thread::sleep_for(std::chrono::duration<double>(schedule.warm_up_seconds));
    for ([[maybe_unused]] auto iteration : state)
      state.SetIterationTime(contender.run(calls) / static_cast<double>(calls));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
  benchmark::RegisterBenchmark("sample", sample)
      ->Iterations(1)
      ->Repetitions(static_cast<int>(schedule.samples_per_turn))
      ->UseManualTime();
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();
  return collector.samples;
}

// The warm-up also finds how many calls fill a sample.
std::vector<double> TakeTurn(const Contender& contender, const Schedule& schedule) {
  if (schedule.burst_calls > 0) return TakeSamples(contender, schedule.burst_calls, schedule);
  constexpr size_t kGrowth = 4;
  const double warm_at = Now() + schedule.warm_up_seconds;
  for (size_t calls = 1;;) {
    const double seconds = contender.run(calls);
    if (calls == 1 && seconds > kLongCallSeconds) return {seconds};
    const double fitting = std::max(1.0, static_cast<double>(calls) * schedule.sample_seconds / seconds);
    calls = std::lround(std::min(fitting, static_cast<double>(calls * kGrowth)));
    if (seconds > schedule.sample_seconds / kGrowth && Now() >= warm_at)
      return TakeSamples(contender, calls, schedule);
  }
}

size_t Columns(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Timing Summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const size_t last = samples.size() - 1;
  const double median = Median(samples);
  return {median, (samples[last - last / 4] - samples[last / 4]) / 2 / median};
}

Timings TimeSideBySide(const std::vector<Contender>& contenders, const Schedule& schedule,
                       const StaysIn& stays_in) {
  std::map<std::string, std::vector<double>> samples;
  Timings timings;
  for (size_t round = 0; round < schedule.rounds; ++round) {
    for (size_t turn = 0; turn < contenders.size(); ++turn) {
      const Contender& contender = contenders[(round + turn) % contenders.size()];
      if (round > 0 && stays_in && !stays_in(contender.name, round, timings)) continue;
      contender.prepare();
      std::ranges::copy(TakeTurn(contender, schedule), std::back_inserter(samples[contender.name]));
      contender.finish();
      timings[contender.name] = Summarise(samples[contender.name]);
    }
  }
  return timings;
}

std::string FormatSeconds(double seconds) {
  const char* unit = "s";
  for (const char* smaller : {"ms", "µs", "ns"}) {
    if (seconds >= 0.9995) break;
    seconds *= 1000;
    unit = smaller;
  }
  std::ostringstream text;
  text << std::setprecision(3) << seconds << ' ' << unit;
  return text.str();
}

std::string FormatTiming(const Timing& timing) {
  return FormatSeconds(timing.seconds) + " ±" + std::to_string(std::lround(timing.spread * 100)) + "%";
}

std::string FormatTable(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Columns(row[i]));
  }
  std::string table;
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - Columns(row[i]), ' ');
      table += "| " + (i == 0 ? row[i] + padding : padding + row[i]) + " ";
    }
    table += "|\n";
    if (&row != &rows.front()) continue;
    for (size_t i = 0; i < widths.size(); ++i)
      table += "|" + std::string(widths[i] + 1, '-') + (i == 0 ? "-" : ":");
    table += "|\n";
  }
  return table;
}

}  // namespace bench
