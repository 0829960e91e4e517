// Element-by-element routines. T_map handles one element (T is `value`) or LANES of them (T is `vec`), at
// positions i of x, j of y and k of z.
#include "kernels/common/vector.cl"

// Copy and swap move bits, so that nothing is converted.
typedef stored_vec vec_bits;
#define vec_get(data, i) LOAD_STORED(data + (i)*PARTS)
#define vec_set(data, i, bits) STORE_STORED(data + (i)*PARTS, bits)
#if COMPLEX
typedef value value_bits;
#define value_get value_load
#define value_set value_store
#else
typedef stored value_bits;
#define value_get(data, i) data[i]
#define value_set(data, i, bits) data[i] = (bits)
#endif
#define value_multiply value_times

typedef struct {
  value alpha, beta;
  real4 rotation;  // Row by row.
} Factors;

INLINE real4 modified_rotation(global const stored* parameters, real flag) {
  const real h11 = flag == 0 ? 1 : real_from_stored(parameters[1]);
  const real h21 = flag > 0 ? -1 : real_from_stored(parameters[2]);
  const real h12 = flag > 0 ? 1 : real_from_stored(parameters[3]);
  const real h22 = flag == 0 ? 1 : real_from_stored(parameters[4]);
  return (real4)(h11, h12, h21, h22);
}

#define DEFINE_MAP(T)                                                                                    \
  INLINE void T##_map(Factors f, global stored* x, Index i, global stored* y, Index j, global stored* z, \
                      Index k) {                                                                         \
    if (OPERATION == kMapScale) {                                                                        \
      T##_store(x, i, T##_times(f.alpha, T##_load(x, i)));                                               \
    } else if (OPERATION == kMapCopy) {                                                                  \
      T##_set(y, j, T##_get(x, i));                                                                      \
    } else if (OPERATION == kMapSwap) {                                                                  \
      const T##_bits old_y = T##_get(y, j);                                                              \
      T##_set(y, j, T##_get(x, i));                                                                      \
      T##_set(x, i, old_y);                                                                              \
    } else if (OPERATION == kMapAxpy || OPERATION == kMapAxpyBatched) {                                  \
      T##_store(y, j, T##_times(f.alpha, T##_load(x, i)) + T##_load(y, j));                              \
    } else if (OPERATION == kMapHadamard) {                                                              \
      const T product = is_zero(f.alpha) ? (T)(0) : T##_multiply(T##_load(x, i), T##_load(y, j));        \
      UPDATE(T, z, k, f.alpha, product, f.beta);                                                         \
    } else {                                                                                             \
      const T old_x = T##_load(x, i);                                                                    \
      const T old_y = T##_load(y, j);                                                                    \
      T##_store(y, j, f.rotation.z* old_x + f.rotation.w * old_y);                                       \
      T##_store(x, i, f.rotation.x* old_x + f.rotation.y * old_y);                                       \
    }                                                                                                    \
  }
DEFINE_MAP(value)
DEFINE_MAP(vec)

// Takes an item's offsets and factor from a batch's table. False if there is nothing to do for it.
INLINE bool select_item(MapArguments* a, Factors* f, global const stored* table, Index item) {
  if (OPERATION != kMapAxpyBatched) return true;
  global const BatchItem* entry = (global const BatchItem*)table + item;
  a->x.offset = entry->a_offset;
  a->y.offset = entry->c_offset;
  f->alpha = decode(entry->alpha);
  return !is_zero(f->alpha);
}
