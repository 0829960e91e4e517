// The kernel family that works element by element.
#pragma once

#include "kernels/families/batch.hpp"

namespace clblast::kernels {

struct MapJob {
  int operation;  // One of the kMap constants. Map chooses kMapConvert by itself.
  Scalar alpha = 0.0;
  Scalar beta = 0.0;
  const VectorView* x = nullptr;
  const VectorView* y = nullptr;
  const VectorView* z = nullptr;  // Hadamard's output, or a modified rotation's parameters.
  Batch batch = {};               // Of kMapAxpyBatched, whose x and y take the places of A and C.
};

Status Map(Call& call, const MapJob& job);

// For the sets. The kernel takes only as many buffers as the job has.
inline Index BufferCount(const MapJob& job) {
  if (job.y == nullptr) return 1;
  return job.z == nullptr && job.operation != kMapAxpyBatched ? 2 : 3;
}
Status LaunchMap(Call& call, const MapJob& job, const Variant& variant, Grid grid, Index parts = 1,
                 const Tasks& tasks = {});

}  // namespace clblast::kernels
