// Reading the scalars and pointers of clblast_expected_c.h.
#pragma once

#include <bit>

#include "api/checks/arguments.hpp"
#include "core/memory.hpp"
#include "core/precision.hpp"

namespace clblast::checks {

// An index has the size of a float, and its zero has the same bits.
inline constexpr Precision kIndexType = Precision::kSingle;

inline constexpr int kKindBits = CLBLAST_EXPECTED_SVM | CLBLAST_EXPECTED_USM;

inline int KindBitsOf(const clblast_expected_pointer& pointer) { return pointer.type & kKindBits; }
inline int PublicTypeOf(const clblast_expected_pointer& pointer) { return pointer.type & ~kKindBits; }

inline Precision ElementOf(const clblast_expected_pointer& pointer) {
  const int type = PublicTypeOf(pointer);
  return type == CLBLAST_EXPECTED_INDEX ? kIndexType : static_cast<Precision>(type);
}

inline Place PlaceOf(const clblast_expected_pointer& pointer) {
  return {.buffer = pointer.buffer, .offset = pointer.offset, .pointer = &pointer};
}

// The rest is for what clblast_expected_shared_pointer makes.

constexpr Memory::Kind KindOf(int kind_bit) {
  return kind_bit == CLBLAST_EXPECTED_SVM ? Memory::Kind::kSvm : Memory::Kind::kUsm;
}
inline char* AddressOf(const clblast_expected_pointer& pointer) {
  return static_cast<char*>(pointer.reserved[0]);
}
inline size_t LengthOf(const clblast_expected_pointer& pointer) {
  return std::bit_cast<size_t>(pointer.reserved[1]);
}

}  // namespace clblast::checks
