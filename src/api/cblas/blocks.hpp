// Cuts a call into calls on blocks that fit the device's buffers. A call that fits stays whole. Every input
// is read as it was at the start, even where an output overlaps it.
#pragma once

#include <span>

#include "api/cblas/callback.hpp"
#include "api/cblas/operands.hpp"
#include "api/cblas/request.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

using Operands = std::span<const HostOperand>;

// For operands of one shape whose elements pair off. Vectors are visited from their first element on.
Status ForEachBlock(std::initializer_list<HostOperand> operands, Callback<Status(Operands)> run);

// C = alpha A B + beta C, where one of the three may be a mirrored triangle.
struct Product {
  Scalar alpha;
  HostOperand a;
  HostOperand b;
  Scalar beta;
  HostOperand c;
  bool adds_adjoint = false;  // Whether the adjoint of alpha A B is added too, to a mirrored C.
};

// C = alpha A adjoint(A) + beta C, where `c` is a triangle.
inline Product SelfAdjointUpdate(Mirror mirror, Scalar alpha, const HostOperand& a, Scalar beta,
                                 const HostOperand& c) {
  return {.alpha = alpha, .a = a, .b = Adjoint(mirror, a), .beta = beta, .c = AsMirrored(mirror, c)};
}

// C = alpha A adjoint(B), plus the adjoint of that, plus beta C.
inline Product SelfAdjointUpdate(Mirror mirror, Scalar alpha, const HostOperand& a, const HostOperand& b,
                                 Scalar beta, const HostOperand& c) {
  Product product = SelfAdjointUpdate(mirror, alpha, b, beta, c);
  product.a = a;
  product.adds_adjoint = true;
  return product;
}

// Runs a product in which nothing is mirrored, as are all blocks that lie off a triangle's diagonal.
using GeneralRoutine = Status (*)(Request&, const Product&);

// `mirrored` runs the others. With alpha = 0 or no depth, A and B need not exist.
Status MultiplyInBlocks(Request& request, const Product& product, GeneralRoutine general,
                        Callback<Status(const Product&)> mirrored);

enum class Inversion { kNone, kInverse };

// B = alpha A B, or B = alpha inverse(A) B; or the same with A on the right.
struct TriangularProduct {
  Side side;
  Inversion inversion;
  Scalar alpha;
  HostOperand a;
  HostOperand b;
};

Status MultiplyInBlocks(Request& request, const TriangularProduct& product, GeneralRoutine general,
                        Callback<Status(const TriangularProduct&)> triangular);

}  // namespace clblast::cblas
