// The kernel sets' tables of parameters, and stock's names for them.
#include <gtest/gtest.h>

#include <set>

#include "kernels/cpu/set.hpp"
#include "kernels/gpu/set.hpp"
#include "runtime/parameters/stock_parameters.hpp"

namespace clblast {
namespace {

const std::map<std::string_view, const ParameterTable*> kTables{{"cpu", &kernels::cpu::kSet.parameters},
                                                                {"gpu", &kernels::gpu::kSet.parameters}};

TEST(StockAliases, NameParametersThatExistOnBothSides) {
  for (const StockAlias& alias : StockAliases()) {
    SCOPED_TRACE(std::string(alias.stock_kernel) + "'s " + std::string(alias.stock_name));
    EXPECT_TRUE(std::ranges::any_of(StockParameters(), [&](const StockParameter& parameter) {
      return parameter.kernel == alias.stock_kernel && parameter.name == alias.stock_name;
    }));
    const ParameterTable& table = *kTables.at(alias.kernel_set);
    const size_t group = table.PositionOf(alias.group);
    ASSERT_LT(group, table.groups.size());
    EXPECT_LT(table.groups[group]->fields.PositionOf(alias.field), table.groups[group]->fields.size());
  }
}

// RetrieveParameters, the Tune functions and `clblast-tune --kernel` count on it.
TEST(StockAliases, PairEachKernelWithOneGroup) {
  for (const StockAlias& one : StockAliases()) {
    for (const StockAlias& other : StockAliases()) {
      if (one.kernel_set != other.kernel_set) continue;
      EXPECT_EQ(one.stock_kernel == other.stock_kernel, one.group == other.group)
          << one.group << ' ' << other.group;
    }
  }
}

TEST(ParameterTables, NameEachGroupOnce) {
  for (const auto& [set, table] : kTables) {
    EXPECT_EQ(table->set_name, set);
    std::set<std::string_view> names;
    for (const ParameterGroup* group : table->groups)
      EXPECT_TRUE(names.insert(group->name).second) << group->name;
  }
}

}  // namespace
}  // namespace clblast
