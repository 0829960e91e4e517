// Device memory that a call needs only while it runs, reused from one call to the next.
#pragma once

#include "opencl/handles.hpp"
#include "runtime/memory/oversize.hpp"

namespace clblast {

// Routines work in pieces, where they can, so as to ask for no more than this.
inline constexpr size_t kScratchCapBytes = size_t{32} << 20;

// Whoever holds one has it alone. Dropping it is safe at any time: OpenCL keeps a buffer while it is in use.
struct Scratch {
  opencl::Buffer buffer;
  cl_context context = nullptr;
  size_t bytes = 0;
  OversizeUse use = {};
};

// `ordered_queue` is the queue that will use the buffer, or null if that queue runs out of order.
Result<Scratch> TakeScratch(cl_context context, cl_command_queue ordered_queue, size_t bytes);

// A new buffer that starts as a copy of `source`, which may then be freed at once.
Result<Scratch> CopyToScratch(cl_context context, const void* source, size_t bytes);

// `last_use` is the event of the last command that touches the buffer.
void ReturnScratch(Scratch scratch, cl_command_queue ordered_queue, opencl::Event last_use);

// Of one context, or of all if that is null.
void DropScratch(cl_context context);

}  // namespace clblast
