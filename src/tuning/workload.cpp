#include "tuning/workload.hpp"

#include <algorithm>
#include <chrono>
#include <random>
#include <vector>

#include "core/host_numbers.hpp"
#include "kernels/families/warm_up.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::tuning {
namespace {

constexpr size_t kMostBytes = size_t{1} << 30;

// In elements. Whatever the routine calls them, A and B are inputs, and C is the output.
struct OperandSizes {
  Saturating a, b, c;
};

OperandSizes OperandsOf(Exercise::Kind kind, Sizes sizes) {
  const Saturating m = sizes.m;
  const Saturating n = sizes.n;
  const Saturating longest = std::max(sizes.m, sizes.n);
  switch (kind) {
    case Exercise::kAxpy:
    case Exercise::kDot: return {.a = n, .b = n, .c = n};
    case Exercise::kGemv:
    case Exercise::kGemvTransposed:
    case Exercise::kSymv: return {.a = m * n, .b = longest, .c = longest};
    case Exercise::kTrsm:
    case Exercise::kTrsv: return {.a = m * m, .b = 1, .c = m * n};
    case Exercise::kGemm:
      return {.a = m * sizes.k * sizes.batch_count,
              .b = n * sizes.k * sizes.batch_count,
              .c = m * n * sizes.batch_count};
    default: return {.a = m * n, .b = n, .c = m * n};
  }
}

Status RequireFit(Saturating bytes) {
  if (bytes.value() <= kMostBytes) return {};
  return Fail(StatusCode::kInvalidDimension, "an operand to tune on", "would be larger than {} bytes",
              kMostBytes);
}

// Draws from -1, 0 and 1. With `triangle_ld`, only odd rows of even columns are drawn, which keeps the
// solution of a unit triangle small.
std::vector<char> SmallIntegers(Precision precision, size_t elements, size_t triangle_ld = 0) {
  std::vector<char> bytes(elements * StoredBytes(precision));
  std::minstd_rand random(elements);
  for (size_t i = 0; i < elements * Parts(precision); ++i) {
    const size_t element = i / Parts(precision);
    const bool is_drawn =
        triangle_ld == 0 || (element % triangle_ld % 2 == 1 && element / triangle_ld % 2 == 0);
    WriteReal(precision, bytes.data(), i, is_drawn ? static_cast<double>(random() % 3) - 1 : 0);
  }
  return bytes;
}

}  // namespace

Status CheckSizes(Sizes sizes) {
  for (const size_t size : {sizes.m, sizes.n, sizes.k}) {
    if (size == 0) return Fail(StatusCode::kInvalidDimension, "a size to tune on", Reason::kZero);
    TRY(RequireFit(size));
  }
  return {};
}

Result<Workload> Workload::Create(cl_context context, cl_device_id device, Precision precision,
                                  const ParameterGroup& group, Sizes sizes) {
  const bool is_solve = group.exercise.kind == Exercise::kTrsm || group.exercise.kind == Exercise::kTrsv;
  // There is no solve in half precision, so its parameters are timed on floats.
  if (is_solve && precision == Precision::kHalf) precision = Precision::kSingle;
  const OperandSizes elements = OperandsOf(group.exercise.kind, sizes);
  for (const Saturating count : {elements.a, elements.b, elements.c})
    TRY(RequireFit(count * StoredBytes(precision)));
  const auto upload = [&](std::vector<char> bytes) {
    return opencl::CreateBuffer(context, bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data());
  };
  Workload workload;
  workload.precision_ = precision;
  workload.group_ = &group;
  workload.context_ = context;
  workload.sizes_ = sizes;
  workload.initial_c_ = SmallIntegers(precision, elements.c.value());
  TRY_ASSIGN(workload.queue_, opencl::CreateQueue(context, device));
  TRY_ASSIGN(workload.a_, upload(SmallIntegers(precision, elements.a.value(), is_solve ? sizes.m : 0)));
  TRY_ASSIGN(workload.b_, upload(SmallIntegers(precision, elements.b.value())));
  TRY_ASSIGN(workload.c_, upload(workload.initial_c_));
  return workload;
}

