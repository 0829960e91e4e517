#include "api/cblas/blocks.hpp"

#include <memory>
#include <new>

#include "api/cblas/footprint.hpp"
#include "api/cblas/queue.hpp"
#include "api/cblas/staging.hpp"

namespace clblast::cblas {
namespace {

// Consecutive rows or columns.
struct Stretch {
  Index first, count;
};

Stretch Whole(Index count) { return {.first = 0, .count = count}; }

// A dimension is halved if none is longer, and otherwise stays whole. So a square is cut alike both ways, and
// its blocks lie either on its diagonal or clear of it.
class Cut {
 public:
  Cut(Index count, Index longest) : stretches_{Whole(count)} {
    if (count < longest) return;
    stretches_ = {Whole(count / 2), Stretch{.first = count / 2, .count = count - count / 2}};
    size_ = 2;
  }

  [[nodiscard]] const Stretch* begin() const { return stretches_.data(); }
  [[nodiscard]] const Stretch* end() const { return begin() + size_; }
  const Stretch& operator[](size_t i) const { return stretches_[i]; }

 private:
  std::array<Stretch, 2> stretches_;
  size_t size_ = 1;
};

bool IsMirrorImage(const HostOperand& whole, Stretch rows, Stretch cols) {
  if (!whole.is_mirrored() || rows.first == cols.first) return false;
  return (rows.first > cols.first ? whole.below() : whole.above()) == 0;
}

HostOperand StoredBlock(HostOperand block, Stretch rows, Stretch cols) {
  MatrixView& view = block.view;
  if (view.transposed) std::swap(rows, cols);
  const Index shift = rows.first - cols.first;
  view.offset = view.ColumnStart(cols.first) + rows.first;
  view.ld += view.curve * cols.first;
  view.stored_rows = rows.count;
  view.stored_cols = cols.count;
  view.below = std::min(view.below - shift, rows.count - 1);
  view.above = std::min(view.above + shift, cols.count - 1);
  if (shift != 0) {
    view.mirror = Mirror::kZeros;
    view.unit_diagonal = false;
    if (block.form == Form::kPacked) block.form = Form::kDense;
  }
  return block;
}

HostOperand BlockOf(const HostOperand& whole, Stretch rows, Stretch cols) {
  if (!IsMirrorImage(whole, rows, cols)) return StoredBlock(whole, rows, cols);
  return Adjoint(whole.view.mirror, StoredBlock(whole, cols, rows));
}

// Stands in for an input that is not read, so it can be small.
HostOperand Unread(HostOperand operand, Index rows, Index cols) {
  const MatrixView was = operand.view;
  if (was.transposed) std::swap(rows, cols);
  operand.view = Conjugated(Transposed(DenseMatrix({}, 0, rows, cols, rows), was.transposed), was.conjugated);
  if (operand.form != Form::kVector) operand.form = Form::kDense;
  return WithAccess(Access::kNone, operand);
}

// C = beta C
Product ScalingOf(const Product& product) {
  return {.alpha = 0,
          .a = Unread(product.a, product.c.rows(), 1),
          .b = Unread(product.b, 1, product.c.cols()),
          .beta = product.beta,
          .c = product.c};
}

Product BlockOf(const Product& product, Stretch rows, Stretch cols, Stretch depth) {
  Product block = product;
  block.a = BlockOf(product.a, rows, depth);
  block.b = BlockOf(product.b, depth, cols);
  block.c = BlockOf(product.c, rows, cols);
  block.adds_adjoint &= block.c.is_mirrored();
  return block;
}

bool IsGeneral(const Product& product) {
  return !product.a.is_mirrored() && !product.b.is_mirrored() && !product.c.is_mirrored();
}

// Owns the copies of inputs that the first blocks of an output would overwrite.
class SavedInputs {
 public:
  Status SaveIfOverwritten(HostOperand& input, const HostOperand& output) {
    if (input.access != Access::kRead || output.access != Access::kUpdate || !ShareElements(input, output))
      return {};
    const Index bytes = TightBytes(input);
    std::unique_ptr<char[]>& memory = copies_[count_++];
    if (bytes <= PTRDIFF_MAX) memory.reset(new (std::nothrow) char[static_cast<size_t>(bytes)]);
    if (!memory) return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
    const HostOperand copy = Tight(input, memory.get());
    CopyElements(input, copy);
    input = copy;
    return {};
  }

