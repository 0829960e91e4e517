// Operands of different types: rounding, overlap, refusals and the C++ overloads.
#include <bit>

#include "api/expected_fixture.hpp"

namespace harness {
namespace {

using linalg::bfloat16;
using linalg::matrix_view;
using linalg::vector_view;

std::uint16_t RoundedBits(std::uint32_t float_bits) {
  return bfloat16(std::bit_cast<float>(float_bits)).bits;
}

TEST(Bfloat16, RoundsToNearestEven) {
  EXPECT_EQ(RoundedBits(0x3F807FFF), 0x3F80);
  EXPECT_EQ(RoundedBits(0x3F808000), 0x3F80);
  EXPECT_EQ(RoundedBits(0x3F808001), 0x3F81);
  EXPECT_EQ(RoundedBits(0xBF818000), 0xBF82);
  EXPECT_EQ(RoundedBits(0x00018000), 0x0002);
  EXPECT_EQ(bfloat16(-0.0F).bits, 0x8000);
  EXPECT_EQ(float{bfloat16(std::numeric_limits<float>::max())}, INFINITY);
  EXPECT_EQ(float{bfloat16(-INFINITY)}, -INFINITY);
  for (const std::uint32_t nan : {0x7F800001U, 0x7FFFFFFFU, 0xFFFFFFFFU})
    EXPECT_TRUE(std::isnan(float{bfloat16(std::bit_cast<float>(nan))})) << nan;
}

class MixedTypes : public ExpectedHeader {
 protected:
  template <typename T>
  static linalg::device_ptr<T> As(cl_mem buffer, size_t offset = 0) {
    return {buffer, offset};
  }

  Values<cl_half> Halves(const Floats& values) {
    std::vector<cl_half> halves;
    for (const float value : values) halves.push_back(FloatToHalf(value));
    return Buffer(halves);
  }
  Values<bfloat16> Bfloat16s(const Floats& values) {
    return Buffer(std::vector<bfloat16>(values.begin(), values.end()));
  }

  static float Widened(float value) { return value; }
  static float Widened(cl_half value) { return HalfToFloat(value); }
  static float Widened(bfloat16 value) { return value; }
  template <typename T>
  static Floats ReadFloats(const Values<T>& values) {
    Floats floats;
    for (const T value : values.Read()) floats.push_back(Widened(value));
    return floats;
  }

  // By a vector copy, a strided one and a transposing matrix copy. The count is even.
  template <typename To, typename From, typename Round>
  void ExpectConverted(const std::vector<From>& values, const Round& round) {
    const size_t n = values.size();
    const Values<From> from = Buffer(values);
    const auto expect_right = [&](const char* way, const auto& convert, const auto& position_of) {
      const Values<To> to = Buffer(std::vector<To>(n));
      ASSERT_TRUE(Succeeds(convert(At(to))));
      const Floats got = ReadFloats(to);
      for (size_t i = 0; i < n; ++i) {
        const float wanted = Widened(round(Widened(values[i])));
        const float found = got[position_of(i)];
        ASSERT_TRUE(std::isnan(wanted) ? std::isnan(found)
                                       : std::bit_cast<int>(found) == std::bit_cast<int>(wanted))
            << way << " of " << Widened(values[i]) << " gave " << found << ", not " << wanted;
      }
    };
    const vector_view<From> x(At(from), n);
    expect_right(
        "copy", [&](auto to) { return linalg::copy(on_, x, vector_view<To>(to, n)); }, std::identity());
    expect_right(
        "reversal", [&](auto to) { return linalg::copy(on_, x, vector_view<To>(to + (n - 1), n, -1)); },
        [&](size_t i) { return n - 1 - i; });
    expect_right(
        "transposition",
        [&](auto to) {
          return linalg::copy(on_, 1, matrix_view<From>(At(from), 2, n / 2),
                              transposed(matrix_view<To>(to, n / 2, 2)));
        },
        [&](size_t i) { return i / 2 + i % 2 * (n / 2); });
  }

