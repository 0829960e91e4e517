// clblast_expected.h as programs use it. The catalog's tests reach every operation's values through its C
// function.
#include "harness/expected.hpp"
#include "api/expected_fixture.hpp"
#include "clblast_diagnostics.h"

namespace harness {
namespace {

using Complexes = std::vector<Complex>;
using ComplexVector = linalg::vector_view<Complex>;
using ComplexMatrix = linalg::matrix_view<Complex>;
using testing::ElementsAre;
using testing::FloatNear;

TEST_F(ExpectedHeader, WorksOnVectors) {
  const auto data = Buffer({1, 2, 3, 4, 5, 6});
  const Vector x(At(data), 3), y(At(data, 5), 3, -1);
  ASSERT_TRUE(Succeeds(linalg::swap_elements(on_, x, y)));
  ASSERT_TRUE(Succeeds(linalg::scale(on_, 2, x)));
  ASSERT_TRUE(Succeeds(linalg::add(on_, -1, y, x)));
  EXPECT_EQ(data.Read(), (Floats{11, 8, 5, 3, 2, 1}));
  ASSERT_TRUE(Succeeds(linalg::elementwise_product(on_, 2, y, y, 1, x)));
  EXPECT_EQ(data.Read(), (Floats{13, 16, 23, 3, 2, 1}));
  ASSERT_TRUE(Succeeds(linalg::copy(on_, y, x)));
  EXPECT_EQ(data.Read(), (Floats{1, 2, 3, 3, 2, 1}));
}

TEST_F(ExpectedHeader, FillsAndAddsScaledVectors) {
  const auto data = Buffer({NAN, NAN, NAN, NAN, NAN, NAN});
  const Vector x(At(data), 2), y(At(data, 4), 2);
  ASSERT_TRUE(Succeeds(linalg::scale_and_add(on_, 0, x, 0, y)));
  ASSERT_TRUE(Succeeds(linalg::fill(on_, 3, Matrix(At(data, 1), 1, 2, linalg::layout::column_major, 2))));
  ASSERT_TRUE(Succeeds(linalg::fill(on_, 5, Vector(At(data, 2), 2, -2))));
  EXPECT_EQ(data.Read(), (Floats{5, 3, 5, 3, 0, 0}));
  ASSERT_TRUE(Succeeds(linalg::scale_and_add(on_, 2, x, 1, y)));
  ASSERT_TRUE(Succeeds(linalg::scale_and_add(on_, -1, x, 3, y)));
  ASSERT_TRUE(Succeeds(linalg::scale_and_add(on_, 0, y, 2, x)));
  EXPECT_EQ(data.Read(), (Floats{10, 6, 5, 3, 25, 15}));
}

TEST_F(ExpectedHeader, Reduces) {
  const auto data = Buffer<Complex>({{0, -3}, {4, 0}});
  const ComplexVector x(At(data), 2);
  const auto sums = Buffer(Complexes(6));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, x, x, sums.operator cl_mem())));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, conjugated(x), x, At(sums, 1))));
  ASSERT_TRUE(Succeeds(
      linalg::dot(on_, ComplexVector(At(data, 1), 1), conjugated(ComplexVector(At(data), 1)), At(sums, 2))));
  ASSERT_TRUE(
      Succeeds(linalg::dot(on_, conjugated(x), conjugated(ComplexVector(At(data, 1), 2, -1)), At(sums, 3))));
  ASSERT_TRUE(Succeeds(linalg::vector_sum(on_, x, At(sums, 4))));
  ASSERT_TRUE(Succeeds(linalg::vector_sum(on_, conjugated(x), At(sums, 5))));
  EXPECT_EQ(sums.Read(), (Complexes{7, 25, {0, 12}, {0, 24}, {4, -3}, {4, 3}}));

  const auto reals = Buffer({9, 9, 9, 9});
  ASSERT_TRUE(Succeeds(linalg::vector_two_norm(on_, x, At(reals, 1))));
  ASSERT_TRUE(Succeeds(linalg::vector_abs_sum(on_, conjugated(x), At(reals, 3))));
  EXPECT_THAT(reals.Read(), ElementsAre(9, FloatNear(5, 1e-6F), 9, 7));
  const auto indices = Buffer<cl_uint>({9, 9});
  ASSERT_TRUE(Succeeds(linalg::vector_index(on_, linalg::extreme::abs_max, x, At(indices, 1))));
  EXPECT_EQ(indices.Read(), (std::vector<cl_uint>{9, 1}));
}

