// Every structure that clblast_expected.h takes, also those that no classic routine has, against plain loops.
#include "clblast_expected.h"
#include "support/direct.hpp"

namespace harness {
namespace {

namespace linalg = clblast::linalg;
using Matrix = linalg::matrix_view<Complex>;
using Vector = linalg::vector_view<Complex>;
using Complexes = std::vector<Complex>;

// Small whole numbers, so that every order of summing is exact.
Complexes Drawn(size_t count, Random& random) {
  const auto part = [&] { return static_cast<float>(random() % 7) - 3; };
  Complexes values(count);
  for (Complex& value : values) value = {part(), part()};
  return values;
}

// Where the definition of BLAS puts an element, if it is stored.
std::optional<size_t> PositionOf(const clblast_expected_matrix& a, size_t row, size_t col) {
  const bool is_upper = a.triangle == CLBLAST_EXPECTED_UPPER;
  if (a.structure != CLBLAST_EXPECTED_GENERAL && (is_upper ? row > col : row < col)) return std::nullopt;
  const bool is_across = a.layout == CLBLAST_EXPECTED_ROW_MAJOR;
  const size_t i = is_across ? col : row, j = is_across ? row : col;
  if (a.storage == CLBLAST_EXPECTED_DENSE) return i + j * a.ld;
  if (a.storage == CLBLAST_EXPECTED_PACKED)
    return i + (is_upper != is_across ? j * (j + 1) / 2 : j * (2 * a.rows - j - 1) / 2);
  if (row > col + a.below || col > row + a.above) return std::nullopt;
  return (is_across ? a.below : a.above) + i - j + j * a.ld;
}

Complex ElementOf(const Matrix& matrix, const Complexes& values, size_t row, size_t col) {
  const clblast_expected_matrix& a = matrix.raw;
  const bool is_hermitian = a.structure == CLBLAST_EXPECTED_HERMITIAN;
  Complex element = 0;
  if (const auto position = PositionOf(a, row, col)) {
    element = values[*position];
    if (row == col && is_hermitian) element = element.real();
    if (row == col && a.structure == CLBLAST_EXPECTED_UNIT_TRIANGULAR) element = 1;
  } else if (const auto mirrored = PositionOf(a, col, row);
             mirrored && a.structure >= CLBLAST_EXPECTED_SYMMETRIC) {
    element = is_hermitian ? std::conj(values[*mirrored]) : values[*mirrored];
  }
  return a.conjugated != 0 ? std::conj(element) : element;
}

class ExpectedStructures : public DirectCalls {
 protected:
  static constexpr Complex kAlpha{2, -1};

  size_t DrawSide() { return Between(random_, 1, random_() % 4 == 0 ? kLargestSide : 20); }
  bool Flip() { return random_() % 2 == 0; }
  linalg::layout DrawLayout() { return Flip() ? linalg::layout::row_major : linalg::layout::column_major; }

  Matrix General(cl_mem buffer, size_t rows, size_t cols) { return {buffer, rows, cols, DrawLayout()}; }

  Matrix Structured(Matrix a, int first_structure, int last_structure) {
    a.raw.structure = static_cast<int>(Between(random_, first_structure, last_structure));
    a.raw.triangle = Flip() ? CLBLAST_EXPECTED_UPPER : CLBLAST_EXPECTED_LOWER;
    return Flip() ? transposed(a) : a;
  }

  template <typename View>
  View MaybeConjugated(const View& view) {
    return Flip() ? conjugated(view) : view;
  }

  // C = alpha A B + beta C, over what C stores.
  static Complexes Product(const Matrix& a, const Complexes& a_values, const Matrix& b,
                           const Complexes& b_values, Complex beta, const Matrix& c,
                           const Complexes& c_values) {
    Complexes result = c_values;
    for (size_t i = 0; i < c.rows(); ++i) {
      for (size_t j = 0; j < c.cols(); ++j) {
        const auto position = PositionOf(c.raw, i, j);
        if (!position) continue;
        Complex sum = 0;
        for (size_t p = 0; p < a.cols(); ++p)
          sum += ElementOf(a, a_values, i, p) * ElementOf(b, b_values, p, j);
        result[*position] = kAlpha * sum + beta * ElementOf(c, c_values, i, j);
        if (i == j && c.raw.structure == CLBLAST_EXPECTED_HERMITIAN) result[*position].imag(0);
      }
    }
    return result;
  }

