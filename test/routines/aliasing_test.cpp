// Operands in one buffer: every input is read before any output is written.
#include <cstring>
#include <set>

#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using Aliasing = DirectCalls;

opencl::Buffer SubBuffer(cl_mem parent, size_t origin, size_t bytes) {
  const cl_buffer_region region{origin, bytes};
  cl_int code = CL_SUCCESS;
  opencl::Buffer part(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
  Require(code, "clCreateSubBuffer");
  return part;
}

TEST_F(Aliasing, AMatrixIsTransposedOntoItself) {
  constexpr size_t kSide = 200;
  Floats values(kSide * kSide), transposed(kSide * kSide);
  std::iota(values.begin(), values.end(), 0.0F);
  for (size_t i = 0; i < values.size(); ++i) transposed[i] = values[i % kSide * kSide + i / kSide];
  const auto a = Buffer(values);
  ASSERT_EQ(Omatcopy<float>(kColMajor, kYes, kSide, kSide, 1, a, 0, kSide, a, 0, kSide, q_), kSuccess);
  EXPECT_EQ(a.Read(), transposed);
}

TEST_F(Aliasing, ARowAndTheColumnThatCrossesItNeedNoCopy) {
  const auto a = Buffer({1, 2, 3, 4, 5, 6, 7, 8, 9});
  Spy spy;
  ASSERT_EQ(spy.Watch([&] { return Swap<float>(3, a, 3, 1, a, 1, 3, q_); }), kSuccess);
  EXPECT_EQ(spy.commands.size(), 1U);
  EXPECT_EQ(a.Read(), (Floats{1, 4, 3, 2, 5, 8, 7, 6, 9}));
  ASSERT_EQ(Axpy<float>(3, 1, a, 3, 1, a, 1, 3, q_), kSuccess);
  EXPECT_EQ(a.Read(), (Floats{1, 6, 3, 2, 10, 8, 7, 14, 9}));
  ASSERT_EQ(Copy<float>(3, a, 3, 1, a, 1, 3, q_), kSuccess);
  EXPECT_EQ(a.Read(), (Floats{1, 2, 3, 2, 10, 8, 7, 8, 9}));
}

TEST_F(Aliasing, OneItemMayBeInPlaceAndAnotherReadIt) {
  const auto x = Buffer({1, 2, 10, 20, 100, 200});
  const Floats alphas{1, 1};
  const std::array<size_t, 2> to{0, 4}, apart{0, 2}, shared{0, 0};
  ASSERT_EQ(AxpyBatched<float>(2, alphas.data(), x, apart.data(), 1, x, to.data(), 1, 2, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{2, 4, 10, 20, 110, 220}));
  ASSERT_EQ(AxpyBatched<float>(2, alphas.data(), x, shared.data(), 1, x, to.data(), 1, 2, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{4, 8, 10, 20, 112, 224}));
}

TEST_F(Aliasing, OutputsMayOverlapOnlyIfTheyAgree) {
  const auto x = Buffer({1, 2, 3, 4, 5});
  EXPECT_EQ(Swap<float>(3, x, 0, 1, x, 1, 1, q_), kInvalidValue);
  EXPECT_EQ(Rot<float>(3, x, 0, 1, x, 4, -1, 0.6F, 0.8F, q_), kInvalidValue);
  EXPECT_EQ(Rotg<float>(x, 0, x, 1, x, 2, x, 2, q_), kInvalidValue);
  ASSERT_EQ(Swap<float>(5, x, 0, 1, x, 4, -1, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{5, 4, 3, 2, 1}));
  ASSERT_EQ(Rot<float>(3, x, 0, 1, x, 1, 1, -1, 0, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{-5, -4, -3, -2, 1}));
  ASSERT_EQ(GemmStridedBatched<float>(kColMajor, kNo, kNo, 2, 1, 1, 0, x, 0, 2, 0, x, 0, 1, 0, 2, x, 0, 2, 1,
                                      3, q_),
            kSuccess);
  EXPECT_EQ(x.Read(), (Floats{-10, -8, -6, -4, 1}));

  // An item that repeats another, as padding does, and one that adds nothing.
  const std::array<size_t, 3> from{4, 4, 4}, to{0, 0, 0};
  const Floats repeated{3, 0, 3}, different{3, 0, 2};
  EXPECT_EQ(AxpyBatched<float>(1, different.data(), x, from.data(), 1, x, to.data(), 1, 3, q_),
            kInvalidValue);
  ASSERT_EQ(AxpyBatched<float>(1, repeated.data(), x, from.data(), 1, x, to.data(), 1, 3, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{-7, -8, -6, -4, 1}));
}

TEST_F(Aliasing, ElementwiseWorkRunsInPlace) {
  const auto x = Buffer({1, 2, 3, 4});
  ASSERT_EQ(Axpy<float>(4, 1, x, 0, 1, x, 0, 1, q_), kSuccess);
  ASSERT_EQ(Had<float>(4, 1, x, 0, 1, x, 0, 1, 0, x, 0, 1, q_), kSuccess);
  ASSERT_EQ(Omatcopy<float>(kRowMajor, kNo, 2, 2, 0.5, x, 0, 2, x, 0, 2, q_), kSuccess);
  ASSERT_EQ(Swap<float>(4, x, 0, 1, x, 0, 1, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{2, 8, 18, 32}));
  ASSERT_EQ(Sum<float>(4, x, 1, x, 0, 1, q_), kSuccess);
  EXPECT_EQ(x.Read(), (Floats{2, 60, 18, 32}));
}

TEST_F(Aliasing, RowsAndBlocksOfOneMatrixAreSeparateOperands) {
  const auto a = Buffer({1, 2, 3, 4, 5, 6, 7, 8, 9});
  ASSERT_EQ(Swap<float>(3, a, 0, 3, a, 2, 3, q_), kSuccess);
  EXPECT_EQ(a.Read(), (Floats{3, 2, 1, 6, 5, 4, 9, 8, 7}));
  // The trailing update of an LU factorisation.
  ASSERT_EQ(Gemm<float>(kColMajor, kNo, kNo, 2, 2, 1, -1, a, 1, 3, a, 3, 3, 1, a, 4, 3, q_), kSuccess);
  EXPECT_EQ(a.Read(), (Floats{3, 2, 1, 6, -7, -2, 9, -10, -2}));
}

TEST_F(Aliasing, SubBuffersAreTracedToTheirParent) {
  const auto parent = Buffer(Floats(4096, 1));
  const opencl::Buffer part = SubBuffer(parent, 1024 * sizeof(float), 1024 * sizeof(float));
  EXPECT_EQ(Swap<float>(100, parent, 1000, 1, part.get(), 0, 1, q_), kInvalidValue);
  EXPECT_EQ(Axpy<float>(100, 1, parent, 0, 1, part.get(), 1000, 1, q_), StatusCode::kInsufficientMemoryY);
  ASSERT_EQ(Axpy<float>(100, 1, parent, 924, 1, part.get(), 0, 1, q_), kSuccess);
  Floats expected(4096, 1);
  std::fill_n(expected.begin() + 1024, 100, 2);
  EXPECT_EQ(parent.Read(), expected);
  ASSERT_EQ(Axpy<float>(100, 1, parent, 1000, 1, part.get(), 0, 1, q_), kSuccess);
  std::fill_n(expected.begin() + 1024, 24, 3);
  std::fill_n(expected.begin() + 1048, 76, 4);
  EXPECT_EQ(parent.Read(), expected);
}

TEST_F(Aliasing, GemmBatchedMaySlideAWindowOverItsInput) {
  const auto c = Buffer({0, 0, 0});
  const float one = 1, zero = 0;
  const size_t offset = 0;
  ASSERT_EQ(GemmBatched<float>(kColMajor, kNo, kNo, 3, 1, 2, &one, Buffer({1, 2, 3, 4}), &offset, 1,
                               Buffer({1, 10}), &offset, 2, &zero, c, &offset, 3, 1, q_),
            kSuccess);
  EXPECT_EQ(c.Read(), (Floats{21, 32, 43}));
}

// Of an output: a search's result counts 32-bit words.
size_t ElementBytes(const Problem& problem, Slot slot) {
  return problem.routine->IsSearch() ? sizeof(cl_uint) : StoredBytes(problem.Type(slot));
}

// On buffers.
Problem BatchOfOne(const Problem& problem, size_t item) {
  Problem single = problem;
  single.memories = {};
  single.alphas = {problem.alphas[item]};
  single.betas = {problem.betas[item]};
  for (Placement& placement : single.operands) {
    if (!placement.offsets.empty()) placement.offsets = {placement.offset = placement.offsets[item]};
  }
  if (problem.routine->IsBatch()) single.numbers["batch_count"] = 1;
  if (problem.routine->IsGroup()) single.members = {problem.members[item]};
  return single;
}

bool IsIdle(const Problem& item) {
  const Routine& routine = *item.routine;
  const bool adds_nothing = item.alphas[0] == 0.0 || (routine.Has("k") && item["k"] == 0);
  return adds_nothing && !routine.IsSolve() && (!routine.Has("beta") || item.betas[0] == 1.0);
}

// The oracle: the same call with a buffer for each operand, and for a batch item by item, all of which start
// as `before`. Nothing, if two outputs give one element different values.
std::optional<Array> OnSeparateBuffers(const Problem& problem, const Array& before, Queue& queue) {
  Data data;
  for (const Parameter& operand : problem.routine->Operands()) data[operand.slot] = before;
  const DeviceData device(queue, data);
  Array merged = before;
  std::set<size_t> written;
  bool agree = true;
  for (size_t item = 0; item < problem.items(); ++item) {
    if (problem.routine->IsBatch() && IsIdle(ItemOf(problem, item))) continue;
    const Problem single = BatchOfOne(problem, item);
    device.Upload(queue, data);
    EXPECT_EQ(Ours().Bind(single, Interface::kCpp, device.buffers(), queue.pointer())(), kSuccess);
    queue.Finish();
    const Data after = device.Download(queue, data);
    for (const Parameter& operand : problem.routine->Operands()) {
      if (!operand.is_output) continue;
      const size_t bytes = ElementBytes(problem, operand.slot);
      ForEachElement(single, operand.slot, [&](const Element& element) {
        const size_t at = element.position * bytes;
        const char* value = &after[operand.slot].bytes[at];
        if (!written.insert(at).second) agree = agree && std::memcmp(&merged.bytes[at], value, bytes) == 0;
        std::memcpy(&merged.bytes[at], value, bytes);
      });
    }
  }
  return agree ? std::optional(merged) : std::nullopt;
}

// Whole numbers make every order of summing exact. Solves, whose sums are not, take one order either way.
// As halves or bfloat16s, the two parts of such a float have few bits too.
Array WholeNumbers(Precision precision, size_t count, size_t largest, Random& random) {
  Array array(precision, count * StoredBytes(precision));
  const auto part = [&] { return static_cast<double>(Between(random, 1, largest)); };
  for (size_t i = 0; i < count; ++i) array.Set(i, {part(), part()});
  return array;
}

// A single item may take another kernel than a batch, and so give a zero the other sign, or solve in another
// order.
bool HoldSameNumbers(const Array& one, const Array& other, const Problem& problem) {
  const Precision type = OutputType(problem);
  const size_t bytes = StoredBytes(type);
  const std::array typed{one.As(type), other.As(type)};
  constexpr double kSolvesDiffer = 1e-3;
  const double tolerance = problem.routine->IsBatch() && problem.routine->IsSolve() ? kSolvesDiffer : 0;
  for (size_t i = 0; i < one.bytes.size() / bytes; ++i) {
    if (std::memcmp(&one.bytes[i * bytes], &other.bytes[i * bytes], bytes) == 0) continue;
    const bool are_close = std::abs(typed[0].Get(i) - typed[1].Get(i)) <= tolerance;
    if (!are_close) return false;
  }
  return true;
}

// Puts every operand in the memory that slot A has. Pointers start at different places in it.
Buffers InOneMemory(Problem& problem, const Buffers& first, Memory memory, Random& random) {
  Buffers buffers{};
  for (const Parameter& operand : problem.routine->Operands()) {
    const Slot slot = operand.slot;
    problem.memories[slot] = memory;
    buffers[slot] = first[kA];
    if (memory == Memory::kBuffer) continue;
    Placement& placement = problem.operands[slot];
    size_t lowest = std::ranges::min(placement.offsets);
    ForEachElement(problem, slot, [&](const Element& e) { lowest = std::min(lowest, e.position); });
    const size_t skipped = Between(random, 0, lowest);
    const size_t bytes =
        skipped * (operand.is_output ? ElementBytes(problem, slot) : StoredBytes(problem.Type(slot)));
    buffers.shared[slot] = {.address = first.shared[kA].address + bytes,
                            .bytes = first.shared[kA].bytes - bytes};
    placement.offset -= skipped;
    for (size_t& offset : placement.offsets) offset -= skipped;
  }
  return buffers;
}

// Runs the problem with all its operands in one buffer, or in one allocation if any is shared. Only outputs
// that share an element may be refused.
testing::AssertionResult MatchesSeparateBuffers(const Problem& problem, Interface interface, size_t largest,
                                                Queue& queue, Random& random, StatusCode& status) {
  size_t bytes = 0;
  std::set<size_t> outputs;
  bool outputs_meet = false;
  for (const Parameter& operand : problem.routine->Operands()) {
    bytes = std::max(bytes, RequiredBytes(problem, operand.slot));
    if (operand.is_output)
      ForEachElement(problem, operand.slot,
                     [&](const Element& e) { outputs_meet |= !outputs.insert(e.position).second; });
  }
  const Array before =
      WholeNumbers(problem.precision, bytes / StoredBytes(problem.precision) + 1, largest, random);
  const std::optional<Array> expected = OnSeparateBuffers(problem, before, queue);
  const Memory memory = std::ranges::max(problem.memories);
  const DeviceData device(queue, {before}, {memory});
  Problem together = problem;
  const Buffers buffers = InOneMemory(together, device.buffers(), memory, random);
  status = Ours().Bind(together, interface, buffers, queue.pointer())();
  queue.Finish();
  const Array after = device.Download(queue, {before})[kA];

  auto failure = testing::AssertionFailure() << Describe(problem) << " gave " << static_cast<int>(status);
  // Outputs that agree only because of the data cannot be told from those that do not.
  if (status != kSuccess)
    return outputs_meet && status == kInvalidValue && after.bytes == before.bytes
               ? testing::AssertionSuccess()
               : failure;
  if (!expected) return failure << ", though its outputs disagree";
  return HoldSameNumbers(after, *expected, problem) ? testing::AssertionSuccess()
                                                    : failure << " and other values";
}

bool RotatesAVectorWithItself(const Problem& p) {
  const Placement &x = p.operands[kX], &y = p.operands[kY];
  return p.routine->Is({"Rot", "Rotm"}) && x.offset == y.offset && (x.step == y.step || p["n"] == 1);
}

using RandomAliasing = TypedTest;

TEST_P(RandomAliasing, MatchesSeparateBuffers) {
  const Routine& routine = *GetParam().routine;
  Random random = SeededByTestName();
  Queue queue(nullptr, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  size_t accepted = 0;
  const size_t count = ByEffort(4, 30, 600);
  for (size_t i = 0; i < count; ++i) {
    Problem problem = RandomProblem(GetParam(), 5, random);
    const size_t pitch = Between(random, 7, 12);
    for (const Parameter& operand : routine.Operands()) {
      size_t step = std::max(pitch + random() % 5 / 4, LeastStep(problem, operand.slot));
      if (operand.slot >= kX) step = Between(random, 1, 4) * (random() % 3 == 0 ? -1 : 1);
      Place(problem, operand.slot, Between(random, 0, 12), operand.kind == Parameter::kPlace ? 1 : step, 0);
      Placement& p = problem.operands[operand.slot];
      // Far apart, the items of an input are copied one by one.
      p.stride = random() % 8 == 0 && !operand.is_output ? 30000 : Between(random, 1, 100);
      for (size_t item = 1; item < p.offsets.size(); ++item)
        p.offsets[item] =
            p.offset + (operand.kind == Parameter::kStrided ? item * p.stride : random() % (p.stride * 4));
    }
    // That keeps Netlib's meaning, in which x's value wins.
    if (RotatesAVectorWithItself(problem)) continue;
    StatusCode status = kSuccess;
    ASSERT_TRUE(
        MatchesSeparateBuffers(problem, kInterfaces[i % kInterfaces.size()], 3, queue, random, status));
    accepted += status == kSuccess ? 1 : 0;
  }
  EXPECT_GE(accepted, count / 5);
}

INSTANTIATE_TEST_SUITE_P(All, RandomAliasing, testing::ValuesIn(EveryOperation()), TypedName);

TEST_F(Aliasing, LargeOperandsMayBeOneAndTheSame) {
  Random random = SeededByTestName();
  for (const char* text :
       {"sgemm n=901 alpha=1 beta=1", "ssyrk n=300 alpha=1 beta=1", "ssymm n=300 alpha=1 beta=1",
        "strmm n=300", "sgemv m=500 n=1 alpha=1 beta=1", "strmv n=300 diagonal=u x_inc=301",
        "sgbmv n=3000 a_ld=100 alpha=1 beta=1", "sgemmStridedBatched n=20 batch_count=9 alpha=0 beta=2",
        "saxpy n=300000 y_offset=1 alpha=1"}) {
    StatusCode status = kInvalidValue;
    EXPECT_TRUE(MatchesSeparateBuffers(ParseProblem(text), Interface::kCpp, 3, queue_, random, status));
    EXPECT_EQ(status, kSuccess) << text;
  }
}

// Every placement of two items on a small sheet, in both orders: refused exactly if they share an element.
TEST_F(Aliasing, ItemsAreRefusedExactlyIfTheyMeet) {
  const auto inputs = Buffer(Floats(16, 1));
  const auto c = Buffer(Floats(128));
  const std::array<size_t, 2> zeros{0, 0};
  const Floats alphas{1, 2}, betas{0, 0};
  for (const auto [rows, cols, ld] : {std::array<size_t, 3>{2, 3, 5}, {3, 2, 4}, {1, 3, 4}, {2, 2, 2}}) {
    for (size_t placement = 0; placement < size_t{32} * 32; ++placement) {
      const std::array<size_t, 2> offsets{placement / 32, placement % 32};
      std::set<size_t> elements;
      for (size_t i = 0; i < 2 * rows * cols; ++i)
        elements.insert(offsets[i % 2] + i / 2 % rows + i / 2 / rows * ld);
      ASSERT_EQ(GemmBatched<float>(kColMajor, kNo, kNo, rows, cols, 1, alphas.data(), inputs, zeros.data(),
                                   rows, inputs, zeros.data(), 1, betas.data(), c, offsets.data(), ld, 2, q_),
                elements.size() == 2 * rows * cols ? kSuccess : kInvalidValue)
          << rows << 'x' << cols << " of ld " << ld << " at " << offsets[0] << " and " << offsets[1];
    }
    queue_.Finish();
  }
}

TEST_F(Aliasing, InterleavedItemsCostNeitherMemoryNorACopy) {
  constexpr size_t kSide = 1024;
  ClearCache();
  const auto a = Buffer(Floats(kSide * kSide, 1));
  std::vector<size_t> even_rows(kSide / 2), odd_rows(kSide / 2);
  for (size_t i = 0; i < kSide / 2; ++i) odd_rows[i] = (even_rows[i] = 2 * i) + 1;
  const Floats alphas(kSide / 2, 1);
  const auto add_rows = [&] {
    return AxpyBatched<float>(kSide, alphas.data(), a, even_rows.data(), kSide, a, odd_rows.data(), kSide,
                              kSide / 2, q_);
  };
  ASSERT_EQ(add_rows(), kSuccess);
  queue_.Finish();
  Spy spy;
  ASSERT_EQ(spy.Watch(add_rows), kSuccess);
  EXPECT_EQ(spy.allocations, 0U);
  EXPECT_EQ(spy.calls["clEnqueueNDRangeKernel"], 1U);

  // Out of order they are sorted, in memory that follows their number.
  std::ranges::shuffle(odd_rows, SeededByTestName());
  ASSERT_EQ(spy.Watch(add_rows), kSuccess);
  EXPECT_EQ(spy.calls["clEnqueueNDRangeKernel"], 1U);
  const Floats sums = a.Read();
  EXPECT_EQ(std::ranges::count(sums, 4), kSide * kSide / 2);
  odd_rows[0] = odd_rows[1];
  ClearCache();
  const size_t before = HeapBytes();
  EXPECT_EQ(add_rows(), kInvalidValue);
  EXPECT_LT(HeapBytes(), before + 64 * kSide);
}

}  // namespace
}  // namespace harness
