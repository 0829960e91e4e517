// Compilation, kept apart from every other figure.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "compare/suite.hpp"
#include "harness/reference.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

std::optional<double> RunChild(const Build& build, const fs::path& folder) {
  std::string program = fs::read_symlink("/proc/self/exe");
  std::string flag = "--first-calls-of";
  std::string library = build.path;
  const std::array<char*, 4> arguments{program.data(), flag.data(), library.data(), nullptr};
  // The first entry of a name wins, so these override the inherited ones.
  std::string pocl_cache = "POCL_CACHE_DIR=" + folder.string();
  std::string other_caches = "XDG_CACHE_HOME=" + folder.string();
  std::string nvidia_cache = "CUDA_CACHE_DISABLE=1";
  std::vector<char*> environment{pocl_cache.data(), other_caches.data(), nvidia_cache.data()};
  for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
  environment.push_back(nullptr);

  const fs::path output = folder / "seconds";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  int status = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0 || waitpid(child, &status, 0) != child || status != 0) return std::nullopt;
  double seconds = 0;
  return std::ifstream(output) >> seconds ? std::optional(seconds) : std::nullopt;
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
  const harness::Library reference(REFERENCE_BLAS_FILE);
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
    if (FindMistake(problem, before, device.Download(queue, before), Expected(problem, before, reference)))
      return 1;
  }
  std::cout << seconds << '\n';
  return 0;
}

}  // namespace bench
