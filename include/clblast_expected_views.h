// The operands of clblast_expected.h. Views are plain values that own nothing. Making one checks nothing: the
// operation that gets it does. Sizes, offsets and strides count elements. A view of const elements can only
// be an input, and any other view converts to one.
#ifndef CLBLAST_EXPECTED_VIEWS_H_
#define CLBLAST_EXPECTED_VIEWS_H_

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "clblast_expected_c.h"

namespace clblast::linalg {

enum class layout { column_major = CLBLAST_EXPECTED_COLUMN_MAJOR, row_major = CLBLAST_EXPECTED_ROW_MAJOR };
enum class triangle { upper = CLBLAST_EXPECTED_UPPER, lower = CLBLAST_EXPECTED_LOWER };

// The upper half of a float: the same range, with 8 significant bits.
struct bfloat16 {
  bfloat16() noexcept = default;
  // Rounds to nearest, ties to even.
  explicit bfloat16(float value) noexcept : bits(clblast_expected_float_to_bfloat16(value)) {}
  operator float() const noexcept { return clblast_expected_bfloat16_to_float(bits); }

  std::uint16_t bits;
};

// A cl_half is the bits of a half, which C++ would convert as the integer that they spell.
[[nodiscard]] inline cl_half to_half(float value) noexcept { return clblast_expected_float_to_half(value); }
[[nodiscard]] inline float to_float(cl_half bits) noexcept { return clblast_expected_half_to_float(bits); }

// The element types are float, double, their std::complex, and cl_half and bfloat16, which are computed as
// float.
template <typename T>
struct element_traits;

namespace detail {

template <int Type, typename Scalar, typename Real>
struct traits {
  static constexpr int type = Type;
  using scalar = Scalar;
  using real = Real;
};

}  // namespace detail

template <>
struct element_traits<cl_half> : detail::traits<CLBLAST_EXPECTED_HALF, float, cl_half> {};
template <>
struct element_traits<bfloat16> : detail::traits<CLBLAST_EXPECTED_BFLOAT16, float, bfloat16> {};
template <>
struct element_traits<float> : detail::traits<CLBLAST_EXPECTED_FLOAT, float, float> {};
template <>
struct element_traits<double> : detail::traits<CLBLAST_EXPECTED_DOUBLE, double, double> {};
template <>
struct element_traits<std::complex<float>>
    : detail::traits<CLBLAST_EXPECTED_COMPLEX_FLOAT, std::complex<float>, float> {};
template <>
struct element_traits<std::complex<double>>
    : detail::traits<CLBLAST_EXPECTED_COMPLEX_DOUBLE, std::complex<double>, double> {};
// Only the result of vector_index.
template <>
struct element_traits<cl_uint> {
  static constexpr int type = CLBLAST_EXPECTED_INDEX;
};

template <typename T>
struct element_traits<const T> : element_traits<T> {};

// The type of alpha and beta, and that of a norm.
template <typename T>
using scalar_t = typename element_traits<T>::scalar;
template <typename T>
using real_t = typename element_traits<T>::real;

namespace detail {

template <typename From, typename To>
using if_adds_const = std::enable_if_t<std::is_same_v<const From, To>>;

// A scalar argument: whatever converts to `Value`, or `{re, im}` if that is complex.
template <typename Value>
struct number {
  template <typename Number, typename = std::enable_if_t<std::is_convertible_v<const Number&, Value> &&
                                                         !std::is_same_v<Number, cl_half>>>
  number(const Number& given) noexcept
      : raw{std::real(static_cast<Value>(given)), std::imag(static_cast<Value>(given))} {}
  template <typename Complex = Value>
  number(typename Complex::value_type re, typename Complex::value_type im) noexcept : raw{re, im} {}
  number() noexcept = default;
  // The bits of a half would count as an integer. Pass a float, or to_float(bits).
  template <typename Bits, typename = std::enable_if_t<std::is_same_v<Bits, cl_half>>, typename = void>
  number(const Bits& bits) = delete;

