// Products on NVIDIA's tensor cores: halves or bfloat16s, summed in float, and doubles on the chips that have
// them for that.
#pragma once

#include <optional>

#include "kernels/gpu/gemm/gemm_kernel.hpp"

namespace clblast::kernels::gpu {

// What such a kernel is built for. Both factors are dense.
struct UnitsForm {
  Precision a_element, b_element;
  bool transposes_a, transposes_b;
  bool is_mixed;  // It stores any format, and takes groups too.
};

// No side of its tile is longer.
inline constexpr Index kUnitsTileSide = 128;

// Its vectors have this many elements, and it always reads ahead.
constexpr Index UnitsLanes(Precision precision) { return 16 / StoredBytes(precision); }

// Nothing if the device has no such units, if CLBLAST_MATRIX_UNITS is off, or
// if the kernel fails the self-check that it gets before its first use.
Result<std::optional<ProductKernel>> MatrixUnitKernel(Call& call, const UnitsForm& form);

}  // namespace clblast::kernels::gpu
