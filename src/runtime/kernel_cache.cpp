#include "runtime/kernel_cache.hpp"

#include <algorithm>
#include <array>

#include "core/immortal.hpp"
#include "expected/allocation.hpp"
#include "opencl/program.hpp"
#include "opencl/queries.hpp"
#include "runtime/compiler.hpp"

namespace clblast {
namespace {

// OpenCL cannot tell us that the program has finished with a context, so the least recently used one goes.
constexpr size_t kMostContexts = 40;

struct TableEntry {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  std::shared_ptr<KernelCache> cache;
};

using Entries = std::array<TableEntry, kMostContexts>;

struct Table {
  std::mutex mutex;
  Entries entries;  // Most recently used first.
};

Immortal<Table> table;

// Needs the table's lock.
std::shared_ptr<KernelCache> FindAndPromote(cl_context context, cl_device_id device) {
  Entries& entries = table->entries;
  auto* found = std::ranges::find_if(
      entries, [&](const TableEntry& entry) { return entry.context == context && entry.device == device; });
  if (found == entries.end()) return nullptr;
  std::rotate(entries.begin(), found, found + 1);
  return entries.front().cache;
}

Result<std::shared_ptr<KernelCache>> Add(cl_context context, cl_device_id device, ChooseTable choose) {
  TRY_ASSIGN(const Device facts, DescribeDevice(device));
  TRY_ASSIGN(const ParameterTable* const parameters, choose(facts));
  TRY_ASSIGN(opencl::Context retained_context, opencl::Retain(context));
  TRY_ASSIGN(opencl::DeviceReference retained_device, opencl::Retain(device));
  // Declared before the lock, so that whichever cache it holds in the end is released outside it.
  TableEntry spare{context, device,
                   std::make_shared<KernelCache>(std::move(retained_context), std::move(retained_device),
                                                 facts, *parameters)};
  const std::lock_guard lock(table->mutex);
  if (auto raced = FindAndPromote(context, device)) return raced;
  std::swap(table->entries.back(), spare);
  return FindAndPromote(context, device);
}

template <typename Predicate>
void DropIf(const Predicate& is_dropped) {
  Entries dropped;  // Released outside the lock.
  const std::lock_guard lock(table->mutex);
  size_t kept = 0;
  for (size_t i = 0; i < kMostContexts; ++i) {
    std::swap(table->entries[i], is_dropped(table->entries[i]) ? dropped[i] : table->entries[kept++]);
  }
}

}  // namespace

Result<std::shared_ptr<KernelCache>> KernelCache::For(cl_context context, cl_device_id device,
                                                      ChooseTable choose) {
  {
    const std::lock_guard lock(table->mutex);
    if (auto cache = FindAndPromote(context, device)) return cache;
  }
  return GuardAllocation([&] { return Add(context, device, choose); });
}

void KernelCache::DropContext(cl_context context) {
  DropIf([&](const TableEntry& entry) { return entry.context == context; });
}

void KernelCache::DropAll() {
  DropIf([](const TableEntry&) { return true; });
}

KernelCache::KernelCache(opencl::Context context, opencl::DeviceReference device_id, const Device& device,
                         const ParameterTable& table)
    : context_(std::move(context)), device_id_(std::move(device_id)), device_(device), table_(table) {}

Status KernelCache::LoadParameters() {
  const std::lock_guard lock(mutex_);
  const unsigned overrides = override_count;
  TRY_ASSIGN(const AllParameters all, CurrentParameters(device_id_.get(), device_, table_));
  for (size_t precision = 0; precision < all.size(); ++precision) {
    for (size_t group = 0; group < table_.groups.size(); ++group) {
      std::copy(all[precision][group].begin(), all[precision][group].end(),
                parameters_[precision][group].begin());
    }
  }
  overrides_seen_.store(overrides, std::memory_order_release);
  return {};
}

Result<CachedKernel*> KernelCache::Get(const Variant& variant) {
  TRY_ASSIGN(CachedKernel* const entry, Entry(variant));
  if (!entry->is_built.load(std::memory_order_acquire)) [[unlikely]] {
    TRY(GuardAllocation([&] { return Build(variant, *entry); }));
  }
  return entry;
}

Result<CachedKernel*> KernelCache::Entry(const Variant& variant) {
  const std::lock_guard lock(mutex_);
  return GuardAllocation([&]() -> Result<CachedKernel*> { return &kernels_[variant]; });
}

Status KernelCache::Build(const Variant& variant, CachedKernel& entry) {
  const std::lock_guard lock(entry.mutex);
  if (entry.is_built) return {};
  TRY_ASSIGN(opencl::Program program, Compile(context_.get(), device_id_.get(), variant));
  TRY_ASSIGN(opencl::Kernel kernel, opencl::CreateKernel(program.get(), variant.source->name));
  TRY_ASSIGN(const size_t group_size,
             opencl::Query<size_t>(kernel.get(), device_id_.get(), CL_KERNEL_WORK_GROUP_SIZE));
  TRY_ASSIGN(const cl_ulong local_bytes,
             opencl::Query<cl_ulong>(kernel.get(), device_id_.get(), CL_KERNEL_LOCAL_MEM_SIZE));
  entry.limits = {static_cast<Index>(group_size), static_cast<Index>(local_bytes)};
  entry.kernel = std::move(kernel);
  entry.program = std::move(program);
  entry.is_built.store(true, std::memory_order_release);
  return {};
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
