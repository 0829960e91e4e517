#include "harness/expected.hpp"

#include <memory>
#include <stdexcept>

#include "clblast_expected_views.h"

namespace harness {
namespace {

namespace linalg = clblast::linalg;
using clblast::Transpose;

// The views' functions do not depend on the element type, so these are all of float until the type is set.
using Vector = linalg::vector_view<float>;
using Matrix = linalg::matrix_view<float>;

// An enum of the classic interface, by its distance from its first value. A bad one stays bad.
int Choice(const Problem& p, const char* name) {
  return p.routine->Has(name) ? static_cast<int>(p[name] - ValuesOf(name).first) : 0;
}

Matrix Applied(const Problem& p, const char* operation, const Matrix& a) {
  if (p.Is(operation, Transpose::kConjugate)) return conjugate_transposed(a);
  return p.Transposes(operation) ? transposed(a) : a;
}

clblast_expected_scalar Plain(Scalar scalar) { return {.re = scalar.real(), .im = scalar.imag()}; }

clblast_expected_factor FactorOf(const Problem& item, Slot slot, const char* operation) {
  return {.offset = item.operands[slot].offset,
          .ld = item.operands[slot].step,
          .transposed = item.Transposes(operation) ? 1 : 0,
          .conjugated = item.Is(operation, Transpose::kConjugate) ? 1 : 0};
}

class Binder {
 public:
  Binder(const Library& library, const Problem& problem, const Buffers& buffers, cl_command_queue* queue,
         cl_event* event, const ExpectedOptions& options)
      : library_(library),
        p_(problem),
        r_(*problem.routine),
        buffers_(buffers),
        event_(event),
        options_(options) {
    kept_->waits = options.waits;
    kept_->on = {queue != nullptr ? *queue : nullptr, kept_->waits.data(), kept_->waits.size()};
  }

  BoundCall Bind() {
    if (r_.IsGroup()) return BindGroup();
    if (r_.IsBatch()) return BindBatch();
    if (r_.Has("mode")) return BindImage();
    if (r_.level == '2') return BindLevel2();
    return r_.Has("a") ? BindMatrices() : BindVectors();
  }

 private:
  struct Kept {
    std::vector<cl_event> waits;
    clblast_expected_execution on{};
    ExpectedOperands operands;
    std::array<std::vector<size_t>, kSlotCount> offsets;
    std::deque<Array> scalars;
  };

  template <typename Function, typename... Arguments>
  BoundCall Call(const char* name, Arguments... arguments) {
    auto* const function = reinterpret_cast<Function*>(library_.Symbol(name));
    if (function == nullptr) throw std::runtime_error(std::string("the library has no ") + name);
    options_.tamper(kept_->operands);
    return BoundCall([function, arguments..., kept = kept_, event = event_, error = options_.error] {
      return static_cast<clblast::StatusCode>(function(&kept->on, arguments..., event, error));
    });
  }
#define CALL(name, ...) Call<decltype(clblast_expected_##name)>("clblast_expected_" #name, __VA_ARGS__)

  [[nodiscard]] clblast_expected_scalar alpha() const { return Plain(p_.alphas[0]); }
  [[nodiscard]] clblast_expected_scalar beta() const { return Plain(p_.betas[0]); }

  [[nodiscard]] linalg::device_ptr<float> First(Slot slot) const {
    return {buffers_[slot], r_.HasItemArrays() ? 0 : p_.operands[slot].offset};
  }
  [[nodiscard]] clblast_expected_pointer PointerTo(Slot slot, size_t offset, int type) const {
    if (p_.memories[slot] == Memory::kBuffer) {
      clblast_expected_pointer pointer = linalg::device_ptr<float>(buffers_[slot], offset).raw;
      pointer.type = type;
      return pointer;
    }
    const SharedBlock& block = buffers_.shared[slot];
    const size_t element_bytes =
        type == CLBLAST_EXPECTED_INDEX ? sizeof(cl_uint) : StoredBytes(static_cast<Precision>(type));
    clblast_expected_pointer pointer = clblast_expected_shared_pointer(
        p_.memories[slot] == Memory::kSvm ? CLBLAST_EXPECTED_SVM : CLBLAST_EXPECTED_USM, block.address,
        block.bytes / element_bytes, type);
    pointer.offset = offset;
    return pointer;
  }
  [[nodiscard]] clblast_expected_pointer PointerTo(Slot slot, size_t offset) const {
    return PointerTo(slot, offset, static_cast<int>(p_.Type(slot)));
  }
  [[nodiscard]] Vector VectorOf(Slot slot, size_t length) const {
    return {First(slot), length, static_cast<std::ptrdiff_t>(p_.operands[slot].step)};
  }
  [[nodiscard]] linalg::layout Layout() const {
    return static_cast<linalg::layout>(1 - Choice(p_, "layout"));
  }
  [[nodiscard]] Matrix Dense(Slot slot, size_t rows, size_t cols) const {
    return {First(slot), rows, cols, Layout(), p_.operands[slot].step};
  }

