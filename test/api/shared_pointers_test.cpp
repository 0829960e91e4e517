// SVM and USM pointers: alignment, overlap and refusals. The catalog's tests put every operation's operands
// there.
#include "api/expected_fixture.hpp"
#include "support/varieties.hpp"

namespace harness {
namespace {

using enum StatusCode;

// Shared memory that holds exactly these values.
class SharedFloats {
 public:
  SharedFloats(const Queue& queue, Memory kind, const Floats& values)
      : queue_(queue), kind_(kind), count_(values.size()), memory_(queue, kind, count_ * sizeof(float)) {
    memory_.Copy(queue, address(), values.data(), count_ * sizeof(float));
  }

  [[nodiscard]] float* address() const { return reinterpret_cast<float*>(memory_.block().address); }

  // A pointer whose own address is that far in.
  template <typename T = float>
  [[nodiscard]] linalg::device_ptr<T> From(size_t skipped_bytes = 0) const {
    auto* const first = reinterpret_cast<T*>(memory_.block().address + skipped_bytes);
    const size_t length = (count_ * sizeof(float) - skipped_bytes) / sizeof(T);
    return kind_ == Memory::kSvm ? linalg::svm_ptr(first, length) : linalg::usm_ptr(first, length);
  }
  [[nodiscard]] linalg::device_ptr<float> At(size_t element) const { return From(element * sizeof(float)); }

  [[nodiscard]] Floats Read() const {
    Floats values(count_);
    memory_.Copy(queue_, values.data(), address(), count_ * sizeof(float));
    return values;
  }

