// Products and solves, in blocks that fit the device.
#include <algorithm>
#include <array>
#include <complex>
#include <optional>
#include <utility>

#include "api/cblas/staging/blocks.hpp"
#include "api/cblas/staging/jobs.hpp"
#include "operations/operations.hpp"

namespace clblast::cblas {
namespace {

using operations::Terms;

// C = alpha A B + beta C
struct Product {
  Scalar alpha;
  HostOperand a;
  HostOperand b;
  Scalar beta;
  HostOperand c;
  Terms terms = Terms::kProduct;
};

// Stands in for an input that is not read, so it can be small.
HostOperand Unread(const HostOperand& output, Index rows, Index cols) {
  return {.access = Access::kNone, .view = DenseMatrix(output.view.storage, 0, rows, cols, rows)};
}

// C = beta C
Product ScalingOf(Scalar beta, const HostOperand& c) {
  return {.alpha = 0, .a = Unread(c, c.rows(), 1), .b = Unread(c, 1, c.cols()), .beta = beta, .c = c};
}

Product BlockOf(const Product& product, Interval rows, Interval cols, Interval depth) {
  Product block = product;
  block.a = BlockOf(product.a, rows, depth);
  block.b = BlockOf(product.b, depth, cols);
  block.c = BlockOf(product.c, rows, cols);
  if (!block.c.is_mirrored()) block.terms = Terms::kProduct;
  return block;
}

// A block of the adjoint is the adjoint of the block across the diagonal.
Product BlockOfAdjoint(const Product& product, Interval rows, Interval cols, Interval depth) {
  const Mirror mirror = product.c.view.mirror;
  return {.alpha = mirror == Mirror::kHermitian ? std::conj(product.alpha) : product.alpha,
          .a = Adjoint(mirror, BlockOf(product.b, depth, rows)),
          .b = Adjoint(mirror, BlockOf(product.a, cols, depth)),
          .beta = 1,
          .c = BlockOf(product.c, rows, cols)};
}

Status MultiplyWhole(Staging& staging, const Product& p) {
  return staging.Run(std::array{p.a, p.b, p.c}, [&](const Execution& on, const DeviceViews& views) {
    if (p.c.form == Form::kVector)
      return operations::Multiply(on, p.alpha, views[0], AsVector(views[1]), p.beta, AsVector(views[2]));
    if (p.a.form == Form::kVector)
      return operations::AddOuterProduct(on, p.alpha, AsVector(views[0]), AsVector(views[1]), views[2],
                                         p.terms);
    return operations::Multiply(on, p.alpha, views[0], views[1], p.beta, views[2], p.terms);
  });
}

// A block of a band, whose beta is 1, loses its empty rows and columns.
std::optional<Product> Trimmed(const Product& block) {
  const HostOperand& a = block.a;
  if (a.form != Form::kBand) return block;
  const auto held = [](Index count, Index other_count, Index diagonals_before, Index diagonals_after) {
    const Index first = std::max<Index>(0, -diagonals_before);
    return Interval{.first = first, .count = std::min(count, other_count + diagonals_after) - first};
  };
  const Interval rows = held(a.rows(), a.cols(), a.above(), a.below());
  const Interval depth = held(a.cols(), a.rows(), a.below(), a.above());
  if (rows.count <= 0 || depth.count <= 0) return std::nullopt;
  return BlockOf(block, rows, Whole(block.c.cols()), depth);
}

Status Multiply(Staging& staging, Product product);

Status MultiplyBlock(Staging& staging, const Product& block) {
  if (const std::optional<Product> trimmed = Trimmed(block)) return Multiply(staging, *trimmed);
  return {};
}

Status Multiply(Staging& staging, Product product) {
  if (staging.Fit(std::array{product.a, product.b, product.c})) return MultiplyWhole(staging, product);
  // Most blocks of a band are empty, and skipping them must not skip the scaling.
  if (product.a.form == Form::kBand && product.beta != 1.0)
    TRY(Multiply(staging, ScalingOf(std::exchange(product.beta, 1), product.c)));
  const Index longest = std::max({product.c.rows(), product.c.cols(), product.a.cols()});
  for (const Interval& rows : Cut(product.c.rows(), longest)) {
    for (const Interval& cols : Cut(product.c.cols(), longest)) {
      if (IsMirrorImage(product.c, rows, cols)) continue;
      for (const Interval& depth : Cut(product.a.cols(), longest)) {
        Product block = BlockOf(product, rows, cols, depth);
        if (depth.first > 0) block.beta = 1;
        TRY(MultiplyBlock(staging, block));
        if (block.terms != product.terms) TRY(Multiply(staging, BlockOfAdjoint(product, rows, cols, depth)));
      }
    }
  }
  return {};
}

// B = alpha A B, or B = alpha inverse(A) B.
Status UseTriangle(Staging& staging, Operation use, Scalar alpha, const HostOperand& a,
                   const HostOperand& b) {
  if (staging.Fit(std::array{a, b})) {
    return staging.Run(std::array{a, b}, [&](const Execution& on, const DeviceViews& views) {
      return (use == Operation::kSolve ? operations::Solve : operations::MultiplyInPlace)(on, alpha, views[0],
                                                                                          views[1]);
    });
  }
  const auto on_diagonal = [&](Interval rows, Interval cols, Scalar factor) {
    return UseTriangle(staging, use, factor, BlockOf(a, rows, rows), BlockOf(b, rows, cols));
  };
  if (b.cols() > b.rows()) {
    for (const Interval& cols : Cut(b.cols(), b.cols())) TRY(on_diagonal(Whole(b.rows()), cols, alpha));
    return {};
  }

  // One half of the result depends on its own half of B alone. The other half depends on both.
  const Cut halves(b.rows(), b.rows());
  const bool is_lower = a.above() == 0;
  const Interval alone = halves[is_lower ? 0 : 1];
  const Interval dependent = halves[is_lower ? 1 : 0];
  const Interval all = Whole(b.cols());
  const auto couple = [&](Scalar factor, Scalar beta) {
    return MultiplyBlock(staging, {.alpha = factor,
                                   .a = BlockOf(a, dependent, alone),
                                   .b = WithAccess(Access::kRead, BlockOf(b, alone, all)),
                                   .beta = beta,
                                   .c = BlockOf(b, dependent, all)});
  };
  if (use == Operation::kSolve) {
    TRY(on_diagonal(alone, all, alpha));
    TRY(couple(-1, alpha));
    return on_diagonal(dependent, all, 1);
  }
  TRY(on_diagonal(dependent, all, alpha));
  TRY(couple(alpha, 1));
  return on_diagonal(alone, all, alpha);
}

}  // namespace

Status RunProduct(Staging& staging, const Job& job) {
  const HostOperand& c = job.operands[2];
  if (job.alpha == 0.0) return Multiply(staging, ScalingOf(job.beta, c));
  const Terms terms = job.operation == Operation::kProduct ? Terms::kProduct : Terms::kProductAndMirrorImage;
  Product product{.alpha = job.alpha,
                  .a = job.operands[0],
                  .b = job.operands[1],
                  .beta = job.beta,
                  .c = c,
                  .terms = terms};
  SavedInputs saved;
  if (!staging.Fit(std::array{product.a, product.b, c})) {
    TRY(saved.SaveIfOverwritten(product.a, c));
    TRY(saved.SaveIfOverwritten(product.b, c));
  }
  return Multiply(staging, product);
}

Status RunTriangular(Staging& staging, const Job& job) {
  HostOperand a = job.operands[0];
  const HostOperand& b = job.operands[1];
  if (job.alpha == 0.0) return Multiply(staging, ScalingOf(0, b));
  SavedInputs saved;
  if (!staging.Fit(std::array{a, b})) TRY(saved.SaveIfOverwritten(a, b));
  return UseTriangle(staging, job.operation, job.alpha, a, b);
}

}  // namespace clblast::cblas
