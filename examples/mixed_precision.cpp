// A layer of a language model: its weights are rounded to bfloat16 once, and then multiply float vectors as
// they are.
#include <clblast_expected.h>

#include <cmath>
#include <iostream>
#include <vector>

namespace linalg = clblast::linalg;

int main() {
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  constexpr size_t kOutputs = 64;
  constexpr size_t kInputs = 256;
  std::vector<float> weights(kOutputs * kInputs);
  for (size_t i = 0; i < weights.size(); ++i) weights[i] = std::sin(static_cast<float>(i));
  std::vector<float> inputs(kInputs);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = std::cos(static_cast<float>(i));
  std::vector<float> outputs(kOutputs);

  const auto buffer_of = [&](std::vector<float>& values) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float), values.data(),
                          nullptr);
  };
  cl_mem wide_buffer = buffer_of(weights);
  cl_mem narrow_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, weights.size() * sizeof(linalg::bfloat16), nullptr, nullptr);
  cl_mem x_buffer = buffer_of(inputs);
  cl_mem y_buffer = buffer_of(outputs);
  const linalg::matrix_view<float> wide(wide_buffer, kOutputs, kInputs, linalg::layout::row_major);
  // With cl_half for the type, these would be IEEE halves.
  const linalg::matrix_view<linalg::bfloat16> narrow(narrow_buffer, kOutputs, kInputs,
                                                     linalg::layout::row_major);
  const linalg::vector_view<float> x(x_buffer, kInputs);
  const linalg::vector_view<float> y(y_buffer, kOutputs);

  // A copy converts, and a product sums in float whatever its operands are stored in.
  const auto done = linalg::copy(queue, 1, wide, narrow)
                        .and_then([&](linalg::event rounded) {
                          return linalg::matrix_vector_product({queue, rounded}, 1, narrow, x, 0, y);
                        })
                        .and_then([](linalg::event product) { return product.wait(); });
  if (!done) {
    std::cerr << done.error().message() << '\n';
    return 1;
  }
  clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, outputs.size() * sizeof(float), outputs.data(), 0, nullptr,
                      nullptr);

  // The host rounds as the device does, so only the order of the sum differs.
  constexpr double kTolerance = 1e-4;
  size_t right = 0;
  for (size_t row = 0; row < kOutputs; ++row) {
    double sum = 0;
    for (size_t col = 0; col < kInputs; ++col)
      sum += double{linalg::bfloat16(weights[row * kInputs + col])} * inputs[col];
    if (std::abs(outputs[row] - sum) <= kTolerance) ++right;
  }
  std::cout << right << " of " << kOutputs << " outputs are right\n";

  for (cl_mem buffer : {wide_buffer, narrow_buffer, x_buffer, y_buffer}) clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return right == kOutputs ? 0 : 1;
}
