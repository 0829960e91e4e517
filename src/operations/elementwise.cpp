// The operations that go element by element.
#include "kernels/families/gather.hpp"
#include "kernels/families/map.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/copies.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

// For a job that writes both x and y where they share elements, and gives each of those one value twice.
Status MapOnCopies(Call& call, const kernels::MapJob& job) {
  VectorView x = *job.x;
  VectorView y = *job.y;
  TRY(ReplaceByCopy(call, x));
  TRY(ReplaceByCopy(call, y));
  kernels::MapJob on_copies = job;
  on_copies.x = &x;
  on_copies.y = &y;
  TRY(kernels::Map(call, on_copies));
  TRY(CopyElements(call, y, *job.y));
  return CopyElements(call, x, *job.x);
}

// As in Netlib, a rotation of a vector with itself leaves the first of its two results.
bool RotationCollides(const VectorView& x, const VectorView& y) {
  return AliasingOf(x, y) != Aliasing::kNone && !Coincide(x, y);
}

}  // namespace

Result<Event> Swap(const Execution& execution, const VectorView& x, const VectorView& y) {
  if (x.length == 0) return RunNothing(execution);
  const bool is_crossed = AliasingOf(x, y) == Aliasing::kAcrossIndices;
  // With opposite increments the shared stretch is reversed, which both outputs agree on.
  if (is_crossed && x.inc != -y.inc)
    return Fail(StatusCode::kInvalidValue, {"an output", Culprit::kY}, Reason::kOutputsOverlap);
  return Run(execution, x.storage.element, [&](Call& call) {
    const kernels::MapJob job{.operation = kernels::kMapSwap, .x = &x, .y = &y};
    return is_crossed ? MapOnCopies(call, job) : kernels::Map(call, job);
  });
}

Result<Event> Scale(const Execution& execution, Scalar alpha, const VectorView& x) {
  if (x.length == 0 || alpha == 1.0) return RunNothing(execution);
  return Run(execution, x.storage.element, [&](Call& call) {
    return kernels::Map(call, {.operation = kernels::kMapScale, .alpha = alpha, .x = &x});
  });
}

Result<Event> Copy(const Execution& execution, VectorView x, const VectorView& y) {
  if (y.length == 0) return RunNothing(execution);
  return Run(execution, PrecisionFor(x, y), [&](Call& call) -> Status {
    TRY(SeparateElementwise(call, x, y));
    return CopyElements(call, x, y);
  });
}

Result<Event> Fill(const Execution& execution, Scalar value, const VectorView& x) {
  if (x.length == 0) return RunNothing(execution);
  return Run(execution, x.storage.element, [&](Call& call) {
    return kernels::Map(call, {.operation = kernels::kMapFill, .alpha = value, .x = &x});
  });
}

Result<Event> Add(const Execution& execution, Scalar alpha, VectorView x, const VectorView& y) {
  if (y.length == 0 || alpha == 0.0) return RunNothing(execution);
  return Run(execution, y.storage.element, [&](Call& call) -> Status {
    TRY(SeparateElementwise(call, x, y));
    return kernels::Map(call, {.operation = kernels::kMapAxpy, .alpha = alpha, .x = &x, .y = &y});
  });
}

Result<Event> ScaleAndAdd(const Execution& execution, Scalar alpha, VectorView x, Scalar beta,
                          const VectorView& y) {
  if (y.length == 0 || beta == 1.0) return Add(execution, alpha, x, y);
  if (alpha == 0.0) return beta == 0.0 ? Fill(execution, 0.0, y) : Scale(execution, beta, y);
  return Run(execution, y.storage.element, [&](Call& call) -> Status {
    TRY(SeparateElementwise(call, x, y));
    return kernels::Map(call,
                        {.operation = kernels::kMapAxpby, .alpha = alpha, .beta = beta, .x = &x, .y = &y});
  });
}

Result<Event> MultiplyElements(const Execution& execution, Scalar alpha, VectorView x, VectorView y,
                               Scalar beta, const VectorView& z) {
  if (z.length == 0 || (alpha == 0.0 && beta == 1.0)) return RunNothing(execution);
  return Run(execution, z.storage.element, [&](Call& call) -> Status {
    if (alpha != 0.0) {
      TRY(SeparateElementwise(call, x, z));
      TRY(SeparateElementwise(call, y, z));
    }
    return kernels::Map(
        call, {.operation = kernels::kMapHadamard, .alpha = alpha, .beta = beta, .x = &x, .y = &y, .z = &z});
  });
}

Result<Event> Rotate(const Execution& execution, const VectorView& x, const VectorView& y, Scalar cos,
                     Scalar sin) {
  if (x.length == 0) return RunNothing(execution);
  const bool collides = RotationCollides(x, y);
  // Without a sine, both vectors are only scaled.
  if (collides && sin != 0.0)
    return Fail(StatusCode::kInvalidValue, {"an output", Culprit::kY}, Reason::kOutputsOverlap);
  return Run(execution, x.storage.element, [&](Call& call) {
    const kernels::MapJob job{.operation = kernels::kMapRotate, .alpha = cos, .beta = sin, .x = &x, .y = &y};
    return collides ? MapOnCopies(call, job) : kernels::Map(call, job);
  });
}

Result<Event> RotateModified(const Execution& execution, const VectorView& x, const VectorView& y,
                             VectorView parameters) {
  if (x.length == 0) return RunNothing(execution);
  if (RotationCollides(x, y))
    return Fail(StatusCode::kInvalidValue, {"an output", Culprit::kY}, Reason::kOutputsOverlap);
  return Run(execution, x.storage.element, [&](Call& call) -> Status {
    TRY(Separate(call, parameters, x));
    TRY(Separate(call, parameters, y));
    return kernels::Map(call, {.operation = kernels::kMapRotateModified, .x = &x, .y = &y, .z = &parameters});
  });
}

Result<Event> Copy(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b) {
  if (IsEmpty(b)) return RunNothing(execution);
  return Run(execution, PrecisionFor(a, b), [&](Call& call) -> Status {
    const bool is_in_place = a.transposed == b.transposed && Coincide(a, b);
    if (alpha != 0.0 && !is_in_place) TRY(Separate(call, a, b));
    return kernels::Gather(call, {.alpha = alpha, .a = a, .b = b});
  });
}

Result<Event> Fill(const Execution& execution, Scalar value, const MatrixView& a) {
  if (IsEmpty(a)) return RunNothing(execution);
  return Run(execution, a.storage.element, [&](Call& call) {
    return kernels::Gather(call, {.alpha = value, .a = a, .b = a, .fills = true});
  });
}

}  // namespace clblast::operations
