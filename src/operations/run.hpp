// The frame that every native operation runs in.
#pragma once

#include "operations/batch.hpp"
#include "runtime/call.hpp"

namespace clblast::operations {

// The precision of the kernels for these views.
template <typename... Views>
Precision PrecisionFor(const Views&... views) {
  return KernelPrecision(views.storage.element...);
}

// `steps` takes the Call, and returns a Status.
template <typename Steps>
Result<Event> Run(const Execution& execution, Precision element, const Steps& steps) {
  Call call(execution, KernelPrecision(element));
  auto outcome = Attempt([&]() -> Result<Event> {
    TRY(steps(call));
    return call.End();
  });
  if (outcome) return std::move(*outcome);
  Error error = outcome.error();
  error.may_have_written = call.has_launched();
  return Propagate(error);
}

// An operation with nothing to do still gives an event that follows its waits.
inline Result<Event> RunNothing(const Execution& execution) { return Call(execution, Precision::kAny).End(); }

inline bool IsEmpty(const MatrixView& view) { return view.stored_rows == 0 || view.stored_cols == 0; }

// A product without depth only scales its output. It runs with alpha = 0, on factors that are never read.
inline MatrixView UnreadMatrix(const Storage& any, Index rows, Index cols) {
  return DenseMatrix(any, 0, rows, cols, rows);
}

inline auto FailOverlap(Culprit operand) {
  return Propagate(Error{.status = StatusCode::kInvalidValue,
                         .reason = Reason::kOutputsOverlap,
                         .operand = operand,
                         .subject = "an output"});
}

// Two items of a batch whose outputs share an element.
struct Collision {
  Index one, other;
};

inline auto FailOverlap(Culprit operand, const char* name, Collision items) {
  const Error error{.status = StatusCode::kInvalidValue,
                    .reason = Reason::kItemsOverlap,
                    .operand = operand,
                    .subject = name,
                    .numbers = {static_cast<std::uint64_t>(std::min(items.one, items.other))}};
  return Propagate(OfItem(error, static_cast<size_t>(std::max(items.one, items.other))));
}

}  // namespace clblast::operations
