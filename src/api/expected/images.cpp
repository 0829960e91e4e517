// The functions of clblast_expected_c.h on images.
#include "api/expected/outcome.hpp"

namespace clblast::expected {

extern "C" CLBLAST_API int clblast_expected_unfold(const clblast_expected_execution* on,
                                                   const clblast_expected_image* image,
                                                   const clblast_expected_pointer* columns, cl_event* event,
                                                   clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {kImage, image, columns}, Types::kAll, [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
        TRY_ASSIGN(const VectorView& pixels, CheckElements(request, kImage, &image->first, geometry.pixels));
        TRY_ASSIGN(const VectorView& columns_view,
                   CheckElements(request, kColumns, columns, geometry.rows * geometry.cols));
        return operations::Unfold(request, geometry.In(pixels), columns_view);
      });
}

extern "C" CLBLAST_API int clblast_expected_fold(const clblast_expected_execution* on,
                                                 const clblast_expected_pointer* columns,
                                                 const clblast_expected_image* image, cl_event* event,
                                                 clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {kImage, image, columns}, Types::kAll, [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
        TRY_ASSIGN(const VectorView& pixels, CheckElements(request, kImage, &image->first, geometry.pixels));
        TRY_ASSIGN(const VectorView& columns_view,
                   CheckElements(request, kColumns, columns, geometry.rows * geometry.cols));
        return operations::Fold(request, columns_view, geometry.In(pixels));
      });
}

extern "C" CLBLAST_API int clblast_expected_convolve(const clblast_expected_execution* on,
                                                     const clblast_expected_image* image, size_t image_count,
                                                     const clblast_expected_pointer* weights,
                                                     size_t kernel_count,
                                                     const clblast_expected_pointer* result, cl_event* event,
                                                     clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {kImage, image, weights, result}, Types::kNotComplex,
      [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const checks::Geometry& geometry, CheckImage(*image));
        TRY_ASSIGN(const VectorView& weights_view,
                   CheckElements(request, kWeights, weights, geometry.cols * kernel_count));
        TRY_ASSIGN(const VectorView& result_view,
                   CheckElements(request, kConvolved, result, geometry.rows * kernel_count * image_count));
        TRY_ASSIGN(const VectorView& pixels,
                   CheckElements(request, kImage, &image->first, geometry.pixels * image_count));
        return operations::Convolve(
            request, geometry.In(pixels), weights_view, result_view,
            {.images = static_cast<Index>(image_count), .kernels = static_cast<Index>(kernel_count)});
      });
}

}  // namespace clblast::expected
