// Host memory that is reused from one call to the next, and that can outlive a call while a transfer reads
// it.
#pragma once

#include <memory>
#include <span>

#include "core/arithmetic.hpp"
#include "opencl/handles.hpp"

namespace clblast {

struct alignas(16) HostBlock {
  size_t capacity;
  opencl::Event reader;  // The block is neither reused nor freed until this has ended.
  HostBlock* next;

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

}  // namespace clblast