  clblast_expected_scalar raw{};
};

}  // namespace detail

// The place of one element in a buffer or in shared memory. A cl_mem converts to its first.
template <typename T>
struct device_ptr {
  device_ptr(cl_mem buffer, size_t offset = 0) noexcept : raw{} {
    raw.buffer = buffer;
    raw.offset = offset;
    raw.type = element_traits<T>::type;
    raw.flags = std::is_const_v<T> ? CLBLAST_EXPECTED_READ_ONLY : 0;
  }
  template <typename From, typename = detail::if_adds_const<From, T>>
  device_ptr(const device_ptr<From>& pointer) noexcept : raw(pointer.raw) {}

  friend device_ptr operator+(device_ptr pointer, size_t elements) noexcept {
    pointer.raw.offset += elements;
    return pointer;
  }

  clblast_expected_pointer raw;
};

namespace detail {

template <typename T>
device_ptr<T> in_shared_memory(clblast_expected_kind kind, T* address, size_t length) noexcept {
  device_ptr<T> first(nullptr);
  first.raw.kind = static_cast<std::uint8_t>(kind);
  first.raw.address = address;
  first.raw.length = length;
  return first;
}

}  // namespace detail

// The first of `length` elements from clSVMAlloc, or from one of Intel's cl*MemAllocINTEL. `address` may lie
// inside an allocation. Nothing retains the memory, so keep it until the operation's event has ended.
template <typename T>
[[nodiscard]] device_ptr<T> svm_ptr(T* address, size_t length) noexcept {
  return detail::in_shared_memory(CLBLAST_EXPECTED_IN_SVM, address, length);
}
template <typename T>
[[nodiscard]] device_ptr<T> usm_ptr(T* address, size_t length) noexcept {
  return detail::in_shared_memory(CLBLAST_EXPECTED_IN_USM, address, length);
}

// Element i is at `first + i * stride`, so with a negative stride `first` is the highest address.
template <typename T>
struct vector_view {
  vector_view(device_ptr<T> first, size_t length, std::ptrdiff_t stride = 1) noexcept
      : raw{first.raw, length, stride, 0} {}
  template <typename From, typename = detail::if_adds_const<From, T>>
  vector_view(const vector_view<From>& x) noexcept : raw(x.raw) {}

  [[nodiscard]] size_t size() const noexcept { return raw.length; }

  clblast_expected_vector raw;
};

// A general dense matrix, until one of the functions below makes it something else.
template <typename T>
struct matrix_view {
  // `ld` is the distance between columns, or between rows if it is row-major.
  matrix_view(device_ptr<T> first, size_t rows, size_t cols, layout order, size_t ld) noexcept : raw{} {
    raw.first = first.raw;
    raw.rows = rows;
    raw.cols = cols;
    raw.ld = ld;
    raw.layout = static_cast<int>(order);
  }

  // Without gaps.
  matrix_view(device_ptr<T> first, size_t rows, size_t cols, layout order = layout::column_major) noexcept
      : matrix_view(first, rows, cols, order, order == layout::column_major ? rows : cols) {}

  template <typename From, typename = detail::if_adds_const<From, T>>
  matrix_view(const matrix_view<From>& a) noexcept : raw(a.raw) {}

  [[nodiscard]] size_t rows() const noexcept { return raw.rows; }
  [[nodiscard]] size_t cols() const noexcept { return raw.cols; }

  // Parts of a dense matrix. Of one that is not general, only square blocks on the diagonal are parts, and
  // have its structure. An operation refuses any other, and one that reaches outside the matrix.
  [[nodiscard]] matrix_view block(size_t row, size_t col, size_t rows, size_t cols) const noexcept {
    matrix_view part = *this;
    part.raw.first = corner(row, col, rows, cols, /*keeps_structure=*/row == col && rows == cols);
    part.raw.rows = rows;
    part.raw.cols = cols;
    return part;
  }
  [[nodiscard]] vector_view<T> row(size_t i) const noexcept {
    return line(corner(i, 0, 1, raw.cols), raw.cols, col_stride());
  }
  [[nodiscard]] vector_view<T> column(size_t j) const noexcept {
    return line(corner(0, j, raw.rows, 1), raw.rows, row_stride());
  }

  clblast_expected_matrix raw;

 private:
  [[nodiscard]] size_t row_stride() const noexcept {
    return raw.layout == CLBLAST_EXPECTED_ROW_MAJOR ? raw.ld : 1;
  }
  [[nodiscard]] size_t col_stride() const noexcept {
    return raw.layout == CLBLAST_EXPECTED_ROW_MAJOR ? 1 : raw.ld;
  }

