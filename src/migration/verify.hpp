#pragma once

#include "migration/invocation.hpp"

namespace clblast {

// Serves the call natively, then repeats it on stock with copies of its outputs, and prints any difference.
// Waits for the queue. Trouble with the comparison is printed too, and never changes the call's status.
Result<opencl::Event> CallAndVerify(const Invocation& invocation);

}  // namespace clblast
