/* The C interface of CLBlast (C99), as implemented by clblast-expected.

   Every routine checks its arguments, enqueues its work on `*queue` and returns without waiting. Sizes,
   offsets, increments and leading dimensions count elements. On success a non-null `event` receives one new
   event, which covers the whole call and which the caller releases. A refused call changes nothing.

   Each parameter list is written once, as a macro whose T is the type of the scalar arguments. The names
   that take it follow: S float, D double, C cl_float2, Z cl_double2, H cl_half. */
#ifndef CLBLAST_CLBLAST_C_H_
#define CLBLAST_CLBLAST_C_H_

#include "clblast_version.h"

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
CLBlastStatusCode CLBlastSrotg(CLBLAST_ROTG_PARAMS);
CLBlastStatusCode CLBlastDrotg(CLBLAST_ROTG_PARAMS);

/* Makes the modified plane rotation that zeroes y1; sparam takes a flag and four entries. */
#define CLBLAST_ROTMG_PARAMS                                                                               \
  cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset, cl_mem sx1_buffer,           \
      size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset, cl_mem sparam_buffer, size_t sparam_offset, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSrotmg(CLBLAST_ROTMG_PARAMS);
CLBlastStatusCode CLBlastDrotmg(CLBLAST_ROTMG_PARAMS);

/* (x, y) = (cos x + sin y, cos y - sin x) */
#define CLBLAST_ROT_PARAMS(T)                                                                               \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      T cos, T sin, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSrot(CLBLAST_ROT_PARAMS(float));
CLBlastStatusCode CLBlastDrot(CLBLAST_ROT_PARAMS(double));

/* Applies a rotation made by Rotmg to x and y. */
#define CLBLAST_ROTM_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSrotm(CLBLAST_ROTM_PARAMS);
CLBlastStatusCode CLBlastDrotm(CLBLAST_ROTM_PARAMS);

/* Exchanges x and y. */
#define CLBLAST_SWAP_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSswap(CLBLAST_SWAP_PARAMS);
CLBlastStatusCode CLBlastDswap(CLBLAST_SWAP_PARAMS);
CLBlastStatusCode CLBlastCswap(CLBLAST_SWAP_PARAMS);
CLBlastStatusCode CLBlastZswap(CLBLAST_SWAP_PARAMS);
CLBlastStatusCode CLBlastHswap(CLBLAST_SWAP_PARAMS);

