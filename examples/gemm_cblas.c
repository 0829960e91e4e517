/* Multiplies two matrices in host memory through CBLAS. */
#include <clblast_netlib_c.h>
#include <stdio.h>

int main(void) {
  const float a[] = {1, 2, 3, 4};
  const float b[] = {5, 6, 7, 8};
  float c[4];
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1.0F, a, 2, b, 2, 0.0F, c, 2);
  printf("%g %g %g %g\n", c[0], c[1], c[2], c[3]);
  return 0;
}
