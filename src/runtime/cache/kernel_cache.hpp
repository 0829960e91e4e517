// The kernels built for one device in one context, and the bounded table of those caches.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <span>
#include <unordered_map>

#include "opencl/shared_memory.hpp"
#include "runtime/cache/counted.hpp"
#include "runtime/cache/variant.hpp"
#include "runtime/parameters/parameter_store.hpp"

namespace clblast {

// On a kernel that must pass a self-check before it is used.
enum class Verdict { kUntried, kTrusted, kRejected };

struct CachedKernel {
  // Held while building, and from setting the arguments until the launch has copied them.
  std::mutex mutex;
  std::atomic<bool> is_built = false;
  opencl::Program program;
  opencl::Kernel kernel;
  KernelLimits limits{};
  std::atomic<Verdict> verdict = Verdict::kUntried;
};

class KernelCache {
 public:
  // Calls in progress share ownership, so eviction never pulls a kernel from under them.
  static Result<Counted<KernelCache>> For(cl_context context, cl_device_id device, ChooseTable choose);
  static void DropContext(cl_context context);
  static void DropAll();

  KernelCache(opencl::Context context, opencl::DeviceReference device_id, const Device& device,
              const ParameterTable& table);
  KernelCache(const KernelCache&) = delete;
  KernelCache& operator=(const KernelCache&) = delete;
  // Also lets go of the idle scratch and the events that would keep the context alive.
  ~KernelCache();

  [[nodiscard]] bool IsFor(cl_context context, cl_device_id device) const {
    return context_.get() == context && device_id_.get() == device;
  }
  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const ParameterTable& parameter_table() const { return table_; }

  // Takes up any override that has been made since the last call.
  Status RefreshParameters() {
    if (overrides_seen_.load(std::memory_order_acquire) == override_count.load()) return {};
    return LoadParameters();
  }

  // The first of a group's fields, made usable. A call may see an override half applied, which is harmless:
  // any mix of values is runnable.
  void ReadParameters(Precision precision, const ParameterGroup& group, std::span<Index> values) const {
    const auto position = std::ranges::find(table_.groups, &group) - table_.groups.begin();
    const auto& fields = parameters_[PositionOf(precision)][static_cast<size_t>(position)];
    for (size_t i = 0; i < values.size(); ++i) values[i] = fields[i].load(std::memory_order_relaxed);
  }

  // Builds on first use. A failed build is not remembered.
  Result<CachedKernel*> Get(const Variant& variant);

  // Builds nothing.
  Result<std::atomic<Verdict>*> VerdictOn(const Variant& variant);

  // For a kind of pointer that the device supports.
  Status SetPointerArgument(cl_kernel kernel, cl_uint index, const Memory& pointer);

  // Lets other contexts of the device start from the binaries of what this one has built.
  Status ShareBinaries();

 private:
  using Kernels = std::unordered_map<Variant, CachedKernel, VariantHash>;

  // Several times the variants that a program uses, so that few share a place.
  static constexpr size_t kShortcuts = 512;

  Status LoadParameters();
  Result<CachedKernel*> Entry(const Variant& variant);
  Result<CachedKernel*> AddShortcut(const Variant& variant, std::atomic<Kernels::value_type*>& shortcut);
  Status Build(const Variant& variant, CachedKernel& entry);

  // Retained, so that no other object can take over these handles while they are keys.
  opencl::Context context_;
  opencl::DeviceReference device_id_;
  Device device_;
  const ParameterTable& table_;
  std::atomic<std::int64_t> overrides_seen_ = -1;
  ByPrecisionAndGroup<std::atomic<std::int32_t>> parameters_{};
  std::atomic<opencl::PointerSetter> usm_setter_ = nullptr;  // Found on first use.
  std::mutex mutex_;
  Kernels kernels_;
  // By hash, the latest entry that was looked up. Entries never move or go, so a warm call needs no lock.
  std::array<std::atomic<Kernels::value_type*>, kShortcuts> shortcuts_{};
};

}  // namespace clblast