/* x = alpha x */
#define CLBLAST_SCAL_PARAMS(T) \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSscal(CLBLAST_SCAL_PARAMS(float));
CLBlastStatusCode CLBlastDscal(CLBLAST_SCAL_PARAMS(double));
CLBlastStatusCode CLBlastCscal(CLBLAST_SCAL_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZscal(CLBLAST_SCAL_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHscal(CLBLAST_SCAL_PARAMS(cl_half));

/* y = x */
#define CLBLAST_COPY_PARAMS                                                                                 \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastScopy(CLBLAST_COPY_PARAMS);
CLBlastStatusCode CLBlastDcopy(CLBLAST_COPY_PARAMS);
CLBlastStatusCode CLBlastCcopy(CLBLAST_COPY_PARAMS);
CLBlastStatusCode CLBlastZcopy(CLBLAST_COPY_PARAMS);
CLBlastStatusCode CLBlastHcopy(CLBLAST_COPY_PARAMS);

/* y = alpha x + y */
#define CLBLAST_AXPY_PARAMS(T)                                                                         \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSaxpy(CLBLAST_AXPY_PARAMS(float));
CLBlastStatusCode CLBlastDaxpy(CLBLAST_AXPY_PARAMS(double));
CLBlastStatusCode CLBlastCaxpy(CLBLAST_AXPY_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZaxpy(CLBLAST_AXPY_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHaxpy(CLBLAST_AXPY_PARAMS(cl_half));

/* dot = x^T y */
#define CLBLAST_DOT_PARAMS                                                                        \
  size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSdot(CLBLAST_DOT_PARAMS);
CLBlastStatusCode CLBlastDdot(CLBLAST_DOT_PARAMS);
CLBlastStatusCode CLBlastHdot(CLBLAST_DOT_PARAMS);

/* dot = x^T y */
CLBlastStatusCode CLBlastCdotu(CLBLAST_DOT_PARAMS);
CLBlastStatusCode CLBlastZdotu(CLBLAST_DOT_PARAMS);

/* dot = x^H y */
CLBlastStatusCode CLBlastCdotc(CLBLAST_DOT_PARAMS);
CLBlastStatusCode CLBlastZdotc(CLBLAST_DOT_PARAMS);

/* The Euclidean norm of x. A complex slot has only its real half written. */
#define CLBLAST_NRM2_PARAMS                                                                         \
  size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSnrm2(CLBLAST_NRM2_PARAMS);
CLBlastStatusCode CLBlastDnrm2(CLBLAST_NRM2_PARAMS);
CLBlastStatusCode CLBlastScnrm2(CLBLAST_NRM2_PARAMS);
CLBlastStatusCode CLBlastDznrm2(CLBLAST_NRM2_PARAMS);
CLBlastStatusCode CLBlastHnrm2(CLBLAST_NRM2_PARAMS);

/* The sum of |re| + |im| over x. A complex slot has only its real half written. */
#define CLBLAST_ASUM_PARAMS                                                                         \
  size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSasum(CLBLAST_ASUM_PARAMS);
CLBlastStatusCode CLBlastDasum(CLBLAST_ASUM_PARAMS);
CLBlastStatusCode CLBlastScasum(CLBLAST_ASUM_PARAMS);
CLBlastStatusCode CLBlastDzasum(CLBLAST_ASUM_PARAMS);
CLBlastStatusCode CLBlastHasum(CLBLAST_ASUM_PARAMS);

/* The signed sum of x. */
#define CLBLAST_SUM_PARAMS                                                                        \
  size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsum(CLBLAST_SUM_PARAMS);
CLBlastStatusCode CLBlastDsum(CLBLAST_SUM_PARAMS);
CLBlastStatusCode CLBlastScsum(CLBLAST_SUM_PARAMS);
CLBlastStatusCode CLBlastDzsum(CLBLAST_SUM_PARAMS);
CLBlastStatusCode CLBlastHsum(CLBLAST_SUM_PARAMS);

/* The zero-based index, as an unsigned int, of the first element of greatest |re| + |im|. */
#define CLBLAST_AMAX_PARAMS                                                                         \
  size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastiSamax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiDamax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiCamax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiZamax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiHamax(CLBLAST_AMAX_PARAMS);

/* As Amax, for the least |re| + |im|. */
#define CLBLAST_AMIN_PARAMS                                                                         \
  size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastiSamin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiDamin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiCamin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiZamin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiHamin(CLBLAST_AMIN_PARAMS);

/* As Amax, but real elements are compared with their signs. */
CLBlastStatusCode CLBlastiSmax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiDmax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiCmax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiZmax(CLBLAST_AMAX_PARAMS);
CLBlastStatusCode CLBlastiHmax(CLBLAST_AMAX_PARAMS);

/* As Amin, but real elements are compared with their signs. */
CLBlastStatusCode CLBlastiSmin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiDmin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiCmin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiZmin(CLBLAST_AMIN_PARAMS);
CLBlastStatusCode CLBlastiHmin(CLBLAST_AMIN_PARAMS);

/* ---- Level 2: a matrix and vectors ---- */

/* y = alpha op(A) x + beta y */
#define CLBLAST_GEMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,          \
      size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSgemv(CLBLAST_GEMV_PARAMS(float));
CLBlastStatusCode CLBlastDgemv(CLBLAST_GEMV_PARAMS(double));
CLBlastStatusCode CLBlastCgemv(CLBLAST_GEMV_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgemv(CLBLAST_GEMV_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHgemv(CLBLAST_GEMV_PARAMS(cl_half));

/* As Gemv, for a band of kl diagonals below the main one and ku above. */
#define CLBLAST_GBMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, size_t kl, size_t ku, T alpha,     \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSgbmv(CLBLAST_GBMV_PARAMS(float));
CLBlastStatusCode CLBlastDgbmv(CLBLAST_GBMV_PARAMS(double));
CLBlastStatusCode CLBlastCgbmv(CLBLAST_GBMV_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgbmv(CLBLAST_GBMV_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHgbmv(CLBLAST_GBMV_PARAMS(cl_half));

/* y = alpha A x + beta y, A symmetric */
#define CLBLAST_SYMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,       \
      size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsymv(CLBLAST_SYMV_PARAMS(float));
CLBlastStatusCode CLBlastDsymv(CLBLAST_SYMV_PARAMS(double));
CLBlastStatusCode CLBlastHsymv(CLBLAST_SYMV_PARAMS(cl_half));

/* y = alpha A x + beta y, A Hermitian */
CLBlastStatusCode CLBlastChemv(CLBLAST_SYMV_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhemv(CLBLAST_SYMV_PARAMS(cl_double2));

/* As Symv, for a band of k diagonals on each side. */
#define CLBLAST_SBMV_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,              \
      size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsbmv(CLBLAST_SBMV_PARAMS(float));
CLBlastStatusCode CLBlastDsbmv(CLBLAST_SBMV_PARAMS(double));
CLBlastStatusCode CLBlastHsbmv(CLBLAST_SBMV_PARAMS(cl_half));

/* As Hemv, for a band of k diagonals on each side. */
CLBlastStatusCode CLBlastChbmv(CLBLAST_SBMV_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhbmv(CLBLAST_SBMV_PARAMS(cl_double2));

/* As Symv, for a packed triangle. */
#define CLBLAST_SPMV_PARAMS(T)                                                                           \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset, \
      cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,          \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSspmv(CLBLAST_SPMV_PARAMS(float));
CLBlastStatusCode CLBlastDspmv(CLBLAST_SPMV_PARAMS(double));
CLBlastStatusCode CLBlastHspmv(CLBLAST_SPMV_PARAMS(cl_half));

/* As Hemv, for a packed triangle. */
CLBlastStatusCode CLBlastChpmv(CLBLAST_SPMV_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhpmv(CLBLAST_SPMV_PARAMS(cl_double2));

/* x = op(A) x, A triangular */
#define CLBLAST_TRMV_PARAMS                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,          \
      size_t x_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastStrmv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastDtrmv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastCtrmv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastZtrmv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastHtrmv(CLBLAST_TRMV_PARAMS);

/* Solves op(A) x = b, A triangular; x holds b on entry. */
CLBlastStatusCode CLBlastStrsv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastDtrsv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastCtrsv(CLBLAST_TRMV_PARAMS);
CLBlastStatusCode CLBlastZtrsv(CLBLAST_TRMV_PARAMS);

/* As Trmv, for a band of k diagonals beside the main one. */
#define CLBLAST_TBMV_PARAMS                                                                                \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal,  \
      size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastStbmv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastDtbmv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastCtbmv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastZtbmv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastHtbmv(CLBLAST_TBMV_PARAMS);

/* As Trsv, for a band of k diagonals beside the main one. */
CLBlastStatusCode CLBlastStbsv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastDtbsv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastCtbsv(CLBLAST_TBMV_PARAMS);
CLBlastStatusCode CLBlastZtbsv(CLBLAST_TBMV_PARAMS);

/* As Trmv, for a packed triangle. */
#define CLBLAST_TPMV_PARAMS                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,       \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastStpmv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastDtpmv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastCtpmv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastZtpmv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastHtpmv(CLBLAST_TPMV_PARAMS);

/* As Trsv, for a packed triangle. */
CLBlastStatusCode CLBlastStpsv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastDtpsv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastCtpsv(CLBLAST_TPMV_PARAMS);
CLBlastStatusCode CLBlastZtpsv(CLBLAST_TPMV_PARAMS);

/* A = alpha x y^T + A */
#define CLBLAST_GER_PARAMS(T)                                                                        \
  CLBlastLayout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSger(CLBLAST_GER_PARAMS(float));
CLBlastStatusCode CLBlastDger(CLBLAST_GER_PARAMS(double));
CLBlastStatusCode CLBlastHger(CLBLAST_GER_PARAMS(cl_half));

/* A = alpha x y^T + A */
CLBlastStatusCode CLBlastCgeru(CLBLAST_GER_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgeru(CLBLAST_GER_PARAMS(cl_double2));

/* A = alpha x y^H + A */
CLBlastStatusCode CLBlastCgerc(CLBLAST_GER_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgerc(CLBLAST_GER_PARAMS(cl_double2));

/* A = alpha x x^T + A, A symmetric */
#define CLBLAST_SYR_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsyr(CLBLAST_SYR_PARAMS(float));
CLBlastStatusCode CLBlastDsyr(CLBLAST_SYR_PARAMS(double));
CLBlastStatusCode CLBlastHsyr(CLBLAST_SYR_PARAMS(cl_half));

/* A = alpha x x^H + A, A Hermitian. The data is complex; alpha is real. */
CLBlastStatusCode CLBlastCher(CLBLAST_SYR_PARAMS(float));
CLBlastStatusCode CLBlastZher(CLBLAST_SYR_PARAMS(double));

/* As Syr, for a packed triangle. */
#define CLBLAST_SPR_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSspr(CLBLAST_SPR_PARAMS(float));
CLBlastStatusCode CLBlastDspr(CLBLAST_SPR_PARAMS(double));
CLBlastStatusCode CLBlastHspr(CLBLAST_SPR_PARAMS(cl_half));

/* As Her, for a packed triangle. */
CLBlastStatusCode CLBlastChpr(CLBLAST_SPR_PARAMS(float));
CLBlastStatusCode CLBlastZhpr(CLBLAST_SPR_PARAMS(double));

/* A = alpha x y^T + alpha y x^T + A, A symmetric */
#define CLBLAST_SYR2_PARAMS(T)                                                                         \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, \
      size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset,  \
      size_t a_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsyr2(CLBLAST_SYR2_PARAMS(float));
CLBlastStatusCode CLBlastDsyr2(CLBLAST_SYR2_PARAMS(double));
CLBlastStatusCode CLBlastHsyr2(CLBLAST_SYR2_PARAMS(cl_half));

/* A = alpha x y^H + conj(alpha) y x^H + A, A Hermitian */
CLBlastStatusCode CLBlastCher2(CLBLAST_SYR2_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZher2(CLBLAST_SYR2_PARAMS(cl_double2));

/* As Syr2, for a packed triangle. */
#define CLBLAST_SPR2_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,  \
      size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer, size_t ap_offset, \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSspr2(CLBLAST_SPR2_PARAMS(float));
CLBlastStatusCode CLBlastDspr2(CLBLAST_SPR2_PARAMS(double));
CLBlastStatusCode CLBlastHspr2(CLBLAST_SPR2_PARAMS(cl_half));

/* As Her2, for a packed triangle. */
CLBlastStatusCode CLBlastChpr2(CLBLAST_SPR2_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhpr2(CLBLAST_SPR2_PARAMS(cl_double2));

/* ---- Level 3: matrices ---- */

/* C = alpha op(A) op(B) + beta C */
#define CLBLAST_GEMM_PARAMS(T)                                                                            \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,   \
      size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, \
      size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue,        \
      cl_event *event
CLBlastStatusCode CLBlastSgemm(CLBLAST_GEMM_PARAMS(float));
CLBlastStatusCode CLBlastDgemm(CLBLAST_GEMM_PARAMS(double));
CLBlastStatusCode CLBlastCgemm(CLBLAST_GEMM_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgemm(CLBLAST_GEMM_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHgemm(CLBLAST_GEMM_PARAMS(cl_half));

/* As gemm. No temporary buffer is needed, so temp_buffer is ignored. */
CLBlastStatusCode CLBlastSgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(float), cl_mem temp_buffer);
CLBlastStatusCode CLBlastDgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(double), cl_mem temp_buffer);
CLBlastStatusCode CLBlastCgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_float2), cl_mem temp_buffer);
CLBlastStatusCode CLBlastZgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_double2), cl_mem temp_buffer);
CLBlastStatusCode CLBlastHgemmWithTempBuffer(CLBLAST_GEMM_PARAMS(cl_half), cl_mem temp_buffer);

/* C = alpha A B + beta C (left) or alpha B A + beta C (right), A symmetric */
#define CLBLAST_SYMM_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, size_t m, size_t n, T alpha,            \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta, \
      cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsymm(CLBLAST_SYMM_PARAMS(float));
CLBlastStatusCode CLBlastDsymm(CLBLAST_SYMM_PARAMS(double));
CLBlastStatusCode CLBlastCsymm(CLBLAST_SYMM_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZsymm(CLBLAST_SYMM_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHsymm(CLBLAST_SYMM_PARAMS(cl_half));

/* As Symm, A Hermitian. */
CLBlastStatusCode CLBlastChemm(CLBLAST_SYMM_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhemm(CLBLAST_SYMM_PARAMS(cl_double2));

/* C = alpha op(A) op(A)^T + beta C, C symmetric */
#define CLBLAST_SYRK_PARAMS(T)                                                                               \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, size_t n, size_t k, T alpha, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,  \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsyrk(CLBLAST_SYRK_PARAMS(float));
CLBlastStatusCode CLBlastDsyrk(CLBLAST_SYRK_PARAMS(double));
CLBlastStatusCode CLBlastCsyrk(CLBLAST_SYRK_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZsyrk(CLBLAST_SYRK_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHsyrk(CLBLAST_SYRK_PARAMS(cl_half));

/* C = alpha op(A) op(A)^H + beta C, C Hermitian. The data is complex; alpha and beta are real. */
CLBlastStatusCode CLBlastCherk(CLBLAST_SYRK_PARAMS(float));
CLBlastStatusCode CLBlastZherk(CLBLAST_SYRK_PARAMS(double));

/* C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, C symmetric */
#define CLBLAST_SYR2K_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, size_t n, size_t k,         \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, \
      T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSsyr2k(CLBLAST_SYR2K_PARAMS(float));
CLBlastStatusCode CLBlastDsyr2k(CLBLAST_SYR2K_PARAMS(double));
CLBlastStatusCode CLBlastCsyr2k(CLBLAST_SYR2K_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZsyr2k(CLBLAST_SYR2K_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHsyr2k(CLBLAST_SYR2K_PARAMS(cl_half));

/* C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, C Hermitian, beta real */
#define CLBLAST_HER2K_PARAMS(T, U)                                                                           \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, size_t n, size_t k,         \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, \
      U beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastCher2k(CLBLAST_HER2K_PARAMS(cl_float2, float));
CLBlastStatusCode CLBlastZher2k(CLBLAST_HER2K_PARAMS(cl_double2, double));

/* B = alpha op(A) B (left) or alpha B op(A) (right), A triangular */
#define CLBLAST_TRMM_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, CLBlastTranspose a_transpose,           \
      CLBlastDiagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastStrmm(CLBLAST_TRMM_PARAMS(float));
CLBlastStatusCode CLBlastDtrmm(CLBLAST_TRMM_PARAMS(double));
CLBlastStatusCode CLBlastCtrmm(CLBLAST_TRMM_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZtrmm(CLBLAST_TRMM_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHtrmm(CLBLAST_TRMM_PARAMS(cl_half));

/* Solves op(A) X = alpha B (left) or X op(A) = alpha B (right); X replaces B. */
CLBlastStatusCode CLBlastStrsm(CLBLAST_TRMM_PARAMS(float));
CLBlastStatusCode CLBlastDtrsm(CLBLAST_TRMM_PARAMS(double));
CLBlastStatusCode CLBlastCtrsm(CLBLAST_TRMM_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZtrsm(CLBLAST_TRMM_PARAMS(cl_double2));

/* ---- Level X: beyond BLAS ---- */

/* z = alpha x y + beta z, element by element */
#define CLBLAST_HAD_PARAMS(T)                                                                          \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, \
      size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset, size_t z_inc, cl_command_queue *queue,   \
      cl_event *event
CLBlastStatusCode CLBlastShad(CLBLAST_HAD_PARAMS(float));
CLBlastStatusCode CLBlastDhad(CLBLAST_HAD_PARAMS(double));
CLBlastStatusCode CLBlastChad(CLBLAST_HAD_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZhad(CLBLAST_HAD_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHhad(CLBLAST_HAD_PARAMS(cl_half));

/* B = alpha op(A) */
#define CLBLAST_OMATCOPY_PARAMS(T)                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,         \
      size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, \
      cl_event *event
CLBlastStatusCode CLBlastSomatcopy(CLBLAST_OMATCOPY_PARAMS(float));
CLBlastStatusCode CLBlastDomatcopy(CLBLAST_OMATCOPY_PARAMS(double));
CLBlastStatusCode CLBlastComatcopy(CLBLAST_OMATCOPY_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZomatcopy(CLBLAST_OMATCOPY_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHomatcopy(CLBLAST_OMATCOPY_PARAMS(cl_half));

/* Unfolds an image [channel][y][x] into columns [channel][tap][out_y][out_x]. */
#define CLBLAST_IM2COL_PARAMS                                                                           \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, cl_mem im_buffer, size_t im_offset, cl_mem col_buffer, size_t col_offset,      \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSim2col(CLBLAST_IM2COL_PARAMS);
CLBlastStatusCode CLBlastDim2col(CLBLAST_IM2COL_PARAMS);
CLBlastStatusCode CLBlastCim2col(CLBLAST_IM2COL_PARAMS);
CLBlastStatusCode CLBlastZim2col(CLBLAST_IM2COL_PARAMS);
CLBlastStatusCode CLBlastHim2col(CLBLAST_IM2COL_PARAMS);

/* Adds such columns back onto an image. */
#define CLBLAST_COL2IM_PARAMS                                                                           \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, cl_mem col_buffer, size_t col_offset, cl_mem im_buffer, size_t im_offset,      \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastScol2im(CLBLAST_COL2IM_PARAMS);
CLBlastStatusCode CLBlastDcol2im(CLBLAST_COL2IM_PARAMS);
CLBlastStatusCode CLBlastCcol2im(CLBLAST_COL2IM_PARAMS);
CLBlastStatusCode CLBlastZcol2im(CLBLAST_COL2IM_PARAMS);
CLBlastStatusCode CLBlastHcol2im(CLBLAST_COL2IM_PARAMS);

/* Convolves each image of a batch with each kernel: result [batch][kernel][out_y][out_x]. */
#define CLBLAST_CONVGEMM_PARAMS                                                                         \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,         \
      size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, \
      size_t dilation_w, size_t num_kernels, size_t batch_count, cl_mem im_buffer, size_t im_offset,    \
      cl_mem kernel_buffer, size_t kernel_offset, cl_mem result_buffer, size_t result_offset,           \
      cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSconvgemm(CLBLAST_CONVGEMM_PARAMS);
CLBlastStatusCode CLBlastDconvgemm(CLBLAST_CONVGEMM_PARAMS);
CLBlastStatusCode CLBlastHconvgemm(CLBLAST_CONVGEMM_PARAMS);

/* Axpy on each item of a batch. The host arrays may be freed on return. */
#define CLBLAST_AXPY_BATCHED_PARAMS(T)                                                                \
  size_t n, const T *alphas, cl_mem x_buffer, const size_t *x_offsets, size_t x_inc, cl_mem y_buffer, \
      const size_t *y_offsets, size_t y_inc, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(float));
CLBlastStatusCode CLBlastDaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(double));
CLBlastStatusCode CLBlastCaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHaxpyBatched(CLBLAST_AXPY_BATCHED_PARAMS(cl_half));

/* Gemm on each item of a batch. The host arrays may be freed on return. */
#define CLBLAST_GEMM_BATCHED_PARAMS(T)                                                                   \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,  \
      size_t k, const T *alphas, cl_mem a_buffer, const size_t *a_offsets, size_t a_ld, cl_mem b_buffer, \
      const size_t *b_offsets, size_t b_ld, const T *betas, cl_mem c_buffer, const size_t *c_offsets,    \
      size_t c_ld, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(float));
CLBlastStatusCode CLBlastDgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(double));
CLBlastStatusCode CLBlastCgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHgemmBatched(CLBLAST_GEMM_BATCHED_PARAMS(cl_half));

/* Gemm on items that lie a fixed stride apart. */
#define CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(T)                                                              \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,     \
      size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, size_t a_stride, cl_mem b_buffer,   \
      size_t b_offset, size_t b_ld, size_t b_stride, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, \
      size_t c_stride, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBlastStatusCode CLBlastSgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(float));
CLBlastStatusCode CLBlastDgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(double));
CLBlastStatusCode CLBlastCgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_float2));
CLBlastStatusCode CLBlastZgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_double2));
CLBlastStatusCode CLBlastHgemmStridedBatched(CLBLAST_GEMM_STRIDED_BATCHED_PARAMS(cl_half));

/* ---- Resources ---- */

/* The bytes of temp_buffer that gemm would use, which is always 0. */
#define CLBLAST_TEMP_SIZE_PARAMS                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n,   \
      size_t k, size_t a_offset, size_t a_ld, size_t b_offset, size_t b_ld, size_t c_offset, size_t c_ld, \
      cl_command_queue *queue, size_t *temp_buffer_size
CLBlastStatusCode CLBlastSGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBlastStatusCode CLBlastDGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBlastStatusCode CLBlastCGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBlastStatusCode CLBlastZGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);
CLBlastStatusCode CLBlastHGemmTempBufferSize(CLBLAST_TEMP_SIZE_PARAMS);

/* Releases every cached program and scratch buffer, and with them the library's hold on any context. */
CLBlastStatusCode CLBlastClearCache(void);

/* Compiles every kernel for a device, so that first calls in any context of that device are quick. */
CLBlastStatusCode CLBlastFillCache(cl_device_id device);

/* Replaces all of a kernel's tuning values for the rest of the process. No values can make a result wrong. */
CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char* kernel_name,
                                            CLBlastPrecision precision, size_t num_parameters,
                                            const char** parameters_names, const size_t* parameters_values);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_C_H_ */
