#include "harness/catalog.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace harness {
namespace {

// A word is an optional "*" for an output, a name, and a mark: "." no step, "[]" one per item, "+" with a
// stride, "!" a real scalar.
Parameter ParseParameter(std::string word) {
  const bool is_output = word.starts_with('*');
  word.erase(0, is_output ? 1 : 0);
  const size_t mark_start = std::min(word.find_first_of(".[+!"), word.size());
  const std::string name = word.substr(0, mark_start);
  const std::string mark = word.substr(mark_start);
  if (const size_t slot = std::string_view("abcxyz").find(name); name.size() == 1 && slot < kSlotCount) {
    Parameter::Kind kind = Parameter::kOperand;
    if (mark == ".") kind = Parameter::kPlace;
    if (mark == "[]") kind = Parameter::kBatched;
    if (mark == "+") kind = Parameter::kStrided;
    return {kind, name, static_cast<Slot>(slot), is_output};
  }
  if (name == "alpha" || name == "beta") {
    if (mark == "[]") return {Parameter::kScalarArray, name};
    return {mark == "!" ? Parameter::kRealScalar : Parameter::kScalar, name};
  }
  for (const char* choice : {"layout", "side", "triangle", "ta", "tb", "diagonal", "mode"}) {
    if (name == choice) return {Parameter::kEnum, name};
  }
  return {Parameter::kSize, name};
}

Routine Make(const char* name, char level, std::string_view letters, const std::string& signature) {
  Routine routine{name, level, {}, {}};
  for (const Precision precision : clblast::kPrecisions) {
    if (letters.find(Letter(precision)) != std::string_view::npos) routine.precisions.push_back(precision);
  }
  std::istringstream words(signature);
  for (std::string word; words >> word;) routine.parameters.push_back(ParseParameter(word));
  return routine;
}

}  // namespace

const std::vector<Routine>& Catalog() {
  static const std::string kConvolution =
      "mode channels height width kernel_h kernel_w pad_h pad_w stride_h stride_w dilation_h dilation_w";
  static const std::vector<Routine> kRoutines = {
      Make("Rot", '1', "sd", "n *x *y alpha beta"),
      Make("Rotm", '1', "sd", "n *x *y z."),
      Make("Swap", '1', "sdczh", "n *x *y"),
      Make("Scal", '1', "sdczh", "n alpha *x"),
      Make("Copy", '1', "sdczh", "n x *y"),
      Make("Axpy", '1', "sdczh", "n alpha x *y"),
      Make("Dot", '1', "sdh", "n *c. x y"),
      Make("Dotu", '1', "cz", "n *c. x y"),
      Make("Dotc", '1', "cz", "n *c. x y"),
      Make("Nrm2", '1', "sdczh", "n *c. x"),
      Make("Asum", '1', "sdczh", "n *c. x"),
      Make("Sum", '1', "sdczh", "n *c. x"),
      Make("Amax", '1', "sdczh", "n *c. x"),
      Make("Amin", '1', "sdczh", "n *c. x"),
      Make("Max", '1', "sdczh", "n *c. x"),
      Make("Min", '1', "sdczh", "n *c. x"),
      Make("Gemv", '2', "sdczh", "layout ta m n alpha a x beta *y"),
      Make("Gbmv", '2', "sdczh", "layout ta m n kl ku alpha a x beta *y"),
      Make("Symv", '2', "sdh", "layout triangle n alpha a x beta *y"),
      Make("Hemv", '2', "cz", "layout triangle n alpha a x beta *y"),
      Make("Sbmv", '2', "sdh", "layout triangle n k alpha a x beta *y"),
      Make("Hbmv", '2', "cz", "layout triangle n k alpha a x beta *y"),
      Make("Spmv", '2', "sdh", "layout triangle n alpha a. x beta *y"),
      Make("Hpmv", '2', "cz", "layout triangle n alpha a. x beta *y"),
      Make("Trmv", '2', "sdczh", "layout triangle ta diagonal n a *x"),
      Make("Trsv", '2', "sdcz", "layout triangle ta diagonal n a *x"),
      Make("Tbmv", '2', "sdczh", "layout triangle ta diagonal n k a *x"),
      Make("Tbsv", '2', "sdcz", "layout triangle ta diagonal n k a *x"),
      Make("Tpmv", '2', "sdczh", "layout triangle ta diagonal n a. *x"),
      Make("Tpsv", '2', "sdcz", "layout triangle ta diagonal n a. *x"),
      Make("Ger", '2', "sdh", "layout m n alpha x y *a"),
      Make("Geru", '2', "cz", "layout m n alpha x y *a"),
      Make("Gerc", '2', "cz", "layout m n alpha x y *a"),
      Make("Syr", '2', "sdh", "layout triangle n alpha x *a"),
      Make("Her", '2', "cz", "layout triangle n alpha! x *a"),
      Make("Spr", '2', "sdh", "layout triangle n alpha x *a."),
      Make("Hpr", '2', "cz", "layout triangle n alpha! x *a."),
      Make("Syr2", '2', "sdh", "layout triangle n alpha x y *a"),
      Make("Her2", '2', "cz", "layout triangle n alpha x y *a"),
      Make("Spr2", '2', "sdh", "layout triangle n alpha x y *a."),
      Make("Hpr2", '2', "cz", "layout triangle n alpha x y *a."),
      Make("Gemm", '3', "sdczh", "layout ta tb m n k alpha a b beta *c"),
      Make("Symm", '3', "sdczh", "layout side triangle m n alpha a b beta *c"),
      Make("Hemm", '3', "cz", "layout side triangle m n alpha a b beta *c"),
      Make("Syrk", '3', "sdczh", "layout triangle ta n k alpha a beta *c"),
      Make("Herk", '3', "cz", "layout triangle ta n k alpha! a beta! *c"),
      Make("Syr2k", '3', "sdczh", "layout triangle ta n k alpha a b beta *c"),
      Make("Her2k", '3', "cz", "layout triangle ta n k alpha a b beta! *c"),
      Make("Trmm", '3', "sdczh", "layout side triangle ta diagonal m n alpha a *b"),
      Make("Trsm", '3', "sdcz", "layout side triangle ta diagonal m n alpha a *b"),
      Make("Had", 'x', "sdczh", "n alpha x y beta *z"),
      Make("Omatcopy", 'x', "sdczh", "layout ta m n alpha a *b"),
      Make("Im2col", 'x', "sdczh", kConvolution + " a. *b."),
      Make("Col2im", 'x', "sdczh", kConvolution + " b. *a."),
      Make("Convgemm", 'x', "sdh", kConvolution + " num_kernels batch_count a. b. *c."),
      Make("AxpyBatched", 'x', "sdczh", "n alpha[] x[] *y[] batch_count"),
      Make("GemmBatched", 'x', "sdczh", "layout ta tb m n k alpha[] a[] b[] beta[] *c[] batch_count"),
      Make("GemmStridedBatched", 'x', "sdczh", "layout ta tb m n k alpha a+ b+ beta *c+ batch_count"),
  };
  return kRoutines;
}

