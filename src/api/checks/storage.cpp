#include "api/checks/storage.hpp"

#include "runtime/device.hpp"

namespace clblast::checks {
namespace {

Status RequireBytes(const Role& role, size_t held, Saturating needed) {
  if (needed.value() <= std::min(held, kLargestSize)) return {};
  if (needed.value() == SIZE_MAX) return Fail(role.too_short, role.subject(), Reason::kOutsideAnyBuffer);
  return Fail(role.too_short, role.subject(), Reason::kBufferTooSmall, held, needed.value());
}

// Drivers keep tags in an address's top bits, without which a position in any memory fits an Index.
Index OriginOf(const void* address) {
  constexpr std::uint64_t kAddressMask = (std::uint64_t{1} << 60) - 1;
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(address) & kAddressMask);
}

// Kernels choose wide loads by an element's offset, so they get shared memory from the aligned address below
// it.
Index MisalignmentOf(const Memory& pointer) {
  constexpr Index kWidestLoadBytes = 16;
  return OriginOf(pointer.handle()) % kWidestLoadBytes;
}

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

// Says `cause` of the operand in place of OpenCL's word that the handle is no memory object.
Result<size_t> SizeOf(cl_mem buffer, const Role& role, Cause cause) {
  return OrElse([&] { return opencl::Query<size_t>(buffer, CL_MEM_SIZE); },
                [&](const Error& error) {
                  return error.status == kInvalidMemObject ? Fail(role.bad_buffer, role.subject(), cause)
                                                           : Propagate(error);
                });
}

// For a sub-buffer, or a buffer that may have been made over the shared memory that another operand points
// into.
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

}  // namespace

Result<Storage> CheckStorage(const Request& request, const Role& role, const Operand& operand,
                             Saturating elements) {
  if (operand.memory.kind() != Memory::Kind::kBuffer) return CheckShared(request, role, operand, elements);
  cl_mem buffer = operand.memory.AsBuffer();
  if (buffer == nullptr) return Fail(role.bad_buffer, role.subject(), Reason::kNullBuffer);
  const Precision element = ElementOf(request, operand);
  TRY_ASSIGN(const size_t bytes, SizeOf(buffer, role, Reason::kNotAMemoryObject));
  TRY(RequireBytes(role, bytes, elements * StoredBytes(element)));
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(buffer, CL_MEM_CONTEXT));
  if (context != request.context) return Fail(role.bad_buffer, role.subject(), Reason::kOtherContext);
  TRY_ASSIGN(const auto type, opencl::Query<cl_mem_object_type>(buffer, CL_MEM_TYPE));
  if (type != CL_MEM_OBJECT_BUFFER) return Fail(role.bad_buffer, role.subject(), Reason::kNotABuffer);
  TRY_ASSIGN(cl_mem parent, opencl::Query<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT));
  const Storage storage{.buffer = buffer, .allocation = buffer, .bytes = bytes, .element = element};
  if (parent == nullptr && !request.has_pointers) return storage;
  return TraceAllocation(request, role, parent, storage);
}

Index ViewOffsetOf(const Operand& operand) {
  const auto offset = static_cast<Index>(operand.offset);
  if (operand.memory.kind() == Memory::Kind::kBuffer) return offset;
  return offset + MisalignmentOf(operand.memory) / StoredBytes(operand.element);
}

}  // namespace clblast::checks
