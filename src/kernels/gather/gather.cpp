#include "kernels/gather/gather.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kGatherSource{
    "gather",
    {text::arguments, text::scalar, text::vector, text::line, text::matrix, text::pack, text::gather_cpu},
    {"WIDTH", "LINE"}};

constexpr KernelSource kUnfoldSource{"unfold",
                                     {text::arguments, text::scalar, text::vector, text::line, text::matrix,
                                      text::image, text::image_line, text::unfold_cpu},
                                     {"WIDTH", "LINE", "FOLDS"}};

Status FoldOrUnfold(Call& call, bool folds, const ImageView& image, const VectorView& columns) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Index cores = CoresForStreaming(*device, precision, static_cast<double>(columns.length));
  const UnfoldArguments arguments{image.cols() < 8 * cores ? cores : 1, columns.offset, Encode(image)};
  const Storage& from = folds ? columns.storage : image.storage;
  const Storage& to = folds ? image.storage : columns.storage;
  return call.Launch(Specialise(kUnfoldSource, precision, device->VectorWidth(precision),
                                LineElements(*device, precision), folds),
                     {cores}, arguments, {from.buffer, to.buffer});
}

}  // namespace

Status Gather(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b) {
  if (b.transposed) return Gather(call, alpha, Transposed(a), Transposed(b));
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Index cores = CoresForStreaming(*device, precision, StoredElements(b));
  const GatherArguments arguments{b.cols() < 64 * cores && b.rows() > b.cols() ? cores : 1, Encode(a),
                                  Encode(b), Encode(alpha, precision)};
  // The line holds a block of 64 columns of whole vectors.
  const Index line = RoundUp(LineElements(*device, precision) / 2, Index{64} * device->Lanes(precision));
  return call.Launch(Specialise(kGatherSource, precision, device->VectorWidth(precision), line), {cores},
                     arguments, {a.storage.buffer, b.storage.buffer});
}

Status Unfold(Call& call, const ImageView& image, const VectorView& columns) {
  return FoldOrUnfold(call, false, image, columns);
}

Status Fold(Call& call, const VectorView& columns, const ImageView& image) {
  return FoldOrUnfold(call, true, image, columns);
}

}  // namespace clblast::kernels
