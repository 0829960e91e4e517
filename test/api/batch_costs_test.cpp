// What overlap costs a batch: a few launches, however many items it has, and memory in proportion to them.
#include "api/expected_fixture.hpp"

namespace harness {
namespace {

constexpr size_t kCount = 70000;
constexpr size_t kRecord = 64;

class BatchCosts : public ExpectedHeader, public testing::WithParamInterface<bool> {
 protected:
  // Items `stride` apart: by that stride, or by offsets that run backwards.
  template <typename View>
  linalg::batch_view<View> Spaced(const View& first, size_t stride) {
    if (!GetParam()) return strided(first, stride);
    std::vector<size_t>& offsets = arrays_.emplace_back(kCount);
    for (size_t item = 0; item < kCount; ++item) offsets[item] = (kCount - 1 - item) * stride;
    return at_offsets(first, offsets.data());
  }

  template <typename Call>
  size_t LaunchesOf(const Call& call) {
    clblast::ClearCache();
    EXPECT_EQ(spy_.Watch([&] { return call() ? kSuccess : kInvalidValue; }), kSuccess);
    return spy_.calls["clEnqueueNDRangeKernel"];
  }

  static Floats Cycling(size_t count) {
    Floats values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i % 7);
    return values;
  }

  Spy spy_;
  std::vector<std::vector<size_t>> arrays_;
};

TEST_P(BatchCosts, VectorsInRecordsAreTransformedInPlace) {
  const Floats before = Cycling(kCount * kRecord);
  const auto data = Buffer(before);
  const auto a = Spaced(Matrix(At(data), 3, 3), kRecord);
  const auto x = Spaced(Vector(At(data, 14), 3, -2), kRecord);
  EXPECT_EQ(LaunchesOf([&] { return linalg::matrix_vector_product(on_, kCount, 1, a, x, 0, x); }), 2U);
  EXPECT_LT(spy_.largest_buffer, kCount * kRecord * sizeof(float) / 2);
  Floats expected = before;
  for (size_t record = 0; record < before.size(); record += kRecord) {
    for (size_t i = 0; i < 3; ++i) {
      float& sum = expected[record + 14 - 2 * i] = 0;
      for (size_t j = 0; j < 3; ++j) sum += before[record + i + 3 * j] * before[record + 14 - 2 * j];
    }
  }
  EXPECT_TRUE(data.Read() == expected);
}

TEST_P(BatchCosts, OverlappingOutputsAreScaledOnce) {
  // Each 2 by 2 block shares a row with the next.
  constexpr size_t kLd = 5 * kCount;
  for (const float beta : {3.0F, 0.0F}) {
    Floats expected = Cycling(kLd + kCount + 2);
    if (beta == 0) expected[1] = NAN;
    const auto data = Buffer(expected);
    const auto c = Spaced(Matrix(At(data), 2, 2, linalg::layout::column_major, kLd), 1);
    EXPECT_EQ(LaunchesOf([&] { return linalg::matrix_product(on_, kCount, 0, c, c, beta, c); }),
              beta == 0 ? 1U : 2U);
    for (size_t i = 0; i < expected.size(); ++i) {
      if (i % kLd <= kCount) expected[i] = beta == 0 ? 0 : beta * expected[i];
    }
    EXPECT_TRUE(data.Read() == expected);
  }
}

TEST_P(BatchCosts, AnInputThatAllShareIsCopiedOnce) {
  // x is a row whose first element is also the first y.
  constexpr size_t kLd = kCount;
  const Floats before = Cycling(4 * kLd);
  const auto data = Buffer(before);
  const auto ones = Buffer(Floats(4, 1));
  const auto x = Spaced(Vector(At(data, 1), 4, kLd), 0);
  const auto y = strided(Vector(At(data), 1), 1);
  EXPECT_EQ(LaunchesOf([&] {
              return linalg::matrix_vector_product(on_, kCount, 1, strided(Matrix(At(ones), 1, 4), 0), x, 0,
                                                   y);
            }),
            2U);
  EXPECT_LT(spy_.largest_buffer, kCount);
  const Floats after = data.Read();
  EXPECT_EQ(std::count(after.begin(), after.begin() + kCount,
                       before[1] + before[1 + kLd] + before[1 + 2 * kLd] + before[1 + 3 * kLd]),
            kCount);
}

INSTANTIATE_TEST_SUITE_P(All, BatchCosts, testing::Bool(),
                         [](const auto& info) { return info.param ? "AtOffsets" : "Strided"; });

}  // namespace
}  // namespace harness
