// One product that is added to C, and the local memory in which a group computes it.
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/tile.cl"

typedef struct {
  global const stored *a_data, *b_data;
  Matrix a, b, c;
  Image image;
  value alpha, beta;
  Index k;
  bool overwrites_b;      // C is B.
  global value* partial;  // Where one slice of a deep sum goes instead of C, as a tight matrix.
} Product;

INLINE void move_to(Product* p, const BatchItem* place) {
  p->image.offset = place->a_offset;
  p->a.offset = place->a_offset;
  p->b.offset = place->b_offset;
  p->c.offset = place->c_offset;
  p->alpha = decode(place->alpha);
  p->beta = decode(place->beta);
  if (is_zero(p->alpha)) p->k = 0;
}

INLINE Matrix reflected(Matrix m, bool conjugate) {
  m.conjugated ^= conjugate;
  return transposed(m);
}

// Turns it into its transpose, conjugated if C is Hermitian.
INLINE void reflect(Product* p) {
  const bool conjugate = p->c.mirror == kMirrorHermitian;
  const Matrix old_a = p->a;
  global const stored* old_a_data = p->a_data;
  p->a_data = p->b_data;
  p->a = reflected(p->b, conjugate);
  p->b_data = old_a_data;
  p->b = reflected(old_a, conjugate);
  p->alpha = value_conjugate_if(conjugate, p->alpha);
}

// For a block of A with any sums that are kept, a chunk of B, and one tile.
typedef struct {
  local vec *a, *b, *spare;
} Room;

#define A_ROOM_VECTORS (A_BLOCK_VECTORS + MAX(BLOCK_ROWS / LANES * SUM_COLS, 2 * TILE_SUM_VECTORS))

#define DECLARE_ROOM(name)                                      \
  local vec name##_a[A_ROOM_VECTORS];                           \
  local vec name##_b[MAX(B_CHUNK_VECTORS, BLOCK_ROWS / LANES)]; \
  local vec name##_spare[TILE_SUM_VECTORS];                     \
  const Room name = {.a = name##_a, .b = name##_b, .spare = name##_spare}
