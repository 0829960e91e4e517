// BLAS on OpenCL that returns its errors (C++17, with or without exceptions). See docs/expected.md.
//
// Each function checks its operands, enqueues its work and returns without waiting: the event that covers all
// of that work, or an error. A refused call changes nothing. Operands may be empty, and may overlap: every
// input is read before any output is written. With beta = 0 the output is not read, and with alpha = 0 the
// inputs are not. Host arrays may be freed on return.
//
// Where a function has an overload for mixed types, each operand may be cl_half, bfloat16 or float. It
// computes in float, and rounds the result once, to nearest even.
//
// This is all inline code over clblast_expected_c.h, so no C++ type crosses into the library.
#ifndef CLBLAST_EXPECTED_H_
#define CLBLAST_EXPECTED_H_

#include <type_traits>

#include "clblast_expected_results.h"
#include "clblast_expected_views.h"

namespace clblast::linalg {

enum class side { left = CLBLAST_EXPECTED_LEFT, right = CLBLAST_EXPECTED_RIGHT };
enum class extreme {
  abs_max = CLBLAST_EXPECTED_ABS_MAX,
  abs_min = CLBLAST_EXPECTED_ABS_MIN,
  max = CLBLAST_EXPECTED_MAX,
  min = CLBLAST_EXPECTED_MIN,
};

namespace detail {

template <typename T>
struct identity {
  using type = T;
};

// Parameters whose type follows from that of the others. So a pointer may be a plain cl_mem, and the elements
// of an input may be const or not.
template <typename T>
using pointer = typename identity<device_ptr<T>>::type;
template <typename T>
using vector_in = typename identity<vector_view<const T>>::type;
template <typename T>
using matrix_in = typename identity<matrix_view<const T>>::type;
template <typename T>
using scalar = typename identity<number<scalar_t<T>>>::type;

// A batch's alpha or beta: one scalar, or per_item.
template <typename T>
struct numbers {
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<const Number&, scalar<T>>>>
  numbers(const Number& all) noexcept : raw{nullptr, scalar<T>(all).raw} {}
  numbers(per_item<T> each) noexcept : raw{each.values, {0, 0}} {
    if (each.values == nullptr) raw.each = CLBLAST_EXPECTED_MISSING_ARRAY;
  }

  clblast_expected_scalars raw;
};
template <typename T>
using scalars = typename identity<
    numbers<std::conditional_t<std::is_same_v<T, bfloat16>, float, std::remove_const_t<T>>>>::type;

// How many there are of something. A scalar that has strayed into its place does not compile.
struct count {
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<const Number&, size_t> &&
                                                         !std::is_floating_point_v<Number> &&
                                                         !std::is_same_v<Number, bfloat16>>>
  count(const Number& given) noexcept : value(static_cast<size_t>(given)) {}

  size_t value;
};

template <typename T>
inline constexpr int type_of = element_traits<T>::type;
template <typename T>
inline constexpr bool mixes = type_of<T> == CLBLAST_EXPECTED_HALF ||
                              type_of<T> == CLBLAST_EXPECTED_BFLOAT16 || type_of<T> == CLBLAST_EXPECTED_FLOAT;

// The result of an overload for mixed types, which leaves operands of one type to the plain one.
template <typename First, typename... Others>
using mixed_result =
    std::enable_if_t<(mixes<First> && ... && mixes<Others>)&&((type_of<First> != type_of<Others>) || ...),
                     result>;

// The struct of an operand that is written.
template <template <typename> class View, typename T>
auto output(const View<T>& view) noexcept {
  static_assert(!std::is_const_v<T>, "an output cannot have const elements");
  return &view.raw;
}

struct error_access {
  static clblast_expected_error* raw(error& failure) noexcept { return &failure.raw_; }
};

template <typename Function, typename... Arguments>
result call(Function function, const execution& on, Arguments... arguments) noexcept {
  const clblast_expected_execution raw_on = on.raw();
  cl_event done = nullptr;
  // An error is written where it will stay: copying one that has just been written stalls the processor.
  result outcome = tl::make_unexpected(error(clblast_expected_error{}));
  if (function(&raw_on, arguments..., &done, error_access::raw(outcome.error())) == 0) outcome = event(done);
  return outcome;
}

}  // namespace detail

// ---- Vectors

// Exchanges x and y.
template <typename T>
[[nodiscard]] result swap_elements(const execution& on, const vector_view<T>& x,
                                   const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_swap_elements, on, detail::output(x), detail::output(y));
}

