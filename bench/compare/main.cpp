#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>

#include "compare/report.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

struct Options {
  Lineup lineup;
  std::string filter;
  std::vector<std::string> problems;
  std::string set = "default";
  unsigned seed = 1;
  Schedule schedule{.rounds = 3, .sample_seconds = 0.004, .warm_up_seconds = 0.04, .samples_per_turn = 3};
  std::string output = RESULTS_FOLDER;
  bool is_queued = false;
  bool guards = false;
  bool lists = false;
  std::string first_calls_of;
  std::vector<std::string> command;
};

void Declare(CLI::App& app, Options& options) {
  app.add_option("--set", options.set,
                 "default: a few minutes; headline: the README's figures, on seeded shapes; native: "
                 "mixed types, "
                 "groups, batched solves and pointers, on seeded shapes; wide: more routines and sizes; "
                 "shapes: both sides of "
                 "each change of algorithm; cblas: the CBLAS over a host BLAS, and under NumPy and Octave; "
                 "full: every operation, precision and interface on seeded shapes, worst first")
      ->check(CLI::IsMember({"default", "headline", "native", "wide", "shapes", "cblas", "full"}));
  app.add_option("--seed", options.seed, "The seed of the shapes");
  app.add_option("--filter", options.filter,
                 "Run the cases whose 'group: name' matches this regular expression");
  app.add_option("--case", options.problems,
                 "Time this problem instead, such as 'dgemm m=900 n=700 k=500 ta=t'");
  app.add_flag("--queued", options.is_queued,
               "Queue the calls of --case back to back, instead of waiting for each");
  app.add_flag("--list", options.lists, "Name the cases without running them");
  app.add_option("--peer", options.lineup.peers,
                 "A CBLAS library to compare with, in place of the system's OpenBLAS; may be repeated")
      ->check(CLI::ExistingFile);
  app.add_option("--ours", options.lineup.ours, "Any build of libclblast.so, in place of this one")
      ->check(CLI::ExistingFile);
  app.add_option("--baseline", options.lineup.baseline, "Any build of libclblast.so, in place of stock")
      ->check(CLI::ExistingFile);
  app.add_flag("--guard", options.guards, "Fail if any case is slower than the baseline beyond the noise");
  app.add_option("--without", options.lineup.without, "Leave these out")
      ->delimiter(',')
      ->check(CLI::IsMember({kBaseline, kThrowing, "peers"}));
  app.add_option("--rounds", options.schedule.rounds, "Turns of each contender; a turn is three samples")
      ->check(CLI::Range(1, 10000));
  app.add_option("--warm-up", options.schedule.warm_up_seconds, "Seconds of untimed calls before each turn")
      ->check(CLI::Range(0.0, 60.0));
  app.add_option("--output", options.output, "The folder for results.md, results.json and results.svg");
  app.add_option("--first-calls-of", options.first_calls_of)->group("");
}

std::vector<Case> CasesOf(const std::string& set, unsigned seed) {
  if (set == "headline") return HeadlineCases(seed);
  if (set == "native") return NativeCases(seed);
  if (set == "wide") return WideCases();
  if (set == "shapes") return ShapeCases();
  if (set == "cblas") return CblasCases();
  return set == "full" ? SweepCases(seed) : DefaultCases();
}

std::vector<Case> ChooseCases(const Options& options) {
  std::vector<Case> cases;
  for (const std::string& problem : options.problems) {
    cases.push_back(
        ProblemCase("your cases", problem, options.is_queued ? Metric::kThroughput : Metric::kCompletion));
  }
  if (cases.empty()) cases = CasesOf(options.set, options.seed);
  const std::regex filter(options.filter, std::regex::icase);
  std::erase_if(cases, [&](const Case& c) { return !std::regex_search(c.group + ": " + c.name, filter); });
  if (cases.empty()) throw std::invalid_argument("no case matches the filter; --list names them");
  return cases;
}

bool IsSlower(const Row& row) {
  const std::optional<double> gain = row.Gain(kBaseline);
  if (!gain) return false;
  const Timings& timings = row.outcome.timings;
  return 1 / *gain > 1.1 + timings.at(kBaseline).spread + timings.at(kOurs).spread;
}

void SortWorstFirst(Report& report) {
  const auto groups = report.Groups();
  const auto key = [&](const Row& row) {
    return std::pair(std::ranges::find(groups, row.group),
                     row.Gain(kPeer).value_or(row.Gain(kBaseline).value_or(INFINITY)));
  };
  std::ranges::stable_sort(report.rows, {}, key);
}

void Save(const fs::path& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

int Compare(const Options& options) {
  const std::vector<Case> cases = ChooseCases(options);
  if (options.lists) {
    for (const Case& c : cases) std::cout << c.group << ": " << c.name << '\n';
    return 0;
  }
  // With nothing to compare with, every guard would pass.
  if (options.guards && !fs::exists(options.lineup.baseline))
    throw std::invalid_argument("--guard needs a --baseline");
  const fs::path folder = options.output;
  fs::create_directories(folder);
  Setup setup = LoadContenders(options.lineup, options.schedule);
  Report report = StartReport(setup, options.command);

  std::string failures;
  for (const Case& c : cases) {
    std::cerr << '[' << report.rows.size() + 1 << '/' << cases.size() << "] " << c.group << ": " << c.name
              << std::endl;
    Row row{.group = c.group, .name = c.name, .outcome = c.measure(setup), .counts = c.counts};
    // A slowdown counts only if it shows three times running.
    for (int retry = 0; retry < 2 && options.guards && IsSlower(row); ++retry) row.outcome = c.measure(setup);
    if (options.guards && IsSlower(row)) failures += "Slower than the baseline: " + c.name + "\n";
    if (row.outcome.mistakes.contains(kOurs) || row.outcome.mistakes.contains(kThrowing))
      failures += "Wrong: " + c.name + "\n";
    report.rows.push_back(std::move(row));
  }
  if (options.set == "full") SortWorstFirst(report);

  const std::string tables = AsTables(report);
  std::cout << tables << '\n' << failures;
  Save(folder / "results.md", tables);
  Save(folder / "results.json", AsJson(report));
  Save(folder / "results.svg", AsChart(report));
  std::cout << "The tables, JSON and chart are in " << folder.string() << '\n';
  return failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  CLI::App app(
      "Times clblast-expected beside stock CLBlast, its own throwing control, a bare launch and host BLAS "
      "libraries.");
  bench::Options options;
  options.command.assign(argv + 1, argv + argc);
  bench::Declare(app, options);
  CLI11_PARSE(app, argc, argv);
  // These sets ask nothing about exceptions.
  if (options.set == "headline" || options.set == "native")
    options.lineup.without.emplace_back(bench::kThrowing);
  return options.first_calls_of.empty() ? bench::Compare(options)
                                        : bench::FirstCalls(options.first_calls_of, options.problems);
} catch (const std::exception& error) {
  std::cerr << "benchmark-compare: " << error.what() << '\n';
  return 2;
}
