// Loading the contenders. One that is missing is named and left out.
#include <filesystem>
#include <iostream>
#include <regex>

#include "compare/suite.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers have it.

namespace bench {
namespace {

namespace fs = std::filesystem;

// Each setting, as it was before.
Settings Apply(const Settings& settings) {
  Settings before;
  for (const auto& [name, value] : settings) {
    const char* was = std::getenv(name.c_str());
    before[name] = was != nullptr ? was : "";
    if (value.empty()) {
      unsetenv(name.c_str());
    } else {
      setenv(name.c_str(), value.c_str(), 1);
    }
  }
  return before;
}

bool IsThere(const std::string& contender, const std::string& path) {
  if (fs::exists(path)) return true;
  std::cerr << "Skipping " << contender << ", which is missing.\n";
  return false;
}

Settings InheritedSettings() {
  const std::regex setting("((?:CLBLAST|POCL|OPENBLAS|GOTO|BLIS|MKL|OMP|GOMP|KMP)_[^=]*)=(.*)");
  Settings settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::cmatch parts; std::regex_match(*entry, parts, setting)) settings[parts[1]] = parts[2];
  }
  return settings;
}

Settings MakeOwnSettings() {
  Settings settings{{"CLBLAST_OFFLOAD", "always"}};
  // The judge is in this process, and its idle threads would spin for tens of milliseconds, into a sample.
  if (std::getenv("OPENBLAS_THREAD_TIMEOUT") == nullptr) settings["OPENBLAS_THREAD_TIMEOUT"] = "22";
  Apply(settings);
  return settings;
}

std::vector<std::string> PeerFiles(const Lineup& lineup) {
  if (std::ranges::count(lineup.without, "peers") > 0) return {};
  if (lineup.peers.empty() && IsThere(kOpenBlas, OPENBLAS_FILE)) return {OPENBLAS_FILE};
  std::vector<std::string> files;
  for (const std::string& peer : lineup.peers) files.push_back(fs::absolute(peer));
  return files;
}

std::vector<Build> LoadBuilds(const Lineup& lineup) {
  std::vector<Build> builds;
  const auto add = [&](const char* name, const char* in_words, const std::string& path) {
    if (std::ranges::count(lineup.without, name) == 0 && IsThere(in_words, path))
      builds.push_back(
          {.name = name, .path = fs::absolute(path), .library = harness::Library(fs::absolute(path))});
  };
  add(kBaseline, "stock CLBlast", lineup.baseline);
  // It is a control only for the source that it was built from.
  if (lineup.ours == OURS_FILE) add(kThrowing, "the throwing control", THROWING_FILE);
  add(kOurs, "ours", lineup.ours);
  return builds;
}

}  // namespace

harness::Library LoadJudge() {
  for (const char* path : {OPENBLAS_FILE, REFERENCE_BLAS_FILE}) {
    if (fs::exists(path)) return harness::Library(path);
  }
  std::cerr << "With no other BLAS, results are checked against our own CBLAS in double precision.\n";
  return harness::Library(OUR_CBLAS_FILE);
}

Setup LoadContenders(const Lineup& lineup, const Schedule& schedule) {
  // In this order: the peers start before any thread does, and before the environment changes.
  return {.shared = SharedOperands(),
          .peers = StartPeers(PeerFiles(lineup)),
          .inherited = InheritedSettings(),
          .made = MakeOwnSettings(),
          .builds = LoadBuilds(lineup),
          .judge = LoadJudge(),
          .schedule = schedule,
          .queue = harness::Queue()};
}

harness::Library LoadCopy(const std::string& path, const Settings& settings,
                          const std::function<void(const harness::Library&)>& first_call) {
  std::string folder = fs::temp_directory_path() / "clblast-copy-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
  const fs::path copy = folder / fs::path(path).filename();
  fs::copy_file(path, copy);
  harness::Library library(copy);
  const Settings before = Apply(settings);
  first_call(library);
  Apply(before);
  fs::remove_all(folder);
  return library;
}

}  // namespace bench
