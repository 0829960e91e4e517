#include "runtime/call.hpp"

namespace clblast {

Status Call::RequireDouble() {
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(queue_, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const bool is_supported, Supports(device, precision_));
  if (!is_supported) return Fail(StatusCode::kNoDoublePrecision, "the device", "has no double precision");
  return {};
}

Status Call::Open() {
  if (cache_) return {};
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(queue_, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const auto properties, opencl::Query<cl_command_queue_properties>(queue_, CL_QUEUE_PROPERTIES));
  is_out_of_order_ = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  TRY_ASSIGN(cache_, KernelCache::For(context_, device));
  return cache_->RefreshParameters();
}

Result<KernelLimits> Call::LimitsOf(const Variant& variant) {
  TRY_ASSIGN(const CachedKernel* const cached, cache_->Get(variant));
  return cached->limits;
}

opencl::Placement Call::NextPlacement() const {
  return {.queue = queue_,
          .predecessor = is_out_of_order_ ? last_event_.get() : nullptr,
          .wants_event = is_out_of_order_ || caller_event_ != nullptr || scratch_.buffer != nullptr};
}

Status Call::Launch(const Variant& variant, Grid grid, const void* arguments, size_t bytes,
                    std::initializer_list<cl_mem> buffers) {
  TRY_ASSIGN(CachedKernel* const cached, cache_->Get(variant));
  cl_kernel kernel = cached->kernel.get();
  const std::lock_guard lock(cached->mutex);
  cl_uint index = 0;
  TRY(opencl::SetArgument(kernel, index++, bytes, arguments));
  for (const cl_mem& buffer : buffers) TRY(opencl::SetArgument(kernel, index++, sizeof(cl_mem), &buffer));
  TRY_ASSIGN(last_event_, opencl::EnqueueKernel(NextPlacement(), kernel, grid.groups, grid.group_size));
  return {};
}

Result<cl_mem> Call::LeaseScratch(size_t bytes) {
  if (scratch_.bytes < bytes) {
    TRY_ASSIGN(scratch_, TakeScratch(context_, OrderedQueue(), bytes));
  }
  return scratch_.buffer.get();
}

Result<cl_mem> Call::Upload(HostLease block, size_t bytes) {
  TRY_ASSIGN(cl_mem buffer, LeaseScratch(bytes));
  // The block gets the event first: whatever fails afterwards, it must outlast the transfer.
  TRY_ASSIGN(block->reader,
             opencl::EnqueueWrite(NextPlacement(), buffer, bytes, block->As<char>(bytes).data()));
  TRY_ASSIGN(last_event_, opencl::Retain(block->reader.get()));
  return buffer;
}

Status Call::End() {
  if (caller_event_ != nullptr && !last_event_) {
    TRY_ASSIGN(last_event_, opencl::EnqueueMarker(NextPlacement()));
  }
  if (scratch_.buffer && last_event_) {
    TRY_ASSIGN(opencl::Event last_use, opencl::Retain(last_event_.get()));
    ReturnScratch(std::move(scratch_), OrderedQueue(), std::move(last_use));
  }
  if (caller_event_ != nullptr) *caller_event_ = last_event_.release();
  return {};
}

}  // namespace clblast