TEST_F(ExpectedHeader, Rotates) {
  const auto r = Buffer({3, 4, 0, 0});
  ASSERT_TRUE(Succeeds(linalg::setup_givens_rotation(on_, At(r), At(r, 1), At(r, 2), At(r, 3))));
  const auto near = [](float value) { return FloatNear(value, 1e-5F); };
  EXPECT_THAT(r.Read(), ElementsAre(near(5), near(1 / 0.6F), near(0.6F), near(0.8F)));
  const auto v = Buffer({3, 4});
  const Vector x(At(v), 1), y(At(v, 1), 1);
  ASSERT_TRUE(Succeeds(linalg::apply_givens_rotation(on_, x, y, 0.6F, 0.8F)));
  EXPECT_THAT(v.Read(), ElementsAre(near(5), near(0)));

  const auto m = Buffer({1, 1, 2, 1, 0, 0, 0, 0, 0});
  ASSERT_TRUE(
      Succeeds(linalg::setup_modified_givens_rotation(on_, At(m), At(m, 1), At(m, 2), At(m, 3), At(m, 4))));
  const auto w = Buffer({2, 1});
  ASSERT_TRUE(
      Succeeds(linalg::apply_modified_givens_rotation(on_, Vector(At(w), 1), Vector(At(w, 1), 1), At(m, 4))));
  EXPECT_THAT(w.Read(), ElementsAre(near(2.5), near(0)));
}

TEST_F(ExpectedHeader, WorksOnMatricesAndTheirParts) {
  const auto data = Buffer({1, 2, 3, 4, 5, 6});
  const Matrix a(At(data), 2, 3, linalg::layout::row_major);
  const auto out = Buffer(Floats(4, NAN));
  const Matrix c(At(out), 2, 2);
  ASSERT_TRUE(Succeeds(linalg::matrix_product(on_, 1, a, transposed(a), 0, c)));
  EXPECT_EQ(out.Read(), (Floats{14, 32, 32, 77}));
  ASSERT_TRUE(Succeeds(linalg::copy(on_, 1, a.block(0, 1, 2, 2), c)));
  EXPECT_EQ(out.Read(), (Floats{2, 5, 3, 6}));
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, a, a.row(1), 1, c.row(0))));
  EXPECT_EQ(out.Read(), (Floats{34, 5, 80, 6}));
  ASSERT_TRUE(Succeeds(linalg::matrix_rank_1_update(on_, -1, a.column(0), a.column(1), c)));
  EXPECT_EQ(out.Read(), (Floats{32, -3, 75, -14}));
  ASSERT_TRUE(Succeeds(
      linalg::matrix_rank_2_update(on_, 1, a.column(0), a.column(1), symmetric(c, triangle::lower))));
  EXPECT_EQ(out.Read(), (Floats{36, 10, 75, 26}));
  ASSERT_TRUE(Succeeds(linalg::matrix_rank_2k_update(on_, 1, a, a, 0, symmetric(c, triangle::upper))));
  EXPECT_EQ(out.Read(), (Floats{28, 10, 64, 154}));
}

