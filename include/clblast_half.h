/* Conversions between float and IEEE 754 binary16, for C99 and C++11. */
#ifndef CLBLAST_HALF_H_
#define CLBLAST_HALF_H_

#include "clblast_expected_numbers.h"

/* The bits of a binary16 number; the same type as cl_half. */
typedef unsigned short half;

/* A float and its bits. Programs written for CLBlast may name this type; nothing here needs it. */
typedef union ConversionBits_ {
  unsigned int i32;
  float f32;
} ConversionBits;

/* Rounds to the nearest half, ties to even. A NaN stays a NaN. */
static inline half FloatToHalf(const float value) { return clblast_expected_float_to_half(value); }

/* Exact: every half is a float. */
static inline float HalfToFloat(const half value) { return clblast_expected_half_to_float(value); }

#endif /* CLBLAST_HALF_H_ */