  // The matrix that is rows by cols once the operation has been applied.
  [[nodiscard]] Matrix Operated(Slot slot, const char* operation, size_t rows, size_t cols) const {
    return Applied(p_, operation,
                   p_.Transposes(operation) ? Dense(slot, cols, rows) : Dense(slot, rows, cols));
  }

  [[nodiscard]] Matrix Band(size_t rows, size_t cols, size_t below, size_t above) const {
    Matrix band = banded(First(kA), rows, cols, below, above, Layout());
    band.raw.ld = p_.operands[kA].step;
    return band;
  }

  // The routine's triangular, symmetric or Hermitian matrix.
  [[nodiscard]] Matrix Square(Slot slot, size_t side) const {
    const auto triangle = static_cast<linalg::triangle>(Choice(p_, "triangle"));
    const bool is_upper = triangle == linalg::triangle::upper;
    Matrix a = Dense(slot, side, side);
    if (r_.level == '2' && r_.Has("k")) a = Band(side, side, is_upper ? 0 : p_["k"], is_upper ? p_["k"] : 0);
    if (r_.Find("a")->kind == Parameter::kPlace) a = packed(First(slot), side, Layout());
    if (!r_.Has("diagonal")) return r_.IsHermitian() ? hermitian(a, triangle) : symmetric(a, triangle);
    return Applied(p_, "ta",
                   Choice(p_, "diagonal") == 0 ? triangular(a, triangle) : unit_triangular(a, triangle));
  }

  const clblast_expected_vector* Keep(Slot slot, Vector vector) { return KeepAs(slot, slot, vector); }
  const clblast_expected_matrix* Keep(Slot slot, Matrix matrix) { return KeepAs(slot, slot, matrix); }
  // The call takes in one slot what the problem has in another.
  const clblast_expected_vector* KeepAs(Slot slot, Slot source, Vector vector) {
    vector.raw.first = PointerTo(source, vector.raw.first.offset);
    return &(kept_->operands.vectors[slot] = vector.raw);
  }
  const clblast_expected_matrix* KeepAs(Slot slot, Slot source, Matrix matrix) {
    matrix.raw.first = PointerTo(source, matrix.raw.first.offset);
    return &(kept_->operands.matrices[slot] = matrix.raw);
  }
  clblast_expected_pointer* Pointer(Slot slot) {
    return &(kept_->operands.pointers[slot] = PointerTo(slot, First(slot).raw.offset));
  }

  clblast_expected_spacing Spacing(Slot slot) {
    if (!r_.HasItemArrays()) return {nullptr, p_.operands[slot].stride};
    return {(kept_->offsets[slot] = p_.operands[slot].offsets).data(), 0};
  }

  clblast_expected_scalars Scalars(const std::vector<Scalar>& values) {
    if (!r_.HasItemArrays()) return {nullptr, Plain(values[0])};
    Precision type = p_.Type(r_.Operands().front().slot);
    for (const Parameter& operand : r_.Operands()) {
      if (p_.Type(operand.slot) != type || type == clblast::kBfloat16) type = Precision::kSingle;
    }
    Array& array = kept_->scalars.emplace_back(type, values.size() * StoredBytes(type));
    for (size_t i = 0; i < values.size(); ++i) array.Set(i, values[i]);
    return {array.bytes.data(), {0, 0}};
  }

  BoundCall BindReduction(const clblast_expected_vector* x) {
    clblast_expected_pointer* result = Pointer(kC);
    if (r_.Has("y")) return CALL(dot, x, Keep(kY, VectorOf(kY, p_["n"])), result);
    if (r_.name == "Sum") return CALL(vector_sum, x, result);
    if (r_.IsSearch()) {
      const std::map<std::string, int> extremes{{"Amax", CLBLAST_EXPECTED_ABS_MAX},
                                                {"Amin", CLBLAST_EXPECTED_ABS_MIN},
                                                {"Max", CLBLAST_EXPECTED_MAX},
                                                {"Min", CLBLAST_EXPECTED_MIN}};
      *result = PointerTo(kC, result->offset, CLBLAST_EXPECTED_INDEX);
      return CALL(vector_index, extremes.at(r_.name), x, result);
    }
    if (IsComplex(p_.precision)) {
      *result = PointerTo(kC, result->offset > SIZE_MAX / 2 ? SIZE_MAX : 2 * result->offset,
                          IsDouble(p_.precision) ? CLBLAST_EXPECTED_DOUBLE : CLBLAST_EXPECTED_FLOAT);
    }
    return r_.name == "Nrm2" ? CALL(vector_two_norm, x, result) : CALL(vector_abs_sum, x, result);
  }

