// Narrow weights by float vectors, which is what language models spend their time on.
#pragma once

#include "kernels/families/matvec.hpp"

namespace clblast::kernels::gpu {

// The items of a batch for which one reading of their common matrix serves.
inline constexpr Index kMostVectors = 8;

// Whether the job gets a kernel that is built for its types. That loads the vectors 128 bits at a time too.
bool IsWeightsByFloats(const MatvecJob& job);

}  // namespace clblast::kernels::gpu
