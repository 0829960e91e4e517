// Solving X A = B for a few columns of X, which stay in registers meanwhile.
#include "kernels/common/division.cl"
#include "kernels/cpu/tile.cl"

#if COMPLEX
// As value_divide, with one divisor for some vectors.
INLINE void divide_vectors(const int vectors, vec* x, value d) {
  real after = d.x;
  if (d.y != 0 && d.x == 0) {
    FOR_FIRST(v, vectors, TILE_VECTORS) x[v] = times_i(x[v]);
    after = -d.y;
  } else if (d.y != 0) {
    const Divisor divisor = divisor_of(d);
    FOR_FIRST(v, vectors, TILE_VECTORS) {
      x[v] = vec_times(divisor.factor, divisor.before == 1 ? x[v] : x[v] / divisor.before);
    }
    after = divisor.after;
  }
  if (after == 1) return;
  FOR_FIRST(v, vectors, TILE_VECTORS) x[v] /= after;
}
#else
INLINE void divide_vectors(const int vectors, vec* x, value d) {
  FOR_FIRST(v, vectors, TILE_VECTORS) x[v] /= d;
}
#endif

// The most columns that one vector of rows is solved for at once.
#define MOST_SUBSTITUTED_COLS MAX(TILE_COLS, 16 / PARTS)

// Both `x` and `a` start at the first unknown to be solved, and step towards the last.
typedef struct {
  local vec* x;
  int x_step, count;
  TileColumns a;
  bool is_unit;
} Substitution;

// `x` is a panel's column, and `a` the triangle's first row and column. Nothing outside the triangle is read.
INLINE Substitution substitution(local vec* x, TileColumns a, int count, bool is_forward) {
  Substitution s = {.x = x, .x_step = TILE_VECTORS, .count = count, .a = a};
  if (is_forward) return s;
  s.x += (count - 1) * TILE_VECTORS;
  s.x_step = -TILE_VECTORS;
  s.a = moved(a, count - 1, count - 1);
  s.a.step = -a.step;
  s.a.stride = -a.stride;
  return s;
}

// `vectors` and `most_cols` are constants.
INLINE void substitute_vectors(const int vectors, const int most_cols, Substitution s) {
  vec solved[MOST_SUBSTITUTED_COLS][TILE_VECTORS];
#if COMPLEX
  vec turned[MOST_SUBSTITUTED_COLS][TILE_VECTORS];  // Times i, or times -i for a conjugated A.
  const vec turn = s.a.conjugated ? ALTERNATING(1, -1) : ALTERNATING(-1, 1);
#endif
  FOR_FIRST(n, most_cols, MOST_SUBSTITUTED_COLS) {
    if (n >= s.count) return;
    FOR_FIRST(v, vectors, TILE_VECTORS) solved[n][v] = s.x[v];
    local const real* element = moved(s.a, 0, n).first;
    FOR_FIRST(p, n, MOST_SUBSTITUTED_COLS) {
      CONCEAL(element);
      FOR_FIRST(v, vectors, TILE_VECTORS) {
        solved[n][v] -= solved[p][v] * element[0];
#if COMPLEX
        solved[n][v] -= turned[p][v] * element[1];
#endif
      }
      element += s.a.step;
    }
    if (!s.is_unit)
      divide_vectors(vectors, solved[n],
                     value_conjugate_if(s.a.conjugated, VALUE(element[0], element[PARTS - 1])));
    FOR_FIRST(v, vectors, TILE_VECTORS) {
      s.x[v] = solved[n][v];
#if COMPLEX
      turned[n][v] = crossed(solved[n][v]) * turn;
#endif
    }
    s.x += s.x_step;
  }
}

// Of up to TILE_COLS columns.
OUTLINE void substitute_panel(const Substitution* s) { substitute_vectors(TILE_VECTORS, TILE_COLS, *s); }

OUTLINE void substitute_vector(const Substitution* s) { substitute_vectors(1, MOST_SUBSTITUTED_COLS, *s); }
