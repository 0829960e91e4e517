// What the host passes to matvec.cl and solve_vector.cl, compiled on both sides as common/arguments.h is.
#ifndef CLBLAST_KERNEL_CPU_VECTOR_ARGUMENTS_H_
#define CLBLAST_KERNEL_CPU_VECTOR_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::cpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

typedef struct {
  Index stage;
  Index parts, output_slope;  // Each item's outputs are shared out among `parts` groups,
  Index slices, slice_slope;  // and the sum behind each output among `slices`.
  Index partial_pitch;        // From one slice's sums to the next: whole vectors.
  Index has_small_items;      // They suit matvec_small.clh, and each is in one part.
  MatvecArguments product;
} SharedMatvec;

typedef struct {
  Matrix a, x;
  Number alpha;
} SubstitutionArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels::cpu
#endif

#endif  // CLBLAST_KERNEL_CPU_VECTOR_ARGUMENTS_H_
