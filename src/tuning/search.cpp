#include "tuning/search.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <memory>
#include <random>
#include <vector>

namespace clblast::tuning {
namespace {

// A sample is a run of calls that lasts about this long.
constexpr double kSampleSeconds = 0.005;
constexpr double kMostCallsInSample = 200;
constexpr int kSamples = 3;
// A candidate that is this many times slower than the best gets no more samples.
constexpr double kHopelessFactor = 2;

constexpr size_t kFinalRounds = 9;
constexpr double kLeastGain = 1.03;

Result<double> Fastest(Workload& workload, const ParameterValues& parameters, size_t calls,
                       double best_seconds = INFINITY) {
  double fastest = INFINITY;
  for (int sample = 0; sample < kSamples; ++sample) {
    TRY_ASSIGN(const double seconds, workload.SecondsPerCall(parameters, calls));
    fastest = std::min(fastest, seconds);
    if (fastest > kHopelessFactor * best_seconds) break;
  }
  return fastest;
}

// The fastest of many owes some of its lead to luck, so it meets the defaults again, turn by turn.
Status Confirm(Workload& workload, const ParameterValues& defaults, size_t calls, Finding& finding) {
  std::array<double, kFinalRounds> old_seconds{};
  std::array<double, kFinalRounds> new_seconds{};
  for (size_t i = 0; i < old_seconds.size(); ++i) {
    TRY_ASSIGN(old_seconds[i], workload.SecondsPerCall(defaults, calls));
    TRY_ASSIGN(new_seconds[i], workload.SecondsPerCall(finding.best, calls));
  }
  std::ranges::sort(old_seconds);
  std::ranges::sort(new_seconds);
  finding.default_seconds = old_seconds[old_seconds.size() / 2];
  finding.best_seconds = new_seconds[new_seconds.size() / 2];
  if (finding.best_seconds * kLeastGain > finding.default_seconds) {
    finding.best = defaults;
    finding.best_seconds = finding.default_seconds;
  }
  return {};
}

Status Try(Workload& workload, const ParameterValues& candidate, const std::vector<double>& expected,
           size_t calls, Finding& finding) {
  const auto output = Attempt([&] { return workload.Output(candidate); });
  if (!output && output.error().status == StatusCode::kOpenCLOutOfHostMemory)
    return Propagate(output.error());
  if (!output || *output != expected) {
    ++finding.rejected;
    return {};
  }
  TRY_ASSIGN(const double seconds, Fastest(workload, candidate, calls, finding.best_seconds));
  ++finding.timed;
  if (seconds < finding.best_seconds) {
    finding.best = candidate;
    finding.best_seconds = seconds;
  }
  return {};
}

}  // namespace

std::vector<ParameterValues> CandidatesOf(const ParameterGroup& group, const Device& device,
                                          Precision precision) {
  if (group.list_candidates == nullptr) return {};
  const auto listed = std::make_unique<Candidates>();
  group.list_candidates(device, precision, *listed);
  std::vector<ParameterValues> candidates(listed->all().begin(), listed->all().end());
  std::erase(candidates, group.defaults(device, precision));
  std::shuffle(candidates.begin(), candidates.end(),
               std::minstd_rand());  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  return candidates;
}

Result<Finding> FindBest(const Execution& execution, const Search& search) {
  TRY_ASSIGN(cl_device_id device_id, opencl::Query<cl_device_id>(execution.queue, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const Device device, DescribeDevice(device_id));
  TRY_ASSIGN(Workload workload,
             Workload::Create(execution.context, device_id, search.precision, search.group, search.sizes));
  const ParameterValues defaults = search.group.defaults(device, search.precision);
  std::vector<ParameterValues> candidates = CandidatesOf(search.group, device, search.precision);
  if (search.fraction > 0 && search.fraction < 1) {
    candidates.resize(
        static_cast<size_t>(std::ceil(search.fraction * static_cast<double>(candidates.size()))));
  }

  TRY_ASSIGN(const std::vector<double> expected, workload.Output(defaults));
  TRY_ASSIGN(const double once, Fastest(workload, defaults, 1));
  const auto calls = static_cast<size_t>(std::clamp(kSampleSeconds / once, 1.0, kMostCallsInSample));
  TRY_ASSIGN(const double default_seconds, Fastest(workload, defaults, calls));
  Finding finding{.best = defaults, .default_seconds = default_seconds, .best_seconds = default_seconds};

  const auto final_trial = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(2 * kFinalRounds * static_cast<double>(calls) * default_seconds));
  Clock::duration longest_turn{};  // Mostly spent compiling.
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Clock::time_point start = Clock::now();
    if (i > 0 && start + longest_turn + final_trial > search.deadline) break;
    search.on_progress(i, candidates.size());
    TRY(Try(workload, candidates[i], expected, calls, finding));
    longest_turn = std::max(longest_turn, Clock::now() - start);
  }
  if (finding.best != defaults) TRY(Confirm(workload, defaults, calls, finding));
  return finding;
}

}  // namespace clblast::tuning
