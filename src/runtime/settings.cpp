#include "runtime/settings.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <new>
#include <optional>
#include <string_view>
#include <utility>

#include "core/text_buffer.hpp"
#include "platform/environment.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

// Texts that last as long as the process, each held once.
class TextSet {
 public:
  struct Added {
    const char* text = nullptr;  // Null if memory ran out.
    bool is_new = true;
  };

  Added Add(std::string_view text) {
    const Node* first = first_.load();
    std::unique_ptr<Node> added;
    do {
      for (const Node* node = first; node != nullptr; node = node->next) {
        if (node->text.get() == text) return {.text = node->text.get(), .is_new = false};
      }
      if (!added) added = MakeNode(text);
      if (!added) return {};
      added->next = first;
    } while (!first_.compare_exchange_weak(first, added.get()));
    return {.text = added.release()->text.get()};
  }

 private:
  struct Node {
    std::unique_ptr<char[]> text;
    const Node* next = nullptr;
  };

  static std::unique_ptr<Node> MakeNode(std::string_view text) {
    std::unique_ptr<char[]> copy(new (std::nothrow) char[text.size() + 1]());
    if (!copy) return nullptr;
    text.copy(copy.get(), text.size());
    return std::unique_ptr<Node>(new (std::nothrow) Node{.text = std::move(copy)});
  }

  std::atomic<const Node*> first_ = nullptr;
};

TextSet trimmed_values;
TextSet complaints;

char LowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

const char* EnvironmentVariableEvenIfEmpty(const char* name) {
  constexpr std::string_view kSpace = " \t\n\v\f\r";
  const char* raw = platform::RawEnvironmentVariable(name);
  if (raw == nullptr) return nullptr;
  const size_t start = std::string_view(raw).find_first_not_of(kSpace);
  if (start == std::string_view::npos) return "";
  const char* rest = raw + start;
  const size_t size = std::string_view(rest).find_last_not_of(kSpace) + 1;
  if (rest[size] == '\0') return rest;
  const char* trimmed = trimmed_values.Add({rest, size}).text;
  return trimmed != nullptr ? trimmed : rest;
}

const char* EnvironmentVariable(const char* name) {
  const char* value = EnvironmentVariableEvenIfEmpty(name);
  return value != nullptr && *value != '\0' ? value : nullptr;
}

bool IsSameWord(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, [](char a, char b) { return LowerCase(a) == LowerCase(b); });
}

std::optional<bool> AsSwitch(std::string_view word) {
  for (const char* on : {"1", "on", "yes", "true"}) {
    if (IsSameWord(word, on)) return true;
  }
  for (const char* off : {"0", "off", "no", "false", "none"}) {
    if (IsSameWord(word, off)) return false;
  }
  return std::nullopt;
}

void ComplainOnce(std::string_view line) {
  if (complaints.Add(line).is_new) Say("%.*s", static_cast<int>(line.size()), line.data());
}

void ComplainOfVariable(const char* name, std::string_view demand) {
  const char* value = EnvironmentVariable(name);
  TextBuffer line;
  line << name << " is '" << (value != nullptr ? value : "") << "', but " << demand;
  ComplainOnce(line.data());
}

}  // namespace clblast
