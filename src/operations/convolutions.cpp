// The operations on images.
#include "kernels/families/gather.hpp"
#include "kernels/families/gemm.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/copies.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

VectorView PixelsOf(const ImageView& image, Index images = 1) {
  return {.storage = image.storage, .offset = image.offset, .length = image.pixels() * images};
}

Result<ImageView> Separated(Call& call, ImageView image, Index images, const VectorView& output) {
  VectorView pixels = PixelsOf(image, images);
  TRY(Separate(call, pixels, output));
  image.storage = pixels.storage;
  image.offset = pixels.offset;
  return image;
}

// An image without pixels is all padding.
Status Clear(Call& call, const VectorView& output) {
  const MatrixView column = DenseMatrix(output.storage, output.offset, output.length, 1, output.length);
  return kernels::Gather(call, {.alpha = 0.0, .a = column, .b = column});
}

}  // namespace

Result<Event> Unfold(const Execution& execution, const ImageView& image, const VectorView& columns) {
  if (columns.length == 0) return RunNothing(execution);
  return Run(execution, columns.storage.element, [&](Call& call) -> Status {
    if (image.pixels() == 0) return Clear(call, columns);
    TRY_ASSIGN(const ImageView source, Separated(call, image, 1, columns));
    return kernels::Unfold(call, {.image = source, .columns = columns});
  });
}

Result<Event> Fold(const Execution& execution, VectorView columns, const ImageView& image) {
  if (image.pixels() == 0) return RunNothing(execution);
  return Run(execution, image.storage.element, [&](Call& call) -> Status {
    TRY(Separate(call, columns, PixelsOf(image)));
    return kernels::Unfold(call, {.image = image, .columns = columns, .folds = true});
  });
}

Result<Event> Convolve(const Execution& execution, const ImageView& images, VectorView weights,
                       const VectorView& result, ConvolutionCounts counts) {
  if (result.length == 0) return RunNothing(execution);
  return Run(execution, result.storage.element, [&](Call& call) -> Status {
    if (images.pixels() == 0) return Clear(call, result);
    TRY_ASSIGN(const ImageView source, Separated(call, images, counts.images, result));
    TRY(Separate(call, weights, result));
    const Index m = source.rows();
    const Index n = counts.kernels;
    const Index k = source.cols();
    return kernels::Gemm(call,
                         {.alpha = 1.0,
                          .a = DenseMatrix(source.storage, source.offset, m, k, 0),
                          .b = DenseMatrix(weights.storage, weights.offset, k, n, k),
                          .beta = 0.0,
                          .c = DenseMatrix(result.storage, result.offset, m, n, m),
                          .batch = {.count = counts.images, .a_stride = source.pixels(), .c_stride = m * n},
                          .image = &source});
  });
}

}  // namespace clblast::operations
