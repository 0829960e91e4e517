// Three products of different sizes in one launch, and a mistake in one item that comes back with its number.
#include <clblast_expected.h>

#include <array>
#include <iostream>
#include <vector>

namespace linalg = clblast::linalg;

int main() {
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  // Each operand lies in one memory, and an item says where its own matrix starts. Here the factors share a
  // buffer.
  std::array<float, 8> factors{1, 2, 3, 4, 5, 6, 7, 8};
  std::array<float, 11> products{};
  products.back() = 100;
  cl_mem inputs = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof factors, factors.data(), nullptr);
  cl_mem outputs = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof products, products.data(), nullptr);
  const linalg::device_ptr<float> a(inputs);
  const linalg::device_ptr<float> b(inputs, 4);
  const linalg::device_ptr<float> c(outputs);

  // An item is {m, n, k}, alpha, A, B, beta and C, and each matrix {offset, ld}.
  std::vector<linalg::product_item> items{
      {{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {0, 2}},                             // Two square matrices.
      {{3, 2, 1}, 1, {1, 1}, {2, 2}, 0, {4, 2}},                             // A column by a row.
      {{1, 1, 4}, 2, transposed(linalg::factor(0, 1)), {0, 1}, 1, {10, 1}},  // Twice a dot product, added to
                                                                             // C.
  };
  const auto multiply = [&] {
    return linalg::matrix_product_group(queue, items.size(), items.data(), a, b, c,
                                        linalg::layout::row_major);
  };
  const auto done = multiply().and_then([](linalg::event all) { return all.wait(); });
  if (!done) {
    std::cerr << done.error().message() << '\n';
    return 1;
  }

  // This item's C would end outside the buffer, so the whole call is refused and nothing is written.
  items.push_back({{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {11, 2}});
  const linalg::result refused = multiply();
  if (refused || refused.error().item() != items.size() - 1) return 1;
  std::cout << refused.error().message() << '\n';

  clEnqueueReadBuffer(queue, outputs, CL_TRUE, 0, sizeof products, products.data(), 0, nullptr, nullptr);
  std::cout << "products:";
  for (const float value : products) std::cout << ' ' << value;
  std::cout << '\n';

  clReleaseMemObject(inputs);
  clReleaseMemObject(outputs);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return products == decltype(products){19, 22, 43, 50, 14, 16, 21, 24, 28, 32, 240} ? 0 : 1;
}
