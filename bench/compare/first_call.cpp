// Compilation, kept apart from every other figure.
#include <filesystem>
#include <iostream>

#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using Problems = std::vector<std::string>;

std::optional<double> RunChild(const Build& build, const std::string& folder, const Problems& problems) {
  std::vector<std::string> command{fs::read_symlink("/proc/self/exe"), "--first-calls-of", build.path};
  for (const std::string& problem : problems) command.insert(command.end(), {"--case", problem});
  const ChildProcess child(command, {{"POCL_CACHE_DIR", folder},
                                     {"XDG_CACHE_HOME", folder},
                                     {"CUDA_CACHE_DISABLE", "1"},
                                     {"CLBLAST_CACHE_DIR", ""}});
  return child.ReadNumber();
}

Outcome MeasureFirstCalls(Setup& setup, const Problems& problems) {
  Outcome outcome;
  for (const Build& build : setup.builds) {
    std::string folder = fs::temp_directory_path() / "clblast-first-call-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
    if (const auto seconds = RunChild(build, folder, problems)) {
      outcome.timings[build.name] = {*seconds, 0};
    } else {
      outcome.mistakes[build.name] = "its first calls failed";
    }
    fs::remove_all(folder);
  }
  return outcome;
}

}  // namespace

std::vector<Case> FirstCallCases() {
  const auto first_calls = [](const char* name, const Problems& problems) {
    return Case{.group = "first calls, empty kernel cache",
                .name = name,
                .measure = [problems](Setup& setup) { return MeasureFirstCalls(setup, problems); }};
  };
  Problems batches;
  for (const char* shape :
       {"n=3", "n=4", "m=6 n=5 k=7", "n=8", "m=9 n=12 k=5", "n=16", "m=20 n=31 k=9", "n=40"})
    batches.push_back(std::string("sgemmStridedBatched batch_count=1000 ") + shape);
  return {first_calls("sgemm, sgemv and saxpy", {"sgemm n=256", "sgemv n=256", "saxpy n=4096"}),
          first_calls("dtrsm, zherk and ddot", {"dtrsm n=256", "zherk n=256", "ddot n=4096"}),
          first_calls("batches of eight shapes", batches)};
}

int FirstCalls(const std::string& library, const Problems& problems) {
  const harness::Library build(library);
  const harness::Library judge = LoadJudge();
  harness::Queue queue;
  harness::Random random;
  double seconds = 0;
  for (const std::string& text : problems) {
    const harness::Problem problem = harness::ParseProblem(text);
    const harness::Data before = MakeData(problem, random, /*is_steady=*/true);
    const harness::DeviceData device(queue, before);
    harness::BoundCall call =
        build.Bind(problem, harness::Interface::kCpp, device.buffers(), queue.pointer());
    const double start = Now();
    const clblast::StatusCode status = call();
    queue.Finish();
    seconds += Now() - start;
    if (status != clblast::StatusCode::kSuccess) return 1;
    if (FindMistake(problem, before, device.Download(queue, before), Expected(problem, before, judge)))
      return 1;
  }
  std::cout << seconds << '\n';
  return 0;
}

}  // namespace bench
