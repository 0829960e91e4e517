// The first OpenCL device, for programs that run where the harness does not.
#pragma once

#include <clblast_c.h>

#include <stdexcept>
#include <string>

namespace portable {

inline void Require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("failed: " + what);
}

// It lasts as long as the process.
struct Session {
  Session() {
    cl_platform_id platform = nullptr;
    Require(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS, "finding a platform");
    Require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS,
            "finding a device");
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    Require(queue != nullptr, "making a queue");
  }

  cl_mem Upload(void* data, size_t bytes) const {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, data, nullptr);
    Require(buffer != nullptr, "making a buffer");
    return buffer;
  }

  void DownloadAndRelease(cl_mem buffer, void* data, size_t bytes) const {
    Require(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, nullptr, nullptr) == CL_SUCCESS,
            "reading a buffer");
    clReleaseMemObject(buffer);
  }

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

}  // namespace portable
