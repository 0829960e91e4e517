// Tells a program's handlers of a bad argument. `position` counts from 1 among the arguments of CBLAS.
#pragma once

namespace clblast::cblas {

void ReportToCblasHandler(const char* routine, int position);
void ReportToFortranHandler(const char* routine, int position);

}  // namespace clblast::cblas
