#include "stock/stock.hpp"

#include <dlfcn.h>
#include <strings.h>

#include <array>
#include <charconv>

#include "text/stock.hpp"

namespace clblast::stock {
namespace {

// A mangled name is the namespace, the name's length, the name, and then its template arguments or an "E".
struct Symbol {
  std::string_view whole, name, continuation;
};

template <typename Predicate>
Symbol FindSymbol(const Predicate& is_wanted) {
  constexpr std::string_view kNamespace = "_ZN7clblast";
  const std::string_view all = text::symbols;
  for (size_t start = all.find(kNamespace); start != std::string_view::npos;
       start = all.find(kNamespace, start + 1)) {
    const std::string_view whole = all.substr(start, all.find('\n', start) - start);
    size_t length = 0;
    const char* name = std::from_chars(whole.begin() + kNamespace.size(), whole.end(), length).ptr;
    const Symbol symbol{whole, {name, length}, {name + length, whole.end()}};
    if (is_wanted(symbol)) return symbol;
  }
  return {};
}

}  // namespace

bool IsRoutineName(std::string_view name) {
  const auto is_named = [&](const Symbol& symbol) {
    return symbol.whole.find("_cl_event") != std::string_view::npos && symbol.name.size() == name.size() &&
           strncasecmp(symbol.name.data(), name.data(), name.size()) == 0;
  };
  return !FindSymbol(is_named).whole.empty();
}

const char* Library::Load(const char* path) {
  // Local, because it has our SONAME and our names.
  handle_ = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) return dlerror();
  const char* problem = nullptr;
  if (dlsym(handle_, "CLBlastLastError") != nullptr) problem = "it is clblast-expected, not stock CLBlast";
  if (problem == nullptr && Function("ClearCache") == nullptr) problem = "it is not a CLBlast library";
  if (problem != nullptr) {
    dlclose(handle_);
    handle_ = nullptr;
  }
  return problem;
}

void* Library::Routine(std::string_view name, Precision element) const {
  const bool is_double = element == Precision::kDouble || element == Precision::kComplexDouble;
  if (element == Precision::kHalf) return Find(name, "It");
  if (element == Precision::kComplexSingle || element == Precision::kComplexDouble) {
    if (void* function = Find(name, is_double ? "ISt7complexId" : "ISt7complexIf")) return function;
  }
  // Her, Hpr and Herk are named by the real type, though their data is complex.
  return Find(name, is_double ? "Id" : "If");
}

void* Library::Function(std::string_view name) const { return Find(name, "E"); }

void* Library::Find(std::string_view name, std::string_view continuation) const {
  const Symbol found =
      FindSymbol([&](const Symbol& s) { return s.name == name && s.continuation.starts_with(continuation); });
  std::array<char, 512> terminated{};
  found.whole.copy(terminated.data(), terminated.size() - 1);
  return found.whole.empty() ? nullptr : dlsym(handle_, terminated.data());
}

}  // namespace clblast::stock
