// The operations that make plane rotations.
#include <array>
#include <span>

#include "core/overlap.hpp"
#include "kernels/families/rotation.hpp"
#include "operations/operations.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

// The kernel reads all of its operands first, so only the outputs must be apart.
Result<Event> Make(const Execution& execution, std::span<const VectorView> operands,
                   std::span<const VectorView> outputs) {
  const Precision element = operands[0].storage.element;
  for (size_t i = 0; i < outputs.size(); ++i) {
    for (const VectorView& earlier : outputs.first(i)) {
      if (Overlap(AsRow(outputs[i]), AsRow(earlier)))
        return Fail(StatusCode::kInvalidValue, {"an output", Culprit::kResult}, Reason::kOutputsOverlap);
    }
  }
  return Run(execution, element, [&](Call& call) { return kernels::MakeRotation(call, operands); });
}

}  // namespace

Result<Event> MakeRotation(const Execution& execution, const VectorView& a, const VectorView& b,
                           const VectorView& cos, const VectorView& sin) {
  const std::array operands{a, b, cos, sin};
  return Make(execution, operands, operands);
}

Result<Event> MakeModifiedRotation(const Execution& execution, const VectorView& d1, const VectorView& d2,
                                   const VectorView& x1, const VectorView& y1, const VectorView& parameters) {
  return Make(execution, std::array{d1, d2, x1, y1, parameters}, std::array{d1, d2, x1, parameters});
}

}  // namespace clblast::operations
