// Batches and groups through clblast_expected.h: which item an error names, and which items may share memory.
#include <set>

#include "api/expected_fixture.hpp"
#include "clblast_diagnostics.h"

namespace harness {
namespace {

using enum StatusCode;
using linalg::product_item;
using Items = std::vector<product_item>;

class Batches : public ExpectedHeader {};

TEST_F(Batches, MultiplyAndSolve) {
  const auto a = Buffer({2, 1, 9, 4, 1, 3, 9, 2});
  const auto x = Buffer({1, 2, 3, 4});
  const auto y = Buffer({1, 1, 1, 1});
  const Matrix square(At(a), 2, 2);
  const std::array<size_t, 2> backwards{2, 0};
  const Floats alphas{1, 2};
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 2, linalg::per_item(alphas.data()),
                                                     strided(square, 4), strided(Vector(At(x), 2), 2), 10,
                                                     at_offsets(Vector(At(y, 1), 2, -1), backwards.data()))));
  EXPECT_EQ(y.Read(), (Floats{44, 88, 19, 30}));
  const auto lower = strided(triangular(square, triangle::lower), 4);
  ASSERT_TRUE(Succeeds(linalg::triangular_solve(on_, 2, 8, lower, strided(Matrix(At(x), 2, 1), 2))));
  EXPECT_EQ(x.Read(), (Floats{4, 3, 24, -20}));
  ASSERT_TRUE(Succeeds(
      linalg::triangular_solve(on_, 2, 1, lower, strided(Matrix(At(x), 1, 2), 2), linalg::side::right)));
  EXPECT_EQ(x.Read(), (Floats{1.625, 0.75, 54, -10}));
}

TEST_F(Batches, EvenOffsetsAndEqualScalarsNeedNoTable) {
  for (const std::string text :
       {"sgemmBatched m=3 n=4 k=5 a_offset=2 c_offset=7", "cgemvBatched n=5 x_inc=-2 y_offset=3",
        "dtrsmBatched n=4 b_offset=1", "zaxpyBatched n=5 x_inc=-2 y_offset=3"}) {
    for (const bool is_even : {false, true}) {
      Queue queue;
      Random random = SeededByTestName();
      Spy spy;
      Trial trial(ParseProblem(text + " batch_count=9 even=" + (is_even ? "1" : "0")), queue, random);
      trial.spy = &spy;
      ASSERT_EQ(trial.Call(), kSuccess);
      EXPECT_TRUE(trial.IsRight());
      EXPECT_EQ(spy.calls["clEnqueueWriteBuffer"], is_even ? 0U : 1U) << text;
    }
  }
}

TEST_F(Batches, ARepeatedItemIsSolvedOnce) {
  const auto data = Buffer({2, 8, NAN});
  const std::array<size_t, 3> offsets{1, 2, 1};
  const Floats alphas{1, 0, 1};
  const Matrix cell(At(data), 1, 1);
  ASSERT_TRUE(Succeeds(linalg::triangular_solve(on_, 3, linalg::per_item(alphas.data()),
                                                strided(triangular(cell, triangle::upper), 0),
                                                at_offsets(cell, offsets.data()))));
  EXPECT_EQ(data.Read(), (Floats{2, 4, 0}));
}

