// Stock's defaults suit a CPU badly, so it also gets the best parameters that were found for it.
#include "clblast_c.h"
#include "compare/suite.hpp"

namespace bench {
namespace {

void Override(const Build& build, clblast::Precision precision, const char* kernel,
              const std::map<const char*, size_t>& parameters) {
  std::vector<const char*> names;
  std::vector<size_t> values;
  for (const auto& [name, value] : parameters) {
    names.push_back(name);
    values.push_back(value);
  }
  auto* apply = reinterpret_cast<decltype(&CLBlastOverrideParameters)>(
      build.library.Symbol("CLBlastOverrideParameters"));
  harness::Require(apply(harness::ChosenDevice(), kernel, static_cast<CLBlastPrecision>(precision),
                         names.size(), names.data(), values.data()),
                   "OverrideParameters");
}

}  // namespace

Case TunedStockCase(const std::string& problem) {
  Case timed = ProblemCase("large GEMM, stock tuned", problem, Metric::kThroughput);
  timed.measure = [measure = timed.measure,
                   precision = harness::ParseProblem(problem).precision](Setup& setup) {
    if (std::string_view(STOCK_CLBLAST_FILE).empty()) return Skipped("stock CLBlast is missing");
    for (const Build& build : setup.builds) {
      if (build.path != STOCK_CLBLAST_FILE) continue;
      Override(build, precision, "Xgemm",
               {{"GEMMK", 1},
                {"KREG", 4},
                {"KWG", 1},
                {"KWI", 1},
                {"MWG", 64},
                {"NWG", 64},
                {"MDIMA", 2},
                {"MDIMC", 2},
                {"NDIMB", 2},
                {"NDIMC", 2},
                {"VWM", 8},
                {"VWN", 4},
                {"SA", 0},
                {"SB", 0},
                {"STRM", 0},
                {"STRN", 0}});
      Override(build, precision, "GemmRoutine", {{"XGEMM_MIN_INDIRECT_SIZE", 0}});
    }
    return measure(setup);
  };
  return timed;
}

}  // namespace bench
