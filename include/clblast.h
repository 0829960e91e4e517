// The C++ interface of CLBlast (C++11), as implemented by clblast-expected.
//
// Every routine checks its arguments, enqueues its work on `*queue` and returns without waiting. Sizes,
// offsets, increments and leading dimensions count elements. On success a non-null `event` receives one new
// event, which covers the whole call and which the caller releases. A refused call changes nothing.
//
// The letters before each description are the types that T may take: S float, D double,
// C std::complex<float>, Z std::complex<double>, H cl_half.
#ifndef CLBLAST_CLBLAST_H_
#define CLBLAST_CLBLAST_H_

#include <cstdlib>
#include <string>
#include <unordered_map>

#include "clblast_export.h"
#include "clblast_version.h"

// CLBlast's name for it.
#ifndef PUBLIC_API
#define PUBLIC_API CLBLAST_API
#endif

namespace clblast {

enum class StatusCode {
  // OpenCL's own codes. Any other OpenCL error is passed through unchanged too.
  kSuccess = 0,
  kOpenCLCompilerNotAvailable = -3,
  kTempBufferAllocFailure = -4,
  kOpenCLOutOfResources = -5,
  kOpenCLOutOfHostMemory = -6,
  kOpenCLBuildProgramFailure = -11,
  kInvalidValue = -30,
  kInvalidCommandQueue = -36,
  kInvalidMemObject = -38,
  kInvalidBinary = -42,
  kInvalidBuildOptions = -43,
  kInvalidProgram = -44,
  kInvalidProgramExecutable = -45,
  kInvalidKernelName = -46,
  kInvalidKernelDefinition = -47,
  kInvalidKernel = -48,
  kInvalidArgIndex = -49,
  kInvalidArgValue = -50,
  kInvalidArgSize = -51,
  kInvalidKernelArgs = -52,
  kInvalidLocalNumDimensions = -53,
  kInvalidLocalThreadsTotal = -54,
  kInvalidLocalThreadsDim = -55,
  kInvalidGlobalOffset = -56,
  kInvalidEventWaitList = -57,
  kInvalidEvent = -58,
  kInvalidOperation = -59,
  kInvalidBufferSize = -61,
  kInvalidGlobalWorkSize = -63,

  // A bad operand: a null or foreign buffer, a bad size or step, or a buffer that is too short.
  kInvalidMatrixA = -1022,
  kInvalidMatrixB = -1021,
  kInvalidMatrixC = -1020,
  kInvalidVectorX = -1019,
  kInvalidVectorY = -1018,
  kInvalidVectorZ = -2038,
  kInvalidVectorScalar = -2043,
  kInvalidDimension = -1017,
  kInvalidBatchCount = -2049,
  kInvalidLeadDimA = -1016,
  kInvalidLeadDimB = -1015,
  kInvalidLeadDimC = -1014,
  kInvalidIncrementX = -1013,
  kInvalidIncrementY = -1012,
  kInvalidIncrementZ = -2037,
  kInsufficientMemoryA = -1011,
  kInsufficientMemoryB = -1010,
  kInsufficientMemoryC = -1009,
  kInsufficientMemoryX = -1008,
  kInsufficientMemoryY = -1007,
  kInsufficientMemoryZ = -2036,
  kInsufficientMemoryScalar = -2042,
  kInsufficientMemoryTemp = -2050,