  BoundCall BindVectors() {
    const size_t n = p_["n"];
    const auto* x = Keep(kX, r_.name == "Dotc" ? conjugated(VectorOf(kX, n)) : VectorOf(kX, n));
    if (r_.IsReduction()) return BindReduction(x);
    if (r_.name == "Scal") return CALL(scale, alpha(), x);
    if (r_.name == "Fill") return CALL(fill, alpha(), x);
    const auto* y = Keep(kY, VectorOf(kY, n));
    if (r_.name == "Axpby") return CALL(scale_and_add, alpha(), x, beta(), y);
    if (r_.name == "Swap") return CALL(swap_elements, x, y);
    if (r_.name == "Copy") return CALL(copy, x, y);
    if (r_.name == "Axpy") return CALL(add, alpha(), x, y);
    if (r_.name == "Rot") return CALL(apply_givens_rotation, x, y, alpha().re, beta().re);
    if (r_.name == "Rotm") return CALL(apply_modified_givens_rotation, x, y, Pointer(kZ));
    return CALL(elementwise_product, alpha(), x, y, beta(), Keep(kZ, VectorOf(kZ, n)));
  }

  BoundCall BindRankUpdate() {
    const Matrix a = r_.Has("m") ? Dense(kA, p_["m"], p_["n"]) : Square(kA, p_["n"]);
    const auto* x = Keep(kX, VectorOf(kX, a.rows()));
    const Slot second = r_.Has("y") ? kY : kX;
    const Vector y = VectorOf(second, a.cols());
    if (r_.Has("y") && !r_.Has("m")) return CALL(matrix_rank_2_update, alpha(), x, Keep(kY, y), Keep(kA, a));
    const bool conjugates = r_.name == "Gerc" || r_.IsHermitian();
    return CALL(matrix_rank_1_update, alpha(), x, KeepAs(kY, second, conjugates ? conjugated(y) : y),
                Keep(kA, a));
  }

  BoundCall BindLevel2() {
    if (r_.Find("a")->is_output) return BindRankUpdate();
    Matrix a = r_.Has("m") ? Applied(p_, "ta", Dense(kA, p_["m"], p_["n"])) : Square(kA, p_["n"]);
    if (r_.Has("kl")) a = Applied(p_, "ta", Band(p_["m"], p_["n"], p_["kl"], p_["ku"]));
    const auto* x = Keep(kX, VectorOf(kX, a.cols()));
    if (r_.IsBatch())
      return CALL(matrix_vector_product_batch, p_["batch_count"], Scalars(p_.alphas), Keep(kA, a),
                  Spacing(kA), x, Spacing(kX), Scalars(p_.betas), Keep(kY, VectorOf(kY, a.rows())),
                  Spacing(kY));
    if (r_.IsSolve()) return CALL(triangular_vector_solve, Keep(kA, a), x);
    if (r_.Has("diagonal")) return CALL(triangular_vector_product, Keep(kA, a), x);
    return CALL(matrix_vector_product, alpha(), Keep(kA, a), x, beta(), Keep(kY, VectorOf(kY, a.rows())));
  }

  BoundCall BindSided() {
    const int side = Choice(p_, "side");
    const Matrix a = Square(kA, side == CLBLAST_EXPECTED_LEFT ? p_["m"] : p_["n"]);
    const Matrix b = Dense(kB, p_["m"], p_["n"]);
    if (r_.IsBatch())
      return CALL(triangular_solve_batch, p_["batch_count"], Scalars(p_.alphas), Keep(kA, a), Spacing(kA),
                  Keep(kB, b), Spacing(kB), side);
    if (r_.IsSolve()) return CALL(triangular_solve, alpha(), Keep(kA, a), Keep(kB, b), side);
    if (r_.Has("diagonal")) return CALL(triangular_product, alpha(), Keep(kA, a), Keep(kB, b), side);
    const auto* c = Keep(kC, Dense(kC, p_["m"], p_["n"]));
    if (side == CLBLAST_EXPECTED_LEFT)
      return CALL(matrix_product, alpha(), Keep(kA, a), Keep(kB, b), beta(), c);
    return CALL(matrix_product, alpha(), KeepAs(kA, kB, b), KeepAs(kB, kA, a), beta(), c);
  }

