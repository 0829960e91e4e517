// clblast-tune: finds a device's best parameters and saves them where the library looks.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "opencl/devices.hpp"
#include "runtime/error_text.hpp"
#include "runtime/kernel_cache.hpp"
#include "tuning/candidates.hpp"
#include "tuning/overrides.hpp"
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

struct Job {
  const char* kernel;
  Sizes sizes;
  double weight;  // Its share of the time.
};

constexpr std::string_view kLetters = "sdczh";
constexpr Sizes kVector{1, 1 << 22};
constexpr Sizes kMatrix{2048, 2048};
constexpr std::array kJobs{Job{"Xgemm", {1024, 1024, 1024}, 8},
                           Job{"XgemmDirect", {256, 256, 256}, 3},
                           Job{"Xaxpy", kVector, 1},
                           Job{"Xdot", kVector, 1},
                           Job{"XgemvFast", kMatrix, 1},
                           Job{"XgemvFastRot", kMatrix, 1},
                           Job{"Xgemv", kMatrix, 1},
                           Job{"Xger", kMatrix, 1},
                           Job{"Copy", kMatrix, 1},
                           Job{"Pad", kMatrix, 1},
                           Job{"Padtranspose", kMatrix, 1},
                           Job{"Invert", {512, 512}, 1}};

template <typename T>
T OrThrow(Result<T> result) {
  if (!result) throw std::runtime_error(Describe(result.error()).data());
  return std::move(*result);
}

std::vector<std::pair<Precision, Job>> Plan(const Options& options, cl_device_id id, const Device& device) {
  std::vector<std::pair<Precision, Job>> plan;
  for (const std::string& letter : options.precisions) {
    const Precision precision = kPrecisions[kLetters.find(letter)];
    if (!OrThrow(Supports(id, precision))) continue;
    for (const Job& job : kJobs) {
      const bool is_wanted = options.kernels.empty() || std::ranges::count(options.kernels, job.kernel) > 0;
      if (is_wanted && !Candidates(job.kernel, device, precision).empty()) plan.emplace_back(precision, job);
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
  const TuningTarget target = OrThrow(TargetOf(id, device));
  const opencl::Context context = OrThrow(opencl::CreateContext(id));
  const opencl::Queue owned_queue = OrThrow(opencl::CreateQueue(context.get(), id));
  cl_command_queue queue = owned_queue.get();
  const auto plan = Plan(options, id, device);
  std::printf("Tuning %s (driver %s, %s kernels) for about %.0f s at most\n", target.device.c_str(),
              target.driver.c_str(), target.kernel_set.c_str(), options.seconds);

  const auto end = Clock::now() + std::chrono::duration<double>(options.seconds);
  double weight_left = 0;
  for (const auto& [precision, job] : plan) weight_left += job.weight;
  size_t number = 0;
  for (const auto& [precision, job] : plan) {
    if (number > 0 && Clock::now() > end) {
      std::printf("Out of time: the last %zu kernels are left as they were. Give more with --seconds.\n",
                  plan.size() - number);
      break;
    }
    std::array<char, 64> label{};
    std::snprintf(label.data(), label.size(), "[%zu/%zu] %c %-13s", ++number, plan.size(),
                  kLetters[PositionOf(precision)], job.kernel);
    const auto share =
        std::chrono::duration_cast<Clock::duration>((end - Clock::now()) * (job.weight / weight_left));
    weight_left -= job.weight;
    const auto show = [&](size_t done, size_t total) {
      if (isatty(STDERR_FILENO) != 0)
        std::fprintf(stderr, "%s candidate %zu of %zu\r", label.data(), done + 1, total);
    };
    const Finding finding =
        OrThrow(FindBest(&queue, {job.kernel, precision, job.sizes, 1, Clock::now() + share, show}));
    std::printf("%s %9.1f us -> %9.1f us, gain %.2fx (%zu timed, %zu rejected)\n", label.data(),
                finding.default_seconds * 1e6, finding.best_seconds * 1e6,
                finding.default_seconds / finding.best_seconds, finding.timed, finding.rejected);
    std::fflush(stdout);

    // Saved as it goes, so an interrupted run keeps what it found. With no rival timed there is nothing to
    // save.
    ParameterMap values;
    MergeInto(values, job.kernel, finding.best);
    if (finding.timed > 1)
      Save(options.file,
           {{target, static_cast<size_t>(precision), job.kernel, {values.begin(), values.end()}}});
  }
  std::printf("Saved in %s\n", options.file.c_str());
}

}  // namespace
}  // namespace clblast::tuning

int main(int argc, char** argv) try {
  using namespace clblast::tuning;  // NOLINT(google-build-using-namespace)
  Options options;
  std::vector<std::string> kernel_names;
  std::ranges::transform(kJobs, std::back_inserter(kernel_names), &Job::kernel);
  CLI::App app(
      "Tunes clblast-expected for one OpenCL device. Programs use the result from their next start.");
  app.option_defaults()->always_capture_default();
  app.add_option("--platform", options.platform, "Index of the OpenCL platform")->envname("CLBLAST_PLATFORM");
  app.add_option("--device", options.device, "Index of the device on it")->envname("CLBLAST_DEVICE");
  app.add_option("--precision", options.precisions, "The precisions to tune")
      ->delimiter(',')
      ->transform(CLI::IsMember(options.precisions, CLI::ignore_case));
  app.add_option("--kernel", options.kernels, "The kernels to tune; all by default")
      ->delimiter(',')
      ->transform(CLI::IsMember(kernel_names, CLI::ignore_case));
  app.add_option("--seconds", options.seconds, "The time to spend")->check(CLI::Range(1.0, 1e6));
  app.add_option("--file", options.file, "The tuning file to update");
  CLI11_PARSE(app, argc, argv);
  Tune(options);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-tune: %s\n", error.what());
  return 1;
}
