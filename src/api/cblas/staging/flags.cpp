#include "api/cblas/staging/flags.hpp"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "api/cblas/staging/footprint.hpp"
#include "core/host_numbers.hpp"

namespace clblast::cblas {
namespace {

// Calls `visit` with the floats or doubles of each column.
template <typename Visit>
void VisitReals(const HostOperand& operand, const Visit& visit) {
  VisitColumns(operand, [&](Index row, Index col, Index count) {
    const char* const first = AddressOf(operand, row, col);
    const auto reals = static_cast<size_t>(count * Parts(operand.element()));
    if (IsDouble(operand.element())) return visit(std::span(reinterpret_cast<const double*>(first), reals));
    visit(std::span(reinterpret_cast<const float*>(first), reals));
  });
}

// Several sums run side by side, so that memory alone limits the speed.
template <typename Real>
double SumOfMagnitudes(std::span<const Real> reals) {
  constexpr size_t kSums = 128 / sizeof(Real);
  std::array<Real, kSums> sums{};
  for (; reals.size() >= kSums; reals = reals.subspan(kSums)) {
    for (size_t i = 0; i < kSums; ++i) sums[i] += std::abs(reals[i]);
  }
  for (size_t i = 0; i < reals.size(); ++i) sums[i] += std::abs(reals[i]);
  return std::reduce(sums.begin(), sums.end(), Real{0});
}

// No element is larger. It is infinite if one is not finite.
double BoundOf(const HostOperand& operand) {
  double bound = operand.view.unit_diagonal ? 1 : 0;
  VisitReals(operand, [&](auto reals) {
    const double sum = SumOfMagnitudes(reals);
    bound = std::isnan(sum) ? HUGE_VAL : std::max(bound, sum);
  });
  return bound;
}

// Those that an operation raises by making such elements from finite ones.
int FlagsShownBy(const HostOperand& operand) {
  int flags = 0;
  if (std::isfinite(BoundOf(operand))) return flags;
  VisitReals(operand, [&](auto reals) {
    for (const auto real : reals)
      flags |= std::isfinite(real) ? 0 : FE_OVERFLOW | (std::isnan(real) ? FE_INVALID : 0);
  });
  return flags;
}

bool HasZeroOnDiagonal(const HostOperand& a) {
  for (Index i = 0; i < a.rows() && !a.view.unit_diagonal; ++i) {
    const auto is_zero = [&](size_t part) { return ReadReal(a.element(), AddressOf(a, i, i), part) == 0; };
    if (is_zero(0) && is_zero(Parts(a.element()) - 1)) return true;
  }
  return false;
}

// Less than half of the last place of the largest number can be added to any, and a sum of terms below the
// smallest has lost digits.
template <typename Real>
constexpr std::pair<double, double> kSafeRange{
    std::numeric_limits<Real>::min(),
    std::numeric_limits<Real>::max() * std::numeric_limits<Real>::epsilon() / 8};

}  // namespace

FlagForecast::FlagForecast(const Job& job) {
  const HostOperand& a = job.operands[0];
  const HostOperand& b = job.operands[1];
  if (job.operation < Operation::kProduct || job.alpha == 0.0 || b.form == Form::kVector) return;
  const bool is_in_place = job.operation >= Operation::kTriangularProduct;
  const HostOperand& output = is_in_place ? b : job.operands[2];
  const auto [smallest, largest] = IsDouble(a.element()) ? kSafeRange<double> : kSafeRange<float>;
  const std::array factors{std::abs(job.alpha), BoundOf(a), BoundOf(b)};
  // Libraries multiply the three in different orders.
  auto highest = static_cast<double>(a.cols());
  for (const double factor : factors) highest *= std::max(factor, 1.0);
  const bool shrinks_output = job.beta.imag() == 0 && std::abs(job.beta) <= 1;
  if (!shrinks_output) highest += std::abs(job.beta) * BoundOf(output);
  const bool underflows = std::ranges::min(factors) > 0 && factors[0] * factors[1] * factors[2] < smallest;
  has_zero_divisor_ = job.operation == Operation::kSolve && HasZeroOnDiagonal(a);
  has_extreme_values_ = !(highest < largest) || underflows || has_zero_divisor_;

  // Nothing bounds a solution.
  if (!has_extreme_values_ && job.operation != Operation::kSolve) return;
  const bool are_finite =
      !has_extreme_values_ || (std::isfinite(factors[0] + std::abs(job.beta)) && FlagsShownBy(a) == 0 &&
                               FlagsShownBy(b) == 0 && (job.beta == 0.0 || FlagsShownBy(output) == 0));
  if (are_finite) watched_ = &output;
}

int FlagForecast::RaisedFlags() const {
  const int flags = watched_ != nullptr ? FlagsShownBy(*watched_) : 0;
  return has_zero_divisor_ && flags != 0 ? (flags & FE_INVALID) | FE_DIVBYZERO : flags;
}

}  // namespace clblast::cblas
