#include "kernels/rotation/rotation.hpp"

#include "kernels/common/arguments.h"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{"rotation", {text::rotation}, {}};

}  // namespace

Status MakeRotation(Call& call, std::span<const VectorView> slots) {
  TRY(call.Open());
  const RotationArguments arguments{
      slots.size() == 5,
      {slots[0].offset, slots[1].offset, slots[2].offset, slots[3].offset, slots.back().offset}};
  return call.Launch(Specialise(kSource, call.precision()), {1}, arguments,
                     {slots[0].storage.buffer, slots[1].storage.buffer, slots[2].storage.buffer,
                      slots[3].storage.buffer, slots.back().storage.buffer});
}

}  // namespace clblast::kernels
