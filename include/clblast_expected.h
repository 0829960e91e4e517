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

#include <initializer_list>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <type_traits>
#if __has_include(<version>)
#include <version>
#endif
#ifdef __cpp_lib_expected
#include <expected>
#endif

#include "clblast_expected_views.h"

namespace clblast {
enum class StatusCode;  // Include clblast.h to name its values.
}

namespace clblast::linalg {

// By the name of its parameter. `result` is `out`, or any of the numbers that describe a rotation.
enum class operand {
  none = CLBLAST_EXPECTED_OPERAND_NONE,
  a = CLBLAST_EXPECTED_OPERAND_A,
  b = CLBLAST_EXPECTED_OPERAND_B,
  c = CLBLAST_EXPECTED_OPERAND_C,
  x = CLBLAST_EXPECTED_OPERAND_X,
  y = CLBLAST_EXPECTED_OPERAND_Y,
  z = CLBLAST_EXPECTED_OPERAND_Z,
  result = CLBLAST_EXPECTED_OPERAND_RESULT,
  image = CLBLAST_EXPECTED_OPERAND_IMAGE,
  columns = CLBLAST_EXPECTED_OPERAND_COLUMNS,
  weights = CLBLAST_EXPECTED_OPERAND_WEIGHTS,
  scalar = CLBLAST_EXPECTED_OPERAND_SCALAR,
};

namespace detail {
struct error_access;
}

// Making and copying one allocates nothing.
class error {
 public:
  explicit error(const clblast_expected_error& raw) noexcept : raw_(raw) {}

  // What the classic routine would have returned.
  [[nodiscard]] StatusCode status() const noexcept { return static_cast<StatusCode>(raw_.status); }
  [[nodiscard]] linalg::operand operand() const noexcept {
    return static_cast<linalg::operand>(raw_.operand);
  }
  // Of a batch or group, from 0, if one item is at fault.
  [[nodiscard]] std::optional<size_t> item() const noexcept {
    const size_t number = clblast_expected_failed_item(&raw_);
    if (number == SIZE_MAX) return std::nullopt;
    return number;
  }
  // True only if OpenCL failed after some of the work was on its way.
  [[nodiscard]] bool may_have_written() const noexcept { return raw_.may_have_written != 0; }

  // Such as "matrix_product: b has 3 rows, but must have 2".
  [[nodiscard]] std::string message() const {
    std::string text(clblast_expected_describe(&raw_, nullptr, 0), '\0');
    clblast_expected_describe(&raw_, text.data(), text.size() + 1);
    return text;
  }

 private:
  friend struct detail::error_access;

  clblast_expected_error raw_;
};

// Owns one reference to an OpenCL event. Dropping it does not wait.
class event {
 public:
  event() noexcept = default;
  explicit event(cl_event owned) noexcept : handle_(owned) {}
  event(event&& other) noexcept : handle_(other.release()) {}
  event& operator=(event&& other) noexcept {
    event taken(std::move(other));
    std::swap(handle_, taken.handle_);
    return *this;
  }
  ~event() {
    if (handle_ != nullptr) clReleaseEvent(handle_);
  }

  [[nodiscard]] cl_event get() const noexcept { return handle_; }
  [[nodiscard]] cl_event release() noexcept { return std::exchange(handle_, nullptr); }
  operator cl_event() const noexcept { return handle_; }

  [[nodiscard]] tl::expected<void, error> wait() const noexcept {
    clblast_expected_error failure;
    if (clblast_expected_wait(handle_, &failure) != 0) return tl::make_unexpected(error(failure));
    return {};
  }

 private:
  cl_event handle_ = nullptr;
};

using result = tl::expected<event, error>;

#ifdef __cpp_lib_expected
template <typename T>
[[nodiscard]] std::expected<T, error> to_std(tl::expected<T, error> outcome) noexcept {
  if (!outcome) return std::unexpected(outcome.error());
  if constexpr (std::is_void_v<T>) {
    return {};
  } else {
    return std::move(*outcome);
  }
}
#endif

// Where an operation runs, and after which events: `queue`, `{queue, done}` or `{queue, {first, second}}`.
// The events may be of any queue in the same context. Like a view it owns nothing, so make it in the call.
class execution {
 public:
  execution(cl_command_queue queue) noexcept : queue_(queue) {}
  execution(cl_command_queue queue, cl_event after) noexcept : queue_(queue), only_(after), count_(1) {}
  execution(cl_command_queue queue, const cl_event* after, size_t count) noexcept
      : queue_(queue), list_(after), count_(count), is_list_(true) {}
  execution(cl_command_queue queue, std::initializer_list<cl_event> after) noexcept
      : execution(queue, after.begin(), after.size()) {}

