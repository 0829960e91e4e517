// Easy mistakes with clblast_expected.h are refused, or give what was meant. Those that do not compile are in
// programs/expected_header.sh.
#include <future>

#include "api/expected_fixture.hpp"

namespace harness {
namespace {

using enum StatusCode;
using linalg::reason;
using Mistakes = ExpectedHeader;

cl_uint ReferencesOf(cl_event event) {
  cl_uint count = 0;
  Require(clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, nullptr), "clGetEventInfo");
  return count;
}

TEST_F(Mistakes, APartOutsideItsMatrixIsRefused) {
  const Floats values(32, 1);
  const auto data = Buffer(values);
  const Matrix a(At(data), 4, 3);
  const std::string outside = " does not lie inside the matrix that it was taken from";
  for (const Matrix& part :
       {a.block(3, 0, 2, 2), a.block(0, 2, 2, 2), a.block(SIZE_MAX, 0, 2, 2), a.block(5, 0, 0, 0),
        transposed(a).block(2, 0, 2, 2), transposed(a.block(3, 0, 2, 2)).block(0, 0, 1, 1)})
    ExpectRefused(linalg::fill(on_, 0, part), kInvalidDimension, operand::a, "matrix_fill: a" + outside);
  for (const Vector& part : {a.row(4), a.column(3), a.block(0, 0, 2, 2).row(2), a.block(3, 0, 2, 2).row(0)})
    ExpectRefused(linalg::fill(on_, 0, part), kInvalidDimension, operand::x, "fill: x" + outside);
  ExpectRefused(linalg::add(on_, 1, 1, strided(a.row(0), 0), strided(a.row(4), 0)), kInvalidDimension,
                operand::y, "add_batch: y" + outside);
  EXPECT_TRUE(Succeeds(linalg::fill(on_, 0, a.block(4, 3, 0, 0))));
  EXPECT_EQ(data.Read(), values);
}

TEST_F(Mistakes, OnlyDiagonalBlocksArePartsOfAStructuredMatrix) {
  const auto data = Buffer({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
  const auto vectors = Buffer({1, 1, 0, 0, 0, 0});
  const Matrix a(At(data), 4, 4);
  const Vector ones(At(vectors), 2), y(At(vectors, 2), 2), four(At(vectors, 2), 4);
  const std::string demand =
      " must be a part of a general dense matrix, or a block on the diagonal of a dense one";
  for (const Vector& part :
       {triangular(a, triangle::lower).row(0), symmetric(a, triangle::upper).column(1),
        linalg::banded(At(data), 4, 4, 1, 1).row(0), linalg::packed(At(data), 4).column(0)})
    ExpectRefused(linalg::copy(on_, part, four), kInvalidValue, operand::x, "copy: x" + demand);
  const Matrix lower = symmetric(a, triangle::lower);
  ExpectRefused(linalg::matrix_vector_product(on_, 1, lower.block(2, 0, 2, 2), ones, 0, y), kInvalidValue,
                operand::a, "matrix_vector_product: a" + demand);
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, lower.block(2, 2, 2, 2), ones, 0, y)));
  EXPECT_EQ(vectors.Read(), (Floats{1, 1, 23, 28, 0, 0}));
}

TEST_F(Mistakes, ANullArrayIsRefusedUnlessTheBatchIsEmpty) {
  const auto data = Buffer({1, 2});
  const auto x = strided(Vector(At(data), 1), 0), y = strided(Vector(At(data, 1), 1), 0);
  const linalg::per_item<float> no_alphas(nullptr);
  ExpectRefused(linalg::add(on_, 1, no_alphas, x, y), kInvalidValue, operand::scalar,
                "add_batch: alpha is a null pointer");
  ExpectRefused(linalg::add(on_, 1, 1, x, at_offsets(y.first, nullptr)), kInvalidValue, operand::y,
                "add_batch: y has a null pointer for its offsets");
  const auto cell = strided(Matrix(At(data), 1, 1), 0);
  ExpectRefused(linalg::matrix_product(on_, 1, 1, cell, at_offsets(cell.first, nullptr), 0, cell),
                kInvalidValue, operand::b, "matrix_product_batch: b has a null pointer for its offsets");
  EXPECT_TRUE(Succeeds(linalg::add(on_, 0, no_alphas, at_offsets(x.first, nullptr), y)));
  EXPECT_EQ(data.Read(), (Floats{1, 2}));
}

