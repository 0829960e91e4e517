/* Why a call failed, for C99 and C++11. Stock CLBlast has no such header. */
#ifndef CLBLAST_DIAGNOSTICS_H_
#define CLBLAST_DIAGNOSTICS_H_

#include "clblast_export.h"

#ifdef __cplusplus
#include "clblast.h"
extern "C" {
#endif

/* A status's name without its prefix, such as "InvalidLeadDimC". Never null. */
CLBLAST_API const char* CLBlastStatusName(int status);

/* This thread's latest failure in words, such as "Sgemm: c_ld is 7, but must be at least 8", or "" if it has
   had none. A later success does not clear it. The text lasts until this thread asks again. */
CLBLAST_API const char* CLBlastLastError(void);

/* Whether this thread's latest failure left every buffer as it was: 1 if so, 0 if an output may be partly
   written. */
CLBLAST_API int CLBlastLastErrorChangedNothing(void);

#ifdef __cplusplus
}

namespace clblast {

inline const char* StatusName(StatusCode status) { return CLBlastStatusName(static_cast<int>(status)); }
inline const char* LastError() { return CLBlastLastError(); }

}  // namespace clblast
#endif

#endif /* CLBLAST_DIAGNOSTICS_H_ */