 private:
  std::array<std::unique_ptr<char[]>, kMostOperands> copies_;
  size_t count_ = 0;
};

bool Fit(const SharedQueue& shared, Operands operands) {
  Index total = 0;
  for (const HostOperand& operand : operands) {
    const Index bytes = TightBytes(operand);
    if (bytes > shared.largest_buffer) return false;
    total += bytes;
  }
  return total <= shared.usable_bytes;
}

Status VisitBlocks(const SharedQueue& shared, Operands operands, Callback<Status(Operands)> run) {
  if (Fit(shared, operands)) return run(operands);
  const Index longest = std::max(operands[0].rows(), operands[0].cols());
  for (const Stretch& rows : Cut(operands[0].rows(), longest)) {
    for (const Stretch& cols : Cut(operands[0].cols(), longest)) {
      std::array<HostOperand, kMostOperands> blocks{};
      for (size_t i = 0; i < operands.size(); ++i) blocks[i] = BlockOf(operands[i], rows, cols);
      TRY(VisitBlocks(shared, Operands(blocks.data(), operands.size()), run));
    }
  }
  return {};
}

class Multiplier {
 public:
  using MirroredRoutine = Callback<Status(const Product&)>;
  using TriangularRoutine = Callback<Status(const TriangularProduct&)>;

  Multiplier(Request& request, const SharedQueue& shared, GeneralRoutine general)
      : request_(request), shared_(shared), general_(general) {}

  [[nodiscard]] bool Fits(const Product& p) const { return Fit(shared_, std::array{p.a, p.b, p.c}); }
  [[nodiscard]] bool Fits(const TriangularProduct& p) const { return Fit(shared_, std::array{p.a, p.b}); }

  // `mirrored` may be null if the product is general.
  Status Multiply(Product product, const MirroredRoutine* mirrored) const {
    if (Fits(product)) return IsGeneral(product) ? general_(request_, product) : (*mirrored)(product);
    // Most blocks of a band are empty, and skipping them must not skip the scaling.
    if (product.a.form == Form::kBand && product.beta != 1.0) {
      TRY(Multiply(ScalingOf(product), nullptr));
      product.beta = 1;
    }
    const Index longest = std::max({product.c.rows(), product.c.cols(), product.a.cols()});
    for (const Stretch& rows : Cut(product.c.rows(), longest)) {
      for (const Stretch& cols : Cut(product.c.cols(), longest)) {
        if (IsMirrorImage(product.c, rows, cols)) continue;
        for (const Stretch& depth : Cut(product.a.cols(), longest)) {
          Product block = BlockOf(product, rows, cols, depth);
          if (depth.first > 0) block.beta = 1;
          TRY(MultiplyBlock(block, mirrored));
          if (product.adds_adjoint && !block.adds_adjoint) TRY(AddAdjoint(product, rows, cols, depth));
        }
      }
    }
    return {};
  }

  Status Multiply(const TriangularProduct& product, TriangularRoutine triangular) const {
    if (Fits(product)) return triangular(product);
    const bool is_left = product.side == Side::kLeft;
    const Index size = product.a.rows();
    const Index sides = is_left ? product.b.cols() : product.b.rows();
    const auto part_of_b = [&](Stretch along, Stretch across) {
      return is_left ? BlockOf(product.b, along, across) : BlockOf(product.b, across, along);
    };
    const auto on_diagonal = [&](Stretch along, Stretch across, Scalar alpha) {
      return Multiply({.side = product.side,
                       .inversion = product.inversion,
                       .alpha = alpha,
                       .a = BlockOf(product.a, along, along),
                       .b = part_of_b(along, across)},
                      triangular);
    };
    if (sides > size) {
      for (const Stretch& across : Cut(sides, sides)) TRY(on_diagonal(Whole(size), across, product.alpha));
      return {};
    }

    // One half of the result depends on its own half of B alone. The other half depends on both.
    const Cut halves(size, size);
    const bool first_is_alone = is_left == (product.a.above() == 0);
    const Stretch alone = halves[first_is_alone ? 0 : 1];
    const Stretch dependent = halves[first_is_alone ? 1 : 0];
    const Stretch all = Whole(sides);
    const auto couple = [&](Scalar alpha, Scalar beta) {
      const HostOperand source = WithAccess(Access::kRead, part_of_b(alone, all));
      return MultiplyBlock({.alpha = alpha,
                            .a = is_left ? BlockOf(product.a, dependent, alone) : source,
                            .b = is_left ? source : BlockOf(product.a, alone, dependent),
                            .beta = beta,
                            .c = part_of_b(dependent, all)},
                           nullptr);
    };
    if (product.inversion == Inversion::kInverse) {
      TRY(on_diagonal(alone, all, product.alpha));
      TRY(couple(-1, product.alpha));
      return on_diagonal(dependent, all, 1);
    }
    TRY(on_diagonal(dependent, all, product.alpha));
    TRY(couple(product.alpha, 1));
    return on_diagonal(alone, all, product.alpha);
  }