  // The device, the tuning parameters and the rest.
  kNotImplemented = -1024,
  kInvalidOverrideKernel = -2048,
  kMissingOverrideParameter = -2047,
  kInvalidLocalMemUsage = -2046,
  kNoHalfPrecision = -2045,
  kNoDoublePrecision = -2044,
  kDatabaseError = -2041,
  kUnknownError = -2040,
  kUnexpectedError = -2039,
};

enum class Layout { kRowMajor = 101, kColMajor = 102 };
enum class Transpose { kNo = 111, kYes = 112, kConjugate = 113 };
enum class Triangle { kUpper = 121, kLower = 122 };
enum class Diagonal { kNonUnit = 131, kUnit = 132 };
enum class Side { kLeft = 141, kRight = 142 };
enum class KernelMode { kCrossCorrelation = 151, kConvolution = 152 };
enum class Precision {
  kHalf = 16,
  kSingle = 32,
  kDouble = 64,
  kComplexSingle = 3232,
  kComplexDouble = 6464,
  kAny = -1
};

// ---- Level 1: vectors ----

// SD: Makes the plane rotation (c, s) that zeroes b; a becomes r, and b becomes z.
template <typename T>
CLBLAST_API StatusCode Rotg(cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset,
                            cl_mem sc_buffer, size_t sc_offset, cl_mem ss_buffer, size_t ss_offset,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SD: Makes the modified plane rotation that zeroes y1; sparam takes a flag and four entries.
template <typename T>
CLBLAST_API StatusCode Rotmg(cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset,
                             cl_mem sx1_buffer, size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset,
                             cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue,
                             cl_event* event = nullptr);

// SD: (x, y) = (cos x + sin y, cos y - sin x)
template <typename T>
CLBLAST_API StatusCode Rot(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                           size_t y_offset, size_t y_inc, T cos, T sin, cl_command_queue* queue,
                           cl_event* event = nullptr);

// SD: Applies a rotation made by Rotmg to x and y.
template <typename T>
CLBLAST_API StatusCode Rotm(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                            size_t y_offset, size_t y_inc, cl_mem sparam_buffer, size_t sparam_offset,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: Exchanges x and y.
template <typename T>
CLBLAST_API StatusCode Swap(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                            size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: x = alpha x
template <typename T>
CLBLAST_API StatusCode Scal(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: y = x
template <typename T>
CLBLAST_API StatusCode Copy(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                            size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: y = alpha x + y
template <typename T>
CLBLAST_API StatusCode Axpy(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDH: dot = x^T y
template <typename T>
CLBLAST_API StatusCode Dot(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                           size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                           cl_command_queue* queue, cl_event* event = nullptr);

// CZ: dot = x^T y
template <typename T>
CLBLAST_API StatusCode Dotu(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_command_queue* queue, cl_event* event = nullptr);

// CZ: dot = x^H y
template <typename T>
CLBLAST_API StatusCode Dotc(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: The Euclidean norm of x. A complex slot has only its real half written.
template <typename T>
CLBLAST_API StatusCode Nrm2(size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: The sum of |re| + |im| over x. A complex slot has only its real half written.
template <typename T>
CLBLAST_API StatusCode Asum(size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: The signed sum of x.
template <typename T>
CLBLAST_API StatusCode Sum(size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset,
                           size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: The zero-based index, as an unsigned int, of the first element of greatest |re| + |im|.
template <typename T>
CLBLAST_API StatusCode Amax(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: As Amax, for the least |re| + |im|.
template <typename T>
CLBLAST_API StatusCode Amin(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: As Amax, but real elements are compared with their signs.
template <typename T>
CLBLAST_API StatusCode Max(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
                           size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: As Amin, but real elements are compared with their signs.
template <typename T>
CLBLAST_API StatusCode Min(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
                           size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr);

// ---- Level 2: a matrix and vectors ----

// SDCZH: y = alpha op(A) x + beta y
template <typename T>
CLBLAST_API StatusCode Gemv(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha,
                            cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: As Gemv, for a band of kl diagonals below the main one and ku above.
template <typename T>
CLBLAST_API StatusCode Gbmv(Layout layout, Transpose a_transpose, size_t m, size_t n, size_t kl, size_t ku,
                            T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                            size_t y_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDH: y = alpha A x + beta y, A symmetric
template <typename T>
CLBLAST_API StatusCode Symv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// CZ: y = alpha A x + beta y, A Hermitian
template <typename T>
CLBLAST_API StatusCode Hemv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDH: As Symv, for a band of k diagonals on each side.
template <typename T>
CLBLAST_API StatusCode Sbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// CZ: As Hemv, for a band of k diagonals on each side.
template <typename T>
CLBLAST_API StatusCode Hbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                            T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDH: As Symv, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Spmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer,
                            size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                            cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// CZ: As Hemv, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Hpmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer,
                            size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                            cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: x = op(A) x, A triangular
template <typename T>
CLBLAST_API StatusCode Trmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZ: Solves op(A) x = b, A triangular; x holds b on entry.
template <typename T>
CLBLAST_API StatusCode Trsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: As Trmv, for a band of k diagonals beside the main one.
template <typename T>
CLBLAST_API StatusCode Tbmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                            cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZ: As Trsv, for a band of k diagonals beside the main one.
template <typename T>
CLBLAST_API StatusCode Tbsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                            cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDCZH: As Trmv, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Tpmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZ: As Trsv, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Tpsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                            size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDH: A = alpha x y^T + A
template <typename T>
CLBLAST_API StatusCode Ger(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                           size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                           size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr);

// CZ: A = alpha x y^T + A
template <typename T>
CLBLAST_API StatusCode Geru(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr);

// CZ: A = alpha x y^H + A
template <typename T>
CLBLAST_API StatusCode Gerc(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                            size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                            size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr);

// SDH: A = alpha x x^T + A, A symmetric
template <typename T>
CLBLAST_API StatusCode Syr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                           size_t x_offset, size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                           cl_command_queue* queue, cl_event* event = nullptr);

// SD: A = alpha x x^H + A, A Hermitian. The data is complex; alpha is real.
template <typename T>
CLBLAST_API StatusCode Her(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                           size_t x_offset, size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                           cl_command_queue* queue, cl_event* event = nullptr);

// SDH: As Syr, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Spr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                           size_t x_offset, size_t x_inc, cl_mem ap_buffer, size_t ap_offset,
                           cl_command_queue* queue, cl_event* event = nullptr);

// SD: As Her, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Hpr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                           size_t x_offset, size_t x_inc, cl_mem ap_buffer, size_t ap_offset,
                           cl_command_queue* queue, cl_event* event = nullptr);

// SDH: A = alpha x y^T + alpha y x^T + A, A symmetric
template <typename T>
CLBLAST_API StatusCode Syr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
                            cl_event* event = nullptr);

// CZ: A = alpha x y^H + conj(alpha) y x^H + A, A Hermitian
template <typename T>
CLBLAST_API StatusCode Her2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
                            cl_event* event = nullptr);

// SDH: As Syr2, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Spr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue,
                            cl_event* event = nullptr);

// CZ: As Her2, for a packed triangle.
template <typename T>
CLBLAST_API StatusCode Hpr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                            size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                            cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue,
                            cl_event* event = nullptr);

// ---- Level 3: matrices ----

// SDCZH: C = alpha op(A) op(B) + beta C. No temporary buffer is needed, so temp_buffer is ignored.
template <typename T>
CLBLAST_API StatusCode Gemm(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                            size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                            size_t b_offset, size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset,
                            size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr,
                            cl_mem temp_buffer = nullptr);

// SDCZH: C = alpha A B + beta C (left) or alpha B A + beta C (right), A symmetric
template <typename T>
CLBLAST_API StatusCode Symm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha,
                            cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                            size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,
                            cl_command_queue* queue, cl_event* event = nullptr);

// CZ: As Symm, A Hermitian.
template <typename T>
CLBLAST_API StatusCode Hemm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha,
                            cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                            size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: C = alpha op(A) op(A)^T + beta C, C symmetric
template <typename T>
CLBLAST_API StatusCode Syrk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k,
                            T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer,
                            size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr);

// SD: C = alpha op(A) op(A)^H + beta C, C Hermitian. The data is complex; alpha and beta are real.
template <typename T>
CLBLAST_API StatusCode Herk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k,
                            T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer,
                            size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, C symmetric
template <typename T>
CLBLAST_API StatusCode Syr2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k,
                             T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                             size_t b_offset, size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset,
                             size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr);

// CZ: C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, C Hermitian, beta real
template <typename T, typename U>
CLBLAST_API StatusCode Her2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k,
                             T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                             size_t b_offset, size_t b_ld, U beta, cl_mem c_buffer, size_t c_offset,
                             size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: B = alpha op(A) B (left) or alpha B op(A) (right), A triangular
template <typename T>
CLBLAST_API StatusCode Trmm(Layout layout, Side side, Triangle triangle, Transpose a_transpose,
                            Diagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                            size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                            cl_command_queue* queue, cl_event* event = nullptr);

// SDCZ: Solves op(A) X = alpha B (left) or X op(A) = alpha B (right); X replaces B.
template <typename T>
CLBLAST_API StatusCode Trsm(Layout layout, Side side, Triangle triangle, Transpose a_transpose,
                            Diagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                            size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                            cl_command_queue* queue, cl_event* event = nullptr);

// ---- Level X: beyond BLAS ----

// SDCZH: z = alpha x y + beta z, element by element
template <typename T>
CLBLAST_API StatusCode Had(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                           size_t y_offset, size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset,
                           size_t z_inc, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: B = alpha op(A)
template <typename T>
CLBLAST_API StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha,
                                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                                size_t b_offset, size_t b_ld, cl_command_queue* queue,
                                cl_event* event = nullptr);

// SDCZH: Unfolds an image [channel][y][x] into columns [channel][tap][out_y][out_x].
template <typename T>
CLBLAST_API StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                              size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                              size_t stride_w, size_t dilation_h, size_t dilation_w, cl_mem im_buffer,
                              size_t im_offset, cl_mem col_buffer, size_t col_offset, cl_command_queue* queue,
                              cl_event* event = nullptr);

// SDCZH: Adds such columns back onto an image.
template <typename T>
CLBLAST_API StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                              size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                              size_t stride_w, size_t dilation_h, size_t dilation_w, cl_mem col_buffer,
                              size_t col_offset, cl_mem im_buffer, size_t im_offset, cl_command_queue* queue,
                              cl_event* event = nullptr);

// SDH: Convolves each image of a batch with each kernel: result [batch][kernel][out_y][out_x].
template <typename T>
CLBLAST_API StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                                size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                                size_t stride_w, size_t dilation_h, size_t dilation_w, size_t num_kernels,
                                size_t batch_count, cl_mem im_buffer, size_t im_offset, cl_mem kernel_buffer,
                                size_t kernel_offset, cl_mem result_buffer, size_t result_offset,
                                cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: Axpy on each item of a batch. The host arrays may be freed on return.
template <typename T>
CLBLAST_API StatusCode AxpyBatched(size_t n, const T* alphas, cl_mem x_buffer, const size_t* x_offsets,
                                   size_t x_inc, cl_mem y_buffer, const size_t* y_offsets, size_t y_inc,
                                   size_t batch_count, cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: Gemm on each item of a batch. The host arrays may be freed on return.
template <typename T>
CLBLAST_API StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m,
                                   size_t n, size_t k, const T* alphas, cl_mem a_buffer,
                                   const size_t* a_offsets, size_t a_ld, cl_mem b_buffer,
                                   const size_t* b_offsets, size_t b_ld, const T* betas, cl_mem c_buffer,
                                   const size_t* c_offsets, size_t c_ld, size_t batch_count,
                                   cl_command_queue* queue, cl_event* event = nullptr);

// SDCZH: Gemm on items that lie a fixed stride apart.
template <typename T>
CLBLAST_API StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose,
                                          size_t m, size_t n, size_t k, T alpha, cl_mem a_buffer,
                                          size_t a_offset, size_t a_ld, size_t a_stride, cl_mem b_buffer,
                                          size_t b_offset, size_t b_ld, size_t b_stride, T beta,
                                          cl_mem c_buffer, size_t c_offset, size_t c_ld, size_t c_stride,
                                          size_t batch_count, cl_command_queue* queue,
                                          cl_event* event = nullptr);

// ---- Resources ----

// SDCZH: the bytes of temp_buffer that Gemm would use, which is always 0.
template <typename T>
CLBLAST_API StatusCode GemmTempBufferSize(Layout layout, Transpose a_transpose, Transpose b_transpose,
                                          size_t m, size_t n, size_t k, size_t a_offset, size_t a_ld,
                                          size_t b_offset, size_t b_ld, size_t c_offset, size_t c_ld,
                                          cl_command_queue* queue, size_t& temp_buffer_size);

// Releases every cached program and scratch buffer, and with them the library's hold on any context.
CLBLAST_API StatusCode ClearCache();

// Compiles every kernel for a device, so that first calls in any context of that device are quick.
CLBLAST_API StatusCode FillCache(cl_device_id device);

// ---- Tuning ----

// Sets a kernel's entries in `parameters` to its current values.
CLBLAST_API StatusCode RetrieveParameters(cl_device_id device, const std::string& kernel_name,
                                          Precision precision,
                                          std::unordered_map<std::string, size_t>& parameters);

// Replaces all of a kernel's values for the rest of the process. No values can make a result wrong.
CLBLAST_API StatusCode OverrideParameters(cl_device_id device, const std::string& kernel_name,
                                          Precision precision,
                                          const std::unordered_map<std::string, size_t>& parameters);

// SDCZH: each times a fraction of its kernel's candidates (0 or 1 means all) on these sizes, and merges the
// best into `parameters` without applying it. They wait until they are done. TuneXgemv covers the three gemv
// kernels.
template <typename T>
CLBLAST_API StatusCode TuneXaxpy(cl_command_queue* queue, size_t n, double fraction,
                                 std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneXdot(cl_command_queue* queue, size_t n, double fraction,
                                std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneXgemv(cl_command_queue* queue, size_t m, size_t n, double fraction,
                                 std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneXger(cl_command_queue* queue, size_t m, size_t n, double fraction,
                                std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneXgemm(cl_command_queue* queue, size_t m, size_t n, size_t k, double fraction,
                                 std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneXgemmDirect(cl_command_queue* queue, size_t m, size_t n, size_t k, double fraction,
                                       std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneCopy(cl_command_queue* queue, size_t m, size_t n, double fraction,
                                std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TunePad(cl_command_queue* queue, size_t m, size_t n, double fraction,
                               std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneTranspose(cl_command_queue* queue, size_t m, size_t n, double fraction,
                                     std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TunePadtranspose(cl_command_queue* queue, size_t m, size_t n, double fraction,
                                        std::unordered_map<std::string, size_t>& parameters);
template <typename T>
CLBLAST_API StatusCode TuneInvert(cl_command_queue* queue, size_t m, size_t n, size_t k, double fraction,
                                  std::unordered_map<std::string, size_t>& parameters);

}  // namespace clblast

#endif  // CLBLAST_CLBLAST_H_
