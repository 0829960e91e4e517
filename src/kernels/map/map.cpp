#include "kernels/map/map.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "map", {text::arguments, text::scalar, text::vector, text::map}, {"WIDTH", "OPERATION", "BUFFERS"}};

Vector EncodeOptional(const VectorView* view) { return view != nullptr ? Encode(*view) : Vector{0, 1, 0}; }

}  // namespace

Status Map(Call& call, const MapJob& job) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Index n = job.x->length;
  const Index cores =
      CoresForStreaming(*device, precision, static_cast<double>(n) * static_cast<double>(job.batch_count));
  const Index parts = job.batch_count >= 4 * cores ? 1 : cores;
  const MapArguments arguments{n,
                               job.batch_count,
                               parts,
                               Encode(*job.x),
                               EncodeOptional(job.y),
                               EncodeOptional(job.z),
                               Encode(job.alpha, precision),
                               Encode(job.beta, precision)};
  const auto launch = [&](std::initializer_list<cl_mem> buffers) {
    return call.Launch(
        Specialise(kSource, precision, device->VectorWidth(precision), job.operation, buffers.size()),
        {cores}, arguments, buffers);
  };
  cl_mem x = job.x->storage.buffer;
  if (job.y == nullptr) return launch({x});
  cl_mem third = job.z != nullptr ? job.z->storage.buffer : job.table;
  return third == nullptr ? launch({x, job.y->storage.buffer}) : launch({x, job.y->storage.buffer, third});
}

}  // namespace clblast::kernels
