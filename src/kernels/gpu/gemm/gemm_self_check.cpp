#include "kernels/gpu/gemm/gemm_self_check.hpp"

#include "core/host_numbers.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels::gpu {
namespace {

// A whole tile and ragged ones each way, and whole steps and a ragged one.
constexpr Index kRows = 133;
constexpr Index kCols = 139;
constexpr Index kDepth = 75;

// The factors share a buffer. The vectors of A are aligned, and those of B are not.
constexpr Index kAlignedLd = 144;
constexpr Index kOddLd = 141;
constexpr Index kRoom = kAlignedLd * kCols;

// From -3 to 4, without a short period. Every sum of the product is then a whole number that a float holds.
int InitialValue(Index position) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  const auto mixed = static_cast<std::uint32_t>(position * position) * kGoldenRatio;
  return static_cast<int>(mixed >> 29) - 3;
}

Index PositionIn(const MatrixView& view, Index row, Index col) {
  return view.transposed ? view.ColumnStart(row) + col : view.ColumnStart(col) + row;
}

GemmJob JobIn(const Storage& factors, const Storage& result, const UnitsForm& form) {
  const auto matrix = [&](Index offset, Index rows, Index cols, Index ld, bool is_transposed) {
    if (is_transposed) std::swap(rows, cols);
    return Transposed(DenseMatrix(factors, offset, rows, cols, ld), is_transposed);
  };
  return {.alpha = 1.0,
          .a = matrix(0, kRows, kDepth, kAlignedLd, form.transposes_a),
          .b = matrix(kRoom, kDepth, kCols, kOddLd, form.transposes_b),
          .beta = 1.0,
          .c = DenseMatrix(result, 0, kRows, kCols, kAlignedLd)};
}

double RoundedTo(Precision element, double value) {
  std::array<char, sizeof(double)> bytes{};
  WriteReal(element, bytes.data(), 0, value);
  return ReadReal(element, bytes.data(), 0);
}

// The padding of C must be as it was.
bool IsRight(const GemmJob& job, const char* bytes) {
  const Precision element = job.c.storage.element;
  for (Index col = 0; col < kCols; ++col) {
    for (Index row = 0; row < job.c.ld; ++row) {
      const Index position = PositionIn(job.c, row, col);
      int expected = InitialValue(position);
      for (Index depth = 0; depth < kDepth && row < kRows; ++depth)
        expected += InitialValue(PositionIn(job.a, row, depth)) * InitialValue(PositionIn(job.b, depth, col));
      if (ReadReal(element, bytes, static_cast<size_t>(position)) != RoundedTo(element, expected))
        return false;
    }
  }
  return true;
}

// A buffer of initial values.
struct Operand {
  opencl::Buffer buffer;
  Storage storage;
};

Result<Operand> MakeOperand(const Call& call, Precision element, Index count) {
  const auto size = static_cast<size_t>(count * StoredBytes(element));
  TRY_ASSIGN(opencl::Buffer owner, opencl::CreateBuffer(call.context(), size));
  cl_mem buffer = owner.get();
  TRY_ASSIGN(char* const bytes, opencl::Map(call.queue(), buffer, CL_MAP_WRITE, size));
  for (Index position = 0; position < count; ++position)
    WriteReal(element, bytes, static_cast<size_t>(position), InitialValue(position));
  TRY(opencl::EnqueueUnmap(call.queue(), buffer, bytes));
  return Operand{.buffer = std::move(owner),
                 .storage = {.buffer = buffer, .allocation = buffer, .bytes = size, .element = element}};
}

Result<bool> RunAndCompare(Call& call, const GemmJob& job, const ProductKernel& kernel, cl_mem result) {
  TRY(LaunchProduct(call, job, kernel));
  TRY_ASSIGN(char* const bytes, opencl::Map(call.queue(), result, CL_MAP_READ, job.c.storage.bytes));
  const bool is_right = IsRight(job, bytes);
  TRY(opencl::EnqueueUnmap(call.queue(), result, bytes));
  TRY(opencl::Finish(call.queue()));
  return is_right;
}

Result<bool> PassesWith(Precision result_element, Call& check, const ProductKernel& kernel,
                        const UnitsForm& form) {
  TRY_ASSIGN(const Operand factors, MakeOperand(check, form.a_element, 2 * kRoom));
  TRY_ASSIGN(const Operand result, MakeOperand(check, result_element, kRoom));
  const auto is_right = Attempt([&] {
    return RunAndCompare(check, JobIn(factors.storage, result.storage, form), kernel, result.buffer.get());
  });
  // A kernel that the driver will not run has failed too. Only a lack of memory says nothing about it.
  if (!is_right && is_right.error().status == StatusCode::kOpenCLOutOfHostMemory)
    return Propagate(is_right.error());
  return is_right.value_or(false);
}

}  // namespace

Result<bool> PassesSelfCheck(const Call& call, const ProductKernel& kernel, const UnitsForm& form) {
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(call.queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(const opencl::Queue queue, opencl::CreateQueue(call.context(), device));
  const Execution execution{.queue = queue.get(), .context = call.context()};
  Call check(execution, call.precision());
  TRY(Open(check));
  if (!form.is_mixed) return PassesWith(call.precision(), check, kernel, form);
  for (const Precision element : kMixedElements) {
    TRY_ASSIGN(const bool passes, PassesWith(element, check, kernel, form));
    if (!passes) return false;
  }
  return true;
}

}  // namespace clblast::kernels::gpu