  [[nodiscard]] clblast_expected_execution raw() const noexcept {
    return {queue_, is_list_ ? list_ : &only_, count_};
  }

 private:
  cl_command_queue queue_;
  cl_event only_ = nullptr;
  const cl_event* list_ = nullptr;
  size_t count_ = 0;
  bool is_list_ = false;
};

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

// A parameter that takes a plain cl_mem too, since its type follows from the others.
template <typename T>
using pointer = typename identity<device_ptr<T>>::type;

template <typename Number>
clblast_expected_scalar raw(Number number) noexcept {
  return {std::real(number), std::imag(number)};
}

// A batch's alpha or beta: one scalar, or per_item.
template <typename T>
struct scalars_of {
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<Number, scalar_t<T>>>>
  scalars_of(Number all) noexcept : raw{nullptr, detail::raw(static_cast<scalar_t<T>>(all))} {}
  scalars_of(per_item<T> each) noexcept : raw{each.values, {0, 0}} {}

  clblast_expected_scalars raw;
};
template <typename T>
using scalars =
    typename identity<scalars_of<std::conditional_t<std::is_same_v<T, bfloat16>, float, T>>>::type;

template <typename T>
inline constexpr bool mixes =
    std::is_same_v<T, cl_half> || std::is_same_v<T, bfloat16> || std::is_same_v<T, float>;

// The result of an overload for mixed types, which leaves operands of one type to the plain one.
template <typename First, typename... Others>
using mixed_result =
    std::enable_if_t<(mixes<First> && ... && mixes<Others>)&&!(std::is_same_v<First, Others> && ...), result>;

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
  return detail::call(clblast_expected_swap_elements, on, &x.raw, &y.raw);
}

// x = alpha x. This always multiplies, even by 0.
template <typename T>
[[nodiscard]] result scale(const execution& on, scalar_t<T> alpha, const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_scale, on, detail::raw(alpha), &x.raw);
}

// y = x
template <typename T>
[[nodiscard]] result copy(const execution& on, const vector_view<T>& x, const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_copy, on, &x.raw, &y.raw);
}
template <typename X, typename Y>
[[nodiscard]] detail::mixed_result<X, Y> copy(const execution& on, const vector_view<X>& x,
                                              const vector_view<Y>& y) noexcept {
  return detail::call(clblast_expected_copy, on, &x.raw, &y.raw);
}

// x[i] = value
template <typename T>
[[nodiscard]] result fill(const execution& on, scalar_t<T> value, const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_fill, on, detail::raw(value), &x.raw);
}

// y += alpha x
template <typename T>
[[nodiscard]] result add(const execution& on, scalar_t<T> alpha, const vector_view<T>& x,
                         const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_add, on, detail::raw(alpha), &x.raw, &y.raw);
}

// y = alpha x + beta y
template <typename T>
[[nodiscard]] result scale_and_add(const execution& on, scalar_t<T> alpha, const vector_view<T>& x,
                                   scalar_t<T> beta, const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_scale_and_add, on, detail::raw(alpha), &x.raw, detail::raw(beta),
                      &y.raw);
}

// z[i] = alpha x[i] y[i] + beta z[i]
template <typename T>
[[nodiscard]] result elementwise_product(const execution& on, scalar_t<T> alpha, const vector_view<T>& x,
                                         const vector_view<T>& y, scalar_t<T> beta,
                                         const vector_view<T>& z) noexcept {
  return detail::call(clblast_expected_elementwise_product, on, detail::raw(alpha), &x.raw, &y.raw,
                      detail::raw(beta), &z.raw);
}

// The sum of x[i] y[i]. For BLAS's dotc, pass conjugated(x).
template <typename T>
[[nodiscard]] result dot(const execution& on, const vector_view<T>& x, const vector_view<T>& y,
                         const detail::pointer<T>& out) noexcept {
  return detail::call(clblast_expected_dot, on, &x.raw, &y.raw, &out.raw);
}
template <typename X, typename Y, typename Out>
[[nodiscard]] detail::mixed_result<X, Y, Out> dot(const execution& on, const vector_view<X>& x,
                                                  const vector_view<Y>& y,
                                                  const device_ptr<Out>& out) noexcept {
  return detail::call(clblast_expected_dot, on, &x.raw, &y.raw, &out.raw);
}