TEST_F(ExpectedHeader, MultipliesAndSolvesWithTriangles) {
  const auto stored = Buffer({2, 1, NAN, 4});
  const Matrix a = triangular(Matrix(At(stored), 2, 2), triangle::lower);
  const auto data = Buffer({1, 2, 3, 4});
  const Matrix b(At(data), 2, 2);
  ASSERT_TRUE(Succeeds(linalg::triangular_product(on_, 1, a, b, linalg::side::right)));
  EXPECT_EQ(data.Read(), (Floats{5, 8, 12, 16}));
  ASSERT_TRUE(Succeeds(linalg::triangular_solve(on_, 1, a, b, linalg::side::right)));
  ASSERT_TRUE(Succeeds(linalg::triangular_product(on_, a, b.column(0))));
  EXPECT_EQ(data.Read(), (Floats{2, 9, 3, 4}));
  ASSERT_TRUE(Succeeds(linalg::triangular_solve(on_, a, b.column(0))));
  EXPECT_EQ(data.Read(), (Floats{1, 2, 3, 4}));
}

TEST_F(ExpectedHeader, WorksOnImagesAndBatches) {
  const auto pixels = Buffer({1, 2, 3});
  const linalg::axis across{3, 2};
  ASSERT_EQ(across.outputs(), 2U);
  const linalg::image_view<float> image(At(pixels), 1, {1, 1}, across);
  const auto columns = Buffer(Floats(4));
  ASSERT_TRUE(Succeeds(linalg::unfold(on_, image, At(columns))));
  EXPECT_EQ(columns.Read(), (Floats{1, 2, 2, 3}));
  const auto weights = Buffer({1, 10});
  const auto result = Buffer(Floats(2));
  ASSERT_TRUE(Succeeds(linalg::convolve(on_, flipped(image), 1, At(weights), 1, At(result))));
  EXPECT_EQ(result.Read(), (Floats{12, 23}));
  ASSERT_TRUE(Succeeds(linalg::fold(on_, At(columns), image)));
  EXPECT_EQ(pixels.Read(), (Floats{2, 6, 6}));

  const std::array<size_t, 2> offsets{1, 0};
  const Floats alphas{1, 100};
  ASSERT_TRUE(
      Succeeds(linalg::add(on_, 2, linalg::per_item(alphas.data()), strided(Vector(At(weights), 1), 1),
                           at_offsets(Vector(At(result), 1), offsets.data()))));
  EXPECT_EQ(result.Read(), (Floats{1012, 24}));
  const Matrix row(At(columns), 1, 2), column(At(weights), 2, 1);
  ASSERT_TRUE(Succeeds(linalg::matrix_product(on_, 2, 1, strided(row, 2), strided(column, 0), 0,
                                              at_offsets(Matrix(At(result), 1, 1), offsets.data()))));
  EXPECT_EQ(result.Read(), (Floats{32, 21}));
}

TEST_F(ExpectedHeader, TakesFloatScalarsForHalves) {
  const auto data = Buffer<cl_half>({FloatToHalf(3)});
  ASSERT_TRUE(Succeeds(linalg::scale(on_, 0.5F, linalg::vector_view<cl_half>(At(data), 1))));
  EXPECT_EQ(HalfToFloat(data.Read()[0]), 1.5F);
}

