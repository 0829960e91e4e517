// A program that uses every level, at each step of moving over from stock.
#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

harness::Library LoadWithLevelsOnStock(const std::string& file, const std::string& levels) {
  // Any routine's first call, even a refused one, reads the variable. A blank one overrides a built-in list.
  return LoadCopy(file, {{"CLBLAST_STOCK_LEVELS", levels.empty() ? " " : levels}},
                  [](const harness::Library& copy) {
                    (void)copy.Bind(harness::ParseProblem("saxpy"), harness::Interface::kCpp, {}, nullptr)();
                  });
}

Outcome MeasureStep(Setup& setup, const std::string& levels) {
  if (std::string_view(STOCK_CLBLAST_FILE).empty()) return Skipped("stock CLBlast is missing");
  std::vector<Build> builds{{kOurs, "", LoadWithLevelsOnStock(OURS_FILE, levels)}};
  for (const Build& build : setup.builds) {
    if (build.name != kBaseline) continue;
    // An earlier build of this library must be at the same step.
    const bool is_stock = build.path == STOCK_CLBLAST_FILE;
    builds.push_back(is_stock ? build : Build{kBaseline, "", LoadWithLevelsOnStock(build.path, levels)});
  }
  Outcome outcome;
  std::deque<harness::DeviceData> buffers;
  std::map<std::string, std::vector<harness::BoundCall>> programs;
  for (const char* text : {"saxpy n=2000003", "sgemv n=1201", "sgemm n=301", "somatcopy n=1301 ta=t"}) {
    const harness::Problem problem = harness::ParseProblem(text);
    harness::Random random;
    const harness::Data before = MakeData(problem, random, /*is_steady=*/true);
    const harness::Data expected = Expected(problem, before, setup.judge);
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
    cases.push_back({.group = "migration: one call of each level",
                     .name = "CLBLAST_STOCK_LEVELS=" + levels,
                     .measure = [levels](Setup& setup) { return MeasureStep(setup, levels); },
                     .counts = false});
  }
  return cases;
}

}  // namespace bench
