#include "runtime/parameters/parameter_store.hpp"

#include <algorithm>
#include <climits>
#include <forward_list>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/immortal.hpp"
#include "expected/allocation.hpp"
#include "opencl/program.hpp"
#include "runtime/parameters/stock_parameters.hpp"
#include "runtime/settings.hpp"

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
  std::string file_path;
};

Immortal<Store> store;

// The number of precisions if the entry's is none of them.
size_t PrecisionPosition(const TuningEntry& entry) {
  return PositionOf(static_cast<Precision>(std::min<size_t>(entry.precision, INT_MAX)));
}

// Needs the store's lock.
const TuningFile& File() {
  if (!store->file) {
    store->file_path = TuningFilePath();
    store->file = ReadTuningFile(store->file_path);
  }
  return *store->file;
}

// Null if there is no such parameter.
size_t* PlaceOf(const TuningEntry& entry, const std::string& name, const ParameterTable& table,
                AllParameters& all) {
  const size_t precision = PrecisionPosition(entry);
  const size_t group = table.PositionOf(entry.kernel);
  if (precision == all.size() || group == table.groups.size()) return nullptr;
  const FieldNames fields = table.groups[group]->fields;
  const size_t field = fields.PositionOf(name);
  return field < fields.size() ? &all[precision][group][field] : nullptr;
}

// Keeps the first of them in `unknown`.
void NoteUnknown(const TuningEntry& entry, const std::string& name, std::string& unknown) {
  if (!unknown.empty()) return;
  unknown = "there is no such parameter as " + entry.kernel + "'s " + name + " in precision " +
            std::to_string(entry.precision);
}

void Apply(const TuningEntry& entry, const ParameterTable& table, AllParameters& all, std::string& unknown) {
  for (const auto& [name, value] : entry.parameters) {
    if (size_t* place = PlaceOf(entry, name, table, all)) {
      *place = value;
    } else {
      NoteUnknown(entry, name, unknown);
    }
  }
}

void CheckStockNames(const TuningEntry& entry, std::string& unknown) {
  const bool has_precision = PrecisionPosition(entry) < std::size(kPrecisions);
  for (const auto& parameter : entry.parameters) {
    const auto is_it = [&](const StockParameter& known) {
      return known.kernel == entry.kernel && known.name == parameter.first;
    };
    if (!has_precision || std::ranges::none_of(StockParameters(), is_it))
      NoteUnknown(entry, parameter.first, unknown);
  }
}

// Needs the store's lock. However much is wrong with the file, it gets one line.
void ApplyFile(const TuningTarget& target, const ParameterTable& table, AllParameters& all) {
  const TuningFile& file = File();
  std::string remark = file.remark;
  for (const TuningEntry& entry : file.entries) {
    if (entry.target == target) Apply(entry, table, all, remark);
  }
  for (const TuningEntry& entry : file.stock_entries) {
    if (entry.target == target) CheckStockNames(entry, remark);
  }
  if (!file.problem.empty())
    ComplainOnce("ignoring the tuning file " + store->file_path + ": " + file.problem);
  if (!remark.empty()) ComplainOnce("ignoring a part of the tuning file " + store->file_path + ": " + remark);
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
    ApplyFile(target, table, all);
    std::string unknown;  // Stays empty: every alias names a parameter.
    for (const Override& override : store->overrides) {
      if (override.device.get() != device_id || override.stock_entry.target != target) continue;
      for (const TuningEntry& entry : Translate(override.stock_entry).ours) Apply(entry, table, all, unknown);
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
