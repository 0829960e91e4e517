// clblast-tune: finds a device's best parameters and saves them where the library looks.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <future>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/kernel_set.hpp"
#include "opencl/devices.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "runtime/error_text.hpp"
#include "runtime/settings.hpp"
#include "tuning/search.hpp"
#include "tuning/tuner/plan.hpp"
#include "tuning/tuner/save.hpp"

namespace clblast::tuning {
namespace {

constexpr double kDefaultSeconds = 200;
constexpr double kMostSeconds = 1e6;

struct Options {
  size_t platform = 0;
  size_t device = 0;
  std::vector<std::string> precisions{"s", "d", "c", "z", "h"};
  std::vector<std::string> kernels;
  double seconds = kDefaultSeconds;
  std::string file = TuningFilePath();
};

// In the order of kPrecisions.
constexpr std::string_view kLetters = "sdczh";

template <typename T>
T OrThrow(Result<T> result) {
  if (!result) throw std::runtime_error(Describe(result.error()).data());
  return std::move(*result);
}

std::vector<Precision> SupportedPrecisions(const Options& options, cl_device_id device) {
  std::vector<Precision> precisions;
  for (const std::string& letter : options.precisions) {
    const Precision precision = kPrecisions[kLetters.find(letter)];
    if (OrThrow(Supports(device, precision))) precisions.push_back(precision);
  }
  return precisions;
}

std::string Label(const ParameterTable& table, const std::vector<Job>& plan, size_t number) {
  constexpr size_t kWidth = 42;
  const Job& job = plan[number];
  std::string label = "[" + std::to_string(number + 1) + "/" + std::to_string(plan.size()) + "] " +
                      kLetters[PositionOf(job.precision)] + " " + NamesOf(table, *job.group);
  label.resize(std::max(label.size(), kWidth), ' ');
  return label;
}

// Of the time that is left, by the weights of the jobs that are left.
Clock::time_point EndOfShare(std::span<const Job> jobs_left, Clock::time_point end) {
  double weight_left = 0;
  for (const Job& job : jobs_left) weight_left += job.group->exercise.weight;
  const Clock::time_point now = Clock::now();
  const double share = jobs_left.front().group->exercise.weight / weight_left;
  return now + std::chrono::duration_cast<Clock::duration>((end - now) * share);
}

void PrintFinding(const std::string& label, const Finding& finding) {
  constexpr double kMicro = 1e6;
  std::printf("%s %9.1f us -> %9.1f us, gain %.2fx (%s timed, %s rejected)\n", label.c_str(),
              finding.default_seconds * kMicro, finding.best_seconds * kMicro,
              finding.default_seconds / finding.best_seconds, std::to_string(finding.timed).c_str(),
              std::to_string(finding.rejected).c_str());
  std::fflush(stdout);
}

TuningEntry EntryOf(const TuningTarget& target, const Job& job, const ParameterValues& values) {
  TuningEntry entry{.target = target,
                    .precision = static_cast<size_t>(job.precision),
                    .kernel = job.group->name,
                    .parameters = {}};
  for (size_t field = 0; field < job.group->fields.size(); ++field)
    entry.parameters[std::string(job.group->fields[field])] = values[field];
  return entry;
}

void PrintEnding(const Options& options, size_t jobs_left, bool has_saved) {
  if (jobs_left > 0) {
    std::printf("Out of time: the last %s kernels are left as they were. Give more with --seconds.\n",
                std::to_string(jobs_left).c_str());
  }
  std::printf("%s in %s\n", has_saved ? "Saved" : "No values have changed", options.file.c_str());
  std::fflush(stdout);
}

void Tune(const Options& options) {
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                                   std::chrono::duration<double>(options.seconds));
  if (options.file.empty())
    throw std::runtime_error("there is no configuration folder, so name a file with --file");
  cl_device_id id = OrThrow(opencl::FindDevice(options.platform, options.device));
  const Device device = OrThrow(DescribeDevice(id));
  const ParameterTable& table = *OrThrow(kernels::ChooseSet(device));
  const TuningTarget target = OrThrow(TargetOf(id, table));
  const std::vector<Job> plan = Plan(device, table, SupportedPrecisions(options, id), options.kernels);
  // Finds out now, not after minutes of work, whether the file can be read and written.
  Save(options.file, {});
  const opencl::Context context = OrThrow(opencl::CreateContext(id));
  const opencl::Queue queue = OrThrow(opencl::CreateQueue(context.get(), id));
  const Execution execution{.queue = queue.get(), .context = context.get()};
  std::printf("Tuning %s (driver %s, %s kernels) for %g s at most\n", target.device.c_str(),
              target.driver.c_str(), target.kernel_set.c_str(), options.seconds);

