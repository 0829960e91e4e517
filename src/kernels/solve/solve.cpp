#include "kernels/solve/solve.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "kernels/gemm/blocking.hpp"
#include "kernels/gemm/gemm.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuVectorSource{
    "solve_vector",
    {text::vector, text::masked, text::line, text::matrix, text::sweep, text::solve_vector_cpu},
    {"WIDTH", "FORM", "LINE"}};
constexpr KernelSource kCpuMatrixSource{
    "solve_matrix",
    {text::vector, text::masked, text::line, text::matrix, text::pack, text::tile, text::solve_matrix_cpu},
    {"WIDTH", "TILE_VECTORS", "TILE_COLS", "BLOCK_ROWS", "DEPTH", "CHUNK_COLS"}};
constexpr KernelSource kGpuSource{
    "solve", {text::matrix, text::tiles_gpu, text::solve_gpu}, {"GROUP", "BLOCK"}};

// Vectors run across the right-hand sides, so with very few of them a pass over A for each is cheaper.
Index MostCpuVectors(const Call& call) { return std::max(4, call.device().Lanes(call.precision()) / 2); }

Status SubstituteOnGpu(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x) {
  const Device& device = call.device();
  const Index element_bytes = ComputedBytes(call.precision());
  const Index wanted = x.cols() == 1 ? call.Parameter({"TrsvRoutine", "TRSV_BLOCK_SIZE"})
                                     : call.Parameter({"Invert", "INTERNAL_BLOCK_SIZE"});
  Index block = PowerOfTwoAtMost(std::min<Index>(wanted, 64));
  while (block > 1 && 2 * block * (block + 1) * element_bytes > device.local_bytes) block /= 2;
  const Index device_group = DeviceGroup(device, 128, element_bytes);
  const Variant variant = Specialise(kGpuSource, call.precision(), device_group, block);
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, device_group));
  const Index tasks = CeilDiv(x.cols(), std::max<Index>(1, group / block));
  return call.Launch(variant, GridFor(device, tasks, group),
                     SolveArguments{Encode(a), Encode(x), Encode(alpha, call.precision())},
                     {a.storage.buffer, x.storage.buffer});
}

Status SubstituteVectorsOnCpu(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Variant variant =
      Specialise(kCpuVectorSource, precision, device.VectorWidth(precision),
                 a.transposed ? kMatvecTransposed : kMatvecPlain, LineElements(device, precision));
  const Index cores = std::min(x.cols(), CoresForStreaming(device, precision, StoredElements(a)));
  return call.Launch(variant, {cores}, SolveArguments{Encode(a), Encode(x), Encode(alpha, precision)},
                     {a.storage.buffer, x.storage.buffer});
}

Status SubstituteMatrixOnCpu(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Blocking b = ChooseBlocking(call, 2);
  const Variant variant = Specialise(kCpuMatrixSource, precision, device.VectorWidth(precision),
                                     b.tile_vectors, b.tile_cols, b.block_rows, b.depth, b.chunk_cols);
  const double work =
      StoredElements(a) * static_cast<double>(x.cols()) * ComputedBytes(precision) * Parts(precision);
  const Index cores = std::min(CoresFor(device, work, 1 << 20), CeilDiv(x.cols(), device.Lanes(precision)));
  // The kernel solves from the right: X^T A^T = alpha B^T.
  const SolveArguments arguments{Encode(Transposed(a)), Encode(Transposed(x)), Encode(alpha, precision)};
  return call.Launch(variant, {cores}, arguments, {a.storage.buffer, x.storage.buffer});
}

MatrixView DiagonalBlock(const MatrixView& a, Index first, Index size) {
  MatrixView block = Block(a, first, first, size, size);
  (a.below == 0 ? block.below : block.above) = 0;
  block.unit_diagonal = a.unit_diagonal;
  return block;
}

// Substitution is serial in the unknowns. Where that would leave the device idle, a full triangle is halved,
// and the square between the halves goes to the product kernels.
bool ShouldHalve(const Call& call, const MatrixView& a, const MatrixView& x) {
  if (a.curve != 0 || a.below + a.above < a.rows() - 1) return false;
  if (call.device().uses_gpu_kernels) return a.rows() > 128;
  return x.cols() == 1 && call.device().compute_units > 1 &&
         StoredElements(a) * static_cast<double>(call.element_bytes()) > 128 << 20;
}

}  // namespace

Status Solve(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x) {
  TRY(call.Open());
  if (!ShouldHalve(call, a, x)) {
    if (call.device().uses_gpu_kernels) return SubstituteOnGpu(call, alpha, a, x);
    return x.cols() <= MostCpuVectors(call) ? SubstituteVectorsOnCpu(call, alpha, a, x)
                                            : SubstituteMatrixOnCpu(call, alpha, a, x);
  }
  const Index n = a.rows();
  const Index early_size = RoundUp(n / 2, 64);
  const Index late_size = n - early_size;
  const bool is_forward = (a.above == 0) != a.transposed;
  const Index early = is_forward ? 0 : late_size;
  const Index late = is_forward ? early_size : 0;
  const MatrixView early_x = Block(x, early, 0, early_size, x.cols());
  const MatrixView late_x = Block(x, late, 0, late_size, x.cols());
  TRY(Solve(call, alpha, DiagonalBlock(a, early, early_size), early_x));
  TRY(Gemm(call, {-1.0, Block(a, late, early, late_size, early_size), early_x, alpha, late_x}));
  return Solve(call, 1.0, DiagonalBlock(a, late, late_size), late_x);
}

}  // namespace clblast::kernels
