// A program that uses every level, at each step of moving over from stock.
#include <unistd.h>

#include <filesystem>

#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// The library reads its environment once, so each step gets a copy of its own.
harness::Library LoadWithLevelsOnStock(const std::string& levels) {
  std::string folder = fs::temp_directory_path() / "clblast-migration-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
  const fs::path copy = fs::path(folder) / "libclblast.so.1";
  fs::copy_file(OURS_FILE, copy);
  harness::Library library(copy);
  setenv("CLBLAST_STOCK_LEVELS", levels.c_str(), 1);
  // Any routine's first call, even a refused one, reads it.
  (void)library.Bind(harness::ParseProblem("saxpy"), harness::Interface::kCpp, {}, nullptr)();
  unsetenv("CLBLAST_STOCK_LEVELS");
  fs::remove_all(folder);
  return library;
}

Outcome MeasureStep(Setup& setup, const std::string& levels) {
  std::vector<Build> builds{{kOurs, "", LoadWithLevelsOnStock(levels)}};
  std::ranges::copy_if(setup.builds, std::back_inserter(builds),
                       [](const Build& build) { return build.name == kBaseline; });
  Outcome outcome;
  std::deque<harness::DeviceData> buffers;
  std::map<std::string, std::vector<harness::BoundCall>> programs;
  for (const char* text : {"saxpy n=2000003", "sgemv n=1201", "sgemm n=301", "somatcopy n=1301 ta=t"}) {
    const harness::Problem problem = harness::ParseProblem(text);
    harness::Random random;
    const harness::Data before = MakeData(problem, random, true);
    const harness::Data expected = Expected(problem, before, setup.openblas);
    for (const Build& build : builds) {
      const harness::DeviceData& device = buffers.emplace_back(setup.queue, before);
      programs[build.name].push_back(
          build.library.Bind(problem, harness::Interface::kCpp, device.buffers(), setup.queue.pointer()));
      programs[build.name].back()();
      if (const auto mistake = FindMistake(problem, before, device.Download(setup.queue, before), expected))
        outcome.mistakes[build.name] = *mistake;
    }
  }
  std::vector<Contender> contenders;
  for (auto& program : programs) {
    const auto run = [&] {
      for (harness::BoundCall& call : program.second) call();
      return clFinish(setup.queue.get());
    };
    if (!outcome.mistakes.contains(program.first))
      contenders.push_back({program.first, [run](size_t calls) { return TimeCalls(calls, run); }});
  }
  if (!contenders.empty()) outcome.timings = TimeSideBySide(contenders, setup.schedule);
  return outcome;
}

}  // namespace

std::vector<Case> MigrationCases() {
  std::vector<Case> cases;
  for (const std::string levels : {"1,2,3,x", "2,3,x", "3,x", "x", ""}) {
    cases.push_back({"migration: one call of each level", "CLBLAST_STOCK_LEVELS=" + levels,
                     [levels](Setup& setup) { return MeasureStep(setup, levels); }});
  }
  return cases;
}

}  // namespace bench