const std::vector<Routine>& WholeCatalog() {
  static const std::vector<Routine> kRoutines = [] {
    std::vector<Routine> routines = Catalog();
    for (Routine routine : {
             Make("Axpby", '1', "sdczh", "n alpha x beta *y"),
             Make("Fill", '1', "sdczh", "n alpha *x"),
             Make("FillMatrix", 'x', "sdczh", "layout m n alpha *a"),
             Make("GemvBatched", 'x', "sdczh", "layout ta m n alpha[] a[] x[] beta[] *y[] batch_count"),
             Make("GemvStridedBatched", 'x', "sdczh", "layout ta m n alpha a+ x+ beta *y+ batch_count"),
             Make("TrsmBatched", 'x', "sdcz",
                  "layout side triangle ta diagonal m n alpha[] a[] *b[] batch_count"),
             Make("TrsmStridedBatched", 'x', "sdcz",
                  "layout side triangle ta diagonal m n alpha a+ *b+ batch_count"),
             // See DrawMembers.
             Make("GemmGrouped", 'x', "sdczh",
                  "layout ta tb least most seed alpha[] a[] b[] beta[] *c[] batch_count"),
         }) {
      routine.is_classic = false;
      routines.push_back(routine);
    }
    return routines;
  }();
  return kRoutines;
}

const Routine& FindRoutine(std::string_view name) {
  const auto found = std::ranges::find(WholeCatalog(), name, &Routine::name);
  if (found == WholeCatalog().end()) throw std::invalid_argument("no routine is called " + std::string(name));
  return *found;
}

const Parameter* Routine::Find(std::string_view parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

bool Routine::Is(std::initializer_list<std::string_view> names) const {
  return std::ranges::find(names, name) != names.end();
}

std::vector<Parameter> Routine::Operands() const {
  std::vector<Parameter> operands;
  std::ranges::copy_if(parameters, std::back_inserter(operands), &Parameter::is_operand);
  return operands;
}

const Routine& Routine::ItemRoutine() const {
  // Its name goes on with "Batched", "StridedBatched" or "Grouped".
  return IsBatch() ? FindRoutine(name.substr(0, name.find_first_of("BGS", 1))) : *this;
}

bool Routine::Mixes() const {
  return ItemRoutine().Is({"Copy", "Dot", "Fill", "Gemv", "Gbmv", "Symv", "Sbmv", "Spmv", "Gemm", "Symm",
                           "Syrk", "Omatcopy", "FillMatrix"});
}

char Letter(Precision precision) {
  return static_cast<char>(std::tolower(clblast::TypeOf(precision).letter));
}

std::string BlasName(const Routine& routine, Precision precision) {
  std::string prefix(1, Letter(precision));
  if (routine.IsSearch()) prefix = "i" + prefix;
  if (routine.Is({"Nrm2", "Asum", "Sum"}) && IsComplex(precision))
    prefix = (IsDouble(precision) ? "d" : "s") + prefix;
  return prefix + static_cast<char>(std::tolower(routine.name[0])) + routine.name.substr(1);
}

}  // namespace harness
