#include "kernels/map/map.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "map", {text::vector, text::operations, text::map_cpu, text::map}, {"WIDTH", "OPERATION", "BUFFERS"}};
constexpr KernelSource kGpuSource{
    "map", {text::vector, text::tiles_gpu, text::operations, text::map_gpu, text::map}, kCpuSource.defines};

Vector EncodeOptional(const VectorView* view) { return view != nullptr ? Encode(*view) : Vector{0, 1, 0}; }

Status Launch(Call& call, const MapJob& job, std::initializer_list<cl_mem> buffers) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index elements = job.x->length * job.batch_count;
  MapArguments arguments{job.x->length,
                         job.batch_count,
                         1,
                         Encode(*job.x),
                         EncodeOptional(job.y),
                         EncodeOptional(job.z),
                         Encode(job.alpha, precision),
                         Encode(job.beta, precision)};
  if (device.uses_gpu_kernels) {
    const Variant variant = Specialise(kGpuSource, precision, kGpuWidth, job.operation, buffers.size());
    TRY_ASSIGN(const Index group,
               KernelGroup(call, variant, DeviceGroup(device, call.Parameter({"Xaxpy", "WGS"}))));
    const Index groups = CeilDiv(elements, group * call.Parameter({"Xaxpy", "WPT"}));
    return call.Launch(variant, GridFor(device, groups, group), arguments, buffers);
  }
  const Index cores = CoresForStreaming(device, precision, static_cast<double>(elements));
  if (job.batch_count < 4 * cores) arguments.parts = cores;
  return call.Launch(
      Specialise(kCpuSource, precision, device.VectorWidth(precision), job.operation, buffers.size()),
      {cores}, arguments, buffers);
}

}  // namespace

Status Map(Call& call, const MapJob& job) {
  TRY(call.Open());
  cl_mem x = job.x->storage.buffer;
  if (job.y == nullptr) return Launch(call, job, {x});
  cl_mem y = job.y->storage.buffer;
  cl_mem third = job.z != nullptr ? job.z->storage.buffer : job.table;
  return third == nullptr ? Launch(call, job, {x, y}) : Launch(call, job, {x, y, third});
}

}  // namespace clblast::kernels
