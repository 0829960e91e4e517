#include <thread>

#include "common/bare_launch.hpp"
#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

using clblast::StatusCode;
using harness::BoundCall;
using harness::Data;
using harness::Problem;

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

// OpenBLAS's threads spin for a moment after a call, and would take a core from the next contender.
void LetThreadsRest() { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }

// Only what the call may write needs to be put back between samples.
Data OutputsOf(const Problem& problem, const Data& data) {
  Data outputs;
  for (const harness::Parameter& operand : problem.routine->Operands()) {
    if (operand.is_output) outputs[operand.slot] = data[operand.slot];
  }
  return outputs;
}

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
        problem_(harness::ParseProblem(text)),
        before_(MakeData(problem_, random_, true)),
        outputs_(OutputsOf(problem_, before_)),
        expected_(Expected(problem_, before_, setup.judge)),
        device_(setup.queue, before_) {}

  void AddBuild(const Build& build, harness::Interface interface) {
    BoundCall& call = calls_.emplace_back(
        build.library.Bind(problem_, interface, device_.buffers(), setup_.queue.pointer()));
    device_.Upload(setup_.queue, before_);
    const StatusCode status = call();
    const auto mistake =
        status != StatusCode::kSuccess
            ? "status " + std::to_string(static_cast<int>(status))
            : FindMistake(problem_, before_, device_.Download(setup_.queue, before_), expected_);
    Add(mistake, {build.name, [&](size_t calls) { return Time(metric_, setup_.queue, calls, call); },
                  [&] {
                    LetThreadsRest();
                    device_.Upload(setup_.queue, outputs_);
                  }});
  }

  void AddCblas(const std::string& name, const harness::Library& library) {
    // Other libraries' functions of these names mean something else.
    const harness::Routine& routine = *problem_.routine;
    if (routine.name == "Sum" || (routine.Is({"Max", "Min"}) && IsComplex(problem_.precision))) return;
    Data& host = hosts_.emplace_back(before_);
    std::optional<BoundCall> bound = library.BindCblas(problem_, host);
    if (!bound) return;
    BoundCall& call = calls_.emplace_back(std::move(*bound));
    const size_t launches_before = launches;
    call();
    const bool missed_device = name == kOurs && launches == launches_before;
    Add(missed_device ? "the device did not serve it" : FindMistake(problem_, before_, host, expected_),
        {name, [&](size_t calls) { return TimeCalls(calls, call); },
         [&] {
           LetThreadsRest();
           for (size_t i = 0; i < host.size(); ++i)
             std::ranges::copy(outputs_[i].bytes, host[i].bytes.begin());
         }});
  }

  void AddBareLaunch() {
    std::vector<cl_mem> buffers(device_.buffers().begin(), device_.buffers().end());
    std::erase(buffers, nullptr);
    bare_.emplace(setup_.queue, buffers);
    (*bare_)();
    setup_.queue.Finish();
    contenders_.push_back(
        {kBare, [&](size_t calls) { return Time(metric_, setup_.queue, calls, *bare_); }, LetThreadsRest});
  }

  [[nodiscard]] bool IsSmall() const {
    return std::ranges::all_of(before_,
                               [](const harness::Array& array) { return array.bytes.size() < 32 << 10; });
  }

  Outcome Run() {
    if (!contenders_.empty()) outcome_.timings = TimeSideBySide(contenders_, setup_.schedule);
    return outcome_;
  }

 private:
  void Add(const std::optional<std::string>& mistake, Contender contender) {
    if (mistake) {
      outcome_.mistakes[contender.name] = *mistake;
    } else {
      contenders_.push_back(std::move(contender));
    }
  }

  Setup& setup_;
  Metric metric_;
  harness::Random random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run times the same data.
  Problem problem_;
  Data before_, outputs_, expected_;
  harness::DeviceData device_;
  std::deque<BoundCall> calls_;
  std::deque<Data> hosts_;
  std::optional<BareLaunch> bare_;
  std::vector<Contender> contenders_;
  Outcome outcome_;
};

}  // namespace

Case ProblemCase(const std::string& group, const std::string& problem, Metric metric, Api api) {
  const auto measure = [=](Setup& setup) {
    Comparison comparison(setup, problem, metric);
    if (api == Api::kCblas) comparison.AddCblas(kOurs, setup.our_cblas);
    for (const Build& build : setup.builds) {
      if (api != Api::kCblas) comparison.AddBuild(build, InterfaceOf(build, api));
    }
    if ((metric == Metric::kCompletion && comparison.IsSmall()) || metric == Metric::kHostTime) {
      comparison.AddBareLaunch();
    } else if (setup.openblas) {
      comparison.AddCblas(kOpenBlas, *setup.openblas);
    }
    return comparison.Run();
  };
  return {group, problem + std::array{"", " (C)", " (expected)", " (CBLAS)"}[static_cast<size_t>(api)],
          measure};
}

}  // namespace bench
