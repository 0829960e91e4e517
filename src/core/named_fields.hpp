// Structs of integers that know their fields' names: a kernel's specialisation, or a group of parameters.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <utility>

#include "core/arithmetic.hpp"

// Declares the fields of such a struct, which has no others: `struct Tile { NAMED_FIELDS(rows, cols); };`
#define NAMED_FIELDS(...)       \
  ::clblast::Index __VA_ARGS__; \
  static constexpr ::clblast::FieldNames kFields { #__VA_ARGS__ }

namespace clblast {

class FieldNames {
 public:
  constexpr FieldNames() = default;
  constexpr explicit FieldNames(std::string_view list) : list_(list) {}

  [[nodiscard]] constexpr size_t size() const {
    return list_.empty() ? 0 : static_cast<size_t>(std::count(list_.begin(), list_.end(), ',')) + 1;
  }

  constexpr std::string_view operator[](size_t position) const {
    std::string_view rest = list_;
    for (size_t i = 0; i < position; ++i) rest.remove_prefix(rest.find(',') + 1);
    rest.remove_prefix(rest.find_first_not_of(' '));
    return rest.substr(0, rest.find_first_of(", "));
  }

  // size() if there is no such field.
  [[nodiscard]] constexpr size_t PositionOf(std::string_view name) const {
    size_t position = 0;
    while (position < size() && (*this)[position] != name) ++position;
    return position;
  }

 private:
  std::string_view list_;
};

template <typename Fields>
using FieldValues = std::array<Index, Fields::kFields.size()>;

// The fields in their order, followed by zeros.
template <typename Number, size_t kCount, typename Fields>
std::array<Number, kCount> ValuesOf(const Fields& fields) {
  static_assert(Fields::kFields.size() <= kCount);
  const auto exact = std::bit_cast<FieldValues<Fields>>(fields);
  // Not a loop, so that the values stay in registers.
  return [&]<size_t... kFields>(std::index_sequence<kFields...> /*fields*/) {
    return std::array<Number, kCount>{static_cast<Number>(exact[kFields])...};
  }
  (std::make_index_sequence<Fields::kFields.size()>());
}

template <typename Fields>
Fields FromValues(const FieldValues<Fields>& values) {
  return std::bit_cast<Fields>(values);
}

}  // namespace clblast
