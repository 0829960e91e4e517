// Every routine as data, so that one driver can call, check and time all of them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/precision.hpp"

namespace harness {

using clblast::Precision;
using clblast::Scalar;

inline constexpr std::array kMixableTypes{Precision::kHalf, clblast::kBfloat16, Precision::kSingle};

// The operands of any routine fit these six. Images are A, columns and weights B, and results C.
enum Slot { kA, kB, kC, kX, kY, kZ, kSlotCount };

struct Parameter {
  enum Kind {
    kEnum,
    kSize,
    kScalar,
    kRealScalar,
    kScalarArray,
    kOperand,  // buffer, offset, step
    kPlace,    // buffer, offset
    kBatched,  // buffer, offsets, step
    kStrided,  // buffer, offset, step, stride
  };
  Kind kind;
  std::string name;
  Slot slot = kSlotCount;
  bool is_output = false;

  [[nodiscard]] bool is_operand() const { return kind >= kOperand; }
};

struct Routine {
  std::string name;
  char level;
  std::vector<Precision> precisions;
  std::vector<Parameter> parameters;
  bool is_classic = true;  // Otherwise only clblast_expected_c.h has it.

  [[nodiscard]] const Parameter* Find(std::string_view parameter) const;
  [[nodiscard]] bool Has(std::string_view parameter) const { return Find(parameter) != nullptr; }
  [[nodiscard]] bool Is(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::vector<Parameter> Operands() const;

  [[nodiscard]] bool IsBatch() const { return Has("batch_count") && !Has("mode"); }
  [[nodiscard]] bool IsGroup() const { return name == "GemmGrouped"; }
  // Whether the host's arrays give each item's offsets and scalars.
  [[nodiscard]] bool HasItemArrays() const {
    return Has("alpha") && Find("alpha")->kind == Parameter::kScalarArray;
  }
  // The routine that computes one item of a batch; of any other, itself.
  [[nodiscard]] const Routine& ItemRoutine() const;

  [[nodiscard]] bool IsSearch() const { return Is({"Amax", "Amin", "Max", "Min"}); }
  [[nodiscard]] bool IsReduction() const { return level == '1' && Has("c"); }
  [[nodiscard]] bool IsHermitian() const { return name.starts_with('H') && name != "Had"; }
  [[nodiscard]] bool IsSolve() const { return ItemRoutine().Is({"Trsv", "Tbsv", "Tpsv", "Trsm"}); }
  // Whether clblast_expected_c.h lets each operand be half, bfloat16 or float.
  [[nodiscard]] bool Mixes() const;
  [[nodiscard]] bool IsStubInStock() const { return Is({"Rot", "Rotm", "Tbsv", "Tpsv"}); }
};

// The classic routines. Rotg and Rotmg are left out: they take no vector, and have tests of their own.
const std::vector<Routine>& Catalog();
// Those, and the operations that only clblast_expected_c.h has.
const std::vector<Routine>& WholeCatalog();
const Routine& FindRoutine(std::string_view name);

char Letter(Precision precision);

// As in BLAS: "sgemm", "icamax", "dznrm2".
std::string BlasName(const Routine& routine, Precision precision);

}  // namespace harness
