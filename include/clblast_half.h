/* Conversions between float and IEEE 754 binary16, for C99 and C++11. */
#ifndef CLBLAST_HALF_H_
#define CLBLAST_HALF_H_

#include <stdint.h>
#include <string.h>

/* The bits of a binary16 number; the same type as cl_half. */
typedef unsigned short half;

/* A float and its bits. Programs written for CLBlast may name this type; nothing here needs it. */
typedef union ConversionBits_ {
  unsigned int i32;
  float f32;
} ConversionBits;

/* Rounds to the nearest half, ties to even. A NaN stays a NaN. */
static inline half FloatToHalf(const float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  const uint32_t sign = (bits >> 16) & 0x8000U;
  const uint32_t exponent = (bits >> 23) & 0xFFU;
  const uint32_t fraction = bits & 0x7FFFFFU;
  if (exponent == 0xFFU && fraction != 0) return (half)(sign | 0x7E00U | (fraction >> 13));
  if (exponent > 142) return (half)(sign | 0x7C00U); /* 2^16 and up */
  if (exponent < 102) return (half)sign;             /* under half of the least subnormal */

  /* A carry out of the fraction raises the exponent, which is the right result, infinity included. */
  const int is_normal = exponent > 112;
  const uint32_t wide = is_normal ? ((exponent - 112) << 23) | fraction : 0x800000U | fraction;
  const uint32_t dropped = is_normal ? 13 : 126 - exponent;
  const uint32_t is_odd = (wide >> dropped) & 1U;
  return (half)(sign | ((wide + (1U << (dropped - 1)) - 1 + is_odd) >> dropped));
}

/* Exact: every half is a float. */
static inline float HalfToFloat(const half value) {
  const uint32_t exponent = ((uint32_t)value >> 10) & 0x1FU;
  const uint32_t fraction = value & 0x3FFU;
  const uint32_t bits = ((exponent == 0x1FU ? 0xFFU : exponent + 112) << 23) | (fraction << 13);
  float magnitude;
  memcpy(&magnitude, &bits, sizeof magnitude);
  if (exponent == 0) magnitude = (float)fraction / 16777216.0F;
  return (value & 0x8000U) ? -magnitude : magnitude;
}

#endif /* CLBLAST_HALF_H_ */
