// A routine's call with its types erased, so that logging, delegating and verifying are each written once.
#pragma once

#include <atomic>
#include <span>

#include "api/diagnostics.hpp"
#include "core/precision.hpp"
#include "routines/arguments.hpp"

namespace clblast {

using routines::BatchedOperand;
using routines::Convolution;
using routines::Operand;
using routines::Place;

struct Routine {
  const char* name;
  char level;
  const char* parameters;  // One word for each argument of Serve; a star marks an output.
};

struct Argument {
  enum Kind { kNumber, kScalar, kArray, kOperand, kPlace, kBatched, kConvolution };
  Kind kind;
  size_t number = 0;
  Scalar scalar = 0.0;
  Operand operand = {};
  const Convolution* convolution = nullptr;

  [[nodiscard]] bool is_buffer() const { return kind == kOperand || kind == kPlace || kind == kBatched; }
};

// Stands one buffer in for another, wherever it is an argument.
struct Substitute {
  cl_mem original, replacement;
};

cl_mem Substituted(cl_mem buffer, std::span<const Substitute> substitutes);

// One routine in one precision of stock, found on first use.
struct StockFunction {
  std::atomic<void*> address = nullptr;
  std::atomic<bool> has_succeeded = false;
};

struct Invocation {
  const Routine& routine;
  Precision precision;
  std::span<const Argument> arguments;
  cl_command_queue* queue;
  StockFunction& stock;
  // Calls stock's `function`, or the native routine if that is null.
  StatusCode (*call)(const Invocation& self, void* function, std::span<const Substitute> substitutes,
                     cl_event* event);
  const void* typed_arguments;

  [[nodiscard]] Caller caller() const { return {routine.name, precision}; }
  StatusCode CallNative(cl_event* event) const { return call(*this, nullptr, {}, event); }

  // The parameter's word, star included.
  [[nodiscard]] std::string_view Word(size_t position) const;
};

// As "Saxpy(n=8, alpha=2, x=[offset 0, inc 1], ...)".
TextBuffer Describe(const Invocation& invocation);

}  // namespace clblast
