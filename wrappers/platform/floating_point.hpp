// The calling thread's rounding mode, traps and flags.
#pragma once

#include <cfenv>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#define CLBLAST_HAS_SSE_CONTROL
#endif

namespace clblast::platform {

// On x86 the C library reads only the x87 unit's modes, and a program may have set only SSE's.
inline bool RoundsToNearest() {
#ifdef CLBLAST_HAS_SSE_CONTROL
  if (_MM_GET_ROUNDING_MODE() != _MM_ROUND_NEAREST) return false;
#endif
  return std::fegetround() == FE_TONEAREST;
}

inline bool TrapsFloatingErrors() {
#if defined(CLBLAST_HAS_SSE_CONTROL)
  return _MM_GET_EXCEPTION_MASK() != _MM_MASK_MASK;
#elif defined(__GLIBC__)
  return fegetexcept() > 0;
#else
  return false;
#endif
}

// A driver expects the default modes, and raises flags of its own. The program's come back at the end.
class DefaultFloatingModes {
 public:
  DefaultFloatingModes() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatingModes() { std::fesetenv(&programs_); }
  DefaultFloatingModes(const DefaultFloatingModes&) = delete;
  DefaultFloatingModes& operator=(const DefaultFloatingModes&) = delete;

 private:
  std::fenv_t programs_{};
};

}  // namespace clblast::platform
