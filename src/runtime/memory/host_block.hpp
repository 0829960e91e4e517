// Host memory that is reused from one call to the next, and that can outlive a call while a transfer reads
// it.
#pragma once

#include <memory>
#include <span>

#include "core/arithmetic.hpp"
#include "opencl/handles.hpp"
#include "runtime/memory/oversize.hpp"

namespace clblast {

struct alignas(16) HostBlock {
  static constexpr size_t kLargestKept = size_t{64} << 20;

  size_t capacity;
  opencl::Event reader = nullptr;  // The block is neither reused nor freed until this has ended.
  HostBlock* next = nullptr;
  OversizeUse use = {};

  // Such a block is freed with its lease, unless it has a reader: only a later call can see that one end.
  [[nodiscard]] bool is_too_large_to_keep() const { return capacity > kLargestKept; }

  template <typename T>
  std::span<T> As(size_t count) {
    return {reinterpret_cast<T*>(this + 1), count};
  }
};

struct ReturnHostBlock {
  void operator()(HostBlock* block) const;
};

using HostLease = std::unique_ptr<HostBlock, ReturnHostBlock>;

Result<HostLease> TakeHostBlock(Saturating bytes);

// Frees every block that no transfer still reads.
void DropHostBlocks();

// Releases the events of transfers that have ended, since each keeps its context alive.
void ForgetEndedTransfers();

}  // namespace clblast
