#include "runtime/call.hpp"

namespace clblast {

Status Call::Open(ChooseTable choose) {
  if (cache_) return {};
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(const auto properties, opencl::Query<cl_command_queue_properties>(queue(), CL_QUEUE_PROPERTIES));
  is_out_of_order_ = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  TRY_ASSIGN(cache_, KernelCache::For(context(), device, choose));
  return cache_->RefreshParameters();
}

void Call::ReadParameters(const ParameterGroup& group, std::span<Index> values) const {
  constexpr size_t kLargest = size_t{1} << 20;
  const auto groups = cache_->parameter_table().groups;
  const auto position = static_cast<size_t>(std::ranges::find(groups, &group) - groups.begin());
  for (size_t field = 0; field < values.size(); ++field) {
    const size_t value =
        IsTrying(group) ? (*tried_values_)[field] : cache_->Parameter(precision_, position, field);
    values[field] = static_cast<Index>(std::clamp<size_t>(value, 1, kLargest));
  }
}

Result<KernelLimits> Call::LimitsOf(const Variant& variant) {
  TRY_ASSIGN(const CachedKernel* const cached, cache_->Get(variant));
  return cached->limits;
}

// The first command waits for the caller's events, and each later one for the one before it.
Result<opencl::Placement> Call::NextPlacement() {
  const bool uses_scratch = leased_.buffer != nullptr || held_count_ > 0;
  opencl::Placement placement{.queue = queue(),
                              .wants_event = is_out_of_order_ || execution_.wants_event || uses_scratch};
  if (!std::exchange(has_commands_, true)) {
    if (!execution_.waits.empty()) TRY(FlushWaits(execution_));
    placement.waits = execution_.waits;
  } else if (is_out_of_order_) {
    predecessor_ = last_event_.get();
    placement.waits = {&predecessor_, 1};
  }
  return placement;
}

Status Call::Launch(const Variant& variant, Grid grid, const void* arguments, size_t bytes,
                    std::initializer_list<cl_mem> buffers) {
  TRY_ASSIGN(CachedKernel* const cached, cache_->Get(variant));
  TRY_ASSIGN(const opencl::Placement placement, NextPlacement());
  cl_kernel kernel = cached->kernel.get();
  const std::lock_guard lock(cached->mutex);
  cl_uint index = 0;
  TRY(opencl::SetArgument(kernel, index++, bytes, arguments));
  for (const cl_mem& buffer : buffers) TRY(opencl::SetArgument(kernel, index++, sizeof(cl_mem), &buffer));
  TRY_ASSIGN(last_event_, opencl::EnqueueKernel(placement, kernel, Saturating(grid.groups).value(),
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

Result<Storage> Call::HoldScratch(size_t bytes) {
  if (held_count_ == kMostHeld)
    return Fail(StatusCode::kUnexpectedError, "the call", "holds too many scratch buffers");
  TRY_ASSIGN(held_[held_count_], TakeScratch(context(), OrderedQueue(), bytes));
  cl_mem buffer = held_[held_count_++].buffer.get();
  return Storage{.buffer = buffer, .allocation = buffer, .bytes = bytes, .element = precision_};
}

Result<cl_mem> Call::Upload(HostLease block, size_t bytes) {
  if (block->is_too_large_to_keep() && held_count_ < kMostHeld) {
    TRY_ASSIGN(held_[held_count_], CopyToScratch(context(), block->As<char>(bytes).data(), bytes));
    return held_[held_count_++].buffer.get();
  }
  TRY_ASSIGN(const Storage storage, HoldScratch(bytes));
  TRY_ASSIGN(const opencl::Placement placement, NextPlacement());
  // The block gets the event first: whatever fails afterwards, it must outlast the transfer.
  TRY_ASSIGN(block->reader,
             opencl::EnqueueWrite(placement, storage.buffer, bytes, block->As<char>(bytes).data()));
  TRY_ASSIGN(last_event_, opencl::Retain(block->reader.get()));
  return storage.buffer;
}

Status Call::GiveBack(Scratch& scratch) {
  TRY_ASSIGN(Event last_use, opencl::Retain(last_event_.get()));
  ReturnScratch(std::move(scratch), OrderedQueue(), std::move(last_use));
  return {};
}

Result<Event> Call::End() {
  // With nothing to do, a marker stands in: as the event, and to hold back an in-order queue for the waits.
  if (!has_commands_ && (execution_.wants_event || !execution_.waits.empty())) {
    TRY_ASSIGN(const opencl::Placement placement, NextPlacement());
    return opencl::EnqueueMarker(placement);
  }
  if (last_event_) {
    if (leased_.buffer) TRY(GiveBack(leased_));
    for (Scratch& scratch : std::span(held_).first(held_count_)) TRY(GiveBack(scratch));
  }
  if (!execution_.wants_event) last_event_.reset();
  return std::move(last_event_);
}

}  // namespace clblast
