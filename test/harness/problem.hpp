// The arguments of one call, and where its operands' elements lie. This is worked out from the definition of
// BLAS and shares nothing with the library's views.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <random>

#include "harness/catalog.hpp"

namespace harness {

using Random = std::mt19937_64;

inline size_t Between(Random& random, size_t least, size_t most) {
  return least + random() % (most - least + 1);
}

struct Placement {
  size_t offset = 0;
  size_t step = 1;
  size_t stride = 0;            // Between the items of a strided batch.
  std::vector<size_t> offsets;  // Of every item; a routine without a batch has one item.
};

enum class Memory { kBuffer, kSvm, kUsm };
using Memories = std::array<Memory, kSlotCount>;

using Numbers = std::map<std::string, size_t, std::less<>>;  // Sizes and enums, by parameter name.

struct Problem {
  const Routine* routine;
  Precision precision;
  Numbers numbers;
  std::vector<Scalar> alphas, betas;  // One for each item.
  std::array<Placement, kSlotCount> operands;
  // The sizes and transpositions of each item of a group. There an operand's step is 1 more than what every
  // item's leading dimension has to spare.
  std::vector<Numbers> members = {};
  std::map<Slot, Precision> other_types = {};  // Of the operands that are not stored in `precision`.
  Memories memories = {};

  [[nodiscard]] Precision Type(Slot slot) const;
  // Whether CLBlast's own interfaces can express it.
  [[nodiscard]] bool IsClassic() const;

  // A number that the routine does not take reads as 0.
  size_t operator[](std::string_view name) const;

  template <typename Enum>
  [[nodiscard]] bool Is(std::string_view name, Enum value) const {
    return (*this)[name] == static_cast<size_t>(value);
  }
  [[nodiscard]] bool Transposes(std::string_view name) const {
    return (*this)[name] > static_cast<size_t>(clblast::Transpose::kNo);
  }
  [[nodiscard]] size_t items() const { return alphas.size(); }
  [[nodiscard]] size_t Outputs(const std::string& pixels, const std::string& axis) const;
};

// The first named value of an enum parameter, and one letter for each of its values.
struct EnumValues {
  size_t first;
  std::string_view letters;
};
EnumValues ValuesOf(std::string_view parameter);

Precision OutputType(const Problem& problem);

// One item of a batch, as a problem of the routine for one.
Problem ItemOf(const Problem& batch, size_t item);

struct Element {
  size_t item, row, col, position;
};

// Visits the elements that BLAS may read or write. For a search's result, position counts 32-bit words.
void ForEachElement(const Problem& problem, Slot slot, const std::function<void(const Element&)>& visit);

// Where an element of a dense matrix is, counted from the item's offset.
size_t DensePosition(const Problem& problem, Slot slot, size_t row, size_t col);

size_t LeastStep(const Problem& problem, Slot slot);

// The smallest buffer that the interface accepts.
size_t RequiredBytes(const Problem& problem, Slot slot);

// Lays out one operand's items one after another, `gap` elements apart.
void Place(Problem& problem, Slot slot, size_t offset, size_t step, size_t gap);

// The most products that are summed into one output.
size_t Depth(const Problem& problem);

// Reads "sgemm m=100 n=200 ta=t x_inc=2". Missing sizes follow n; operands are tight. "a_type=b" stores A as
// bfloat16 (or h or s), and "x_in=svm" puts x in shared memory (or usm); "in=svm" puts every operand there.
Problem ParseProblem(const std::string& text);

// Sizes go up to about `largest`, and favour those near a multiple of a tile's edge.
Problem RandomProblem(const Routine& routine, Precision precision, size_t largest, Random& random);

// Draws each item of a group from its "seed": sides from "least" to "most", and as transpositions any letters
// up to those of "ta" and "tb". Other problems have no members.
void DrawMembers(Problem& problem);

// Draws new scalars, offsets and steps for the sizes that the problem has.
void Scatter(Problem& problem, Random& random);

std::string Describe(const Problem& problem);

}  // namespace harness
