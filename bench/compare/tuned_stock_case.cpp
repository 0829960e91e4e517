// Stock's defaults suit a CPU badly, so it also gets the best parameters that were found for it, on PoCL with
// AVX-512.
#include "clblast_c.h"
#include "compare/suite.hpp"

namespace bench {
namespace {

using clblast::Precision;
using Parameters = std::map<const char*, size_t>;

// Tiles are square, and stay out of local memory.
struct Tiling {
  bool is_two_dimensional;  // Stock's second kernel, which keeps several steps of the depth in registers.
  size_t steps_in_registers, side, threads_m, threads_n, width_m, width_n;
};

Tiling BestTiling(Precision precision) {
  switch (precision) {
    case Precision::kSingle:
      return {.is_two_dimensional = true,
              .steps_in_registers = 4,
              .side = 64,
              .threads_m = 2,
              .threads_n = 2,
              .width_m = 16,
              .width_n = 4};
    case Precision::kDouble:
      return {.is_two_dimensional = true,
              .steps_in_registers = 4,
              .side = 32,
              .threads_m = 2,
              .threads_n = 2,
              .width_m = 8,
              .width_n = 4};
    case Precision::kComplexSingle:
      return {.is_two_dimensional = true,
              .steps_in_registers = 2,
              .side = 32,
              .threads_m = 4,
              .threads_n = 4,
              .width_m = 4,
              .width_n = 2};
    default:
      return {.is_two_dimensional = false,
              .steps_in_registers = 1,
              .side = 32,
              .threads_m = 4,
              .threads_n = 8,
              .width_m = 4,
              .width_n = 4};
  }
}

Parameters InStocksNames(const Tiling& tiling) {
  const bool is_2d = tiling.is_two_dimensional;
  return {{"GEMMK", is_2d ? 1 : 0},
          {"KREG", tiling.steps_in_registers},
          {"KWG", is_2d ? 1 : 16},
          {"KWI", is_2d ? 1 : 2},
          {"MWG", tiling.side},
          {"NWG", tiling.side},
          {"MDIMA", tiling.threads_m},
          {"MDIMC", tiling.threads_m},
          {"NDIMB", tiling.threads_n},
          {"NDIMC", tiling.threads_n},
          {"VWM", tiling.width_m},
          {"VWN", tiling.width_n},
          {"SA", 0},
          {"SB", 0},
          {"STRM", 0},
          {"STRN", 0}};
}

void Override(const Build& build, Precision precision, const char* kernel, const Parameters& parameters) {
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
      Override(build, precision, "Xgemm", InStocksNames(BestTiling(precision)));
      Override(build, precision, "GemmRoutine", {{"XGEMM_MIN_INDIRECT_SIZE", 0}});
    }
    return measure(setup);
  };
  return timed;
}

}  // namespace bench
