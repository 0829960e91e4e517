// Element-by-element routines. T_map handles one element (T is `value`) or LANES of them (T is `vec`), at
// positions i of x, j of y and k of z.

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

INLINE void map_range(const MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z,
                      Range part) {
  Index i = part.begin;
  if (a->x.inc == 1 && a->y.inc == 1 && a->z.inc == 1) {
    UNROLL_4 for (; i + LANES <= part.end; i += LANES) {
      stream_ahead(x, a->x.offset + i);
      if (BUFFERS > 1) stream_ahead(y, a->y.offset + i);
      if (OPERATION == kMapHadamard) stream_ahead(z, a->z.offset + i);
      vec_map(f, x, a->x.offset + i, y, a->y.offset + i, z, a->z.offset + i);
    }
  }
  UNROLL_4 for (; i < part.end; ++i) {
    value_map(f, x, position(a->x, i), y, position(a->y, i), z, position(a->z, i));
  }
}

// Each buffer argument costs host time, so there are only as many as the operation needs. The third is also
// Rotm's parameters and a batch's table.
kernel void map(MapArguments a, global stored* x
#if BUFFERS > 1
                ,
                global stored* y
#endif
#if BUFFERS > 2
                ,
                global stored* z
#endif
) {
#if BUFFERS <= 1
  global stored* y = x;
#endif
#if BUFFERS <= 2
  global stored* z = x;
#endif
  Factors f = {decode(a.alpha), decode(a.beta)};
  f.rotation = (real4)(real_part(f.alpha), real_part(f.beta), -real_part(f.beta), real_part(f.alpha));
  if (OPERATION == kMapRotateModified) {
    const real flag = real_from_stored(z[a.z.offset]);
    if (flag == -2) return;
    f.rotation = modified_rotation(z + a.z.offset, flag);
  }
  const Index group = get_group_id(0);
  if (OPERATION != kMapAxpyBatched) {
    map_range(&a, f, x, y, z, share(a.n, group, a.parts, 64, kFlat));
    return;
  }
  const Range items = share(a.batch_count, group / a.parts, get_num_groups(0) / a.parts, 1, kFlat);
  const Range part = share(a.n, group % a.parts, a.parts, 64, kFlat);
  for (Index item = items.begin; item < items.end; ++item) {
    global const BatchItem* entry = (global const BatchItem*)z + item;
    a.x.offset = entry->a_offset;
    a.y.offset = entry->c_offset;
    f.alpha = decode(entry->alpha);
    if (!is_zero(f.alpha)) map_range(&a, f, x, y, z, part);
  }
}
