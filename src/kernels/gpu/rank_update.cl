#include "kernels/common/matrix.cl"
#include "kernels/gpu/tiles.cl"

// A += alpha x y^T over the stored elements of A. With two TERMS, the transpose of that product is added too,
// conjugated if A is Hermitian.
kernel void rank_update(RankUpdateArguments a, global const stored* x, global const stored* y,
                        global stored* a_data) {
  const bool is_hermitian = a.a.mirror == kMirrorHermitian;
  const value alpha = decode(a.alpha);
  FOR_EACH_OF_OURS(tile, tile_count(a.tiling, a.a.rows, a.a.cols)) {
    const Strip strip = strip_of(a.tiling, a.a.rows, a.a.cols, tile);
    const Index i = strip.row;
    if (is_empty(intersect(strip.cols, cols_of(&a.a, range(i, i + 1))))) continue;
    const value first = value_scale(alpha, vector_element(x, a.x, i));
    const value second = TERMS == 2 ? value_scale(alpha, vector_element(y, a.y, i)) : ZERO;
    FOR_EACH_COLUMN(j, strip) {
      if (!is_stored(&a.a, i, j)) continue;
      const Index at = column_start(&a.a, j) + i;
      value sum = value_load(a_data, at) + value_times(first, vector_element(y, a.y, j));
      if (TERMS == 2) sum += value_conjugate_if(is_hermitian, value_times(second, vector_element(x, a.x, j)));
      value_store(a_data, at, is_hermitian && i == j ? without_imaginary(sum) : sum);
    }
  }
}
