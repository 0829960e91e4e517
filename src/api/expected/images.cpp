// The functions of clblast_expected_c.h on images.
#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

Result<checks::Geometry> CheckImage(const clblast_expected_image& image) {
  const auto named = [](const char* name) { return Subject(name, Culprit::kImage); };
  TRY(checks::RequirePositive({{named("the image's y.taps"), image.y.taps},
                               {named("the image's x.taps"), image.x.taps},
                               {named("the image's y.stride"), image.y.stride},
                               {named("the image's x.stride"), image.x.stride},
                               {named("the image's y.dilation"), image.y.dilation},
                               {named("the image's x.dilation"), image.x.dilation}},
                              StatusCode::kInvalidValue));
  return checks::CheckGeometry(
      {.mode = image.flipped != 0 ? KernelMode::kConvolution : KernelMode::kCrossCorrelation,
       .channels = image.channels,
       .height = image.y.pixels,
       .width = image.x.pixels,
       .kernel_h = image.y.taps,
       .kernel_w = image.x.taps,
       .pad_h = image.y.pad,
       .pad_w = image.x.pad,
       .stride_h = image.y.stride,
       .stride_w = image.x.stride,
       .dilation_h = image.y.dilation,
       .dilation_w = image.x.dilation});
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_unfold(const clblast_expected_execution* on,
                                                   const clblast_expected_image* image,
                                                   const clblast_expected_pointer* columns, cl_event* event,
                                                   clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {kImage, image, columns}, kClassicTypes, [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
        TRY_ASSIGN(const VectorView& pixels, Check(request, kImage, &image->first, kInput, geometry.pixels));
        TRY_ASSIGN(const VectorView& columns_view,
                   Check(request, kColumns, columns, kOutput, geometry.rows * geometry.cols));
        return operations::Unfold(request, geometry.In(pixels), columns_view);
      });
}

extern "C" CLBLAST_API int clblast_expected_fold(const clblast_expected_execution* on,
                                                 const clblast_expected_pointer* columns,
                                                 const clblast_expected_image* image, cl_event* event,
                                                 clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {kImage, image, columns}, kClassicTypes, [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
        TRY_ASSIGN(const VectorView& pixels, Check(request, kImage, &image->first, kOutput, geometry.pixels));
        TRY_ASSIGN(const VectorView& columns_view,
                   Check(request, kColumns, columns, kInput, geometry.rows * geometry.cols));
        return operations::Fold(request, columns_view, geometry.In(pixels));
      });
}

extern "C" CLBLAST_API int clblast_expected_convolve(const clblast_expected_execution* on,
                                                     const clblast_expected_image* image, size_t image_count,
                                                     const clblast_expected_pointer* weights,
                                                     size_t kernel_count,
                                                     const clblast_expected_pointer* result, cl_event* event,
                                                     clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kImage, image, weights, result}, kNotComplex,
               [&](const Request& request) -> Result<Event> {
                 TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
                 TRY_ASSIGN(const VectorView& weights_view,
                            Check(request, kWeights, weights, kInput, geometry.cols * kernel_count));
                 TRY_ASSIGN(const VectorView& result_view, Check(request, kConvolved, result, kOutput,
                                                                 geometry.rows * kernel_count * image_count));
                 TRY_ASSIGN(const VectorView& pixels,
                            Check(request, kImage, &image->first, kInput, geometry.pixels * image_count));
                 return operations::Convolve(request, geometry.In(pixels), weights_view, result_view,
                                             {.images = static_cast<Index>(image_count),
                                              .kernels = static_cast<Index>(kernel_count)});
               });
}

}  // namespace clblast::expected
