// Gives a drawn problem what only clblast_expected_c.h allows: mixed types, and operands in shared memory.
#pragma once

#include "harness/problem.hpp"

namespace harness {

// A kernel may be compiled for each mixture.
enum class Mixtures { kFew, kAll };

// The problem must be of a routine that mixes, in single precision.
void MixTypes(Problem& problem, Mixtures mixtures, Random& random);

// Those that the chosen device has.
std::vector<Memory> SharedKinds();

// Puts at least one operand in shared memory, which the device must have.
void ShareOperands(Problem& problem, Random& random);

}  // namespace harness
