#include "harness/problem.hpp"

#include <algorithm>

namespace harness {
namespace {

using clblast::Diagonal;
using clblast::Layout;
using clblast::Side;
using clblast::Triangle;

struct Shape {
  enum Storage { kVector, kDense, kBand, kPacked };
  Storage storage;
  size_t rows, cols = 1;
  size_t below = SIZE_MAX / 2, above = SIZE_MAX / 2;
};

Shape Dense(size_t rows, size_t cols, bool transposed = false) {
  return {Shape::kDense, transposed ? cols : rows, transposed ? rows : cols};
}

Shape Triangular(const Problem& p, Shape::Storage storage, size_t n) {
  const size_t band = storage == Shape::kBand ? p["k"] : n;
  const bool is_upper = p.Is("triangle", Triangle::kUpper);
  return {storage, n, n, is_upper ? 0 : band, is_upper ? band : 0};
}

Shape ConvolutionShape(const Problem& p, Slot slot) {
  const size_t images = std::max<size_t>(1, p["batch_count"]);
  const size_t outputs = p.Outputs("height", "h") * p.Outputs("width", "w");
  const size_t taps = p["channels"] * p["kernel_h"] * p["kernel_w"];
  if (slot == kA) return {Shape::kVector, images * p["channels"] * p["height"] * p["width"]};
  if (slot == kB)
    return {Shape::kVector, taps * (p.routine->Has("num_kernels") ? p["num_kernels"] : outputs)};
  return {Shape::kVector, images * p["num_kernels"] * outputs};
}

Shape Level2Shape(const Problem& p, Slot slot) {
  const Routine& r = p.routine->ItemRoutine();
  if (slot != kA) {
    const bool x_is_long_as_a_column = !r.Has("ta") || p.Transposes("ta");
    return {Shape::kVector, r.Has("m") && (slot == kX) == x_is_long_as_a_column ? p["m"] : p["n"]};
  }
  if (r.Has("kl")) return {Shape::kBand, p["m"], p["n"], p["kl"], p["ku"]};
  if (r.Has("m")) return Dense(p["m"], p["n"]);
  if (r.Find("a")->kind == Parameter::kPlace) return Triangular(p, Shape::kPacked, p["n"]);
  return Triangular(p, r.Has("k") ? Shape::kBand : Shape::kDense, p["n"]);
}

Shape ShapeOf(const Problem& p, Slot slot) {
  const Routine& r = p.routine->ItemRoutine();
  const size_t m = p["m"];
  const size_t n = p["n"];
  const size_t k = p["k"];
  if (r.Has("mode")) return ConvolutionShape(p, slot);
  if (r.level == '2') return Level2Shape(p, slot);
  if (r.IsReduction() && slot == kC) return {Shape::kVector, 1};
  if (slot >= kX) return {Shape::kVector, r.name == "Rotm" && slot == kZ ? 5 : n};
  if (r.Has("side"))
    return slot == kA ? Triangular(p, Shape::kDense, p.Is("side", Side::kLeft) ? m : n) : Dense(m, n);
  if (r.Has("triangle"))
    return slot == kC ? Triangular(p, Shape::kDense, n) : Dense(n, k, p.Transposes("ta"));
  if (r.Is({"Omatcopy", "FillMatrix"})) return Dense(m, n, slot == kB && p.Transposes("ta"));
  if (slot == kA) return Dense(m, k, p.Transposes("ta"));
  return slot == kB ? Dense(k, n, p.Transposes("tb")) : Dense(m, n);
}

// A row-major matrix is stored as its transpose is in column-major.
Shape AsColumnMajor(const Problem& p, Shape shape) {
  if (shape.storage == Shape::kVector || !p.Is("layout", Layout::kRowMajor)) return shape;
  return {shape.storage, shape.cols, shape.rows, shape.above, shape.below};
}

size_t Inner(const Shape& s) { return s.storage == Shape::kBand ? s.below + s.above + 1 : s.rows; }

size_t PositionIn(const Shape& s, size_t step, size_t i, size_t j) {
  switch (s.storage) {
    case Shape::kVector: return i * step;
    case Shape::kDense: return i + j * step;
    case Shape::kBand: return s.above + i - j + j * step;
    default: return s.below == 0 ? i + j * (j + 1) / 2 : i + j * (2 * s.rows - j - 1) / 2;
  }
}

bool IsBackwards(size_t step) { return static_cast<std::ptrdiff_t>(step) < 0; }

// Elements from an item's offset to its end.
size_t Extent(const Shape& s, size_t step) {
  if (s.rows == 0 || s.cols == 0) return 0;
  if (s.storage == Shape::kVector) return IsBackwards(step) ? 1 : (s.rows - 1) * step + 1;
  return s.storage == Shape::kPacked ? s.rows * (s.rows + 1) / 2 : step * (s.cols - 1) + Inner(s);
}

// It is not yet placed.
Problem MemberOf(const Problem& group, size_t item) {
  Problem member{.routine = &group.routine->ItemRoutine(),
                 .precision = group.precision,
                 .numbers = group.members[item],
                 .alphas = {},
                 .betas = {},
                 .operands = {}};
  member.numbers["layout"] = group["layout"];
  return member;
}

size_t StepOfMember(const Problem& member, Slot slot, size_t group_step) {
  const size_t spare = LeastStep(member, slot) - 1;
  return std::min(group_step, SIZE_MAX - spare) + spare;
}

// From each item's offset to its end.
std::vector<size_t> Extents(const Problem& p, Slot slot, size_t step) {
  if (!p.routine->IsGroup()) return std::vector(p.items(), Extent(AsColumnMajor(p, ShapeOf(p, slot)), step));
  std::vector<size_t> extents;
  for (size_t item = 0; item < p.items(); ++item) {
    const Problem member = MemberOf(p, item);
    extents.push_back(Extent(AsColumnMajor(member, ShapeOf(member, slot)), StepOfMember(member, slot, step)));
  }
  return extents;
}

}  // namespace

Precision Problem::Type(Slot slot) const {
  const auto found = other_types.find(slot);
  return found == other_types.end() ? precision : found->second;
}

bool Problem::IsClassic() const {
  return routine->is_classic && other_types.empty() && memories == Memories{};
}

Precision OutputType(const Problem& problem) {
  return problem.Type(std::ranges::find_if(problem.routine->parameters, &Parameter::is_output)->slot);
}

Problem ItemOf(const Problem& batch, size_t item) {
  const bool is_group = batch.routine->IsGroup();
  Problem one = is_group ? MemberOf(batch, item)
                         : Problem{.routine = &batch.routine->ItemRoutine(),
                                   .precision = batch.precision,
                                   .numbers = batch.numbers,
                                   .alphas = {},
                                   .betas = {},
                                   .operands = {}};
  one.alphas = {batch.alphas[item]};
  one.betas = {batch.betas[item]};
  one.other_types = batch.other_types;
  one.memories = batch.memories;
  for (const Parameter& operand : one.routine->Operands()) {
    const Placement& all = batch.operands[operand.slot];
    one.operands[operand.slot] = {.offset = all.offsets[item],
                                  .step = is_group ? StepOfMember(one, operand.slot, all.step) : all.step,
                                  .stride = 0,
                                  .offsets = {all.offsets[item]}};
  }
  return one;
}

size_t Problem::operator[](std::string_view name) const {
  const auto found = numbers.find(name);
  return found == numbers.end() ? 0 : found->second;
}

size_t Problem::Outputs(const std::string& pixels, const std::string& axis) const {
  const Problem& p = *this;
  const size_t span = p["dilation_" + axis] * (p["kernel_" + axis] - 1) + 1;
  const size_t padded = p[pixels] + 2 * p["pad_" + axis];
  return span > padded ? 1 : (padded - span) / p["stride_" + axis] + 1;
}

EnumValues ValuesOf(std::string_view parameter) {
  if (parameter == "layout") return {101, "rc"};
  if (parameter == "triangle") return {121, "ul"};
  if (parameter == "diagonal") return {131, "nu"};
  if (parameter == "side") return {141, "lr"};
  if (parameter == "mode") return {151, "xc"};
  return {111, "ntc"};
}

void ForEachElement(const Problem& problem, Slot slot, const std::function<void(const Element&)>& visit) {
  if (problem.routine->IsGroup()) {
    for (size_t item = 0; item < problem.items(); ++item) {
      ForEachElement(ItemOf(problem, item), slot, [&](Element element) {
        element.item = item;
        visit(element);
      });
    }
    return;
  }
  const Shape s = AsColumnMajor(problem, ShapeOf(problem, slot));
  const bool is_across = s.storage != Shape::kVector && problem.Is("layout", Layout::kRowMajor);
  const bool skips_diagonal = slot == kA && problem.Is("diagonal", Diagonal::kUnit);
  const Placement& placement = problem.operands[slot];
  for (size_t item = 0; item < problem.items(); ++item) {
    for (size_t j = 0; j < s.cols; ++j) {
      for (size_t i = j - std::min(j, s.above); i < std::min(s.rows, j + s.below + 1); ++i) {
        if (skips_diagonal && i == j) continue;
        visit({item, is_across ? j : i, is_across ? i : j,
               placement.offsets[item] + PositionIn(s, placement.step, i, j)});
      }
    }
  }
}

size_t DensePosition(const Problem& problem, Slot slot, size_t row, size_t col) {
  const size_t ld = problem.operands[slot].step;
  return problem.Is("layout", Layout::kRowMajor) ? row * ld + col : col * ld + row;
}

size_t LeastStep(const Problem& problem, Slot slot) {
  if (problem.routine->IsGroup()) return 1;
  const Shape s = AsColumnMajor(problem, ShapeOf(problem, slot));
  return s.storage == Shape::kVector || s.storage == Shape::kPacked ? 1 : std::max<size_t>(1, Inner(s));
}

size_t RequiredBytes(const Problem& problem, Slot slot) {
  const Placement& placement = problem.operands[slot];
  const std::vector<size_t> extents = Extents(problem, slot, placement.step);
  size_t elements = 1;
  for (size_t item = 0; item < extents.size(); ++item) {
    if (extents[item] > 0) elements = std::max(elements, placement.offsets[item] + extents[item]);
  }
  const size_t bytes = StoredBytes(problem.Type(slot));
  if (slot == kC && problem.routine->IsSearch()) return elements * sizeof(cl_uint);
  if (slot == kC && problem.routine->Is({"Nrm2", "Asum"}) && IsComplex(problem.precision))
    return elements * bytes - bytes / 2;
  return elements * bytes;
}

void Place(Problem& problem, Slot slot, size_t offset, size_t step, size_t gap) {
  const std::vector<size_t> extents = Extents(problem, slot, IsBackwards(step) ? 0 - step : step);
  Placement placement{.offset = offset + (IsBackwards(step) ? extents[0] - 1 : 0),
                      .step = step,
                      .stride = extents[0] + gap,
                      .offsets = {}};
  size_t next = placement.offset;
  for (const size_t extent : extents) {
    placement.offsets.push_back(next);
    next += extent + gap;
  }
  problem.operands[slot] = placement;
}

size_t Depth(const Problem& p) {
  if (p.routine->IsGroup()) return p["most"] + 1;
  const Routine& r = p.routine->ItemRoutine();
  if (r.Has("mode")) return p["channels"] * p["kernel_h"] * p["kernel_w"];
  if (r.Has("kl")) return p["kl"] + p["ku"] + 1;
  if (r.Has("k")) return r.Is({"Syr2k", "Her2k", "Sbmv", "Hbmv"}) ? 2 * p["k"] + 1 : p["k"] + 1;
  if (r.Has("side")) return p.Is("side", Side::kLeft) ? p["m"] : p["n"];
  if (r.IsReduction()) return p["n"];
  return r.level == '2' && !r.Find("a")->is_output ? ShapeOf(p, kX).rows : 1;
}

}  // namespace harness
