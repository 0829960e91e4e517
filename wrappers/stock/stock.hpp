// Stock CLBlast, loaded at run time. symbols.txt lists what it exports, and so what this library must.
#pragma once

#include <string_view>

#include "clblast.h"

namespace clblast::stock {

// Whether this is the name of a routine, in any letter case.
bool IsRoutineName(std::string_view name);

class Library {
 public:
  // Null on success, or else why not. A library that was loaded stays loaded.
  const char* Load(const char* path);

  // The C++ functions, since stock's C functions would call back into ours. Null if there is none.
  [[nodiscard]] void* Routine(std::string_view name, Precision element) const;
  [[nodiscard]] void* Function(std::string_view name) const;

 private:
  [[nodiscard]] void* Find(std::string_view name, std::string_view continuation) const;

  void* handle_ = nullptr;
};

}  // namespace clblast::stock