  // The first element of a part, which carries that part's fault.
  [[nodiscard]] clblast_expected_pointer corner(size_t row, size_t col, size_t rows, size_t cols,
                                                bool keeps_structure = false) const noexcept {
    clblast_expected_pointer first = raw.first;
    first.offset += row * row_stride() + col * col_stride();
    if (row > raw.rows || rows > raw.rows - row || col > raw.cols || cols > raw.cols - col)
      first.flags |= CLBLAST_EXPECTED_PART_OUTSIDE;
    if (raw.storage != CLBLAST_EXPECTED_DENSE ||
        (raw.structure != CLBLAST_EXPECTED_GENERAL && !keeps_structure))
      first.flags |= CLBLAST_EXPECTED_PART_OF_STRUCTURE;
    return first;
  }

  [[nodiscard]] vector_view<T> line(const clblast_expected_pointer& first, size_t length,
                                    size_t stride) const noexcept {
    vector_view<T> vector(nullptr, length, static_cast<std::ptrdiff_t>(stride));
    vector.raw.first = first;
    vector.raw.conjugated = raw.conjugated;
    return vector;
  }
};

// In BLAS's band storage. With `ld` left out, the array has no spare rows.
template <typename T>
[[nodiscard]] matrix_view<T> banded(device_ptr<T> first, size_t rows, size_t cols, size_t below, size_t above,
                                    layout order = layout::column_major, size_t ld = 0) noexcept {
  matrix_view<T> a(first, rows, cols, order, ld != 0 ? ld : below + above + 1);
  a.raw.storage = CLBLAST_EXPECTED_BANDED;
  a.raw.below = below;
  a.raw.above = above;
  return a;
}

// In BLAS's packed storage. It must then be made triangular, symmetric or Hermitian.
template <typename T>
[[nodiscard]] matrix_view<T> packed(device_ptr<T> first, size_t side,
                                    layout order = layout::column_major) noexcept {
  matrix_view<T> a(first, side, side, order);
  a.raw.storage = CLBLAST_EXPECTED_PACKED;
  return a;
}

namespace detail {

template <typename T>
matrix_view<T> structured(matrix_view<T> a, int structure, triangle stored) noexcept {
  a.raw.structure = structure;
  a.raw.triangle = static_cast<int>(stored);
  return a;
}

}  // namespace detail

// The square matrix that one triangle of `a` stands for. The other triangle is never read or written, nor is
// a unit diagonal, and the imaginary part of a Hermitian diagonal is never read.
template <typename T>
[[nodiscard]] matrix_view<T> triangular(const matrix_view<T>& a, triangle stored) noexcept {
  return detail::structured(a, CLBLAST_EXPECTED_TRIANGULAR, stored);
}
template <typename T>
[[nodiscard]] matrix_view<T> unit_triangular(const matrix_view<T>& a, triangle stored) noexcept {
  return detail::structured(a, CLBLAST_EXPECTED_UNIT_TRIANGULAR, stored);
}
template <typename T>
[[nodiscard]] matrix_view<T> symmetric(const matrix_view<T>& a, triangle stored) noexcept {
  return detail::structured(a, CLBLAST_EXPECTED_SYMMETRIC, stored);
}
template <typename T>
[[nodiscard]] matrix_view<T> hermitian(const matrix_view<T>& a, triangle stored) noexcept {
  return detail::structured(a, CLBLAST_EXPECTED_HERMITIAN, stored);
}

template <typename T>
[[nodiscard]] matrix_view<T> transposed(matrix_view<T> a) noexcept {
  std::swap(a.raw.rows, a.raw.cols);
  std::swap(a.raw.below, a.raw.above);
  a.raw.layout =
      a.raw.layout == CLBLAST_EXPECTED_ROW_MAJOR ? CLBLAST_EXPECTED_COLUMN_MAJOR : CLBLAST_EXPECTED_ROW_MAJOR;
  a.raw.triangle = a.raw.triangle == CLBLAST_EXPECTED_UPPER ? CLBLAST_EXPECTED_LOWER : CLBLAST_EXPECTED_UPPER;
  return a;
}

// Only inputs may be conjugated. Real elements are their own conjugates.
template <typename T>
[[nodiscard]] vector_view<T> conjugated(vector_view<T> x) noexcept {
  x.raw.conjugated = x.raw.conjugated == 0 ? 1 : 0;
  return x;
}
template <typename T>
[[nodiscard]] matrix_view<T> conjugated(matrix_view<T> a) noexcept {
  a.raw.conjugated = a.raw.conjugated == 0 ? 1 : 0;
  return a;
}
template <typename T>
[[nodiscard]] matrix_view<T> conjugate_transposed(const matrix_view<T>& a) noexcept {
  return conjugated(transposed(a));
}

// One direction of a convolution. Tap t of output o reads pixel `o * stride + t * dilation - pad`.
struct axis {
  size_t pixels, taps, pad = 0, stride = 1, dilation = 1;

