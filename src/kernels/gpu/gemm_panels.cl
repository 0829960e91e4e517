// Panels in local memory for ordinary multiply-adds: converted, and with each depth's rows side by side.
#include "kernels/gpu/gemm_fetch.cl"
#include "kernels/gpu/gemm_sums.cl"

// The vectors that span all banks of local memory. The skew spreads a transposing store over them.
#define BANK_VECTORS 8
#define SKEW MAX(1, BANK_VECTORS / (DEPTH / LANES))
#define LINE_START(side, depth) ((depth) * ((side) / LANES) + (depth) / LANES * SKEW)

typedef struct {
  vec a[LINE_START(TILE_ROWS, DEPTH)], b[LINE_START(TILE_COLS, DEPTH)];
} Panels;

INLINE uint element_in_panel(const int side, Place place) {
  return LINE_START(side, (uint)place.depth) * LANES + place.row;
}

INLINE void stash_panel(local vec* panel, const Source* source, const Fetched* fetched, const int side,
                        value scale) {
  Lanes v[MOST_FETCHES];
  FOR_EACH_FETCH(n, side) v[n].whole = vec_of(source, fetched->of[n]);
  if (!is_one(scale)) {
    FOR_EACH_FETCH(n, side) v[n].whole = vec_scale(scale, v[n].whole);
  }
  if (FETCHER >= PANEL_VECTORS(side)) return;
  if (source->is_across) {
    local value* first = (local value*)panel + element_in_panel(side, first_place(true, side));
    FOR_EACH_FETCH(n, side) {
      local value* element = first + element_in_panel(side, distance_to(true, side, n));
      UNROLL for (int lane = 0; lane < LANES; ++lane) element[lane * side] = v[n].lanes[lane];
    }
  } else {
    local vec* first = panel + element_in_panel(side, first_place(false, side)) / LANES;
    FOR_EACH_FETCH(n, side) first[element_in_panel(side, distance_to(false, side, n)) / LANES] = v[n].whole;
  }
}

INLINE void read_operands(Operands* x, local const Panels* panels, uint depth) {
  local const vec* a = panels->a + ITEM_DOWN + LINE_START(TILE_ROWS, depth);
  local const vec* b = panels->b + ITEM_ACROSS + LINE_START(TILE_COLS, depth);
  UNROLL for (int v = 0; v < VECTORS_DOWN; ++v) x->a[v].whole = a[v * ITEMS_DOWN];
  UNROLL for (int u = 0; u < VECTORS_ACROSS; ++u) x->b[u].whole = b[u * ITEMS_ACROSS];
}

INLINE void multiply_depth(Sums* sums, local const Panels* panels, int depth) {
  Operands x;
  read_operands(&x, panels, depth);
  add_products(sums, &x);
}

INLINE void multiply_panels(Sums* sums, local const Panels* panels) {
#define MULTIPLY_DEPTH(depth) multiply_depth(sums, panels, depth)
  REPEAT(DEPTH, MULTIPLY_DEPTH)
}
