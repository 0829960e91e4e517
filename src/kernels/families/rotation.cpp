#include "kernels/families/rotation.hpp"

#include <span>

#include "kernels/common/arguments.h"
#include "kernels/kernel_set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{"rotation", text::common_rotation};

}  // namespace

Status MakeRotation(Call& call, std::span<const VectorView> slots) {
  TRY(Open(call));
  const RotationArguments arguments{
      .modified = slots.size() == 5,
      .offsets = {slots[0].offset, slots[1].offset, slots[2].offset, slots[3].offset, slots.back().offset}};
  return call.Launch({.source = &kSource, .precision = call.precision()}, {.groups = 1}, arguments,
                     {slots[0].storage.buffer, slots[1].storage.buffer, slots[2].storage.buffer,
                      slots[3].storage.buffer, slots.back().storage.buffer});
}

}  // namespace clblast::kernels
