#include "tuning/tuner/plan.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/parameters/stock_parameters.hpp"
#include "runtime/settings.hpp"
#include "tuning/search.hpp"

namespace clblast::tuning {
namespace {

// Empty if there is none.
std::string_view StockKernelOf(const ParameterTable& table, const ParameterGroup& group) {
  for (const StockAlias& alias : StockAliases()) {
    if (alias.kernel_set == table.set_name && alias.group == group.name) return alias.stock_kernel;
  }
  return {};
}

bool IsNameOf(const std::string& word, const ParameterTable& table, const ParameterGroup& group) {
  return !word.empty() && (IsSameWord(word, group.name) || IsSameWord(word, StockKernelOf(table, group)));
}

// Stock's names are known even where they stand for nothing, so that one command serves every device.
bool IsKnown(const std::string& word, const ParameterTable& table) {
  return std::ranges::any_of(table.groups,
                             [&](const ParameterGroup* group) { return IsNameOf(word, table, *group); }) ||
         std::ranges::any_of(StockParameters(),
                             [&](const StockParameter& stock) { return IsSameWord(word, stock.kernel); });
}

std::string TunableNames(const ParameterTable& table) {
  std::string list;
  for (const ParameterGroup* group : table.groups) {
    if (group->list_candidates != nullptr) list += (list.empty() ? "" : ", ") + NamesOf(table, *group);
  }
  return list;
}

}  // namespace

std::string NamesOf(const ParameterTable& table, const ParameterGroup& group) {
  const std::string stock_kernel(StockKernelOf(table, group));
  return group.name + (stock_kernel.empty() ? "" : " (" + stock_kernel + ")");
}

std::vector<Job> Plan(const Device& device, const ParameterTable& table,
                      const std::vector<Precision>& precisions, const std::vector<std::string>& kernels) {
  for (const std::string& word : kernels) {
    if (!IsKnown(word, table))
      throw std::runtime_error("--kernel: there is no '" + word + "'; this device has " +
                               TunableNames(table));
  }
  std::vector<const ParameterGroup*> groups(table.groups.begin(), table.groups.end());
  std::erase_if(groups, [&](const ParameterGroup* group) {
    return !kernels.empty() && std::ranges::none_of(kernels, [&](const std::string& word) {
      return IsNameOf(word, table, *group);
    });
  });
  // What matters most comes first, in case time runs out.
  std::ranges::stable_sort(groups, std::greater(),
                           [](const ParameterGroup* group) { return group->exercise.weight; });

  std::vector<Job> plan;
  for (const Precision precision : precisions) {
    for (const ParameterGroup* group : groups) {
      if (!CandidatesOf(*group, device, precision).empty())
        plan.push_back({.precision = precision, .group = group});
    }
  }
  if (plan.empty()) {
    throw std::runtime_error(
        "none of these kernels and precisions has anything to tune on this device, which has " +
        TunableNames(table));
  }
  return plan;
}

}  // namespace clblast::tuning
