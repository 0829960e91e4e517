// What errors call each operand, and the statuses that stock gives for it.
#pragma once

#include "api/checks/request.hpp"

namespace clblast::checks {

struct Role {
  Culprit operand;
  const char* name;
  const char* step_name;
  StatusCode bad_buffer, bad_step, too_short;

  [[nodiscard]] Subject subject() const { return {name, operand}; }
  [[nodiscard]] Subject step() const { return {step_name, operand}; }
};

inline constexpr Role kX{Culprit::kX,     "x_buffer",         "x_inc",
                         kInvalidVectorX, kInvalidIncrementX, kInsufficientMemoryX};
inline constexpr Role kY{Culprit::kY,     "y_buffer",         "y_inc",
                         kInvalidVectorY, kInvalidIncrementY, kInsufficientMemoryY};
inline constexpr Role kZ{Culprit::kZ,     "z_buffer",         "z_inc",
                         kInvalidVectorZ, kInvalidIncrementZ, kInsufficientMemoryZ};
inline constexpr Role kA{Culprit::kA,     "a_buffer",       "a_ld",
                         kInvalidMatrixA, kInvalidLeadDimA, kInsufficientMemoryA};
inline constexpr Role kB{Culprit::kB,     "b_buffer",       "b_ld",
                         kInvalidMatrixB, kInvalidLeadDimB, kInsufficientMemoryB};
inline constexpr Role kC{Culprit::kC,     "c_buffer",       "c_ld",
                         kInvalidMatrixC, kInvalidLeadDimC, kInsufficientMemoryC};
inline constexpr Role kResult{Culprit::kResult,     "the result buffer", "",
                              kInvalidVectorScalar, kInvalidValue,       kInsufficientMemoryScalar};

constexpr Role Renamed(Role role, const char* name, const char* step_name = nullptr) {
  role.name = name;
  if (step_name != nullptr) role.step_name = step_name;
  return role;
}

}  // namespace clblast::checks
