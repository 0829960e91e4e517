// The operands of the classic routines. Their types say what they are, so that logging and verifying need no
// description of each routine.
#pragma once

#include "api/checks/arguments.hpp"

namespace clblast {

enum class Form {
  kVector,
  kMatrix,
  kArray,   // Contiguous: a packed triangle, an image, a rotation's parameters.
  kNumber,  // One element, or its real part.
  kIndex,   // A 32-bit word.
};

enum class Access { kRead, kWritten };

template <Form kForm, Access kAccess>
struct Stepped : checks::Operand {};

// Stock takes no step for it.
template <Form kForm, Access kAccess>
struct Placed : checks::Operand {};

// One for each item of a batch.
template <Form kForm, Access kAccess>
struct Batched {
  cl_mem buffer;
  const size_t* offsets;
  size_t step;

  [[nodiscard]] checks::Operand operand() const { return {.memory = buffer, .offset = 0, .step = step}; }
};

using VectorIn = Stepped<Form::kVector, Access::kRead>;
using VectorOut = Stepped<Form::kVector, Access::kWritten>;
using MatrixIn = Stepped<Form::kMatrix, Access::kRead>;
using MatrixOut = Stepped<Form::kMatrix, Access::kWritten>;
using ArrayIn = Placed<Form::kArray, Access::kRead>;
using ArrayOut = Placed<Form::kArray, Access::kWritten>;
using NumberIn = Placed<Form::kNumber, Access::kRead>;
using NumberOut = Placed<Form::kNumber, Access::kWritten>;
using IndexOut = Placed<Form::kIndex, Access::kWritten>;
using VectorsIn = Batched<Form::kVector, Access::kRead>;
using VectorsOut = Batched<Form::kVector, Access::kWritten>;
using MatricesIn = Batched<Form::kMatrix, Access::kRead>;
using MatricesOut = Batched<Form::kMatrix, Access::kWritten>;

// Gemm's last argument, which follows the event. We need none, and stock makes its own.
struct NoTempBuffer {};

}  // namespace clblast
