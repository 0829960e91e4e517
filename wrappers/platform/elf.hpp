// The tables of the ELF files that are loaded. For this folder alone.
#pragma once

#ifdef __ELF__

#include <link.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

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

// From the start of its first segment to the end of its last.
inline std::pair<std::uintptr_t, std::uintptr_t> AddressesOf(const dl_phdr_info& file) {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    begin = std::min<std::uintptr_t>(begin, file.dlpi_addr + segment.p_vaddr);
    end = std::max<std::uintptr_t>(end, file.dlpi_addr + segment.p_vaddr + segment.p_memsz);
  }
  return {begin, end};
}

inline std::span<const ElfW(Dyn)> DynamicEntries(const dl_phdr_info& file) {
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    const auto* first = reinterpret_cast<const ElfW(Dyn)*>(file.dlpi_addr + segment.p_vaddr);
    const auto* end = first;
    while (end->d_tag != DT_NULL) ++end;
    return {first, end};
  }
  return {};
}

// 0 if the file has no such entry.
inline std::uintptr_t DynamicValue(const dl_phdr_info& file, long tag) {
  for (const auto& entry : DynamicEntries(file)) {
    if (entry.d_tag == tag) return entry.d_un.d_val;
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

// Only the hash tables tell. In GNU's, the symbols end with the chain that starts last.
inline size_t CountSymbols(const dl_phdr_info& file) {
  struct GnuHashHeader {
    std::uint32_t buckets, first_hashed, filter_words, filter_shift;
  };
  const auto* header = DynamicTable<GnuHashHeader>(file, DT_GNU_HASH);
  if (header == nullptr) {
    const auto* sizes = DynamicTable<std::uint32_t>(file, DT_HASH);
    return sizes != nullptr ? sizes[1] : 0;
  }
  const auto* filter = reinterpret_cast<const ElfW(Addr)*>(header + 1);
  const auto* starts = reinterpret_cast<const std::uint32_t*>(filter + header->filter_words);
  const std::uint32_t* chains = starts + header->buckets;
  size_t last = header->buckets == 0 ? 0 : *std::max_element(starts, chains);
  if (last < header->first_hashed) return header->first_hashed;
  constexpr std::uint32_t kEndsChain = 1;
  while ((chains[last - header->first_hashed] & kEndsChain) == 0) ++last;
  return last + 1;
}

enum class SymbolUse { kNone, kImports, kDefines };

inline SymbolUse UseOf(const dl_phdr_info& file, const char* symbol) {
  const char* names = DynamicTable<char>(file, DT_STRTAB);
  for (const auto& entry : std::span(DynamicTable<ElfW(Sym)>(file, DT_SYMTAB), CountSymbols(file))) {
    if (std::strcmp(names + entry.st_name, symbol) == 0)
      return entry.st_shndx == SHN_UNDEF ? SymbolUse::kImports : SymbolUse::kDefines;
  }
  return SymbolUse::kNone;
}

}  // namespace clblast::platform

#endif