TEST_F(Mistakes, AStoredExecutionKeepsItsEvents) {
  const auto data = Buffer({1});
  const Vector x(At(data), 1);
  cl_event gate = clCreateUserEvent(queue_.context(), nullptr);
  {
    const linalg::execution one{on_, linalg::event::retained(gate)};
    const linalg::execution few{on_, {linalg::event::retained(gate), gate}};
    const linalg::execution many{on_, {gate, gate, gate, gate, gate, gate}};
    EXPECT_EQ(ReferencesOf(gate), 10U);
    clSetUserEventStatus(gate, CL_COMPLETE);
    for (const linalg::execution& on : {one, few, many}) {
      Spy spy;
      ASSERT_EQ(spy.Watch([&] { return linalg::scale(on, 2, x) ? kSuccess : kInvalidValue; }), kSuccess);
      EXPECT_EQ(spy.commands.at(0).waits_for, std::vector(on.raw().wait_count, gate));
    }
  }
  clReleaseEvent(gate);
  EXPECT_EQ(data.Read(), Floats{8});
}

TEST_F(Mistakes, ALoopStartsFromAnEmptyEvent) {
  const auto data = Buffer({1});
  const Vector x(At(data), 1);
  linalg::result last;
  EXPECT_TRUE(last->wait());
  for (int turn = 0; turn < 3; ++turn) {
    last = linalg::scale({on_, {linalg::event(), *last}}, 2, x);
    ASSERT_TRUE(last);
  }
  const std::vector<cl_event> none(100);
  EXPECT_TRUE(Succeeds(linalg::scale({on_, none.data(), none.size()}, 2, x)));
  EXPECT_EQ(data.Read(), Floats{16});
}

TEST_F(Mistakes, ConstElementsAreInputsOnly) {
  const auto data = Buffer({1, 2, 3, 4, 0, 0, 0});
  const linalg::device_ptr<const float> first(data);
  const linalg::matrix_view a(first, 2, 2);
  const Vector y(At(data, 4), 2);
  const linalg::vector_view<const float> read_y = y;
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, a, a.column(0), 0, y)));
  ASSERT_TRUE(Succeeds(linalg::add(on_, 1, 1, strided(a.row(0), 0), strided(y, 0))));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, read_y, y, At(data, 6))));
  EXPECT_EQ(data.Read(), (Floats{1, 2, 3, 4, 8, 13, 233}));
  // Bindings have only the flag.
  const auto x = a.column(0);
  ExpectRefused(linalg::detail::call(clblast_expected_copy, on_, &y.raw, &x.raw), kInvalidValue, operand::y,
                "copy: y is an output, but is read-only");
  static_assert(std::is_same_v<decltype(linalg::svm_ptr(std::declval<const float*>(), 1)),
                               linalg::device_ptr<const float>>);
}

TEST_F(Mistakes, ReasonsTellApartWhatSharesAStatus) {
  const auto data = Buffer({1, 2, 3, 4});
  const Vector x(At(data), 2);
  const Matrix a(At(data), 2, 2);
  const linalg::matrix_view<cl_half> halves(data.operator cl_mem(), 2, 2);
  const auto reason_of = [](const linalg::result& result) {
    EXPECT_EQ(result.error().status(), kInvalidValue);
    return result.error().reason();
  };
  EXPECT_EQ(reason_of(linalg::swap_elements(on_, x, Vector(At(data, 1), 2))), reason::outputs_overlap);
  EXPECT_EQ(reason_of(linalg::add(on_, 2, 1, strided(x, 2), strided(x, 1))), reason::items_overlap);
  EXPECT_EQ(reason_of(linalg::triangular_solve(on_, a, x)), reason::unsupported_structure);
  EXPECT_EQ(reason_of(linalg::triangular_solve(on_, 1, halves, halves)), reason::unsupported_type);
}

TEST_F(Mistakes, ACallWithNothingToDoWaitsForNothingOnAnOutOfOrderQueue) {
  Queue queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const auto data = Buffer({1, 1});
  const linalg::event gate(clCreateUserEvent(queue.context(), nullptr));
  const linalg::result held = linalg::scale({queue.get(), gate}, 2, Vector(At(data), 1));
  cl_event classic = nullptr;
  ASSERT_EQ(clblast::Scal<float>(1, 1, data, 1, 1, queue.pointer(), &classic), kSuccess);
  const linalg::event first(classic);
  const linalg::result second = linalg::scale({queue.get(), first}, 2, Vector(nullptr, 0));
  auto ended = std::async(std::launch::async, [&] { return first.wait() && Succeeds(second); });
  EXPECT_EQ(ended.wait_for(std::chrono::minutes(1)), std::future_status::ready);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_TRUE(ended.get() && Succeeds(held));
}

}  // namespace
}  // namespace harness
