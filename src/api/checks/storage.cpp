#include "api/checks/storage.hpp"

#include "runtime/device.hpp"

namespace clblast::checks {
namespace {

Status RequireKind(const Request& request, const Role& role, Memory::Kind kind) {
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(request.queue, CL_QUEUE_DEVICE));
  TRY_ASSIGN(const bool is_supported, Supports(device, kind));
  if (is_supported) return {};
  return Fail(
      kInvalidOperation, role.subject(),
      {Reason::kUnsupportedMemory,
       kind == Memory::Kind::kSvm ? "is an SVM pointer, but the device or the OpenCL loader has no SVM"
                                  : "is a USM pointer, but the device lacks cl_intel_unified_shared_memory"});
}

}  // namespace

Result<Storage> CheckShared(const Request& request, const Role& role, const Operand& operand,
                            Saturating elements) {
  const Memory& pointer = operand.memory;
  TRY(RequireKind(request, role, pointer.kind()));
  if (pointer.handle() == nullptr) return Fail(role.bad_buffer, role.subject(), Reason::kNullPointer);
  const int element_bytes = StoredBytes(operand.element);
  if (MisalignmentOf(pointer) % element_bytes != 0)
    return Fail(role.bad_buffer, role.subject(), Reason::kMisaligned, element_bytes);
  const size_t bytes = (Saturating(operand.shared_length) * element_bytes).value();
  TRY(RequireBytes(role, bytes, elements * element_bytes));
  char* const start = static_cast<char*>(pointer.handle()) - MisalignmentOf(pointer);
  return Storage{.buffer = Memory(start, pointer.kind()),
                 .allocation = &kAddressSpace,
                 .origin_bytes = OriginOf(start),
                 .bytes = bytes,
                 .element = operand.element};
}

Result<Storage> TraceAllocation(const Request& request, const Role& role, cl_mem parent, Storage storage) {
  cl_mem buffer = storage.buffer.AsBuffer();
  if (parent != nullptr) {
    TRY_ASSIGN(const size_t origin, opencl::Query<size_t>(buffer, CL_MEM_OFFSET));
    storage.allocation = parent;
    storage.origin_bytes = static_cast<Index>(origin);
  }
  if (!request.has_pointers) return storage;
  TRY_ASSIGN(const void* const host, opencl::Query<void*>(buffer, CL_MEM_HOST_PTR));
  if (host != nullptr) {
    storage.allocation = &kAddressSpace;
    storage.origin_bytes = OriginOf(host);
  } else if (parent != nullptr) {
    // Intel's CPU runtime gives a sub-buffer of shared memory no address, and a parent that is no memory
    // object.
    TRY(SizeOf(parent, role,
               {Reason::kUnsupportedMemory,
                "is a sub-buffer whose address the driver hides, so it may overlap the call's pointers"}));
  }
  return storage;
}

}  // namespace clblast::checks
