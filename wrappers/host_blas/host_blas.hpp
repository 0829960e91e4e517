// Finds the functions of the host's own BLAS. A library that holds one stays loaded for good.
#pragma once

#include "platform/library.hpp"

namespace clblast::host_blas {

struct Function {
  void* address = nullptr;
  bool is_tuned = false;  // As OpenBLAS is; reference BLAS is tens of times slower.
};

// Null on success, or else why that file cannot serve.
const char* Load(const char* path, platform::Library& library);

// From `preferred`, or else from the next library in the process that has it, or else from the system's BLAS.
Function Find(const char* name, const platform::Library& preferred);

// The handler of bad arguments to Fortran's BLAS, if the process has one.
using Xerbla = void(const char* routine, const int* position, size_t routine_length);
Xerbla* FindXerbla();

}  // namespace clblast::host_blas