  static bool KeepsSubnormals() {
    cl_device_fp_config abilities = 0;
    clGetDeviceInfo(ChosenDevice(), CL_DEVICE_SINGLE_FP_CONFIG, sizeof abilities, &abilities, nullptr);
    return (abilities & CL_FP_DENORM) != 0;
  }
};

TEST_F(MixedTypes, CopiesRoundAsTheHostDoes) {
  std::vector<cl_half> halves;
  std::vector<bfloat16> bfloat16s;
  Floats floats;
  const bool keeps_subnormals = KeepsSubnormals();
  for (std::uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    halves.push_back(static_cast<cl_half>(bits));
    // At, under and over the ties of both types.
    for (const std::uint32_t low : {0x0000, 0x0FFF, 0x1000, 0x1001, 0x3000, 0x7FFF, 0x8000, 0x8001}) {
      const auto value = std::bit_cast<float>(bits << 16 | low);
      floats.push_back(keeps_subnormals || std::fpclassify(value) != FP_SUBNORMAL ? value : 0);
      if (low == 0) bfloat16s.emplace_back(floats.back());
    }
  }
  const auto to_bfloat16 = [](float value) { return bfloat16(value); };
  ExpectConverted<cl_half>(floats, FloatToHalf);
  ExpectConverted<bfloat16>(floats, to_bfloat16);
  ExpectConverted<float>(halves, std::identity());
  ExpectConverted<bfloat16>(halves, to_bfloat16);
  ExpectConverted<float>(bfloat16s, std::identity());
  ExpectConverted<cl_half>(bfloat16s, FloatToHalf);
}

TEST_F(MixedTypes, ProductsSumInFloatAndRoundOnce) {
  // 256 + 1 is no bfloat16, and 2048 + 1 no half.
  const auto a = Bfloat16s({256, 2048, 1, 1, 1, 1});
  const auto x = Halves({1, 1, 1});
  const auto floats = Buffer({0, 0, 0});
  const auto narrow = Bfloat16s({0, 0, 0});
  const matrix_view<bfloat16> rows(At(a), 2, 3);
  const vector_view<cl_half> ones(At(x), 3);
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, rows, ones, 0, Vector(At(floats), 2))));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, rows.row(1), ones, At(floats, 2))));
  EXPECT_EQ(floats.Read(), (Floats{258, 2050, 2050}));
  ASSERT_TRUE(Succeeds(linalg::fill(on_, 3, vector_view<bfloat16>(At(narrow), 3))));
  ASSERT_TRUE(Succeeds(linalg::matrix_product(on_, 1, rows, matrix_view<cl_half>(At(x), 3, 1), 2,
                                              matrix_view<bfloat16>(At(narrow), 2, 1))));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, Vector(At(floats), 1), Vector(At(floats), 1), At(narrow, 2))));
  EXPECT_EQ(ReadFloats(narrow), (Floats{264, 2048, 66560}));
  ASSERT_TRUE(Succeeds(linalg::dot(on_, Vector(nullptr, 0), Vector(nullptr, 0), At(narrow, 1))));
  EXPECT_EQ(ReadFloats(narrow), (Floats{264, 0, 66560}));
}

TEST_F(MixedTypes, BatchesTakeFloatScalarsUnlessAllIsHalf) {
  const auto halves = Halves({2, 3, 0, 0});
  const auto bfloat16s = Bfloat16s({5, 7, 0, 0});
  const auto floats = Buffer({0, 0, 0, 0});
  const Floats alphas{10, 4};
  const std::array half_alphas{FloatToHalf(10), FloatToHalf(4)};
  const auto cells = [](auto first) { return strided(matrix_view(first, 1, 1), 1); };
  const auto lines = [](auto first) { return strided(vector_view(first, 1), 1); };
  const linalg::per_item each(alphas.data());
  ASSERT_TRUE(Succeeds(
      linalg::matrix_product(on_, 2, each, cells(At(halves)), cells(At(bfloat16s)), 0, cells(At(floats)))));
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 2, each, cells(At(halves)), lines(At(halves)), 0,
                                                     lines(At(floats, 2)))));
  EXPECT_EQ(floats.Read(), (Floats{100, 84, 40, 36}));
  ASSERT_TRUE(Succeeds(linalg::matrix_product(on_, 2, each, cells(At(bfloat16s)), cells(At(bfloat16s)), 0,
                                              cells(At(bfloat16s, 2)))));
  EXPECT_EQ(ReadFloats(bfloat16s), (Floats{5, 7, 250, 196}));
  ASSERT_TRUE(
      Succeeds(linalg::matrix_vector_product(on_, 2, linalg::per_item(half_alphas.data()), cells(At(halves)),
                                             lines(At(halves)), 0, lines(At(halves, 2)))));
  EXPECT_EQ(ReadFloats(halves), (Floats{2, 3, 40, 36}));
}

