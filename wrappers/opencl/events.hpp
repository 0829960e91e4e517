#pragma once

#include "opencl/handles.hpp"

namespace clblast::opencl {

inline Status Wait(cl_event event) { return Check(clWaitForEvents(1, &event), "clWaitForEvents"); }

}  // namespace clblast::opencl
