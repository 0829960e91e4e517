#include "api/cblas/staging/device.hpp"

#include <atomic>
#include <optional>
#include <string_view>

#include "api/cblas/rank.hpp"
#include "core/text_buffer.hpp"
#include "opencl/devices.hpp"
#include "opencl/queries.hpp"
#include "platform/signals.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {
namespace {

using opencl::ShortText;

std::atomic<bool> have_drivers_started = false;

Result<std::optional<size_t>> IndexFrom(const char* variable) {
  const char* value = EnvironmentVariable(variable);
  if (value == nullptr) return std::optional<size_t>();
  if (const std::optional<size_t> index = AsWholeNumber(value)) return index;
  return Fail(StatusCode::kInvalidValue, variable, "must be a whole number from 0 up");
}

Result<bool> IsGpu(cl_device_id device) {
  TRY_ASSIGN(const auto type, opencl::Query<cl_device_type>(device, CL_DEVICE_TYPE));
  return (type & CL_DEVICE_TYPE_GPU) != 0;
}

Result<ChosenDevice> DeviceAt(size_t platform, size_t index) {
  TRY_ASSIGN(cl_device_id id, opencl::FindDevice(platform, index));
  TRY_ASSIGN(const bool is_gpu, IsGpu(id));
  TRY_ASSIGN(const ShortText version, opencl::Query<ShortText>(id, CL_DEVICE_VERSION));
  const std::string_view text = version.data();
  const bool is_pocl = text.find("PoCL") != text.npos || text.find("pocl") != text.npos;
  return ChosenDevice{
      .id = id, .platform = platform, .index = index, .is_gpu = is_gpu, .runs_linker = is_pocl && !is_gpu};
}

// The ranks of a machine take the platform's GPUs in turn. Without any, it is the first device.
Result<ChosenDevice> DefaultOn(size_t platform) {
  TRY_ASSIGN(const auto devices, opencl::ListDevices(platform));
  opencl::HandleList<size_t> gpus;
  for (size_t index = 0; index < devices.all().size(); ++index) {
    TRY_ASSIGN(const bool is_gpu, IsGpu(devices.handles[index]));
    if (is_gpu) gpus.handles[gpus.count++] = index;
  }
  const size_t turn = FindRank().value_or(Rank{}).on_machine;
  return DeviceAt(platform, gpus.count == 0 ? 0 : gpus.handles[turn % gpus.count]);
}

// One platform's GPUs alone take turns, since two drivers may list the same card.
Result<ChosenDevice> DefaultDevice() {
  TRY_ASSIGN(const auto platforms, opencl::ListPlatforms());
  auto best = Attempt([] { return DefaultOn(0); });
  for (size_t platform = 1; platform < platforms.all().size() && !(best && best->is_gpu); ++platform) {
    const auto next = Attempt([&] { return DefaultOn(platform); });
    if (next && (!best || next->is_gpu)) best = next;
  }
  if (!best) return Propagate(best.error());
  return *best;
}

Result<ChosenDevice> ChooseDevice() {
  const platform::BlockedSignals blocked(platform::Signals::kAll);
  [[maybe_unused]] const platform::KeptSignalHandlers kept;
  TRY_ASSIGN(const std::optional<size_t> platform, IndexFrom("CLBLAST_PLATFORM"));
  TRY_ASSIGN(const std::optional<size_t> index, IndexFrom("CLBLAST_DEVICE"));
  have_drivers_started = true;
  if (!platform && !index) return DefaultDevice();
  TRY_ASSIGN(ChosenDevice device, index ? DeviceAt(platform.value_or(0), *index) : DefaultOn(*platform));
  device.is_named = true;
  return device;
}

}  // namespace

Result<ChosenDevice> TheDevice() {
  static const auto kChosen = Attempt(ChooseDevice);
  if (!kChosen) return Propagate(kChosen.error());
  return *kChosen;
}

bool HaveDriversStarted() { return have_drivers_started; }

Status LogDevice(const ChosenDevice& device) {
  if (CurrentLogLevel() != LogLevel::kCalls) return {};
  TRY_ASSIGN(const ShortText name, opencl::Query<ShortText>(device.id, CL_DEVICE_NAME));
  TextBuffer line;
  if (const std::optional<Rank> rank = FindRank()) {
    line << "rank " << rank->in_job;
  } else {
    line << "the CBLAS";
  }
  line << " uses device " << device.index << " of platform " << device.platform << ", " << name.data();
  Say("%s", line.data());
  return {};
}

}  // namespace clblast::cblas
