// Compilation, kept apart from every other figure.
#include <filesystem>
#include <iostream>

#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

std::optional<double> RunChild(const Build& build, const std::string& folder) {
  const ChildProcess child({fs::read_symlink("/proc/self/exe"), "--first-calls-of", build.path},
                           {{"POCL_CACHE_DIR", folder},
                            {"XDG_CACHE_HOME", folder},
                            {"CUDA_CACHE_DISABLE", "1"},
                            {"CLBLAST_CACHE_DIR", ""}});
  return child.ReadNumber();
}

Outcome MeasureFirstCalls(Setup& setup) {
  Outcome outcome;
  for (const Build& build : setup.builds) {
    std::string folder = fs::temp_directory_path() / "clblast-first-call-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
    if (const auto seconds = RunChild(build, folder)) {
      outcome.timings[build.name] = {*seconds, 0};
    } else {
      outcome.mistakes[build.name] = "its first calls failed";
    }
    fs::remove_all(folder);
  }
  return outcome;
}

}  // namespace

Case FirstCallCase() {
  return {"first calls, empty kernel cache (one sample)", "sgemm, sgemv and saxpy", MeasureFirstCalls};
}

int FirstCalls(const std::string& library) {
  const harness::Library build(library);
  const harness::Library judge = LoadJudge();
  harness::Queue queue;
  harness::Random random;
  double seconds = 0;
  for (const char* text : {"sgemm n=256", "sgemv n=256", "saxpy n=4096"}) {
    const harness::Problem problem = harness::ParseProblem(text);
    const harness::Data before = MakeData(problem, random);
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
