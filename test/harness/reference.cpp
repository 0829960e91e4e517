#include "harness/reference.hpp"

#include <stdexcept>

namespace harness {
namespace {

using clblast::Transpose;

size_t VectorPosition(const Problem& p, Slot slot, size_t i) {
  return p.operands[slot].offset + i * p.operands[slot].step;
}

// Each scalar that is zero leaves its operand unread.
Scalar Combine(Scalar alpha, Scalar product, Scalar beta, Scalar old) {
  return (alpha == 0.0 ? 0.0 : alpha * product) + (beta == 0.0 ? 0.0 : beta * old);
}

void Search(const Problem& p, Data& data) {
  const bool is_absolute = p.routine->name.starts_with('A') || IsComplex(p.precision);
  const double sign = p.routine->name.ends_with("in") ? -1 : 1;
  const auto key = [&](size_t i) {
    const Scalar x = data[kX].Get(VectorPosition(p, kX, i));
    return sign * (is_absolute ? std::abs(x.real()) + std::abs(x.imag()) : x.real());
  };
  size_t best = 0;
  for (size_t i = 1, n = p["n"]; i < n; ++i) best = key(i) > key(best) ? i : best;
  data[kC].SetWord(p.operands[kC].offset, best);
}

void Sum(const Problem& p, Data& data) {
  Scalar sum = 0;
  ForEachElement(p, kX, [&](const Element& x) { sum += data[kX].Get(x.position); });
  data[kC].Set(p.operands[kC].offset, sum);
}

void Hadamard(const Problem& p, Data& data) {
  ForEachElement(p, kZ, [&](const Element& z) {
    const Scalar product =
        data[kX].Get(VectorPosition(p, kX, z.row)) * data[kY].Get(VectorPosition(p, kY, z.row));
    data[kZ].Set(z.position, Combine(p.alphas[0], product, p.betas[0], data[kZ].Get(z.position)));
  });
}

void ScaleAndAdd(const Problem& p, Data& data) {
  ForEachElement(p, kY, [&](const Element& y) {
    data[kY].Set(y.position, Combine(p.alphas[0], data[kX].Get(VectorPosition(p, kX, y.row)), p.betas[0],
                                     data[kY].Get(y.position)));
  });
}

void Fill(const Problem& p, Data& data) {
  const Slot slot = p.routine->Operands().front().slot;
  ForEachElement(p, slot, [&](const Element& element) { data[slot].Set(element.position, p.alphas[0]); });
}

void CopyMatrix(const Problem& p, Data& data) {
  const bool transposes = p.Transposes("ta");
  const bool conjugates = p.Is("ta", Transpose::kConjugate);
  ForEachElement(p, kA, [&](const Element& a) {
    const Scalar value = data[kA].Get(a.position);
    const size_t target =
        transposes ? DensePosition(p, kB, a.col, a.row) : DensePosition(p, kB, a.row, a.col);
    data[kB].Set(p.operands[kB].offset + target,
                 Combine(p.alphas[0], conjugates ? std::conj(value) : value, 0, 0));
  });
}

// Visits each element of an image's column matrix, in storage order, with its pixel if that is not padding.
void ForEachTap(const Problem& p, const std::function<void(size_t, std::optional<size_t>)>& visit) {
  const size_t height = p["height"], width = p["width"], kernel_w = p["kernel_w"],
               taps = p["kernel_h"] * kernel_w;
  const size_t out_h = p.Outputs("height", "h"), out_w = p.Outputs("width", "w");
  const size_t stride_h = p["stride_h"], stride_w = p["stride_w"];
  size_t position = 0;
  for (size_t col = 0; col < p["channels"] * taps; ++col) {
    const size_t tap = p.Is("mode", clblast::KernelMode::kConvolution) ? taps - 1 - col % taps : col % taps;
    // Coordinates in the padding wrap round to huge ones.
    const size_t top = tap / kernel_w * p["dilation_h"] - p["pad_h"];
    const size_t left = tap % kernel_w * p["dilation_w"] - p["pad_w"];
    for (size_t output = 0; output < out_h * out_w; ++output) {
      const size_t y = top + output / out_w * stride_h;
      const size_t x = left + output % out_w * stride_w;
      visit(position++,
            y < height && x < width ? std::optional((col / taps * height + y) * width + x) : std::nullopt);
    }
  }
}

void Rearrange(const Problem& p, Data& data) {
  const bool folds = p.routine->name == "Col2im";
  const size_t image = p.operands[kA].offset;
  const size_t columns = p.operands[kB].offset;
  ForEachTap(p, [&](size_t position, std::optional<size_t> pixel) {
    if (!folds) data[kB].Set(columns + position, pixel ? data[kA].Get(image + *pixel) : 0.0);
    if (folds && pixel)
      data[kA].Set(image + *pixel, data[kA].Get(image + *pixel) + data[kB].Get(columns + position));
  });
}

void Convolve(const Problem& p, Data& data) {
  const size_t outputs = p.Outputs("height", "h") * p.Outputs("width", "w");
  const size_t kernels = p["num_kernels"];
  const size_t depth = Depth(p);
  std::vector<double> weights(depth * kernels);
  for (size_t i = 0; i < weights.size(); ++i)
    weights[i % depth * kernels + i / depth] = data[kB].Get(p.operands[kB].offset + i).real();
  for (size_t item = 0; item < p["batch_count"]; ++item) {
    const size_t image = p.operands[kA].offset + item * p["channels"] * p["height"] * p["width"];
    std::vector<double> sums(outputs * kernels);
    ForEachTap(p, [&](size_t position, std::optional<size_t> pixel) {
      const double value = pixel ? data[kA].Get(image + *pixel).real() : 0;
      double* sum = &sums[position % outputs * kernels];
      const double* weight = &weights[position / outputs * kernels];
      for (size_t kernel = 0; kernel < kernels; ++kernel) sum[kernel] += value * weight[kernel];
    });
    for (size_t i = 0; i < sums.size(); ++i) {
      data[kC].Set(p.operands[kC].offset + item * sums.size() + i, sums[i % outputs * kernels + i / outputs]);
    }
  }
}

void RunCblas(Problem p, Data& data, const Library& cblas) {
  const Routine& r = *p.routine;
  // CBLAS refuses the transposition that does not suit C, where CLBlast reads it as the one that does.
  if (r.Is({"Syrk", "Syr2k", "Herk", "Her2k"}) && p.Transposes("ta")) {
    p.numbers["ta"] = static_cast<size_t>(r.IsHermitian() ? Transpose::kConjugate : Transpose::kYes);
  }
  // These do nothing in BLAS unless the increment is positive, and their order does not matter.
  if (Placement& x = p.operands[kX];
      r.Is({"Scal", "Nrm2", "Asum"}) && static_cast<std::ptrdiff_t>(x.step) < 0) {
    x.offset = x.offsets[0] = VectorPosition(p, kX, p["n"] - 1);
    x.step = 0 - x.step;
  }
  std::optional<BoundCall> call = cblas.BindCblas(p, data);
  if (!call) throw std::runtime_error("the reference BLAS lacks " + BlasName(r, p.precision));
  (*call)();
}

}  // namespace

Data Expected(Problem problem, const Data& before, const Library& cblas) {
  const Routine& r = *problem.routine;
  Data data;
  for (const Parameter& operand : r.Operands()) data[operand.slot] = before[operand.slot].Widened();
  problem.precision = IsComplex(problem.precision) ? Precision::kComplexDouble : Precision::kDouble;
  problem.other_types.clear();
  if (r.IsSearch()) {
    Search(problem, data);
  } else if (r.name == "Sum") {
    Sum(problem, data);
  } else if (r.name == "Had") {
    Hadamard(problem, data);
  } else if (r.name == "Axpby") {
    ScaleAndAdd(problem, data);
  } else if (r.Is({"Fill", "FillMatrix"})) {
    Fill(problem, data);
  } else if (r.name == "Omatcopy") {
    CopyMatrix(problem, data);
  } else if (r.Is({"Im2col", "Col2im"})) {
    Rearrange(problem, data);
  } else if (r.name == "Convgemm") {
    Convolve(problem, data);
  } else if (r.IsBatch()) {
    for (size_t item = 0; item < problem.items(); ++item) RunCblas(ItemOf(problem, item), data, cblas);
  } else {
    RunCblas(problem, data, cblas);
  }
  return data;
}

}  // namespace harness
