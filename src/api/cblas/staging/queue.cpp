#include "api/cblas/staging/queue.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "api/cblas/staging/device.hpp"
#include "opencl/commands.hpp"
#include "opencl/queries.hpp"
#include "platform/signals.hpp"

namespace clblast::cblas {
namespace {

// OpenCL lets a driver keep a copy of host memory and write all of it back, gaps included, and many do so for
// memory that is not aligned. So this asks the driver to change a misaligned byte, and looks whether it did.
Result<bool> WorksInPlace(cl_device_id device, cl_context context, cl_command_queue queue) {
  TRY_ASSIGN(const cl_bool is_unified, opencl::Query<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY));
  if (is_unified == CL_FALSE) return false;
  alignas(64) std::array<float, 3> memory{0, 1, 0};
  TRY_ASSIGN(const opencl::Buffer buffer,
             opencl::CreateBuffer(context, 2 * sizeof(float), CL_MEM_USE_HOST_PTR, &memory[1]));
  TRY(opencl::EnqueueCopy({queue}, buffer.get(), buffer.get(), sizeof(float), sizeof(float)));
  TRY(opencl::Finish(queue));
  return memory[2] == 1;
}

Result<Index> QueryBytes(cl_device_id device, cl_device_info key) {
  TRY_ASSIGN(const cl_ulong bytes, opencl::Query<cl_ulong>(device, key));
  return static_cast<Index>(std::min<cl_ulong>(bytes, PTRDIFF_MAX));
}

Result<SharedQueue> MakeQueue() {
  const platform::BlockedSignals blocked(platform::Signals::kAll);
  [[maybe_unused]] const platform::KeptSignalHandlers kept;
  TRY_ASSIGN(const ChosenDevice chosen, TheDevice());
  TRY(LogDevice(chosen));
  cl_device_id device = chosen.id;
  TRY_ASSIGN(const Index largest_buffer, QueryBytes(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  TRY_ASSIGN(const Index memory_bytes, QueryBytes(device, CL_DEVICE_GLOBAL_MEM_SIZE));
  TRY_ASSIGN(opencl::Context context, opencl::CreateContext(device));
  TRY_ASSIGN(opencl::Queue queue, opencl::CreateQueue(context.get(), device));
  TRY_ASSIGN(const bool works_in_place, WorksInPlace(device, context.get(), queue.get()));
  // A quarter of the memory is left to scratch, the driver and other programs.
  return SharedQueue{.execution = {.queue = queue.release(), .context = context.release()},
                     .works_in_place = works_in_place,
                     .largest_buffer = largest_buffer,
                     .usable_bytes = memory_bytes - memory_bytes / 4};
}

}  // namespace

Result<const SharedQueue*> TheQueue() {
  static const auto kMade = Attempt(MakeQueue);
  if (!kMade) return Propagate(kMade.error());
  return &*kMade;
}

}  // namespace clblast::cblas
