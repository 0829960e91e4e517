// Builds a message without allocating. What does not fit is dropped.
#pragma once

#include <array>
#include <charconv>
#include <cstdio>
#include <string_view>

namespace clblast {

class TextBuffer {
 public:
  TextBuffer& operator<<(std::string_view text) {
    size_ += text.copy(characters_.data() + size_, characters_.size() - 1 - size_);
    characters_[size_] = '\0';
    return *this;
  }

  TextBuffer& operator<<(char character) { return *this << std::string_view(&character, 1); }

  template <typename Number>
  requires std::is_arithmetic_v<Number> TextBuffer& operator<<(Number number) {
    std::array<char, 32> digits{};
    if constexpr (std::is_floating_point_v<Number>) {
      // Apple's library gained to_chars for these only lately. Nine digits tell any two floats apart.
      std::snprintf(digits.data(), digits.size(), "%.9g", static_cast<double>(number));
    } else {
      std::to_chars(digits.data(), digits.data() + digits.size() - 1, number);
    }
    return *this << std::string_view(digits.data());
  }

  [[nodiscard]] const char* data() const { return characters_.data(); }

 private:
  std::array<char, 1024> characters_{};
  size_t size_ = 0;
};

}  // namespace clblast