// x = alpha x. This always multiplies, even by 0.
template <typename T>
[[nodiscard]] result scale(const execution& on, detail::scalar<T> alpha, const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_scale, on, alpha.raw, detail::output(x));
}

// y = x
template <typename T>
[[nodiscard]] result copy(const execution& on, const detail::vector_in<T>& x,
                          const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_copy, on, &x.raw, detail::output(y));
}
template <typename X, typename Y>
[[nodiscard]] detail::mixed_result<X, Y> copy(const execution& on, const vector_view<X>& x,
                                              const vector_view<Y>& y) noexcept {
  return detail::call(clblast_expected_copy, on, &x.raw, detail::output(y));
}

// x[i] = value
template <typename T>
[[nodiscard]] result fill(const execution& on, detail::scalar<T> value, const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_fill, on, value.raw, detail::output(x));
}

// y += alpha x
template <typename T>
[[nodiscard]] result add(const execution& on, detail::scalar<T> alpha, const detail::vector_in<T>& x,
                         const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_add, on, alpha.raw, &x.raw, detail::output(y));
}

// y = alpha x + beta y
template <typename T>
[[nodiscard]] result scale_and_add(const execution& on, detail::scalar<T> alpha,
                                   const detail::vector_in<T>& x, detail::scalar<T> beta,
                                   const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_scale_and_add, on, alpha.raw, &x.raw, beta.raw, detail::output(y));
}

// z[i] = alpha x[i] y[i] + beta z[i]
template <typename T>
[[nodiscard]] result elementwise_product(const execution& on, detail::scalar<T> alpha,
                                         const detail::vector_in<T>& x, const detail::vector_in<T>& y,
                                         detail::scalar<T> beta, const vector_view<T>& z) noexcept {
  return detail::call(clblast_expected_elementwise_product, on, alpha.raw, &x.raw, &y.raw, beta.raw,
                      detail::output(z));
}

// The sum of x[i] y[i]. For BLAS's dotc, pass conjugated(x).
template <typename T>
[[nodiscard]] result dot(const execution& on, const vector_view<T>& x, const detail::vector_in<T>& y,
                         const detail::pointer<std::remove_const_t<T>>& out) noexcept {
  return detail::call(clblast_expected_dot, on, &x.raw, &y.raw, detail::output(out));
}
template <typename X, typename Y, typename Out>
[[nodiscard]] detail::mixed_result<X, Y, Out> dot(const execution& on, const vector_view<X>& x,
                                                  const vector_view<Y>& y,
                                                  const device_ptr<Out>& out) noexcept {
  return detail::call(clblast_expected_dot, on, &x.raw, &y.raw, detail::output(out));
}

// The Euclidean norm, which overflows or underflows only if the result does.
template <typename T>
[[nodiscard]] result vector_two_norm(const execution& on, const vector_view<T>& x,
                                     const detail::pointer<real_t<T>>& out) noexcept {
  return detail::call(clblast_expected_vector_two_norm, on, &x.raw, detail::output(out));
}

// The sum of |re| + |im|.
template <typename T>
[[nodiscard]] result vector_abs_sum(const execution& on, const vector_view<T>& x,
                                    const detail::pointer<real_t<T>>& out) noexcept {
  return detail::call(clblast_expected_vector_abs_sum, on, &x.raw, detail::output(out));
}

// The sum of the elements.
template <typename T>
[[nodiscard]] result vector_sum(const execution& on, const vector_view<T>& x,
                                const detail::pointer<std::remove_const_t<T>>& out) noexcept {
  return detail::call(clblast_expected_vector_sum, on, &x.raw, detail::output(out));
}

// The zero-based index of the first best element, or 0 if there is none. Complex elements compare by |re| +
// |im|.
template <typename T>
[[nodiscard]] result vector_index(const execution& on, extreme wanted, const vector_view<T>& x,
                                  const device_ptr<cl_uint>& out) noexcept {
  return detail::call(clblast_expected_vector_index, on, static_cast<int>(wanted), &x.raw,
                      detail::output(out));
}

// ---- Plane rotations, in float and double

