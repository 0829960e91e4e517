#include "runtime/parameters/stock_parameters.hpp"

#include <array>
#include <span>
#include <string>

namespace clblast {
namespace {

// Kernel, parameter, and its usual value.
// clang-format off
constexpr auto kParameters = std::to_array<StockParameter>({
    {"Xaxpy", "VW", 1}, {"Xaxpy", "WGS", 256}, {"Xaxpy", "WPT", 4},
    {"Xdot", "WGS1", 256}, {"Xdot", "WGS2", 256},
    {"Xgemv", "WGS1", 256}, {"Xgemv", "WPT1", 1},
    {"XgemvFast", "VW2", 1}, {"XgemvFast", "WGS2", 256}, {"XgemvFast", "WPT2", 1},
    {"XgemvFastRot", "VW3", 1}, {"XgemvFastRot", "WGS3", 128}, {"XgemvFastRot", "WPT3", 8},
    {"Xger", "WGS1", 64}, {"Xger", "WGS2", 4}, {"Xger", "WPT", 4},
    {"Xgemm", "GEMMK", 0}, {"Xgemm", "KREG", 1}, {"Xgemm", "KWG", 8}, {"Xgemm", "KWI", 1},
    {"Xgemm", "MDIMA", 32}, {"Xgemm", "MDIMC", 16}, {"Xgemm", "MWG", 128},
    {"Xgemm", "NDIMB", 32}, {"Xgemm", "NDIMC", 16}, {"Xgemm", "NWG", 128},
    {"Xgemm", "SA", 0}, {"Xgemm", "SB", 0}, {"Xgemm", "STRM", 0}, {"Xgemm", "STRN", 0},
    {"Xgemm", "VWM", 1}, {"Xgemm", "VWN", 1},
    {"XgemmDirect", "KWID", 2}, {"XgemmDirect", "MDIMAD", 8}, {"XgemmDirect", "MDIMCD", 8},
    {"XgemmDirect", "NDIMBD", 8}, {"XgemmDirect", "NDIMCD", 8}, {"XgemmDirect", "PADA", 1}, {"XgemmDirect", "PADB", 1},
    {"XgemmDirect", "VWMD", 1}, {"XgemmDirect", "VWND", 1}, {"XgemmDirect", "WGD", 32},
    {"Xconvgemm", "KWID", 2}, {"Xconvgemm", "MDIMAD", 8}, {"Xconvgemm", "MDIMCD", 8},
    {"Xconvgemm", "NDIMBD", 8}, {"Xconvgemm", "NDIMCD", 8}, {"Xconvgemm", "PADA", 1}, {"Xconvgemm", "PADB", 1},
    {"Xconvgemm", "VWMD", 1}, {"Xconvgemm", "VWND", 1}, {"Xconvgemm", "WGD", 32},
    {"Copy", "COPY_DIMX", 32}, {"Copy", "COPY_DIMY", 8}, {"Copy", "COPY_VW", 1}, {"Copy", "COPY_WPT", 1},
    {"Pad", "PAD_DIMX", 32}, {"Pad", "PAD_DIMY", 8}, {"Pad", "PAD_WPTX", 1}, {"Pad", "PAD_WPTY", 4},
    {"Transpose", "TRA_DIM", 8}, {"Transpose", "TRA_PAD", 1}, {"Transpose", "TRA_SHUFFLE", 0}, {"Transpose", "TRA_WPT", 1},
    {"Padtranspose", "PADTRA_PAD", 1}, {"Padtranspose", "PADTRA_TILE", 16}, {"Padtranspose", "PADTRA_WPT", 2},
    {"Invert", "INTERNAL_BLOCK_SIZE", 16}, {"Invert", "LOCALPAD", 0}, {"Invert", "TMMWGSX", 4}, {"Invert", "TMMWGSY", 4},
    {"GemmRoutine", "XGEMM_MIN_INDIRECT_SIZE", 512},
    {"TrsvRoutine", "TRSV_BLOCK_SIZE", 32},
});
// clang-format on

// Our kernel set; stock's kernel and parameter; our group and field. The rows of a group stand together.
constexpr auto kAliases = std::to_array<StockAlias>({
    {"cpu", "Xgemm", "MDIMC", "gemm", "tile_vectors"},
    {"cpu", "Xgemm", "NDIMC", "gemm", "tile_cols"},
    {"cpu", "Xgemm", "MWG", "gemm", "block_rows"},
    {"cpu", "Xgemm", "KWG", "gemm", "depth"},
    {"cpu", "Xgemm", "NWG", "gemm", "chunk_cols"},
    {"gpu", "Xaxpy", "WGS", "map", "group_size"},
    {"gpu", "Xaxpy", "WPT", "map", "per_item"},
    {"gpu", "Xdot", "WGS1", "reduce", "group_size"},
    {"gpu", "Xdot", "WGS2", "reduce", "merging_group_size"},
    {"gpu", "XgemvFast", "WGS2", "matvec", "group_size"},
    {"gpu", "XgemvFastRot", "WGS3", "matvec_transposed", "group_size"},
    {"gpu", "Xgemv", "WGS1", "matvec_mirrored", "group_size"},
    {"gpu", "Xger", "WGS1", "rank_update", "items_down"},
    {"gpu", "Xger", "WGS2", "rank_update", "items_across"},
    {"gpu", "Xger", "WPT", "rank_update", "cols_per_item"},
    {"gpu", "Xgemm", "MWG", "gemm_large", "rows"},
    {"gpu", "Xgemm", "NWG", "gemm_large", "cols"},
    {"gpu", "Xgemm", "KWG", "gemm_large", "depth"},
    {"gpu", "Xgemm", "MDIMC", "gemm_large", "items_down"},
    {"gpu", "Xgemm", "NDIMC", "gemm_large", "items_across"},
    {"gpu", "XgemmDirect", "WGD", "gemm_small", "rows"},
    {"gpu", "XgemmDirect", "WGD", "gemm_small", "cols"},
    {"gpu", "XgemmDirect", "MDIMCD", "gemm_small", "items_down"},
    {"gpu", "XgemmDirect", "NDIMCD", "gemm_small", "items_across"},
    {"gpu", "Xconvgemm", "WGD", "convolution", "rows"},
    {"gpu", "Xconvgemm", "WGD", "convolution", "cols"},
    {"gpu", "Xconvgemm", "MDIMCD", "convolution", "items_down"},
    {"gpu", "Xconvgemm", "NDIMCD", "convolution", "items_across"},
    {"gpu", "GemmRoutine", "XGEMM_MIN_INDIRECT_SIZE", "gemm_choice", "least_large_side"},
    {"gpu", "Copy", "COPY_DIMX", "unfold", "items_down"},
    {"gpu", "Copy", "COPY_DIMY", "unfold", "items_across"},
    {"gpu", "Copy", "COPY_WPT", "unfold", "cols_per_item"},
    {"gpu", "Pad", "PAD_DIMX", "copy", "items_down"},
    {"gpu", "Pad", "PAD_DIMY", "copy", "items_across"},
    {"gpu", "Pad", "PAD_WPTY", "copy", "cols_per_item"},
    {"gpu", "Padtranspose", "PADTRA_TILE", "transpose", "items_per_side"},
    {"gpu", "Padtranspose", "PADTRA_WPT", "transpose", "per_item"},
    {"gpu", "Invert", "INTERNAL_BLOCK_SIZE", "solve_matrix", "block"},
    {"gpu", "TrsvRoutine", "TRSV_BLOCK_SIZE", "solve_vector", "block"},
});

// Stock's kernels take a KWG of at most 32.
constexpr size_t kLeastCpuDepth = 64;

}  // namespace

std::span<const StockParameter> StockParameters() { return kParameters; }
std::span<const StockAlias> StockAliases() { return kAliases; }

bool IsMeantForCpuSet(const TuningEntry& stock_entry) {
  const auto depth = stock_entry.parameters.find("KWG");
  return stock_entry.kernel == "Xgemm" &&
         (depth == stock_entry.parameters.end() || depth->second >= kLeastCpuDepth);
}

Translation Translate(const TuningEntry& stock_entry) {
  Translation translation{.ours = {}, .rest = stock_entry};
  // Values that were tuned for stock would cripple the CPU kernel.
  if (stock_entry.target.kernel_set == "cpu" && !IsMeantForCpuSet(stock_entry)) return translation;
  for (const StockAlias& alias : kAliases) {
    if (alias.kernel_set != stock_entry.target.kernel_set || alias.stock_kernel != stock_entry.kernel)
      continue;
    const auto given = stock_entry.parameters.find(std::string(alias.stock_name));
    if (given == stock_entry.parameters.end()) continue;
    if (translation.ours.empty() || translation.ours.back().kernel != alias.group) {
      translation.ours.push_back({.target = stock_entry.target,
                                  .precision = stock_entry.precision,
                                  .kernel = std::string(alias.group),
                                  .parameters = {}});
    }
    translation.ours.back().parameters[std::string(alias.field)] = given->second;
    translation.rest.parameters.erase(given->first);
  }
  return translation;
}

}  // namespace clblast
