#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <system_error>

namespace clblast::cblas {

// Nothing unless all of the text is a number from 0 up.
inline std::optional<size_t> AsWholeNumber(std::string_view text) {
  size_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace clblast::cblas
