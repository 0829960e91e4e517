#pragma once

#include "api/invocation.hpp"

namespace clblast {

// Serves the call natively, then repeats it on stock with copies of its outputs, and prints any difference.
// Waits for the queue. Trouble with the comparison is printed too, and never changes the call's status.
StatusCode CallAndVerify(const Invocation& invocation, cl_event* event);

}  // namespace clblast
