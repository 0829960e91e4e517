#pragma once

#include "platform/library.hpp"
#include "platform/process.hpp"

namespace clblast::opencl {

// Whether this process was forked from one that had started OpenCL. Asking OpenCL could hang, but its loader
// brings the drivers in only once it has started, and each of them must export a function that the loader
// has.
inline bool InheritsDriver() {
  size_t definitions = 0;
  for (size_t number = 1; number < platform::CountInheritedFiles(); ++number) {
    const platform::FileName file = platform::LoadedFile(number);
    platform::Library library;
    if (library.Load(file.data()) != nullptr) continue;
    if (platform::FileHolding(library.Find("clGetExtensionFunctionAddress")) == file) ++definitions;
    library.Unload();
  }
  return definitions > 1;
}

}  // namespace clblast::opencl
