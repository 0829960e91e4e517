#pragma once

namespace clblast {

// A global that is never destroyed: OpenCL calls from global destructors are implementation-defined, and
// other threads may still be calling at exit.
template <typename T>
union Immortal {
  constexpr Immortal() : value() {}
  ~Immortal() {}  // NOLINT(modernize-use-equals-default): a defaulted one would be deleted.
  Immortal(const Immortal&) = delete;
  Immortal& operator=(const Immortal&) = delete;

  T* operator->() { return &value; }

  T value;
};

}  // namespace clblast
