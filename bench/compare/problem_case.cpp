#include "common/bare_launch.hpp"
#include "compare/peer_field.hpp"

namespace bench {
namespace {

using clblast::StatusCode;
using harness::BoundCall;

template <typename Call>
double Time(Metric metric, const harness::Queue& queue, size_t calls, Call& call) {
  if (metric == Metric::kHostTime) return TimeEnqueues(queue, calls, call);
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

// Stock and earlier builds have the classic interfaces only.
harness::Interface InterfaceOf(const Build& build, Api api) {
  if (api == Api::kExpected && build.library.Symbol("clblast_expected_add") != nullptr)
    return harness::Interface::kExpected;
  return api == Api::kC ? harness::Interface::kC : harness::Interface::kCpp;
}

class Comparison {
 public:
  Comparison(Setup& setup, const std::string& text, Metric metric)
      : setup_(setup),
        metric_(metric),
        workload_(text, setup.judge),
        device_(setup.queue, workload_.before, workload_.problem.memories) {}

  void AddBuild(const Build& build, harness::Interface interface) {
    BoundCall& call = calls_.emplace_back(
        build.library.Bind(workload_.problem, interface, device_.buffers(), setup_.queue.pointer()));
    device_.Upload(setup_.queue, workload_.before);
    const StatusCode status = call();
    Add(status != StatusCode::kSuccess
            ? "status " + std::to_string(static_cast<int>(status))
            : workload_.MistakeIn(device_.Download(setup_.queue, workload_.before)),
        {.name = build.name,
         .run = [&](size_t calls) { return Time(metric_, setup_.queue, calls, call); },
         .prepare = [&] { device_.Upload(setup_.queue, workload_.outputs); }});
  }

  void AddOurCblas() {
    static const harness::Library kLibrary(OUR_CBLAS_FILE);
    const harness::HostPointers operands = setup_.shared.Place(workload_.before);
    std::optional<BoundCall> bound = kLibrary.BindCblas(workload_.problem, operands);
    if (!bound || WaysFor(workload_.problem).empty()) return;
    BoundCall& call = calls_.emplace_back(std::move(*bound));
    const size_t launches_before = launches;
    call();
    Add(launches == launches_before ? "the device did not serve it" : workload_.MistakeIn(operands),
        {.name = kOurs,
         .run = [&](size_t calls) { return TimeCalls(calls, call); },
         .prepare = [this, operands] { workload_.Restore(operands); }});
  }

  void AddPeers() {
    std::ranges::move(peers_.emplace(setup_, workload_, outcome_).Contenders(),
                      std::back_inserter(contenders_));
  }

  void AddBareLaunch() {
    std::vector<cl_mem> buffers(device_.buffers().begin(), device_.buffers().end());
    std::erase(buffers, nullptr);
    bare_.emplace(setup_.queue, buffers);
    (*bare_)();
    setup_.queue.Finish();
    contenders_.push_back({kBare, [&](size_t calls) { return Time(metric_, setup_.queue, calls, *bare_); }});
  }

  [[nodiscard]] bool IsSmall() const {
    constexpr size_t kSmallBytes = 32 << 10;
    return std::ranges::all_of(workload_.before,
                               [](const harness::Array& array) { return array.bytes.size() < kSmallBytes; });
  }

  Outcome Run() {
    Schedule schedule = setup_.schedule;
    if (metric_ == Metric::kBurst) schedule.burst_calls = kBurstCalls;
    outcome_.timings = TimeSideBySide(contenders_, schedule, std::bind_front(&Comparison::StaysIn, this));
    if (peers_) peers_->ChooseFastest();
    return outcome_;
  }

 private:
  [[nodiscard]] bool StaysIn(const std::string& name, const Timings& so_far) const {
    if (name != kBaseline) return !peers_ || !peers_->IsBeaten(name, so_far);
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
  Metric metric_;
  Workload workload_;
  harness::DeviceData device_;
  std::deque<BoundCall> calls_;
  std::optional<PeerField> peers_;
  std::optional<BareLaunch> bare_;
  std::vector<Contender> contenders_;
  Outcome outcome_;
};

}  // namespace

Case ProblemCase(const std::string& group, const std::string& problem, Metric metric, Api api) {
  const auto measure = [=](Setup& setup) {
    Comparison comparison(setup, problem, metric);
    if (api == Api::kCblas) comparison.AddOurCblas();
    for (const Build& build : setup.builds) {
      if (api != Api::kCblas) comparison.AddBuild(build, InterfaceOf(build, api));
    }
    if ((metric == Metric::kCompletion && comparison.IsSmall()) || metric == Metric::kHostTime) {
      comparison.AddBareLaunch();
    } else {
      comparison.AddPeers();
    }
    return comparison.Run();
  };
  return {group, problem + std::array{"", " (C)", " (expected)", " (CBLAS)"}[static_cast<size_t>(api)],
          measure};
}

}  // namespace bench
