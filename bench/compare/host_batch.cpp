// These go through the functions' real types, since libffi would cost more than a small item does.
#include "compare/host_batch.hpp"

#include <memory>

namespace bench {
namespace {

using harness::BoundCall;
using harness::Problem;
using enum harness::Slot;

using Work = std::function<void()>;

bool IsLeft(const Problem& problem) { return problem.Is("side", clblast::Side::kLeft); }

// From the right, trsv would have to conjugate without transposing.
bool IsVectorSolve(const Problem& problem) {
  return problem.routine->IsSolve() && problem.alphas[0] == 1.0 &&
         problem[IsLeft(problem) ? "n" : "m"] == 1 &&
         (IsLeft(problem) || !problem.Is("ta", clblast::Transpose::kConjugate));
}

// Every argument as an array with an entry for each item, which is how the batch functions take them.
template <typename T>
class Batch {
 public:
  Batch(const harness::Library& library, const Problem& problem, const harness::HostPointers& operands)
      : library_(library),
        name_("cblas_" + BlasName(problem.routine->ItemRoutine(), problem.precision)),
        count_(static_cast<int>(problem.items())),
        layout_(static_cast<int>(problem["layout"])),
        group_sizes_(problem.routine->IsGroup() ? problem.items() : 1,
                     problem.routine->IsGroup() ? 1 : count_) {
    const std::vector<harness::Parameter> slots = problem.routine->Operands();
    for (size_t item = 0; item < problem.items(); ++item) {
      if (item < group_sizes_.size()) AddGroup(ItemOf(problem, item));
      for (const harness::Parameter& operand : slots) {
        const harness::Placement& placement = problem.operands[operand.slot];
        pointers_[operand.slot].push_back(reinterpret_cast<T*>(operands[operand.slot]) +
                                          placement.offsets[item]);
        strides_[operand.slot] = static_cast<int>(placement.stride);
      }
    }
  }

  // The work refers to this object. It is empty if the library lacks the function.
  [[nodiscard]] Work Bind(const Problem& problem, Way way) const {
    const std::string& routine = problem.routine->ItemRoutine().name;
    if (way == Way::kVectorLoop) return Trsv(problem);
    if (routine == "Gemm") return Gemm(way);
    if (routine == "Gemv") return Gemv(way);
    return routine == "Trsm" ? Trsm(way) : Axpy(way);
  }

 private:
  void AddGroup(const Problem& shape) {
    for (const auto& [name, number] : shape.numbers) numbers_[name].push_back(static_cast<int>(number));
    for (size_t slot = 0; slot < kSlotCount; ++slot)
      steps_[slot].push_back(static_cast<int>(shape.operands[slot].step));
    alphas_.push_back(static_cast<T>(shape.alphas[0].real()));
    betas_.push_back(static_cast<T>(shape.betas[0].real()));
  }

  // An argument of a loop's calls is one of these.
  struct PerGroup {
    const int* values;
    [[nodiscard]] int At(size_t /*item*/, size_t group) const { return values[group]; }
  };
  struct PerItem {
    T* const* values;
    [[nodiscard]] T* At(size_t item, size_t /*group*/) const { return values[item]; }
  };
  // CBLAS takes a complex scalar by address.
  struct Factor {
    const T* values;
    [[nodiscard]] auto At(size_t /*item*/, size_t group) const {
      if constexpr (std::is_floating_point_v<T>) {
        return values[group];
      } else {
        return &values[group];
      }
    }
  };
  struct Fixed {
    int value;
    [[nodiscard]] int At(size_t /*item*/, size_t /*group*/) const { return value; }
  };

  [[nodiscard]] PerGroup Number(const char* name) const { return {numbers_.at(name).data()}; }
  [[nodiscard]] PerGroup Step(harness::Slot slot) const { return {steps_[slot].data()}; }
  [[nodiscard]] PerItem Operand(harness::Slot slot) const { return {pointers_[slot].data()}; }
  [[nodiscard]] Fixed Stride(harness::Slot slot) const { return {strides_[slot]}; }
  [[nodiscard]] Factor Alpha() const { return {alphas_.data()}; }
  [[nodiscard]] Factor Beta() const { return {betas_.data()}; }

  template <typename... Arguments>
  [[nodiscard]] Work Call(const char* suffix, Arguments... arguments) const {
    auto* const function = reinterpret_cast<void (*)(Arguments...)>(library_.Symbol(name_ + suffix));
    return function == nullptr ? Work() : [=] { function(arguments...); };
  }

  template <typename... Arguments>
  [[nodiscard]] Work Loop(const std::string& name, Arguments... arguments) const {
    auto* const function = reinterpret_cast<void (*)(decltype(arguments.At(0, 0))...)>(library_.Symbol(name));
    if (function == nullptr) return {};
    return [=, count = static_cast<size_t>(count_), last_group = group_sizes_.size() - 1] {
      for (size_t item = 0; item < count; ++item) function(arguments.At(item, std::min(item, last_group))...);
    };
  }

  static int AsArray(Fixed argument) { return argument.value; }
  static auto AsArray(const auto& argument) { return argument.values; }

  template <typename... Arguments>
  [[nodiscard]] Work LoopOrBatch(Way way, Arguments... arguments) const {
    if (way == Way::kLoop) return Loop(name_, arguments...);
    return Call("_batch", AsArray(arguments)..., static_cast<int>(group_sizes_.size()), group_sizes_.data());
  }

  template <typename... Arguments>
  [[nodiscard]] Work Strided(Arguments... arguments) const {
    return Call("_batch_strided", arguments.At(0, 0)..., count_);
  }