TEST_F(Batches, ErrorsNameTheItem) {
  const Floats values(8, 1);
  const auto data = Buffer(values);
  const Vector two(At(data), 2);
  const Matrix square(At(data), 2, 2);
  const auto lower = strided(triangular(square, triangle::lower), 0);
  const std::array<size_t, 4> offsets{2, 7, 0, 9};
  ExpectRefused(linalg::add(on_, 4, 1, strided(two, 3), at_offsets(two, offsets.data())),
                kInsufficientMemoryY, operand::y,
                "add_batch: item 1: y holds 32 bytes, but must hold at least 36", 1);
  ExpectRefused(
      linalg::matrix_vector_product(on_, 3, 1, strided(square, 0),
                                    at_offsets(Vector(At(data), 2, -1), offsets.data()), 0, strided(two, 2)),
      kInsufficientMemoryX, operand::x,
      "matrix_vector_product_batch: item 2: x cannot hold the operand: it reaches outside any buffer", 2);
  ExpectRefused(linalg::triangular_solve(on_, size_t{1} << 30, 1, lower, strided(square, 4)),
                kInsufficientMemoryB, operand::b,
                "triangular_solve_batch: item 2: b holds 32 bytes, but must hold at least 48", 2);
  ExpectRefused(linalg::triangular_solve(on_, 2, 1, lower, strided(square, 3)), kInvalidValue, operand::b,
                "triangular_solve_batch: item 1: b shares elements with that of item 0", 1);
  const std::array<size_t, 3> colliding{5, 0, 4};
  ExpectRefused(linalg::matrix_vector_product(on_, 3, 1, strided(square, 0), strided(two, 0), 0,
                                              at_offsets(two, colliding.data())),
                kInvalidValue, operand::y,
                "matrix_vector_product_batch: item 2: y shares elements with that of item 0", 2);
  ExpectRefused(linalg::triangular_solve(on_, 2, 1, strided(square, 0), strided(square, 4)), kInvalidValue,
                operand::a, "triangular_solve_batch: a must be triangular and dense");
  ExpectRefused(linalg::matrix_vector_product(
                    on_, 2, 1, strided(Matrix(At(data), 2, 2, linalg::layout::row_major, 1), 0),
                    strided(two, 0), 0, strided(two, 2)),
                kInvalidLeadDimA, operand::a,
                "matrix_vector_product_batch: a's ld is 1, but must be at least 2");
  EXPECT_EQ(clblast::GemmStridedBatched<float>(kColMajor, kNo, kNo, 1, 1, 1, 1, data, 0, 1, 0, data, 0, 1, 3,
                                               0, data, 0, 1, 1, 5, q_),
            kInsufficientMemoryB);
  EXPECT_STREQ(CLBlastLastError(),
               "SgemmStridedBatched: item 3: b_buffer holds 32 bytes, but must hold at least 40");
  EXPECT_EQ(data.Read(), values);
}

class Groups : public ExpectedHeader {
 protected:
  linalg::result Multiply(const Items& items, linalg::device_ptr<float> a, linalg::device_ptr<float> b,
                          linalg::device_ptr<float> c) {
    return linalg::matrix_product_group(on_, items.size(), items.data(), a, b, c);
  }

  static size_t Position(const clblast_expected_factor& matrix, size_t row, size_t col) {
    return matrix.offset + (matrix.transposed != 0 ? col + row * matrix.ld : row + col * matrix.ld);
  }

  static std::vector<size_t> OutputOf(const clblast_expected_product_item& item) {
    std::vector<size_t> positions;
    for (size_t i = 0; i < item.m * item.n; ++i)
      positions.push_back(item.c_offset + i % item.m + i / item.m * item.c_ld);
    return positions;
  }

  // With all three operands in one array.
  static Floats ByPlainLoops(const Items& items, const Floats& before) {
    Floats after = before;
    for (const product_item& wrapped : items) {
      const clblast_expected_product_item& item = wrapped.raw;
      const std::vector<size_t> output = OutputOf(item);
      for (size_t i = 0; i < output.size(); ++i) {
        double sum = 0;
        for (size_t p = 0; p < item.k; ++p)
          sum += before[Position(item.a, i % item.m, p)] * before[Position(item.b, p, i / item.m)];
        after[output[i]] = static_cast<float>(item.alpha.re * sum + item.beta.re * before[output[i]]);
      }
    }
    return after;
  }

  // Small whole numbers, so that every order of summing is exact.
  Floats Drawn(size_t count) {
    Floats values(count);
    for (float& value : values) value = static_cast<float>(random_() % 7) - 3;
    return values;
  }

  // Its matrices start below `span`, and C has one of these lds.
  product_item DrawnItem(size_t span, const std::vector<size_t>& c_lds) {
    const size_t c_ld = c_lds[random_() % c_lds.size()];
    const size_t m = 1 + random_() % std::min<size_t>(c_ld, 4), n = 1 + random_() % 4, k = random_() % 4;
    const auto factor = [&] {
      const linalg::factor plain(random_() % span, 4 + random_() % 3);
      return random_() % 2 == 0 ? plain : transposed(plain);
    };
    return {{m, n, k}, 2, factor(), factor(), -1, {random_() % span, c_ld}};
  }

  size_t LaunchesOf(const Items& items, cl_mem data) {
    Spy spy;
    EXPECT_EQ(spy.Watch([&] { return Multiply(items, data, data, data) ? kSuccess : kInvalidValue; }),
              kSuccess);
    return spy.calls["clEnqueueNDRangeKernel"];
  }

