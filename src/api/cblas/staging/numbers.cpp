// The jobs that give single numbers: sums, searches and rotations.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstring>
#include <memory>
#include <new>
#include <numeric>
#include <utility>

#include "api/cblas/staging/blocks.hpp"
#include "api/cblas/staging/footprint.hpp"
#include "api/cblas/staging/jobs.hpp"
#include "core/host_numbers.hpp"
#include "operations/operations.hpp"

namespace clblast::cblas {
namespace {

using enum Operation;
using operations::Extreme;
using operations::Measure;

Scalar Read(const HostOperand& vector, Index i = 0) {
  const char* const bytes = AddressOf(vector, 0, i);
  return {ReadReal(vector.element(), bytes, 0),
          IsComplex(vector.element()) ? ReadReal(vector.element(), bytes, 1) : 0};
}

void Write(const HostOperand& vector, Index i, Scalar value) {
  WriteReal(vector.element(), AddressOf(vector, 0, i), 0, value.real());
  if (IsComplex(vector.element())) WriteReal(vector.element(), AddressOf(vector, 0, i), 1, value.imag());
}

// The first `count` elements of any type that `room` can hold.
HostOperand VectorIn(Scalar* room, Precision element, Index count = 1) {
  HostOperand vector = Vector(room, count);
  vector.view.storage.element = element;
  return vector;
}

bool IsNan(Scalar number) { return std::isnan(number.real()) || std::isnan(number.imag()); }

Measure MeasureOf(Operation operation) {
  if (operation == kNorm) return Measure::kNorm;
  return operation == kAbsoluteSum ? Measure::kAbsoluteSum : Measure::kSum;
}

Extreme ExtremeOf(Operation operation) {
  if (operation == kAbsoluteMax) return Extreme::kAbsoluteMax;
  if (operation == kAbsoluteMin) return Extreme::kAbsoluteMin;
  return operation == kMax ? Extreme::kMax : Extreme::kMin;
}

// Sums one vector, or the products of two.
Result<Scalar> SumInBlocks(Staging& staging, Measure measure, HostOperands vectors) {
  Scalar total = 0;
  const auto add_block = [&](HostOperands blocks) -> Status {
    Scalar room = 0;
    const HostOperand result = VectorIn(&room, operations::ResultType(measure, blocks[0].element()));
    const std::array operands{blocks.front(), result, blocks.back()};
    TRY(staging.Run({operands.data(), blocks.size() + 1}, [&](const Execution& on, const DeviceViews& views) {
      if (blocks.size() == 1) return operations::Reduce(on, measure, AsVector(views[0]), AsVector(views[1]));
      return operations::Dot(on, AsVector(views[0]), AsVector(views[2]), AsVector(views[1]));
    }));
    const Scalar part = Read(result);
    // hypot would let an infinity hide a NaN.
    const bool is_plain = measure != Measure::kNorm || IsNan(total + part);
    total = is_plain ? total + part : std::hypot(total.real(), part.real());
    return {};
  };
  TRY(ForEachBlock(staging, vectors, add_block));
  return total;
}

// A device without doubles cannot do this sum, which costs less here than widening the numbers did.
Result<Scalar> DotOfWidened(Staging& staging, Index n, const double* x, const double* y) {
  return OrElse(
      [&] {
        return SumInBlocks(staging, Measure::kSum, std::array{Vector(x, n), Vector(y, n)});
      },
      [&](const Error& error) -> Result<Scalar> {
        if (error.status != StatusCode::kNoDoublePrecision) return Propagate(error);
        return Scalar(std::inner_product(x, x + n, y, 0.0));
      });
}

Result<Index> SearchWhole(Staging& staging, Extreme extreme, const HostOperand& x) {
  Scalar room = 0;
  // An index travels as a float, which has its size.
  TRY(staging.Run(std::array{x, VectorIn(&room, Precision::kSingle)},
                  [&](const Execution& on, const DeviceViews& views) {
                    return operations::Search(on, extreme, AsVector(views[0]), AsVector(views[1]));
                  }));
  cl_uint index = 0;
  std::memcpy(&index, &room, sizeof index);
  return Index{index};
}

// The native interface has no complex rotg. Where long double has a wider range, no step can overflow.
void MakeComplexRotation(const HostOperand& a, const HostOperand& b, const HostOperand& cos,
                         const HostOperand& sin) {
  using Wide = std::complex<long double>;
  const Wide f = Read(a);
  const Wide g = Read(b);
  const long double length = std::hypot(std::abs(f), std::abs(g));
  const Wide phase = f == Wide() ? 1 : f / std::abs(f);
  Write(cos, 0, static_cast<double>(g == Wide() ? 1 : std::abs(f) / length));
  Write(sin, 0, static_cast<Scalar>(g == Wide() ? 0 : phase * std::conj(g) / length));
  if (g != Wide()) Write(a, 0, static_cast<Scalar>(phase * length));
}

}  // namespace

double RunOnHost(const Job& job) {
  const auto& [a, b, cos, sin, unused] = job.operands;
  if (job.operation == kAbsoluteParts) return std::abs(Read(a).real()) + std::abs(Read(a).imag());
  MakeComplexRotation(a, b, cos, sin);
  return 0;
}

Status RunMakeRotation(Staging& staging, const Job& job) {
  constexpr size_t kGiven = 4;
  const bool is_modified = job.operation == kMakeModifiedRotation;
  std::array operands = job.operands;
  Scalar y1 = 0;
  operands[kGiven] = WithAccess(Access::kRead, VectorIn(&y1, operands[0].element()));
  Write(operands[kGiven], 0, job.alpha);
  return staging.Run({operands.data(), is_modified ? kGiven + 1 : kGiven},
                     [&](const Execution& on, const DeviceViews& views) {
                       const auto at = [&](size_t i) { return AsVector(views[i]); };
                       if (is_modified)
                         return operations::MakeModifiedRotation(on, at(0), at(1), at(2), at(kGiven), at(3));
                       return operations::MakeRotation(on, at(0), at(1), at(2), at(3));
                     });
}

Result<double> RunSum(Staging& staging, const Job& job) {
  const HostOperands vectors(job.operands.data(), job.operation == kDot ? 2 : 1);
  TRY_ASSIGN(const Scalar sum, SumInBlocks(staging, MeasureOf(job.operation), vectors));
  if (job.operands[2].access == Access::kUpdate) Write(job.operands[2], 0, sum);
  return sum.real();
}

// Widens a piece at a time, so that the memory taken stays small.
Result<double> RunWideDot(Staging& staging, const Job& job) {
  constexpr Index kLongestPiece = 1 << 18;
  const Index n = std::max<Index>(0, job.operands[0].rows());
  const Index piece = std::min(n, kLongestPiece);
  const std::unique_ptr<double[]> wide(new (std::nothrow) double[static_cast<size_t>(2 * piece)]);
  if (!wide) return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
  double* const x = wide.get();
  double* const y = x + piece;
  double sum = job.alpha.real();
  for (Index done = 0; done < n; done += piece) {
    const Index count = std::min(piece, n - done);
    for (Index i = 0; i < count; ++i) {
      x[i] = Read(job.operands[0], done + i).real();
      y[i] = Read(job.operands[1], done + i).real();
    }
    TRY_ASSIGN(const Scalar part, DotOfWidened(staging, count, x, y));
    sum += part.real();
  }
  return sum;
}

// The kernel also judges between the winners of two blocks, so that its rules are written nowhere else.
Result<double> RunSearch(Staging& staging, const Job& job) {
  const Extreme extreme = ExtremeOf(job.operation);
  const HostOperand& x = job.operands[0];
  Index best = 0;
  Index end = 0;
  const auto search_block = [&](HostOperands block) -> Status {
    Index first = std::exchange(end, end + block[0].rows());
    if (first == 0) {
      TRY_ASSIGN(best, SearchWhole(staging, extreme, block[0]));
      return {};
    }
    // A NaN wins only as the very first element.
    while (first + 1 < end && IsNan(Read(x, first))) ++first;
    TRY_ASSIGN(const Index found,
               SearchWhole(staging, extreme, BlockOf(x, {.first = first, .count = end - first}, Whole(1))));
    std::array<Scalar, 2> room{};
    const HostOperand winners = WithAccess(Access::kRead, VectorIn(room.data(), x.element(), 2));
    Write(winners, 0, Read(x, best));
    Write(winners, 1, Read(x, first + found));
    TRY_ASSIGN(const Index winner, SearchWhole(staging, extreme, winners));
    if (winner == 1) best = first + found;
    return {};
  };
  TRY(ForEachBlock(staging, {&x, 1}, search_block));
  return static_cast<double>(best);
}

}  // namespace clblast::cblas
