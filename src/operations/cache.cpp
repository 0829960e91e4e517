#include "operations/cache.hpp"

#include <array>

#include "kernels/kernel_set.hpp"
#include "runtime/cache/compiler.hpp"
#include "runtime/cache/kernel_cache.hpp"

namespace clblast::operations {
namespace {

Status BuildAndShare(cl_context context, cl_device_id device) {
  TRY_ASSIGN(const opencl::Queue owned_queue, opencl::CreateQueue(context, device));
  const Execution execution{.queue = owned_queue.get(), .context = context};
  std::array<char, 256> host{};
  TRY_ASSIGN(const opencl::Buffer zeros,
             opencl::CreateBuffer(context, host.size(), CL_MEM_COPY_HOST_PTR, host.data()));
  TRY_ASSIGN(const Counted<KernelCache> cache, KernelCache::For(context, device, kernels::ChooseSet));
  for (const Precision precision : kPrecisions) {
    TRY_ASSIGN(const bool is_supported, Supports(device, precision));
    if (!is_supported) continue;
    Call call(execution, precision);
    TRY_ASSIGN(const kernels::KernelSet* const set, kernels::Open(call));
    const Storage storage{
        .buffer = zeros.get(), .allocation = zeros.get(), .bytes = host.size(), .element = precision};
    for (const kernels::WarmUp warm_up : set->warm_ups) TRY(warm_up(call, storage));
  }
  TRY(opencl::Finish(execution.queue));
  return cache->ShareBinaries();
}

}  // namespace

void ClearCache() {
  KernelCache::DropAll();
  ForgetBinaries();
  ForgetTuningFile();
  DropScratch(nullptr);
  DropHostBlocks();
}

Status FillCache(cl_device_id device) {
  if (device == nullptr) return Fail(StatusCode::kInvalidValue, "device", Reason::kNullPointer);
  TRY_ASSIGN(const opencl::Context context, opencl::CreateContext(device));
  const auto built = Attempt([&] { return BuildAndShare(context.get(), device); });
  KernelCache::DropContext(context.get());
  if (!built) return Propagate(built.error());
  return {};
}

}  // namespace clblast::operations
