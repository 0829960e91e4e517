#include "tuning/workload.hpp"

#include <chrono>
#include <random>

#include "core/host_numbers.hpp"
#include "routines/checks.hpp"
#include "routines/level1/level1.hpp"
#include "routines/level2/level2.hpp"
#include "routines/level3/level3.hpp"
#include "routines/levelx/levelx.hpp"

namespace clblast::tuning {
namespace {

constexpr size_t kMostBytes = size_t{1} << 30;
constexpr Layout kColMajor = Layout::kColMajor;

// Elements of A, B and C.
std::array<Saturating, 3> OperandSizes(std::string_view kernel, Sizes s) {
  const Saturating m = s.m, n = s.n, longest = std::max(s.m, s.n);
  if (kernel == "Xaxpy" || kernel == "Xdot") return {n, n, n};
  if (kernel.starts_with("Xgemv")) return {m * n, longest, longest};
  if (kernel == "Invert") return {m * m, 1, m * n};
  return {m * (kernel.starts_with("Xgemm") ? s.k : s.n), n * s.k, m * n};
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

Result<Workload> Workload::Create(cl_context context, cl_device_id device, Precision precision,
                                  std::string_view kernel, Sizes sizes) {
  TRY(routines::RequirePositive({{"m", sizes.m}, {"n", sizes.n}, {"k", sizes.k}}));
  // There is no solve in half precision, so its parameters are timed on floats.
  if (kernel == "Invert" && precision == Precision::kHalf) precision = Precision::kSingle;
  const std::array<Saturating, 3> elements = OperandSizes(kernel, sizes);
  for (const Saturating count : elements) {
    if ((count * StoredBytes(precision)).value() > kMostBytes) {
      return Fail(StatusCode::kInvalidDimension, "an operand to tune on", "would be larger than {} bytes",
                  kMostBytes);
    }
  }
  const auto upload = [&](std::vector<char> bytes) {
    return opencl::CreateBuffer(context, bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data());
  };
  Workload workload;
  workload.precision_ = precision;
  workload.kernel_ = kernel;
  workload.sizes_ = sizes;
  workload.initial_c_ = SmallIntegers(precision, elements[2].value());
  TRY_ASSIGN(workload.queue_, opencl::CreateQueue(context, device));
  TRY_ASSIGN(workload.a_,
             upload(SmallIntegers(precision, elements[0].value(), kernel == "Invert" ? sizes.m : 0)));
  TRY_ASSIGN(workload.b_, upload(SmallIntegers(precision, elements[1].value())));
  TRY_ASSIGN(workload.c_, upload(workload.initial_c_));
  return workload;
}

Status Workload::Run(Call& call) const {
  using enum Transpose;
  const auto [m, n, k] = sizes_;
  const auto a = [&](size_t step) { return routines::Operand{a_.get(), 0, step}; };
  const auto b = [&](size_t step) { return routines::Operand{b_.get(), 0, step}; };
  const auto c = [&](size_t step) { return routines::Operand{c_.get(), 0, step}; };
  if (kernel_ == "Xaxpy") return routines::Axpy(call, n, 1.0, a(1), c(1));
  if (kernel_ == "Xdot") return routines::Dot(call, n, {c_.get(), 0}, a(1), b(1));
  if (kernel_ == "Xgemv")
    return routines::Symv(call, kColMajor, Triangle::kLower, std::min(m, n), 1.0, a(m), b(1), 0.0, c(1));
  if (kernel_.starts_with("Xgemv"))
    return routines::Gemv(call, kColMajor, kernel_ == "XgemvFast" ? kNo : kYes, m, n, 1.0, a(m), b(1), 0.0,
                          c(1));
  if (kernel_ == "Xger") return routines::Ger(call, kColMajor, m, n, 1.0, a(1), b(1), c(m));
  if (kernel_.starts_with("Xgemm"))
    return routines::Gemm(call, kColMajor, kNo, kNo, m, n, k, 1.0, a(m), b(k), 0.0, c(m));
  if (kernel_ == "Copy")
    return routines::Im2col(call, {KernelMode::kCrossCorrelation, n, 1, m, 1, 1, 0, 0, 1, 1, 1, 1},
                            {a_.get(), 0}, {c_.get(), 0});
  if (kernel_ == "Pad") return routines::Omatcopy(call, kColMajor, kNo, m, n, 1.0, a(m), c(m));
  if (kernel_ == "Invert")
    return routines::Trsm(call, kColMajor, Side::kLeft, Triangle::kLower, kNo, Diagonal::kUnit, m, n, 1.0,
                          a(m), c(m));
  return routines::Omatcopy(call, kColMajor, kYes, m, n, 1.0, a(m), c(n));
}

Status Workload::Enqueue(Parameters parameters) {
  // The tile that is being tuned is the one to use, whatever the size.
  if (kernel_.starts_with("Xgemm"))
    parameters[Key("GemmRoutine", "XGEMM_MIN_INDIRECT_SIZE").index] = kernel_ == "Xgemm" ? 0 : SIZE_MAX;
  Call call(precision_, nullptr);
  call.UseParameters(&parameters);
  cl_command_queue queue = queue_.get();
  TRY(call.Begin(&queue));
  TRY(Run(call));
  return call.End();
}

Result<std::vector<double>> Workload::Output(const Parameters& parameters) {
  std::vector<char> bytes = initial_c_;
  TRY(opencl::Write(queue_.get(), c_.get(), bytes.size(), bytes.data()));
  TRY(Enqueue(parameters));
  TRY(opencl::Read(queue_.get(), c_.get(), bytes.size(), bytes.data()));
  std::vector<double> reals(bytes.size() / StoredBytes(precision_) * Parts(precision_));
  for (size_t i = 0; i < reals.size(); ++i) reals[i] = ReadReal(precision_, bytes.data(), i);
  return reals;
}

Result<double> Workload::SecondsPerCall(const Parameters& parameters, size_t calls) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < calls; ++i) TRY(Enqueue(parameters));
  TRY(opencl::Finish(queue_.get()));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
         static_cast<double>(calls);
}

}  // namespace clblast::tuning
