#include "runtime/cache/kernel_cache.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "core/immortal.hpp"
#include "expected/allocation.hpp"
#include "opencl/program.hpp"
#include "opencl/queries.hpp"
#include "runtime/cache/compiler.hpp"
#include "runtime/memory/host_block.hpp"
#include "runtime/memory/scratch.hpp"

namespace clblast {
namespace {

// OpenCL cannot tell us that the program has finished with a context, so the least recently used one goes.
constexpr size_t kMostContexts = 40;
// One for each device of a context. This bound is for programs that keep making new sub-devices.
constexpr size_t kMostCaches = 1024;

struct TableEntry {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  Counted<KernelCache> cache = {};
};

// Caches leave it by value, so that the driver releases them outside the lock.
class Table {
 public:
  // Without the lock, for a program that keeps to one device.
  Counted<KernelCache> FindIfFirst(cl_context context, cl_device_id device) {
    Slot* const first = first_.load(std::memory_order_acquire);
    if (first == nullptr) return {};
    Counted<KernelCache> cache = Counted<KernelCache>::TryJoin(*first);
    if (cache && first_.load(std::memory_order_acquire) == first && cache->IsFor(context, device)) [[likely]]
      return cache;
    return {};
  }

  Counted<KernelCache> Find(cl_context context, cl_device_id device) {
    const std::lock_guard lock(mutex_);
    return FindAndPromote(context, device);
  }

  // Gives the cache that is in the table afterwards, which is another thread's if that came first. `entry` is
  // left holding whatever is not wanted.
  Counted<KernelCache> Insert(TableEntry& entry) {
    const std::lock_guard lock(mutex_);
    if (auto raced = FindAndPromote(entry.context, entry.device)) return raced;
    count_ = std::min(count_ + 1, kMostCaches);
    std::swap(entries_[count_ - 1], entry);
    Promote(count_ - 1);
    return entries_.front().cache;
  }

  // Removes a cache of this context, or of any if that is null. Empty if there is none.
  Counted<KernelCache> RemoveOne(cl_context context) {
    const std::lock_guard lock(mutex_);
    for (size_t i = count_; i-- > 0;) {
      if (context == nullptr || entries_[i].context == context) return Remove(i);
    }
    return {};
  }

  // Likewise, of a context that is not among the most recently used.
  Counted<KernelCache> RemoveOneStale() {
    const std::lock_guard lock(mutex_);
    std::array<cl_context, kMostContexts> recent{};
    size_t recent_count = 0;
    for (size_t i = 0; i < count_; ++i) {
      if (std::ranges::find(recent, entries_[i].context) != recent.end()) continue;
      if (recent_count == kMostContexts) return Remove(i);
      recent[recent_count++] = entries_[i].context;
    }
    return {};
  }

 private:
  using Slot = Counted<KernelCache>::Slot;

  Counted<KernelCache> FindAndPromote(cl_context context, cl_device_id device) {
    for (size_t i = 0; i < count_; ++i) {
      if (entries_[i].context != context || entries_[i].device != device) continue;
      if (i > 0) Promote(i);
      return entries_.front().cache;
    }
    return {};
  }

  void Promote(size_t position) {
    std::rotate(entries_.data(), entries_.data() + position, entries_.data() + position + 1);
    PublishFirst();
  }

  Counted<KernelCache> Remove(size_t position) {
    std::rotate(entries_.data() + position, entries_.data() + position + 1, entries_.data() + count_);
    Counted<KernelCache> removed = std::exchange(entries_[--count_], {}).cache;
    PublishFirst();
    return removed;
  }

  void PublishFirst() { first_.store(entries_.front().cache.slot(), std::memory_order_release); }

  std::mutex mutex_;
  std::atomic<Slot*> first_ = nullptr;
  size_t count_ = 0;
  std::array<TableEntry, kMostCaches> entries_;  // Most recently used first.
};

Immortal<Table> table;

[[gnu::noinline]] Result<Counted<KernelCache>> Add(cl_context context, cl_device_id device,
                                                   ChooseTable choose) {
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParameterTable* const parameters, choose(facts));
  TRY_ASSIGN(opencl::Context retained_context, opencl::Retain(context));
  TRY_ASSIGN(opencl::DeviceReference retained_device, opencl::Retain(device));
  TableEntry entry{.context = context,
                   .device = device,
                   .cache = Counted(std::make_unique<KernelCache>(
                       std::move(retained_context), std::move(retained_device), facts, *parameters))};
  Counted<KernelCache> cache = table->Insert(entry);
  while (table->RemoveOneStale()) {
  }
  return cache;
}

// Counted, so that it ends even while other threads keep adding caches.
void Drop(cl_context context) {
  for (size_t dropped = 0; dropped < kMostCaches; ++dropped) {
    if (!table->RemoveOne(context)) return;
  }
}

}  // namespace

