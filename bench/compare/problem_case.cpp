#include <regex>

#include "common/bare_launch.hpp"
#include "compare/peer_field.hpp"

namespace bench {
namespace {

using clblast::StatusCode;
using harness::BoundCall;

bool IsHostTime(Metric metric) { return metric == Metric::kHostTime || metric == Metric::kHeldHostTime; }

template <typename Call>
double Time(Metric metric, const harness::Queue& queue, size_t calls, Call& call) {
  if (IsHostTime(metric)) return TimeEnqueues(queue, calls, call, metric == Metric::kHeldHostTime);
  const double start = Now();
  for (size_t i = 1; i <= calls; ++i) {
    call();
    if (metric == Metric::kCompletion || i == calls) queue.Finish();
  }
  return Now() - start;
}

constexpr size_t kBurstCalls = 5;

// A build that is this many times slower than ours, in calls that take this long, gets one turn.
constexpr double kFarBehind = 4;
constexpr double kCostlyCallSeconds = 0.004;

std::string InFloat(const Workload& workload) {
  const std::string settings =
      workload.text.substr(workload.text.find(' ', workload.text.find_first_not_of(' ')));
  return BlasName(*workload.problem.routine, clblast::Precision::kSingle) +
         std::regex_replace(settings, std::regex(R"(\s._type=\S+)"), "");
}

std::string OnBuffers(const std::string& text) {
  return std::regex_replace(text, std::regex(R"(\s(._)?in=\S+)"), "");
}

// A workload with its operands on the device.
struct Staged {
  Staged(const std::string& text, const Setup& setup)
      : workload(text, setup.judge), device(setup.queue, workload.before, workload.problem.memories) {}

  Workload workload;
  harness::DeviceData device;
};

BoundCall BindEachItem(const Build& build, const Staged& staged, harness::Queue& queue) {
  const harness::Problem& group = staged.workload.problem;
  const auto calls = std::make_shared<std::vector<BoundCall>>();
  for (size_t item = 0; item < group.items(); ++item)
    calls->push_back(build.library.Bind(ItemOf(group, item), harness::Interface::kCpp,
                                        staged.device.buffers(), queue.pointer()));
  return BoundCall([calls] {
    for (BoundCall& call : *calls) {
      if (const StatusCode status = call(); status != StatusCode::kSuccess) return status;
    }
    return StatusCode::kSuccess;
  });
}

// Stock has only the classic interfaces, and earlier builds lack what came with groups.
std::optional<BoundCall> BindIfAble(const Build& build, const Staged& staged, Api api,
                                    harness::Queue& queue) {
  const harness::Problem& problem = staged.workload.problem;
  if (!problem.IsClassic() && build.library.Symbol("clblast_expected_matrix_product_group") == nullptr) {
    if (!problem.routine->IsGroup() || !ItemOf(problem, 0).IsClassic()) return std::nullopt;
    return BindEachItem(build, staged, queue);
  }
  harness::Interface interface = api == Api::kC ? harness::Interface::kC : harness::Interface::kCpp;
  if (api == Api::kExpected && build.library.Symbol("clblast_expected_add") != nullptr)
    interface = harness::Interface::kExpected;
  return build.library.Bind(problem, interface, staged.device.buffers(), queue.pointer());
}

class Comparison {
 public:
  Comparison(Setup& setup, const std::string& text, Manner manner)
      : setup_(setup), manner_(std::move(manner)), main_(text, setup) {}

  Outcome Run() {
    if (manner_.api == Api::kCblas) {
      AddOurCblas();
    } else {
      for (const Build& build : setup_.builds) AddBuild(build.name, build, main_, manner_.api);
    }
    const harness::Problem& problem = main_.workload.problem;
    const Build& ours = setup_.builds.back();
    if (!problem.other_types.empty())
      AddBuild(kInFloat, ours, in_float_.emplace(InFloat(main_.workload), setup_), Api::kExpected);
    if (problem.memories != harness::Memories{})
      AddBuild(kOnBuffers, ours, on_buffers_.emplace(OnBuffers(main_.workload.text), setup_), Api::kExpected);
    if (IsHostTime(manner_.metric) || (manner_.metric == Metric::kCompletion && IsSmall())) {
      if (!on_buffers_) AddBareLaunch();
    } else {
      AddPeers(in_float_ ? in_float_->workload : main_.workload);
    }
    outcome_.timings =
        TimeSideBySide(contenders_, ScheduleOfMetric(), std::bind_front(&Comparison::StaysIn, this));
    if (peers_) peers_->ChooseFastest();
    return outcome_;
  }

