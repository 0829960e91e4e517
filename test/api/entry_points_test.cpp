// The functions that the catalog does not describe, and the pointers that it cannot make null.
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using EntryPoints = DirectCalls;

TEST_F(EntryPoints, GemmNeedsNoTempBufferAndIgnoresOne) {
  size_t bytes = 1;
  ASSERT_EQ(
      GemmTempBufferSize<float>(kColMajor, kYes, kNo, 4, 4, 1 << 26, 0, 1 << 26, 0, 1 << 26, 0, 4, q_, bytes),
      kSuccess);
  EXPECT_EQ(bytes, 0U);
  const auto c = Buffer({0});
  const auto temp = Buffer({5});
  ASSERT_EQ(
      CLBlastSgemmWithTempBuffer(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, 1, 1, 1, 1,
                                 Buffer({2}), 0, 1, Buffer({3}), 0, 1, 0, c, 0, 1, q_, nullptr, temp),
      CLBlastSuccess);
  EXPECT_EQ(c.Read(), Floats{6});
  EXPECT_EQ(temp.Read(), Floats{5});
}

TEST_F(EntryPoints, ComplexScalarsCrossTheCInterface) {
  const auto x = Buffer<DoubleComplex>({{1, 2}});
  ASSERT_EQ(CLBlastZscal(1, cl_double2{{0, 1}}, x, 0, 1, q_, nullptr), CLBlastSuccess);
  EXPECT_EQ(x.Read()[0], DoubleComplex(-2, 1));
}

TEST_F(EntryPoints, NullPointersAreRefused) {
  const auto x = Buffer({1, 2, 3});
  const float one = 1;
  const std::array<size_t, 3> at{0, 1, 2};
  EXPECT_EQ(AxpyBatched<float>(1, nullptr, x, at.data(), 1, x, &at[1], 1, 1, q_), kInvalidValue);
  EXPECT_EQ(AxpyBatched<float>(1, &one, x, nullptr, 1, x, &at[1], 1, 1, q_), kInvalidValue);
  EXPECT_EQ(AxpyBatched<float>(1, &one, x, at.data(), 1, x, nullptr, 1, 1, q_), kInvalidValue);
  for (int null = 0; null < 5; ++null) {
    const auto unless = [&](int position, const auto* pointer) {
      return null == position ? nullptr : pointer;
    };
    EXPECT_EQ(GemmBatched<float>(kColMajor, kNo, kNo, 1, 1, 1, unless(0, &one), x, unless(1, at.data()), 1, x,
                                 unless(2, &at[1]), 1, unless(3, &one), x, unless(4, &at[2]), 1, 1, q_),
              kInvalidValue);
  }
  EXPECT_EQ(CLBlastSGemmTempBufferSize(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, 1, 1, 1,
                                       0, 1, 0, 1, 0, 1, q_, nullptr),
            CLBlastInvalidValue);
  EXPECT_EQ(CLBlastFillCache(nullptr), CLBlastInvalidValue);
  EXPECT_EQ(x.Read(), (Floats{1, 2, 3}));
}

TEST_F(EntryPoints, AnImageIsNotABuffer) {
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  cl_int code = CL_SUCCESS;
  const opencl::Buffer image(clCreateImage2D(queue_.context(), 0, &format, 8, 8, 0, nullptr, &code));
  ASSERT_EQ(code, CL_SUCCESS);
  EXPECT_EQ(Scal<float>(4, 2, image.get(), 0, 1, q_), StatusCode::kInvalidVectorX);
}

}  // namespace
}  // namespace harness
