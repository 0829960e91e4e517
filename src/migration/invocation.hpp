// A routine's call with its types erased, so that logging, delegating and verifying are each written once.
#pragma once

#include <atomic>
#include <span>

#include "core/named_fields.hpp"
#include "migration/caller.hpp"
#include "migration/operands.hpp"
#include "opencl/handles.hpp"

namespace clblast {

// Their values are how users write them.
enum class Level : char { k1 = '1', k2 = '2', k3 = '3', kX = 'x' };

// One routine in one precision.
struct Routine {
  const char* name;
  Level level;
  FieldNames argument_names;
  std::atomic<void*> in_stock = nullptr;  // Found on first use.
  std::atomic<bool> has_succeeded_in_stock = false;
};

struct Argument {
  enum Kind { kSize, kEnum, kScalar, kHostArray, kOperand, kBatchedOperand, kConvolution, kUnused };
  Kind kind;
  size_t number = 0;
  Scalar scalar = 0.0;
  Form form = Form::kArray;
  Access access = Access::kRead;
  checks::Operand operand = {};
  const checks::Convolution* convolution = nullptr;

  [[nodiscard]] bool is_operand() const { return kind == kOperand || kind == kBatchedOperand; }
};

// Stands one buffer in for another, wherever it is an argument.
struct Substitute {
  cl_mem original, replacement;
};
using Substitutes = std::span<const Substitute>;

cl_mem Substituted(cl_mem buffer, Substitutes substitutes);

class Invocation {
 public:
  struct Facts {
    Routine& routine;
    Caller caller;
    cl_command_queue* queue;
    bool wants_event;
    std::span<const Argument> arguments;
  };

  explicit Invocation(const Facts& facts) : facts_(facts) {}
  const Facts* operator->() const { return &facts_; }

  [[nodiscard]] virtual Result<opencl::Event> CallNative() const = 0;
  virtual StatusCode CallStock(void* function, Substitutes substitutes, cl_event* event) const = 0;

 protected:
  ~Invocation() = default;

 private:
  Facts facts_;
};

// As "Saxpy(n=8, alpha=2, x=[offset 0, inc 1], ...)".
TextBuffer Describe(const Invocation& invocation);

}  // namespace clblast