TEST_F(ExpectedHeader, ChainsAcrossOutOfOrderQueues) {
  Queue first(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
      second(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const auto data = Buffer({1, 1, 0});
  const Vector x(At(data), 1), y(At(data, 1), 1), nothing(nullptr, 0);
  const linalg::event gate(clCreateUserEvent(first.context(), nullptr));
  Spy spy;
  linalg::result chained;
  spy.Watch([&] {
    chained = linalg::scale({first.get(), gate}, 2, x)
                  .and_then([&](linalg::event scaled) {
                    return linalg::scale({second.get(), scaled}, 2, nothing);
                  })
                  .and_then([&](linalg::event passed) {
                    return linalg::add({first.get(), {passed, gate}}, 3, x, y);
                  })
                  .and_then([&](linalg::event added) {
                    return linalg::dot({second.get(), added}, x, y, At(data, 2));
                  });
    return kSuccess;
  });
  ASSERT_EQ(spy.commands.size(), 4U);
  EXPECT_THAT(spy.commands[0].waits_for, ElementsAre(gate.get()));
  EXPECT_THAT(spy.commands[1].waits_for, ElementsAre(spy.commands[0].event));
  EXPECT_THAT(spy.commands[2].waits_for, ElementsAre(spy.commands[1].event, gate.get()));
  EXPECT_THAT(spy.commands[3].waits_for, ElementsAre(spy.commands[2].event));
  EXPECT_EQ(chained.map([](const linalg::event& last) { return last.get(); }).value_or(nullptr),
            spy.commands[3].event);
  clSetUserEventStatus(gate, CL_COMPLETE);
  ASSERT_TRUE(Succeeds(chained));
  EXPECT_EQ(data.Read(), (Floats{2, 7, 14}));
}

TEST_F(ExpectedHeader, FlushesAnotherQueueWhoseCommandHasNotStarted) {
  Queue other;
  const auto data = Buffer({1});
  const Vector x(At(data), 1);
  Gate gate(other);
  const linalg::result first = linalg::scale(other.get(), 2, x);
  ASSERT_TRUE(first);
  cl_int state = CL_COMPLETE;
  Require(clGetEventInfo(*first, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr),
          "clGetEventInfo");
  Spy spy;
  linalg::result second;
  spy.Watch([&] {
    second = linalg::scale({on_, *first}, 3, x);
    return kSuccess;
  });
  EXPECT_EQ(spy.calls["clFlush"], state == CL_QUEUED ? 1U : 0U);
  gate.Open();
  ASSERT_TRUE(Succeeds(second));
  EXPECT_EQ(data.Read(), Floats{6});
}

TEST_F(ExpectedHeader, AFailureEndsTheChainAndLeavesTheLastErrorAlone) {
  const std::string last_error = clblast::LastError();
  const auto data = Buffer({1, 2});
  bool went_on = false;
  const auto chained = linalg::scale(on_, 2, Vector(At(data), 3)).and_then([&](linalg::event scaled) {
    went_on = true;
    return linalg::result(std::move(scaled));
  });
  ExpectRefused(chained, StatusCode::kInsufficientMemoryX, operand::x,
                "scale: x holds 8 bytes, but must hold at least 12");
  EXPECT_FALSE(went_on);
  EXPECT_EQ(clblast::LastError(), last_error);
}

TEST_F(ExpectedHeader, ErrorsNameTheOperand) {
  using enum StatusCode;
  const Floats values(16, 1);
  const auto data = Buffer(values);
  const Vector two(At(data), 2), three(At(data, 4), 3);
  const Matrix square(At(data, 8), 2, 2), wide(At(data), 2, 3);
  const ComplexMatrix complex(data.operator cl_mem(), 2, 2);
  const auto lower = [](const auto& a) { return symmetric(a, triangle::lower); };
  ExpectRefused(linalg::add(on_, 1, two, three), kInvalidDimension, operand::y,
                "add: y has 3 elements, but must have 2");
  ExpectRefused(linalg::add(on_, 1, Vector(At(data), 2, 0), two), kInvalidIncrementX, operand::x,
                "add: x's stride is 0");
  ExpectRefused(linalg::dot(on_, two, two, nullptr), kInvalidVectorScalar, operand::result,
                "dot: the result is null");
  ExpectRefused(linalg::matrix_product(on_, 1, wide, square, 0, square), kInvalidDimension, operand::b,
                "matrix_product: b has 2 rows, but must have 3");
  ExpectRefused(linalg::matrix_product(on_, 1, lower(wide), square, 0, square), kInvalidDimension, operand::a,
                "matrix_product: a has 3 columns, but must have 2");
  ExpectRefused(linalg::matrix_product(on_, 1, lower(square), lower(square), 0, square), kInvalidValue,
                operand::b, "matrix_product: b must be general and dense, since another operand is not");
  ExpectRefused(linalg::copy(on_, 1, square, Matrix(At(data), 2, 2, linalg::layout::row_major, 1)),
                kInvalidLeadDimB, operand::b, "matrix_copy: b's ld is 1, but must be at least 2");
  ExpectRefused(linalg::copy(on_, 1, complex, conjugated(complex)), kInvalidValue, operand::b,
                "matrix_copy: b is an output, and so cannot be conjugated");
  ExpectRefused(linalg::matrix_product(on_, 1, complex, complex, {0, 1}, hermitian(complex, triangle::upper)),
                kInvalidValue, operand::scalar, "matrix_product: beta must be real, since c is Hermitian");
  ExpectRefused(linalg::swap_elements(on_, two, Vector(At(data, 1), 2)), kInvalidValue, operand::y,
                "swap_elements: an output shares elements with another output");
  const linalg::matrix_view<cl_half> halves(data.operator cl_mem(), 2, 2);
  ExpectRefused(linalg::triangular_solve(on_, 1, triangular(halves, triangle::lower), halves), kInvalidValue,
                operand::a, "triangular_solve: a must be of float, double or a complex type");
  ExpectRefused(linalg::unfold(on_, linalg::image_view<float>(At(data), 1, {2, 0}, {2, 1}), At(data)),
                kInvalidValue, operand::image, "unfold: the image's y.taps is 0, but must be at least 1");
  ExpectRefused(linalg::scale({on_, nullptr, 1}, 2, two), kInvalidEventWaitList, operand::none,
                "scale: the wait list is a null pointer");
  const opencl::Context other = MakeContext();
  const linalg::event foreign(clCreateUserEvent(other.get(), nullptr));
  ExpectRefused(linalg::scale({on_, foreign}, 2, two), kInvalidEventWaitList, operand::none,
                "scale: an event of the wait list belongs to another context than the queue");
  clSetUserEventStatus(foreign, CL_COMPLETE);
  EXPECT_EQ(data.Read(), values);
}

TEST_F(ExpectedHeader, EmptyOperandsAreASuccess) {
  const Vector none(nullptr, 0);
  const Matrix no_rows(nullptr, 0, 2), no_cols(nullptr, 2, 0), nothing(nullptr, 0, 0);
  const auto data = Buffer({1, 2, 3, 4});
  const Vector two(At(data), 2);
  const Matrix square(At(data), 2, 2);
  EXPECT_TRUE(Succeeds(linalg::swap_elements(on_, none, none)));
  EXPECT_TRUE(Succeeds(linalg::add(on_, 2, none, none)));
  EXPECT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, no_rows, two, 0, none)));
  EXPECT_TRUE(Succeeds(linalg::matrix_rank_1_update(on_, 1, two, none, no_cols)));
  EXPECT_TRUE(Succeeds(linalg::matrix_product(on_, 1, no_rows, square, 0, no_rows)));
  EXPECT_TRUE(Succeeds(linalg::triangular_solve(on_, 1, triangular(nothing, triangle::lower), no_rows)));
  EXPECT_TRUE(Succeeds(
      linalg::triangular_solve(on_, triangular(linalg::packed<float>(nullptr, 0), triangle::upper), none)));
  EXPECT_TRUE(Succeeds(
      linalg::matrix_product(on_, 0, 1, strided(square, 4), strided(square, 4), 0, strided(square, 4))));
  EXPECT_EQ(data.Read(), (Floats{1, 2, 3, 4}));

  // An empty sum is 0, so these scale or clear their outputs.
  EXPECT_TRUE(Succeeds(linalg::matrix_vector_product(on_, NAN, no_cols, none, 10, two)));
  EXPECT_TRUE(Succeeds(linalg::matrix_product(on_, NAN, no_cols, no_rows, 2, square)));
  EXPECT_TRUE(Succeeds(
      linalg::matrix_rank_2k_update(on_, 1, no_cols, no_cols, -1, symmetric(square, triangle::upper))));
  EXPECT_TRUE(Succeeds(linalg::matrix_product(on_, 2, 1, strided(Matrix(nullptr, 2, 0), 1),
                                              strided(Matrix(nullptr, 0, 1), 1), 0.5,
                                              strided(square.block(0, 0, 2, 1), 2))));
  EXPECT_EQ(data.Read(), (Floats{-10, 20, -3, -4}));
  EXPECT_TRUE(Succeeds(linalg::dot(on_, none, none, At(data))));
  EXPECT_TRUE(Succeeds(linalg::vector_two_norm(on_, linalg::vector_view<Complex>(nullptr, 0), At(data, 1))));
  EXPECT_TRUE(Succeeds(linalg::convolve(on_, linalg::image_view<float>(nullptr, 0, {1, 1}, {1, 1}), 1,
                                        nullptr, 1, At(data, 3))));
  EXPECT_EQ(data.Read(), (Floats{0, 0, -3, 0}));
  const auto index = Buffer<cl_uint>({9});
  EXPECT_TRUE(Succeeds(linalg::vector_index(on_, linalg::extreme::min, none, At(index))));
  EXPECT_EQ(index.Read()[0], 0U);
}