  Random random_ = SeededByTestName();
};

TEST_F(Groups, ErrorsNameTheFirstItemAndItsOperand) {
  const Floats values(16, 1);
  const auto data = Buffer(values);
  const auto expect_refused = [&](const product_item& item, StatusCode status, operand culprit,
                                  const std::string& words) {
    const Items items{
        {{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {0, 2}}, item, {{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {8, 2}}};
    ExpectRefused(Multiply(items, At(data), At(data, 4), At(data, 4)), status, culprit,
                  "matrix_product_group: item 1: " + words, 1);
  };
  expect_refused({{3, 1, 2}, 1, {0, 2}, {0, 2}, 0, {4, 3}}, kInvalidLeadDimA, operand::a,
                 "a's ld is 2, but must be at least 3");
  expect_refused({{1, 3, 2}, 1, {0, 1}, transposed(linalg::factor(0, 2)), 0, {4, 1}}, kInvalidLeadDimB,
                 operand::b, "b's ld is 2, but must be at least 3");
  expect_refused({{2, 2, 2}, 1, {0, 2}, {9, 2}, 0, {4, 2}}, kInsufficientMemoryB, operand::b,
                 "b holds 64 bytes, but must hold at least 68");
  expect_refused({{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {4, SIZE_MAX}}, kInsufficientMemoryC, operand::c,
                 "c cannot hold the operand: it reaches outside any buffer");
  expect_refused({{2, 2, 2}, 1, {0, 2}, {0, 2}, {0, 1}, {4, 2}}, kInvalidValue, operand::scalar,
                 "beta has an imaginary part, but must be real");
  expect_refused({{2, 2, 2}, 1, {0, 2}, {0, 2}, 0, {3, 2}}, kInvalidValue, operand::c,
                 "c shares elements with that of item 0");
  const Items one{{{1, 1, 1}, 1, {0, 1}, {0, 1}, 0, {0, 1}}};
  ExpectRefused(Multiply(one, At(data), nullptr, At(data)), kInvalidMatrixB, operand::b,
                "matrix_product_group: b is null");
  ExpectRefused(linalg::matrix_product_group(on_, 1, nullptr, At(data), At(data), At(data)), kInvalidValue,
                operand::none, "matrix_product_group: the array of items is a null pointer");
  ExpectRefused(
      linalg::matrix_product_group(on_, 1, one.data(), At(data), At(data), linalg::device_ptr<double>(data)),
      kInvalidValue, operand::c, "matrix_product_group: c has another element type than the other operands");
  EXPECT_EQ(data.Read(), values);
}

TEST_F(Groups, ItemsMayBeEmptyOrIdle) {
  EXPECT_TRUE(Succeeds(Multiply({}, nullptr, nullptr, nullptr)));
  EXPECT_TRUE(Succeeds(
      Multiply({{{0, 0, 5}, 1, {SIZE_MAX, 0}, {SIZE_MAX, 0}, 0, {SIZE_MAX, 0}}}, nullptr, nullptr, nullptr)));
  const auto data = Buffer({1, 2, NAN});
  const product_item idle{{3, 1, 0}, 5, {0, 0}, {0, 0}, 1, {0, 3}};
  EXPECT_EQ(LaunchesOf({idle, idle}, data), 0U);
  const Items without_depth{
      idle, {{1, 1, 0}, NAN, {0, 0}, {0, 0}, 0, {2, 1}}, {{2, 1, 0}, 1, {0, 0}, {0, 0}, 3, {0, SIZE_MAX}}};
  EXPECT_TRUE(Succeeds(Multiply(without_depth, nullptr, nullptr, At(data))));
  EXPECT_EQ(data.Read(), (Floats{3, 6, 0}));
}

TEST_F(Groups, AreRefusedExactlyIfOutputsMeetAndReadTheirInputsFirst) {
  for (size_t trial = 0; trial < ByEffort(20, 200, 3000); ++trial) {
    const size_t span = trial % 10 == 0 ? 4000 : 150;
    // One pitch makes the outputs blocks of one matrix.
    std::vector<size_t> c_lds{1 + random_() % (span / 5)};
    if (trial % 3 == 0) c_lds.push_back(1 + random_() % 20);
    const Floats before = Drawn(2 * span);
    const auto data = Buffer(before);
    Items items;
    std::set<size_t> written;
    for (size_t attempt = 0; attempt < span / 8; ++attempt) {
      items.push_back(DrawnItem(span, c_lds));
      const std::vector<size_t> output = OutputOf(items.back().raw);
      if (std::ranges::none_of(output, [&](size_t position) { return written.contains(position); })) {
        written.insert(output.begin(), output.end());
        continue;
      }
      const linalg::result refused = Multiply(items, At(data), At(data), At(data));
      ASSERT_FALSE(refused) << trial;
      ASSERT_EQ(refused.error().item(), items.size() - 1) << refused.error().message();
      items.pop_back();
    }
    ASSERT_TRUE(Succeeds(Multiply(items, At(data), At(data), At(data)))) << trial;
    ASSERT_EQ(data.Read(), ByPlainLoops(items, before)) << trial;
  }
}

TEST_F(Groups, OperandsThatTakeTurnsInOneBufferNeedNoCopy) {
  Items items;
  for (size_t offset = 0; offset < 1200; offset += 12)
    items.push_back({{2, 2, 2}, 1, {offset, 2}, {offset + 4, 2}, 1, {offset + 8, 2}});
  for (int round = 0; round < 2; ++round) {
    const Floats before = Drawn(1200);
    const auto data = Buffer(before);
    EXPECT_EQ(LaunchesOf(items, data), 1U);
    EXPECT_EQ(data.Read(), ByPlainLoops(items, before));
    std::shuffle(items.begin(), items.end(), random_);
  }
}

TEST_F(Groups, BlocksThatInterleaveNeedNoCopy) {
  Items items;
  for (size_t offset = 0; offset < 1200; offset += 12)
    items.push_back({{2, 2, 2}, 1, {offset, 6}, {offset + 2, 6}, 1, {offset + 4, 6}});
  const Floats before = Drawn(1200);
  const auto data = Buffer(before);
  EXPECT_EQ(LaunchesOf(items, data), 1U);
  EXPECT_EQ(data.Read(), ByPlainLoops(items, before));
}

TEST_F(Groups, ARepeatedItemRunsOnce) {
  const auto data = Buffer({2, 3, 1, 0});
  const product_item item{{1, 1, 1}, 1, {0, 1}, {1, 1}, 1, {2, 1}};
  ASSERT_TRUE(Succeeds(
      Multiply({item, {{1, 1, 1}, 1, {0, 1}, {0, 1}, 1, {3, 1}}, item}, At(data), At(data), At(data))));
  EXPECT_EQ(data.Read(), (Floats{2, 3, 7, 4}));
}

TEST_F(Groups, AFactorThatAllShareIsCopiedOnce) {
  constexpr size_t kCount = 3000, kLd = 3000, kSide = 8;
  // The first row of A is also the outputs.
  Items items;
  for (size_t item = 0; item < kCount; ++item)
    items.push_back({{1, 1, kSide}, 1, {0, kLd}, {kSide * kLd, kSide}, 0, {item, 1}});
  const Floats before = Drawn(kSide * kLd + kSide);
  const auto data = Buffer(before);
  clblast::ClearCache();
  Spy spy;
  ASSERT_EQ(
      spy.Watch([&] { return Multiply(items, At(data), At(data), At(data)) ? kSuccess : kInvalidValue; }),
      kSuccess);
  size_t copy_bytes = 0;
  Require(clGetMemObjectInfo(spy.commands.back().buffers.at(0), CL_MEM_SIZE, sizeof copy_bytes, &copy_bytes,
                             nullptr),
          "clGetMemObjectInfo");
  EXPECT_LT(copy_bytes, kLd * sizeof(float) * 2);
  EXPECT_EQ(data.Read(), ByPlainLoops(items, before));
}

TEST_F(Groups, FactorsThatLieFarApartAreCopiedInOneLaunch) {
  constexpr size_t kFar = 100000;
  const Items items{{{2, 3, 2}, 1, transposed(linalg::factor(kFar, 5)), {20, 2}, 0, {0, 2}},
                    {{3, 2, 2}, 1, {1, 4}, {30, 2}, 0, {kFar, 3}}};
  const Floats before = Drawn(kFar + 10);
  const auto data = Buffer(before);
  EXPECT_EQ(LaunchesOf(items, data), 2U);
  EXPECT_EQ(data.Read(), ByPlainLoops(items, before));
}

}  // namespace
}  // namespace harness
