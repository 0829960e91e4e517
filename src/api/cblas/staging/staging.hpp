// Gets host operands to the device and results back, for the steps of one job.
#pragma once

#include <array>
#include <span>

#include "api/cblas/callback.hpp"
#include "api/cblas/job.hpp"
#include "api/cblas/staging/queue.hpp"

namespace clblast::cblas {

using HostOperands = std::span<const HostOperand>;

// The same operands, in buffers.
using DeviceViews = std::array<MatrixView, kMostOperands>;

// Of an operand whose form is kVector.
inline VectorView AsVector(const MatrixView& view) {
  return {.storage = view.storage,
          .offset = view.offset,
          .inc = view.stored_cols == 1 ? 1 : view.ld,
          .length = view.stored_cols,
          .conjugated = view.conjugated};
}

class Staging {
 public:
  // Calls one native operation.
  using Work = Callback<Result<opencl::Event>(const Execution&, const DeviceViews&)>;

  explicit Staging(const SharedQueue& shared) : shared_(shared) {}

  [[nodiscard]] bool Fit(HostOperands operands) const;

  // Returns when the results are in host memory. The operands must fit, and the first has the type that
  // counts.
  Status Run(HostOperands operands, Work work);

  [[nodiscard]] bool has_used_device() const { return has_used_device_; }
  // If so, the job cannot be started afresh.
  [[nodiscard]] bool has_written() const { return has_written_; }

 private:
  // False if the operands cannot be used where they are; nothing has then been changed.
  Result<bool> RunInPlace(HostOperands operands, Work work);
  Status RunOnCopies(HostOperands operands, Work work);

  const SharedQueue& shared_;
  bool has_used_device_ = false;
  bool has_written_ = false;
};

}  // namespace clblast::cblas
