// One triangle of a square matrix, in each storage. These check the layout, the triangle and n too.
#pragma once

#include "api/classic/serve.hpp"

namespace clblast::classic {

inline Status CheckSquare(Layout layout, Triangle triangle, size_t n) {
  TRY(CheckEnums(layout, triangle));
  return RequirePositive({{"n", n}});
}

inline Result<MatrixView> CheckTriangle(const Request& request, const Role& role, const Operand& matrix,
                                        Layout layout, Triangle triangle, size_t n) {
  TRY(CheckSquare(layout, triangle, n));
  TRY_ASSIGN(const MatrixView& view,
             CheckMatrix(request, role, matrix, {.layout = layout, .rows = n, .cols = n}));
  return KeepTriangle(view, triangle);
}

inline Result<MatrixView> CheckBandTriangle(const Request& request, const Operand& matrix, Layout layout,
                                            Triangle triangle, size_t n, size_t k) {
  TRY(CheckSquare(layout, triangle, n));
  const bool is_upper = triangle == Triangle::kUpper;
  return CheckBand(
      request, kA, matrix,
      {.layout = layout, .rows = n, .cols = n, .below = is_upper ? 0 : k, .above = is_upper ? k : 0});
}

inline Result<MatrixView> CheckPackedTriangle(const Request& request, const Operand& matrix, Layout layout,
                                              Triangle triangle, size_t n) {
  TRY(CheckSquare(layout, triangle, n));
  return CheckPacked(request, Renamed(kA, "ap_buffer"), matrix, layout, triangle, n);
}

// Level 2 has symmetric routines only for real types, and Hermitian ones only for complex types.
inline MatrixView SelfAdjoint(const MatrixView& triangle) {
  return Mirrored(triangle, IsComplex(triangle.storage.element) ? Mirror::kHermitian : Mirror::kSymmetric);
}

}  // namespace clblast::classic