// The Euclidean norm, which overflows or underflows only if the result does.
template <typename T>
[[nodiscard]] result vector_two_norm(const execution& on, const vector_view<T>& x,
                                     const detail::pointer<real_t<T>>& out) noexcept {
  return detail::call(clblast_expected_vector_two_norm, on, &x.raw, &out.raw);
}

// The sum of |re| + |im|.
template <typename T>
[[nodiscard]] result vector_abs_sum(const execution& on, const vector_view<T>& x,
                                    const detail::pointer<real_t<T>>& out) noexcept {
  return detail::call(clblast_expected_vector_abs_sum, on, &x.raw, &out.raw);
}

// The sum of the elements.
template <typename T>
[[nodiscard]] result vector_sum(const execution& on, const vector_view<T>& x,
                                const detail::pointer<T>& out) noexcept {
  return detail::call(clblast_expected_vector_sum, on, &x.raw, &out.raw);
}

// The zero-based index of the first best element, or 0 if there is none. Complex elements compare by |re| +
// |im|.
template <typename T>
[[nodiscard]] result vector_index(const execution& on, extreme wanted, const vector_view<T>& x,
                                  const device_ptr<cl_uint>& out) noexcept {
  return detail::call(clblast_expected_vector_index, on, static_cast<int>(wanted), &x.raw, &out.raw);
}

// ---- Plane rotations, in float and double

// BLAS's rotg: the rotation that turns (a, b) into (r, 0). It leaves r in a.
template <typename T>
[[nodiscard]] result setup_givens_rotation(const execution& on, const device_ptr<T>& a,
                                           const detail::pointer<T>& b, const detail::pointer<T>& cos,
                                           const detail::pointer<T>& sin) noexcept {
  return detail::call(clblast_expected_setup_givens_rotation, on, &a.raw, &b.raw, &cos.raw, &sin.raw);
}

// (x, y) = (cos x + sin y, cos y - sin x)
template <typename T>
[[nodiscard]] result apply_givens_rotation(const execution& on, const vector_view<T>& x,
                                           const vector_view<T>& y, scalar_t<T> cos,
                                           scalar_t<T> sin) noexcept {
  return detail::call(clblast_expected_apply_givens_rotation, on, &x.raw, &y.raw, cos, sin);
}

// BLAS's rotmg. `parameters` has five elements.
template <typename T>
[[nodiscard]] result setup_modified_givens_rotation(const execution& on, const device_ptr<T>& d1,
                                                    const detail::pointer<T>& d2,
                                                    const detail::pointer<T>& x1,
                                                    const detail::pointer<T>& y1,
                                                    const detail::pointer<T>& parameters) noexcept {
  return detail::call(clblast_expected_setup_modified_givens_rotation, on, &d1.raw, &d2.raw, &x1.raw, &y1.raw,
                      &parameters.raw);
}

// BLAS's rotm.
template <typename T>
[[nodiscard]] result apply_modified_givens_rotation(const execution& on, const vector_view<T>& x,
                                                    const vector_view<T>& y,
                                                    const detail::pointer<T>& parameters) noexcept {
  return detail::call(clblast_expected_apply_modified_givens_rotation, on, &x.raw, &y.raw, &parameters.raw);
}

// ---- Matrices

// B = alpha A, for general dense matrices.
template <typename T>
[[nodiscard]] result copy(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                          const matrix_view<T>& b) noexcept {
  return detail::call(clblast_expected_matrix_copy, on, detail::raw(alpha), &a.raw, &b.raw);
}
template <typename A, typename B>
[[nodiscard]] detail::mixed_result<A, B> copy(const execution& on, float alpha, const matrix_view<A>& a,
                                              const matrix_view<B>& b) noexcept {
  return detail::call(clblast_expected_matrix_copy, on, detail::raw(alpha), &a.raw, &b.raw);
}

// A[i][j] = value, for a general dense matrix.
template <typename T>
[[nodiscard]] result fill(const execution& on, scalar_t<T> value, const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_fill, on, detail::raw(value), &a.raw);
}

// y = alpha A x + beta y, for A in any structure and storage.
template <typename T>
[[nodiscard]] result matrix_vector_product(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                                           const vector_view<T>& x, scalar_t<T> beta,
                                           const vector_view<T>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product, on, detail::raw(alpha), &a.raw, &x.raw,
                      detail::raw(beta), &y.raw);
}
template <typename A, typename X, typename Y>
[[nodiscard]] detail::mixed_result<A, X, Y> matrix_vector_product(const execution& on, float alpha,
                                                                  const matrix_view<A>& a,
                                                                  const vector_view<X>& x, float beta,
                                                                  const vector_view<Y>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product, on, detail::raw(alpha), &a.raw, &x.raw,
                      detail::raw(beta), &y.raw);
}