TEST_F(MixedTypes, ACopyMayNarrowOrWidenInPlace) {
  constexpr size_t kLength = 50001;
  Floats values(kLength);
  for (size_t i = 0; i < kLength; ++i) values[i] = static_cast<float>(i % 251);
  const auto data = Buffer(values);
  const Vector wide(At(data), kLength);
  for (const size_t offset : {size_t{0}, size_t{1}, kLength}) {
    const vector_view<bfloat16> narrow(As<bfloat16>(data, offset), kLength);
    const vector_view<cl_half> halves(As<cl_half>(data, offset), kLength);
    ASSERT_TRUE(Succeeds(linalg::copy(on_, wide, narrow)));
    ASSERT_TRUE(Succeeds(linalg::copy(on_, narrow, halves)));
    ASSERT_TRUE(Succeeds(linalg::copy(on_, halves, wide)));
    ASSERT_EQ(data.Read(), values) << offset;
  }
}

// A copy shows as a second launch.
TEST_F(MixedTypes, AnInputIsCopiedExactlyIfAByteOfItIsWritten) {
  const auto data = Buffer(Floats(64));
  Random random = SeededByTestName();
  Spy spy;
  for (int trial = 0; trial < 300; ++trial) {
    const size_t rows = 1 + random() % 3, cols = 1 + random() % 3;
    const size_t a_offset = random() % 24, a_ld = rows + random() % 9;
    const size_t b_offset = random() % 12, b_ld = rows + random() % 4;
    bool meet = false;
    for (size_t i = 0; i < rows * cols; ++i) {
      for (size_t j = 0; j < rows * cols; ++j)
        meet |= (a_offset + i % rows + i / rows * a_ld) / 2 == b_offset + j % rows + j / rows * b_ld;
    }
    const matrix_view<cl_half> a(As<cl_half>(data, a_offset), rows, cols, linalg::layout::column_major, a_ld);
    const Matrix b(At(data, b_offset), rows, cols, linalg::layout::column_major, b_ld);
    ASSERT_EQ(spy.Watch([&] { return linalg::copy(on_, 1, a, b) ? kSuccess : kInvalidValue; }), kSuccess);
    ASSERT_EQ(spy.calls["clEnqueueNDRangeKernel"], meet ? 2U : 1U) << trial;
  }
}

TEST_F(MixedTypes, ABatchReadsNarrowInputsBeforeItWritesOverThem) {
  // Item i reads the halves in the float that item i - 1 writes.
  constexpr size_t kCount = 300;
  Floats values(2 * kCount);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 31);
  Floats wanted{0};
  for (size_t i = 0; i < kCount; ++i)
    wanted.push_back(values[2 * i] * values[2 * i] + values[2 * i + 1] * values[2 * i + 1]);
  values.resize(2 * kCount + 2);
  const auto data = Halves(values);
  const matrix_view<cl_half> pair(At(data), 2, 1);
  ASSERT_TRUE(Succeeds(linalg::matrix_product(on_, kCount, 1, strided(transposed(pair), 2), strided(pair, 2),
                                              0, strided(Matrix(As<float>(data, 1), 1, 1), 1))));
  Floats got(kCount + 1);
  queue_.Read(data, got.size() * sizeof(float), got.data());
  got[0] = 0;
  EXPECT_EQ(got, wanted);
}

TEST_F(MixedTypes, OtherOperationsRefuseThem) {
  const auto data = Buffer({1, 2, 3, 4});
  const vector_view<bfloat16> narrow(As<bfloat16>(data), 2);
  ExpectRefused(linalg::add(on_, 1, narrow, narrow), kInvalidValue, operand::x,
                "add: x must be of half, float, double or a complex type");
  const Vector floats(At(data), 2);
  const vector_view<double> doubles(As<double>(data), 2);
  const linalg::execution on(on_);
  const auto call = [&](auto function, auto... arguments) {
    return linalg::detail::call(function, on, arguments...);
  };
  ExpectRefused(call(clblast_expected_swap_elements, &floats.raw, &narrow.raw), kInvalidValue, operand::y,
                "swap_elements: y has another element type than the other operands");
  ExpectRefused(call(clblast_expected_copy, &narrow.raw, &doubles.raw), kInvalidValue, operand::y,
                "copy: y has another element type than the other operands");
  ExpectRefused(call(clblast_expected_dot, &floats.raw, &narrow.raw, &doubles.raw.first), kInvalidValue,
                operand::result, "dot: the result has another element type than the other operands");
  ExpectRefused(linalg::copy(on_, vector_view<bfloat16>(As<bfloat16>(data), 5), Vector(At(data), 5)),
                StatusCode::kInsufficientMemoryY, operand::y,
                "copy: y holds 16 bytes, but must hold at least 20");
  EXPECT_EQ(data.Read(), (Floats{1, 2, 3, 4}));
}

}  // namespace
}  // namespace harness
