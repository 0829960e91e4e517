/* The C interface of CLBlast (C99), as implemented by clblast-expected.

   Every routine checks its arguments, enqueues its work on `*queue` and returns without waiting. Sizes,
   offsets, increments and leading dimensions count elements. On success a non-null `event` receives one new
   event, which covers the whole call and which the caller releases. A refused call changes nothing.

   Each parameter list is written once, as a macro whose T is the type of the scalar arguments. The names
   that take it follow: S float, D double, C cl_float2, Z cl_double2, H cl_half. */
#ifndef CLBLAST_CLBLAST_C_H_
#define CLBLAST_CLBLAST_C_H_

#include "clblast_export.h"
#include "clblast_version.h"

/* CLBlast's name for it. */
#ifndef PUBLIC_API
#define PUBLIC_API CLBLAST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CLBlastStatusCode_ {
  /* OpenCL's own codes. Any other OpenCL error is passed through unchanged too. */
  CLBlastSuccess = 0,
  CLBlastOpenCLCompilerNotAvailable = -3,
  CLBlastTempBufferAllocFailure = -4,
  CLBlastOpenCLOutOfResources = -5,
  CLBlastOpenCLOutOfHostMemory = -6,
  CLBlastOpenCLBuildProgramFailure = -11,
  CLBlastInvalidValue = -30,
  CLBlastInvalidCommandQueue = -36,
  CLBlastInvalidMemObject = -38,
  CLBlastInvalidBinary = -42,
  CLBlastInvalidBuildOptions = -43,
  CLBlastInvalidProgram = -44,
  CLBlastInvalidProgramExecutable = -45,
  CLBlastInvalidKernelName = -46,
  CLBlastInvalidKernelDefinition = -47,
  CLBlastInvalidKernel = -48,
  CLBlastInvalidArgIndex = -49,
  CLBlastInvalidArgValue = -50,
  CLBlastInvalidArgSize = -51,
  CLBlastInvalidKernelArgs = -52,
  CLBlastInvalidLocalNumDimensions = -53,
  CLBlastInvalidLocalThreadsTotal = -54,
  CLBlastInvalidLocalThreadsDim = -55,
  CLBlastInvalidGlobalOffset = -56,
  CLBlastInvalidEventWaitList = -57,
  CLBlastInvalidEvent = -58,
  CLBlastInvalidOperation = -59,
  CLBlastInvalidBufferSize = -61,
  CLBlastInvalidGlobalWorkSize = -63,

  /* A bad operand: a null or foreign buffer, a bad size or step, or a buffer that is too short. */
  CLBlastInvalidMatrixA = -1022,
  CLBlastInvalidMatrixB = -1021,
  CLBlastInvalidMatrixC = -1020,
  CLBlastInvalidVectorX = -1019,
  CLBlastInvalidVectorY = -1018,
  CLBlastInvalidVectorZ = -2038,
  CLBlastInvalidVectorScalar = -2043,
  CLBlastInvalidDimension = -1017,
  CLBlastInvalidBatchCount = -2049,
  CLBlastInvalidLeadDimA = -1016,
  CLBlastInvalidLeadDimB = -1015,
  CLBlastInvalidLeadDimC = -1014,
  CLBlastInvalidIncrementX = -1013,
  CLBlastInvalidIncrementY = -1012,
  CLBlastInvalidIncrementZ = -2037,
  CLBlastInsufficientMemoryA = -1011,
  CLBlastInsufficientMemoryB = -1010,
  CLBlastInsufficientMemoryC = -1009,
  CLBlastInsufficientMemoryX = -1008,
  CLBlastInsufficientMemoryY = -1007,
  CLBlastInsufficientMemoryZ = -2036,
  CLBlastInsufficientMemoryScalar = -2042,
  CLBlastInsufficientMemoryTemp = -2050,

  /* The device, the tuning parameters and the rest. */
  CLBlastNotImplemented = -1024,
  CLBlastInvalidOverrideKernel = -2048,
  CLBlastMissingOverrideParameter = -2047,
  CLBlastInvalidLocalMemUsage = -2046,
  CLBlastNoHalfPrecision = -2045,
  CLBlastNoDoublePrecision = -2044,
  CLBlastDatabaseError = -2041,
  CLBlastUnknownError = -2040,
  CLBlastUnexpectedError = -2039,
} CLBlastStatusCode;

