// From an operand's buffer or pointer to its Storage.
#pragma once

#include <algorithm>

#include "api/checks/arguments.hpp"
#include "api/checks/roles.hpp"
#include "core/views.hpp"

namespace clblast::checks {

inline Precision ElementOf(const Request& request, const Operand& operand) {
  return operand.element == Precision::kAny ? request.element : operand.element;
}

// Drivers keep tags in an address's top bits, without which a position in any memory fits an Index.
inline Index OriginOf(const void* address) {
  constexpr std::uint64_t kAddressMask = (std::uint64_t{1} << 60) - 1;
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(address) & kAddressMask);
}

// Kernels choose wide loads by an element's offset, so they get shared memory from the aligned address below
// it.
inline Index MisalignmentOf(const Memory& pointer) {
  constexpr Index kWidestLoadBytes = 16;
  return OriginOf(pointer.handle()) % kWidestLoadBytes;
}

// A checked operand's offset, as its view counts it.
inline Index ViewOffsetOf(const Operand& operand) {
  const auto offset = static_cast<Index>(operand.offset);
  if (operand.memory.kind() == Memory::Kind::kBuffer) return offset;
  return offset + MisalignmentOf(operand.memory) / StoredBytes(operand.element);
}

inline Status RequireBytes(const Role& role, size_t held, Saturating needed) {
  if (needed.value() <= std::min(held, kLargestSize)) return {};
  if (needed.value() == SIZE_MAX) return Fail(role.too_short, role.subject(), Reason::kOutsideAnyBuffer);
  return Fail(role.too_short, role.subject(), Reason::kBufferTooSmall, held, needed.value());
}

// Says `cause` of the operand in place of OpenCL's word that the handle is no memory object.
inline Result<size_t> SizeOf(cl_mem buffer, const Role& role, Cause cause) {
  return OrElse([&] { return opencl::Query<size_t>(buffer, CL_MEM_SIZE); },
                [&](const Error& error) {
                  return error.status == kInvalidMemObject ? Fail(role.bad_buffer, role.subject(), cause)
                                                           : Propagate(error);
                });
}

Result<Storage> CheckShared(const Request& request, const Role& role, const Operand& operand,
                            Saturating elements);

// For a sub-buffer, or a buffer that may have been made over the shared memory that another operand points
// into.
Result<Storage> TraceAllocation(const Request& request, const Role& role, cl_mem parent, Storage storage);

// The memory must be of the request's context, and hold so many elements.
inline Result<Storage> CheckStorage(const Request& request, const Role& role, const Operand& operand,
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

}  // namespace clblast::checks
