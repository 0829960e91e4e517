#include "runtime/memory/host_block.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <new>
#include <utility>

#include "core/immortal.hpp"
#include "opencl/queries.hpp"

namespace clblast {
namespace {

constexpr size_t kLeastBytes = 1024;
constexpr size_t kMostIdleBytes = size_t{16} << 20;
// A long backlog of transfers must not make each call slower than the last.
constexpr size_t kMostBlocksExamined = 8;

// First in, first out: the oldest transfer is the likeliest to have ended.
struct BlockQueue {
  std::mutex mutex;
  HostBlock* first = nullptr;
  HostBlock* last = nullptr;
  size_t count = 0;
  size_t bytes = 0;

  void Push(HostBlock* block) {
    block->next = nullptr;
    if (count == 0) {
      first = block;
    } else {
      last->next = block;
    }
    last = block;
    ++count;
    bytes += block->capacity;
  }

  HostBlock* Pop() {
    HostBlock* block = std::exchange(first, first->next);
    --count;
    bytes -= block->capacity;
    return block;
  }
};

Immortal<BlockQueue> blocks;

// If the driver cannot say, the block counts as being read: keeping it is always safe.
bool IsUnread(HostBlock& block) {
  if (block.reader && Attempt([&] { return opencl::HasEnded(block.reader.get()); }).value_or(false))
    block.reader.reset();
  return !block.reader;
}

bool IsWorthKeeping(const HostBlock& block) {
  return !block.is_too_large_to_keep() && block.use.is_worth_keeping();
}

void Free(HostBlock* block) {
  block->~HostBlock();
  ::operator delete(block);
}

HostBlock* Reuse(size_t bytes) {
  const std::lock_guard lock(blocks->mutex);
  for (size_t left = std::min(blocks->count, kMostBlocksExamined); left > 0; --left) {
    HostBlock* block = blocks->Pop();
    if (!IsUnread(*block)) {
      blocks->Push(block);
    } else if (block->capacity >= bytes && blocks->bytes <= kMostIdleBytes && IsWorthKeeping(*block)) {
      block->use.Record(block->capacity, bytes, kMostIdleBytes);
      return block;
    } else {
      Free(block);
    }
  }
  return nullptr;
}

}  // namespace

void ReturnHostBlock::operator()(HostBlock* block) const {
  if (!block->reader && !IsWorthKeeping(*block)) {
    Free(block);
    return;
  }
  const std::lock_guard lock(blocks->mutex);
  blocks->Push(block);
}

Result<HostLease> TakeHostBlock(Saturating bytes) {
  if (HostBlock* block = Reuse(bytes.value())) return HostLease(block);
  const size_t capacity =
      bytes.value() > kMostIdleBytes ? bytes.value() : std::bit_ceil(std::max(bytes.value(), kLeastBytes));
  void* memory =
      capacity > PTRDIFF_MAX / 2 ? nullptr : ::operator new(sizeof(HostBlock) + capacity, std::nothrow);
  if (memory == nullptr) return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
  return HostLease(new (memory) HostBlock{.capacity = capacity});
}

void DropHostBlocks() {
  const std::lock_guard lock(blocks->mutex);
  for (size_t left = blocks->count; left > 0; --left) {
    HostBlock* block = blocks->Pop();
    if (IsUnread(*block)) {
      Free(block);
    } else {
      blocks->Push(block);
    }
  }
}

void ForgetEndedTransfers() {
  const std::lock_guard lock(blocks->mutex);
  HostBlock* block = blocks->first;
  for (size_t left = blocks->count; left > 0; --left) IsUnread(*std::exchange(block, block->next));
}

}  // namespace clblast
