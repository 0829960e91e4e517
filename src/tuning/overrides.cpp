#include "tuning/overrides.hpp"

#include "routines/checks.hpp"
#include "runtime/parameter_store.hpp"

namespace clblast::tuning {
namespace {

Status CheckTarget(cl_device_id device, std::string_view kernel, Precision precision,
                   StatusCode unknown_kernel) {
  TRY(routines::RequirePointers({{"device", device}}));
  if (PositionOf(precision) == std::size(kPrecisions)) {
    return Fail(StatusCode::kInvalidValue, "precision", "is {}, which is not one of the five",
                static_cast<unsigned>(precision));
  }
  if (std::ranges::count(kParameters, kernel, &ParameterName::kernel) == 0)
    return Fail(unknown_kernel, "kernel_name", "names no kernel");
  return {};
}

}  // namespace

void MergeInto(ParameterMap& map, std::string_view kernel, const Parameters& values) {
  for (size_t i = 0; i < kParameters.size(); ++i) {
    if (kParameters[i].kernel == kernel) map[std::string(kParameters[i].name)] = values[i];
  }
}

Status Retrieve(cl_device_id device, std::string_view kernel, Precision precision, ParameterMap& map) {
  TRY(CheckTarget(device, kernel, precision, StatusCode::kDatabaseError));
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParametersByPrecision all, CurrentParameters(device, facts));
  MergeInto(map, kernel, all[PositionOf(precision)]);
  return {};
}

Status Override(cl_device_id device, std::string_view kernel, Precision precision, const ParameterMap& map) {
  TRY(CheckTarget(device, kernel, precision, StatusCode::kInvalidOverrideKernel));
  Parameters values{};
  for (size_t i = 0; i < kParameters.size(); ++i) {
    if (kParameters[i].kernel != kernel) continue;
    const auto found = map.find(std::string(kParameters[i].name));
    if (found == map.end())
      return Fail(StatusCode::kMissingOverrideParameter, kParameters[i].name.data(), "is missing");
    values[i] = found->second;
  }
  return OverrideKernel(device, precision, kernel, values);
}

}  // namespace clblast::tuning