  static constexpr size_t kLargestSide = 70;
  static constexpr size_t kRoom = kLargestSide * (kLargestSide + 12);
  const size_t rounds_ = ByEffort(10, 120, 1000);
  Random random_ = SeededByTestName();
  const Complexes a_values_ = Drawn(kRoom, random_), b_values_ = Drawn(kRoom, random_),
                  c_values_ = Drawn(kRoom, random_);
  const Values<Complex> a_ = Buffer(a_values_), b_ = Buffer(b_values_);
};

TEST_F(ExpectedStructures, InMatrixProducts) {
  for (size_t round = 0; round < rounds_; ++round) {
    const auto out = Buffer(c_values_);
    const size_t side = DrawSide(), other = DrawSide();
    const size_t structured = round % 3;
    const auto square = [&](cl_mem buffer, int first) {
      return Structured(General(buffer, side, side), first, CLBLAST_EXPECTED_HERMITIAN);
    };
    const Matrix a = MaybeConjugated(structured == 0   ? square(a_, CLBLAST_EXPECTED_GENERAL)
                                     : structured == 1 ? General(a_, other, side)
                                                       : General(a_, side, other));
    const Matrix b = MaybeConjugated(structured == 1 ? square(b_, CLBLAST_EXPECTED_GENERAL)
                                                     : General(b_, a.cols(), structured == 0 ? other : side));
    const Matrix c =
        structured == 2 ? square(out, CLBLAST_EXPECTED_SYMMETRIC) : General(out, a.rows(), b.cols());
    ASSERT_TRUE(linalg::matrix_product(queue_.get(), kAlpha, a, b, 3, c));
    ASSERT_TRUE(out.Read() == Product(a, a_values_, b, b_values_, 3, c, c_values_)) << "round " << round;
  }
}

TEST_F(ExpectedStructures, InMatrixVectorProducts) {
  for (size_t round = 0; round < rounds_; ++round) {
    const auto out = Buffer(c_values_);
    const size_t side = DrawSide();
    const linalg::device_ptr<Complex> first(a_);
    const std::array storages{General(a_, side, side), packed(first, side, DrawLayout()),
                              banded(first, side, side, random_() % 6, random_() % 6, DrawLayout())};
    const Matrix a = MaybeConjugated(Structured(
        storages[round % 3], round % 3 == 1 ? CLBLAST_EXPECTED_TRIANGULAR : CLBLAST_EXPECTED_GENERAL,
        CLBLAST_EXPECTED_HERMITIAN));
    const Matrix x = MaybeConjugated(General(b_, side, 1)), y = General(out, side, 1);
    ASSERT_TRUE(linalg::matrix_vector_product(queue_.get(), kAlpha, a, x.column(0), {1, 2}, y.column(0)));
    ASSERT_TRUE(out.Read() == Product(a, a_values_, x, b_values_, {1, 2}, y, c_values_)) << "round " << round;
  }
}

TEST_F(ExpectedStructures, InRankUpdates) {
  for (size_t round = 0; round < rounds_; ++round) {
    const auto out = Buffer(c_values_);
    const size_t side = DrawSide();
    const Matrix stored =
        Flip() ? General(out, side, side) : packed(linalg::device_ptr<Complex>(out), side, DrawLayout());
    const Matrix a = Structured(stored, CLBLAST_EXPECTED_SYMMETRIC, CLBLAST_EXPECTED_HERMITIAN);
    const Matrix x = MaybeConjugated(General(a_, side, 1)), y = MaybeConjugated(General(b_, side, 1));
    Complexes expected = Product(x, a_values_, transposed(y), b_values_, 1, a, c_values_);
    if (a.raw.structure == CLBLAST_EXPECTED_SYMMETRIC && Flip()) {
      ASSERT_TRUE(linalg::matrix_rank_2_update(queue_.get(), kAlpha, x.column(0), y.column(0), a));
      expected = Product(y, b_values_, transposed(x), a_values_, 1, a, expected);
    } else {
      ASSERT_TRUE(linalg::matrix_rank_1_update(queue_.get(), kAlpha, x.column(0), y.column(0), a));
    }
    ASSERT_TRUE(out.Read() == expected) << "round " << round;
  }
}

TEST_F(ExpectedStructures, InTriangularProductsAndSolves) {
  // A unit triangle's solution is exact only while it stays small.
  constexpr size_t kMostUnknowns = 6;
  for (size_t round = 0; round < rounds_; ++round) {
    const auto out = Buffer(c_values_);
    const size_t side = Between(random_, 1, kMostUnknowns);
    const Matrix a = MaybeConjugated(Structured(General(a_, side, side), CLBLAST_EXPECTED_UNIT_TRIANGULAR,
                                                CLBLAST_EXPECTED_UNIT_TRIANGULAR));
    const Matrix b = General(out, side, DrawSide());
    ASSERT_TRUE(linalg::triangular_product(queue_.get(), kAlpha, a, b));
    ASSERT_TRUE(out.Read() == Product(a, a_values_, b, c_values_, 0, b, c_values_)) << "round " << round;
    ASSERT_TRUE(linalg::triangular_solve(queue_.get(), 1, a, b));
    Complexes scaled = c_values_;
    for (size_t i = 0; i < b.rows() * b.cols(); ++i) scaled[i] *= kAlpha;
    ASSERT_TRUE(out.Read() == scaled) << "round " << round;
  }
}

TEST_F(ExpectedStructures, InElementwiseWork) {
  const auto x_data = Buffer<Complex>({{1, 2}, {9, 9}, {3, -4}});
  const auto y_data = Buffer<Complex>({{1, 1}, {0, 1}});
  const Vector x = conjugated(Vector(linalg::device_ptr<Complex>(x_data, 2), 2, -2)),
               y(y_data.operator cl_mem(), 2);
  ASSERT_TRUE(linalg::add(queue_.get(), 1, x, y));
  EXPECT_EQ(y_data.Read(), (Complexes{{4, 5}, {1, -1}}));
  ASSERT_TRUE(linalg::elementwise_product(queue_.get(), 1, conjugated(y), y, 0, y));
  EXPECT_EQ(y_data.Read(), (Complexes{41, 2}));
  ASSERT_TRUE(linalg::copy(queue_.get(), x, y));
  EXPECT_EQ(y_data.Read(), (Complexes{{3, 4}, {1, -2}}));
}

}  // namespace
}  // namespace harness
