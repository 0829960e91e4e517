/* Preloaded to make each device of the first platform a GPU, except for the first. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* value, size_t* used) {
  __typeof__(clGetDeviceInfo)* driver = (__typeof__(clGetDeviceInfo)*)dlsym(RTLD_NEXT, "clGetDeviceInfo");
  const cl_int status = driver(device, key, size, value, used);
  if (key != CL_DEVICE_TYPE || value == NULL) return status;
  cl_platform_id platform = NULL;
  cl_device_id first = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
  if (device != first) *(cl_device_type*)value = CL_DEVICE_TYPE_GPU;
  return status;
}
