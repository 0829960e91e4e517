// The numbers by which the CPU set shares out and blocks its work. Only speed depends on them, unless one
// says otherwise. The set was measured with these values on two AMD Zen 3 cores under PoCL 3.1: see
// docs/performance.md. Each value by itself is reasoned, in that no comparison with others is on record.
#pragma once

#include "core/arithmetic.hpp"

namespace clblast::kernels::cpu {

// When another core is worth waking.

// Bytes that it gets to stream through.
inline constexpr double kStreamedBytesPerCore = 48 << 10;
// Real multiplications that it gets, times the bytes of a real.
inline constexpr double kMultipliedBytesPerCore = 1 << 20;
// It takes this many times the work if a matrix-vector product then needs a second launch.
inline constexpr double kMatvecMergeFactor = 8;
// A shorter side of a product costs as much as this one, because tiles are whole.
inline constexpr Index kLeastCostedSide = 16;
// A solve of one vector is serial, and is halved into products for all cores only beyond this.
inline constexpr double kMostBytesSolvedOnOneCore = 128 << 20;

// How cores share a job. With fewer than these for each core they would get uneven shares, so each column or
// item is cut up instead.

inline constexpr Index kLeastColumnsPerCore = 8;
inline constexpr Index kLeastVectorsPerCore = 4;
inline constexpr Index kLeastProductsPerCore = 8;

// When cores slice the sums instead of taking outputs of their own.

// Outputs of a transposed matrix-vector product, which are shared out in whole vectors.
inline constexpr Index kLeastSumsPerCore = 16;
// A shorter piece of each column of a plain one is too short to stream.
inline constexpr Index kLeastColumnBytesPerCore = 1024;
// A product is sliced if C's sides are at most about a tile for each core, and the depth a block for each.
inline constexpr Index kMostSlicedSidePerCore = 48;
inline constexpr Index kLeastSlicedDepthPerCore = 512;

// Packing a row of A costs as much as reading this many columns of B, which are prefetched.
inline constexpr Index kRowCostInColumns = 3;

// Up to this many right-hand sides, or half a vector of them, are solved one by one.
inline constexpr Index kMostSolvesAsVectors = 4;

// Blocks. The tuner searches around the tile and the depth.

// A tile's sums, one column of A and one number of B must all fit in the registers.
struct RegisterTile {
  Index vectors, cols, registers;
};
inline constexpr RegisterTile kNarrowTile{.vectors = 2, .cols = 6, .registers = 16};
inline constexpr RegisterTile kWideTile{.vectors = 3, .cols = 8, .registers = 32};

// Of one column of B, so that a tile's columns stay in the first-level cache.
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
