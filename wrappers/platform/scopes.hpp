// The loaded files, and the order in which the loader searches them. For this folder alone.
#pragma once

#include <algorithm>

#include "platform/elf.hpp"

#ifdef __ELF__

#include <string_view>
#include <vector>

namespace clblast::platform {

// Files go by their numbers, in the order of loading. Use it only while the loader's lock is held.
class LoadedFiles {
 public:
  static constexpr size_t kProgram = 0;
  static constexpr size_t kNone = SIZE_MAX;

  LoadedFiles() {
    VisitLoadedFiles([&](size_t /*number*/, const dl_phdr_info& file) { files_.push_back(file); });
    last_at_start_ = std::ranges::max(ScopeOf(kProgram));
  }

  [[nodiscard]] size_t size() const { return files_.size(); }
  const dl_phdr_info& operator[](size_t number) const { return files_[number]; }

  [[nodiscard]] size_t Holding(const void* address) const {
    return First(
        [&](const dl_phdr_info& file) { return Holds(file, reinterpret_cast<std::uintptr_t>(address)); });
  }

  // Preloaded files are among these, which are all global and are never unloaded.
  [[nodiscard]] bool CameWithProgram(size_t number) const { return number <= last_at_start_; }

  // Python never unloads a module, nor therefore what that needs.
  [[nodiscard]] bool StaysLoaded(size_t number) const {
    if (number == kNone) return false;
    const auto root_imports = [&](const char* name) {
      return UseOf(files_[RootOf(number)], name) == SymbolUse::kImports;
    };
    return CameWithProgram(number) || root_imports("PyModule_Create2") || root_imports("PyModuleDef_Init");
  }

  // The program, or the file that dlopen was asked for when this one came in.
  [[nodiscard]] size_t RootOf(size_t number) const {
    if (number == kNone || CameWithProgram(number)) return kProgram;
    for (size_t earlier = last_at_start_ + 1; earlier < number; ++earlier) {
      bool is_needed = false;
      VisitNeeded(earlier, [&](std::string_view name) { is_needed |= IsNamed(files_[number], name); });
      if (is_needed) return RootOf(earlier);
    }
    return number;
  }

  // A root and all that it needs, breadth first.
  [[nodiscard]] std::vector<size_t> ScopeOf(size_t root) const {
    std::vector<size_t> scope{root};
    for (size_t done = 0; done < scope.size(); ++done) {
      VisitNeeded(scope[done], [&](std::string_view name) {
        const size_t needed = First([&](const dl_phdr_info& file) { return IsNamed(file, name); });
        if (needed != kNone && std::ranges::count(scope, needed) == 0) scope.push_back(needed);
      });
    }
    return scope;
  }

 private:
  // A file that was found through a link keeps the link's name, and may be needed under its own as well.
  static bool IsNamed(const dl_phdr_info& file, std::string_view name) {
    const std::string_view path = file.dlpi_name != nullptr ? file.dlpi_name : "";
    const std::uintptr_t soname = DynamicValue(file, DT_SONAME);
    return name == path || name == path.substr(path.rfind('/') + 1) ||
           (soname != 0 && name == DynamicTable<char>(file, DT_STRTAB) + soname);
  }

  template <typename Visit>
  void VisitNeeded(size_t number, const Visit& visit) const {
    const char* names = DynamicTable<char>(files_[number], DT_STRTAB);
    for (const auto& entry : DynamicEntries(files_[number])) {
      if (entry.d_tag == DT_NEEDED) visit(names + entry.d_un.d_val);
    }
  }

  template <typename Test>
  [[nodiscard]] size_t First(const Test& test) const {
    const auto found = std::ranges::find_if(files_, test);
    return found == files_.end() ? kNone : static_cast<size_t>(found - files_.begin());
  }

  std::vector<dl_phdr_info> files_;
  size_t last_at_start_ = 0;
};

}  // namespace clblast::platform

#endif
