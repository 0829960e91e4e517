#include "stock/stock.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <initializer_list>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <unordered_map>

namespace clblast::stock {
namespace {

constexpr std::string_view kRoutineNames[] = {
    "Rotg",   "Rotmg",  "Rot",      "Rotm",        "Swap",        "Scal",
    "Copy",   "Axpy",   "Dot",      "Dotu",        "Dotc",        "Nrm2",
    "Asum",   "Sum",    "Amax",     "Amin",        "Max",         "Min",
    "Gemv",   "Gbmv",   "Hemv",     "Hbmv",        "Hpmv",        "Symv",
    "Sbmv",   "Spmv",   "Trmv",     "Tbmv",        "Tpmv",        "Trsv",
    "Tbsv",   "Tpsv",   "Ger",      "Geru",        "Gerc",        "Her",
    "Hpr",    "Her2",   "Hpr2",     "Syr",         "Spr",         "Syr2",
    "Spr2",   "Gemm",   "Symm",     "Hemm",        "Syrk",        "Herk",
    "Syr2k",  "Her2k",  "Trmm",     "Trsm",        "Had",         "Omatcopy",
    "Im2col", "Col2im", "Convgemm", "AxpyBatched", "GemmBatched", "GemmStridedBatched"};

constexpr std::string_view kCPrefix = "CLBlast";

using Name = std::array<char, 64>;

// How each interface spells an element type.
struct Spelling {
  const char* letter;
  const char* letters_if_result_is_real;
  const char* mangled_real;
  bool is_complex = false;
};

Spelling SpellingOf(Precision element) {
  switch (element) {
    case Precision::kHalf: return {.letter = "H", .letters_if_result_is_real = "H", .mangled_real = "t"};
    case Precision::kDouble: return {.letter = "D", .letters_if_result_is_real = "D", .mangled_real = "d"};
    case Precision::kComplexSingle:
      return {.letter = "C", .letters_if_result_is_real = "Sc", .mangled_real = "f", .is_complex = true};
    case Precision::kComplexDouble:
      return {.letter = "Z", .letters_if_result_is_real = "Dz", .mangled_real = "d", .is_complex = true};
    default: return {.letter = "S", .letters_if_result_is_real = "S", .mangled_real = "f"};
  }
}

char Lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool IsAmong(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// As CLBlastSaxpyBatched, CLBlastiZamax or CLBlastScnrm2.
Name CName(std::string_view routine, const Spelling& type) {
  const char* index = IsAmong(routine, {"Amax", "Amin", "Max", "Min"}) ? "i" : "";
  const char* letters =
      IsAmong(routine, {"Nrm2", "Asum", "Sum"}) ? type.letters_if_result_is_real : type.letter;
  const char* suffix = routine == "Gemm" ? "WithTempBuffer" : "";
  Name name{};
  std::snprintf(name.data(), name.size(), "CLBlast%s%s%c%.*s%s", index, letters, Lowered(routine.front()),
                static_cast<int>(routine.size() - 1), routine.data() + 1, suffix);
  return name;
}

// Whether template arguments, mangled, begin with this type. The namespace of complex varies with the C++
// library.
bool StartsWithType(std::string_view arguments, std::string_view real, bool is_complex) {
  if (is_complex) {
    constexpr std::string_view kComplex = "7complexI";
    const size_t found = arguments.find(kComplex);
    if (found == std::string_view::npos) return false;
    arguments.remove_prefix(found + kComplex.size());
  }
  return arguments.starts_with(real);
}

// A mangled name is the namespace, the name's length, the name, and then "E", or "I" and template arguments.
// `is_wanted` is given what follows that letter.
template <typename Predicate>
const char* MangledName(std::string_view all, std::string_view name, char letter,
                        const Predicate& is_wanted) {
  Name prefix{};
  const int size = static_cast<int>(name.size());
  std::snprintf(prefix.data(), prefix.size(), "_ZN7clblast%d%.*s%c", size, size, name.data(), letter);
  const std::string_view wanted = prefix.data();
  for (size_t start = all.find(wanted); start != std::string_view::npos;
       start = all.find(wanted, start + 1)) {
    if (is_wanted(std::string_view(all.data() + start + wanted.size()))) return all.data() + start;
  }
  return nullptr;
}

const char* MangledFunction(std::string_view all, std::string_view name) {
  return MangledName(all, name, 'E', [](std::string_view /*parameters*/) { return true; });
}

}  // namespace

bool IsRoutineName(std::string_view name) {
  return std::any_of(std::begin(kRoutineNames), std::end(kRoutineNames), [&](std::string_view routine) {
    return std::equal(name.begin(), name.end(), routine.begin(), routine.end(),
                      [](char a, char b) { return Lowered(a) == Lowered(b); });
  });
}

const char* Library::Load(const char* path) {
  if (const char* problem = library_.Load(path)) return problem;
  symbol_names_ = library_.SymbolNames("CLBlastClearCache");
  const char* problem = nullptr;
  if (library_.Find("CLBlastLastError") != nullptr) {
    problem = "it is clblast-expected, not stock CLBlast";
  } else if (FindFunction("CLBlastClearCache") == nullptr) {
    problem = "it is not a CLBlast library";
  }
  if (problem != nullptr) {
    symbol_names_ = {};
    library_.Unload();
  }
  return problem;
}

void* Library::Routine(std::string_view name, Precision element) const {
  const Spelling type = SpellingOf(element);
  if (!platform::kSymbolsAreInterposed) return library_.Find(CName(name, type).data());
  // These are named by the real type, though their data is complex.
  const bool is_named_complex = type.is_complex && !IsAmong(name, {"Her", "Hpr", "Herk"});
  const char* symbol = MangledName(symbol_names_, name, 'I', [&](std::string_view arguments) {
    return StartsWithType(arguments, type.mangled_real, is_named_complex);
  });
  return symbol != nullptr ? library_.Find(symbol) : nullptr;
}

void* Library::FindFunction(const char* c_name) const {
  if (!platform::kSymbolsAreInterposed) return library_.Find(c_name);
  const char* symbol = MangledFunction(symbol_names_, c_name + kCPrefix.size());
  return symbol != nullptr ? library_.Find(symbol) : nullptr;
}

StatusCode Library::ClearCache() const { return Call(FindFunction("CLBlastClearCache")); }

StatusCode Library::FillCache(cl_device_id device) const {
  void* function = FindFunction("CLBlastFillCache");
  return function != nullptr ? Call(function, device) : StatusCode::kNotImplemented;
}

StatusCode Library::OverrideParameters(cl_device_id device, const std::string& kernel, Precision precision,
                                       const std::unordered_map<std::string, size_t>& parameters) const {
  // The mangled name spells out the C++ library's types. So if ours shadows it, stock understands our map; if
  // not, its C function is safe.
  const char* symbol = MangledFunction(symbol_names_, "OverrideParameters");
  if (symbol != nullptr && library_.IsShadowed(symbol)) {
    return reinterpret_cast<decltype(&clblast::OverrideParameters)>(library_.Find(symbol))(
        device, kernel, precision, parameters);
  }
  void* function = library_.Find("CLBlastOverrideParameters");
  if (function == nullptr) return StatusCode::kNotImplemented;
  const std::unique_ptr<const char*[]> names(new (std::nothrow) const char*[parameters.size()]);
  const std::unique_ptr<size_t[]> values(new (std::nothrow) size_t[parameters.size()]);
  if (!names || !values) return StatusCode::kOpenCLOutOfHostMemory;
  size_t count = 0;
  for (const auto& [name, value] : parameters) {
    names[count] = name.c_str();
    values[count++] = value;
  }
  return Call(function, device, kernel.c_str(), precision, count, names.get(), values.get());
}

}  // namespace clblast::stock
