// Operands that may each be half, bfloat16 or float. Only a kernel that is built with MIXED reads their
// formats, so the others pay nothing for them.
#include "kernels/common/vector.cl"

#ifndef MIXED
#define MIXED 0
#endif

#define taken_format(format) (MIXED ? (int)(format) : kFormatOwn)

#if MIXED

// One element of any format. Above a narrow one there may be anything.
typedef uint Bits;

INLINE real real_from_bits(int format, Bits bits) {
  return format == kFormatOwn ? real_from_stored(bits) : as_float(IS_BFLOAT16(format) ? bits << 16 : bits);
}

INLINE Bits bits_from_real(int format, real x) {
  if (IS_FLOAT(format)) return as_uint(x);
  return IS_BFLOAT16(format) ? BFLOAT16_ROUNDED(as_uint(x)) : stored_from_real(x);
}

INLINE Bits load_bits(int format, global const stored* data, Index i) {
  if (IS_FLOAT(format)) return ((global const uint*)data)[i];
  return data[i];
}

INLINE void store_bits(int format, global stored* data, Index i, Bits bits) {
  if (IS_FLOAT(format)) {
    ((global uint*)data)[i] = bits;
  } else {
    data[i] = bits;
  }
}

// An element that is loaded by itself. Converting it behind a test of its format would wait for the load.
typedef Bits Element;
#define load_element load_bits
#define element_value real_from_bits

// A vec_words holds a vector as it lies in memory, so a narrow one fills only its lower half.
#if WIDTH == 8
#define PAIR_WORDS uint4
#define BOTH_OF_EACH(pairs) (pairs).s00112233
#else
#define PAIR_WORDS uint2
#define BOTH_OF_EACH(pairs) (pairs).s0011
#endif

INLINE vec_words words_of_pairs(PAIR_WORDS pairs) { return (vec_words)(pairs, (PAIR_WORDS)(0)); }

// To one word for each lane, and back.
INLINE vec_words spread_out(int format, vec_words words) {
  if (IS_FLOAT(format)) return words;
  return BOTH_OF_EACH(words.lo) >> PAIRS((uint2)(0, 16));
}
INLINE vec_words closed_up(int format, vec_words lanes) {
  if (IS_FLOAT(format)) return lanes;
  return words_of_pairs((lanes.even & USHRT_MAX) | lanes.odd << 16);
}

// With `is_aligned`, the address is a multiple of the vector's size or of 128 bits.
INLINE vec_words load_words(int format, global const stored* first, const bool is_aligned) {
  if (!IS_FLOAT(format)) {
    return words_of_pairs(is_aligned ? *(global const PAIR_WORDS*)first
                                     : JOIN(as_, PAIR_WORDS)(LOAD_STORED(first)));
  }
  if (!is_aligned) return JOIN(vload, WIDTH)(0, (global const uint*)first);
  global const uint4* quads = (global const uint4*)first;
#if WIDTH == 8
  return (vec_words)(quads[0], quads[1]);
#else
  return quads[0];
#endif
}

INLINE void store_words(int format, global stored* first, const bool is_aligned, vec_words words) {
  if (!IS_FLOAT(format) && is_aligned) {
    *(global PAIR_WORDS*)first = words.lo;
  } else if (!IS_FLOAT(format)) {
    STORE_STORED(first, JOIN(as_ushort, WIDTH)(words.lo));
  } else if (is_aligned) {
    global uint4* quads = (global uint4*)first;
    quads[0] = words.s0123;
#if WIDTH == 8
    quads[1] = words.hi;
#endif
  } else {
    JOIN(vstore, WIDTH)(words, 0, (global uint*)first);
  }
}

#else

// One real.
typedef stored Bits;
#define real_from_bits(format, bits) real_from_stored(bits)
#define bits_from_real(format, x) stored_from_real(x)
#define load_bits(format, data, i) (data)[i]
#define store_bits(format, data, i, bits) ((data)[i] = (bits))

typedef value Element;
#define load_element(format, data, i) value_load(data, i)
#define element_value(format, element) (element)

#endif
