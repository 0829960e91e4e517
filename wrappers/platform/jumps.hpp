// Finds tail calls, which leave no return address to know their file by. For this folder alone.
#pragma once

#include <cstring>
#include <span>
#include <utility>

#include "platform/elf.hpp"

#ifdef __ELF__

#include <string_view>

namespace clblast::platform {

#if defined(__x86_64__) && defined(__LP64__)

// Calls `visit` with the address and the target of all that reads as this opcode and a 32-bit displacement.
template <typename Visit>
void VisitRelative(const dl_phdr_info& file, std::string_view opcode, const Visit& visit) {
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || segment.p_flags != (PF_R | PF_X)) continue;
    const std::uintptr_t start = file.dlpi_addr + segment.p_vaddr;
    const std::string_view code(reinterpret_cast<const char*>(start), segment.p_filesz);
    std::int32_t displacement = 0;
    const size_t length = opcode.size() + sizeof displacement;
    for (size_t at = code.find(opcode); at != code.npos && at + length <= code.size();
         at = code.find(opcode, at + 1)) {
      std::memcpy(&displacement, &code[at + opcode.size()], sizeof displacement);
      visit(start + at, start + at + length + displacement);
    }
  }
}

// Where the loader writes the function's address for this file's calls. 0 if nowhere.
inline std::uintptr_t SlotOf(const dl_phdr_info& file, const char* symbol) {
  const char* names = DynamicTable<char>(file, DT_STRTAB);
  const auto* symbols = DynamicTable<Elf64_Sym>(file, DT_SYMTAB);
  for (const auto& [table, bytes] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
    const size_t count = DynamicValue(file, bytes) / sizeof(Elf64_Rela);
    for (const Elf64_Rela& relocation : std::span(DynamicTable<Elf64_Rela>(file, table), count)) {
      const auto type = ELF64_R_TYPE(relocation.r_info);
      if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) continue;
      if (std::strcmp(names + symbols[ELF64_R_SYM(relocation.r_info)].st_name, symbol) == 0)
        return file.dlpi_addr + relocation.r_offset;
    }
  }
  return 0;
}

// A jump through the slot is either a tail call itself, or the linker's stub, which others call or jump to.
inline bool JumpsTo(const dl_phdr_info& file, const char* symbol) {
  constexpr std::string_view kJumpThrough = "\xFF\x25";
  constexpr std::string_view kJump = "\xE9";
  constexpr std::string_view kCall = "\xE8";
  constexpr std::uintptr_t kLongestStubPrefix = 5;  // endbr64 and bnd
  const std::uintptr_t slot = SlotOf(file, symbol);
  if (slot == 0) return false;
  bool jumps = false;
  VisitRelative(file, kJumpThrough, [&](std::uintptr_t stub, std::uintptr_t through) {
    if (through != slot) return;
    const auto is_reached_by = [&](std::string_view opcode) {
      bool is_reached = false;
      VisitRelative(file, opcode,
                    [&](auto /*from*/, std::uintptr_t to) { is_reached |= stub - to <= kLongestStubPrefix; });
      return is_reached;
    };
    jumps |= is_reached_by(kJump) || !is_reached_by(kCall);
  });
  return jumps;
}

#else

inline bool JumpsTo(const dl_phdr_info& /*file*/, const char* /*symbol*/) { return false; }

#endif

}  // namespace clblast::platform

#endif
