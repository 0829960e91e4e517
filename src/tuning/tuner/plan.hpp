// What the tuner will work on, from the names that the user gave.
#pragma once

#include <string>
#include <vector>

#include "runtime/parameters/parameters.hpp"

namespace clblast::tuning {

struct Job {
  Precision precision;
  const ParameterGroup* group;
};

// `kernels` are the set's own names or stock's, in any case; none means all. Throws if one is neither, or if
// nothing has candidates.
std::vector<Job> Plan(const Device& device, const ParameterTable& table,
                      const std::vector<Precision>& precisions, const std::vector<std::string>& kernels);

// The group's name, with that of stock's kernel if one stands for it: "map (Xaxpy)".
std::string NamesOf(const ParameterTable& table, const ParameterGroup& group);

}  // namespace clblast::tuning
