#include "api/cblas/staging/staging.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "api/cblas/staging/footprint.hpp"
#include "core/overlap.hpp"
#include "opencl/commands.hpp"

namespace clblast::cblas {
namespace {

using Buffers = std::array<opencl::Buffer, kMostOperands>;

// `skipped` elements of the buffer come before the operand's own.
MatrixView InBuffer(const HostOperand& operand, cl_mem buffer, Index bytes, Index skipped = 0) {
  MatrixView view = operand.view;
  view.storage = {.buffer = buffer,
                  .allocation = buffer,
                  .bytes = static_cast<size_t>(bytes),
                  .element = operand.element()};
  view.offset += skipped - FootprintOf(operand).lowest;
  return view;
}

Result<MatrixView> Allocate(const Execution& on, const HostOperand& operand, opencl::Buffer& owner) {
  const Index bytes = TightBytes(operand);
  TRY_ASSIGN(owner, opencl::CreateBuffer(on.context, static_cast<size_t>(bytes)));
  return InBuffer(Tight(operand), owner.get(), bytes);
}

char* LowestByte(const HostOperand& operand) {
  return operand.data + FootprintOf(operand).lowest * operand.element_bytes();
}

ByteRange Addresses(const HostOperand& operand) {
  const auto begin = static_cast<Index>(reinterpret_cast<std::uintptr_t>(LowestByte(operand)));
  return {.begin = begin, .end = begin + FootprintOf(operand).length * operand.element_bytes()};
}

// Host memory that one buffer stands for.
struct WrappedRange {
  ByteRange addresses{};
  bool is_written = false;

  [[nodiscard]] Index bytes() const { return addresses.end - addresses.begin; }
};

// That of an operand and of all that it is joined to by overlaps. Buffers made from overlapping host memory
// are undefined, so such operands share one.
WrappedRange WrappedRangeOf(const HostOperand& operand, HostOperands operands) {
  WrappedRange region{.addresses = Addresses(operand)};
  ByteRange& joined = region.addresses;
  for (size_t pass = 0; pass < operands.size(); ++pass) {
    for (const HostOperand& other : operands) {
      if (other.access == Access::kNone) continue;
      const ByteRange range = Addresses(other);
      if (!Intersect(range, joined)) continue;
      joined = {.begin = std::min(joined.begin, range.begin), .end = std::max(joined.end, range.end)};
      region.is_written |= other.access == Access::kUpdate;
    }
  }
  return region;
}

// Null if the driver will not have it: some cannot pin a mapped file, or more than a certain amount.
opencl::Buffer Wrap(const SharedQueue& shared, const WrappedRange& region, char* start) {
  if (region.bytes() > shared.largest_buffer) return nullptr;
  const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | (region.is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
  auto wrapped = Attempt([&] {
    return opencl::CreateBuffer(shared.execution.context, static_cast<size_t>(region.bytes()), flags, start);
  });
  return wrapped ? std::move(*wrapped) : nullptr;
}

// Lets `use` see a buffer as the tight copy of an operand.
Status WithMapped(const Execution& on, const HostOperand& operand, cl_mem buffer, cl_map_flags flags,
                  Callback<void(const HostOperand&)> use) {
  TRY_ASSIGN(char* const mapped,
             opencl::Map(on.queue, buffer, flags, static_cast<size_t>(TightBytes(operand))));
  use(Tight(operand, mapped));
  return opencl::EnqueueUnmap(on.queue, buffer, mapped);
}

}  // namespace

bool Staging::Fit(HostOperands operands) const {
  Index total = 0;
  for (const HostOperand& operand : operands) {
    const Index bytes = TightBytes(operand);
    if (bytes > shared_.largest_buffer) return false;
    total += bytes;
  }
  return total <= shared_.usable_bytes;
}

Status Staging::Run(HostOperands operands, Work work) {
  TRY(RequireSupport(shared_.execution, operands[0].element()));
  has_used_device_ = true;
  TRY_ASSIGN(const bool is_done, RunInPlace(operands, work));
  if (is_done) return {};
  return RunOnCopies(operands, work);
}

Result<bool> Staging::RunInPlace(HostOperands operands, Work work) {
  if (!shared_.works_in_place || !std::ranges::all_of(operands, LiesInItsForm)) return false;
  const Execution& on = shared_.execution;
  Buffers owners;
  DeviceViews views;
  std::array<WrappedRange, kMostOperands> regions{};
  for (size_t i = 0; i < operands.size(); ++i) {
    const HostOperand& operand = operands[i];
    if (operand.access == Access::kNone) {
      TRY_ASSIGN(views[i], Allocate(on, operand, owners[i]));
      continue;
    }
    const WrappedRange region = WrappedRangeOf(operand, operands);
    const Index skipped_bytes = Addresses(operand).begin - region.addresses.begin;
    if (skipped_bytes % operand.element_bytes() != 0) return false;
    size_t owner = 0;
    while (owner < i && regions[owner].addresses.begin != region.addresses.begin) ++owner;
    if (owner == i) {
      regions[i] = region;
      owners[i] = Wrap(shared_, region, LowestByte(operand) - skipped_bytes);
      if (!owners[i]) return false;
    }
    views[i] =
        InBuffer(operand, owners[owner].get(), region.bytes(), skipped_bytes / operand.element_bytes());
  }

  if (const auto outcome = Attempt([&] { return work(on, views); }); !outcome) {
    const Error& error = outcome.error();
    // Copies of two outputs do not overlap.
    if (error.reason == Reason::kOutputsOverlap && !error.may_have_written) return false;
    has_written_ |= error.may_have_written;
    return Propagate(error);
  }
  has_written_ = true;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (regions[i].is_written)
      TRY(opencl::EnqueueHostUpdate(on.queue, owners[i].get(), static_cast<size_t>(regions[i].bytes())));
  }
  TRY(opencl::Finish(on.queue));
  return true;
}

Status Staging::RunOnCopies(HostOperands operands, Work work) {
  const Execution& on = shared_.execution;
  Buffers owners;
  DeviceViews views;
  for (size_t i = 0; i < operands.size(); ++i) {
    TRY_ASSIGN(views[i], Allocate(on, operands[i], owners[i]));
    if (operands[i].access == Access::kNone) continue;
    const auto upload = [&](const HostOperand& copy) { CopyNamed(operands[i], copy); };
    TRY(WithMapped(on, operands[i], owners[i].get(), CL_MAP_WRITE_INVALIDATE_REGION, upload));
  }
  TRY(work(on, views));
  // A kernel that fails as it runs shows here, while the outputs are still as they were.
  TRY(opencl::Finish(on.queue));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].access != Access::kUpdate) continue;
    const auto download = [&](const HostOperand& copy) {
      has_written_ = true;
      CopyNamed(copy, operands[i]);
    };
    TRY(WithMapped(on, operands[i], owners[i].get(), CL_MAP_READ, download));
  }
  return opencl::Finish(on.queue);
}

}  // namespace clblast::cblas
