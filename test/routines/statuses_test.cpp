// Bad calls: each is refused with the status that stock CLBlast gives, and changes nothing. Through
// clblast_expected_c.h the error also names the operand and the item.
#include "support/checking.hpp"

namespace harness {
namespace {

struct OperandStatuses {
  StatusCode bad_buffer, bad_step, too_short;
};

OperandStatuses StatusesOf(const Routine& routine, Slot slot) {
  using enum StatusCode;
  if ((routine.IsReduction() && slot == kC) || (routine.name == "Rotm" && slot == kZ)) {
    return {kInvalidVectorScalar, kSuccess, kInsufficientMemoryScalar};
  }
  constexpr std::array<OperandStatuses, kSlotCount> kBySlot{
      {{kInvalidMatrixA, kInvalidLeadDimA, kInsufficientMemoryA},
       {kInvalidMatrixB, kInvalidLeadDimB, kInsufficientMemoryB},
       {kInvalidMatrixC, kInvalidLeadDimC, kInsufficientMemoryC},
       {kInvalidVectorX, kInvalidIncrementX, kInsufficientMemoryX},
       {kInvalidVectorY, kInvalidIncrementY, kInsufficientMemoryY},
       {kInvalidVectorZ, kInvalidIncrementZ, kInsufficientMemoryZ}}};
  return kBySlot[slot];
}

int OperandNumber(const Routine& routine, Slot slot) {
  if (StatusesOf(routine, slot).bad_buffer == StatusCode::kInvalidVectorScalar)
    return CLBLAST_EXPECTED_OPERAND_RESULT;
  if (!routine.Has("mode")) return CLBLAST_EXPECTED_OPERAND_A + static_cast<int>(slot);
  if (slot == kA) return CLBLAST_EXPECTED_OPERAND_IMAGE;
  if (slot == kC) return CLBLAST_EXPECTED_OPERAND_RESULT;
  return routine.name == "Convgemm" ? CLBLAST_EXPECTED_OPERAND_WEIGHTS : CLBLAST_EXPECTED_OPERAND_COLUMNS;
}

void Remove(Trial& trial, Slot slot) {
  trial.buffers[slot] = nullptr;
  trial.buffers.shared[slot].address = nullptr;
}

struct Refusal {
  StatusCode status;
  bool stock_agrees = false;
  std::optional<Slot> operand = std::nullopt;
  std::optional<size_t> item = std::nullopt;
};

// Where docs/differences.md says that we differ, stock has no status to compare with; it may even crash.
bool StockChecks(const Routine& routine, Slot slot) {
  if (routine.Is({"Im2col", "Col2im"}) || (routine.name == "Convgemm" && slot == kA)) return false;
  return slot != kZ && !(slot == kX && routine.Has("diagonal"));
}

// There a mirrored factor on the right is b, and any batch's inputs may have a small ld.
bool DiffersInExpected(const Problem& p) {
  if (p.routine->Is({"Symm", "Hemm"})) return p.Is("side", clblast::Side::kRight);
  const auto has_small_ld = [&](Slot slot) { return p.operands[slot].step < LeastStep(p, slot); };
  return p.routine->name == "GemmStridedBatched" && (has_small_ld(kA) || has_small_ld(kB));
}

class BadCalls : public TypedTest {
 protected:
  static Problem Valid(Random& random) {
    const Routine& routine = *GetParam().routine;
    Problem problem = RandomProblem(GetParam(), 9, random);
    // Distinct sizes above 1, so that each step matters and a mixed-up size shows.
    size_t size = 2 + random() % 2;
    for (const char* key : {"batch_count", "k", "kl", "m", "ku", "n", "least", "most"}) {
      if (routine.Has(key)) problem.numbers[key] = size++;
    }
    Scatter(problem, random);
    for (const Parameter& operand : routine.Operands()) {
      const bool has_step = operand.kind != Parameter::kPlace;
      Place(problem, operand.slot, 2, LeastStep(problem, operand.slot) + (has_step ? 1 : 0), 1);
    }
    return problem;
  }

  // Spoils a valid call in one way, and expects this status of each interface, at the cost of a few queries.
  void Expect(const Refusal& refusal, const std::function<void(Trial&)>& spoil) {
    for (int repeat = 0; repeat < 4; ++repeat) {
      Trial trial(Valid(random_), queue_, random_);
      spoil(trial);
      SCOPED_TRACE(Describe(trial.problem));
      auto* const untouched = reinterpret_cast<cl_event>(&trial);
      cl_event event = untouched;
      Spy spy;
      trial.spy = &spy;
      for (const Interface interface : interfaces_) {
        if (interface == Interface::kExpected ? DiffersInExpected(trial.problem) : !trial.problem.IsClassic())
          continue;
        ASSERT_EQ(trial.Call(&event, interface), refusal.status);
        if (interface == Interface::kExpected) ExpectNames(refusal, trial.error);
        ASSERT_EQ(spy.allocations, 0U);
        for (const auto& [function, count] : spy.calls)
          ASSERT_TRUE(function.starts_with("clGet")) << function;
      }
      ASSERT_EQ(event, untouched);
      ASSERT_TRUE(trial.IsUntouched());
      if (!refusal.stock_agrees || !trial.problem.IsClassic() || routine_.IsStubInStock() ||
          !IsComparedWithStock())
        continue;
      static const Library kStock(STOCK_CLBLAST_FILE);
      ASSERT_EQ(kStock.Bind(trial.problem, Interface::kCpp, trial.buffers, queue_.pointer())(),
                refusal.status)
          << "from stock";
    }
  }

