// One operation on one queue: orders its commands, lends it scratch and gives back its event.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>

#include "core/views.hpp"
#include "opencl/commands.hpp"
#include "runtime/cache/kernel_cache.hpp"
#include "runtime/cache/variant.hpp"
#include "runtime/execution.hpp"
#include "runtime/memory/host_block.hpp"
#include "runtime/memory/scratch.hpp"

namespace clblast {

using opencl::Event;

struct Grid {
  Index groups;
  Index group_size = 1;
};

class Call {
 public:
  // Kernels are built for `precision`.
  Call(const Execution& execution, Precision precision) : execution_(execution), precision_(precision) {}

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] cl_context context() const { return execution_.context; }
  [[nodiscard]] cl_command_queue queue() const { return execution_.queue; }

  // Comes after the checks and before the functions below, so that a refused call touches no cache. Kernel
  // families call it through kernels::Open.
  Status Open(ChooseTable choose);

  [[nodiscard]] KernelCache& cache() const { return *cache_; }
  [[nodiscard]] const Device& device() const { return cache_->device(); }

  // A group of this device's kernel set, as its struct. Each field is from 1 to 2^20, so that a product of
  // three is an Index.
  template <typename Fields>
  [[nodiscard]] Fields Parameters(const ParameterGroup& group) const {
    FieldValues<Fields> values;
    ReadParameters(group, values);
    return FromValues<Fields>(values);
  }

  // Lets the tuner try values on one call without changing them for the process.
  void TryParameters(const ParameterGroup& group, const ParameterValues& values) {
    tried_group_ = &group;
    tried_values_ = &values;
  }
  // Null outside the tuner. A planner that chooses among kernels takes the one with this group's name.
  [[nodiscard]] const ParameterGroup* tried_group() const { return tried_group_; }

  // Builds the kernel if need be.
  Result<KernelLimits> LimitsOf(const Variant& variant);

  // The kernel takes `arguments` by value, then the buffers, of which none may be null: clvk refuses that. It
  // runs after this call's earlier commands.
  template <typename Arguments>
  Status Launch(const Variant& variant, Grid grid, const Arguments& arguments,
                std::initializer_list<Memory> buffers) {
    return Launch(variant, grid, &arguments, sizeof arguments, buffers);
  }

  // Memory for one step, such as partial sums: asking again may return the same.
  Result<cl_mem> LeaseScratch(size_t bytes);

  // Memory that nothing else of this call gets. A call can hold only a few, so never ask in a loop.
  Result<Storage> HoldScratch(size_t bytes);

  // Copies the start of a block into held scratch, without waiting.
  Result<cl_mem> Upload(HostLease block, size_t bytes);

  // Whether a kernel is on its way, and so an output may change.
  [[nodiscard]] bool has_launched() const { return has_launched_; }

  // The event covers all the commands. It is null unless the execution wants one.
  Result<Event> End();

 private:
  // Copies of two inputs and a table for each, a batch's table, a kernel set's own two, and one to spare.
  static constexpr size_t kMostHeld = 8;

  void ReadParameters(const ParameterGroup& group, std::span<Index> values) const;
  Status Launch(const Variant& variant, Grid grid, const void* arguments, size_t bytes,
                std::initializer_list<Memory> buffers);
  opencl::Placement NextPlacement();
  Result<cl_mem> Hold(Scratch scratch);
  Status EnqueueStandIn();
  Status GiveBack(Scratch& scratch);
  [[nodiscard]] cl_command_queue OrderedQueue() const { return is_out_of_order_ ? nullptr : queue(); }

  const Execution& execution_;
  Precision precision_;
  bool is_out_of_order_ = false;
  bool has_commands_ = false;
  bool has_launched_ = false;
  Counted<KernelCache> cache_;
  const ParameterGroup* tried_group_ = nullptr;
  const ParameterValues* tried_values_ = nullptr;
  Event last_event_;
  cl_event predecessor_ = nullptr;  // The wait list of one that a Placement points to.
  Scratch leased_;
  std::optional<std::array<Scratch, kMostHeld>> held_;  // Most calls hold none, and so pay for none.
};

}  // namespace clblast
