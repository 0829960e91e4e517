/* Preloaded under Debian's test programs, which skip half precision unless the device lists cl_khr_fp16. This
   library needs no such extension. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  static const char kExtensions[] = "cl_khr_fp16 cl_khr_fp64";
  if (param_name != CL_DEVICE_EXTENSIONS) {
    __typeof__(clGetDeviceInfo)* driver = (__typeof__(clGetDeviceInfo)*)dlsym(RTLD_NEXT, "clGetDeviceInfo");
    return driver(device, param_name, param_value_size, param_value, param_value_size_ret);
  }
  if (param_value != NULL && param_value_size < sizeof kExtensions) return CL_INVALID_VALUE;
  if (param_value != NULL) memcpy(param_value, kExtensions, sizeof kExtensions);
  if (param_value_size_ret != NULL) *param_value_size_ret = sizeof kExtensions;
  return CL_SUCCESS;
}
