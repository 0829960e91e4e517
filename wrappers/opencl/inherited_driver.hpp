#pragma once

#include "platform/process.hpp"

namespace clblast::opencl {

// Whether this process was forked from one that had started OpenCL. Asking OpenCL could hang, but its loader
// brings the drivers in only once it has started, and each of them must export a function that the loader
// has.
inline bool InheritsDriver() {
  size_t definitions = 0;
  for (size_t number = 1; number < platform::CountInheritedFiles(); ++number) {
    if (platform::LoadedFileDefines(number, "clGetExtensionFunctionAddress")) ++definitions;
  }
  return definitions > 1;
}

}  // namespace clblast::opencl
