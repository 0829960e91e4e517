// A kernel set is one table: how each family runs on one kind of device, and what can be tuned.
#pragma once

#include <span>

#include "kernels/families/gather.hpp"
#include "kernels/families/gemm.hpp"
#include "kernels/families/grouped.hpp"
#include "kernels/families/map.hpp"
#include "kernels/families/matvec.hpp"
#include "kernels/families/rank_update.hpp"
#include "kernels/families/reduce.hpp"
#include "kernels/families/solve.hpp"

namespace clblast::kernels {

// Launches kernels for FillCache. `zeros` is a small buffer of them, and may be written.
using WarmUp = Status (*)(Call& call, const Storage& zeros);

// The planners get jobs that their family has brought to a standard form, which its header describes.
struct KernelSet {
  ParameterTable parameters;

  Status (*map)(Call&, const MapJob&);
  Status (*reduce)(Call&, const ReduceJob&);
  Status (*matvec)(Call&, const MatvecJob&);
  Status (*rank_update)(Call&, const RankUpdateJob&);
  Status (*gather)(Call&, const GatherJob&);
  Status (*unfold)(Call&, const UnfoldJob&);
  Status (*gemm)(Call&, const GemmJob&);
  Status (*grouped_gemm)(Call&, GroupedJob&);
  Status (*solve)(Call&, const SolveJob&);

  std::span<const WarmUp> warm_ups;  // Between them they launch every variant.
};

// CLBLAST_KERNELS, or else the set that suits the device.
Result<const ParameterTable*> ChooseSet(const Device& device);

// Opens the call, and gives its device's set.
Result<const KernelSet*> Open(Call& call);

}  // namespace clblast::kernels