  void ExpectNames(const Refusal& refusal, const clblast_expected_error& error) const {
    EXPECT_EQ(error.may_have_written, 0);
    if (refusal.operand) {
      EXPECT_EQ(error.operand, OperandNumber(routine_, *refusal.operand));
    }
    if (refusal.item) {
      EXPECT_EQ(clblast_expected_failed_item(&error), *refusal.item);
    }
  }

  // Stock compiles a routine's kernels before it refuses anything, so the short run keeps to one precision.
  // It has no half precision without cl_khr_fp16.
  [[nodiscard]] bool IsComparedWithStock() const {
    const Precision precision = GetParam().precision;
    return GetParam().variety == Variety::kPlain &&
           ByEffort(0, precision == routine_.precisions.front(), precision != Precision::kHalf) != 0;
  }

  const Routine& routine_ = *GetParam().routine;
  std::vector<Interface> interfaces_{Interface::kCpp, Interface::kC, Interface::kExpected};
  Queue queue_;
  Random random_ = SeededByTestName();
};

// In clblast_expected.h a size of 0 is no mistake, and the enums are others.
class BadClassicCalls : public BadCalls {
 protected:
  BadClassicCalls() { interfaces_ = {Interface::kCpp, Interface::kC}; }
};

TEST_P(BadClassicCalls, ZeroSizes) {
  for (const Parameter& parameter : routine_.parameters) {
    const std::string& key = parameter.name;
    if (parameter.kind != Parameter::kSize || key.starts_with("pad_") ||
        (routine_.level == '2' && key.starts_with('k')))
      continue;
    const auto spoil = [&](Trial& trial) { trial.problem.numbers[key] = 0; };
    if (key.ends_with("_h") || key.ends_with("_w")) {
      Expect({.status = StatusCode::kInvalidValue}, spoil);
    } else {
      Expect({.status = key == "batch_count" ? StatusCode::kInvalidBatchCount : StatusCode::kInvalidDimension,
              .stock_agrees = !routine_.Is({"Trmv", "Tbmv", "Tpmv"})},
             spoil);
    }
  }
  if (routine_.name == "GemmStridedBatched") {
    Expect({.status = StatusCode::kInvalidDimension, .stock_agrees = true},
           [](Trial& trial) { trial.problem.operands[kC].stride = 0; });
  }
}

TEST_P(BadCalls, BadOperands) {
  for (const Parameter& operand : routine_.Operands()) {
    const Slot slot = operand.slot;
    const OperandStatuses statuses = StatusesOf(routine_, slot);
    const bool is_compared = StockChecks(routine_, slot);
    Expect({.status = statuses.bad_buffer, .stock_agrees = is_compared, .operand = slot},
           [&](Trial& trial) { Remove(trial, slot); });

    opencl::Buffer replacement;
    Expect({.status = statuses.too_short, .stock_agrees = is_compared, .operand = slot}, [&](Trial& trial) {
      const size_t bytes = RequiredBytes(trial.problem, slot) - 1;
      replacement = MakeBuffer(queue_.context(), bytes);
      trial.buffers[slot] = replacement.get();
      trial.buffers.shared[slot].bytes = bytes;
    });
    // A buffer of another context, or an address between two elements.
    static const opencl::Context kOther = MakeContext();
    Expect({.status = statuses.bad_buffer, .operand = slot}, [&](Trial& trial) {
      replacement = MakeBuffer(kOther.get(), RequiredBytes(trial.problem, slot));
      trial.buffers[slot] = replacement.get();
      if (char*& address = trial.buffers.shared[slot].address; address != nullptr) ++address;
    });

    if (operand.kind == Parameter::kPlace || (routine_.name == "GemmBatched" && slot != kC)) continue;
    Expect({.status = statuses.bad_step, .stock_agrees = is_compared, .operand = slot},
           [&](Trial& trial) { trial.problem.operands[slot].step = LeastStep(trial.problem, slot) - 1; });
  }
}

TEST_P(BadCalls, FirstFailureWins) {
  const std::vector<Parameter> operands = routine_.Operands();
  // Stock's order: the matrices, then the vectors, and results last; our own check of an image follows those.
  const auto rank = [&](const Parameter& p) {
    const bool is_last =
        (routine_.IsReduction() && p.slot == kC) || (routine_.name == "Convgemm" && p.slot == kA);
    return is_last ? kSlotCount : p.slot;
  };
  for (const Parameter& first : operands) {
    const bool is_compared =
        std::ranges::all_of(operands, [&](const Parameter& p) { return StockChecks(routine_, p.slot); });
    Expect({.status = StatusesOf(routine_, first.slot).bad_buffer,
            .stock_agrees = is_compared,
            .operand = first.slot},
           [&](Trial& trial) {
             for (const Parameter& later : operands) {
               if (rank(later) >= rank(first)) Remove(trial, later.slot);
             }
           });
  }
}

TEST_P(BadCalls, SizesThatWouldWrap) {
  for (const Parameter& operand : routine_.Operands()) {
    const Refusal too_short{.status = StatusesOf(routine_, operand.slot).too_short, .operand = operand.slot};
    for (const size_t huge :
         {SIZE_MAX - 100, size_t{1} << 63, (size_t{1} << 62) + 1, (size_t{1} << 60) + 1, size_t{1} << 32}) {
      const auto change = [&](const std::function<void(Placement&)>& spoil) {
        Expect(too_short, [&](Trial& trial) { spoil(trial.problem.operands[operand.slot]); });
      };
      change([&](Placement& p) { p.offset = p.offsets.back() = huge; });
      if (operand.kind != Parameter::kPlace) change([&](Placement& p) { p.step = huge; });
      if (operand.kind == Parameter::kStrided) change([&](Placement& p) { p.stride = huge; });
    }
    Expect(too_short, [&](Trial& trial) {
      Placement& p = trial.problem.operands[operand.slot];
      p.offset = p.offsets.back() = SIZE_MAX;
    });
  }
}

TEST_P(BadClassicCalls, BadEnums) {
  for (const Parameter& parameter : routine_.parameters) {
    if (parameter.kind != Parameter::kEnum) continue;
    const EnumValues values = ValuesOf(parameter.name);
    for (const size_t value :
         {size_t{'N'}, values.first - 1, values.first + values.letters.size(), SIZE_MAX}) {
      Expect({.status = StatusCode::kInvalidValue},
             [&](Trial& trial) { trial.problem.numbers[parameter.name] = value; });
    }
  }
}

TEST_P(BadCalls, BadQueues) {
  const Trial trial(Valid(random_), queue_, random_);
  cl_command_queue null_handle = nullptr;
  for (cl_command_queue* queue : {&null_handle, static_cast<cl_command_queue*>(nullptr)}) {
    for (const Interface interface : kInterfaces)
      EXPECT_EQ(Ours().Bind(trial.problem, interface, trial.buffers, queue)(),
                StatusCode::kInvalidCommandQueue);
  }
}

TEST_P(BadCalls, NotThoseWithExactlyEnoughMemory) {
  for (int repeat = 0; repeat < 4; ++repeat) {
    Trial trial(Valid(random_), queue_, random_);
    std::vector<opencl::Buffer> exact;
    for (const Parameter& operand : routine_.Operands()) {
      const std::vector<char> zeros(RequiredBytes(trial.problem, operand.slot));
      trial.buffers[operand.slot] =
          exact.emplace_back(MakeBuffer(queue_.context(), zeros.size(), zeros.data())).get();
      trial.buffers.shared[operand.slot].bytes = zeros.size();
    }
    EXPECT_EQ(trial.Call(), StatusCode::kSuccess) << Describe(trial.problem);
    queue_.Finish();
  }
}

using BadBatches = BadCalls;

TEST_P(BadBatches, NameTheFirstItemThatIsOutOfBounds) {
  // A valid batch has at least two items.
  constexpr size_t kItem = 1;
  for (const Parameter& operand : routine_.Operands()) {
    const Slot slot = operand.slot;
    Expect({.status = StatusesOf(routine_, slot).too_short, .operand = slot, .item = kItem},
           [&](Trial& trial) {
             Placement& placement = trial.problem.operands[slot];
             placement.stride = size_t{1} << 20;
             std::fill(placement.offsets.begin() + kItem, placement.offsets.end(), placement.stride);
           });
  }
}

TEST_P(BadBatches, NotThoseOfNoItems) {
  Trial trial(Valid(random_), queue_, random_);
  trial.problem.numbers["batch_count"] = 0;
  EXPECT_EQ(trial.Call(nullptr, Interface::kExpected), StatusCode::kSuccess);
  EXPECT_TRUE(trial.IsUntouched());
}

std::vector<Typed> EveryBatch() {
  std::vector<Typed> all = EveryOperation();
  std::erase_if(all, [](const Typed& typed) { return !typed.routine->IsBatch(); });
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, BadCalls, testing::ValuesIn(EveryOperation()), TypedName);
INSTANTIATE_TEST_SUITE_P(All, BadClassicCalls, testing::ValuesIn(EveryRoutineAndPrecision()), TypedName);
INSTANTIATE_TEST_SUITE_P(All, BadBatches, testing::ValuesIn(EveryBatch()), TypedName);

}  // namespace
}  // namespace harness