  BoundCall BindRankKUpdate() {
    const auto adjoint = [&](const Matrix& a) {
      return r_.IsHermitian() ? conjugate_transposed(a) : transposed(a);
    };
    const auto factor = [&](Slot slot) {
      return p_.Transposes("ta") ? adjoint(Dense(slot, p_["k"], p_["n"])) : Dense(slot, p_["n"], p_["k"]);
    };
    const auto* a = Keep(kA, factor(kA));
    const auto* c = Keep(kC, Square(kC, p_["n"]));
    if (r_.Has("b")) return CALL(matrix_rank_2k_update, alpha(), a, Keep(kB, factor(kB)), beta(), c);
    return CALL(matrix_product, alpha(), a, KeepAs(kB, kA, adjoint(factor(kA))), beta(), c);
  }

  std::array<const clblast_expected_matrix*, 3> KeepGemmOperands() {
    return {Keep(kA, Operated(kA, "ta", p_["m"], p_["k"])), Keep(kB, Operated(kB, "tb", p_["k"], p_["n"])),
            Keep(kC, Dense(kC, p_["m"], p_["n"]))};
  }

  BoundCall BindMatrices() {
    if (r_.Has("side")) return BindSided();
    if (r_.Has("triangle")) return BindRankKUpdate();
    if (r_.name == "FillMatrix") return CALL(matrix_fill, alpha(), Keep(kA, Dense(kA, p_["m"], p_["n"])));
    if (r_.name == "Omatcopy") {
      const Matrix a = Applied(p_, "ta", Dense(kA, p_["m"], p_["n"]));
      return CALL(matrix_copy, alpha(), Keep(kA, a), Keep(kB, Dense(kB, a.rows(), a.cols())));
    }
    const auto [a, b, c] = KeepGemmOperands();
    return CALL(matrix_product, alpha(), a, b, beta(), c);
  }

  BoundCall BindImage() {
    const auto axis = [&](const char* pixels, const std::string& letter) {
      return clblast_expected_axis{p_[pixels], p_["kernel_" + letter], p_["pad_" + letter],
                                   p_["stride_" + letter], p_["dilation_" + letter]};
    };
    const auto* image = &(kept_->operands.image = {*Pointer(kA), p_["channels"], axis("height", "h"),
                                                   axis("width", "w"), Choice(p_, "mode")});
    if (r_.name == "Im2col") return CALL(unfold, image, Pointer(kB));
    if (r_.name == "Col2im") return CALL(fold, Pointer(kB), image);
    return CALL(convolve, image, p_["batch_count"], Pointer(kB), p_["num_kernels"], Pointer(kC));
  }

  BoundCall BindGroup() {
    std::vector<clblast_expected_product_item>& products = kept_->operands.products;
    for (size_t i = 0; i < p_.items(); ++i) {
      const Problem item = ItemOf(p_, i);
      products.push_back({.m = item["m"],
                          .n = item["n"],
                          .k = item["k"],
                          .alpha = Plain(item.alphas[0]),
                          .beta = Plain(item.betas[0]),
                          .a = FactorOf(item, kA, "ta"),
                          .b = FactorOf(item, kB, "tb"),
                          .c_offset = item.operands[kC].offset,
                          .c_ld = item.operands[kC].step});
    }
    return CALL(matrix_product_group, std::min(products.size(), p_["batch_count"]), products.data(),
                Pointer(kA), Pointer(kB), Pointer(kC), static_cast<int>(Layout()));
  }

  BoundCall BindBatch() {
    if (r_.IsSolve()) return BindSided();
    if (r_.ItemRoutine().level == '2') return BindLevel2();
    const size_t count = p_["batch_count"];
    if (r_.Has("x"))
      return CALL(add_batch, count, Scalars(p_.alphas), Keep(kX, VectorOf(kX, p_["n"])), Spacing(kX),
                  Keep(kY, VectorOf(kY, p_["n"])), Spacing(kY));
    const auto [a, b, c] = KeepGemmOperands();
    return CALL(matrix_product_batch, count, Scalars(p_.alphas), a, Spacing(kA), b, Spacing(kB),
                Scalars(p_.betas), c, Spacing(kC));
  }
#undef CALL

  const Library& library_;
  const Problem& p_;
  const Routine& r_;
  const Buffers& buffers_;
  cl_event* event_;
  const ExpectedOptions& options_;
  std::shared_ptr<Kept> kept_ = std::make_shared<Kept>();
};

}  // namespace

BoundCall BindExpected(const Library& library, const Problem& problem, const Buffers& buffers,
                       cl_command_queue* queue, cl_event* event, const ExpectedOptions& options) {
  return Binder(library, problem, buffers, queue, event, options).Bind();
}

}  // namespace harness
