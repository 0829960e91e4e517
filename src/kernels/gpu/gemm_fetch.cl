// Fetching panels into registers. A panel is the `side` rows that a tile has of a factor, by DEPTH. FETCHERS
// work-items share one, in vectors that follow memory.
#include "kernels/gpu/gemm_source.cl"

#define PANEL_VECTORS(side) ((side)*DEPTH / LANES)
#define FETCHES(side) ((PANEL_VECTORS(side) + FETCHERS - 1) / FETCHERS)
#define MOST_FETCHES MAX(FETCHES(TILE_ROWS), FETCHES(TILE_COLS))
#define FOR_EACH_FETCH(n, side) FOR_FIRST(n, FETCHES(side), MOST_FETCHES)
#define FETCHER ((uint)get_local_id(0) % FETCHERS)

typedef struct {
  packed_vec of[MOST_FETCHES];
} Fetched;

typedef struct {
  int row, depth;
} Place;

// Where a panel's vector starts. If there are too few for the work-items, some are fetched twice.
INLINE Place place_of_vector(bool is_across, const int side, uint number) {
  number %= PANEL_VECTORS(side);
  const Place place = {is_across ? number / (DEPTH / LANES) : number % (side / LANES) * LANES,
                       is_across ? number % (DEPTH / LANES) * LANES : number / (side / LANES)};
  return place;
}

// All sizes are powers of two, so a work-item's n-th vector lies at a constant distance from its first.
INLINE Place first_place(bool is_across, const int side) { return place_of_vector(is_across, side, FETCHER); }
INLINE Place distance_to(bool is_across, const int side, int n) {
  return place_of_vector(is_across, side, n * FETCHERS);
}

INLINE Place place_of(bool is_across, const int side, int n) {
  const Place first = first_place(is_across, side), distance = distance_to(is_across, side, n);
  const Place place = {first.row + distance.row, first.depth + distance.depth};
  return place;
}

// This work-item's vectors of a panel.
typedef struct {
  global const stored* first;
  Index gaps[MOST_FETCHES];  // From the first vector to each. Most are the same for the whole group.
  Index step;
  int format;
  bool is_wide;
} Cursor;

INLINE Cursor cursor_at(const Source* source, const int side, int depth) {
  global const stored* corner = source->first + distance_in(source, 0, depth);
  const Place first = first_place(source->is_across, side);
  Cursor cursor;
  cursor.first = corner + distance_in(source, first.row < source->rows ? first.row : 0, first.depth);
  cursor.step = distance_in(source, 0, DEPTH);
  cursor.format = source->format;
  cursor.is_wide =
      ALIGNMENT == kAlignmentUnknown ? IS_WIDE(source->format, corner, source->ld) : ALIGNMENT == kAligned;
  FOR_EACH_FETCH(n, side) {
    const Place distance = distance_to(source->is_across, side, n);
    cursor.gaps[n] =
        distance_in(source, first.row + distance.row < source->rows ? distance.row : 0, distance.depth);
  }
  return cursor;
}

INLINE void step_back(Cursor* cursor) { cursor->first -= cursor->step; }

// Moves on to the next panel, and fetches that.
INLINE void fetch_whole(Fetched* fetched, Cursor* cursor, const int side) {
  cursor->first += cursor->step;
  if (cursor->is_wide) {
    FOR_EACH_FETCH(n, side)
      fetched->of[n] = load_packed(cursor->format, cursor->first + cursor->gaps[n], /*is_wide=*/true);
  } else {
    FOR_EACH_FETCH(n, side)
      fetched->of[n] = load_packed(cursor->format, cursor->first + cursor->gaps[n], /*is_wide=*/false);
  }
}

// An element's lead is its depth less its row. A triangle has only some.
#define EVERY_LEAD span(-kFar, kFar)

// The panel that lies `ahead` of the cursor, with zeros for all but these depths and leads.
INLINE void fetch_part(Fetched* fetched, const Source* source, const Cursor* cursor, const int side,
                       uint ahead, int depths, Span leads) {
  FOR_EACH_FETCH(n, side) {
    const Place place = place_of(source->is_across, side, n);
    const int lead = place.depth - place.row;
    const int rows_left = source->rows - place.row;
    const int depths_left = depths - place.depth;
    const Span lanes =
        source->is_across
            ? span(leads.begin - lead, MIN(leads.end - lead, rows_left > 0 ? depths_left : 0))
            : span(lead + 1 - leads.end, MIN(lead + 1 - leads.begin, depths_left > 0 ? rows_left : 0));
    fetched->of[n] =
        load_lanes(source->format, cursor->first + ahead * cursor->step + cursor->gaps[n], lanes);
  }
}
