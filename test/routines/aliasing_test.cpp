// Operands in one buffer: accepted when they share no element, refused when they do.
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

TEST_F(Aliasing, TransposingOntoItselfIsRefused) {
  Floats values(size_t{200} * 200);
  std::iota(values.begin(), values.end(), 0.0F);
  const auto a = Buffer(values);
  EXPECT_EQ(Omatcopy<float>(kColMajor, kYes, 200, 200, 1, a, 0, 200, a, 0, 200, q_), kInvalidValue);
  EXPECT_EQ(a.Read(), values);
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
  EXPECT_EQ(Axpy<float>(100, 1, parent, 1000, 1, part.get(), 0, 1, q_), kInvalidValue);
  EXPECT_EQ(Axpy<float>(100, 1, parent, 0, 1, part.get(), 1000, 1, q_), StatusCode::kInsufficientMemoryY);
  ASSERT_EQ(Axpy<float>(100, 1, parent, 924, 1, part.get(), 0, 1, q_), kSuccess);
  Floats expected(4096, 1);
  std::fill_n(expected.begin() + 1024, 100, 2);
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

// Whether an output element is also an element of another operand or item, by listing them all.
bool SharesAnElement(const Problem& problem) {
  std::set<size_t> written;
  bool is_shared = false;
  for (const bool outputs : {true, false}) {
    for (const Parameter& operand : problem.routine->Operands()) {
      if (operand.is_output != outputs) continue;
      ForEachElement(problem, operand.slot, [&](const Element& e) {
        is_shared |= outputs ? !written.insert(e.position).second : written.contains(e.position);
      });
    }
  }
  return is_shared;
}

TEST_F(Aliasing, RefusalIsExactForRandomPlacements) {
  Random random = SeededByTestName();
  const auto shared = Buffer(Floats(8192));
  for (const char* name : {"Gemv", "Gbmv", "Spmv", "Trmv", "Ger", "Syr2", "Gemm", "Symm", "Syrk", "Trsm",
                           "GemmBatched", "GemmStridedBatched"}) {
    std::map<StatusCode, int> seen;
    for (size_t i = 0; i < ByEffort(60, 400, 4000); ++i) {
      Problem problem = RandomProblem(FindRoutine(name), Precision::kSingle, 4, random);
      std::ranges::fill(problem.alphas, 1.0);
      problem.numbers["diagonal"] = static_cast<size_t>(kNonUnit);
      const size_t pitch = std::max(Between(random, 7, 12), LeastStep(problem, kA));
      for (const Parameter& operand : problem.routine->Operands()) {
        const size_t step = operand.slot >= kX ? Between(random, 1, 12) : pitch + random() % 5 / 4;
        Place(problem, operand.slot, Between(random, 0, 40), operand.kind == Parameter::kPlace ? 1 : step, 0);
        Placement& p = problem.operands[operand.slot];
        p.stride = Between(random, 1, 60);
        for (size_t item = 1; item < p.offsets.size(); ++item)
          p.offsets[item] = operand.kind == Parameter::kStrided ? p.offset + item * p.stride : random() % 200;
      }
      const StatusCode status =
          Ours().Bind(problem, Interface::kCpp, {shared, shared, shared, shared, shared, shared}, q_)();
      ASSERT_EQ(status, SharesAnElement(problem) ? kInvalidValue : kSuccess) << Describe(problem);
      ++seen[status];
    }
    EXPECT_EQ(seen.size(), 2U) << name;
    queue_.Finish();
  }
}

}  // namespace
}  // namespace harness