 private:
  const Queue& queue_;
  Memory kind_;
  size_t count_;
  SharedMemory memory_;
};

Floats Counting(size_t count) {
  Floats values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

class SharedPointers : public ExpectedHeader {
 protected:
  void SetUp() override {
    if (!HasMemory(Memory::kSvm)) GTEST_SKIP() << "this device has no SVM";
  }
  void TearDown() override { DeviceDisguise().is_opencl_1_2 = DeviceDisguise().takes_svm_as_usm = false; }
};

TEST_F(SharedPointers, MayPointAnywhereInsideAnAllocation) {
  for (const Memory kind : SharedKinds()) {
    const SharedFloats shared(queue_, kind, Counting(12));
    ASSERT_TRUE(Succeeds(linalg::add(on_, 10, Vector(shared.At(1), 2), Vector(shared.At(3) + 1, 2, -1))));
    ASSERT_TRUE(Succeeds(linalg::dot(on_, Vector(shared.At(1), 2), Vector(shared.At(6), 2), shared.At(5))));
    const std::array<size_t, 2> offsets{1, 0};
    ASSERT_TRUE(Succeeds(linalg::add(on_, 2, 100, at_offsets(Vector(shared.At(1), 1), offsets.data()),
                                     strided(Vector(shared.At(7), 1), 1))));
    const linalg::product_item item{{1, 1, 2}, 1, {0, 1}, {0, 2}, 1, {1, 1}};
    ASSERT_TRUE(
        Succeeds(linalg::matrix_product_group(on_, 1, &item, shared.At(1), shared.At(2), shared.At(9))));
    EXPECT_EQ(shared.Read(), (Floats{0, 1, 2, 23, 14, 20, 6, 207, 108, 9, 58, 11}));
  }
}

TEST_F(SharedPointers, MayOverlapEachOther) {
  constexpr size_t kLength = 100000;
  Floats wanted = Counting(kLength + 3);
  std::copy_backward(wanted.begin(), wanted.begin() + kLength, wanted.end());
  for (const Memory kind : SharedKinds()) {
    const SharedFloats shared(queue_, kind, Counting(kLength + 3));
    ASSERT_TRUE(Succeeds(linalg::copy(on_, Vector(shared.At(0), kLength), Vector(shared.At(3), kLength))));
    EXPECT_EQ(shared.Read(), wanted);
    ExpectRefused(linalg::swap_elements(on_, Vector(shared.At(0) + 4, 2), Vector(shared.At(5), 2)),
                  kInvalidValue, operand::y, "swap_elements: an output shares elements with another output");
  }
}

TEST_F(SharedPointers, MayOverlapABufferThatWasMadeOverThem) {
  constexpr size_t kLength = 1 << 16;
  const SharedFloats shared(queue_, Memory::kSvm, Counting(2 * kLength));
  const opencl::Buffer whole(clCreateBuffer(queue_.context(), CL_MEM_USE_HOST_PTR,
                                            2 * kLength * sizeof(float), shared.address(), nullptr));
  const auto reverse_second_half = [&](cl_mem buffer, size_t last) {
    return linalg::copy(on_, Vector({buffer, last}, kLength, -1), Vector(shared.At(kLength), kLength));
  };
  ASSERT_TRUE(Succeeds(reverse_second_half(whole.get(), 2 * kLength - 1)));
  Floats reversed = Counting(2 * kLength);
  std::reverse(reversed.begin() + kLength, reversed.end());
  EXPECT_EQ(shared.Read(), reversed);

  const cl_buffer_region region{.origin = kLength * sizeof(float), .size = kLength * sizeof(float)};
  const opencl::Buffer part(
      clCreateSubBuffer(whole.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
  void* address = nullptr;
  Require(clGetMemObjectInfo(part.get(), CL_MEM_HOST_PTR, sizeof address, &address, nullptr),
          "clGetMemObjectInfo");
  if (address == nullptr) {
    ExpectRefused(
        reverse_second_half(part.get(), kLength - 1), kInvalidVectorX, operand::x,
        "copy: x is a sub-buffer whose address the driver hides, so it may overlap the call's pointers");
    return;
  }
  ASSERT_TRUE(Succeeds(reverse_second_half(part.get(), kLength - 1)));
  EXPECT_EQ(shared.Read(), Counting(2 * kLength));
  // The same kernel now gets a pointer where it had a sub-buffer.
  ASSERT_TRUE(Succeeds(linalg::copy(on_, Vector(shared.At(0), 1), Vector(shared.At(1), 1))));
  EXPECT_EQ(shared.Read()[1], 0);
}

TEST_F(SharedPointers, AreCheckedAgainstTheirLengthAndAlignment) {
  for (const Memory kind : SharedKinds()) {
    const SharedFloats shared(queue_, kind, Counting(8));
    ExpectRefused(linalg::scale(on_, 2, Vector(shared.At(1), 8)), kInsufficientMemoryX, operand::x,
                  "scale: x holds 28 bytes, but must hold at least 32");
    ExpectRefused(linalg::scale(on_, 2, Vector(shared.At(1), 2, -1)), kInsufficientMemoryX, operand::x,
                  "scale: x cannot hold the operand: it reaches outside any buffer");
    ExpectRefused(linalg::fill(on_, 2, linalg::matrix_view<Complex>(shared.From<Complex>(4), 1, 1)),
                  kInvalidMatrixA, operand::a,
                  "matrix_fill: a has an address that is not a multiple of its elements' 8 bytes");
    linalg::device_ptr<float> both = shared.At(0);
    const auto buffer = Buffer({0});
    both.raw.buffer = buffer;
    ExpectRefused(linalg::scale(on_, 2, Vector(both, 1)), kInvalidValue, operand::x,
                  "scale: x names more than one kind of memory");
    EXPECT_EQ(shared.Read(), Counting(8));
  }
  ExpectRefused(linalg::scale(on_, 2, Vector(linalg::svm_ptr<float>(nullptr, 1), 1)), kInvalidVectorX,
                operand::x, "scale: x is a null pointer");
  EXPECT_TRUE(Succeeds(linalg::scale(on_, 2, Vector(linalg::svm_ptr<float>(nullptr, 0), 0))));
}

TEST_F(SharedPointers, AreRefusedOnOpenCl12) {
  const SharedFloats shared(queue_, Memory::kSvm, {1, 2});
  const auto data = Buffer({3, 4});
  const Vector buffer(At(data), 2);
  DeviceDisguise().is_opencl_1_2 = true;
  Spy spy;
  spy.Watch([&] {
    ExpectRefused(linalg::swap_elements(on_, buffer, Vector(shared.At(0), 2)), kInvalidOperation, operand::y,
                  "swap_elements: y is an SVM pointer, but the device or the OpenCL loader has no SVM");
    ExpectRefused(linalg::copy(on_, Vector(linalg::usm_ptr(shared.address(), 2), 2), buffer),
                  kInvalidOperation, operand::x,
                  "copy: x is a USM pointer, but the device lacks cl_intel_unified_shared_memory");
    return kSuccess;
  });
  for (const auto& [function, count] : spy.calls) EXPECT_TRUE(function.starts_with("clGet")) << function;
  ASSERT_TRUE(Succeeds(linalg::scale(on_, 2, buffer)));
  EXPECT_EQ(data.Read(), (Floats{6, 8}));
}

TEST_F(SharedPointers, OfBothKindsMixWithBuffers) {
  const bool has_usm = HasMemory(Memory::kUsm);
  const SharedFloats svm(queue_, Memory::kSvm, {1, 2});
  const SharedFloats usm(queue_, has_usm ? Memory::kUsm : Memory::kSvm, {0, 0});
  DeviceDisguise().takes_svm_as_usm = !has_usm;
  const auto a = Buffer({1, 2, 3, 4});
  ASSERT_TRUE(Succeeds(linalg::matrix_vector_product(on_, 1, Matrix(At(a), 2, 2), Vector(svm.At(0), 2), 0,
                                                     Vector(linalg::usm_ptr(usm.address(), 2), 2))));
  EXPECT_EQ(usm.Read(), (Floats{7, 10}));
}

// The other tests have device allocations, which the host cannot touch.
TEST_F(SharedPointers, MayBeUsmThatTheHostReads) {
  if (!HasMemory(Memory::kUsm)) GTEST_SKIP() << "this device has no USM";
  cl_platform_id platform = nullptr;
  Require(clGetDeviceInfo(ChosenDevice(), CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr),
          "clGetDeviceInfo");
  const auto find = [&](const char* name) {
    return clGetExtensionFunctionAddressForPlatform(platform, name);
  };
  using HostAllocate =
      void*(cl_context, const cl_ulong* properties, size_t bytes, cl_uint alignment, cl_int* code);
  using SharedAllocate = void*(cl_context, cl_device_id, const cl_ulong* properties, size_t bytes,
                               cl_uint alignment, cl_int* code);
  auto* const x = static_cast<float*>(reinterpret_cast<HostAllocate*>(find("clHostMemAllocINTEL"))(
      queue_.context(), nullptr, sizeof(float), 0, nullptr));
  auto* const y = static_cast<float*>(reinterpret_cast<SharedAllocate*>(find("clSharedMemAllocINTEL"))(
      queue_.context(), ChosenDevice(), nullptr, sizeof(float), 0, nullptr));
  ASSERT_TRUE(x != nullptr && y != nullptr);
  *x = 3;
  *y = 4;
  EXPECT_TRUE(Succeeds(
      linalg::scale_and_add(on_, 10, Vector(linalg::usm_ptr(x, 1), 1), 2, Vector(linalg::usm_ptr(y, 1), 1))));
  EXPECT_EQ(*y, 38);
  for (float* block : {x, y})
    reinterpret_cast<cl_int (*)(cl_context, void*)>(find("clMemFreeINTEL"))(queue_.context(), block);
}

}  // namespace
}  // namespace harness
