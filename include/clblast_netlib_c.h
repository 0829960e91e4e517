/* CBLAS on an OpenCL device (C99). Link libclblast_netlib.

   These functions take host memory, mean what Netlib's do, and return when the result is there. Large calls
   of level 3 run on the first GPU, or the device that CLBLAST_PLATFORM and CLBLAST_DEVICE choose, and the
   rest in the host's own BLAS. With CLBLAST_OFFLOAD=always, or if the host has no BLAS, all run on the
   device.

   Each parameter list is written once, as a macro: T is what arrays point to, and S the type of a scalar. */
#ifndef CLBLAST_CLBLAST_NETLIB_C_H_
#define CLBLAST_CLBLAST_NETLIB_C_H_

#include "clblast_export.h"

#ifndef PUBLIC_API
#define PUBLIC_API CLBLAST_NETLIB_API
#endif

/* The library returns an index as a size_t, which is right for callers that declare either. */
#ifndef CLBLAST_NETLIB_INDEX
#define CLBLAST_NETLIB_INDEX int
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* To use clblast_c.h too, include it first. Cross-correlation is 151 there; the library accepts both. */
#ifndef CLBLAST_CLBLAST_C_H_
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
  CLBlastKernelModeCrossCorrelation = 141,
  CLBlastKernelModeConvolution = 152
} CLBlastKernelMode;
#endif

typedef CLBlastLayout CBLAS_LAYOUT;
typedef CLBlastLayout CBLAS_ORDER;
typedef CLBlastTranspose CBLAS_TRANSPOSE;
typedef CLBlastTriangle CBLAS_UPLO;
typedef CLBlastDiagonal CBLAS_DIAG;
typedef CLBlastSide CBLAS_SIDE;
#define CblasRowMajor CLBlastLayoutRowMajor
#define CblasColMajor CLBlastLayoutColMajor
#define CblasNoTrans CLBlastTransposeNo
#define CblasTrans CLBlastTransposeYes
#define CblasConjTrans CLBlastTransposeConjugate
#define CblasConjNoTrans ((CLBlastTranspose)114) /* For omatcopy alone, as in OpenBLAS. */
#define CblasUpper CLBlastTriangleUpper
#define CblasLower CLBlastTriangleLower
#define CblasNonUnit CLBlastDiagonalNonUnit
#define CblasUnit CLBlastDiagonalUnit
#define CblasLeft CLBlastSideLeft
#define CblasRight CLBlastSideRight

/* Called with the position, from 1, of a bad argument; the routine then returns with nothing done. The
   library's own version prints a line. A program may define its own. */
#if !defined(_WIN32) || defined(CLBLAST_EXPORTING_NETLIB) /* A program cannot define what it imports. */
CLBLAST_NETLIB_API
#endif
void cblas_xerbla(int position, const char* routine, const char* format, ...);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

/* ---- Level 1: vectors ---- */

/* Makes the plane rotation (c, s) that zeroes b; a becomes r. */
CLBLAST_NETLIB_API void cblas_srotg(float* a, float* b, float* c, float* s);
CLBLAST_NETLIB_API void cblas_drotg(double* a, double* b, double* c, double* s);
CLBLAST_NETLIB_API void cblas_crotg(void* a, void* b, float* c, void* s);
CLBLAST_NETLIB_API void cblas_zrotg(void* a, void* b, double* c, void* s);

/* Makes the modified plane rotation that zeroes y1; param takes a flag and four entries. */
CLBLAST_NETLIB_API void cblas_srotmg(float* d1, float* d2, float* x1, float y1, float* param);
CLBLAST_NETLIB_API void cblas_drotmg(double* d1, double* d2, double* x1, double y1, double* param);

