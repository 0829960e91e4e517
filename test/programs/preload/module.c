/* A module for a BLAS whose integers are INTEGER, or with PRIVATE one that has its own dgemm_. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifndef INTEGER
#define INTEGER int
#endif
typedef INTEGER Integer; /* NOLINT(modernize-use-using): this is C. */

double cblas_ddot(Integer n, const double* x, Integer x_inc, const double* y, Integer y_inc);
float cblas_sasum(Integer n, const float* x, Integer x_inc);

#define GEMM_PARAMETERS                                                                                   \
  const char *a_operation, const char *b_operation, const Integer *m, const Integer *n, const Integer *k, \
      const double *alpha, const double *a, const Integer *a_ld, const double *b, const Integer *b_ld,    \
      const double *beta, double *c, const Integer *c_ld
void dgemm_(GEMM_PARAMETERS);

double product(void) {
  const Integer n = 100;
  const double one = 1;
  double* a = calloc(2 * n * n, sizeof(double));
  a[0] = 3;
  dgemm_("N", "N", &n, &n, &n, &one, a, &n, a, &n, &one, a + n * n, &n);
  const double result = a[n * n];
  free(a);
  return result;
}

#ifdef PRIVATE

void dgemm_(GEMM_PARAMETERS) { *c = PRIVATE; }

#else

static const double kRamp[] = {1, 2, 3};

/* It ends by jumping to the BLAS, and so leaves no return address of its own. */
double dot_by_jump(void) { return cblas_ddot(3, kRamp, -1, kRamp, 1); }
double dot(void) { return 1 + cblas_ddot(3, kRamp, -1, kRamp, 1); }

/* Sums some of 2^32 + 8 elements, of which the first is 1 and the last 2. */
static double SumOfLong(int64_t n, int64_t increment) {
  const size_t length = ((size_t)1 << 32) + 8;
  float* x = mmap(NULL, length * sizeof(float), PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  x[0] = 1;
  x[length - 1] = 2;
  const double sum = cblas_sasum((Integer)n, x, (Integer)increment);
  munmap(x, length * sizeof(float));
  return sum;
}

double long_sum(void) { return SumOfLong(((int64_t)1 << 32) + 8, 1); }
double long_step(void) { return SumOfLong(2, ((int64_t)1 << 32) + 7); }

#endif