typedef enum CLBlastLayout_ { CLBlastLayoutRowMajor = 101, CLBlastLayoutColMajor = 102 } CLBlastLayout;
typedef enum CLBlastTranspose_ {
  CLBlastTransposeNo = 111,
  CLBlastTransposeYes = 112,
  CLBlastTransposeConjugate = 113
} CLBlastTranspose;
typedef enum CLBlastTriangle_ { CLBlastTriangleUpper = 121, CLBlastTriangleLower = 122 } CLBlastTriangle;
typedef enum CLBlastDiagonal_ { CLBlastDiagonalNonUnit = 131, CLBlastDiagonalUnit = 132 } CLBlastDiagonal;
typedef enum CLBlastSide_ { CLBlastSideLeft = 141, CLBlastSideRight = 142 } CLBlastSide;
typedef enum CLBlastKernelMode_ {
  CLBlastKernelModeCrossCorrelation = 151,
  CLBlastKernelModeConvolution = 152
} CLBlastKernelMode;
typedef enum CLBlastPrecision_ {
  CLBlastPrecisionHalf = 16,
  CLBlastPrecisionSingle = 32,
  CLBlastPrecisionDouble = 64,
  CLBlastPrecisionComplexSingle = 3232,
  CLBlastPrecisionComplexDouble = 6464
} CLBlastPrecision;

/* ---- Level 1: vectors ---- */

