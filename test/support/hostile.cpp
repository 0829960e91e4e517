#include "support/hostile.hpp"

#include <algorithm>
#include <cstring>

#include "harness/expected.hpp"
#include "support/varieties.hpp"

namespace harness {
namespace {

// Each operand is a sub-buffer, or a stretch of shared memory, with a margin of this size on both sides. The
// margins hold NaN and the operands zeros, so a stray write changes a margin, and a stray read shows as a NaN
// in the output.
constexpr size_t kMargin = 4096;
constexpr size_t kOperandBytes = 16384;
constexpr size_t kPitch = kMargin + kOperandBytes;

size_t StartOf(size_t slot) { return kMargin + slot * kPitch; }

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
  const cl_buffer_region region{.origin = StartOf(slot), .size = kOperandBytes};
  cl_int code = CL_SUCCESS;
  opencl::Buffer part(clCreateSubBuffer(arena, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
  Require(code, "clCreateSubBuffer");
  return part;
}

// Null, or a few bytes further on, or ending early.
SharedBlock Shortened(const SharedBlock& block, const std::function<std::uint64_t()>& draw) {
  constexpr size_t kFewBytes = 40;
  const size_t bytes = std::min<size_t>(block.bytes, draw() % kFewBytes);
  if (block.address == nullptr || draw() % 3 == 0) return {.address = nullptr, .bytes = block.bytes};
  if (draw() % 2 == 0) return {.address = block.address, .bytes = bytes};
  return {.address = block.address + bytes, .bytes = block.bytes - bytes};
}

void Spoil(Problem& problem, Buffers& buffers, cl_mem foreign, Interface interface,
           const std::function<std::uint64_t()>& draw) {
  const std::vector<Parameter>& parameters = problem.routine->parameters;
  const Parameter& parameter = parameters[draw() % parameters.size()];
  // A count of host array entries is a promise that no library can check.
  const bool counts_host_arrays = parameter.name == "batch_count" && problem.routine->HasItemArrays();
  // Overlapping columns allow any depth at all, and the call would honestly take that long.
  const bool may_never_end = problem.routine->IsBatch() && parameter.name == "k" &&
                             (problem.routine->name == "GemmBatched" || interface == Interface::kExpected);
  if (parameter.kind == Parameter::kEnum) problem.numbers[parameter.name] += draw() % 5 - 2;
  if (parameter.kind == Parameter::kSize && !counts_host_arrays && !may_never_end)
    problem.numbers[parameter.name] = HostileNumber(draw);
  if (!parameter.is_operand()) return;
  Placement& placement = problem.operands[parameter.slot];
  switch (draw() % 8) {
    case 0:
      buffers[parameter.slot] = draw() % 2 == 0 ? foreign : nullptr;
      // Its length stays true, which no library can check.
      buffers.shared[parameter.slot] = Shortened(buffers.shared[parameter.slot], draw);
      break;
    case 1: {
      const size_t other = draw() % kSlotCount;
      buffers[parameter.slot] = buffers[other];
      buffers.shared[parameter.slot] = buffers.shared[other];
      break;
    }
    case 2: placement.stride = HostileNumber(draw); break;
    case 3:
    case 4: placement.offset = placement.offsets.back() = HostileNumber(draw); break;
    default: placement.step = HostileNumber(draw);
  }
}

void TamperWith(clblast_expected_product_item& item, const std::function<std::uint64_t()>& draw) {
  const std::array numbers{&item.m,        &item.n,    &item.k,        &item.a.offset, &item.a.ld,
                           &item.b.offset, &item.b.ld, &item.c_offset, &item.c_ld};
  size_t& number = *numbers[draw() % numbers.size()];
  number = draw() % 2 == 0 ? draw() % 8 : HostileNumber(draw);
  if (draw() % 4 == 0) item.a.transposed = static_cast<int>(draw() % 5) - 2;
}

// What only the structs can say: sizes that disagree, and any structure, storage or type.
void Tamper(ExpectedOperands& operands, const Routine& routine, const std::function<std::uint64_t()>& draw) {
  if (routine.IsGroup() && draw() % 4 != 0)
    return TamperWith(operands.products[draw() % operands.products.size()], draw);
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

Problem DrawProblem(const std::vector<Precision>& precisions, Interface interface,
                    const std::function<std::uint64_t()>& draw) {
  const std::vector<Routine>& catalog = interface == Interface::kExpected ? WholeCatalog() : Catalog();
  const Routine& routine = catalog[draw() % catalog.size()];
  Precision precision = precisions[draw() % precisions.size()];
  const bool is_mixed = interface == Interface::kExpected && routine.Mixes() && draw() % 3 == 0;
  if (is_mixed || std::ranges::count(routine.precisions, precision) == 0)
    precision = routine.precisions.front();
  Random random(draw());
  Problem problem = RandomProblem(routine, precision, 6, random);
  if (is_mixed) MixTypes(problem, Mixtures::kFew, random);
  static const std::vector<Memory> kSharedKinds = SharedKinds();
  if (interface == Interface::kExpected && !kSharedKinds.empty() && draw() % 3 == 0)
    problem.memories.fill(kSharedKinds[draw() % kSharedKinds.size()]);
  return problem;
}

Array ArenaFor(const Problem& problem) {
  // A bfloat16's NaN is one as a half too, and two of them as a float.
  Array arena(problem.other_types.empty() ? problem.precision : clblast::kBfloat16, StartOf(kSlotCount));
  for (size_t slot = 0; slot < kSlotCount; ++slot) std::memset(&arena.bytes[StartOf(slot)], 0, kOperandBytes);
  // One element of each is not zero, so that a refused call that wrote zeros would show too.
  for (const Parameter& operand : problem.routine->Operands()) {
    const size_t bytes = StoredBytes(problem.Type(operand.slot));
    Array one(problem.Type(operand.slot), bytes);
    one.Set(0, 1);
    std::memcpy(&arena.bytes[StartOf(operand.slot) + problem.operands[operand.slot].offset % 64 * bytes],
                one.bytes.data(), bytes);
  }
  return arena;
}

// The part of the arena that an operand has ended up in. An empty output needs none.
std::optional<size_t> PartOf(Slot slot, const Buffers& spoilt, const Buffers& parts) {
  for (size_t part = 0; part < kSlotCount; ++part) {
    const char* const first = parts.shared[part].address;
    const char* const address = spoilt.shared[slot].address;
    const bool is_in_it = first == nullptr
                              ? spoilt[slot] == parts[part]
                              : address != nullptr && first <= address && address < first + kOperandBytes;
    if (is_in_it) return part;
  }
  return std::nullopt;
}

bool HoldsNan(const Array& arena, size_t part, Precision type) {
  const Array typed = arena.As(type);
  const size_t bytes = StoredBytes(type);
  for (size_t i = StartOf(part) / bytes; i < (StartOf(part) + kOperandBytes) / bytes; ++i) {
    if (std::isnan(std::abs(typed.Get(i)))) return true;
  }
  return false;
}

}  // namespace

HostileOutcome TryHostileCall(const Library& library, Queue& queue, const std::vector<Precision>& precisions,
                              const std::function<std::uint64_t()>& draw) {
  const Interface interface = draw() % 2 == 0 ? Interface::kC : Interface::kExpected;
  Problem problem = DrawProblem(precisions, interface, draw);
  const Routine& routine = *problem.routine;
  Array before = ArenaFor(problem);
  const DeviceData arena(queue, {before}, problem.memories);
  std::array<opencl::Buffer, kSlotCount> owners;
  Buffers parts{};
  for (size_t slot = 0; slot < kSlotCount; ++slot) {
    if (problem.memories[slot] == Memory::kBuffer) {
      owners[slot] = Part(arena.buffers()[kA], slot);
      parts[slot] = owners[slot].get();
    } else {
      parts.shared[slot] = {.address = arena.buffers().shared[kA].address + StartOf(slot),
                            .bytes = kOperandBytes};
    }
  }
  static cl_mem foreign = MakeBuffer(MakeContext().release(), kOperandBytes).release();
  Buffers buffers = parts;
  for (size_t count = 1 + draw() % 3; count > 0; --count) Spoil(problem, buffers, foreign, interface, draw);

  ExpectedOptions options;
  if (draw() % 2 == 0) options.tamper = [&](ExpectedOperands& operands) { Tamper(operands, routine, draw); };
  BoundCall call = interface == Interface::kExpected
                       ? BindExpected(library, problem, buffers, queue.pointer(), nullptr, options)
                       : library.Bind(problem, interface, buffers, queue.pointer());
  HostileOutcome outcome{
      .call = Describe(problem), .interface = interface, .status = call(), .violation = {}};
  queue.Finish();
  const Array after = arena.Download(queue, {before})[kA];
  for (const Parameter& operand : routine.Operands()) {
    const std::optional<size_t> part = PartOf(operand.slot, buffers, parts);
    if (!operand.is_output || !part || outcome.status != clblast::StatusCode::kSuccess) continue;
    // A solve divides by those zeros, and an index is no number.
    if (!routine.IsSolve() && !routine.IsSearch() && HoldsNan(after, *part, problem.Type(operand.slot)))
      outcome.violation = "read outside its buffers";
    std::memcpy(&before.bytes[StartOf(*part)], &after.bytes[StartOf(*part)], kOperandBytes);
  }
  if (after.bytes != before.bytes) outcome.violation = "wrote where it must not";
  return outcome;
}

}  // namespace harness
