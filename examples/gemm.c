/* Multiplies two matrices through the C interface. It builds against stock CLBlast too. */
#include <clblast_c.h>
#include <stdio.h>

int main(void) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

  /* A, B and C lie one after another in one buffer. */
  float host[12] = {1, 2, 3, 4, 5, 6, 7, 8};
  cl_mem all = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL);

  const CLBlastStatusCode status =
      CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2, 2, 2, 1.0F, all, 0, 2,
                   all, 4, 2, 0.0F, all, 8, 2, &queue, NULL);
  if (status != CLBlastSuccess) {
    fprintf(stderr, "Sgemm failed with %d\n", status);
    return 1;
  }
  clEnqueueReadBuffer(queue, all, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL);
  printf("%g %g %g %g\n", host[8], host[9], host[10], host[11]);

  clReleaseMemObject(all);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
