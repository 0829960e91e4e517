// Each kind of job, as native operations on blocks of its operands.
#pragma once

#include "api/cblas/staging/staging.hpp"

namespace clblast::cblas {

// In elementwise.cpp
Status RunElementwise(Staging& staging, const Job& job);
Status RunImage(Staging& staging, const Job& job);

// In numbers.cpp. Those that give a double give what the CBLAS function returns.
double RunOnHost(const Job& job);
Status RunMakeRotation(Staging& staging, const Job& job);
Result<double> RunSum(Staging& staging, const Job& job);
Result<double> RunWideDot(Staging& staging, const Job& job);
Result<double> RunSearch(Staging& staging, const Job& job);

// In products.cpp
Status RunProduct(Staging& staging, const Job& job);
Status RunTriangular(Staging& staging, const Job& job);

}  // namespace clblast::cblas