/* Makes the plane rotation (c, s) that zeroes b; a becomes r, and b becomes z. */
#define CLBLAST_ROTG_PARAMS                                                                 \
  cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset, cl_mem sc_buffer, \
      size_t sc_offset, cl_mem ss_buffer, size_t ss_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotg(CLBLAST_ROTG_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDrotg(CLBLAST_ROTG_PARAMS);

/* Makes the modified plane rotation that zeroes y1; sparam takes a flag and four entries. */
#define CLBLAST_ROTMG_PARAMS                                                                               \
  cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset, cl_mem sx1_buffer,           \
      size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset, cl_mem sparam_buffer, size_t sparam_offset, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotmg(CLBLAST_ROTMG_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDrotmg(CLBLAST_ROTMG_PARAMS);

/* (x, y) = (cos x + sin y, cos y - sin x) */
#define CLBLAST_ROT_PARAMS(T)                                                                               \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      T cos, T sin, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrot(CLBLAST_ROT_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDrot(CLBLAST_ROT_PARAMS(double));

/* Applies a rotation made by Rotmg to x and y. */
#define CLBLAST_ROTM_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotm(CLBLAST_ROTM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDrotm(CLBLAST_ROTM_PARAMS);

/* Exchanges x and y. */
#define CLBLAST_SWAP_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSswap(CLBLAST_SWAP_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDswap(CLBLAST_SWAP_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCswap(CLBLAST_SWAP_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZswap(CLBLAST_SWAP_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHswap(CLBLAST_SWAP_PARAMS);

/* x = alpha x */
#define CLBLAST_SCAL_PARAMS(T) \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSscal(CLBLAST_SCAL_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDscal(CLBLAST_SCAL_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCscal(CLBLAST_SCAL_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZscal(CLBLAST_SCAL_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHscal(CLBLAST_SCAL_PARAMS(cl_half));

/* y = x */
#define CLBLAST_COPY_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastScopy(CLBLAST_COPY_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDcopy(CLBLAST_COPY_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCcopy(CLBLAST_COPY_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZcopy(CLBLAST_COPY_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHcopy(CLBLAST_COPY_PARAMS);

/* y = alpha x + y */
#define CLBLAST_AXPY_PARAMS(T)                                                                         \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSaxpy(CLBLAST_AXPY_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDaxpy(CLBLAST_AXPY_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCaxpy(CLBLAST_AXPY_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZaxpy(CLBLAST_AXPY_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHaxpy(CLBLAST_AXPY_PARAMS(cl_half));

/* dot = x^T y */
#define CLBLAST_DOT_PARAMS                                                                        \
  size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSdot(CLBLAST_DOT_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDdot(CLBLAST_DOT_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHdot(CLBLAST_DOT_PARAMS);

/* dot = x^T y */
CLBLAST_API CLBlastStatusCode CLBlastCdotu(CLBLAST_DOT_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZdotu(CLBLAST_DOT_PARAMS);

/* dot = x^H y */
CLBLAST_API CLBlastStatusCode CLBlastCdotc(CLBLAST_DOT_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZdotc(CLBLAST_DOT_PARAMS);

/* The Euclidean norm of x. A complex slot has only its real half written. */
#define CLBLAST_NRM2_PARAMS                                                                         \
  size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSnrm2(CLBLAST_NRM2_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDnrm2(CLBLAST_NRM2_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastScnrm2(CLBLAST_NRM2_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDznrm2(CLBLAST_NRM2_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHnrm2(CLBLAST_NRM2_PARAMS);

/* The sum of |re| + |im| over x. A complex slot has only its real half written. */
#define CLBLAST_ASUM_PARAMS                                                                         \
  size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSasum(CLBLAST_ASUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDasum(CLBLAST_ASUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastScasum(CLBLAST_ASUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDzasum(CLBLAST_ASUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHasum(CLBLAST_ASUM_PARAMS);

/* The signed sum of x. */
#define CLBLAST_SUM_PARAMS                                                                        \
  size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsum(CLBLAST_SUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDsum(CLBLAST_SUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastScsum(CLBLAST_SUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDzsum(CLBLAST_SUM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHsum(CLBLAST_SUM_PARAMS);

/* The zero-based index, as an unsigned int, of the first element of greatest |re| + |im|. */
#define CLBLAST_AMAX_PARAMS                                                                         \
  size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastiSamax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiDamax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiCamax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiZamax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiHamax(CLBLAST_AMAX_PARAMS);

/* As Amax, for the least |re| + |im|. */
#define CLBLAST_AMIN_PARAMS                                                                         \
  size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastiSamin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiDamin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiCamin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiZamin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiHamin(CLBLAST_AMIN_PARAMS);

/* As Amax, but real elements are compared with their signs. */
CLBLAST_API CLBlastStatusCode CLBlastiSmax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiDmax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiCmax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiZmax(CLBLAST_AMAX_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiHmax(CLBLAST_AMAX_PARAMS);

/* As Amin, but real elements are compared with their signs. */
CLBLAST_API CLBlastStatusCode CLBlastiSmin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiDmin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiCmin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiZmin(CLBLAST_AMIN_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastiHmin(CLBLAST_AMIN_PARAMS);

/* ---- Level 2: a matrix and vectors ---- */

/* y = alpha op(A) x + beta y */
#define CLBLAST_GEMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,          \
      size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemv(CLBLAST_GEMV_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemv(CLBLAST_GEMV_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemv(CLBLAST_GEMV_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemv(CLBLAST_GEMV_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemv(CLBLAST_GEMV_PARAMS(cl_half));

/* As Gemv, for a band of kl diagonals below the main one and ku above. */
#define CLBLAST_GBMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, size_t kl, size_t ku, T alpha,     \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgbmv(CLBLAST_GBMV_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgbmv(CLBLAST_GBMV_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgbmv(CLBLAST_GBMV_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgbmv(CLBLAST_GBMV_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgbmv(CLBLAST_GBMV_PARAMS(cl_half));

/* y = alpha A x + beta y, A symmetric */
#define CLBLAST_SYMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,       \
      size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsymv(CLBLAST_SYMV_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsymv(CLBLAST_SYMV_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsymv(CLBLAST_SYMV_PARAMS(cl_half));

/* y = alpha A x + beta y, A Hermitian */
CLBLAST_API CLBlastStatusCode CLBlastChemv(CLBLAST_SYMV_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhemv(CLBLAST_SYMV_PARAMS(cl_double2));

/* As Symv, for a band of k diagonals on each side. */
#define CLBLAST_SBMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,              \
      size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsbmv(CLBLAST_SBMV_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsbmv(CLBLAST_SBMV_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsbmv(CLBLAST_SBMV_PARAMS(cl_half));

/* As Hemv, for a band of k diagonals on each side. */
CLBLAST_API CLBlastStatusCode CLBlastChbmv(CLBLAST_SBMV_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhbmv(CLBLAST_SBMV_PARAMS(cl_double2));

/* As Symv, for a packed triangle. */
#define CLBLAST_SPMV_PARAMS(T)                                                                           \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset, \
      cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,          \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspmv(CLBLAST_SPMV_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspmv(CLBLAST_SPMV_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspmv(CLBLAST_SPMV_PARAMS(cl_half));

/* As Hemv, for a packed triangle. */
CLBLAST_API CLBlastStatusCode CLBlastChpmv(CLBLAST_SPMV_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhpmv(CLBLAST_SPMV_PARAMS(cl_double2));

/* x = op(A) x, A triangular */
#define CLBLAST_TRMV_PARAMS                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,          \
      size_t x_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStrmv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtrmv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtrmv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtrmv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHtrmv(CLBLAST_TRMV_PARAMS);

/* Solves op(A) x = b, A triangular; x holds b on entry. */
CLBLAST_API CLBlastStatusCode CLBlastStrsv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtrsv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtrsv(CLBLAST_TRMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtrsv(CLBLAST_TRMV_PARAMS);

/* As Trmv, for a band of k diagonals beside the main one. */
#define CLBLAST_TBMV_PARAMS                                                                                \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal,  \
      size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStbmv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtbmv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtbmv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtbmv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHtbmv(CLBLAST_TBMV_PARAMS);

/* As Trsv, for a band of k diagonals beside the main one. */
CLBLAST_API CLBlastStatusCode CLBlastStbsv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtbsv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtbsv(CLBLAST_TBMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtbsv(CLBLAST_TBMV_PARAMS);

/* As Trmv, for a packed triangle. */
#define CLBLAST_TPMV_PARAMS                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,       \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStpmv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtpmv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtpmv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtpmv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHtpmv(CLBLAST_TPMV_PARAMS);

/* As Trsv, for a packed triangle. */
CLBLAST_API CLBlastStatusCode CLBlastStpsv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDtpsv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCtpsv(CLBLAST_TPMV_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZtpsv(CLBLAST_TPMV_PARAMS);

/* A = alpha x y^T + A */
#define CLBLAST_GER_PARAMS(T)                                                                        \
  CLBlastLayout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSger(CLBLAST_GER_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDger(CLBLAST_GER_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHger(CLBLAST_GER_PARAMS(cl_half));

/* A = alpha x y^T + A */
CLBLAST_API CLBlastStatusCode CLBlastCgeru(CLBLAST_GER_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgeru(CLBLAST_GER_PARAMS(cl_double2));

/* A = alpha x y^H + A */
CLBLAST_API CLBlastStatusCode CLBlastCgerc(CLBLAST_GER_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgerc(CLBLAST_GER_PARAMS(cl_double2));

/* A = alpha x x^T + A, A symmetric */
#define CLBLAST_SYR_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr(CLBLAST_SYR_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr(CLBLAST_SYR_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsyr(CLBLAST_SYR_PARAMS(cl_half));

/* A = alpha x x^H + A, A Hermitian. The data is complex; alpha is real. */
CLBLAST_API CLBlastStatusCode CLBlastCher(CLBLAST_SYR_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastZher(CLBLAST_SYR_PARAMS(double));

/* As Syr, for a packed triangle. */
#define CLBLAST_SPR_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspr(CLBLAST_SPR_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspr(CLBLAST_SPR_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspr(CLBLAST_SPR_PARAMS(cl_half));

/* As Her, for a packed triangle. */
CLBLAST_API CLBlastStatusCode CLBlastChpr(CLBLAST_SPR_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastZhpr(CLBLAST_SPR_PARAMS(double));

/* A = alpha x y^T + alpha y x^T + A, A symmetric */
#define CLBLAST_SYR2_PARAMS(T)                                                                         \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset,  \
      size_t a_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr2(CLBLAST_SYR2_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr2(CLBLAST_SYR2_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsyr2(CLBLAST_SYR2_PARAMS(cl_half));

/* A = alpha x y^H + conj(alpha) y x^H + A, A Hermitian */
CLBLAST_API CLBlastStatusCode CLBlastCher2(CLBLAST_SYR2_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZher2(CLBLAST_SYR2_PARAMS(cl_double2));

/* As Syr2, for a packed triangle. */
#define CLBLAST_SPR2_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,  \
      size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer, size_t ap_offset, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspr2(CLBLAST_SPR2_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspr2(CLBLAST_SPR2_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspr2(CLBLAST_SPR2_PARAMS(cl_half));

/* As Her2, for a packed triangle. */
CLBLAST_API CLBlastStatusCode CLBlastChpr2(CLBLAST_SPR2_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhpr2(CLBLAST_SPR2_PARAMS(cl_double2));

/* ---- Level 3: matrices ---- */

/* C = alpha op(A) op(B) + beta C */
#define CLBLAST_GEMM_PARAMS(T)                                                                            \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,   \
      size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, \
      size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue,        \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemm(CLBLAST_GEMM_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemm(CLBLAST_GEMM_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemm(CLBLAST_GEMM_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemm(CLBLAST_GEMM_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemm(CLBLAST_GEMM_PARAMS(cl_half));

/* As gemm. No temporary buffer is needed, so temp_buffer is ignored. */
CLBLAST_API CLBlastStatusCode CLBlastSgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(float), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastDgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(double), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastCgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_float2), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastZgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_double2), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastHgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_half), cl_mem temp_buffer);

/* C = alpha A B + beta C (left) or alpha B A + beta C (right), A symmetric */
#define CLBLAST_SYMM_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, size_t m, size_t n, T alpha,            \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta, \
      cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsymm(CLBLAST_SYMM_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsymm(CLBLAST_SYMM_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCsymm(CLBLAST_SYMM_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsymm(CLBLAST_SYMM_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsymm(CLBLAST_SYMM_PARAMS(cl_half));

/* As Symm, A Hermitian. */
CLBLAST_API CLBlastStatusCode CLBlastChemm(CLBLAST_SYMM_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhemm(CLBLAST_SYMM_PARAMS(cl_double2));

/* C = alpha op(A) op(A)^T + beta C, C symmetric */
#define CLBLAST_SYRK_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, size_t n, size_t k, T alpha, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,  \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyrk(CLBLAST_SYRK_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyrk(CLBLAST_SYRK_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCsyrk(CLBLAST_SYRK_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsyrk(CLBLAST_SYRK_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsyrk(CLBLAST_SYRK_PARAMS(cl_half));

/* C = alpha op(A) op(A)^H + beta C, C Hermitian. The data is complex; alpha and beta are real. */
CLBLAST_API CLBlastStatusCode CLBlastCherk(CLBLAST_SYRK_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastZherk(CLBLAST_SYRK_PARAMS(double));

/* C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, C symmetric */
#define CLBLAST_SYR2K_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, size_t n, size_t k,         \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, \
      T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr2k(CLBLAST_SYR2K_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr2k(CLBLAST_SYR2K_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCsyr2k(CLBLAST_SYR2K_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsyr2k(CLBLAST_SYR2K_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsyr2k(CLBLAST_SYR2K_PARAMS(cl_half));

/* C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, C Hermitian, beta real */
#define CLBLAST_HER2K_PARAMS(T, U)                                                                           \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, size_t n, size_t k,         \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, \
      U beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastCher2k(CLBLAST_HER2K_PARAMS(cl_float2, float));
CLBLAST_API CLBlastStatusCode CLBlastZher2k(CLBLAST_HER2K_PARAMS(cl_double2, double));

/* B = alpha op(A) B (left) or alpha B op(A) (right), A triangular */
#define CLBLAST_TRMM_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, CLBlastTranspose a_transpose,           \
      CLBlastDiagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStrmm(CLBLAST_TRMM_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDtrmm(CLBLAST_TRMM_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCtrmm(CLBLAST_TRMM_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZtrmm(CLBLAST_TRMM_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHtrmm(CLBLAST_TRMM_PARAMS(cl_half));

/* Solves op(A) X = alpha B (left) or X op(A) = alpha B (right); X replaces B. */
CLBLAST_API CLBlastStatusCode CLBlastStrsm(CLBLAST_TRMM_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDtrsm(CLBLAST_TRMM_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCtrsm(CLBLAST_TRMM_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZtrsm(CLBLAST_TRMM_PARAMS(cl_double2));

/* ---- Level X: beyond BLAS ---- */

/* z = alpha x y + beta z, element by element */
#define CLBLAST_HAD_PARAMS(T)                                                                          \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset, size_t z_inc, cl_command_queue *queue,   \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastShad(CLBLAST_HAD_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDhad(CLBLAST_HAD_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastChad(CLBLAST_HAD_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhad(CLBLAST_HAD_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHhad(CLBLAST_HAD_PARAMS(cl_half));

/* B = alpha op(A) */
#define CLBLAST_OMATCOPY_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,         \
      size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSomatcopy(CLBLAST_OMATCOPY_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDomatcopy(CLBLAST_OMATCOPY_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastComatcopy(CLBLAST_OMATCOPY_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZomatcopy(CLBLAST_OMATCOPY_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHomatcopy(CLBLAST_OMATCOPY_PARAMS(cl_half));

/* Unfolds an image [channel][y][x] into columns [channel][tap][out_y][out_x]. */
#define CLBLAST_IM2COL_PARAMS                                                                           \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, cl_mem im_buffer, size_t im_offset, cl_mem col_buffer, size_t col_offset,      \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSim2col(CLBLAST_IM2COL_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDim2col(CLBLAST_IM2COL_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCim2col(CLBLAST_IM2COL_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZim2col(CLBLAST_IM2COL_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHim2col(CLBLAST_IM2COL_PARAMS);

/* Adds such columns back onto an image. */
#define CLBLAST_COL2IM_PARAMS                                                                           \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, cl_mem col_buffer, size_t col_offset, cl_mem im_buffer, size_t im_offset,      \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastScol2im(CLBLAST_COL2IM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDcol2im(CLBLAST_COL2IM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCcol2im(CLBLAST_COL2IM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZcol2im(CLBLAST_COL2IM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHcol2im(CLBLAST_COL2IM_PARAMS);

/* Convolves each image of a batch with each kernel: result [batch][kernel][out_y][out_x]. */
#define CLBLAST_CONVGEMM_PARAMS                                                                         \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, size_t num_kernels, size_t batch_count, cl_mem im_buffer, size_t im_offset,    \
      cl_mem kernel_buffer, size_t kernel_offset, cl_mem result_buffer, size_t result_offset,           \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSconvgemm(CLBLAST_CONVGEMM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDconvgemm(CLBLAST_CONVGEMM_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHconvgemm(CLBLAST_CONVGEMM_PARAMS);

/* Axpy on each item of a batch. The host arrays may be freed on return. */
#define CLBLAST_AXPY_BATCHED_PARAMS(T)                                                                \
  size_t n, const T *alphas, cl_mem x_buffer, const size_t *x_offsets, size_t x_inc, cl_mem y_buffer, \
      const size_t *y_offsets, size_t y_inc, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_half));

/* Gemm on each item of a batch. The host arrays may be freed on return. */
#define CLBLAST_GEMM_BATCHED_PARAMS(T)                                                                   \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,  \
      size_t k, const T *alphas, cl_mem a_buffer, const size_t *a_offsets, size_t a_ld, cl_mem b_buffer, \
      const size_t *b_offsets, size_t b_ld, const T *betas, cl_mem c_buffer, const size_t *c_offsets,    \
      size_t c_ld, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_half));

/* Gemm on items that lie a fixed stride apart. */
#define CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(T)                                                              \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,     \
      size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, size_t a_stride, cl_mem b_buffer,   \
      size_t b_offset, size_t b_ld, size_t b_stride, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, \
      size_t c_stride, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_half));

/* ---- Resources ---- */

/* The bytes of temp_buffer that gemm would use, which is always 0. */
#define CLBLAST_TEMP_SIZE_PARAMS                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,   \
      size_t k, size_t a_offset, size_t a_ld, size_t b_offset, size_t b_ld, size_t c_offset, size_t c_ld, \
      cl_command_queue *queue, size_t *temp_buffer_size
CLBLAST_API CLBlastStatusCode CLBlastSGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastDGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastCGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastZGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBLAST_API CLBlastStatusCode CLBlastHGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);

/* Releases every cached program and scratch buffer, and with them the library's hold on any context. */
CLBLAST_API CLBlastStatusCode CLBlastClearCache(void);

/* Compiles every kernel for a device, so that first calls in any context of that device are quick. */
CLBLAST_API CLBlastStatusCode CLBlastFillCache(cl_device_id device);

/* Replaces all of a kernel's tuning values for the rest of the process. No values can make a result wrong. */
CLBLAST_API CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char* kernel_name,
                                                        CLBlastPrecision precision, size_t num_parameters,
                                                        const char** parameters_names,
                                                        const size_t* parameters_values);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_C_H_ */
