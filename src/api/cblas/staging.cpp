#include "api/cblas/staging.hpp"

#include <cstring>

#include "api/cblas/queue.hpp"
#include "clblast_diagnostics.h"
#include "core/overlap.hpp"
#include "opencl/commands.hpp"

namespace clblast::cblas {
namespace {

struct Staged {
  std::array<opencl::Buffer, kMostOperands> owners;
  std::array<DeviceOperand, kMostOperands> operands{};
};

Index ExtentBytes(const HostOperand& operand, Index step) {
  const Index elements =
      operand.inner == 0 ? operand.extent : step * (operand.elements.stored_cols - 1) + operand.inner;
  return elements * operand.element_bytes;
}

// A vector that runs backwards starts at its highest element.
DeviceOperand Located(const HostOperand& operand, cl_mem buffer, Index offset, Index step) {
  if (operand.step >= 0) return {buffer, static_cast<size_t>(offset), static_cast<size_t>(step)};
  return {buffer, static_cast<size_t>(offset + step * (operand.elements.stored_cols - 1)),
          static_cast<size_t>(-step)};
}

Result<DeviceOperand> Allocate(const SharedQueue& shared, const HostOperand& operand, opencl::Buffer& owner) {
  TRY_ASSIGN(owner, opencl::CreateBuffer(shared.context, ExtentBytes(operand, operand.inner)));
  return Located(operand, owner.get(), 0, operand.inner);
}

Status RunWork(const SharedQueue& shared, const Staged& staged, Work work) {
  cl_command_queue queue = shared.queue;
  const StatusCode status = work.run(work.closure, staged.operands.data(), &queue);
  if (status != StatusCode::kSuccess) return Fail(status, CLBlastLastError(), "");
  return {};
}

ByteRange Addresses(const HostOperand& operand) {
  const auto begin = reinterpret_cast<Index>(operand.data);
  return {begin, begin + ExtentBytes(operand, std::abs(operand.step))};
}

// The addresses of an operand and of all that it is joined to by overlaps. Buffers made from overlapping host
// memory are undefined, so such operands share one.
ByteRange JoinedAddresses(std::span<const HostOperand> operands, const HostOperand& operand) {
  ByteRange joined = Addresses(operand);
  for (size_t pass = 1; pass < operands.size(); ++pass) {
    for (const HostOperand& other : operands) {
      const ByteRange range = Addresses(other);
      if (other.access != Access::kNone && Intersect(range, joined))
        joined = {std::min(joined.begin, range.begin), std::max(joined.end, range.end)};
    }
  }
  return joined;
}

// False if the operands cannot be used where they are; nothing has then been changed.
Result<bool> RunInPlace(const SharedQueue& shared, std::span<const HostOperand> operands, Work work) {
  Staged staged;
  std::array<ByteRange, kMostOperands> ranges{};
  std::array<bool, kMostOperands> is_written{};
  for (size_t i = 0; i < operands.size(); ++i) {
    const HostOperand& operand = operands[i];
    if (operand.access == Access::kNone) {
      TRY_ASSIGN(staged.operands[i], Allocate(shared, operand, staged.owners[i]));
      continue;
    }
    ranges[i] = JoinedAddresses(operands, operand);
    const Index lead = Addresses(operand).begin - ranges[i].begin;
    const auto bytes = static_cast<size_t>(ranges[i].end - ranges[i].begin);
    const bool repeats_one_element = operand.step == 0 && operand.inner != 0;
    if (repeats_one_element || lead % operand.element_bytes != 0 || bytes > shared.largest_buffer)
      return false;
    const size_t first = std::ranges::find(ranges, ranges[i].begin, &ByteRange::begin) - ranges.begin();
    if (first == i) {
      TRY_ASSIGN(staged.owners[i],
                 opencl::CreateBuffer(shared.context, bytes, CL_MEM_USE_HOST_PTR, operand.data - lead));
    }
    is_written[first] |= operand.access == Access::kUpdate;
    staged.operands[i] =
        Located(operand, staged.owners[first].get(), lead / operand.element_bytes, std::abs(operand.step));
  }

  const auto outcome = Attempt([&] { return RunWork(shared, staged, work); });
  // An output overlaps an input. Working on copies gives it the meaning that the inputs are read first.
  if (!outcome && outcome.error().status == StatusCode::kInvalidValue) return false;
  if (!outcome) return Fail(outcome.error());
  for (size_t i = 0; i < operands.size(); ++i) {
    if (is_written[i])
      TRY(opencl::EnqueueHostUpdate(shared.queue, staged.owners[i].get(), ranges[i].end - ranges[i].begin));
  }
  TRY(opencl::Finish(shared.queue));
  return true;
}

// Moves the named elements, and no others, between the program's array and a tight one in a buffer.
Status Transfer(const SharedQueue& shared, const HostOperand& operand, cl_mem buffer, bool is_upload) {
  const Index bytes = ExtentBytes(operand, operand.inner);
  TRY_ASSIGN(
      char* const mapped,
      opencl::Map(shared.queue, buffer, is_upload ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ, bytes));
  MatrixView tight = operand.elements;
  tight.ld -= std::abs(operand.step) - operand.inner;
  for (Index col = 0; col < UsedColumns(tight); ++col) {
    const ByteRange host = ColumnBytes(operand.elements, col, operand.element_bytes);
    if (host.end <= host.begin) continue;
    char* device = mapped + ColumnBytes(tight, col, operand.element_bytes).begin;
    std::memcpy(is_upload ? device : operand.data + host.begin,
                is_upload ? operand.data + host.begin : device, host.end - host.begin);
  }
  return opencl::EnqueueUnmap(shared.queue, buffer, mapped);
}

Status RunOnCopies(const SharedQueue& shared, std::span<const HostOperand> operands, Work work) {
  Staged staged;
  for (size_t i = 0; i < operands.size(); ++i) {
    TRY_ASSIGN(staged.operands[i], Allocate(shared, operands[i], staged.owners[i]));
    if (operands[i].access != Access::kNone) TRY(Transfer(shared, operands[i], staged.owners[i].get(), true));
  }
  TRY(RunWork(shared, staged, work));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].access == Access::kUpdate)
      TRY(Transfer(shared, operands[i], staged.owners[i].get(), false));
  }
  return opencl::Finish(shared.queue);
}

}  // namespace

void Stage(const char* routine, std::span<const HostOperand> operands, Work work) {
  const SharedQueue& shared = TheQueue(routine);
  const auto outcome = Attempt([&]() -> Status {
    TRY_ASSIGN(const bool is_done, shared.works_in_place ? RunInPlace(shared, operands, work) : false);
    if (is_done) return {};
    return RunOnCopies(shared, operands, work);
  });
  if (!outcome) Abort(routine, outcome.error());
}

}  // namespace clblast::cblas
