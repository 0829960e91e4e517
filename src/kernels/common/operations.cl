// Element-by-element routines. T_map handles one element (T is `value`) or LANES of them (T is `vec`), at
// positions i of x, j of y and k of z.
#include "kernels/common/vector.cl"

// Operands stay as stored until they are used, so that copy and swap convert nothing.
typedef stored_vec vec_bits;
#define vec_get(data, i, is_aligned) \
  ((is_aligned) ? LOAD_ALIGNED(data + (i)*PARTS) : LOAD_STORED(data + (i)*PARTS))
INLINE void vec_set(global stored* data, Index i, bool is_aligned, vec_bits bits) {
  if (is_aligned) {
    STORE_ALIGNED(data + i * PARTS, bits);
  } else {
    STORE_STORED(data + i * PARTS, bits);
  }
}
#define vec_of vec_from_stored
#define vec_as_bits stored_from_vec

#if COMPLEX
typedef value value_bits;
#define value_get(data, i, is_aligned) value_load(data, i)
#define value_set(data, i, is_aligned, bits) value_store(data, i, bits)
#define value_of(bits) (bits)
#define value_as_bits(a) (a)
#else
typedef stored value_bits;
#define value_get(data, i, is_aligned) data[i]
#define value_set(data, i, is_aligned, bits) data[i] = (bits)
#define value_of real_from_stored
#define value_as_bits stored_from_real
#endif
#define value_multiply value_times

// The same for an operand in any format, which is converted.
#define value_get_as(format, data, i, is_aligned) value_load_as(format, data, i)
#define value_set_as(format, data, i, is_aligned, a) value_store_as(format, data, i, a)

INLINE vec vec_get_as(Index format, global const stored* data, Index i, bool is_aligned) {
#if HALF
  if (IS_FLOAT(format) && is_aligned && !CLANG_ON_CPU) return ((global const vec*)data)[i / LANES];
  if (IS_FLOAT(format)) return vec_load_as(format, data, i);
  if (IS_BFLOAT16(format)) return vec_from_bfloat16(vec_get(data, i, is_aligned));
#endif
  return vec_of(vec_get(data, i, is_aligned));
}

INLINE void vec_set_as(Index format, global stored* data, Index i, bool is_aligned, vec v) {
#if HALF
  if (!IS_FLOAT(format)) {
    vec_set(data, i, is_aligned, IS_BFLOAT16(format) ? bfloat16_from_vec(v) : vec_as_bits(v));
  } else if (is_aligned && !CLANG_ON_CPU) {
    ((global vec*)data)[i / LANES] = v;
  } else {
    vec_store_as(format, data, i, v);
  }
#else
  vec_set(data, i, is_aligned, v);
#endif
}

typedef struct {
  value alpha, beta;
  real4 rotation;          // Row by row.
  int x_format, y_format;  // Only kMapFill and kMapConvert look at them.
} Factors;

INLINE real4 modified_rotation(global const stored* parameters, real flag) {
  const real h11 = flag == 0 ? 1 : real_from_stored(parameters[1]);
  const real h21 = flag > 0 ? -1 : real_from_stored(parameters[2]);
  const real h12 = flag > 0 ? 1 : real_from_stored(parameters[3]);
  const real h22 = flag == 0 ? 1 : real_from_stored(parameters[4]);
  return (real4)(h11, h12, h21, h22);
}

// T_map is T_read and then T_write. A GPU reads several before it writes any. `is_aligned` is a constant.
// Had's reads are conditional, and a processor is slower on halves if they come before the arithmetic.
#define MAP_PLACES global stored *x, Index i, global stored *y, Index j, global stored *z, Index k
#define DEFINE_MAP(T)                                                                               \
  typedef struct {                                                                                  \
    T##_bits x, y, z;                                                                               \
    T converted;                                                                                    \
  } T##_operands;                                                                                   \
                                                                                                    \
  INLINE T##_operands T##_read(Factors f, MAP_PLACES, bool is_aligned) {                            \
    T##_operands old = {.x = 0, .y = 0, .z = 0, .converted = 0};                                    \
    if (OPERATION == kMapConvert) old.converted = T##_get_as(f.x_format, x, i, is_aligned);         \
    if (OPERATION == kMapConvert || OPERATION == kMapFill) return old;                              \
    if (OPERATION == kMapHadamard && !is_zero(f.beta)) old.z = T##_get(z, k, is_aligned);           \
    if (OPERATION == kMapHadamard && is_zero(f.alpha)) return old;                                  \
    old.x = T##_get(x, i, is_aligned);                                                              \
    if (OPERATION == kMapAxpby && is_zero(f.beta)) return old;                                      \
    if (OPERATION != kMapScale && OPERATION != kMapCopy) old.y = T##_get(y, j, is_aligned);         \
    return old;                                                                                     \
  }                                                                                                 \
                                                                                                    \
  INLINE void T##_write(Factors f, T##_operands old, MAP_PLACES, bool is_aligned) {                 \
    const T old_x = T##_of(old.x);                                                                  \
    const T old_y = T##_of(old.y);                                                                  \
    if (OPERATION == kMapScale) {                                                                   \
      T##_set(x, i, is_aligned, T##_as_bits(T##_times(f.alpha, old_x)));                            \
    } else if (OPERATION == kMapCopy || OPERATION == kMapSwap) {                                    \
      T##_set(y, j, is_aligned, old.x);                                                             \
      if (OPERATION == kMapSwap) T##_set(x, i, is_aligned, old.y);                                  \
    } else if (OPERATION == kMapAxpy || OPERATION == kMapAxpyBatched) {                             \
      T##_set(y, j, is_aligned, T##_as_bits(T##_times(f.alpha, old_x) + old_y));                    \
    } else if (OPERATION == kMapAxpby) {                                                            \
      T##_set(y, j, is_aligned, T##_as_bits(COMBINED(T, f.alpha, old_x, f.beta, old_y)));           \
    } else if (OPERATION == kMapFill) {                                                             \
      T##_set_as(f.x_format, x, i, is_aligned, T##_repeating(f.alpha));                             \
    } else if (OPERATION == kMapConvert) {                                                          \
      T##_set_as(f.y_format, y, j, is_aligned, old.converted);                                      \
    } else if (OPERATION == kMapHadamard) {                                                         \
      const T product = T##_multiply(old_x, old_y);                                                 \
      T##_set(z, k, is_aligned, T##_as_bits(COMBINED(T, f.alpha, product, f.beta, T##_of(old.z)))); \
    } else {                                                                                        \
      T##_set(y, j, is_aligned, T##_as_bits(f.rotation.z* old_x + f.rotation.w * old_y));           \
      T##_set(x, i, is_aligned, T##_as_bits(f.rotation.x* old_x + f.rotation.y * old_y));           \
    }                                                                                               \
  }                                                                                                 \
                                                                                                    \
  INLINE void T##_map(Factors f, MAP_PLACES) {                                                      \
    if (OPERATION == kMapHadamard) {                                                                \
      const T product = is_zero(f.alpha) ? (T)(0) : T##_multiply(T##_load(x, i), T##_load(y, j));   \
      UPDATE(T, z, k, f.alpha, product, f.beta);                                                    \
      return;                                                                                       \
    }                                                                                               \
    const bool is_aligned = false;                                                                  \
    T##_write(f, T##_read(f, x, i, y, j, z, k, is_aligned), x, i, y, j, z, k, is_aligned);          \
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
