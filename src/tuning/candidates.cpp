#include "tuning/candidates.hpp"

#include <functional>
#include <random>

namespace clblast::tuning {
namespace {

struct Axis {
  Key key;
  std::vector<size_t> values;
};

struct Space {
  std::vector<Axis> axes;
  std::function<bool(const Parameters&)> is_sensible = [](const Parameters&) { return true; };
};

size_t Value(const Parameters& values, Key key) { return values[key.index]; }

Space CpuGemmSpace(const Device& device, const Parameters& defaults) {
  const auto around = [&](Key key) {
    return Axis{key, {Value(defaults, key) * 2 / 3, Value(defaults, key), Value(defaults, key) * 3 / 2}};
  };
  const auto fills_registers = [registers =
                                    static_cast<size_t>(device.vector_registers)](const Parameters& p) {
    const size_t used = Value(p, {"Xgemm", "MDIMC"}) * (Value(p, {"Xgemm", "NDIMC"}) + 1);
    return used < registers && 4 * used > 3 * registers;
  };
  return {{{{"Xgemm", "MDIMC"}, {2, 3, 4}},
           {{"Xgemm", "NDIMC"}, {4, 6, 8, 12}},
           around({"Xgemm", "MWG"}),
           around({"Xgemm", "KWG"})},
          fills_registers};
}

// The kernel gives each work-item one or two vectors each way; other shapes would only repeat those.
Space GpuTileSpace(Precision precision, Key rows, Key cols, Key items_down, Key items_across,
                   const std::vector<size_t>& sides) {
  const auto is_distinct = [=](const Parameters& p) {
    const size_t lanes = 4 / Parts(precision);
    const auto is_fit = [&](Key side, Key items) {
      return Value(p, side) == Value(p, items) * lanes || Value(p, side) == 2 * Value(p, items) * lanes;
    };
    const size_t items = Value(p, items_down) * Value(p, items_across);
    return is_fit(rows, items_down) && is_fit(cols, items_across) && items >= 32 && items <= 256;
  };
  Space space{{{rows, sides}, {items_down, {4, 8, 16, 32}}, {items_across, {4, 8, 16, 32}}}, is_distinct};
  if (cols.index != rows.index) space.axes.push_back({cols, sides});
  return space;
}

Space GpuSpace(std::string_view kernel, Precision precision) {
  const std::vector<size_t> groups{32, 64, 128, 256, 512};
  if (kernel == "Xaxpy") return {{{{"Xaxpy", "WGS"}, groups}, {{"Xaxpy", "WPT"}, {1, 2, 4, 8}}}};
  if (kernel == "Xdot") return {{{{"Xdot", "WGS1"}, groups}, {{"Xdot", "WGS2"}, {64, 256}}}};
  if (kernel == "Xgemv") return {{{{"Xgemv", "WGS1"}, groups}}};
  if (kernel == "XgemvFast") return {{{{"XgemvFast", "WGS2"}, groups}}};
  if (kernel == "XgemvFastRot") return {{{{"XgemvFastRot", "WGS3"}, groups}}};
  if (kernel == "Xger")
    return {{{{"Xger", "WGS1"}, {32, 64, 128}}, {{"Xger", "WGS2"}, {1, 2, 4}}, {{"Xger", "WPT"}, {1, 4, 8}}}};
  if (kernel == "Copy")
    return {{{{"Copy", "COPY_DIMX"}, {16, 32, 64}},
             {{"Copy", "COPY_DIMY"}, {2, 4, 8}},
             {{"Copy", "COPY_WPT"}, {1, 4}}}};
  if (kernel == "Pad")
    return {{{{"Pad", "PAD_DIMX"}, {16, 32, 64}},
             {{"Pad", "PAD_DIMY"}, {2, 4, 8}},
             {{"Pad", "PAD_WPTY"}, {1, 4}}}};
  if (kernel == "Padtranspose")
    return {{{{"Padtranspose", "PADTRA_TILE"}, {8, 16}}, {{"Padtranspose", "PADTRA_WPT"}, {1, 2, 4}}}};
  if (kernel == "Invert") return {{{{"Invert", "INTERNAL_BLOCK_SIZE"}, {8, 16, 32, 64}}}};
  if (kernel == "XgemmDirect") {
    return GpuTileSpace(precision, {"XgemmDirect", "WGD"}, {"XgemmDirect", "WGD"}, {"XgemmDirect", "MDIMCD"},
                        {"XgemmDirect", "NDIMCD"}, {16, 32, 64});
  }
  if (kernel != "Xgemm") return {};
  Space space =
      GpuTileSpace(precision, {"Xgemm", "MWG"}, {"Xgemm", "NWG"}, {"Xgemm", "MDIMC"}, {"Xgemm", "NDIMC"},
                   {size_t{64} / Parts(precision), size_t{128} / Parts(precision)});
  space.axes.push_back({{"Xgemm", "KWG"}, {8, 16}});
  return space;
}

}  // namespace

std::vector<Parameters> Candidates(std::string_view kernel, const Device& device, Precision precision) {
  const Parameters defaults = DefaultParameters(device, precision);
  if (!device.uses_gpu_kernels && kernel != "Xgemm") return {};
  const Space space = device.uses_gpu_kernels ? GpuSpace(kernel, precision) : CpuGemmSpace(device, defaults);
  std::vector<Parameters> candidates{defaults};
  for (const Axis& axis : space.axes) {
    std::vector<Parameters> product;
    for (Parameters candidate : candidates) {
      for (const size_t value : axis.values) {
        candidate[axis.key.index] = value;
        product.push_back(candidate);
      }
    }
    candidates = std::move(product);
  }
  std::erase_if(candidates, [&](const Parameters& p) { return p == defaults || !space.is_sensible(p); });
  // A search that is cut short then still samples the whole space.
  std::shuffle(candidates.begin(), candidates.end(),
               std::minstd_rand());  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  return candidates;
}

}  // namespace clblast::tuning
