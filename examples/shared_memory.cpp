// y = A x, where A is in a buffer and the vectors are in OpenCL 2's shared virtual memory. For Intel's
// unified shared memory, allocate with clSharedMemAllocINTEL and write usm_ptr.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200
#include <clblast_expected.h>

#include <algorithm>
#include <array>
#include <iostream>

namespace linalg = clblast::linalg;

int main() {
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  // One allocation holds x and then y.
  constexpr size_t kLength = 4;
  constexpr size_t kBytes = kLength * sizeof(float);
  cl_device_svm_capabilities capabilities = 0;
  clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof capabilities, &capabilities, nullptr);
  auto* const shared =
      static_cast<float*>(capabilities != 0 ? clSVMAlloc(context, CL_MEM_READ_WRITE, kBytes, 0) : nullptr);
  if (shared == nullptr) {
    std::cerr << "this device has no shared virtual memory\n";
    return 1;
  }
  // The host may touch coarse-grained memory only while it is mapped.
  clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, kBytes, 0, nullptr, nullptr);
  shared[0] = 5;
  shared[1] = 6;
  clEnqueueSVMUnmap(queue, shared, 0, nullptr, nullptr);

  std::array<float, 4> columns{1, 3, 2, 4};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof columns, columns.data(), nullptr);
  const linalg::matrix_view<float> a(buffer, 2, 2);
  // A pointer comes with the number of elements behind it, which views are checked against.
  const linalg::device_ptr<float> start = linalg::svm_ptr(shared, kLength);
  const linalg::vector_view<float> x(start, 2);
  const linalg::vector_view<float> y(start + 2, 2);

  const auto done = linalg::matrix_vector_product(queue, 1, a, x, 0, y).and_then([](linalg::event product) {
    return product.wait();
  });
  if (!done) {
    std::cerr << done.error().message() << '\n';
    return 1;
  }
  clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, kBytes, 0, nullptr, nullptr);
  std::cout << "y: " << shared[2] << ' ' << shared[3] << '\n';
  const bool is_right = shared[2] == 17 && shared[3] == 39;
  clEnqueueSVMUnmap(queue, shared, 0, nullptr, nullptr);

  // Unlike releasing a buffer, freeing shared memory does not wait for the commands that use it.
  clFinish(queue);
  clSVMFree(context, shared);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return is_right ? 0 : 1;
}
