// In a file of its own, so that a program's definition takes its place however the two are linked.
#include "clblast_netlib_c.h"
#include "platform/process.hpp"
#include "runtime/log.hpp"

extern "C" CLBLAST_REPLACEABLE CLBLAST_NETLIB_API void cblas_xerbla(int position, const char* routine,
                                                                    const char* /*format*/, ...) {
  clblast::Say("parameter %d to routine %s was incorrect", position, routine);
}
