// Tells a program's handlers of a bad argument. `position` counts from 1 among the arguments of CBLAS.
#pragma once

namespace clblast::cblas {

void ReportToCblasHandler(const char* routine, int position);
void ReportToFortranHandler(const char* routine, int position);

// By this format our cblas_xerbla knows our own reports.
extern const char kOwnFormat[];

// The cblas_xerbla that this caller would have got without us. Null if there is none.
void* FindHostsHandler(const void* return_address);

}  // namespace clblast::cblas
