// Multiplies two matrices through the C++ interface, after a mistake that the library explains.
#include <clblast.h>
#include <clblast_diagnostics.h>

#include <array>
#include <iostream>

int main() {
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  std::array<float, 4> host_a{{1, 2, 3, 4}}, host_b{{5, 6, 7, 8}}, host_c{};
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host_a, host_a.data(), nullptr);
  cl_mem b = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host_b, host_b.data(), nullptr);
  cl_mem c = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof host_c, nullptr, nullptr);

  cl_event done = nullptr;
  for (const size_t c_ld : {1, 2}) {
    using clblast::Transpose;
    const clblast::StatusCode status =
        clblast::Gemm(clblast::Layout::kRowMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, 1.0F, a, 0, 2, b,
                      0, 2, 0.0F, c, 0, c_ld, &queue, &done);
    if (status != clblast::StatusCode::kSuccess)
      std::cerr << clblast::StatusName(status) << ": " << clblast::LastError() << '\n';
  }
  if (done == nullptr) return 1;
  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof host_c, host_c.data(), 1, &done, nullptr);
  std::cout << host_c[0] << ' ' << host_c[1] << ' ' << host_c[2] << ' ' << host_c[3] << '\n';

  clReleaseEvent(done);
  for (cl_mem buffer : {a, b, c}) clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
