// A checked call as plain data. `entry` describes it, `routing` decides who serves it, and `staging` runs it
// on the device. On ELF systems staging is a library of its own, and this file is all that the two sides
// share.
#pragma once

#include <array>

#include "api/cblas/host_operand.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

inline constexpr size_t kMostOperands = 5;

// Each with its operands, in order.
enum class Operation {
  kNone,
  // These do arithmetic on single numbers, and need no device.
  kAbsoluteParts,        // x
  kMakeComplexRotation,  // a, b, cos, sin
  // Element by element. Factors that are real act on both parts of a complex element alike.
  kSwap,              // x, y
  kCopy,              // x, y
  kAdd,               // x, y
  kScale,             // x
  kScaleByReal,       // x
  kRotate,            // x, y; alpha and beta are the cosine and the sine
  kRotateModified,    // x, y, parameters
  kMultiplyElements,  // x, y, z
  kCopyMatrix,        // a, b
  // These make a rotation.
  kMakeRotation,          // a, b, cos, sin
  kMakeModifiedRotation,  // d1, d2, x1, parameters; alpha is y1
  // These give a number.
  kDot,      // x, y, and for complex types where the number goes
  kWideDot,  // x, y; in double precision, and added to alpha
  kNorm,
  kAbsoluteSum,
  kSum,
  kAbsoluteMax,
  kAbsoluteMin,
  kMax,
  kMin,
  // Images
  kUnfold,  // pixels, columns
  kFold,    // pixels, columns
  // C = alpha A B + beta C, where one of the three may be mirrored, and any two may be vectors.
  kProduct,
  kProductAndAdjoint,  // The adjoint of alpha A B is added too, to a mirrored C.
  // B = alpha A B and B = alpha inverse(A) B, for a triangular A.
  kTriangularProduct,
  kSolve,
};

constexpr bool NeedsDevice(Operation operation) { return operation > Operation::kMakeComplexRotation; }

struct Job {
  Operation operation = Operation::kNone;
  Scalar alpha = 0;
  Scalar beta = 0;
  std::array<HostOperand, kMostOperands> operands{};
  ImageView image{};  // For kUnfold and kFold, without its storage.
};

// What the device may leave to the host's BLAS. Each includes those before it.
enum class Leeway {
  kNone,
  kWhatItCannotHonour,  // A rounding mode or a trap, or a process in which the driver would abort.
  kExtremeValues,       // Operands with which the host might raise a flag.
  kAllButOnGpu,
};

struct Answer {
  const char* refusal = nullptr;  // Why the host should serve. Nothing has then been written.
  bool has_used_device = false;
  double value = 0;  // What the function returns.
};

// An error's `may_have_written` is about the program's memory.
using DeviceServer = Result<Answer>(const Job& job, Leeway leeway);
DeviceServer ServeOnDevice;

}  // namespace clblast::cblas
