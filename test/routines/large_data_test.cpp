// Counts and offsets past 2^31, and very long sums.
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)

constexpr size_t kPast = (size_t{1} << 31) + 5;

class LargeData : public DirectCalls {
 protected:
  template <typename T>
  opencl::Buffer Filled(size_t count, T value) {
    opencl::Buffer buffer = MakeBuffer(queue_.context(), count * sizeof(T));
    // In pieces, because PoCL counts a fill's elements in 32 bits.
    for (size_t done = 0; done < count; done += size_t{1} << 28) {
      const size_t piece = std::min(count - done, size_t{1} << 28);
      Require(clEnqueueFillBuffer(*q_, buffer.get(), &value, sizeof value, done * sizeof(T),
                                  piece * sizeof(T), 0, nullptr, nullptr),
              "clEnqueueFillBuffer");
    }
    return buffer;
  }

  void Put(cl_mem buffer, size_t position, float value) {
    const half bits = FloatToHalf(value);
    Require(clEnqueueWriteBuffer(*q_, buffer, CL_TRUE, position * sizeof bits, sizeof bits, &bits, 0, nullptr,
                                 nullptr),
            "clEnqueueWriteBuffer");
  }

  float Get(cl_mem buffer, size_t position) {
    half bits = 0;
    Require(clEnqueueReadBuffer(*q_, buffer, CL_TRUE, position * sizeof bits, sizeof bits, &bits, 0, nullptr,
                                nullptr),
            "clEnqueueReadBuffer");
    return HalfToFloat(bits);
  }
};

TEST_F(LargeData, OffsetsAndStepsPast31Bits) {
  const opencl::Buffer owner = MakeBuffer(queue_.context(), (kPast + 16) * sizeof(half));
  cl_mem far = owner.get();
  const half one = FloatToHalf(1);
  Put(far, 0, 2);
  Put(far, kPast, 3);
  // A row (2, 3) whose step is huge, and outputs at a huge offset.
  ASSERT_EQ(Dot<half>(2, far, kPast + 1, far, 0, kPast, far, kPast, 0 - kPast, q_), kSuccess);
  ASSERT_EQ(Gemv<half>(kColMajor, kNo, 1, 2, one, far, 0, kPast, far, 0, kPast, 0, far, kPast + 2, 1, q_),
            kSuccess);
  ASSERT_EQ(
      Gemm<half>(kColMajor, kNo, kYes, 1, 1, 2, one, far, 0, kPast, far, 0, kPast, 0, far, kPast + 3, 1, q_),
      kSuccess);
  ASSERT_EQ(Omatcopy<half>(kColMajor, kYes, 1, 2, one, far, 0, kPast, far, kPast + 4, 2, q_), kSuccess);
  ASSERT_EQ(Ger<half>(kColMajor, 1, 2, one, far, kPast + 1, 1, far, kPast + 4, 1, far, 0, kPast, q_),
            kSuccess);
  const Floats expected{39, 12, 13, 13, 2, 3};
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_EQ(Get(far, kPast + i), expected[i]) << i;
}

TEST_F(LargeData, CountsPast31Bits) {
  const opencl::Buffer x = Filled<half>(kPast, 0);
  Put(x.get(), 0, 3);
  Put(x.get(), kPast - 1, -4);
  const auto norm = Buffer<half>({0});
  const auto index = Buffer<cl_uint>({0});
  ASSERT_EQ(Scal<half>(kPast, FloatToHalf(2), x.get(), 0, 1, q_), kSuccess);
  ASSERT_EQ(Nrm2<half>(kPast, norm, 0, x.get(), 0, 1, q_), kSuccess);
  ASSERT_EQ(Amax<half>(kPast, index, 0, x.get(), 0, 1, q_), kSuccess);
  EXPECT_EQ(HalfToFloat(norm.Read()[0]), 10);
  EXPECT_EQ(index.Read()[0], kPast - 1);
}

TEST_F(LargeData, SinglePrecisionSumsStayAccurate) {
  constexpr size_t kCount = 100000000;
  constexpr double kTerm = 0.1F;
  const opencl::Buffer x = Filled<float>(kCount, kTerm);
  const auto results = Buffer({0, 0, 0, 0});
  ASSERT_EQ(Sum<float>(kCount, results, 0, x.get(), 0, 1, q_), kSuccess);
  ASSERT_EQ(Asum<float>(kCount, results, 1, x.get(), 0, 1, q_), kSuccess);
  ASSERT_EQ(Dot<float>(kCount, results, 2, x.get(), 0, 1, x.get(), 0, 1, q_), kSuccess);
  ASSERT_EQ(Nrm2<float>(kCount, results, 3, x.get(), 0, 1, q_), kSuccess);
  const std::array expected{kCount * kTerm, kCount * kTerm, kCount * kTerm * kTerm, 10000 * kTerm};
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(results.Read()[i] / expected[i], 1, 1e-6) << i;
}

}  // namespace
}  // namespace harness
