// The frame that every native operation runs in.
#pragma once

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
  return MapError(
      [&]() -> Result<Event> {
        TRY(steps(call));
        return call.End();
      },
      [&](const Error& error) { return call.has_launched() ? AfterWriting(error) : error; });
}

// An operation with nothing to do still gives an event that follows its waits.
inline Result<Event> RunNothing(const Execution& execution) { return Call(execution, Precision::kAny).End(); }

inline bool IsEmpty(const MatrixView& view) { return view.stored_rows == 0 || view.stored_cols == 0; }

// A product without depth only scales its output. It runs with alpha = 0, on factors that are never read.
inline MatrixView UnreadMatrix(const Storage& any, Index rows, Index cols) {
  return DenseMatrix(any, 0, rows, cols, rows);
}

}  // namespace clblast::operations
