// Loading the contenders. One that is missing is named and left out.
#include <filesystem>
#include <iostream>

#include "compare/suite.hpp"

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

}  // namespace

harness::Library LoadJudge() {
  for (const char* path : {OPENBLAS_FILE, REFERENCE_BLAS_FILE}) {
    if (fs::exists(path)) return harness::Library(path);
  }
  std::cerr << "With no other BLAS, results are checked against our own CBLAS in double precision.\n";
  return harness::Library(OUR_CBLAS_FILE);
}

Setup LoadContenders(const std::string& baseline, const std::vector<std::string>& without,
                     const Schedule& schedule) {
  // By default OpenBLAS's idle threads spin for tens of milliseconds, through the next contender's sample.
  setenv("OPENBLAS_THREAD_TIMEOUT", "22", 0);
  setenv("CLBLAST_OFFLOAD", "always", 1);
  // Ours is loaded first, so that it is what the CBLAS library's libclblast.so.1 stands for.
  const harness::Library ours(OURS_FILE);
  Setup setup{.builds = {},
              .our_cblas = harness::Library(OUR_CBLAS_FILE),
              .openblas = std::nullopt,
              .judge = LoadJudge(),
              .schedule = schedule,
              .queue = harness::Queue()};
  if (IsThere(kOpenBlas, OPENBLAS_FILE)) setup.openblas.emplace(OPENBLAS_FILE);
  const auto add = [&](const char* name, const char* in_words, const std::string& path) {
    if (std::ranges::count(without, name) == 0 && IsThere(in_words, path))
      setup.builds.push_back(
          {.name = name, .path = fs::absolute(path), .library = harness::Library(fs::absolute(path))});
  };
  add(kBaseline, "stock CLBlast", baseline);
  add(kThrowing, "the throwing control", THROWING_FILE);
  add(kOurs, "ours", OURS_FILE);
  return setup;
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
