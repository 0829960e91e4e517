// A list such as "3,gemv", as CLBLAST_STOCK_LEVELS and CLBLAST_VERIFY_LEVELS take.
#pragma once

#include <string_view>

#include "runtime/settings.hpp"
#include "stock/stock.hpp"

namespace clblast {

// The first word of the list that the predicate holds for, or an empty one. Commas, semicolons and white
// space all separate words.
template <typename Predicate>
std::string_view FindWord(std::string_view list, const Predicate& is_wanted) {
  constexpr std::string_view kSeparators = ",; \t\r\n";
  for (size_t start = list.find_first_not_of(kSeparators); start != std::string_view::npos;) {
    const size_t end = list.find_first_of(kSeparators, start);
    const std::string_view word = list.substr(start, end - start);
    if (is_wanted(word)) return word;
    start = list.find_first_not_of(kSeparators, end);
  }
  return {};
}

inline bool IsEmptyList(std::string_view list) {
  return FindWord(list, [](std::string_view) { return true; }).empty();
}

inline std::string_view FirstUnknownWord(std::string_view list) {
  return FindWord(list, [](std::string_view word) {
    const bool is_level = word.size() == 1 && std::string_view("123xX").find(word) != std::string_view::npos;
    return !is_level && !stock::IsRoutineName(word);
  });
}

inline bool Lists(std::string_view list, char level, std::string_view routine) {
  const auto names_it = [&](std::string_view word) {
    const std::string_view wanted = word.size() == 1 ? std::string_view(&level, 1) : routine;
    return IsSameWord(word, wanted);
  };
  return !FindWord(list, names_it).empty();
}

}  // namespace clblast
