#include "kernels/rank_update/rank_update.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "rank_update",
    {text::arguments, text::scalar, text::vector, text::line, text::matrix, text::rank_update_cpu},
    {"WIDTH", "TERMS", "LINE"}};

}  // namespace

Status RankUpdate(Call& call, int terms, Scalar alpha, const VectorView& x, const VectorView& y,
                  const MatrixView& a) {
  if (a.transposed) return RankUpdate(call, terms, alpha, y, x, Transposed(a));
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Index cores = CoresForStreaming(*device, precision, StoredElements(a));
  const RankUpdateArguments arguments{.row_parts = a.stored_cols < 8 * cores ? cores : 1,
                                      .col_slope = ColumnSlope(a),
                                      .a = Encode(a),
                                      .x = Encode(x),
                                      .y = Encode(y),
                                      .alpha = Encode(alpha, precision)};
  return call.Launch(
      Specialise(kSource, precision, device->VectorWidth(precision), terms, LineElements(*device, precision)),
      {cores}, arguments, {x.storage.buffer, y.storage.buffer, a.storage.buffer});
}

}  // namespace clblast::kernels
