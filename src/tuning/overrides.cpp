#include "tuning/overrides.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

#include "kernels/kernel_set.hpp"
#include "runtime/parameters/stock_parameters.hpp"
#include "tuning/search.hpp"

namespace clblast::tuning {
namespace {

Status CheckTarget(cl_device_id device, std::string_view kernel, Precision precision,
                   StatusCode unknown_kernel) {
  if (device == nullptr) return Fail(StatusCode::kInvalidValue, "device", Reason::kNullPointer);
  if (PositionOf(precision) == std::size(kPrecisions)) {
    return Fail(StatusCode::kInvalidValue, "precision", "is {}, which is not one of the five",
                static_cast<unsigned>(precision));
  }
  if (std::ranges::count(StockParameters(), kernel, &StockParameter::kernel) == 0)
    return Fail(unknown_kernel, "kernel_name", "names no kernel");
  return {};
}

// Null if stock's kernel stands for nothing in this set.
const ParameterGroup* GroupOf(const ParameterTable& table, std::string_view kernel) {
  for (const StockAlias& alias : StockAliases()) {
    if (alias.kernel_set == table.set_name && alias.stock_kernel == kernel)
      return table.groups[table.PositionOf(alias.group)];
  }
  return nullptr;
}

void MergeUsual(ParameterMap& map, std::string_view kernel) {
  for (const StockParameter& parameter : StockParameters()) {
    if (parameter.kernel == kernel) map[std::string(parameter.name)] = parameter.usual;
  }
}

void MergeOurs(ParameterMap& map, const ParameterTable& table, const ParameterGroup& group,
               const ParameterValues& values) {
  for (const StockAlias& alias : StockAliases()) {
    if (alias.kernel_set == table.set_name && alias.group == group.name)
      map[std::string(alias.stock_name)] = values[group.fields.PositionOf(alias.field)];
  }
}

}  // namespace

Status Retrieve(cl_device_id device, std::string_view kernel, Precision precision, ParameterMap& map) {
  TRY(CheckTarget(device, kernel, precision, StatusCode::kDatabaseError));
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParameterTable* const table, kernels::ChooseSet(facts));
  TRY_ASSIGN(const AllParameters all, CurrentParameters(device, facts, *table));
  TRY_ASSIGN(const TuningTarget target, TargetOf(device, *table));
  ParameterMap found;
  MergeUsual(found, kernel);
  if (const ParameterGroup* group = GroupOf(*table, kernel))
    MergeOurs(found, *table, *group, all[PositionOf(precision)][table->PositionOf(group->name)]);
  for (const TuningEntry& entry : StockEntries(device, target)) {
    if (entry.kernel != kernel || entry.precision != static_cast<size_t>(precision)) continue;
    for (const auto& [name, value] : entry.parameters) {
      if (found.contains(name)) found[name] = value;
    }
  }
  for (const auto& [name, value] : found) map[name] = value;
  return {};
}

Status Override(cl_device_id device, std::string_view kernel, Precision precision, const ParameterMap& map) {
  TRY(CheckTarget(device, kernel, precision, StatusCode::kInvalidOverrideKernel));
  TuningEntry entry{.target = {},
                    .precision = static_cast<size_t>(precision),
                    .kernel = std::string(kernel),
                    .parameters = {}};
  for (const StockParameter& parameter : StockParameters()) {
    if (parameter.kernel != kernel) continue;
    const auto given = map.find(std::string(parameter.name));
    if (given == map.end())
      return Fail(StatusCode::kMissingOverrideParameter, parameter.name.data(), "is missing");
    entry.parameters.insert(*given);
  }
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParameterTable* const table, kernels::ChooseSet(facts));
  TRY_ASSIGN(entry.target, TargetOf(device, *table));
  return AddOverride(device, entry);
}

bool IsOnlyForUs(std::string_view kernel, const ParameterMap& map) {
  return IsMeantForCpuSet(
      {.target = {}, .kernel = std::string(kernel), .parameters = {map.begin(), map.end()}});
}

Status Tune(const Execution& execution, std::string_view kernel, Precision precision, Sizes sizes,
            double fraction, ParameterMap& map) {
  TRY(RequireSupport(execution, precision));
  TRY(CheckSizes(sizes));
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(execution.queue, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParameterTable* const table, kernels::ChooseSet(facts));
  MergeUsual(map, kernel);
  const ParameterGroup* group = GroupOf(*table, kernel);
  if (group == nullptr) return {};
  TRY_ASSIGN(
      const Finding finding,
      FindBest(execution, {.group = *group, .precision = precision, .sizes = sizes, .fraction = fraction}));
  MergeOurs(map, *table, *group, finding.best);
  return {};
}

}  // namespace clblast::tuning