TEST_F(ExpectedHeader, ItsCFunctionsCheckWhatTheTypesCannot) {
  const auto data = Buffer({1, 2});
  const clblast_expected_execution on{on_, nullptr, 0};
  const clblast_expected_vector x = Vector(At(data), 1).raw;
  clblast_expected_error error{};
  const auto text = [&](int status) {
    std::array<char, 100> words{};
    clblast_expected_describe(&error, words.data(), words.size());
    return std::to_string(status) + " " + words.data();
  };
  EXPECT_EQ(text(0), "0 ");
  EXPECT_EQ(text(clblast_expected_copy(nullptr, &x, &x, nullptr, &error)),
            "-36 copy: the execution is a null pointer");
  EXPECT_EQ(text(clblast_expected_copy(&on, nullptr, &x, nullptr, &error)), "-30 copy: x is a null pointer");
  EXPECT_EQ(text(clblast_expected_copy(&on, &x, nullptr, nullptr, &error)), "-30 copy: y is a null pointer");
  EXPECT_EQ(text(clblast_expected_scale(&on, {1, 1}, &x, nullptr, &error)),
            "-30 scale: alpha has an imaginary part, but must be real");
  clblast_expected_vector y = x;
  y.first.type = CLBLAST_EXPECTED_DOUBLE;
  EXPECT_EQ(text(clblast_expected_copy(&on, &x, &y, nullptr, &error)),
            "-30 copy: y has another element type than the other operands");
  y = x;
  y.first.length = 1;
  EXPECT_EQ(clblast_expected_copy(&on, &x, &y, nullptr, nullptr), CL_INVALID_VALUE);
  const clblast_expected_matrix a = Matrix(At(data), 1, 1).raw;
  clblast_expected_matrix b = a;
  b.layout = -1;
  EXPECT_EQ(text(clblast_expected_matrix_copy(&on, {1, 0}, &a, &b, nullptr, &error)),
            "-30 matrix_copy: b has the layout -1, which has no name");
  EXPECT_EQ(text(clblast_expected_triangular_solve(&on, {1, 0}, &a, &a, -1, nullptr, &error)),
            "-30 triangular_solve: side is -1, which is not one of its named values");
  y = x;
  y.first.flags = 128;
  EXPECT_EQ(text(clblast_expected_copy(&on, &x, &y, nullptr, &error)),
            "-30 copy: y has the flags 128, not all of which have names");

  std::array<char, 5> cut{};
  EXPECT_EQ(clblast_expected_describe(&error, cut.data(), cut.size()), text(0).size() - 2);
  EXPECT_STREQ(cut.data(), "copy");
  EXPECT_EQ(clblast_expected_scale(&on, {3, 0}, &x, nullptr, nullptr), 0);
  EXPECT_EQ(data.Read(), (Floats{3, 2}));
}

}  // namespace
}  // namespace harness