// A += alpha x y^T; pass conjugated(y) for y^H. A is general and dense, or else symmetric or Hermitian and
// dense or packed, and then only its stored triangle is updated.
template <typename T>
[[nodiscard]] result matrix_rank_1_update(const execution& on, scalar_t<T> alpha, const vector_view<T>& x,
                                          const vector_view<T>& y, const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_rank_1_update, on, detail::raw(alpha), &x.raw, &y.raw, &a.raw);
}

// A += alpha x y^T + alpha y x^T for a symmetric A, and alpha x y^H + conj(alpha) y x^H for a Hermitian one.
template <typename T>
[[nodiscard]] result matrix_rank_2_update(const execution& on, scalar_t<T> alpha, const vector_view<T>& x,
                                          const vector_view<T>& y, const matrix_view<T>& a) noexcept {
  return detail::call(clblast_expected_matrix_rank_2_update, on, detail::raw(alpha), &x.raw, &y.raw, &a.raw);
}

// C = alpha A B + beta C, for dense matrices. One of the three may be symmetric or Hermitian, or A or B
// triangular. Of such a C only the stored triangle is computed, so BLAS's syrk is the product of A and
// transposed(A).
template <typename T>
[[nodiscard]] result matrix_product(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                                    const matrix_view<T>& b, scalar_t<T> beta,
                                    const matrix_view<T>& c) noexcept {
  return detail::call(clblast_expected_matrix_product, on, detail::raw(alpha), &a.raw, &b.raw,
                      detail::raw(beta), &c.raw);
}
template <typename A, typename B, typename C>
[[nodiscard]] detail::mixed_result<A, B, C> matrix_product(const execution& on, float alpha,
                                                           const matrix_view<A>& a, const matrix_view<B>& b,
                                                           float beta, const matrix_view<C>& c) noexcept {
  return detail::call(clblast_expected_matrix_product, on, detail::raw(alpha), &a.raw, &b.raw,
                      detail::raw(beta), &c.raw);
}

// C = alpha A B^T + alpha B A^T + beta C for a symmetric C, and alpha A B^H + conj(alpha) B A^H + beta C for
// a Hermitian one.
template <typename T>
[[nodiscard]] result matrix_rank_2k_update(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                                           const matrix_view<T>& b, scalar_t<T> beta,
                                           const matrix_view<T>& c) noexcept {
  return detail::call(clblast_expected_matrix_rank_2k_update, on, detail::raw(alpha), &a.raw, &b.raw,
                      detail::raw(beta), &c.raw);
}

// x = A x, for a triangular A in any storage.
template <typename T>
[[nodiscard]] result triangular_product(const execution& on, const matrix_view<T>& a,
                                        const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_triangular_vector_product, on, &a.raw, &x.raw);
}

// x = A^-1 x, likewise. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, const matrix_view<T>& a,
                                      const vector_view<T>& x) noexcept {
  return detail::call(clblast_expected_triangular_vector_solve, on, &a.raw, &x.raw);
}

// B = alpha A B, or alpha B A, for a dense triangular A.
template <typename T>
[[nodiscard]] result triangular_product(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                                        const matrix_view<T>& b, side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_product, on, detail::raw(alpha), &a.raw, &b.raw,
                      static_cast<int>(from));
}

// B = alpha A^-1 B, or alpha B A^-1, likewise. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, scalar_t<T> alpha, const matrix_view<T>& a,
                                      const matrix_view<T>& b, side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_solve, on, detail::raw(alpha), &a.raw, &b.raw,
                      static_cast<int>(from));
}

// ---- Images

// im2col: writes the pixel under every tap of every output, as [channel][tap][y][x].
template <typename T>
[[nodiscard]] result unfold(const execution& on, const image_view<T>& image,
                            const detail::pointer<T>& columns) noexcept {
  return detail::call(clblast_expected_unfold, on, &image.raw, &columns.raw);
}

// col2im: adds each of those elements to the pixel that it came from.
template <typename T>
[[nodiscard]] result fold(const execution& on, const detail::pointer<T>& columns,
                          const image_view<T>& image) noexcept {
  return detail::call(clblast_expected_fold, on, &columns.raw, &image.raw);
}

