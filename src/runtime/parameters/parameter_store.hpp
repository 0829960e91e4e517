// Where a device's parameters come from: the defaults, then the tuning file, then the program's overrides.
#pragma once

#include <atomic>
#include <vector>

#include "runtime/parameters/parameters.hpp"

namespace clblast {

struct TuningEntry;
struct TuningTarget;

using AllParameters = ByPrecisionAndGroup<size_t>;

// Counts overrides, so that a cache can tell cheaply that its copy is stale.
inline std::atomic<unsigned> override_count = 0;

Result<AllParameters> CurrentParameters(cl_device_id device_id, const Device& device,
                                        const ParameterTable& table);

// The next three allocate, so call them under GuardAllocation.

// Overrides last as long as the process. The entry has stock's names.
Status AddOverride(cl_device_id device_id, const TuningEntry& stock_entry);

// What the file and the overrides hold for the device under stock's names. Later entries outrank earlier
// ones.
std::vector<TuningEntry> StockEntries(cl_device_id device_id, const TuningTarget& target);

Result<TuningTarget> TargetOf(cl_device_id device_id, const ParameterTable& table);

// The file is read again when it is next needed.
void ForgetTuningFile();

}  // namespace clblast
