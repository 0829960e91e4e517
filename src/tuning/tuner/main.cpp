// clblast-tune: finds a device's best parameters and saves them where the library looks.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "kernels/kernel_set.hpp"
#include "opencl/devices.hpp"
#include "runtime/error_text.hpp"
#include "runtime/stock_parameters.hpp"
#include "tuning/search.hpp"
#include "tuning/tuner/save.hpp"

namespace clblast::tuning {
namespace {

struct Options {
  size_t platform = 0;
  size_t device = 0;
  std::vector<std::string> precisions{"s", "d", "c", "z", "h"};
  std::vector<std::string> kernels;
  double seconds = 200;
  std::string file = TuningFilePath();
};

constexpr std::string_view kLetters = "sdczh";

template <typename T>
T OrThrow(Result<T> result) {
  if (!result) throw std::runtime_error(Describe(result.error()).data());
  return std::move(*result);
}

struct Job {
  Precision precision;
  const ParameterGroup* group;
};

// By its own name, or by that of a kernel of stock's that stands for it.
bool Names(const std::string& word, const ParameterGroup& group) {
  const auto is_word = [&](std::string_view name) {
    return CLI::detail::to_lower(std::string(name)) == CLI::detail::to_lower(word);
  };
  return is_word(group.name) || std::ranges::any_of(StockAliases(), [&](const StockAlias& alias) {
           return alias.group == group.name && is_word(alias.stock_kernel);
         });
}

std::vector<Job> Plan(const Options& options, cl_device_id id, const Device& device,
                      const ParameterTable& table) {
  std::vector<Job> plan;
  for (const std::string& letter : options.precisions) {
    const Precision precision = kPrecisions[kLetters.find(letter)];
    if (!OrThrow(Supports(id, precision))) continue;
    for (const ParameterGroup* group : table.groups) {
      const bool is_wanted =
          options.kernels.empty() ||
          std::ranges::any_of(options.kernels, [&](const std::string& word) { return Names(word, *group); });
      if (is_wanted && !CandidatesOf(*group, device, precision).empty())
        plan.push_back({.precision = precision, .group = group});
    }
  }
  if (plan.empty())
    throw std::runtime_error("none of these kernels and precisions has anything to tune on this device");
  return plan;
}

void Tune(const Options& options) {
  if (options.file.empty()) throw std::runtime_error("HOME is not set, so name a file with --file");
  // Finds out now, not after minutes of work, whether the file can be read and written.
  Save(options.file, {});
  cl_device_id id = OrThrow(opencl::FindDevice(options.platform, options.device));
  const Device device = OrThrow(DescribeDevice(id));
  const ParameterTable& table = *OrThrow(kernels::ChooseSet(device));
  const TuningTarget target = OrThrow(TargetOf(id, table));
  const opencl::Context context = OrThrow(opencl::CreateContext(id));
  const opencl::Queue owned_queue = OrThrow(opencl::CreateQueue(context.get(), id));
  const Execution execution{.queue = owned_queue.get(), .context = context.get()};
  const auto plan = Plan(options, id, device, table);
  std::printf("Tuning %s (driver %s, %s kernels) for about %.0f s at most\n", target.device.c_str(),
              target.driver.c_str(), target.kernel_set.c_str(), options.seconds);

  const auto end = Clock::now() + std::chrono::duration<double>(options.seconds);
  double weight_left = 0;
  for (const Job& job : plan) weight_left += job.group->exercise.weight;
  size_t number = 0;
  for (const auto& [precision, group] : plan) {
    const Exercise& job = group->exercise;
    if (number > 0 && Clock::now() > end) {
      std::printf("Out of time: the last %zu kernels are left as they were. Give more with --seconds.\n",
                  plan.size() - number);
      break;
    }
    std::array<char, 64> label{};
    std::snprintf(label.data(), label.size(), "[%zu/%zu] %c %-17s", ++number, plan.size(),
                  kLetters[PositionOf(precision)], group->name);
    const auto share =
        std::chrono::duration_cast<Clock::duration>((end - Clock::now()) * (job.weight / weight_left));
    weight_left -= job.weight;
    const auto show = [&](size_t done, size_t total) {
      if (isatty(STDERR_FILENO) != 0)
        std::fprintf(stderr, "%s candidate %zu of %zu\r", label.data(), done + 1, total);
    };
    const Finding finding = OrThrow(
        FindBest(execution, {.group = *group,
                             .precision = precision,
                             .sizes = {.m = job.m, .n = job.n, .k = job.k, .batch_count = job.batch_count},
                             .deadline = Clock::now() + share,
                             .on_progress = show}));
    std::printf("%s %9.1f us -> %9.1f us, gain %.2fx (%zu timed, %zu rejected)\n", label.data(),
                finding.default_seconds * 1e6, finding.best_seconds * 1e6,
                finding.default_seconds / finding.best_seconds, finding.timed, finding.rejected);
    std::fflush(stdout);

    // Saved as it goes, so an interrupted run keeps what it found. With no rival timed there is nothing to
    // save.
    TuningEntry entry{.target = target,
                      .precision = static_cast<size_t>(precision),
                      .kernel = group->name,
                      .parameters = {}};
    for (size_t field = 0; field < group->fields.size(); ++field)
      entry.parameters[std::string(group->fields[field])] = finding.best[field];
    if (finding.timed > 1) Save(options.file, {entry});
  }
  std::printf("Saved in %s\n", options.file.c_str());
}

}  // namespace
}  // namespace clblast::tuning

int main(int argc, char** argv) try {
  using namespace clblast::tuning;  // NOLINT(google-build-using-namespace)
  Options options;
  CLI::App app(
      "Tunes clblast-expected for one OpenCL device. Programs use the result from their next start.");
  app.option_defaults()->always_capture_default();
  app.add_option("--platform", options.platform, "Index of the OpenCL platform")->envname("CLBLAST_PLATFORM");
  app.add_option("--device", options.device, "Index of the device on it")->envname("CLBLAST_DEVICE");
  app.add_option("--precision", options.precisions, "The precisions to tune")
      ->delimiter(',')
      ->transform(CLI::IsMember(options.precisions, CLI::ignore_case));
  app.add_option("--kernel", options.kernels, "The kernels to tune; all by default")->delimiter(',');
  app.add_option("--seconds", options.seconds, "The time to spend")->check(CLI::Range(1.0, 1e6));
  app.add_option("--file", options.file, "The tuning file to update");
  CLI11_PARSE(app, argc, argv);
  Tune(options);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-tune: %s\n", error.what());
  return 1;
}
