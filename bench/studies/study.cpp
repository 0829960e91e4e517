#include "studies/study.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "harness/reference.hpp"

namespace bench {
namespace {

using clblast::StatusCode;

std::optional<size_t> Steps(const std::function<void()>& call) {
  const pid_t child = fork();
  if (child == 0) {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(1);
    call();
    raise(SIGSTOP);
    call();
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || !WIFSTOPPED(status)) return std::nullopt;
  size_t steps = 0;
  for (; WIFSTOPPED(status); ++steps) {
    ptrace(PTRACE_SINGLESTEP, child, nullptr, nullptr);
    waitpid(child, &status, 0);
  }
  return steps;
}

}  // namespace

void AddTimedRow(Table& table, const std::string& name, const std::vector<Contender>& contenders) {
  const Timings timings = TimeSideBySide(contenders, kStudySchedule);
  table.push_back({name});
  for (const Contender& contender : contenders)
    table.back().push_back(FormatTiming(timings.at(contender.name)));
}

std::string CountInstructions(const std::function<void()>& call) {
  const auto with = Steps(call);
  const auto without = Steps([] {});
  return with && without ? std::to_string(*with - *without) : "(ptrace is barred)";
}

AxpyCalls::AxpyCalls(const std::string& library, harness::Queue& queue)
    : axpy_(reinterpret_cast<decltype(axpy_)>(
          harness::Library(library).Symbol(harness::MangledName("Axpy", "If")))),
      queue_(queue.pointer()) {
  std::vector<float> values(kLength, 1);
  x_ = harness::MakeBuffer(queue.context(), kLength * sizeof(float), values.data());
  y_ = harness::MakeBuffer(queue.context(), kLength * sizeof(float), values.data());
  const bool has_right_statuses = Launched() == StatusCode::kSuccess && Checked() == StatusCode::kSuccess &&
                                  Refused() == StatusCode::kInvalidDimension;
  queue.Read(y_.get(), kLength * sizeof(float), values.data());
  if (!has_right_statuses || values != std::vector<float>(kLength, 2))
    throw std::runtime_error(library + " is wrong");
}

void AddCallRows(Table& table, const harness::Queue& queue, const std::vector<AxpyCalls>& builds) {
  using Kind = StatusCode (AxpyCalls::*)() const;
  for (const auto& row : {std::pair<std::string, Kind>{"refused", &AxpyCalls::Refused},
                          {"accepted, alpha = 0", &AxpyCalls::Checked},
                          {"accepted, launched", &AxpyCalls::Launched}}) {
    const Kind kind = row.second;
    std::vector<Contender> contenders;
    std::vector<std::string> counts{"  instructions"};
    for (const AxpyCalls& build : builds) {
      const auto call = [&build, kind] { return (build.*kind)(); };
      contenders.push_back({std::to_string(contenders.size()),
                            [&queue, call](size_t calls) { return TimeEnqueues(queue, calls, call, true); }});
      // The driver's threads must be asleep, or the copy could inherit a lock that one of them holds.
      queue.Finish();
      usleep(20000);
      counts.push_back(CountInstructions(call));
    }
    AddTimedRow(table, row.first, contenders);
    table.push_back(counts);
  }
}

Contender CheckedContender(const std::string& name, const std::string& library, const std::string& text,
                           harness::Queue& queue) {
  // Each load takes a linker namespace, of which there are few.
  static const harness::Library kJudge(REFERENCE_BLAS_FILE);
  const harness::Problem problem = harness::ParseProblem(text);
  harness::Random random;
  const harness::Data before = MakeData(problem, random, true);
  const auto device = std::make_shared<harness::DeviceData>(queue, before);
  const auto call = std::make_shared<harness::BoundCall>(
      harness::Library(library).Bind(problem, harness::Interface::kCpp, device->buffers(), queue.pointer()));
  if ((*call)() != StatusCode::kSuccess ||
      FindMistake(problem, before, device->Download(queue, before), Expected(problem, before, kJudge))) {
    throw std::runtime_error(library + " is wrong on " + text);
  }
  const auto complete = [device, call, &queue] {
    (*call)();
    queue.Finish();
    return 0;
  };
  return {name, [complete](size_t calls) { return TimeCalls(calls, complete); }};
}

}  // namespace bench
