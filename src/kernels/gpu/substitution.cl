// Substitution within one block of BLOCK unknowns, in local memory, for SIDES right-hand sides at once. A
// block is staged in the order of solving, so that its triangle is always a lower one. A work-item takes
// ITEM_UNKNOWNS unknowns of one side, which is as many as the group solves between two barriers.
#include "kernels/common/division.cl"
#include "kernels/common/matrix.cl"
#include "kernels/gpu/solve_arguments.h"
#include "kernels/gpu/tasks.cl"

// A group may be several teams, each with a system and local memory of its own.
#ifndef TEAMS
#define TEAMS 1
#endif
#define TEAM_SIZE (GROUP / TEAMS)
#define MY_TEAM (TEAMS == 1 ? 0 : LOCAL_ID / TEAM_SIZE)
#define MEMBER (TEAMS == 1 ? LOCAL_ID : LOCAL_ID % TEAM_SIZE)

#define ITEM_UNKNOWNS (BLOCK / BLOCK_ITEMS)
#define FOR_EACH_UNKNOWN(i) UNROLL for (int i = 0; i < ITEM_UNKNOWNS; ++i)
#define MY_SIDE (MEMBER % SIDES)
#define MY_UNKNOWNS (MEMBER / SIDES * ITEM_UNKNOWNS)

// Spare elements spread a stage over the banks, and keep a work-item's part of a column aligned.
#define SQUARE_PITCH (BLOCK + ITEM_UNKNOWNS)
#define SIDES_PITCH (SIDES | 1)
#define SQUARE_SIZE (BLOCK * SQUARE_PITCH)
#define LOCAL_SQUARE(name) local value name[TEAMS * SQUARE_SIZE] __attribute__((aligned(16)))
#define IN_SQUARE(row, col) ((col)*SQUARE_PITCH + (row))
#define IN_SIDES(row, side) ((row)*SIDES_PITCH + (side))

INLINE bool is_forward(const Matrix* a) { return (a->above == 0) != a->transposed; }

// The unknowns of the block that is solved as this number.
INLINE Range block_in_order(const Matrix* a, Index number) {
  const Index first = (is_forward(a) ? number : (a->rows - 1) / BLOCK - number) * BLOCK;
  return range(first, MIN(first + BLOCK, a->rows));
}

// From a place in a block to its turn to be solved, and back. Places past the block's end stay last.
INLINE int turn_of(const Matrix* a, Range block, int place) {
  const int count = size_of(block);
  return is_forward(a) || place >= count ? place : count - 1 - place;
}

// A stage is BLOCK rows of a matrix by `width` columns. The team takes its elements in the order of memory.
#define STAGE_SHARE(width) ((BLOCK * (width) + TEAM_SIZE - 1) / TEAM_SIZE)
#define FOR_EACH_STAGED(i, width) \
  UNROLL for (int i = 0; i < STAGE_SHARE(width); ++i) if (i * TEAM_SIZE + MEMBER < BLOCK * (width))

typedef struct {
  int row, col;
} Cell;

INLINE Cell staged_cell(const Matrix* m, int width, int i) {
  const uint number = i * TEAM_SIZE + MEMBER;
  const Cell cell = {.row = m->transposed ? number / width : number % BLOCK,
                     .col = m->transposed ? number % width : number / BLOCK};
  return cell;
}

// The ranges are no longer than a stage, so 32 bits do.
INLINE bool is_within(Cell cell, Range rows, Range cols) {
  return (cell.row < (int)size_of(rows)) & (cell.col < (int)size_of(cols));
}

// Zero outside the ranges and the band, and on a unit diagonal. It is not yet conjugated.
INLINE value fetch_cell(global const stored* data, const Matrix* m, Range rows, Range cols, Cell cell) {
  const Index row = rows.begin + cell.row;
  const Index col = cols.begin + cell.col;
  const Index i = m->transposed ? col : row;
  const Index j = m->transposed ? row : col;
  const bool exists = is_within(cell, rows, cols) & is_stored(m, i, j) & !(m->unit_diagonal && i == j);
  return exists ? value_load(data, column_start(m, j) + i) : ZERO;
}

// A work-item's share of a square of A, on its way to local memory.
typedef struct {
  value elements[STAGE_SHARE(BLOCK)];
} SquareShare;

INLINE SquareShare fetch_square(global const stored* data, const Matrix* a, Range rows, Range cols) {
  SquareShare share;
  FOR_EACH_STAGED(i, BLOCK) share.elements[i] = fetch_cell(data, a, rows, cols, staged_cell(a, BLOCK, i));
  return share;
}

INLINE void stage_square(const SquareShare* share, const Matrix* a, Range rows, Range cols,
                         local value* square) {
  FOR_EACH_STAGED(i, BLOCK) {
    const Cell cell = staged_cell(a, BLOCK, i);
    square[IN_SQUARE(turn_of(a, rows, cell.row), turn_of(a, cols, cell.col))] =
        value_conjugate_if(a->conjugated, share->elements[i]);
  }
}

// `rest` is what is left of this work-item's right-hand sides. The whole group calls this, and afterwards may
// read the unknowns from `sides`. Zeros further than `band` from the diagonal are not multiplied.
INLINE void substitute(const Matrix* a, Range block, int band, local const value* triangle, value* rest,
                       local value* sides) {
  const int count = size_of(block);
  const int mine = MY_UNKNOWNS;
  for (int first = 0; first < count; first += ITEM_UNKNOWNS) {
    if (mine == first) {
      FOR_EACH_UNKNOWN(i) {
        FOR_EACH_UNKNOWN(j) {
          if (j < i && i - j <= band)
            rest[i] -= value_times(triangle[IN_SQUARE(mine + i, mine + j)], rest[j]);
        }
        if (!a->unit_diagonal && mine + i < count)
          rest[i] = value_divide(rest[i], triangle[IN_SQUARE(mine + i, mine + i)]);
        sides[IN_SIDES(mine + i, MY_SIDE)] = rest[i];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first < mine && mine < count) {
      FOR_EACH_UNKNOWN(j) {
        const value solved = sides[IN_SIDES(first + j, MY_SIDE)];
        FOR_EACH_UNKNOWN(i) {
          const bool is_in_band = band >= BLOCK || mine + i - (first + j) <= band;
          rest[i] -= value_times(triangle[IN_SQUARE(mine + i, first + j)], is_in_band ? solved : ZERO);
        }
      }
    }
  }
}
