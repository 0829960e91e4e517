#include "runtime/parameter_store.hpp"

#include <climits>
#include <forward_list>
#include <mutex>
#include <optional>

#include "core/immortal.hpp"
#include "expected/allocation.hpp"
#include "opencl/program.hpp"
#include "runtime/log.hpp"
#include "runtime/tuning_file.hpp"

namespace clblast {
namespace {

struct Overrides {
  opencl::DeviceReference device;
  std::array<std::array<std::optional<size_t>, kParameters.size()>, std::size(kPrecisions)> values;
};

struct Store {
  std::mutex mutex;
  std::forward_list<Overrides> overrides;
  std::optional<std::vector<TuningEntry>> file_entries;
};

Immortal<Store> store;

void Report(const std::string& problem) {
  if (CurrentLogLevel() != LogLevel::kSilent) Say("ignoring %s", problem.c_str());
}

// These two need the store's lock.
const std::vector<TuningEntry>& FileEntries() {
  if (!store->file_entries) {
    const std::string path = TuningFilePath();
    TuningFile file = ReadTuningFile(path);
    if (!file.problem.empty()) Report("the tuning file " + path + ": " + file.problem);
    store->file_entries = std::move(file.entries);
  }
  return *store->file_entries;
}

Overrides* FindOverrides(cl_device_id device) {
  const auto found =
      std::ranges::find(store->overrides, device, [](const Overrides& o) { return o.device.get(); });
  return found == store->overrides.end() ? nullptr : &*found;
}

void Apply(const TuningEntry& entry, ParametersByPrecision& all) {
  const size_t position = PositionOf(static_cast<Precision>(std::min<size_t>(entry.precision, INT_MAX)));
  for (const auto& parameter : entry.parameters) {
    const auto* known = std::ranges::find_if(kParameters, [&](const ParameterName& p) {
      return p.kernel == entry.kernel && p.name == parameter.first;
    });
    if (known != kParameters.end() && position < all.size()) {
      all[position][known - kParameters.begin()] = parameter.second;
    } else {
      Report(entry.kernel + "'s " + parameter.first + " in precision " + std::to_string(entry.precision) +
             " in the tuning file: there is no such parameter");
    }
  }
}

}  // namespace

Result<TuningTarget> TargetOf(cl_device_id device_id, const Device& device) {
  TRY_ASSIGN(std::string name, opencl::DeviceText(device_id, CL_DEVICE_NAME));
  TRY_ASSIGN(std::string driver, opencl::DeviceText(device_id, CL_DRIVER_VERSION));
  return TuningTarget{std::move(name), std::move(driver), device.uses_gpu_kernels ? "gpu" : "cpu"};
}

Result<ParametersByPrecision> CurrentParameters(cl_device_id device_id, const Device& device) {
  return GuardAllocation([&]() -> Result<ParametersByPrecision> {
    ParametersByPrecision all{};
    for (const Precision precision : kPrecisions)
      all[PositionOf(precision)] = DefaultParameters(device, precision);
    TRY_ASSIGN(const TuningTarget target, TargetOf(device_id, device));
    const std::lock_guard lock(store->mutex);
    for (const TuningEntry& entry : FileEntries()) {
      if (entry.target == target) Apply(entry, all);
    }
    const Overrides* overrides = FindOverrides(device_id);
    for (size_t p = 0; overrides != nullptr && p < all.size(); ++p) {
      for (size_t i = 0; i < kParameters.size(); ++i) all[p][i] = overrides->values[p][i].value_or(all[p][i]);
    }
    return all;
  });
}

Status OverrideKernel(cl_device_id device_id, Precision precision, std::string_view kernel,
                      const Parameters& values) {
  return GuardAllocation([&]() -> Status {
    const std::lock_guard lock(store->mutex);
    Overrides* overrides = FindOverrides(device_id);
    if (overrides == nullptr) {
      TRY_ASSIGN(opencl::DeviceReference reference, opencl::Retain(device_id));
      overrides = &store->overrides.emplace_front();
      overrides->device = std::move(reference);
    }
    for (size_t i = 0; i < kParameters.size(); ++i) {
      if (kParameters[i].kernel == kernel) overrides->values[PositionOf(precision)][i] = values[i];
    }
    ++override_count;
    return {};
  });
}

void ForgetTuningFile() {
  const std::lock_guard lock(store->mutex);
  store->file_entries.reset();
}

}  // namespace clblast
