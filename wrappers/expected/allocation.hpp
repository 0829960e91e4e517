// The way into code that uses standard containers. Include it only in files that are built with exceptions:
// elsewhere std::bad_alloc would unwind through frames without running their destructors.
#pragma once

#include <new>

#include "expected/result.hpp"

namespace clblast {

template <typename Step>
auto GuardAllocation(const Step& step) -> decltype(step()) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
  }
}

}  // namespace clblast
