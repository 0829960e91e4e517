#include "harness/library.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "harness/expected.hpp"

namespace harness {
namespace {

ffi_type* ScalarType(Precision precision) {
  static ffi_type* floats[] = {&ffi_type_float, &ffi_type_float, nullptr};
  static ffi_type* doubles[] = {&ffi_type_double, &ffi_type_double, nullptr};
  static ffi_type float_pair{8, 4, FFI_TYPE_STRUCT, floats};
  static ffi_type double_pair{16, 8, FFI_TYPE_STRUCT, doubles};
  if (precision == Precision::kHalf) return &ffi_type_ushort;
  if (IsComplex(precision)) return IsDouble(precision) ? &double_pair : &float_pair;
  return IsDouble(precision) ? &ffi_type_double : &ffi_type_float;
}

Precision RealOf(Precision precision) {
  if (!IsComplex(precision)) return precision;
  return IsDouble(precision) ? Precision::kDouble : Precision::kSingle;
}

std::vector<char> Encode(Precision precision, const std::vector<Scalar>& values) {
  Array array(precision, values.size() * StoredBytes(precision));
  for (size_t i = 0; i < values.size(); ++i) array.Set(i, values[i]);
  return array.bytes;
}

const std::vector<Scalar>& ScalarsOf(const Problem& problem, const Parameter& parameter) {
  return parameter.name == "alpha" ? problem.alphas : problem.betas;
}

std::string CName(const Routine& routine, Precision precision) {
  std::string name = BlasName(routine, precision);
  char& letter = name[routine.IsSearch() ? 1 : 0];
  letter = static_cast<char>(std::toupper(letter));
  return "CLBlast" + name;
}

std::string CppName(const Routine& routine, Precision precision) {
  const Precision type = routine.Is({"Her", "Hpr", "Herk"}) ? RealOf(precision) : precision;
  std::string argument = IsDouble(type) ? "d" : "f";
  if (type == Precision::kHalf) argument = "t";
  if (IsComplex(type)) argument = "St7complexI" + argument;
  return MangledName(routine.name, "I" + argument);
}

void AddOperand(BoundCall& call, const Parameter& parameter, const Placement& placement, cl_mem buffer) {
  call.AddPointer(buffer);
  if (parameter.kind == Parameter::kBatched) {
    const auto* first = reinterpret_cast<const char*>(placement.offsets.data());
    call.AddArray({first, first + placement.offsets.size() * sizeof(size_t)});
  } else {
    call.AddSize(placement.offset);
  }
  if (parameter.kind != Parameter::kPlace) call.AddSize(placement.step);
  if (parameter.kind == Parameter::kStrided) call.AddSize(placement.stride);
}

// CBLAS takes the lowest address of a vector that runs backwards.
size_t LowestPosition(const Problem& problem, Slot slot) {
  const Placement& placement = problem.operands[slot];
  size_t lowest = placement.offset;
  if (static_cast<std::ptrdiff_t>(placement.step) < 0) {
    ForEachElement(problem, slot,
                   [&](const Element& element) { lowest = std::min(lowest, element.position); });
  }
  return lowest;
}

// Reference CBLAS calls the Fortran names, and in the program's namespace those would be our own CBLAS
// library's.
void* Open(const std::string& path) {
  if (path == REFERENCE_BLAS_FILE) return dlmopen(LM_ID_NEWLM, path.c_str(), RTLD_NOW);
  return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
}

}  // namespace

std::string MangledName(const std::string& name, const std::string& continuation) {
  static const std::vector<std::string> kSymbols = [] {
    std::ifstream file(PUBLIC_SYMBOLS_FILE);
    return std::vector<std::string>(std::istream_iterator<std::string>(file), {});
  }();
  const std::string prefix = "_ZN7clblast" + std::to_string(name.size()) + name + continuation;
  const auto found =
      std::ranges::find_if(kSymbols, [&](const std::string& symbol) { return symbol.starts_with(prefix); });
  if (found == kSymbols.end()) throw std::runtime_error("no public symbol starts with " + prefix);
  return *found;
}

void BoundCall::Add(ffi_type* type, const void* value) {
  const auto* first = static_cast<const char*>(value);
  types_.push_back(type);
  values_.push_back(kept_.emplace_back(first, first + type->size).data());
}

void BoundCall::AddScalar(Precision precision, Scalar value) {
  Add(ScalarType(precision), Encode(precision, {value}).data());
}

void BoundCall::Seal(ffi_type* return_type, void* result) {
  result_ = result;
  if (ffi_prep_cif(&description_, FFI_DEFAULT_ABI, types_.size(), return_type, types_.data()) != FFI_OK) {
    throw std::runtime_error("libffi cannot make this call");
  }
}

clblast::StatusCode BoundCall::operator()() {
  if (whole_) return whole_();
  ffi_arg returned = 0;
  // libffi replaces the entries of structs with pointers to its own stack, so it gets a copy.
  std::array<void*, 24> values{};
  std::ranges::copy(values_, values.begin());
  ffi_call(&description_, FFI_FN(function_), &returned, values.data());
  if (result_ == nullptr) return static_cast<clblast::StatusCode>(returned);
  std::memcpy(result_, &returned, description_.rtype->size);
  return clblast::StatusCode::kSuccess;
}

Library::Library(const std::string& path) : path_(path), handle_(Open(path)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

void* Library::Symbol(const std::string& name) const { return dlsym(handle_, name.c_str()); }

void* Library::Function(const Routine& routine, Precision precision, Interface interface) const {
  const std::string name =
      interface == Interface::kC ? CName(routine, precision) : CppName(routine, precision);
  void* function = Symbol(name);
  if (function == nullptr) throw std::runtime_error(path_ + " has no " + name);
  return function;
}

BoundCall Library::Bind(const Problem& problem, Interface interface, const Buffers& buffers,
                        cl_command_queue* queue, cl_event* event) const {
  if (interface == Interface::kExpected || !problem.IsClassic())
    return BindExpected(*this, problem, buffers, queue, event);
  BoundCall call(Function(*problem.routine, problem.precision, interface));
  for (const Parameter& parameter : problem.routine->parameters) {
    switch (parameter.kind) {
      case Parameter::kEnum: call.AddInt(static_cast<int>(problem[parameter.name])); break;
      case Parameter::kSize: call.AddSize(problem[parameter.name]); break;
      case Parameter::kScalar: call.AddScalar(problem.precision, ScalarsOf(problem, parameter)[0]); break;
      case Parameter::kRealScalar:
        call.AddScalar(RealOf(problem.precision), ScalarsOf(problem, parameter)[0]);
        break;
      case Parameter::kScalarArray:
        call.AddArray(Encode(problem.precision, ScalarsOf(problem, parameter)));
        break;
      default: AddOperand(call, parameter, problem.operands[parameter.slot], buffers[parameter.slot]);
    }
  }
  call.AddPointer(queue);
  call.AddPointer(event);
  if (interface == Interface::kCpp && problem.routine->name == "Gemm") call.AddPointer(nullptr);
  call.Seal(&ffi_type_sint);
  return call;
}

std::optional<BoundCall> Library::BindCblas(const Problem& problem, Data& data) const {
  HostPointers operands{};
  for (size_t slot = 0; slot < kSlotCount; ++slot) operands[slot] = data[slot].bytes.data();
  return BindCblas(problem, operands);
}

std::optional<BoundCall> Library::BindCblas(const Problem& problem, const HostPointers& operands) const {
  const Routine& routine = *problem.routine;
  const Precision precision = problem.precision;
  const bool returns_through_pointer = routine.Is({"Dotu", "Dotc"});
  void* function = Symbol("cblas_" + BlasName(routine, precision) + (returns_through_pointer ? "_sub" : ""));
  if (function == nullptr) return std::nullopt;

  const auto at = [&](Slot slot, size_t position) {
    return operands[slot] + position * StoredBytes(precision);
  };
  BoundCall call(function);
  for (const Parameter& parameter : routine.parameters) {
    if (parameter.is_operand()) {
      if (routine.IsReduction() && parameter.is_output) continue;
      call.AddPointer(at(parameter.slot, LowestPosition(problem, parameter.slot)));
      if (parameter.kind == Parameter::kOperand)
        call.AddInt(static_cast<int>(problem.operands[parameter.slot].step));
    } else if (parameter.kind == Parameter::kEnum || parameter.kind == Parameter::kSize) {
      const bool is_renumbered =
          parameter.name == "mode" && problem.Is("mode", clblast::KernelMode::kCrossCorrelation);
      call.AddInt(is_renumbered ? 141 : static_cast<int>(problem[parameter.name]));
    } else if (parameter.kind == Parameter::kScalar && IsComplex(precision)) {
      call.AddArray(Encode(precision, ScalarsOf(problem, parameter)));
    } else {
      call.AddScalar(RealOf(precision), ScalarsOf(problem, parameter)[0]);
    }
  }
  const size_t result = problem.operands[kC].offset;
  if (returns_through_pointer) call.AddPointer(at(kC, result));
  if (!routine.IsReduction() || returns_through_pointer) {
    call.Seal(&ffi_type_void);
  } else if (routine.IsSearch()) {
    call.Seal(&ffi_type_uint, operands[kC] + result * sizeof(cl_uint));
  } else {
    call.Seal(ScalarType(RealOf(precision)), at(kC, result));
  }
  return call;
}

}  // namespace harness
