#include "kernels/gpu/gemm_self_check.hpp"

#include "core/host_numbers.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels::gpu {
namespace {

// A whole tile and ragged ones each way, and whole steps and a ragged one.
constexpr Index kRows = 133;
constexpr Index kCols = 139;
constexpr Index kDepth = 75;

// The three matrices share a buffer. The vectors of A are aligned, and those of B are not.
constexpr Index kAlignedLd = 144;
constexpr Index kOddLd = 141;
constexpr Index kRoom = kAlignedLd * kCols;
constexpr Index kElements = 3 * kRoom;

// From -3 to 4, without a short period. Every sum of the product is then a whole number that a half holds.
int InitialValue(Index position) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  const auto mixed = static_cast<std::uint32_t>(position * position) * kGoldenRatio;
  return static_cast<int>(mixed >> 29) - 3;
}

Index PositionIn(const MatrixView& view, Index row, Index col) {
  return view.transposed ? view.ColumnStart(row) + col : view.ColumnStart(col) + row;
}

GemmJob JobIn(const Storage& storage, bool transposes_a, bool transposes_b) {
  const auto matrix = [&](Index offset, Index rows, Index cols, Index ld, bool is_transposed) {
    if (is_transposed) std::swap(rows, cols);
    return Transposed(DenseMatrix(storage, offset, rows, cols, ld), is_transposed);
  };
  return {.alpha = 1.0,
          .a = matrix(0, kRows, kDepth, kAlignedLd, transposes_a),
          .b = matrix(kRoom, kDepth, kCols, kOddLd, transposes_b),
          .beta = 1.0,
          .c = DenseMatrix(storage, 2 * kRoom, kRows, kCols, kAlignedLd)};
}

// The padding of C must be as it was.
bool IsRight(const GemmJob& job, Precision precision, const char* bytes) {
  for (Index col = 0; col < kCols; ++col) {
    for (Index row = 0; row < job.c.ld; ++row) {
      const Index position = PositionIn(job.c, row, col);
      int expected = InitialValue(position);
      for (Index depth = 0; depth < kDepth && row < kRows; ++depth)
        expected += InitialValue(PositionIn(job.a, row, depth)) * InitialValue(PositionIn(job.b, depth, col));
      if (ReadReal(precision, bytes, static_cast<size_t>(position)) != expected) return false;
    }
  }
  return true;
}

Status Fill(cl_command_queue queue, const Storage& storage) {
  TRY_ASSIGN(char* const bytes, opencl::Map(queue, storage.buffer.AsBuffer(), CL_MAP_WRITE, storage.bytes));
  for (Index position = 0; position < kElements; ++position)
    WriteReal(storage.element, bytes, static_cast<size_t>(position), InitialValue(position));
  return opencl::EnqueueUnmap(queue, storage.buffer.AsBuffer(), bytes);
}

Result<bool> RunAndCompare(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  const Storage& storage = job.c.storage;
  TRY(LaunchProduct(call, job, kernel));
  TRY_ASSIGN(char* const bytes,
             opencl::Map(call.queue(), storage.buffer.AsBuffer(), CL_MAP_READ, storage.bytes));
  const bool is_right = IsRight(job, call.precision(), bytes);
  TRY(opencl::EnqueueUnmap(call.queue(), storage.buffer.AsBuffer(), bytes));
  TRY(opencl::Finish(call.queue()));
  return is_right;
}

}  // namespace

Result<bool> PassesSelfCheck(const Call& call, const ProductKernel& kernel, bool transposes_a,
                             bool transposes_b) {
  const auto bytes = static_cast<size_t>(kElements * StoredBytes(call.precision()));
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(call.queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(const opencl::Queue queue, opencl::CreateQueue(call.context(), device));
  TRY_ASSIGN(const opencl::Buffer buffer, opencl::CreateBuffer(call.context(), bytes));
  const Storage storage{
      .buffer = buffer.get(), .allocation = buffer.get(), .bytes = bytes, .element = call.precision()};
  TRY(Fill(queue.get(), storage));
  const Execution execution{.queue = queue.get(), .context = call.context()};
  Call check(execution, call.precision());
  TRY(Open(check));

  const auto is_right =
      Attempt([&] { return RunAndCompare(check, JobIn(storage, transposes_a, transposes_b), kernel); });
  // A kernel that the driver will not run has failed too. Only a lack of memory says nothing about it.
  if (!is_right && is_right.error().status == StatusCode::kOpenCLOutOfHostMemory)
    return Fail(is_right.error());
  return is_right.value_or(false);
}

}  // namespace clblast::kernels::gpu
