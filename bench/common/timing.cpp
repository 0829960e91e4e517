#include "common/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) samples[run.run_name.function_name].push_back(run.real_accumulated_time);
  }

  std::map<std::string, std::vector<double>> samples;
};

size_t CallsPerSample(const Contender& contender, double sample_seconds) {
  contender.prepare();
  for (size_t calls = 1;; calls *= 4) {
    const double seconds = contender.run(calls);
    if (seconds > sample_seconds / 4)
      return std::max<size_t>(1, std::lround(static_cast<double>(calls) * sample_seconds / seconds));
  }
}

size_t Columns(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Timing Summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const size_t last = samples.size() - 1;
  const double median = (samples[last / 2] + samples[(last + 1) / 2]) / 2;
  return {median, (samples[last - last / 4] - samples[last / 4]) / 2 / median};
}

Timings TimeSideBySide(const std::vector<Contender>& contenders, const Schedule& schedule) {
  std::vector<size_t> calls;
  std::vector<bool> is_slow;
  for (const Contender& contender : contenders) {
    calls.push_back(CallsPerSample(contender, schedule.sample_seconds));
    // A call this long warms its own caches, and three samples of it are steady enough.
    is_slow.push_back(calls.back() == 1 && contender.run(1) > 0.08);
  }
  for (size_t round = 0; round < schedule.rounds; ++round) {
    for (size_t turn = 0; turn < contenders.size(); ++turn) {
      const size_t i = (round + turn) % contenders.size();
      if (is_slow[i] && round % std::max<size_t>(1, schedule.rounds / 3) != 0) continue;
      const auto sample = [&, i](benchmark::State& state) {
        contenders[i].prepare();
        const double warm_at = Now() + schedule.warm_up_seconds;
        while (!is_slow[i]) {
          contenders[i].run(1 + calls[i] / 2);
          if (Now() >= warm_at) break;
        }
        for ([[maybe_unused]] auto iteration : state)
          state.SetIterationTime(contenders[i].run(calls[i]) / static_cast<double>(calls[i]));
      };
      // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
      benchmark::RegisterBenchmark(contenders[i].name.c_str(), sample)->Iterations(1)->UseManualTime();
    }
  }
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();
  Timings timings;
  for (const auto& [name, samples] : collector.samples) timings[name] = Summarise(samples);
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
