// One step of solving A x = b by its residual: three chained calls, and a mistake that comes back as a value.
#include <clblast_expected.h>

#include <array>
#include <iostream>

namespace linalg = clblast::linalg;

int main() {
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  // One buffer holds a 2x2 matrix, then x, b and room for a norm.
  std::array<float, 9> host{1, 2, 3, 4, 1, 1, 7, 10, 0};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host.data(), nullptr);
  const linalg::device_ptr<float> start(buffer);
  const linalg::matrix_view<float> a(start, 2, 2);
  const linalg::vector_view<float> x(start + 4, 2);
  const linalg::vector_view<float> b(start + 6, 2);
  const linalg::device_ptr<float> norm = start + 8;

  // b has two elements, so it cannot take the product of a single row. Nothing is enqueued.
  const linalg::result refused = linalg::matrix_vector_product(queue, 1, a.block(0, 0, 1, 2), x, 0, b);
  if (refused || refused.error().operand() != linalg::operand::y) return 1;
  std::cout << refused.error().message() << '\n';

  // Each call waits for the event of the one before it, and the first failure ends the chain.
  const auto done = linalg::matrix_vector_product(queue, -1, a, x, 1, b)  // b = b - A x = (3, 4)
                        .and_then([&](linalg::event residual) {
                          return linalg::scale({queue, residual}, 2, b);
                        })
                        .and_then([&](linalg::event scaled) {
                          return linalg::vector_two_norm({queue, scaled}, b, norm);
                        })
                        .and_then([](linalg::event last) { return last.wait(); });
  if (!done) {
    std::cerr << done.error().message() << '\n';
    return 1;
  }
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof host, host.data(), 0, nullptr, nullptr);
  std::cout << "twice the residual's norm: " << host[8] << '\n';

  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  // A device's square root may be a few units of roundoff off.
  return std::abs(host[8] - 10) < 1e-5F ? 0 : 1;
}
