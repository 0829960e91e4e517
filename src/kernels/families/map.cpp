#include "kernels/families/map.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {
namespace {

Vector EncodeOptional(const VectorView* view) { return Encode(view != nullptr ? *view : VectorView{}); }

// The kernels for half copy 16 bits an element.
bool NeedsConverting(const MapJob& job, Precision precision) {
  if (job.operation != kMapCopy || precision != Precision::kHalf) return false;
  return job.x->storage.element != job.y->storage.element || !IsNarrow(job.x->storage.element);
}

}  // namespace

Status Map(Call& call, const MapJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  if (!NeedsConverting(job, call.precision())) return set->map(call, job);
  return set->map(call, {.operation = kMapConvert, .x = job.x, .y = job.y});
}

Status LaunchMap(Call& call, const MapJob& job, const Variant& variant, Grid grid, Index parts,
                 const Tasks& tasks) {
  const MapArguments arguments{.parts = parts,
                               .tasks = tasks,
                               .n = job.x->length,
                               .batch = Encode(job.batch),
                               .x = Encode(*job.x),
                               .y = EncodeOptional(job.y),
                               .z = EncodeOptional(job.z),
                               .alpha = Encode(job.alpha, call.precision()),
                               .beta = Encode(job.beta, call.precision())};
  const Memory x = job.x->storage.buffer;
  if (job.y == nullptr) return call.Launch(variant, grid, arguments, {x});
  const Memory y = job.y->storage.buffer;
  if (BufferCount(job) == 2) return call.Launch(variant, grid, arguments, {x, y});
  return call.Launch(variant, grid, arguments,
                     {x, y, job.z != nullptr ? job.z->storage.buffer : job.batch.TableOr(x)});
}

}  // namespace clblast::kernels