/* (x, y) = (cos x + sin y, cos y - sin x) */
#define CBLAS_ROT_PARAMS(T, S) int n, T *x, int x_inc, T *y, int y_inc, S cos, S sin
CLBLAST_NETLIB_API void cblas_srot(CBLAS_ROT_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_drot(CBLAS_ROT_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_csrot(CBLAS_ROT_PARAMS(void, float));
CLBLAST_NETLIB_API void cblas_zdrot(CBLAS_ROT_PARAMS(void, double));

/* Applies a rotation made by rotmg to x and y. */
#define CBLAS_ROTM_PARAMS(T) int n, T *x, int x_inc, T *y, int y_inc, const T *param
CLBLAST_NETLIB_API void cblas_srotm(CBLAS_ROTM_PARAMS(float));
CLBLAST_NETLIB_API void cblas_drotm(CBLAS_ROTM_PARAMS(double));

/* Exchanges x and y. */
#define CBLAS_SWAP_PARAMS(T) int n, T *x, int x_inc, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_sswap(CBLAS_SWAP_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dswap(CBLAS_SWAP_PARAMS(double));
CLBLAST_NETLIB_API void cblas_cswap(CBLAS_SWAP_PARAMS(void));
CLBLAST_NETLIB_API void cblas_zswap(CBLAS_SWAP_PARAMS(void));

/* x = alpha x */
#define CBLAS_SCAL_PARAMS(T, S) int n, S alpha, T *x, int x_inc
CLBLAST_NETLIB_API void cblas_sscal(CBLAS_SCAL_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dscal(CBLAS_SCAL_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_cscal(CBLAS_SCAL_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zscal(CBLAS_SCAL_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_csscal(CBLAS_SCAL_PARAMS(void, float));
CLBLAST_NETLIB_API void cblas_zdscal(CBLAS_SCAL_PARAMS(void, double));

/* y = x */
#define CBLAS_COPY_PARAMS(T) int n, const T *x, int x_inc, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_scopy(CBLAS_COPY_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dcopy(CBLAS_COPY_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ccopy(CBLAS_COPY_PARAMS(void));
CLBLAST_NETLIB_API void cblas_zcopy(CBLAS_COPY_PARAMS(void));

/* y = alpha x + y */
#define CBLAS_AXPY_PARAMS(T, S) int n, S alpha, const T *x, int x_inc, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_saxpy(CBLAS_AXPY_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_daxpy(CBLAS_AXPY_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_caxpy(CBLAS_AXPY_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zaxpy(CBLAS_AXPY_PARAMS(void, const void*));

/* dot = x^T y */
#define CBLAS_DOT_PARAMS(T) int n, const T *x, int x_inc, const T *y, int y_inc
CLBLAST_NETLIB_API float cblas_sdot(CBLAS_DOT_PARAMS(float));
CLBLAST_NETLIB_API double cblas_ddot(CBLAS_DOT_PARAMS(double));

/* As sdot, but summed in double precision; sdsdot adds alpha. */
CLBLAST_NETLIB_API double cblas_dsdot(CBLAS_DOT_PARAMS(float));
CLBLAST_NETLIB_API float cblas_sdsdot(int n, float alpha, const float* x, int x_inc, const float* y,
                                      int y_inc);

/* dot = x^T y */
CLBLAST_NETLIB_API void cblas_cdotu_sub(CBLAS_DOT_PARAMS(void), void* dot);
CLBLAST_NETLIB_API void cblas_zdotu_sub(CBLAS_DOT_PARAMS(void), void* dot);

/* dot = x^H y */
CLBLAST_NETLIB_API void cblas_cdotc_sub(CBLAS_DOT_PARAMS(void), void* dot);
CLBLAST_NETLIB_API void cblas_zdotc_sub(CBLAS_DOT_PARAMS(void), void* dot);

/* The Euclidean norm of x. */
#define CBLAS_NRM2_PARAMS(T) int n, const T *x, int x_inc
CLBLAST_NETLIB_API float cblas_snrm2(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API double cblas_dnrm2(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API float cblas_scnrm2(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API double cblas_dznrm2(CBLAS_NRM2_PARAMS(void));

/* The sum of |re| + |im| over x. */
CLBLAST_NETLIB_API float cblas_sasum(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API double cblas_dasum(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API float cblas_scasum(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API double cblas_dzasum(CBLAS_NRM2_PARAMS(void));

/* |re| + |im| of one number. */
CLBLAST_NETLIB_API float cblas_scabs1(const void* z);
CLBLAST_NETLIB_API double cblas_dcabs1(const void* z);

/* The signed sum of x; for complex x, its real part. */
CLBLAST_NETLIB_API float cblas_ssum(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API double cblas_dsum(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API float cblas_scsum(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API double cblas_dzsum(CBLAS_NRM2_PARAMS(void));

/* The zero-based index of the first element of greatest |re| + |im|. */
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_isamax(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_idamax(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_icamax(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_izamax(CBLAS_NRM2_PARAMS(void));

/* As i?amax, for the least |re| + |im|. */
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_isamin(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_idamin(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_icamin(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_izamin(CBLAS_NRM2_PARAMS(void));

/* As i?amax, but real elements are compared with their signs. */
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_ismax(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_idmax(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_icmax(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_izmax(CBLAS_NRM2_PARAMS(void));

/* As i?amin, but real elements are compared with their signs. */
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_ismin(CBLAS_NRM2_PARAMS(float));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_idmin(CBLAS_NRM2_PARAMS(double));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_icmin(CBLAS_NRM2_PARAMS(void));
CLBLAST_NETLIB_API CLBLAST_NETLIB_INDEX cblas_izmin(CBLAS_NRM2_PARAMS(void));

/* ---- Level 2: a matrix and vectors ---- */

/* y = alpha op(A) x + beta y */
#define CBLAS_GEMV_PARAMS(T, S)                                                                    \
  CLBlastLayout layout, CLBlastTranspose a_transpose, int m, int n, S alpha, const T *a, int a_ld, \
      const T *x, int x_inc, S beta, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_sgemv(CBLAS_GEMV_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dgemv(CBLAS_GEMV_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_cgemv(CBLAS_GEMV_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zgemv(CBLAS_GEMV_PARAMS(void, const void*));

/* As Gemv, for a band of kl diagonals below the main one and ku above. */
#define CBLAS_GBMV_PARAMS(T, S)                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, int m, int n, int kl, int ku, S alpha, const T *a, \
      int a_ld, const T *x, int x_inc, S beta, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_sgbmv(CBLAS_GBMV_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dgbmv(CBLAS_GBMV_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_cgbmv(CBLAS_GBMV_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zgbmv(CBLAS_GBMV_PARAMS(void, const void*));

/* y = alpha A x + beta y, A symmetric */
#define CBLAS_SYMV_PARAMS(T, S)                                                                     \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *a, int a_ld, const T *x, \
      int x_inc, S beta, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_ssymv(CBLAS_SYMV_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsymv(CBLAS_SYMV_PARAMS(double, double));

/* y = alpha A x + beta y, A Hermitian */
CLBLAST_NETLIB_API void cblas_chemv(CBLAS_SYMV_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhemv(CBLAS_SYMV_PARAMS(void, const void*));

/* As Symv, for a band of k diagonals on each side. */
#define CBLAS_SBMV_PARAMS(T, S)                                                                            \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, int k, S alpha, const T *a, int a_ld, const T *x, \
      int x_inc, S beta, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_ssbmv(CBLAS_SBMV_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsbmv(CBLAS_SBMV_PARAMS(double, double));

/* As Hemv, for a band of k diagonals on each side. */
CLBLAST_NETLIB_API void cblas_chbmv(CBLAS_SBMV_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhbmv(CBLAS_SBMV_PARAMS(void, const void*));

/* As Symv, for a packed triangle. */
#define CBLAS_SPMV_PARAMS(T, S)                                                                       \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *ap, const T *x, int x_inc, \
      S beta, T *y, int y_inc
CLBLAST_NETLIB_API void cblas_sspmv(CBLAS_SPMV_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dspmv(CBLAS_SPMV_PARAMS(double, double));

/* As Hemv, for a packed triangle. */
CLBLAST_NETLIB_API void cblas_chpmv(CBLAS_SPMV_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhpmv(CBLAS_SPMV_PARAMS(void, const void*));

/* x = op(A) x, A triangular */
#define CBLAS_TRMV_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      int n, const T *a, int a_ld, T *x, int x_inc
CLBLAST_NETLIB_API void cblas_strmv(CBLAS_TRMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtrmv(CBLAS_TRMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctrmv(CBLAS_TRMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztrmv(CBLAS_TRMV_PARAMS(void));

/* Solves op(A) x = b, A triangular; x holds b on entry. */
CLBLAST_NETLIB_API void cblas_strsv(CBLAS_TRMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtrsv(CBLAS_TRMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctrsv(CBLAS_TRMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztrsv(CBLAS_TRMV_PARAMS(void));

/* As Trmv, for a band of k diagonals beside the main one. */
#define CBLAS_TBMV_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      int n, int k, const T *a, int a_ld, T *x, int x_inc
CLBLAST_NETLIB_API void cblas_stbmv(CBLAS_TBMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtbmv(CBLAS_TBMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctbmv(CBLAS_TBMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztbmv(CBLAS_TBMV_PARAMS(void));

/* As Trsv, for a band of k diagonals beside the main one. */
CLBLAST_NETLIB_API void cblas_stbsv(CBLAS_TBMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtbsv(CBLAS_TBMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctbsv(CBLAS_TBMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztbsv(CBLAS_TBMV_PARAMS(void));

/* As Trmv, for a packed triangle. */
#define CBLAS_TPMV_PARAMS(T)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, \
      int n, const T *ap, T *x, int x_inc
CLBLAST_NETLIB_API void cblas_stpmv(CBLAS_TPMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtpmv(CBLAS_TPMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctpmv(CBLAS_TPMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztpmv(CBLAS_TPMV_PARAMS(void));

/* As Trsv, for a packed triangle. */
CLBLAST_NETLIB_API void cblas_stpsv(CBLAS_TPMV_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dtpsv(CBLAS_TPMV_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ctpsv(CBLAS_TPMV_PARAMS(void));
CLBLAST_NETLIB_API void cblas_ztpsv(CBLAS_TPMV_PARAMS(void));

/* A = alpha x y^T + A */
#define CBLAS_GER_PARAMS(T, S) \
  CLBlastLayout layout, int m, int n, S alpha, const T *x, int x_inc, const T *y, int y_inc, T *a, int a_ld
CLBLAST_NETLIB_API void cblas_sger(CBLAS_GER_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dger(CBLAS_GER_PARAMS(double, double));

/* A = alpha x y^T + A */
CLBLAST_NETLIB_API void cblas_cgeru(CBLAS_GER_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zgeru(CBLAS_GER_PARAMS(void, const void*));

/* A = alpha x y^H + A */
CLBLAST_NETLIB_API void cblas_cgerc(CBLAS_GER_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zgerc(CBLAS_GER_PARAMS(void, const void*));

/* A = alpha x x^T + A, A symmetric */
#define CBLAS_SYR_PARAMS(T, S) \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *x, int x_inc, T *a, int a_ld
CLBLAST_NETLIB_API void cblas_ssyr(CBLAS_SYR_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsyr(CBLAS_SYR_PARAMS(double, double));

/* A = alpha x x^H + A, A Hermitian. The data is complex; alpha is real. */
CLBLAST_NETLIB_API void cblas_cher(CBLAS_SYR_PARAMS(void, float));
CLBLAST_NETLIB_API void cblas_zher(CBLAS_SYR_PARAMS(void, double));

/* As Syr, for a packed triangle. */
#define CBLAS_SPR_PARAMS(T, S) \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *x, int x_inc, T *ap
CLBLAST_NETLIB_API void cblas_sspr(CBLAS_SPR_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dspr(CBLAS_SPR_PARAMS(double, double));

/* As Her, for a packed triangle. */
CLBLAST_NETLIB_API void cblas_chpr(CBLAS_SPR_PARAMS(void, float));
CLBLAST_NETLIB_API void cblas_zhpr(CBLAS_SPR_PARAMS(void, double));

/* A = alpha x y^T + alpha y x^T + A, A symmetric */
#define CBLAS_SYR2_PARAMS(T, S)                                                                      \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *x, int x_inc, const T *y, \
      int y_inc, T *a, int a_ld
CLBLAST_NETLIB_API void cblas_ssyr2(CBLAS_SYR2_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsyr2(CBLAS_SYR2_PARAMS(double, double));

/* A = alpha x y^H + conj(alpha) y x^H + A, A Hermitian */
CLBLAST_NETLIB_API void cblas_cher2(CBLAS_SYR2_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zher2(CBLAS_SYR2_PARAMS(void, const void*));

/* As Syr2, for a packed triangle. */
#define CBLAS_SPR2_PARAMS(T, S)                                                                      \
  CLBlastLayout layout, CLBlastTriangle triangle, int n, S alpha, const T *x, int x_inc, const T *y, \
      int y_inc, T *ap
CLBLAST_NETLIB_API void cblas_sspr2(CBLAS_SPR2_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dspr2(CBLAS_SPR2_PARAMS(double, double));

/* As Her2, for a packed triangle. */
CLBLAST_NETLIB_API void cblas_chpr2(CBLAS_SPR2_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhpr2(CBLAS_SPR2_PARAMS(void, const void*));

/* ---- Level 3: matrices ---- */

/* C = alpha op(A) op(B) + beta C */
#define CBLAS_GEMM_PARAMS(T, S)                                                                          \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, int m, int n, int k, \
      S alpha, const T *a, int a_ld, const T *b, int b_ld, S beta, T *c, int c_ld
CLBLAST_NETLIB_API void cblas_sgemm(CBLAS_GEMM_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dgemm(CBLAS_GEMM_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_cgemm(CBLAS_GEMM_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zgemm(CBLAS_GEMM_PARAMS(void, const void*));

/* C = alpha A B + beta C (left) or alpha B A + beta C (right), A symmetric */
#define CBLAS_SYMM_PARAMS(T, S)                                                                        \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, int m, int n, S alpha, const T *a, \
      int a_ld, const T *b, int b_ld, S beta, T *c, int c_ld
CLBLAST_NETLIB_API void cblas_ssymm(CBLAS_SYMM_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsymm(CBLAS_SYMM_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_csymm(CBLAS_SYMM_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zsymm(CBLAS_SYMM_PARAMS(void, const void*));

/* As Symm, A Hermitian. */
CLBLAST_NETLIB_API void cblas_chemm(CBLAS_SYMM_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhemm(CBLAS_SYMM_PARAMS(void, const void*));

/* C = alpha op(A) op(A)^T + beta C, C symmetric */
#define CBLAS_SYRK_PARAMS(T, S)                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, int n, int k, S alpha, \
      const T *a, int a_ld, S beta, T *c, int c_ld
CLBLAST_NETLIB_API void cblas_ssyrk(CBLAS_SYRK_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsyrk(CBLAS_SYRK_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_csyrk(CBLAS_SYRK_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zsyrk(CBLAS_SYRK_PARAMS(void, const void*));

/* C = alpha op(A) op(A)^H + beta C, C Hermitian. The data is complex; alpha and beta are real. */
CLBLAST_NETLIB_API void cblas_cherk(CBLAS_SYRK_PARAMS(void, float));
CLBLAST_NETLIB_API void cblas_zherk(CBLAS_SYRK_PARAMS(void, double));

/* C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, C symmetric */
#define CBLAS_SYR2K_PARAMS(T, S)                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, int n, int k, S alpha, \
      const T *a, int a_ld, const T *b, int b_ld, S beta, T *c, int c_ld
CLBLAST_NETLIB_API void cblas_ssyr2k(CBLAS_SYR2K_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dsyr2k(CBLAS_SYR2K_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_csyr2k(CBLAS_SYR2K_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zsyr2k(CBLAS_SYR2K_PARAMS(void, const void*));

/* C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, C Hermitian, beta real */
#define CBLAS_HER2K_PARAMS(T, S, R)                                                                     \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, int n, int k, S alpha, \
      const T *a, int a_ld, const T *b, int b_ld, R beta, T *c, int c_ld
CLBLAST_NETLIB_API void cblas_cher2k(CBLAS_HER2K_PARAMS(void, const void*, float));
CLBLAST_NETLIB_API void cblas_zher2k(CBLAS_HER2K_PARAMS(void, const void*, double));

/* B = alpha op(A) B (left) or alpha B op(A) (right), A triangular */
#define CBLAS_TRMM_PARAMS(T, S)                                                                   \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, CLBlastTranspose a_transpose, \
      CLBlastDiagonal diagonal, int m, int n, S alpha, const T *a, int a_ld, T *b, int b_ld
CLBLAST_NETLIB_API void cblas_strmm(CBLAS_TRMM_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dtrmm(CBLAS_TRMM_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_ctrmm(CBLAS_TRMM_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_ztrmm(CBLAS_TRMM_PARAMS(void, const void*));

/* Solves op(A) X = alpha B (left) or X op(A) = alpha B (right); X replaces B. */
CLBLAST_NETLIB_API void cblas_strsm(CBLAS_TRMM_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dtrsm(CBLAS_TRMM_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_ctrsm(CBLAS_TRMM_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_ztrsm(CBLAS_TRMM_PARAMS(void, const void*));

/* ---- Level X: beyond BLAS ---- */

/* z = alpha x y + beta z, element by element */
#define CBLAS_HAD_PARAMS(T, S) \
  int n, S alpha, const T *x, int x_inc, const T *y, int y_inc, S beta, T *z, int z_inc
CLBLAST_NETLIB_API void cblas_shad(CBLAS_HAD_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_dhad(CBLAS_HAD_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_chad(CBLAS_HAD_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zhad(CBLAS_HAD_PARAMS(void, const void*));

/* B = alpha op(A) */
#define CBLAS_OMATCOPY_PARAMS(T, S)                                                                      \
  CLBlastLayout layout, CLBlastTranspose a_transpose, int m, int n, S alpha, const T *a, int a_ld, T *b, \
      int b_ld
CLBLAST_NETLIB_API void cblas_somatcopy(CBLAS_OMATCOPY_PARAMS(float, float));
CLBLAST_NETLIB_API void cblas_domatcopy(CBLAS_OMATCOPY_PARAMS(double, double));
CLBLAST_NETLIB_API void cblas_comatcopy(CBLAS_OMATCOPY_PARAMS(void, const void*));
CLBLAST_NETLIB_API void cblas_zomatcopy(CBLAS_OMATCOPY_PARAMS(void, const void*));

/* Unfolds an image [channel][y][x] into columns [channel][tap][out_y][out_x]. */
#define CBLAS_IM2COL_PARAMS(T)                                                                               \
  CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h, int kernel_w, int pad_h, \
      int pad_w, int stride_h, int stride_w, int dilation_h, int dilation_w, const T *im, T *col
CLBLAST_NETLIB_API void cblas_sim2col(CBLAS_IM2COL_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dim2col(CBLAS_IM2COL_PARAMS(double));
CLBLAST_NETLIB_API void cblas_cim2col(CBLAS_IM2COL_PARAMS(void));
CLBLAST_NETLIB_API void cblas_zim2col(CBLAS_IM2COL_PARAMS(void));

/* Adds such columns back onto an image. */
#define CBLAS_COL2IM_PARAMS(T)                                                                               \
  CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h, int kernel_w, int pad_h, \
      int pad_w, int stride_h, int stride_w, int dilation_h, int dilation_w, const T *col, T *im
CLBLAST_NETLIB_API void cblas_scol2im(CBLAS_COL2IM_PARAMS(float));
CLBLAST_NETLIB_API void cblas_dcol2im(CBLAS_COL2IM_PARAMS(double));
CLBLAST_NETLIB_API void cblas_ccol2im(CBLAS_COL2IM_PARAMS(void));
CLBLAST_NETLIB_API void cblas_zcol2im(CBLAS_COL2IM_PARAMS(void));

/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_NETLIB_C_H_ */
