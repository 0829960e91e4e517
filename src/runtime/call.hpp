// One BLAS call on one queue: orders its commands, lends it scratch and hands its event to the caller.
#pragma once

#include <initializer_list>
#include <memory>

#include "core/precision.hpp"
#include "opencl/commands.hpp"
#include "opencl/queries.hpp"
#include "runtime/host_block.hpp"
#include "runtime/kernel_cache.hpp"
#include "runtime/scratch.hpp"
#include "runtime/variant.hpp"

namespace clblast {

struct Grid {
  Index groups;
  Index group_size = 1;
};

class Call {
 public:
  Call(Precision precision, cl_event* event) : precision_(precision), caller_event_(event) {}

  // The checks that come before those of any argument.
  Status Begin(const cl_command_queue* queue) {
    if (queue == nullptr) return Fail(StatusCode::kInvalidCommandQueue, "queue", "is a null pointer");
    queue_ = *queue;
    TRY_ASSIGN(context_, opencl::Query<cl_context>(queue_, CL_QUEUE_CONTEXT));
    if (IsDouble(precision_)) return RequireDouble();
    return {};
  }

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] Index element_bytes() const { return StoredBytes(precision_); }
  [[nodiscard]] cl_context context() const { return context_; }

  // Comes after the checks and before the functions below, so that a refused call touches no cache.
  Status Open();

  [[nodiscard]] const Device& device() const { return cache_->device(); }

  // From 1 to 2^20, so that a product of three is an Index.
  [[nodiscard]] Index Parameter(Key key) const {
    const size_t value =
        trial_parameters_ != nullptr ? (*trial_parameters_)[key.index] : cache_->Parameter(precision_, key);
    return static_cast<Index>(std::clamp<size_t>(value, 1, 1 << 20));
  }

  // Lets the tuner try values on one call without changing them for the process.
  void UseParameters(const Parameters* parameters) { trial_parameters_ = parameters; }

  // Builds the kernel if need be.
  Result<KernelLimits> LimitsOf(const Variant& variant);

  // The kernel takes `arguments` by value, then the buffers. It runs after this call's earlier commands.
  template <typename Arguments>
  Status Launch(const Variant& variant, Grid grid, const Arguments& arguments,
                std::initializer_list<cl_mem> buffers) {
    return Launch(variant, grid, &arguments, sizeof arguments, buffers);
  }

  // A call has one scratch buffer: asking again may return the same memory.
  Result<cl_mem> LeaseScratch(size_t bytes);

  // Copies the start of a block into scratch, without waiting.
  Result<cl_mem> Upload(HostLease block, size_t bytes);

  // Until this succeeds the caller's event is untouched.
  Status End();

 private:
  Status RequireDouble();
  Status Launch(const Variant& variant, Grid grid, const void* arguments, size_t bytes,
                std::initializer_list<cl_mem> buffers);
  [[nodiscard]] opencl::Placement NextPlacement() const;
  [[nodiscard]] cl_command_queue OrderedQueue() const { return is_out_of_order_ ? nullptr : queue_; }

  Precision precision_;
  bool is_out_of_order_ = false;
  cl_event* caller_event_;
  cl_command_queue queue_ = nullptr;
  cl_context context_ = nullptr;
  std::shared_ptr<KernelCache> cache_;
  const Parameters* trial_parameters_ = nullptr;
  opencl::Event last_event_;
  Scratch scratch_;
};

}  // namespace clblast
