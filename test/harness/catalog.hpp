// Every routine as data, so that one driver can call, check and time all of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/precision.hpp"

namespace harness {

using clblast::Precision;
using clblast::Scalar;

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

  [[nodiscard]] const Parameter* Find(std::string_view parameter) const;
  [[nodiscard]] bool Has(std::string_view parameter) const { return Find(parameter) != nullptr; }
  [[nodiscard]] bool Is(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::vector<Parameter> Operands() const;

  [[nodiscard]] bool IsBatch() const { return Has("batch_count") && !Has("mode"); }
  // Of a batch: the routine that computes one item.
  [[nodiscard]] const Routine& ItemRoutine() const;

  [[nodiscard]] bool IsSearch() const { return Is({"Amax", "Amin", "Max", "Min"}); }
  [[nodiscard]] bool IsReduction() const { return level == '1' && Has("c"); }
  [[nodiscard]] bool IsHermitian() const { return name.starts_with('H') && name != "Had"; }
  [[nodiscard]] bool IsSolve() const { return Is({"Trsv", "Tbsv", "Tpsv", "Trsm"}); }
  [[nodiscard]] bool IsStubInStock() const { return Is({"Rot", "Rotm", "Tbsv", "Tpsv"}); }
};

// Rotg and Rotmg are left out: they take no vector, and have tests of their own.
const std::vector<Routine>& Catalog();
const Routine& FindRoutine(std::string_view name);

char Letter(Precision precision);

// As in BLAS: "sgemm", "icamax", "dznrm2".
std::string BlasName(const Routine& routine, Precision precision);

}  // namespace harness
