// The numbers by which the CPU set shares out and blocks its work. Only speed depends on them, unless one
// says otherwise. Those of level 3 were compared with their neighbours on two AMD Zen 5 cores under PoCL 3.1.
// The others are reasoned, and were in place for the figures of docs/performance.md.
#pragma once

#include "core/arithmetic.hpp"

namespace clblast::kernels::cpu {

// When another core is worth waking.

// Bytes that it gets to work on. Jobs that only stream them follow streaming.hpp instead.
inline constexpr double kStreamedBytesPerCore = 48 << 10;
// Real multiplications that a group gets, times the bytes of a real.
inline constexpr double kMultipliedBytesPerGroup = 4 << 20;
// A tile's fixed cost, as so many more columns and terms.
inline constexpr Index kTileCostInCols = 2;
inline constexpr Index kTileCostInDepth = 12;
// With too few right-hand sides for all cores and lanes, a solve is halved beyond this, for the whole square.
inline constexpr double kMostBytesSolvedWithFewColumns = 2 << 20;

// How cores share a job. With fewer than these for each core they would get uneven shares, so each column or
// item is cut up instead.

inline constexpr Index kLeastColumnsPerCore = 8;
inline constexpr Index kLeastProductsPerCore = 8;

// When cores slice the sums instead of taking outputs of their own.

// Outputs of a transposed matrix-vector product, which are shared out in whole vectors.
inline constexpr Index kLeastSumsPerCore = 16;
// A shorter piece of each column of a plain one is too short to stream.
inline constexpr Index kLeastColumnBytesPerCore = 1024;
// A product is sliced if C's sides are at most about a tile for each core, and the depth a block for each.
inline constexpr Index kMostSlicedSidePerCore = 48;
inline constexpr Index kLeastSlicedDepthPerCore = 512;

// A driver's threads wake one after another. With spare groups, those that start early take more of the work.

inline constexpr Index kMostProductGroupsPerCore = 8;
// Of a skinny product, where each packs all of B.
inline constexpr Index kMostSkinnyGroupsPerCore = 4;
// Where there are none to spare, the first group gets this much more, counted as kMultipliedBytesPerGroup is.
inline constexpr double kHeadStartBytes = 4 << 20;

// Packing a row of A or a column of B, and reading a column where it lies, as so many multiplications for
// each term.
inline constexpr double kPackedLineCost = 16;
inline constexpr double kReadLineCost = 6;

// Which kernel multiplies.

// The small one does not prefetch B.
inline constexpr Index kMostSmallCols = 512;
// It takes a batch's items together if each has up to so many bytes. Larger ones lose by being read out of
// order.
inline constexpr double kMostTinyItemBytes = 3 << 10;
// The skinny one takes up to so many real columns, if the matrix has at least this on both sides.
inline constexpr Index kMostSkinnyCols = 32;
inline constexpr Index kLeastSkinnySide = 64;
// A group of it gets so many rows of a transposed matrix, or else so much of each column. Spare groups are
// made only if each then has so many times that.
inline constexpr Index kLeastSkinnyRows = 48;
inline constexpr Index kLeastSkinnyRunBytes = 512;
inline constexpr Index kSpareRowsFactor = 4;
inline constexpr Index kSpareRunFactor = 16;
// Its sums stay in the second-level cache.
inline constexpr Index kMostSkinnySumBytes = 128 << 10;

// Up to this many right-hand sides are solved one by one.
inline constexpr Index kMostSolvesAsVectors = 2;

// Blocks. The tuner searches around the tile and the depth.

// A tile's sums, one column of A and one number of B must all fit in the registers.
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
// Accuracy depends on this one: each lane adds up its share of a line without a carry.
inline constexpr Index kMostLineVectors = 2048;

}  // namespace clblast::kernels::cpu
