// The GPU set's grouped products and batches: how they fill work-groups, and how many launches they take.
#include "clblast_expected.h"
#include "routines/gpu_fixture.hpp"

namespace harness {
namespace {

namespace linalg = clblast::linalg;

class GpuGroups : public OnDisguisedGpu {
 protected:
  struct Sizes {
    size_t m, n, k;
  };

  // Multiplies tightly packed whole numbers, with beta 2. A vector that ran past the last A would leave its
  // buffer.
  void ExpectExact(const std::vector<Sizes>& group) {
    Floats a;
    Floats b;
    Floats c;
    Floats expected;
    const auto append = [&](Floats& numbers, size_t count) {
      for (size_t i = 0; i < count; ++i) numbers.push_back(static_cast<float>(Between(random_, 0, 3)));
      return numbers.size() - count;
    };
    std::vector<linalg::product_item> items;
    for (const auto [m, n, k] : group) {
      const size_t a_offset = append(a, m * k);
      const size_t b_offset = append(b, k * n);
      const size_t c_offset = append(c, m * n);
      items.push_back({{m, n, k}, 1, {a_offset, m}, {b_offset, k}, 2, {c_offset, m}});
      for (size_t i = 0; i < m * n; ++i) {
        float sum = 2 * c[c_offset + i];
        for (size_t depth = 0; depth < k; ++depth)
          sum += a[a_offset + depth * m + i % m] * b[b_offset + i / m * k + depth];
        expected.push_back(sum);
      }
    }
    const auto a_buffer = Buffer(a);
    const auto b_buffer = Buffer(b);
    const auto result = Buffer(c);
    using Pointer = linalg::device_ptr<float>;
    const auto multiply = [&] {
      const bool is_done = linalg::matrix_product_group(*q_, items.size(), items.data(), Pointer(a_buffer),
                                                        Pointer(b_buffer), Pointer(result))
                               .has_value();
      return is_done ? kSuccess : kInvalidValue;
    };
    ASSERT_EQ(spy_.Watch(multiply), kSuccess);
    EXPECT_EQ(result.Read(), expected);
  }
};

TEST_F(GpuGroups, OfAnySizesShareOneLaunch) {
  for (const char* problem : {"sgemmGrouped batch_count=30 least=1 most=130 ta=t tb=t",
                              "cgemmGrouped batch_count=30 least=1 most=90 ta=c tb=c",
                              "sgemmGrouped batch_count=30 least=1 most=130 ta=t a_type=h b_type=b c_type=b"})
    EXPECT_TRUE(ComputesInOne(problem, "gemm_grouped"));
}

TEST_F(GpuGroups, GiveWorkItemsToSmallItemsAndGroupsToLargeOnes) {
  constexpr size_t kGroupSize = 64;  // Its tile has 32 rows and columns, and a work-item's 4.
  std::vector<Sizes> group(10 * kGroupSize, {.m = 3, .n = 4, .k = 5});
  group.push_back({.m = 96, .n = 64, .k = 9});
  ExpectExact(group);
  const Spy::Launch launch = Launches("gemm_grouped").at(0);
  EXPECT_EQ(launch.group_size, kGroupSize);
  EXPECT_EQ(launch.groups, 10U + 3 * 2);
}

TEST_F(GpuGroups, SumALongDepthInRoundsWithinTheLaunch) {
  ExpectExact({{.m = 50, .n = 35, .k = 9001},
               {.m = 2, .n = 2, .k = 3},
               {.m = 1, .n = 3, .k = 4098},
               {.m = 1, .n = 1, .k = 8193}});
  EXPECT_EQ(spy_.calls["clEnqueueNDRangeKernel"], 1U);
}

TEST_F(GpuGroups, SplitAVeryDeepItemByItself) {
  ExpectExact({{.m = 3, .n = 2, .k = 70001}, {.m = 5, .n = 5, .k = 5}});
  EXPECT_EQ(Launches("gemm_grouped").size(), 1U);
  EXPECT_EQ(Launches("gemm_merge").size(), 1U);
}

TEST_F(GpuGroups, CutWhatWouldRunLongOnASmallDevice) {
  Play(kApple, 0, 1);
  EXPECT_TRUE(Computes("zgemmGrouped batch_count=40 least=30 most=110"));
  EXPECT_GE(Launches("gemm_grouped").size(), 2U);
}

using GpuBatches = OnDisguisedGpu;

TEST_F(GpuBatches, OfSmallItemsShareGroups) {
  constexpr size_t kCount = 640;
  const std::vector<std::tuple<std::string, std::string, size_t>> work_items_each{
      {"strsmStridedBatched m=8 n=8", "solve_matrix", 16},
      {"strsmBatched m=8 n=1 ta=t", "solve_matrix", 8},
      {"sgemvStridedBatched m=8 n=8", "matvec", 4},
      {"sgemvBatched m=16 n=16 ta=t", "matvec", 16}};
  for (const auto& [problem, kernel, each] : work_items_each) {
    ASSERT_TRUE(ComputesInOne(problem + " batch_count=" + std::to_string(kCount), kernel));
    const Spy::Launch launch = Launches(kernel).front();
    EXPECT_EQ(launch.groups * launch.group_size, kCount * each) << problem;
    // The last group has teams to spare.
    EXPECT_TRUE(ComputesInOne(problem + " batch_count=37", kernel));
  }
}

TEST_F(GpuBatches, TakeNoMoreLaunchesForMoreItems) {
  for (const std::string problem : {"strsmStridedBatched m=200 n=20",
                                    "strsmStridedBatched m=200 n=1 triangle=l", "strsmBatched m=200 n=20"}) {
    ASSERT_TRUE(Computes(problem + " batch_count=2"));
    const size_t launches = spy_.calls["clEnqueueNDRangeKernel"];
    ASSERT_TRUE(Computes(problem + " batch_count=21"));
    EXPECT_LE(spy_.calls["clEnqueueNDRangeKernel"], launches) << problem;
  }
}

TEST_F(GpuBatches, SliceLongSums) {
  Play(kApple, 0, 64);
  for (const char* problem : {"sgemvBatched m=5 n=30000 batch_count=3",
                              "sgemvStridedBatched m=30000 n=5 ta=t batch_count=3 y_type=b"}) {
    EXPECT_TRUE(Computes(problem));
    EXPECT_EQ(Launches("matvec").size(), 2U) << problem;
  }
}

}  // namespace
}  // namespace harness