// Applies weights of [kernel][channel][tap] to images that follow each other, giving [image][kernel][y][x].
// Not for complex types.
template <typename T>
[[nodiscard]] result convolve(const execution& on, const image_view<T>& image, size_t image_count,
                              const detail::pointer<T>& weights, size_t kernel_count,
                              const detail::pointer<T>& out) noexcept {
  return detail::call(clblast_expected_convolve, on, &image.raw, image_count, &weights.raw, kernel_count,
                      &out.raw);
}

// ---- Batches

// y += alpha x for each item.
template <typename T>
[[nodiscard]] result add(const execution& on, size_t count, detail::scalars<T> alpha,
                         const batch_view<vector_view<T>>& x, const batch_view<vector_view<T>>& y) noexcept {
  return detail::call(clblast_expected_add_batch, on, count, alpha.raw, &x.first.raw, x.spacing, &y.first.raw,
                      y.spacing);
}

// C = alpha A B + beta C for each item, all general and dense. The ld of A and B may be any that stays inside
// the buffer, so that a window can slide over them.
template <typename T>
[[nodiscard]] result matrix_product(const execution& on, size_t count, detail::scalars<T> alpha,
                                    const batch_view<matrix_view<T>>& a, const batch_view<matrix_view<T>>& b,
                                    detail::scalars<T> beta, const batch_view<matrix_view<T>>& c) noexcept {
  return detail::call(clblast_expected_matrix_product_batch, on, count, alpha.raw, &a.first.raw, a.spacing,
                      &b.first.raw, b.spacing, beta.raw, &c.first.raw, c.spacing);
}
template <typename A, typename B, typename C>
[[nodiscard]] detail::mixed_result<A, B, C> matrix_product(const execution& on, size_t count,
                                                           detail::scalars<float> alpha,
                                                           const batch_view<matrix_view<A>>& a,
                                                           const batch_view<matrix_view<B>>& b,
                                                           detail::scalars<float> beta,
                                                           const batch_view<matrix_view<C>>& c) noexcept {
  return detail::call(clblast_expected_matrix_product_batch, on, count, alpha.raw, &a.first.raw, a.spacing,
                      &b.first.raw, b.spacing, beta.raw, &c.first.raw, c.spacing);
}

// y = alpha A x + beta y for each item, with A general and dense.
template <typename T>
[[nodiscard]] result matrix_vector_product(const execution& on, size_t count, detail::scalars<T> alpha,
                                           const batch_view<matrix_view<T>>& a,
                                           const batch_view<vector_view<T>>& x, detail::scalars<T> beta,
                                           const batch_view<vector_view<T>>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product_batch, on, count, alpha.raw, &a.first.raw,
                      a.spacing, &x.first.raw, x.spacing, beta.raw, &y.first.raw, y.spacing);
}
template <typename A, typename X, typename Y>
[[nodiscard]] detail::mixed_result<A, X, Y> matrix_vector_product(
    const execution& on, size_t count, detail::scalars<float> alpha, const batch_view<matrix_view<A>>& a,
    const batch_view<vector_view<X>>& x, detail::scalars<float> beta,
    const batch_view<vector_view<Y>>& y) noexcept {
  return detail::call(clblast_expected_matrix_vector_product_batch, on, count, alpha.raw, &a.first.raw,
                      a.spacing, &x.first.raw, x.spacing, beta.raw, &y.first.raw, y.spacing);
}

// B = alpha A^-1 B, or alpha B A^-1, for each item, with A triangular and dense. Not for cl_half.
template <typename T>
[[nodiscard]] result triangular_solve(const execution& on, size_t count, detail::scalars<T> alpha,
                                      const batch_view<matrix_view<T>>& a,
                                      const batch_view<matrix_view<T>>& b, side from = side::left) noexcept {
  return detail::call(clblast_expected_triangular_solve_batch, on, count, alpha.raw, &a.first.raw, a.spacing,
                      &b.first.raw, b.spacing, static_cast<int>(from));
}

// ---- Groups

// Products that each have their own sizes, in one launch. All the matrices are stored in one layout, and the
// types may be mixed.
template <typename A, typename B, typename C>
[[nodiscard]] result matrix_product_group(const execution& on, size_t count, const product_item* items,
                                          const device_ptr<A>& a, const device_ptr<B>& b,
                                          const device_ptr<C>& c,
                                          layout order = layout::column_major) noexcept {
  static_assert(sizeof(product_item) == sizeof(clblast_expected_product_item));
  return detail::call(clblast_expected_matrix_product_group, on, count,
                      items != nullptr ? &items->raw : nullptr, &a.raw, &b.raw, &c.raw,
                      static_cast<int>(order));
}

}  // namespace clblast::linalg

#endif  // CLBLAST_EXPECTED_H_