 private:
  void AddBuild(const std::string& name, const Build& build, const Staged& staged, Api api) {
    std::optional<BoundCall> bound = BindIfAble(build, staged, api, setup_.queue);
    if (!bound) return;
    BoundCall& call = calls_.emplace_back(std::move(*bound));
    const auto restore = [&] { staged.device.Upload(setup_.queue, staged.workload.outputs); };
    const StatusCode status = call();
    const std::optional<std::string> mistake =
        status != StatusCode::kSuccess
            ? "status " + std::to_string(static_cast<int>(status))
            : staged.workload.MistakeIn(staged.device.Download(setup_.queue, staged.workload.before));
    // One that is wrong may have changed its inputs too.
    staged.device.Upload(setup_.queue, mistake ? staged.workload.before : staged.workload.outputs);
    Add(mistake, {.name = name,
                  .run = [&](size_t calls) { return Time(manner_.metric, setup_.queue, calls, call); },
                  .prepare = restore});
  }

  void AddOurCblas() {
    static const harness::Library kLibrary(OUR_CBLAS_FILE);
    const harness::HostPointers operands = setup_.shared.Place(main_.workload.before);
    std::optional<BoundCall> bound = kLibrary.BindCblas(main_.workload.problem, operands);
    if (!bound || WaysFor(main_.workload.problem).empty()) return;
    BoundCall& call = calls_.emplace_back(std::move(*bound));
    const size_t launches_before = launches;
    call();
    Add(launches == launches_before ? "the device did not serve it" : main_.workload.MistakeIn(operands),
        {.name = kOurs,
         .run = [&](size_t calls) { return TimeCalls(calls, call); },
         .prepare = [this, operands] { main_.workload.Restore(operands); }});
  }

  void AddPeers(const Workload& workload) {
    std::vector<Way> ways = WaysFor(workload.problem);
    if (manner_.ways)
      std::erase_if(ways, [&](Way way) { return std::ranges::count(*manner_.ways, way) == 0; });
    std::ranges::move(peers_.emplace(setup_, workload, ways, outcome_).Contenders(),
                      std::back_inserter(contenders_));
  }

  void AddBareLaunch() {
    std::vector<cl_mem> buffers(main_.device.buffers().begin(), main_.device.buffers().end());
    std::erase(buffers, nullptr);
    bare_.emplace(setup_.queue, buffers);
    (*bare_)();
    setup_.queue.Finish();
    contenders_.push_back({.name = kBare, .run = [&](size_t calls) {
                             return Time(manner_.metric, setup_.queue, calls, *bare_);
                           }});
  }

  [[nodiscard]] bool IsSmall() const {
    constexpr size_t kSmallBytes = 32 << 10;
    return std::ranges::all_of(main_.workload.before,
                               [](const harness::Array& array) { return array.bytes.size() < kSmallBytes; });
  }

  [[nodiscard]] Schedule ScheduleOfMetric() const {
    Schedule schedule = setup_.schedule;
    if (manner_.metric == Metric::kBurst) schedule.burst_calls = kBurstCalls;
    return IsHostTime(manner_.metric) ? ForHostTime(schedule) : schedule;
  }

  [[nodiscard]] bool StaysIn(const std::string& name, size_t turns, const Timings& so_far) const {
    if (name != kBaseline) return !peers_ || !peers_->IsBeaten(name, turns, so_far);
    const double seconds = so_far.at(name).seconds;
    return seconds < kCostlyCallSeconds || !so_far.contains(kOurs) ||
           seconds < kFarBehind * so_far.at(kOurs).seconds;
  }

  void Add(const std::optional<std::string>& mistake, Contender contender) {
    if (mistake) {
      outcome_.mistakes[contender.name] = *mistake;
    } else {
      contenders_.push_back(std::move(contender));
    }
  }

  Setup& setup_;
  Manner manner_;
  Staged main_;
  std::optional<Staged> in_float_, on_buffers_;
  std::deque<BoundCall> calls_;
  std::optional<PeerField> peers_;
  std::optional<BareLaunch> bare_;
  std::vector<Contender> contenders_;
  Outcome outcome_;
};

}  // namespace

Case ProblemCase(const std::string& group, const std::string& problem, const Manner& manner) {
  // This also refuses a misspelt problem before anything is timed.
  const harness::Memories memories = harness::ParseProblem(problem).memories;
  const auto measure = [=](Setup& setup) {
    if (!std::ranges::all_of(memories, harness::HasMemory)) return Skipped("the device lacks that memory");
    return Comparison(setup, problem, manner).Run();
  };
  const std::map<Api, std::string> suffixes{
      {Api::kCpp, ""}, {Api::kC, " (C)"}, {Api::kExpected, " (expected)"}, {Api::kCblas, " (CBLAS)"}};
  return {.group = group, .name = problem + suffixes.at(manner.api), .measure = measure};
}

}  // namespace bench
