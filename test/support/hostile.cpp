#include "support/hostile.hpp"

#include <algorithm>
#include <cstring>

#include "harness/expected.hpp"

namespace harness {
namespace {

// Each operand is a sub-buffer with a margin of this size on both sides. The margins hold NaN and the
// operands zeros, so a stray write changes a margin, and a stray read shows as a NaN in the output.
constexpr size_t kMargin = 4096;
constexpr size_t kOperandBytes = 16384;
constexpr size_t kPitch = kMargin + kOperandBytes;

size_t HostileNumber(const std::function<std::uint64_t()>& draw) {
  constexpr std::array<size_t, 12> kEdges{0,
                                          8,
                                          1024,
                                          2048,
                                          4096,
                                          size_t{1} << 31,
                                          size_t{1} << 32,
                                          size_t{1} << 60,
                                          size_t{1} << 61,
                                          size_t{1} << 62,
                                          size_t{1} << 63,
                                          SIZE_MAX / 3};
  const size_t edge = kEdges[draw() % kEdges.size()];
  const size_t near = edge + draw() % 17 - 8;
  return draw() % 8 == 0 ? 0 - near : near;
}

opencl::Buffer Part(cl_mem arena, size_t slot) {
  const cl_buffer_region region{kMargin + slot * kPitch, kOperandBytes};
  cl_int code = CL_SUCCESS;
  opencl::Buffer part(clCreateSubBuffer(arena, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
  Require(code, "clCreateSubBuffer");
  return part;
}

void Spoil(Problem& problem, Buffers& buffers, cl_mem foreign, Interface interface,
           const std::function<std::uint64_t()>& draw) {
  const std::vector<Parameter>& parameters = problem.routine->parameters;
  const Parameter& parameter = parameters[draw() % parameters.size()];
  // A count of host array entries is a promise that no library can check.
  const bool counts_host_arrays =
      parameter.name == "batch_count" && problem.routine->Is({"AxpyBatched", "GemmBatched"});
  // Overlapping columns allow any depth at all, and the call would honestly take that long.
  const bool may_never_end = problem.routine->name.ends_with("Batched") && parameter.name == "k" &&
                             (problem.routine->name == "GemmBatched" || interface == Interface::kExpected);
  if (parameter.kind == Parameter::kEnum) problem.numbers[parameter.name] += draw() % 5 - 2;
  if (parameter.kind == Parameter::kSize && !counts_host_arrays && !may_never_end)
    problem.numbers[parameter.name] = HostileNumber(draw);
  if (!parameter.is_operand()) return;
  Placement& placement = problem.operands[parameter.slot];
  switch (draw() % 8) {
    case 0: buffers[parameter.slot] = draw() % 2 == 0 ? foreign : nullptr; break;
    case 1: buffers[parameter.slot] = buffers[draw() % kSlotCount]; break;
    case 2: placement.stride = HostileNumber(draw); break;
    case 3:
    case 4: placement.offset = placement.offsets.back() = HostileNumber(draw); break;
    default: placement.step = HostileNumber(draw);
  }
}

// What only the structs can say: sizes that disagree, and any structure, storage or type.
void Tamper(ExpectedOperands& operands, const Routine& routine, const std::function<std::uint64_t()>& draw) {
  const std::vector<Parameter> all = routine.Operands();
  const Slot slot = all[draw() % all.size()].slot;
  clblast_expected_vector& vector = operands.vectors[slot];
  clblast_expected_matrix& matrix = operands.matrices[slot];
  const size_t size = draw() % 2 == 0 ? draw() % 8 : HostileNumber(draw);
  const int choice = static_cast<int>(draw() % 7) - 1;
  const std::array sizes{&matrix.rows, &matrix.cols, &matrix.below, &matrix.above};
  const std::array choices{&matrix.layout, &matrix.storage, &matrix.structure, &matrix.triangle,
                           &matrix.conjugated};
  switch (draw() % 4) {
    case 0:
      vector.length = size;
      *sizes[draw() % sizes.size()] = size;
      break;
    case 1:
      vector.first.type = choice;
      matrix.first.type = choice;
      operands.pointers[slot].type = choice;
      break;
    default: vector.conjugated = choice; *choices[draw() % choices.size()] = choice;
  }
}

}  // namespace

HostileOutcome TryHostileCall(const Library& library, Queue& queue, const std::vector<Precision>& precisions,
                              const std::function<std::uint64_t()>& draw) {
  const Routine& routine = Catalog()[draw() % Catalog().size()];
  Precision precision = precisions[draw() % precisions.size()];
  if (std::ranges::count(routine.precisions, precision) == 0) precision = routine.precisions.front();
  const Interface interface = draw() % 2 == 0 ? Interface::kC : Interface::kExpected;
  Random random(draw());
  Problem problem = RandomProblem(routine, precision, 6, random);

  Array before(precision, kSlotCount * kPitch + kMargin);
  for (size_t slot = 0; slot < kSlotCount; ++slot)
    std::memset(&before.bytes[kMargin + slot * kPitch], 0, kOperandBytes);
  // One element of each is not zero, so that a refused call that wrote zeros would show too.
  const size_t element_bytes = StoredBytes(precision);
  for (const Parameter& operand : routine.Operands())
    before.Set((kMargin + operand.slot * kPitch) / element_bytes + problem.operands[operand.slot].offset % 64,
               1);
  const opencl::Buffer arena = MakeBuffer(queue.context(), before.bytes.size(), before.bytes.data());
  static cl_mem foreign = MakeBuffer(MakeContext().release(), kOperandBytes).release();
  std::array<opencl::Buffer, kSlotCount> parts;
  Buffers buffers{};
  for (size_t slot = 0; slot < kSlotCount; ++slot)
    buffers[slot] = (parts[slot] = Part(arena.get(), slot)).get();
  for (size_t count = 1 + draw() % 3; count > 0; --count) Spoil(problem, buffers, foreign, interface, draw);

  ExpectedOptions options;
  if (draw() % 2 == 0) options.tamper = [&](ExpectedOperands& operands) { Tamper(operands, routine, draw); };
  BoundCall call = interface == Interface::kExpected
                       ? BindExpected(library, problem, buffers, queue.pointer(), nullptr, options)
                       : library.Bind(problem, interface, buffers, queue.pointer());
  HostileOutcome outcome{
      .call = Describe(problem), .interface = interface, .status = call(), .violation = {}};
  queue.Finish();
  Array after = before;
  queue.Read(arena.get(), after.bytes.size(), after.bytes.data());
  for (const Parameter& operand : routine.Operands()) {
    if (!operand.is_output || outcome.status != clblast::StatusCode::kSuccess) continue;
    const size_t slot = std::ranges::find(parts, buffers[operand.slot], &opencl::Buffer::get) - parts.begin();
    // An empty output needs no buffer.
    if (slot == kSlotCount) continue;
    const size_t first = kMargin + slot * kPitch;
    // A solve divides by those zeros, and an index is no number.
    for (size_t i = 0; i < kOperandBytes / element_bytes && !routine.IsSolve() && !routine.IsSearch(); ++i) {
      if (std::isnan(std::abs(after.Get(first / element_bytes + i))))
        outcome.violation = "read outside its buffers";
    }
    std::memcpy(&before.bytes[first], &after.bytes[first], kOperandBytes);
  }
  if (after.bytes != before.bytes) outcome.violation = "wrote where it must not";
  return outcome;
}

}  // namespace harness