 private:
  // A block of a band, whose beta is 1, loses its empty rows and columns.
  Status MultiplyBlock(const Product& block, const MirroredRoutine* mirrored) const {
    const HostOperand& a = block.a;
    if (a.form != Form::kBand) return Multiply(block, mirrored);
    const auto held = [](Index count, Index other_count, Index diagonals_before, Index diagonals_after) {
      const Index first = std::max<Index>(0, -diagonals_before);
      return Stretch{.first = first, .count = std::min(count, other_count + diagonals_after) - first};
    };
    const Stretch rows = held(a.rows(), a.cols(), a.above(), a.below());
    const Stretch depth = held(a.cols(), a.rows(), a.below(), a.above());
    if (rows.count <= 0 || depth.count <= 0) return {};
    return Multiply(BlockOf(block, rows, Whole(block.c.cols()), depth), mirrored);
  }

  // A block of the adjoint is the adjoint of the block across the diagonal.
  Status AddAdjoint(const Product& product, Stretch rows, Stretch cols, Stretch depth) const {
    const Mirror mirror = product.c.view.mirror;
    return Multiply({.alpha = mirror == Mirror::kHermitian ? std::conj(product.alpha) : product.alpha,
                     .a = Adjoint(mirror, BlockOf(product.b, depth, rows)),
                     .b = Adjoint(mirror, BlockOf(product.a, cols, depth)),
                     .beta = 1,
                     .c = BlockOf(product.c, rows, cols)},
                    nullptr);
  }

  Request& request_;
  const SharedQueue& shared_;
  GeneralRoutine general_;
};

}  // namespace

Status ForEachBlock(std::initializer_list<HostOperand> operands, Callback<Status(Operands)> run) {
  TRY_ASSIGN(const SharedQueue* shared, TheQueue());
  const Operands given(operands.begin(), operands.size());
  if (Fit(*shared, given)) return run(given);
  SavedInputs saved;
  std::array<HostOperand, kMostOperands> apart{};
  std::ranges::copy(given, apart.begin());
  for (size_t i = 0; i < given.size(); ++i) {
    for (const HostOperand& output : given) TRY(saved.SaveIfOverwritten(apart[i], output));
  }
  return VisitBlocks(*shared, Operands(apart.data(), given.size()), run);
}

Status MultiplyInBlocks(Request& request, const Product& product, GeneralRoutine general,
                        Callback<Status(const Product&)> mirrored) {
  const bool is_read = product.alpha != 0.0 && product.a.cols() > 0;
  if (product.c.rows() == 0 || product.c.cols() == 0 || (!is_read && product.beta == 1.0)) return {};
  TRY_ASSIGN(const SharedQueue* shared, TheQueue());
  const Multiplier multiplier(request, *shared, general);
  Product apart = is_read ? product : ScalingOf(product);
  SavedInputs saved;
  if (!multiplier.Fits(apart)) {
    TRY(saved.SaveIfOverwritten(apart.a, apart.c));
    TRY(saved.SaveIfOverwritten(apart.b, apart.c));
  }
  return multiplier.Multiply(apart, &mirrored);
}

Status MultiplyInBlocks(Request& request, const TriangularProduct& product, GeneralRoutine general,
                        Callback<Status(const TriangularProduct&)> triangular) {
  if (product.b.rows() == 0 || product.b.cols() == 0) return {};
  TRY_ASSIGN(const SharedQueue* shared, TheQueue());
  const Multiplier multiplier(request, *shared, general);
  if (product.alpha == 0.0) {
    const Product clearing{.alpha = 0, .a = product.a, .b = product.b, .beta = 0, .c = product.b};
    return multiplier.Multiply(ScalingOf(clearing), nullptr);
  }
  TriangularProduct apart = product;
  SavedInputs saved;
  if (!multiplier.Fits(apart)) TRY(saved.SaveIfOverwritten(apart.a, apart.b));
  return multiplier.Multiply(apart, triangular);
}

}  // namespace clblast::cblas
