#include "runtime/memory/scratch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <utility>

#include "core/immortal.hpp"
#include "opencl/queries.hpp"

namespace clblast {
namespace {

constexpr size_t kMostIdleBuffers = 64;
constexpr size_t kMostIdleBytes = 4 * kScratchCapBytes;
constexpr size_t kLeastBytes = 4096;

struct Idle {
  Scratch scratch;
  // Not retained. A new queue can have this address only after the old one has finished all its work.
  cl_command_queue ordered_queue = nullptr;
  opencl::Event last_use;
};

struct Pool {
  std::mutex mutex;
  std::array<Idle, kMostIdleBuffers> idle;  // Oldest first.
  size_t count = 0;
  size_t bytes = 0;

  Idle Remove(size_t position) {
    Idle removed = std::move(idle[position]);
    std::move(idle.begin() + position + 1, idle.begin() + count, idle.begin() + position);
    --count;
    bytes -= removed.scratch.bytes;
    return removed;
  }
};

Immortal<Pool> pool;

// Waiting for another queue's work could deadlock behind a user event, so a busy buffer is passed over.
Result<bool> IsFreeFor(const Idle& idle, cl_command_queue ordered_queue) {
  if (ordered_queue != nullptr && idle.ordered_queue == ordered_queue) return true;
  return opencl::HasEnded(idle.last_use.get());
}

}  // namespace

Result<Scratch> TakeScratch(cl_context context, cl_command_queue ordered_queue, size_t bytes) {
  {
    const std::lock_guard lock(pool->mutex);
    for (size_t i = 0; i < pool->count; ++i) {
      const Idle& idle = pool->idle[i];
      if (idle.scratch.context != context || idle.scratch.bytes < bytes) continue;
      TRY_ASSIGN(const bool is_free, IsFreeFor(idle, ordered_queue));
      if (!is_free) continue;
      Scratch reused = pool->Remove(i).scratch;
      reused.use.Record(reused.bytes, bytes, kScratchCapBytes);
      return reused;
    }
  }
  // Rounding up lets a run of growing problems share a few buffers.
  const size_t rounded = bytes > kScratchCapBytes ? bytes : std::bit_ceil(std::max(bytes, kLeastBytes));
  TRY_ASSIGN(opencl::Buffer buffer, opencl::CreateBuffer(context, rounded));
  return Scratch{.buffer = std::move(buffer), .context = context, .bytes = rounded};
}

Result<Scratch> CopyToScratch(cl_context context, const void* source, size_t bytes) {
  TRY_ASSIGN(opencl::Buffer buffer,
             opencl::CreateBuffer(context, bytes, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  const_cast<void*>(source)));
  return Scratch{.buffer = std::move(buffer), .context = context, .bytes = bytes};
}

void ReturnScratch(Scratch scratch, cl_command_queue ordered_queue, opencl::Event last_use) {
  if (scratch.bytes > kMostIdleBytes || !scratch.use.is_worth_keeping()) return;
  const std::lock_guard lock(pool->mutex);
  while (pool->count == kMostIdleBuffers || pool->bytes + scratch.bytes > kMostIdleBytes) pool->Remove(0);
  pool->bytes += scratch.bytes;
  pool->idle[pool->count++] = {
      .scratch = std::move(scratch), .ordered_queue = ordered_queue, .last_use = std::move(last_use)};
}

void DropScratch(cl_context context) {
  const std::lock_guard lock(pool->mutex);
  for (size_t i = pool->count; i-- > 0;) {
    if (context == nullptr || pool->idle[i].scratch.context == context) pool->Remove(i);
  }
}

}  // namespace clblast