// BLAS's rotg: the rotation that turns (a, b) into (r, 0). It leaves r in a.
template <typename T>
[[nodiscard]] result setup_givens_rotation(const execution& on, const device_ptr<T>& a,
                                           const detail::pointer<T>& b, const detail::pointer<T>& cos,
                                           const detail::pointer<T>& sin) noexcept {
  return detail::call(clblast_expected_setup_givens_rotation, on, detail::output(a), detail::output(b),
                      detail::output(cos), detail::output(sin));
}

// (x, y) = (cos x + sin y, cos y - sin x)
template <typename T>
[[nodiscard]] result apply_givens_rotation(const execution& on, const vector_view<T>& x,
                                           const vector_view<T>& y, detail::scalar<T> cos,
                                           detail::scalar<T> sin) noexcept {
  return detail::call(clblast_expected_apply_givens_rotation, on, detail::output(x), detail::output(y),
                      cos.raw.re, sin.raw.re);
}

// BLAS's rotmg. `parameters` has five elements.
template <typename T>
[[nodiscard]] result setup_modified_givens_rotation(const execution& on, const device_ptr<T>& d1,
                                                    const detail::pointer<T>& d2,
                                                    const detail::pointer<T>& x1,
                                                    const detail::pointer<const T>& y1,
                                                    const detail::pointer<T>& parameters) noexcept {
  return detail::call(clblast_expected_setup_modified_givens_rotation, on, detail::output(d1),
                      detail::output(d2), detail::output(x1), &y1.raw, detail::output(parameters));
}

// BLAS's rotm.
template <typename T>
[[nodiscard]] result apply_modified_givens_rotation(const execution& on, const vector_view<T>& x,
                                                    const vector_view<T>& y,
                                                    const detail::pointer<const T>& parameters) noexcept {
  return detail::call(clblast_expected_apply_modified_givens_rotation, on, detail::output(x),
                      detail::output(y), &parameters.raw);
}

// ---- Matrices

// B = alpha A, for general dense matrices.
template <typename T>
[[nodiscard]] result copy(const execution& on, detail::scalar<T> alpha, const detail::matrix_in<T>& a,
                          const matrix_view<T>& b) noexcept {
  return detail::call(clblast_expected_matrix_copy, on, alpha.raw, &a.raw, detail::output(b));
}
template <typename A, typename B>
[[nodiscard]] detail::mixed_result<A, B> copy(const execution& on, detail::scalar<float> alpha,
                                              const matrix_view<A>& a, const matrix_view<B>& b) noexcept {
  return detail::call(clblast_expected_matrix_copy, on, alpha.raw, &a.raw, detail::output(b));
}

// A[i][j] = value, for a general dense matrix.
template <typename T>
[[nodiscard]] result fill(const execution& on, detail::scalar<T> value, const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_fill, on, value.raw, detail::output(a));
}

// y = alpha A x + beta y, for A in any structure and storage.
template <typename T>
[[nodiscard]] result matrix_vector_product(const execution& on, detail::scalar<T> alpha,
                                           const detail::matrix_in<T>& a, const detail::vector_in<T>& x,
                                           detail::scalar<T> beta, const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product, on, alpha.raw, &a.raw, &x.raw, beta.raw,
                      detail::output(y));
}
template <typename A, typename X, typename Y>
[[nodiscard]] detail::mixed_result<A, X, Y> matrix_vector_product(
    const execution& on, detail::scalar<float> alpha, const matrix_view<A>& a, const vector_view<X>& x,
    detail::scalar<float> beta, const vector_view<Y>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product, on, alpha.raw, &a.raw, &x.raw, beta.raw,
                      detail::output(y));
}

// A += alpha x y^T; pass conjugated(y) for y^H. A is general and dense, or else symmetric or Hermitian and
// dense or packed, and then only its stored triangle is updated.
template <typename T>
[[nodiscard]] result matrix_rank_1_update(const execution& on, detail::scalar<T> alpha,
                                          const detail::vector_in<T>& x, const detail::vector_in<T>& y,
                                          const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_rank_1_update, on, alpha.raw, &x.raw, &y.raw,
                      detail::output(a));
}

