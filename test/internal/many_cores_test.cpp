// Counts how the CPU set's products are shared among many cores, with the kernel's own code for the parts.
// The figures in docs/tuning.md are the properties that --gtest_output=json records.
#include <gtest/gtest.h>

#include <cmath>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/gemm/blocking.hpp"
#include "kernels/cpu/gemm/partition.hpp"

namespace clblast::kernels::cpu {
namespace {

using std::sqrt;
#include "kernels/cpu/gemm/partition.clh"

constexpr Precision kPrecision = Precision::kSingle;

Device Processor(Index cores) {
  Device device{};
  device.compute_units = cores;
  device.local_bytes = 1 << 20;
  device.vector_bytes = 64;
  device.vector_registers = 32;
  return device;
}

MatrixView Square(Index n) { return DenseMatrix({.element = kPrecision}, 0, n, n, n); }

GemmJob JobOf(const std::string& routine, Index n) {
  GemmJob job{.alpha = 1.0, .a = Square(n), .b = Square(n), .beta = 0.0, .c = Square(n)};
  if (routine == "upper_syrk") job.c = Mirrored(KeepTriangle(job.c, Triangle::kUpper), Mirror::kSymmetric);
  if (routine == "lower_syrk") job.c = Mirrored(KeepTriangle(job.c, Triangle::kLower), Mirror::kSymmetric);
  if (routine == "left_trmm") job.a = KeepTriangle(job.a, Triangle::kLower);
  if (routine == "right_trmm") job.b = KeepTriangle(job.b, Triangle::kLower);
  return job;
}

// The terms behind one element of C, of which A and B are dense or lower triangles.
Index TermsAt(const GemmJob& job, Index row, Index col) {
  if (row < job.c.FirstRow(col) || row >= job.c.EndRow(col)) return 0;
  return std::min(job.a.cols(), row + job.a.above + 1) - job.b.FirstRow(col);
}

struct Counts {
  double multiplications = 0;
  double most_multiplications = 0;  // Of one part.
  double packed = 0;                // Elements of A. A plain B is read where it lies.
  Index uncovered = 0;              // Elements of C, less each time that a part has one.
};

Counts Count(const GemmJob& job, const Device& device) {
  const Partition parts = PartitionProduct(device, kPrecision, job);
  const Matrix c = Encode(job.c);
  Counts counts;
  for (Index col = 0; col < c.cols; ++col) counts.uncovered += job.c.EndRow(col) - job.c.FirstRow(col);
  for (Index number = 0; number < parts.groups; ++number) {
    const Part part = find_part(&parts.cuts, &c, number, device.Lanes(kPrecision),
                                DefaultBlocks(device, kPrecision).tile_cols);
    Index multiplications = 0;
    for (Index row = part.rows.begin; row < part.rows.end; ++row) {
      Index longest = 0;
      for (Index col = part.cols.begin; col < part.cols.end; ++col) {
        const Index terms = TermsAt(job, row, col);
        multiplications += terms;
        longest = std::max(longest, terms);
        counts.uncovered -= terms > 0 ? 1 : 0;
      }
      counts.packed += static_cast<double>(longest);
    }
    counts.multiplications += static_cast<double>(multiplications);
    counts.most_multiplications = std::max(counts.most_multiplications, static_cast<double>(multiplications));
  }
  return counts;
}

class ManyCores : public testing::TestWithParam<std::tuple<std::string, Index>> {};

TEST_P(ManyCores, GetEvenPartsAndPackLittle) {
  constexpr Index kSide = 4000;
  const auto& [routine, cores] = GetParam();
  const Counts counts = Count(JobOf(routine, kSide), Processor(cores));
  const double balance = counts.multiplications / static_cast<double>(cores) / counts.most_multiplications;
  const double multiplications_per_packed = counts.multiplications / counts.packed;
  RecordProperty("balance", std::to_string(balance));
  RecordProperty("packed_copies_of_a", std::to_string(counts.packed / (kSide * kSide)));
  RecordProperty("multiplications_per_packed_element", std::to_string(multiplications_per_packed));
  EXPECT_EQ(counts.uncovered, 0);
  EXPECT_GT(balance, 0.88);
  // Packing then takes under a tenth of the time.
  EXPECT_GT(multiplications_per_packed, 10 * kPackedLineCost);
}

INSTANTIATE_TEST_SUITE_P(Of, ManyCores,
                         testing::Combine(testing::Values("gemm", "upper_syrk", "lower_syrk", "left_trmm",
                                                          "right_trmm"),
                                          testing::Values(16, 61, 64)));

}  // namespace
}  // namespace clblast::kernels::cpu