  [[nodiscard]] Work Gemm(Way way) const {
    if (way == Way::kStridedBatch) {
      return Strided(Fixed{layout_}, Number("ta"), Number("tb"), Number("m"), Number("n"), Number("k"),
                     Alpha(), Operand(kA), Step(kA), Stride(kA), Operand(kB), Step(kB), Stride(kB), Beta(),
                     Operand(kC), Step(kC), Stride(kC));
    }
    return LoopOrBatch(way, Fixed{layout_}, Number("ta"), Number("tb"), Number("m"), Number("n"), Number("k"),
                       Alpha(), Operand(kA), Step(kA), Operand(kB), Step(kB), Beta(), Operand(kC), Step(kC));
  }

  [[nodiscard]] Work Gemv(Way way) const {
    if (way == Way::kStridedBatch) {
      return Strided(Fixed{layout_}, Number("ta"), Number("m"), Number("n"), Alpha(), Operand(kA), Step(kA),
                     Stride(kA), Operand(kX), Step(kX), Stride(kX), Beta(), Operand(kY), Step(kY),
                     Stride(kY));
    }
    return LoopOrBatch(way, Fixed{layout_}, Number("ta"), Number("m"), Number("n"), Alpha(), Operand(kA),
                       Step(kA), Operand(kX), Step(kX), Beta(), Operand(kY), Step(kY));
  }

  [[nodiscard]] Work Trsm(Way way) const {
    if (way == Way::kStridedBatch) {
      return Strided(Fixed{layout_}, Number("side"), Number("triangle"), Number("ta"), Number("diagonal"),
                     Number("m"), Number("n"), Alpha(), Operand(kA), Step(kA), Stride(kA), Operand(kB),
                     Step(kB), Stride(kB));
    }
    return LoopOrBatch(way, Fixed{layout_}, Number("side"), Number("triangle"), Number("ta"),
                       Number("diagonal"), Number("m"), Number("n"), Alpha(), Operand(kA), Step(kA),
                       Operand(kB), Step(kB));
  }

  [[nodiscard]] Work Trsv(const Problem& problem) const {
    using enum clblast::Transpose;
    const bool is_left = IsLeft(problem);
    const auto from_the_right = static_cast<int>(problem.Transposes("ta") ? kNo : kYes);
    const bool is_contiguous = is_left == problem.Is("layout", clblast::Layout::kColMajor);
    return Loop("cblas_" + BlasName(harness::FindRoutine("Trsv"), problem.precision), Fixed{layout_},
                Number("triangle"), Fixed{is_left ? static_cast<int>(problem["ta"]) : from_the_right},
                Number("diagonal"), Number(is_left ? "m" : "n"), Operand(kA), Step(kA), Operand(kB),
                Fixed{is_contiguous ? 1 : steps_[kB][0]});
  }

  [[nodiscard]] Work Axpy(Way way) const {
    if (way == Way::kStridedBatch)
      return Strided(Number("n"), Alpha(), Operand(kX), Step(kX), Stride(kX), Operand(kY), Step(kY),
                     Stride(kY));
    return LoopOrBatch(way, Number("n"), Alpha(), Operand(kX), Step(kX), Operand(kY), Step(kY));
  }

  const harness::Library& library_;
  std::string name_;
  int count_;
  int layout_;
  std::vector<int> group_sizes_;  // Items of one shape are one group.
  std::map<std::string, std::vector<int>> numbers_;
  std::vector<T> alphas_, betas_;
  std::array<std::vector<int>, kSlotCount> steps_;
  std::array<int, kSlotCount> strides_{};
  std::array<std::vector<T*>, kSlotCount> pointers_;
};

template <typename T>
std::optional<BoundCall> BindBatch(const harness::Library& library, const Problem& problem,
                                   const harness::HostPointers& operands, Way way) {
  const auto batch = std::make_shared<Batch<T>>(library, problem, operands);
  const Work work = batch->Bind(problem, way);
  if (!work) return std::nullopt;
  return BoundCall([batch, work] {
    work();
    return clblast::StatusCode::kSuccess;
  });
}

}  // namespace

std::vector<Way> WaysFor(const Problem& problem) {
  const harness::Routine& routine = *problem.routine;
  // Other libraries' functions of these names mean something else.
  if (routine.name == "Sum" || (routine.Is({"Max", "Min"}) && IsComplex(problem.precision))) return {};
  if (problem.precision == clblast::Precision::kHalf || !problem.other_types.empty()) return {};
  if (!routine.IsBatch()) return {Way::kOneCall};
  if (routine.IsGroup()) return {Way::kLoop, Way::kBatch};
  std::vector ways{Way::kLoop, Way::kBatch};
  const harness::Placement& last = problem.operands[routine.Operands().back().slot];
  if (last.offsets.back() == last.offset + (problem.items() - 1) * last.stride)
    ways.push_back(Way::kStridedBatch);
  if (IsVectorSolve(problem)) ways.push_back(Way::kVectorLoop);
  return ways;
}

std::string NameOf(Way way) {
  switch (way) {
    case Way::kLoop: return "loop";
    case Way::kVectorLoop: return "loop of trsv";
    case Way::kBatch: return "batch";
    case Way::kStridedBatch: return "batch_strided";
    default: return "";
  }
}

std::optional<BoundCall> BindOnHost(const harness::Library& library, const Problem& problem,
                                    const harness::HostPointers& operands, Way way) {
  if (way == Way::kOneCall) return library.BindCblas(problem, operands);
  switch (problem.precision) {
    case clblast::Precision::kSingle: return BindBatch<float>(library, problem, operands, way);
    case clblast::Precision::kDouble: return BindBatch<double>(library, problem, operands, way);
    case clblast::Precision::kComplexSingle:
      return BindBatch<clblast::Complex>(library, problem, operands, way);
    default: return BindBatch<clblast::DoubleComplex>(library, problem, operands, way);
  }
}

}  // namespace bench
