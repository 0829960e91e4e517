// The tables of the ELF files that are loaded. For this folder alone.
#pragma once

#ifdef __ELF__

#include <link.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace clblast::platform {

// Calls `visit` for each loaded file, with its number, and returns how many there are.
template <typename Visit>
size_t VisitLoadedFiles(const Visit& visit) {
  struct Walk {
    const Visit& visit;
    size_t count;
  };
  Walk walk{.visit = visit, .count = 0};
  const auto step = [](dl_phdr_info* file, size_t /*size*/, void* state) {
    Walk& current = *static_cast<Walk*>(state);
    current.visit(current.count++, *file);
    return 0;
  };
  dl_iterate_phdr(step, &walk);
  return walk.count;
}

inline bool Holds(const dl_phdr_info& file, std::uintptr_t address) {
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    const std::uintptr_t start = file.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && address >= start && address - start < segment.p_memsz) return true;
  }
  return false;
}

// 0 if the file has no such entry.
inline std::uintptr_t DynamicValue(const dl_phdr_info& file, long tag) {
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(file.dlpi_addr + segment.p_vaddr);
    for (; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
  }
  return 0;
}

// Null if the file has no such table.
template <typename T>
const T* DynamicTable(const dl_phdr_info& file, long tag) {
  const std::uintptr_t place = DynamicValue(file, tag);
  if (place == 0) return nullptr;
  // glibc has mostly made it an address already; musl and Android leave it an offset.
  return reinterpret_cast<const T*>(Holds(file, place) ? place : file.dlpi_addr + place);
}

}  // namespace clblast::platform

#endif
