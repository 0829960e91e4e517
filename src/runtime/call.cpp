#include "runtime/call.hpp"

#include <algorithm>
#include <initializer_list>
#include <mutex>
#include <span>
#include <utility>

namespace clblast {

Status Call::Open(ChooseTable choose) {
  if (cache_) return {};
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(is_out_of_order_, opencl::IsOutOfOrder(queue()));
  TRY_ASSIGN(cache_, KernelCache::For(context(), device, choose));
  if (!execution_.waits.empty()) [[unlikely]]
    TRY(FlushWaits(execution_));
  return cache_->RefreshParameters();
}

void Call::ReadParameters(const ParameterGroup& group, std::span<Index> values) const {
  if (&group != tried_group_) return cache_->ReadParameters(precision_, group, values);
  for (size_t field = 0; field < values.size(); ++field)
    values[field] = UsableParameter((*tried_values_)[field]);
}

Result<KernelLimits> Call::LimitsOf(const Variant& variant) {
  TRY_ASSIGN(const CachedKernel* const cached, cache_->Get(variant));
  return cached->limits;
}

// The first command waits for the caller's events, and each later one for the one before it.
opencl::Placement Call::NextPlacement() {
  const bool uses_scratch = leased_.buffer != nullptr || held_.has_value();
  opencl::Placement placement{.queue = queue(),
                              .wants_event = is_out_of_order_ || execution_.wants_event || uses_scratch};
  if (!std::exchange(has_commands_, true)) {
    placement.waits = execution_.waits;
  } else if (is_out_of_order_) {
    predecessor_ = last_event_.get();
    placement.waits = {&predecessor_, 1};
  }
  return placement;
}

[[gnu::flatten]] Status Call::Launch(const Variant& variant, Grid grid, const void* arguments, size_t bytes,
                                     std::initializer_list<Memory> buffers) {
  TRY_ASSIGN(CachedKernel* const cached, cache_->Get(variant));
  cl_kernel kernel = cached->kernel.get();
  const std::lock_guard lock(cached->mutex);
  cl_uint index = 0;
  TRY(opencl::SetArgument(kernel, index++, bytes, arguments));
  for (const Memory& memory : buffers) {
    if (memory.kind() == Memory::Kind::kBuffer) [[likely]] {
      cl_mem buffer = memory.AsBuffer();
      TRY(opencl::SetArgument(kernel, index++, sizeof(cl_mem), &buffer));
    } else {
      TRY(cache_->SetPointerArgument(kernel, index++, memory));
    }
  }
  TRY_ASSIGN(last_event_, opencl::EnqueueKernel(NextPlacement(), kernel, Saturating(grid.groups).value(),
                                                static_cast<size_t>(grid.group_size)));
  has_launched_ = true;
  return {};
}

Result<cl_mem> Call::LeaseScratch(size_t bytes) {
  if (leased_.bytes < bytes) {
    TRY_ASSIGN(leased_, TakeScratch(context(), OrderedQueue(), bytes));
  }
  return leased_.buffer.get();
}

Result<cl_mem> Call::Hold(Scratch scratch) {
  if (!held_) held_.emplace();
  const auto unused =
      std::ranges::find(*held_, nullptr, [](const Scratch& held) { return held.buffer.get(); });
  if (unused == held_->end())
    return Fail(StatusCode::kUnexpectedError, "the call", "holds too many scratch buffers");
  *unused = std::move(scratch);
  return unused->buffer.get();
}

Result<Storage> Call::HoldScratch(size_t bytes) {
  TRY_ASSIGN(Scratch scratch, TakeScratch(context(), OrderedQueue(), bytes));
  TRY_ASSIGN(cl_mem buffer, Hold(std::move(scratch)));
  return Storage{.buffer = buffer, .allocation = buffer, .bytes = bytes, .element = precision_};
}

Result<cl_mem> Call::Upload(HostLease block, size_t bytes) {
  if (block->is_too_large_to_keep()) {
    TRY_ASSIGN(Scratch scratch, CopyToScratch(context(), block->As<char>(bytes).data(), bytes));
    return Hold(std::move(scratch));
  }
  TRY_ASSIGN(const Storage storage, HoldScratch(bytes));
  // The block gets the event first: whatever fails afterwards, it must outlast the transfer.
  TRY_ASSIGN(block->reader, opencl::EnqueueWrite(NextPlacement(), storage.buffer.AsBuffer(), bytes,
                                                 block->As<char>(bytes).data()));
  TRY_ASSIGN(last_event_, opencl::Retain(block->reader.get()));
  return storage.buffer.AsBuffer();
}

Status Call::GiveBack(Scratch& scratch) {
  if (!scratch.buffer || !last_event_) return {};
  TRY_ASSIGN(Event last_use, opencl::Retain(last_event_.get()));
  ReturnScratch(std::move(scratch), OrderedQueue(), std::move(last_use));
  return {};
}

// With nothing to do, a command stands in: as the event, and to hold back an in-order queue for the waits.
Status Call::EnqueueStandIn() {
  TRY(FlushWaits(execution_));
  TRY_ASSIGN(is_out_of_order_, opencl::IsOutOfOrder(queue()));
  if (!is_out_of_order_) {
    TRY_ASSIGN(last_event_, opencl::EnqueueMarker(NextPlacement()));
    return {};
  }
  // A marker would wait for every earlier command, which a kernel would not. PoCL's does even with a wait
  // list.
  static constexpr cl_int kAnyWord = 0;
  TRY_ASSIGN(cl_mem unread, LeaseScratch(sizeof kAnyWord));
  TRY_ASSIGN(last_event_, opencl::EnqueueWrite(NextPlacement(), unread, sizeof kAnyWord, &kAnyWord));
  return {};
}

Result<Event> Call::End() {
  if (!has_commands_ && (execution_.wants_event || !execution_.waits.empty())) TRY(EnqueueStandIn());
  if (leased_.buffer) TRY(GiveBack(leased_));
  if (held_) {
    for (Scratch& scratch : *held_) TRY(GiveBack(scratch));
  }
  if (!execution_.wants_event) last_event_.reset();
  return std::move(last_event_);
}

}  // namespace clblast
