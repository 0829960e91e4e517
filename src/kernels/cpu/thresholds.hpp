// The numbers by which the CPU set shares out and blocks its work. Only speed depends on them, unless one
// says otherwise. Those for waking cores and for level 3 were compared with their neighbours on two AMD Zen 5
// cores under PoCL 3.1. The others are reasoned, and were in place for the figures of docs/performance.md.
#pragma once

#include "core/arithmetic.hpp"

namespace clblast::kernels::cpu {

// Waking cores: the numbers of ChooseParallelism.

struct Work {
  double streamed_bytes = 0;
  double multiplied_bytes = 0;  // Real multiplications, times the bytes of a real.
};

// One core finishes a lesser job before waking the others has paid.
struct WorthWaking {
  Work job, per_core;
};
inline constexpr Work kLeastWorkPerGroup{24 << 10, 4 << 20};
inline constexpr WorthWaking kInOneLaunch{.job = {768 << 10, 8 << 20}, .per_core = {96 << 10, 4 << 20}};
inline constexpr WorthWaking kInTwoLaunches{.job = {1024 << 10, 8 << 20}, .per_core = {384 << 10, 4 << 20}};

// A driver's threads sleep between launches, and the last to wake starts some 10 µs after the first. With
// several groups for each, the others take over what it has lost.
inline constexpr Index kMostGroupsPerCore = 64;
inline constexpr Index kMostProductGroupsPerCore = 8;
inline constexpr Index kMostSkinnyGroupsPerCore = 4;  // Each packs all of B.
// Where there are none to spare, the first group gets so many more multiplied bytes.
inline constexpr double kHeadStartBytes = 4 << 20;

// What other steps cost, as the bytes that a core could stream meanwhile.
inline constexpr double kStridedElementCost = 32;
inline constexpr double kColumnCost = 256;  // Besides its bytes.
inline constexpr double kItemCost = 512;    // Likewise.

// And as multiplications: an element that is unfolded, solved with, multiplied by a few vectors or fetched
// from another core's cache,
inline constexpr double kHandledElementCost = 86;
// a tile's fixed cost, in columns and terms,
inline constexpr Index kTileCostInCols = 2;
inline constexpr Index kTileCostInDepth = 12;
// and for each term, packing a row of A or a column of B, or reading a column where it lies.
inline constexpr double kPackedLineCost = 16;
inline constexpr double kReadLineCost = 6;

// How cores share a job.

// With fewer than these for each core they would get uneven shares, so each column or item is cut up instead.
inline constexpr Index kLeastColumnsPerCore = 8;
inline constexpr Index kLeastProductsPerCore = 8;
// With this many groups each, the cores finish a matrix-vector product about together.
inline constexpr Index kAmpleGroupsPerCore = 4;
// A piece of a column streams at full speed from this length.
inline constexpr Index kStreamingPieceBytes = 8 << 10;
// A group that takes whole columns also copies x, which is worth it for this many of them.
inline constexpr Index kLeastMultipliedColumns = 32;
inline constexpr Index kLeastUpdatedColumns = 16;
// A rank update's groups take rows instead if there are more than so many for each column.
inline constexpr Index kMostUpdatedRowsPerColumn = 256;
// A group that takes rows of a band reads a part of the columns at each end, so it should span this many
// bands.
inline constexpr Index kLeastBandsPerGroup = 4;
// A copy's groups take blocks of this many columns, or else so many rows.
inline constexpr Index kCopiedColumns = 64;
inline constexpr Index kLeastCopiedRows = 2048;

// Split-K: when cores split the sums instead of taking outputs of their own.

// Outputs of a transposed matrix-vector product, which are shared out in whole vectors.
inline constexpr Index kLeastSumsPerCore = 16;
// A shorter piece of each column of a plain one is too short to stream.
inline constexpr Index kLeastColumnBytesPerCore = 1024;
// A split also clears and writes a vector, which the second launch reads.
inline constexpr Index kLeastColumnsPerSplit = 128;
// Accuracy depends on this one: a matrix-vector product's splits are added as a plain sum.
inline constexpr Index kMostSplits = 256;
// A product is split if C's sides are at most about a tile for each core, and the depth a block for each.
inline constexpr Index kMostSplitSidePerCore = 48;
inline constexpr Index kLeastSplitDepthPerCore = 512;

// Which kernel multiplies.

// A small item of a batch of matrix-vector products is read across its columns, and so should fit the
// first-level cache. Accuracy depends on its side, since its sums are plain.
inline constexpr Index kMostSmallItemBytes = 24 << 10;
inline constexpr Index kMostSmallItemSide = 256;
// The small kernel for products does not prefetch B.
inline constexpr Index kMostSmallCols = 512;
// It takes a batch's items together if each has up to so many bytes. Larger ones lose by being read out of
// order.
inline constexpr double kMostTinyItemBytes = 3 << 10;
// The skinny one takes up to so many real columns, if the matrix has at least this on both sides.
inline constexpr Index kMostSkinnyCols = 32;
inline constexpr Index kLeastSkinnySide = 64;
// It leaves a few rows to the others if they fill more than this part of their vectors.
inline constexpr double kMostSkinnyFilling = 0.75;
// A group of it gets so many rows of a transposed matrix, or else so much of each column. Spare groups are
// made only if each then has so many times that.
inline constexpr Index kLeastSkinnyRows = 48;
inline constexpr Index kLeastSkinnyRunBytes = 512;
inline constexpr Index kSpareRowsFactor = 4;
inline constexpr Index kSpareRunFactor = 16;
// Its sums stay in the second-level cache.
inline constexpr Index kMostSkinnySumBytes = 128 << 10;

// Which kernel solves.

// Up to this many right-hand sides are solved one by one.
inline constexpr Index kMostSolvesAsVectors = 2;
// Halving a triangle gives half of it to all the cores, for two or three more launches. That pays for one
// right-hand side beyond this streaming cost,
inline constexpr double kMostSolvedOnOneCore = 12 << 20;
// and for too few to fill all cores and lanes, beyond these bytes of the whole square.
inline constexpr double kMostBytesSolvedWithFewColumns = 2 << 20;

// Blocks. The tuner searches around the tile and the depth.

// A tile's accumulators, one column of A and one number of B must all fit in the registers.
struct RegisterTile {
  Index vectors, cols, registers;
};
inline constexpr RegisterTile kNarrowTile{.vectors = 2, .cols = 6, .registers = 16};
inline constexpr RegisterTile kWideTile{.vectors = 3, .cols = 8, .registers = 32};

// Of one register's column of B, so that a tile's columns stay in the first-level cache.
inline constexpr Index kSingleDepthBytes = 1536;
inline constexpr Index kDoubleDepthBytes = 2048;
// Columns of B that are packed at a time: whole tiles and whole vectors at every width.
inline constexpr Index kChunkCols = 48;
// A device that reports more local memory is not describing its second-level cache.
inline constexpr Index kMostCacheBytes = 2 << 20;

// A line of a vector stays in the second-level cache.
inline constexpr Index kMostLineBytes = 64 << 10;
// Accuracy depends on this one: each lane adds up its share of a line as a plain sum.
inline constexpr Index kMostLineVectors = 2048;

}  // namespace clblast::kernels::cpu
