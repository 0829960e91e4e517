// These make stock's exact symbols without repeating a signature.
#pragma once

#include "core/precision.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define INSTANTIATE(name, ...) template decltype(name<__VA_ARGS__>) name<__VA_ARGS__>
#define INSTANTIATE_SD(name) \
  INSTANTIATE(name, float);  \
  INSTANTIATE(name, double)
#define INSTANTIATE_CZ(name)  \
  INSTANTIATE(name, Complex); \
  INSTANTIATE(name, DoubleComplex)
#define INSTANTIATE_SDH(name) \
  INSTANTIATE_SD(name);       \
  INSTANTIATE(name, half)
#define INSTANTIATE_SDCZ(name) \
  INSTANTIATE_SD(name);        \
  INSTANTIATE_CZ(name)
#define INSTANTIATE_SDCZH(name) \
  INSTANTIATE_SDH(name);        \
  INSTANTIATE_CZ(name)
// NOLINTEND(bugprone-macro-parentheses)