Status Workload::Run(Call& call) const {
  const auto m = static_cast<Index>(sizes_.m);
  const auto n = static_cast<Index>(sizes_.n);
  const auto k = static_cast<Index>(sizes_.k);
  const auto matrix = [&](const opencl::Buffer& buffer, Index rows, Index cols) {
    return DenseMatrix({.buffer = buffer.get(), .element = precision_}, 0, rows, cols, rows);
  };
  const auto vector = [&](const opencl::Buffer& buffer, Index length) {
    return Column(matrix(buffer, length, 1), 0);
  };
  const auto matvec = [&](const MatrixView& a) {
    return kernels::Matvec(
        call, {.alpha = 1.0, .a = a, .x = vector(b_, a.cols()), .beta = 0.0, .y = vector(c_, a.rows())});
  };
  const auto lower = [&](Index side) {
    return KeepTriangle(Block(matrix(a_, m, side), 0, 0, side, side), Triangle::kLower);
  };
  switch (group_->exercise.kind) {
    case Exercise::kAxpy: {
      const VectorView x = vector(a_, n);
      const VectorView y = vector(c_, n);
      return kernels::Map(call, {.operation = kernels::kMapAxpy, .alpha = 1.0, .x = &x, .y = &y});
    }
    case Exercise::kDot:
      return kernels::Reduce(call, {.reduction = {.operation = kernels::kReduceDot},
                                    .x = vector(a_, n),
                                    .y = vector(b_, n),
                                    .result = c_.get(),
                                    .result_offset = 0});
    case Exercise::kGemv: return matvec(matrix(a_, m, n));
    case Exercise::kGemvTransposed: return matvec(Transposed(matrix(a_, m, n)));
    case Exercise::kSymv: return matvec(Mirrored(lower(std::min(m, n)), Mirror::kSymmetric));
    case Exercise::kGer:
      return kernels::RankUpdate(
          call, {.alpha = 1.0, .x = vector(a_, m), .y = vector(b_, n), .a = matrix(c_, m, n)});
    case Exercise::kGemm: {
      const kernels::Batch batch{.count = static_cast<Index>(sizes_.batch_count),
                                 .a_stride = m * k,
                                 .b_stride = k * n,
                                 .c_stride = m * n};
      return kernels::Gemm(call, {.alpha = 1.0,
                                  .a = matrix(a_, m, k),
                                  .b = matrix(b_, k, n),
                                  .beta = 0.0,
                                  .c = matrix(c_, m, n),
                                  .batch = batch});
    }
    case Exercise::kIm2col: {
      ImageView image = kernels::SinglePixel(vector(a_, m * n).storage);
      image.channels = n;
      image.x.pixels = m;
      image.x.outputs = m;
      return kernels::Unfold(call, {.image = image, .columns = vector(c_, m * n)});
    }
    case Exercise::kCopy:
      return kernels::Gather(call, {.alpha = 1.0, .a = matrix(a_, m, n), .b = matrix(c_, m, n)});
    case Exercise::kTranspose:
      return kernels::Gather(call, {.alpha = 1.0, .a = Transposed(matrix(a_, m, n)), .b = matrix(c_, n, m)});
    case Exercise::kTrsm:
    case Exercise::kTrsv: break;
  }
  return kernels::Solve(
      call,
      {.alpha = 1.0, .a = Triangular(lower(m), Transpose::kNo, Diagonal::kUnit), .x = matrix(c_, m, n)});
}

Status Workload::Enqueue(const ParameterValues& parameters) {
  const Execution execution{.queue = queue_.get(), .context = context_};
  Call call(execution, precision_);
  call.TryParameters(*group_, parameters);
  TRY(Run(call));
  TRY(call.End());
  return {};
}

Result<std::vector<double>> Workload::Output(const ParameterValues& parameters) {
  std::vector<char> bytes = initial_c_;
  TRY(opencl::Write(queue_.get(), c_.get(), bytes.size(), bytes.data()));
  TRY(Enqueue(parameters));
  TRY(opencl::Read(queue_.get(), c_.get(), bytes.size(), bytes.data()));
  std::vector<double> reals(bytes.size() / StoredBytes(precision_) * Parts(precision_));
  for (size_t i = 0; i < reals.size(); ++i) reals[i] = ReadReal(precision_, bytes.data(), i);
  return reals;
}

Result<double> Workload::SecondsPerCall(const ParameterValues& parameters, size_t calls) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < calls; ++i) TRY(Enqueue(parameters));
  TRY(opencl::Finish(queue_.get()));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
         static_cast<double>(calls);
}

}  // namespace clblast::tuning
