#include "runtime/parameter_store.hpp"

#include <climits>
#include <forward_list>
#include <mutex>
#include <optional>

#include "core/immortal.hpp"
#include "expected/allocation.hpp"
#include "opencl/program.hpp"
#include "runtime/log.hpp"
#include "runtime/stock_parameters.hpp"

namespace clblast {
namespace {

struct Override {
  opencl::DeviceReference device;
  TuningEntry stock_entry;
};

struct Store {
  std::mutex mutex;
  std::forward_list<Override> overrides;
  std::optional<TuningFile> file;
};

Immortal<Store> store;

void Report(const std::string& problem) {
  if (CurrentLogLevel() != LogLevel::kSilent) Say("ignoring %s", problem.c_str());
}

size_t PrecisionPosition(const TuningEntry& entry) {
  return PositionOf(static_cast<Precision>(std::min<size_t>(entry.precision, INT_MAX)));
}

void ReportUnknown(const TuningEntry& entry, const std::string& name) {
  Report(entry.kernel + "'s " + name + " in precision " + std::to_string(entry.precision) +
         " in the tuning file: there is no such parameter");
}

void ReportUnknownStockNames(const TuningEntry& entry) {
  for (const auto& parameter : entry.parameters) {
    const auto is_it = [&](const StockParameter& known) {
      return known.kernel == entry.kernel && known.name == parameter.first;
    };
    if (std::ranges::none_of(StockParameters(), is_it) || PrecisionPosition(entry) == std::size(kPrecisions))
      ReportUnknown(entry, parameter.first);
  }
}

// Needs the store's lock.
const TuningFile& File() {
  if (!store->file) {
    const std::string path = TuningFilePath();
    TuningFile file = ReadTuningFile(path);
    if (!file.problem.empty()) Report("the tuning file " + path + ": " + file.problem);
    for (const TuningEntry& entry : file.stock_entries) ReportUnknownStockNames(entry);
    store->file = std::move(file);
  }
  return *store->file;
}

void Apply(const TuningEntry& entry, const ParameterTable& table, AllParameters& all) {
  const size_t precision = PrecisionPosition(entry);
  const size_t group = table.PositionOf(entry.kernel);
  const FieldNames fields = group < table.groups.size() ? table.groups[group]->fields : FieldNames();
  for (const auto& [name, value] : entry.parameters) {
    const size_t field = fields.PositionOf(name);
    if (field < fields.size() && precision < all.size()) {
      all[precision][group][field] = value;
    } else {
      ReportUnknown(entry, name);
    }
  }
}

}  // namespace

Result<TuningTarget> TargetOf(cl_device_id device_id, const ParameterTable& table) {
  TRY_ASSIGN(std::string name, opencl::DeviceText(device_id, CL_DEVICE_NAME));
  TRY_ASSIGN(std::string driver, opencl::DeviceText(device_id, CL_DRIVER_VERSION));
  return TuningTarget{.device = std::move(name), .driver = std::move(driver), .kernel_set = table.set_name};
}

Result<AllParameters> CurrentParameters(cl_device_id device_id, const Device& device,
                                        const ParameterTable& table) {
  return GuardAllocation([&]() -> Result<AllParameters> {
    AllParameters all{};
    for (const Precision precision : kPrecisions) {
      for (size_t group = 0; group < table.groups.size(); ++group)
        all[PositionOf(precision)][group] = table.groups[group]->defaults(device, precision);
    }
    TRY_ASSIGN(const TuningTarget target, TargetOf(device_id, table));
    const std::lock_guard lock(store->mutex);
    for (const TuningEntry& entry : File().entries) {
      if (entry.target == target) Apply(entry, table, all);
    }
    for (const Override& override : store->overrides) {
      if (override.device.get() != device_id || override.stock_entry.target != target) continue;
      for (const TuningEntry& entry : Translate(override.stock_entry).ours) Apply(entry, table, all);
    }
    return all;
  });
}

Status AddOverride(cl_device_id device_id, const TuningEntry& stock_entry) {
  TRY_ASSIGN(opencl::DeviceReference device, opencl::Retain(device_id));
  std::forward_list<Override> added;
  added.push_front({.device = std::move(device), .stock_entry = stock_entry});
  const std::lock_guard lock(store->mutex);
  store->overrides.remove_if([&](const Override& old) {
    return old.device.get() == device_id && old.stock_entry.precision == stock_entry.precision &&
           old.stock_entry.kernel == stock_entry.kernel;
  });
  store->overrides.splice_after(store->overrides.before_begin(), added);
  ++override_count;
  return {};
}

std::vector<TuningEntry> StockEntries(cl_device_id device_id, const TuningTarget& target) {
  std::vector<TuningEntry> entries;
  const std::lock_guard lock(store->mutex);
  for (const TuningEntry& entry : File().stock_entries) {
    if (entry.target == target) entries.push_back(entry);
  }
  for (const Override& override : store->overrides) {
    if (override.device.get() == device_id) entries.push_back(override.stock_entry);
  }
  return entries;
}

void ForgetTuningFile() {
  const std::lock_guard lock(store->mutex);
  store->file.reset();
}

}  // namespace clblast
