#include "runtime/execution.hpp"

#include <span>

#include "opencl/commands.hpp"
#include "runtime/device.hpp"

namespace clblast {

Status RequireDouble(cl_command_queue queue) {
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(queue, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const bool is_supported, Supports(device, Precision::kDouble));
  if (!is_supported) return Fail(StatusCode::kNoDoublePrecision, "the device", "has no double precision");
  return {};
}

Status CheckWaits(cl_context context, std::span<const cl_event> waits) {
  for (cl_event event : waits) {
    TRY_ASSIGN(cl_context own, opencl::Query<cl_context>(event, CL_EVENT_CONTEXT));
    if (own != context)
      return Fail(StatusCode::kInvalidEventWaitList, "an event of the wait list", Reason::kOtherContext);
  }
  return {};
}

Status FlushWaits(const Execution& execution) {
  for (cl_event event : execution.waits) {
    TRY_ASSIGN(cl_command_queue queue, opencl::Query<cl_command_queue>(event, CL_EVENT_COMMAND_QUEUE));
    if (queue == nullptr || queue == execution.queue) continue;
    // A queue whose command has got further may be gone by now, and needs no flush.
    TRY_ASSIGN(const cl_int state, opencl::Query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS));
    if (state == CL_QUEUED) TRY(opencl::Flush(queue));
  }
  return {};
}

}  // namespace clblast
