#include "api/cblas/queue.hpp"

#include <charconv>
#include <cstdlib>

#include "opencl/commands.hpp"
#include "opencl/devices.hpp"
#include "opencl/queries.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {
namespace {

Result<size_t> IndexFrom(const char* variable) {
  const char* value = EnvironmentVariable(variable);
  if (value == nullptr) return size_t{0};
  const std::string_view text = value;
  size_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  if (error != std::errc() || end != text.end())
    return Fail(StatusCode::kInvalidValue, variable, "must be a whole number from 0 up");
  return index;
}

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

Result<SharedQueue> MakeQueue() {
  TRY_ASSIGN(const size_t platform, IndexFrom("CLBLAST_PLATFORM"));
  TRY_ASSIGN(const size_t index, IndexFrom("CLBLAST_DEVICE"));
  TRY_ASSIGN(cl_device_id device, opencl::FindDevice(platform, index));
  TRY_ASSIGN(const cl_ulong largest_buffer, opencl::Query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  TRY_ASSIGN(opencl::Context context, opencl::CreateContext(device));
  TRY_ASSIGN(opencl::Queue queue, opencl::CreateQueue(context.get(), device));
  TRY_ASSIGN(const bool works_in_place, WorksInPlace(device, context.get(), queue.get()));
  return SharedQueue{context.release(), queue.release(), works_in_place, largest_buffer};
}

}  // namespace

const SharedQueue& TheQueue(const char* routine) {
  static const auto kMade = Attempt(MakeQueue);
  if (!kMade) Abort(routine, kMade.error());
  return *kMade;
}

void Abort(const char* routine, const Error& error) {
  Say("%s cannot go on: %s", routine, Describe(error).data());
  std::abort();
}

}  // namespace clblast::cblas
