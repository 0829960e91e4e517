// The tuning parameters, under stock CLBlast's kernel and parameter names. Any values may be stored: each
// kernel family makes runnable ones of what it reads.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/device.hpp"

namespace clblast {

struct ParameterName {
  std::string_view kernel, name;
  size_t usual;  // The default, unless DefaultParameters has a better one for the device.
};

// clang-format off
inline constexpr auto kParameters = std::to_array<ParameterName>({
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

using Parameters = std::array<size_t, kParameters.size()>;

// A parameter's position in kParameters. Written {"Xaxpy", "WGS"}; a misspelt one does not compile.
struct Key {
  consteval Key(std::string_view kernel, std::string_view name) {
    while (kParameters.at(index).kernel != kernel || kParameters.at(index).name != name) ++index;
  }
  size_t index = 0;
};

Parameters DefaultParameters(const Device& device, Precision precision);

// How the CPU kernels of level 3 cut up their work. The register tile is in vectors down by columns across.
struct CpuBlocks {
  Index tile_vectors, tile_cols, block_rows, depth, chunk_cols;
};

CpuBlocks DefaultCpuBlocks(const Device& device, Precision precision);

// Stock's kernels take a KWG of at most 32, and values tuned for them would cripple the CPU kernel. So a
// deeper one marks an Xgemm set as meant for the CPU kernel.
inline constexpr size_t kLeastCpuDepth = 64;

}  // namespace clblast
