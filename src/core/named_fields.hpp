// Structs of integers that know their fields' names: a kernel's specialisation, or a group of parameters.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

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
  static_assert(sizeof(Fields) == sizeof(FieldValues<Fields>) && Fields::kFields.size() <= kCount);
  FieldValues<Fields> exact;
  std::memcpy(exact.data(), &fields, sizeof fields);
  std::array<Number, kCount> values{};
  for (size_t i = 0; i < exact.size(); ++i) values[i] = static_cast<Number>(exact[i]);
  return values;
}

template <typename Fields>
Fields FromValues(const FieldValues<Fields>& values) {
  static_assert(sizeof(Fields) == sizeof values);
  Fields fields;
  std::memcpy(&fields, values.data(), sizeof fields);
  return fields;
}

}  // namespace clblast