// A += alpha x y^T + alpha y x^T for a symmetric A, and alpha x y^H + conj(alpha) y x^H for a Hermitian one.
template <typename T>
[[nodiscard]] result matrix_rank_2_update(const execution& on, detail::scalar<T> alpha,
                                          const detail::vector_in<T>& x, const detail::vector_in<T>& y,
                                          const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_rank_2_update, on, alpha.raw, &x.raw, &y.raw,
                      detail::output(a));
}

// C = alpha A B + beta C, for dense matrices. One of the three may be symmetric or Hermitian, or A or B
// triangular. Of such a C only the stored triangle is computed, so BLAS's syrk is the product of A and
// transposed(A).
template <typename T>
[[nodiscard]] result matrix_product(const execution& on, detail::scalar<T> alpha,
                                    const detail::matrix_in<T>& a, const detail::matrix_in<T>& b,
                                    detail::scalar<T> beta, const matrix_view<T>& c) noexcept {
  return detail::call(clblast_expected_matrix_product, on, alpha.raw, &a.raw, &b.raw, beta.raw,
                      detail::output(c));
}
template <typename A, typename B, typename C>
[[nodiscard]] detail::mixed_result<A, B, C> matrix_product(const execution& on, detail::scalar<float> alpha,
                                                           const matrix_view<A>& a, const matrix_view<B>& b,
                                                           detail::scalar<float> beta,
                                                           const matrix_view<C>& c) noexcept {
  return detail::call(clblast_expected_matrix_product, on, alpha.raw, &a.raw, &b.raw, beta.raw,
                      detail::output(c));
}

// C = alpha A B^T + alpha B A^T + beta C for a symmetric C, and alpha A B^H + conj(alpha) B A^H + beta C for
// a Hermitian one.
template <typename T>
[[nodiscard]] result matrix_rank_2k_update(const execution& on, detail::scalar<T> alpha,
                                           const detail::matrix_in<T>& a, const detail::matrix_in<T>& b,
                                           detail::scalar<T> beta, const matrix_view<T>& c) noexcept {
  return detail::call(clblast_expected_matrix_rank_2k_update, on, alpha.raw, &a.raw, &b.raw, beta.raw,
                      detail::output(c));
}

// x = A x, for a triangular A in any storage.
template <typename T>
[[nodiscard]] result triangular_product(const execution& on, const detail::matrix_in<T>& a,
                                        const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_triangular_vector_product, on, &a.raw, detail::output(x));
}

// x = A^-1 x, likewise. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, const detail::matrix_in<T>& a,
                                      const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_triangular_vector_solve, on, &a.raw, detail::output(x));
}

// B = alpha A B, or alpha B A, for a dense triangular A.
template <typename T>
[[nodiscard]] result triangular_product(const execution& on, detail::scalar<T> alpha,
                                        const detail::matrix_in<T>& a, const matrix_view<T>& b,
                                        side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_product, on, alpha.raw, &a.raw, detail::output(b),
                      static_cast<int>(from));
}

// B = alpha A^-1 B, or alpha B A^-1, likewise. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, detail::scalar<T> alpha,
                                      const detail::matrix_in<T>& a, const matrix_view<T>& b,
                                      side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_solve, on, alpha.raw, &a.raw, detail::output(b),
                      static_cast<int>(from));
}

// ---- Images

// im2col: writes the pixel under every tap of every output, as [channel][tap][y][x].
template <typename T>
[[nodiscard]] result unfold(const execution& on, const image_view<T>& image,
                            const detail::pointer<std::remove_const_t<T>>& columns) noexcept {
  return detail::call(clblast_expected_unfold, on, &image.raw, detail::output(columns));
}

// col2im: adds each of those elements to the pixel that it came from.
template <typename T>
[[nodiscard]] result fold(const execution& on, const detail::pointer<const T>& columns,
                          const image_view<T>& image) noexcept {
  return detail::call(clblast_expected_fold, on, &columns.raw, detail::output(image));
}

// Applies weights of [kernel][channel][tap] to images that follow each other, giving [image][kernel][y][x].
// Not for complex types.
template <typename T>
[[nodiscard]] result convolve(const execution& on, const image_view<T>& image, detail::count image_count,
                              const detail::pointer<const T>& weights, detail::count kernel_count,
                              const detail::pointer<std::remove_const_t<T>>& out) noexcept {
  return detail::call(clblast_expected_convolve, on, &image.raw, image_count.value, &weights.raw,
                      kernel_count.value, detail::output(out));
}

