// A problem as calls of a host CBLAS library, which may have several ways to compute a batch.
#pragma once

#include "harness/library.hpp"

namespace bench {

enum class Way {
  kOneCall,       // What is no batch.
  kLoop,          // A call for each item.
  kVectorLoop,    // The same with trsv, for solves with one right-hand side.
  kBatch,         // cblas_?gemm_batch and its kin, which take arrays of pointers.
  kStridedBatch,  // cblas_?gemm_batch_strided and its kin.
};

std::vector<Way> WaysFor(const harness::Problem& problem);

// Empty for one call.
std::string NameOf(Way way);

// Nothing if the library lacks the function.
std::optional<harness::BoundCall> BindOnHost(const harness::Library& library, const harness::Problem& problem,
                                             const harness::HostPointers& operands, Way way);

}  // namespace bench