  // Taps that span more than the padded image still give one. `stride` must not be 0.
  [[nodiscard]] size_t outputs() const noexcept {
    const size_t span = dilation * (taps - 1) + 1;
    const size_t padded = pixels + 2 * pad;
    return span > padded ? 1 : (padded - span) / stride + 1;
  }
};

// An image of [channel][y][x], with the way that taps run over it: as in a cross-correlation, unless flipped.
template <typename T>
struct image_view {
  image_view(device_ptr<T> first, size_t channels, const axis& y, const axis& x) noexcept
      : raw{first.raw,
            channels,
            {y.pixels, y.taps, y.pad, y.stride, y.dilation},
            {x.pixels, x.taps, x.pad, x.stride, x.dilation},
            0} {}
  template <typename From, typename = detail::if_adds_const<From, T>>
  image_view(const image_view<From>& image) noexcept : raw(image.raw) {}

  clblast_expected_image raw;
};

template <typename T>
[[nodiscard]] image_view<T> flipped(image_view<T> image) noexcept {
  image.raw.flipped = image.raw.flipped == 0 ? 1 : 0;
  return image;
}

// One operand of every item of a batch.
template <typename View>
struct batch_view {
  template <typename Other, typename = std::enable_if_t<std::is_convertible_v<View, Other>>>
  operator batch_view<Other>() const noexcept {
    return {first, spacing};
  }

  View first;
  clblast_expected_spacing spacing;
};

// Item i is `first`, moved on by `i * stride` elements, or by `offsets[i]`.
template <typename View>
[[nodiscard]] batch_view<View> strided(const View& first, size_t stride) noexcept {
  return {first, {nullptr, stride}};
}
template <typename View>
[[nodiscard]] batch_view<View> at_offsets(const View& first, const size_t* offsets) noexcept {
  return {first, {offsets != nullptr ? offsets : CLBLAST_EXPECTED_MISSING_ARRAY, 0}};
}

// A host array with one scalar for each item of a batch: of the elements' type, or of float if the operands'
// types differ or are bfloat16.
template <typename T>
struct per_item {
  explicit per_item(const T* values) noexcept : values(values) {}
  const T* values;
};

// A or B of one product of a group: `offset` elements after the operand's pointer, and stored with this `ld`.
struct factor {
  factor(size_t offset, size_t ld) noexcept : raw{offset, ld, 0, 0} {}

  clblast_expected_factor raw;
};

[[nodiscard]] inline factor transposed(factor a) noexcept {
  a.raw.transposed = a.raw.transposed == 0 ? 1 : 0;
  return a;
}
[[nodiscard]] inline factor conjugated(factor a) noexcept {
  a.raw.conjugated = a.raw.conjugated == 0 ? 1 : 0;
  return a;
}
[[nodiscard]] inline factor conjugate_transposed(const factor& a) noexcept {
  return conjugated(transposed(a));
}

// One product of a group: C = alpha A B + beta C.
struct product_item {
  // C is m by n, and A, as it is read, m by k.
  struct sizes {
    size_t m, n, k;
  };
  struct output {
    size_t offset, ld;
  };

  using scalar = detail::number<std::complex<double>>;

  product_item() noexcept = default;
  product_item(sizes size, scalar alpha, const factor& a, const factor& b, scalar beta, output c) noexcept
      : raw{size.m, size.n, size.k, alpha.raw, beta.raw, a.raw, b.raw, c.offset, c.ld} {}

  clblast_expected_product_item raw{};
};

}  // namespace clblast::linalg

#endif  // CLBLAST_EXPECTED_VIEWS_H_
