#include "kernels/solve/solve.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/gemm/blocking.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kVectorSource{"solve_vector",
                                     {text::arguments, text::scalar, text::vector, text::line, text::matrix,
                                      text::sweep, text::solve_vector_cpu},
                                     {"WIDTH", "FORM", "LINE"}};

constexpr KernelSource kMatrixSource{
    "solve_matrix",
    {text::arguments, text::scalar, text::vector, text::line, text::matrix, text::pack, text::tile,
     text::solve_matrix_cpu},
    {"WIDTH", "TILE_VECTORS", "TILE_COLS", "BLOCK_ROWS", "DEPTH", "CHUNK_COLS"}};

}  // namespace

Status SolveVector(Call& call, const MatrixView& a, const VectorView& x) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Variant variant =
      Specialise(kVectorSource, precision, device->VectorWidth(precision),
                 a.transposed ? kMatvecTransposed : kMatvecPlain, LineElements(*device, precision));
  // conj(A) x = b is solved as A conj(x) = conj(b).
  return call.Launch(variant, {1}, SolveVectorArguments{Encode(a), Encode(Conjugated(x, a.conjugated))},
                     {a.storage.buffer, x.storage.buffer});
}

Status SolveMatrix(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Blocking blocking = ChooseBlocking(*device, precision, 2);
  const Variant variant =
      Specialise(kMatrixSource, precision, device->VectorWidth(precision), blocking.tile_vectors,
                 blocking.tile_cols, blocking.block_rows, blocking.depth, blocking.chunk_cols);
  const double work =
      StoredElements(a) * static_cast<double>(x.cols()) * ComputedBytes(precision) * Parts(precision);
  const Index cores = std::min(CoresFor(*device, work, 1 << 20), CeilDiv(x.cols(), device->Lanes(precision)));
  // The kernel solves from the right: X^T A^T = alpha B^T.
  const SolveMatrixArguments arguments{Encode(Transposed(a)), Encode(Transposed(x)),
                                       Encode(alpha, precision)};
  return call.Launch(variant, {cores}, arguments, {a.storage.buffer, x.storage.buffer});
}

}  // namespace clblast::kernels
