#include "api/cblas/operands.hpp"

namespace clblast::cblas {

Transpose HostOperand::operation() const {
  if (view.transposed == (layout == Layout::kRowMajor)) return Transpose::kNo;
  return view.conjugated ? Transpose::kConjugate : Transpose::kYes;
}

MatrixView VectorElements(Index n, Index inc) {
  return Transposed(DenseMatrix({}, ElementPosition(0, n, inc), 1, n, inc));
}

MatrixView DenseElements(Layout layout, Index rows, Index cols, Index ld, Transpose operation) {
  const bool is_across = (layout == Layout::kRowMajor) != (operation != Transpose::kNo);
  if (is_across) std::swap(rows, cols);
  return Conjugated(Transposed(DenseMatrix({}, 0, rows, cols, ld), is_across),
                    operation == Transpose::kConjugate);
}

MatrixView BandElements(Layout layout, Index rows, Index cols, Index below, Index above, Index ld) {
  if (layout == Layout::kRowMajor) return Transposed(BandMatrix({}, 0, cols, rows, above, below, ld));
  return BandMatrix({}, 0, rows, cols, below, above, ld);
}

HostOperand Applied(Transpose operation, HostOperand operand) {
  operand.view = Apply(operation, operand.view);
  return operand;
}

HostOperand AsMirrored(Mirror mirror, HostOperand triangle) {
  triangle.view.mirror = mirror;
  return triangle;
}

HostOperand AsTriangular(Transpose operation, Diagonal diagonal, HostOperand triangle) {
  triangle.view.unit_diagonal = diagonal == Diagonal::kUnit;
  return Applied(operation, triangle);
}

HostOperand Adjoint(Mirror mirror, const HostOperand& operand) {
  return Applied(mirror == Mirror::kHermitian ? Transpose::kConjugate : Transpose::kYes, operand);
}

HostOperand WithAccess(Access access, HostOperand operand) {
  operand.access = access;
  return operand;
}

}  // namespace clblast::cblas
