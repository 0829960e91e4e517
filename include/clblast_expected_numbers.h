/* Conversions between float and the bits of the two 16-bit types, for C99 and C++11. Unlike clblast_half.h it
   leaves the name `half` to others, such as CUDA. */
#ifndef CLBLAST_EXPECTED_NUMBERS_H_
#define CLBLAST_EXPECTED_NUMBERS_H_

#include <stdint.h>
#include <string.h>

/* The bits of the nearest half, ties to even. A NaN stays a NaN. */
static inline uint16_t clblast_expected_float_to_half(const float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  const uint32_t sign = (bits >> 16) & 0x8000U;
  const uint32_t exponent = (bits >> 23) & 0xFFU;
  const uint32_t fraction = bits & 0x7FFFFFU;
  if (exponent == 0xFFU && fraction != 0) return (uint16_t)(sign | 0x7E00U | (fraction >> 13));
  if (exponent > 142) return (uint16_t)(sign | 0x7C00U); /* 2^16 and up */
  if (exponent < 102) return (uint16_t)sign;             /* under half of the least subnormal */

  /* A carry out of the fraction raises the exponent, which is the right result, infinity included. */
  const int is_normal = exponent > 112;
  const uint32_t wide = is_normal ? ((exponent - 112) << 23) | fraction : 0x800000U | fraction;
  const uint32_t dropped = is_normal ? 13 : 126 - exponent;
  const uint32_t is_odd = (wide >> dropped) & 1U;
  return (uint16_t)(sign | ((wide + (1U << (dropped - 1)) - 1 + is_odd) >> dropped));
}

/* Exact: every half is a float. */
static inline float clblast_expected_half_to_float(const uint16_t value) {
  const uint32_t exponent = ((uint32_t)value >> 10) & 0x1FU;
  const uint32_t fraction = value & 0x3FFU;
  const uint32_t bits = ((exponent == 0x1FU ? 0xFFU : exponent + 112) << 23) | (fraction << 13);
  float magnitude;
  memcpy(&magnitude, &bits, sizeof magnitude);
  if (exponent == 0) magnitude = (float)fraction / 16777216.0F;
  return (value & 0x8000U) ? -magnitude : magnitude;
}

/* The bits of the nearest bfloat16, ties to even. A NaN stays a NaN. */
static inline uint16_t clblast_expected_float_to_bfloat16(float value) {
  const uint32_t magnitude_mask = 0x7FFFFFFFU;
  const uint32_t infinity = 0x7F800000U;
  const uint32_t quiet_bit = 0x400000U;
  const uint32_t just_under_half = 0x7FFFU;
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  if ((bits & magnitude_mask) > infinity) {
    bits |= quiet_bit;
  } else {
    bits += just_under_half + ((bits >> 16) & 1U);
  }
  bits >>= 16;
  return bits & UINT16_MAX;
}

/* Exact: a bfloat16 is the upper half of a float. */
static inline float clblast_expected_bfloat16_to_float(uint16_t upper_bits) {
  uint32_t bits = upper_bits;
  float value;
  bits <<= 16;
  memcpy(&value, &bits, sizeof value);
  return value;
}

#endif /* CLBLAST_EXPECTED_NUMBERS_H_ */
