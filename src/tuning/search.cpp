#include "tuning/search.hpp"

#include <cmath>
#include <random>

namespace clblast::tuning {
namespace {

constexpr double kSampleSeconds = 0.005;
constexpr double kLeastGain = 1.03;

Result<double> Fastest(Workload& workload, const ParameterValues& parameters, size_t calls) {
  double fastest = INFINITY;
  for (int sample = 0; sample < 3; ++sample) {
    TRY_ASSIGN(const double seconds, workload.SecondsPerCall(parameters, calls));
    fastest = std::min(fastest, seconds);
  }
  return fastest;
}

// The fastest of many owes some of its lead to luck, so it meets the defaults again, turn by turn.
Status Confirm(Workload& workload, const ParameterValues& defaults, size_t calls, Finding& finding) {
  std::array<double, 9> old_seconds{};
  std::array<double, 9> new_seconds{};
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
  const auto calls = static_cast<size_t>(std::clamp(kSampleSeconds / once, 1.0, 200.0));
  TRY_ASSIGN(const double default_seconds, Fastest(workload, defaults, calls));
  Finding finding{defaults, default_seconds, default_seconds, 1, 0};

  for (size_t i = 0; i < candidates.size() && Clock::now() < search.deadline; ++i) {
    search.on_progress(i, candidates.size());
    const auto output = Attempt([&] { return workload.Output(candidates[i]); });
    if (!output && output.error().status == StatusCode::kOpenCLOutOfHostMemory) return Fail(output.error());
    if (!output || *output != expected) {
      ++finding.rejected;
      continue;
    }
    TRY_ASSIGN(const double seconds, Fastest(workload, candidates[i], calls));
    ++finding.timed;
    if (seconds >= finding.best_seconds) continue;
    finding.best = candidates[i];
    finding.best_seconds = seconds;
  }
  if (finding.best != defaults) TRY(Confirm(workload, defaults, calls, finding));
  return finding;
}

}  // namespace clblast::tuning
