#include "kernels/gpu/gemm/plan/encoding.hpp"

#include <algorithm>

#include "kernels/common/encode.hpp"

namespace clblast::kernels::gpu {
namespace {

int Narrowed(Index distance) { return static_cast<int>(std::clamp<Index>(distance, -kFar, kFar)); }

// Where the piece's first item starts. A table's offsets replace those of the views.
Index StartOf(const GemmJob& job, const Piece& piece, const MatrixView& view, Index item_stride) {
  return job.batch.table != nullptr ? 0 : view.offset + piece.first_item * item_stride;
}

// `view` is rows by depth.
Factor FactorOf(const MatrixView& view, Index start, Index first_row, Index first_depth) {
  const Index distance =
      view.transposed ? first_row * view.ld + first_depth : first_depth * view.ld + first_row;
  return {
      .offset = start + distance, .ld = view.ld, .is_across = view.transposed, .conjugated = view.conjugated};
}

// Of the stored part of a view that is rows by depth.
TriangleShape ShapeOf(const MatrixView& view) {
  const int diagonal = view.mirror == Mirror::kHermitian ? kDiagonalReal : kDiagonalStored;
  return {.diagonal_kind = view.unit_diagonal ? kDiagonalUnit : diagonal,
          .ends_at_diagonal = (view.above == 0) != view.transposed};
}

MatrixView MirrorImage(const MatrixView& view) {
  return Conjugated(Transposed(view), view.mirror == Mirror::kHermitian);
}

void DescribeSummands(const GemmJob& job, const Piece& piece, ProductArguments& arguments) {
  // A triangle of one element looks dense, but a product in place needs the care that triangles get.
  const bool is_triangle_in_a = !job.a.IsDense() || job.overwritten == Overwritten::kB;
  const bool has_triangle = is_triangle_in_a || !job.b.IsDense() || job.overwritten == Overwritten::kA;
  // An image finds its own rows and columns.
  const Index first_row = job.image != nullptr ? 0 : piece.first_row;
  const Index first_depth = job.image != nullptr ? 0 : piece.first_depth;
  const auto summand_of = [&](const MatrixView& a, const MatrixView& b) {
    return Summand{
        .a = FactorOf(a, StartOf(job, piece, a, job.batch.a_stride), first_row, first_depth),
        .b = FactorOf(b, StartOf(job, piece, b, job.batch.b_stride), piece.first_col, piece.first_depth),
        .triangle = has_triangle ? ShapeOf(is_triangle_in_a ? a : b) : TriangleShape{}};
  };
  const MatrixView b = Transposed(job.b);
  arguments.first_summand = summand_of(job.a, b);
  arguments.summand_count = 2;
  if (job.adds_mirror_image) {
    const bool conjugates = job.c.mirror == Mirror::kHermitian;
    arguments.second_summand = summand_of(Conjugated(b, conjugates), Conjugated(job.a, conjugates));
    arguments.swaps_buffers = true;
  } else if (job.a.mirror != Mirror::kZeros || b.mirror != Mirror::kZeros) {
    arguments.second_summand =
        is_triangle_in_a ? summand_of(MirrorImage(job.a), b) : summand_of(job.a, MirrorImage(b));
    arguments.second_summand.triangle.diagonal_kind = kDiagonalAbsent;
  } else {
    arguments.summand_count = 1;
  }
  arguments.has_triangle = has_triangle;
  arguments.is_triangle_in_a = is_triangle_in_a;
  const Index first_of_triangle = is_triangle_in_a ? piece.first_row : piece.first_col;
  arguments.first_diagonal_depth = has_triangle ? Narrowed(first_of_triangle - piece.first_depth) : -kFar;
}

Formats FormatsOf(const Storage& a, const Storage& b, const Storage& c) {
  return {.a = FormatOf(a.element), .b = FormatOf(b.element), .c = FormatOf(c.element)};
}

Target TargetOf(const GemmJob& job, const Piece& piece) {
  const Index diagonal = piece.first_row - piece.first_col;
  return {
      .offset = StartOf(job, piece, job.c, job.batch.c_stride) + piece.first_col * job.c.ld + piece.first_row,
      .ld = job.c.ld,
      .first_diagonal = job.c.IsDense() ? -kFar : Narrowed(-job.c.above - diagonal),
      .diagonal_end = job.c.IsDense() ? kFar : Narrowed(job.c.below + 1 - diagonal),
      .real_diagonal = job.c.mirror == Mirror::kHermitian ? Narrowed(-diagonal) : kFar,
      .continues = piece.first_depth > 0};
}

}  // namespace

ProductArguments ArgumentsOf(const GemmJob& job, const Piece& piece, Precision precision, Index chunk) {
  ProductArguments arguments{};
  arguments.rows = static_cast<int>(piece.rows);
  arguments.cols = static_cast<int>(piece.cols);
  arguments.items = static_cast<int>(piece.items);
  arguments.depth = static_cast<int>(piece.depth);
  arguments.has_table = job.batch.table != nullptr;
  arguments.may_read_ahead = MayReadAhead(job, chunk);
  arguments.has_ragged_columns =
      (!IsAcrossInA(job) && piece.rows % chunk != 0) || (!IsAcrossInB(job) && piece.cols % chunk != 0);
  DescribeSummands(job, piece, arguments);
  arguments.c = TargetOf(job, piece);
  arguments.formats = FormatsOf(job.a.storage, job.b.storage, job.c.storage);
  arguments.first_item = piece.first_item;
  arguments.a_stride = job.batch.a_stride;
  arguments.b_stride = job.batch.b_stride;
  arguments.c_stride = job.batch.c_stride;
  const bool scales_a = job.adds_mirror_image && job.c.mirror == Mirror::kHermitian && job.alpha.imag() != 0;
  arguments.alpha = Encode(scales_a ? 1.0 : job.alpha, precision);
  arguments.beta = Encode(job.beta, precision);
  arguments.a_scale = Encode(scales_a ? job.alpha : 1.0, precision);
  if (job.image != nullptr) arguments.image = Encode(*job.image);
  arguments.first_image_row = piece.first_row;
  arguments.first_image_col = piece.first_depth;
  return arguments;
}

ProductArguments ArgumentsOf(const GroupedJob& job) {
  ProductArguments arguments{};
  arguments.formats = FormatsOf(job.a, job.b, job.c);
  arguments.c.first_diagonal = -kFar;
  arguments.c.diagonal_end = kFar;
  arguments.c.real_diagonal = kFar;
  arguments.grouping.round_depth = LongestSum(job.c.element);
  return arguments;
}

}  // namespace clblast::kernels::gpu
