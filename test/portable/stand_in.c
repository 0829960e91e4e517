/* Stands in for stock's DLL, which Debian does not have. Each function prints its name, and a few their
 * arguments. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

static int Print(const char* name) { return puts(name) < 0 || fflush(stdout) != 0; }

static int PrintScal(const char* name, size_t n, double real, double imaginary, size_t offset,
                     size_t increment) {
  printf("n=%d alpha=%g,%g offset=%d inc=%d\n", (int)n, real, imaginary, (int)offset, (int)increment);
  return Print(name);
}

int CLBlastCscal(size_t n, cl_float2 alpha, cl_mem x, size_t offset, size_t increment) {
  (void)x;
  return PrintScal(__func__, n, alpha.s[0], alpha.s[1], offset, increment);
}

int CLBlastZscal(size_t n, cl_double2 alpha, cl_mem x, size_t offset, size_t increment) {
  (void)x;
  return PrintScal(__func__, n, alpha.s[0], alpha.s[1], offset, increment);
}

int CLBlastOverrideParameters(cl_device_id device, const char* kernel, int precision, size_t count,
                              const char** names, const size_t* values) {
  (void)device;
  for (size_t i = 0; i < count; ++i) printf("%s %d %s=%d\n", kernel, precision, names[i], (int)values[i]);
  return Print(__func__);
}

#define NAMED(name) \
  int name(void) { return Print(__func__); }
#include "named.inc"