Result<Counted<KernelCache>> KernelCache::For(cl_context context, cl_device_id device, ChooseTable choose) {
  if (auto cache = table->FindIfFirst(context, device)) [[likely]]
    return cache;
  if (auto cache = table->Find(context, device)) return cache;
  return GuardAllocation([&] { return Add(context, device, choose); });
}

void KernelCache::DropContext(cl_context context) { Drop(context); }
void KernelCache::DropAll() { Drop(nullptr); }

KernelCache::KernelCache(opencl::Context context, opencl::DeviceReference device_id, const Device& device,
                         const ParameterTable& table)
    : context_(std::move(context)), device_id_(std::move(device_id)), device_(device), table_(table) {}

KernelCache::~KernelCache() {
  DropScratch(context_.get());
  ForgetEndedTransfers();
}

Status KernelCache::LoadParameters() {
  const std::lock_guard lock(mutex_);
  const unsigned overrides = override_count;
  TRY_ASSIGN(const AllParameters all, CurrentParameters(device_id_.get(), device_, table_));
  for (size_t precision = 0; precision < all.size(); ++precision) {
    for (size_t group = 0; group < table_.groups.size(); ++group) {
      for (size_t field = 0; field < kMostFields; ++field)
        parameters_[precision][group][field] = UsableParameter(all[precision][group][field]);
    }
  }
  overrides_seen_.store(overrides, std::memory_order_release);
  return {};
}

inline Result<CachedKernel*> KernelCache::Entry(const Variant& variant) {
  std::atomic<Kernels::value_type*>& shortcut = shortcuts_[VariantHash()(variant) % kShortcuts];
  Kernels::value_type* const known = shortcut.load(std::memory_order_acquire);
  if (known != nullptr && known->first == variant) return &known->second;
  return AddShortcut(variant, shortcut);
}

[[gnu::flatten]] Result<CachedKernel*> KernelCache::Get(const Variant& variant) {
  TRY_ASSIGN(CachedKernel* const entry, Entry(variant));
  if (!entry->is_built.load(std::memory_order_acquire)) [[unlikely]] {
    TRY(GuardAllocation([&] { return Build(variant, *entry); }));
  }
  return entry;
}

Result<std::atomic<Verdict>*> KernelCache::VerdictOn(const Variant& variant) {
  TRY_ASSIGN(CachedKernel* const entry, Entry(variant));
  return &entry->verdict;
}

[[gnu::noinline]] Result<CachedKernel*> KernelCache::AddShortcut(
    const Variant& variant, std::atomic<Kernels::value_type*>& shortcut) {
  const std::lock_guard lock(mutex_);
  return GuardAllocation([&]() -> Result<CachedKernel*> {
    Kernels::value_type& entry = *kernels_.try_emplace(variant).first;
    shortcut.store(&entry, std::memory_order_release);
    return &entry.second;
  });
}

[[gnu::noinline]] Status KernelCache::Build(const Variant& variant, CachedKernel& entry) {
  const std::lock_guard lock(entry.mutex);
  if (entry.is_built) return {};
  TRY_ASSIGN(opencl::Program program, Compile(context_.get(), device_id_.get(), variant));
  TRY_ASSIGN(opencl::Kernel kernel, opencl::CreateKernel(program.get(), variant.source->name));
  TRY_ASSIGN(const size_t group_size,
             opencl::Query<size_t>(kernel.get(), device_id_.get(), CL_KERNEL_WORK_GROUP_SIZE));
  TRY_ASSIGN(const cl_ulong local_bytes,
             opencl::Query<cl_ulong>(kernel.get(), device_id_.get(), CL_KERNEL_LOCAL_MEM_SIZE));
  entry.limits = {.max_group_size = static_cast<Index>(group_size),
                  .local_bytes = static_cast<Index>(local_bytes)};
  entry.kernel = std::move(kernel);
  entry.program = std::move(program);
  entry.is_built.store(true, std::memory_order_release);
  return {};
}

Status KernelCache::SetPointerArgument(cl_kernel kernel, cl_uint index, const Memory& pointer) {
  if (pointer.kind() == Memory::Kind::kSvm)
    return opencl::Check(opencl::SvmSetter()(kernel, index, pointer.handle()), opencl::kSetSvmArgument);
  opencl::PointerSetter set = usm_setter_.load(std::memory_order_relaxed);
  if (set == nullptr) {
    TRY_ASSIGN(set, opencl::FindUsmSetter(device_id_.get()));
    if (set == nullptr)
      return Fail(StatusCode::kInvalidOperation, opencl::kSetUsmArgument, "is not in the driver");
    usm_setter_.store(set, std::memory_order_relaxed);
  }
  return opencl::Check(set(kernel, index, pointer.handle()), opencl::kSetUsmArgument);
}

Status KernelCache::ShareBinaries() {
  const std::lock_guard lock(mutex_);
  return GuardAllocation([&]() -> Status {
    for (const auto& [variant, entry] : kernels_) {
      if (entry.is_built) TRY(KeepBinary(device_id_.get(), variant, entry.program.get()));
    }
    return {};
  });
}

}  // namespace clblast