// ---- Batches

// y += alpha x for each item.
template <typename T>
[[nodiscard]] result add(const execution& on, detail::count count, detail::scalars<T> alpha,
                         const batch_view<detail::vector_in<T>>& x,
                         const batch_view<vector_view<T>>& y) noexcept {
  return detail::call(clblast_expected_add_batch, on, count.value, alpha.raw, &x.first.raw, x.spacing,
                      detail::output(y.first), y.spacing);
}

// C = alpha A B + beta C for each item, all general and dense. The ld of A and B may be any that stays inside
// the buffer, so that a window can slide over them.
template <typename T>
[[nodiscard]] result matrix_product(const execution& on, detail::count count, detail::scalars<T> alpha,
                                    const batch_view<detail::matrix_in<T>>& a,
                                    const batch_view<detail::matrix_in<T>>& b, detail::scalars<T> beta,
                                    const batch_view<matrix_view<T>>& c) noexcept {
  return detail::call(clblast_expected_matrix_product_batch, on, count.value, alpha.raw, &a.first.raw,
                      a.spacing, &b.first.raw, b.spacing, beta.raw, detail::output(c.first), c.spacing);
}
template <typename A, typename B, typename C>
[[nodiscard]] detail::mixed_result<A, B, C> matrix_product(const execution& on, detail::count count,
                                                           detail::scalars<float> alpha,
                                                           const batch_view<matrix_view<A>>& a,
                                                           const batch_view<matrix_view<B>>& b,
                                                           detail::scalars<float> beta,
                                                           const batch_view<matrix_view<C>>& c) noexcept {
  return detail::call(clblast_expected_matrix_product_batch, on, count.value, alpha.raw, &a.first.raw,
                      a.spacing, &b.first.raw, b.spacing, beta.raw, detail::output(c.first), c.spacing);
}

// y = alpha A x + beta y for each item, with A general and dense.
template <typename T>
[[nodiscard]] result matrix_vector_product(const execution& on, detail::count count, detail::scalars<T> alpha,
                                           const batch_view<detail::matrix_in<T>>& a,
                                           const batch_view<detail::vector_in<T>>& x, detail::scalars<T> beta,
                                           const batch_view<vector_view<T>>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product_batch, on, count.value, alpha.raw, &a.first.raw,
                      a.spacing, &x.first.raw, x.spacing, beta.raw, detail::output(y.first), y.spacing);
}
template <typename A, typename X, typename Y>
[[nodiscard]] detail::mixed_result<A, X, Y> matrix_vector_product(
    const execution& on, detail::count count, detail::scalars<float> alpha,
    const batch_view<matrix_view<A>>& a, const batch_view<vector_view<X>>& x, detail::scalars<float> beta,
    const batch_view<vector_view<Y>>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product_batch, on, count.value, alpha.raw, &a.first.raw,
                      a.spacing, &x.first.raw, x.spacing, beta.raw, detail::output(y.first), y.spacing);
}

// B = alpha A^-1 B, or alpha B A^-1, for each item, with A triangular and dense. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, detail::count count, detail::scalars<T> alpha,
                                      const batch_view<detail::matrix_in<T>>& a,
                                      const batch_view<matrix_view<T>>& b, side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_solve_batch, on, count.value, alpha.raw, &a.first.raw,
                      a.spacing, detail::output(b.first), b.spacing, static_cast<int>(from));
}

// ---- Groups

// Products that each have their own sizes, in one launch. All the matrices are stored in one layout, and the
// types may be mixed.
template <typename A, typename B, typename C>
[[nodiscard]] result matrix_product_group(const execution& on, detail::count count, const product_item* items,
                                          const device_ptr<A>& a, const device_ptr<B>& b,
                                          const device_ptr<C>& c,
                                          layout order = layout::column_major) noexcept {
  static_assert(sizeof(product_item) == sizeof(clblast_expected_product_item));
  return detail::call(clblast_expected_matrix_product_group, on, count.value,
                      items != nullptr ? &items->raw : nullptr, &a.raw, &b.raw, detail::output(c),
                      static_cast<int>(order));
}

}  // namespace clblast::linalg

#endif  // CLBLAST_EXPECTED_H_