  bool has_saved = false;
  for (size_t number = 0; number < plan.size(); ++number) {
    const Job& job = plan[number];
    const std::string label = Label(table, plan, number);
    const auto show_progress = [&](size_t done, size_t total) {
      if (!platform::StderrIsTerminal()) return;
      std::fprintf(stderr, "%s candidate %s of %s\r", label.c_str(), std::to_string(done + 1).c_str(),
                   std::to_string(total).c_str());
    };
    const Search search{.group = *job.group,
                        .precision = job.precision,
                        .sizes = SizesOf(job.group->exercise),
                        .deadline = EndOfShare(std::span(plan).subspan(number), end),
                        .on_progress = show_progress};
    std::future<Finding> found =
        std::async(std::launch::async, [&] { return OrThrow(FindBest(execution, search)); });
    if (found.wait_until(end) == std::future_status::timeout) {
      // Nothing can interrupt a driver that is compiling, and destructors would wait for it.
      PrintEnding(options, plan.size() - number, has_saved);
      std::_Exit(EXIT_SUCCESS);
    }
    const Finding finding = found.get();
    PrintFinding(label, finding);
    // With no rival timed there is nothing to save. Saving as it goes lets an interrupted run keep its
    // results.
    if (finding.timed == 1) continue;
    Save(options.file, {EntryOf(target, job, finding.best)});
    has_saved = true;
  }
  PrintEnding(options, /*jobs_left=*/0, has_saved);
}

// CLI11's own reading of variables would not trim them.
void AddIndex(CLI::App& app, const char* flag, size_t& index, const std::string& description,
              const char* variable) {
  CLI::Option* option = app.add_option(flag, index, description + "; " + variable + " sets the default");
  if (const char* value = EnvironmentVariable(variable)) option->default_str(value)->force_callback();
}

int Main(std::vector<std::string> arguments) {
  Options options;
  CLI::App app("Tunes clblast-expected for one OpenCL device. Programs use the result from their next start.",
               "clblast-tune");
  app.option_defaults()->always_capture_default();
  AddIndex(app, "--platform", options.platform, "Index of the OpenCL platform", "CLBLAST_PLATFORM");
  AddIndex(app, "--device", options.device, "Index of the device on it", "CLBLAST_DEVICE");
  app.add_option("--precision", options.precisions, "The precisions to tune")
      ->delimiter(',')
      ->transform(CLI::IsMember(options.precisions, CLI::ignore_case));
  app.add_option("--kernel", options.kernels, "The kernels to tune, by our names or stock's; all by default")
      ->delimiter(',');
  app.add_option("--seconds", options.seconds, "The most time to take, compiling included")
      ->check(CLI::Range(1.0, kMostSeconds));
  app.add_option("--file", options.file, "The tuning file to update");
  // CLI11 takes a list from its end, and without the program's name.
  std::ranges::reverse(arguments);
  if (!arguments.empty()) arguments.pop_back();
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  Tune(options);
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace clblast::tuning

int main(int argc, char** argv) try {
  return clblast::tuning::Main(clblast::platform::ProgramArguments(argc, argv));
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-tune: %s\n", error.what());
  return EXIT_FAILURE;
}
