#include "api/cblas/staging.hpp"

#include <cstdint>

#include "api/cblas/footprint.hpp"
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

// `lead` elements of the buffer come before the operand's own.
DeviceOperand Located(const HostOperand& operand, cl_mem buffer, Index lead = 0) {
  const Footprint footprint = FootprintOf(operand);
  return {.buffer = buffer,
          .offset = static_cast<size_t>(lead + footprint.offset),
          .step = static_cast<size_t>(footprint.step)};
}

Result<DeviceOperand> Allocate(const SharedQueue& shared, const HostOperand& operand, opencl::Buffer& owner) {
  TRY_ASSIGN(owner, opencl::CreateBuffer(shared.context, static_cast<size_t>(TightBytes(operand))));
  return Located(Tight(operand), owner.get());
}

Status RunWork(const SharedQueue& shared, const Staged& staged, Work work) {
  cl_command_queue queue = shared.queue;
  const StatusCode status = work(staged.operands.data(), &queue);
  if (status != StatusCode::kSuccess) return Fail(status, CLBlastLastError(), "");
  return {};
}

char* LowestByte(const HostOperand& operand) {
  return operand.data + FootprintOf(operand).lowest * operand.element_bytes;
}

ByteRange Addresses(const HostOperand& operand) {
  const auto begin = static_cast<Index>(reinterpret_cast<std::uintptr_t>(LowestByte(operand)));
  return {.begin = begin, .end = begin + FootprintOf(operand).length * operand.element_bytes};
}

// Host memory that one buffer stands for.
struct Region {
  ByteRange addresses{};
  bool is_written = false;

  [[nodiscard]] Index bytes() const { return addresses.end - addresses.begin; }
};

// That of an operand and of all that it is joined to by overlaps. Buffers made from overlapping host memory
// are undefined, so such operands share one.
Region RegionOf(const HostOperand& operand, std::span<const HostOperand> operands) {
  Region region{.addresses = Addresses(operand)};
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
opencl::Buffer Wrap(const SharedQueue& shared, const Region& region, char* start) {
  if (region.bytes() > shared.largest_buffer) return nullptr;
  const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | (region.is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
  auto wrapped = Attempt([&] {
    return opencl::CreateBuffer(shared.context, static_cast<size_t>(region.bytes()), flags, start);
  });
  return wrapped ? std::move(*wrapped) : nullptr;
}

// False if the operands cannot be used where they are; nothing has then been changed.
Result<bool> RunInPlace(Request& request, const SharedQueue& shared, std::span<const HostOperand> operands,
                        Work work) {
  if (!shared.works_in_place || !std::ranges::all_of(operands, LiesInItsForm)) return false;
  Staged staged;
  std::array<Region, kMostOperands> regions{};
  for (size_t i = 0; i < operands.size(); ++i) {
    const HostOperand& operand = operands[i];
    if (operand.access == Access::kNone) {
      TRY_ASSIGN(staged.operands[i], Allocate(shared, operand, staged.owners[i]));
      continue;
    }
    const Region region = RegionOf(operand, operands);
    const Index lead_bytes = Addresses(operand).begin - region.addresses.begin;
    if (lead_bytes % operand.element_bytes != 0) return false;
    size_t owner = 0;
    while (owner < i && regions[owner].addresses.begin != region.addresses.begin) ++owner;
    if (owner == i) {
      regions[i] = region;
      staged.owners[i] = Wrap(shared, region, LowestByte(operand) - lead_bytes);
      if (!staged.owners[i]) return false;
    }
    staged.operands[i] = Located(operand, staged.owners[owner].get(), lead_bytes / operand.element_bytes);
  }

  const auto outcome = Attempt([&] { return RunWork(shared, staged, work); });
  // The routine refuses an overlap. On copies, the inputs are read first.
  if (!outcome && outcome.error().status == StatusCode::kInvalidValue) return false;
  request.has_written |= outcome || CLBlastLastErrorChangedNothing() == 0;
  if (!outcome) return Propagate(outcome.error());
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!regions[i].is_written) continue;
    TRY(opencl::EnqueueHostUpdate(shared.queue, staged.owners[i].get(),
                                  static_cast<size_t>(regions[i].bytes())));
  }
  TRY(opencl::Finish(shared.queue));
  return true;
}

// Lets `use` see a buffer as the tight copy of an operand.
Status WithMapped(const SharedQueue& shared, const HostOperand& operand, cl_mem buffer, cl_map_flags flags,
                  Callback<void(const HostOperand&)> use) {
  TRY_ASSIGN(char* const mapped,
             opencl::Map(shared.queue, buffer, flags, static_cast<size_t>(TightBytes(operand))));
  use(Tight(operand, mapped));
  return opencl::EnqueueUnmap(shared.queue, buffer, mapped);
}

Status RunOnCopies(Request& request, const SharedQueue& shared, std::span<const HostOperand> operands,
                   Work work) {
  Staged staged;
  for (size_t i = 0; i < operands.size(); ++i) {
    TRY_ASSIGN(staged.operands[i], Allocate(shared, operands[i], staged.owners[i]));
    if (operands[i].access == Access::kNone) continue;
    const auto upload = [&](const HostOperand& copy) { CopyElements(operands[i], copy); };
    TRY(WithMapped(shared, operands[i], staged.owners[i].get(), CL_MAP_WRITE_INVALIDATE_REGION, upload));
  }
  TRY(RunWork(shared, staged, work));
  // A kernel that fails as it runs shows here, while the outputs are still as they were.
  TRY(opencl::Finish(shared.queue));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].access != Access::kUpdate) continue;
    const auto download = [&](const HostOperand& copy) {
      request.has_written = true;
      CopyElements(copy, operands[i]);
    };
    TRY(WithMapped(shared, operands[i], staged.owners[i].get(), CL_MAP_READ, download));
  }
  return opencl::Finish(shared.queue);
}

}  // namespace

Status Stage(Request& request, std::span<const HostOperand> operands, Work work) {
  TRY_ASSIGN(const SharedQueue* shared, TheQueue());
  request.has_used_device = true;
  TRY_ASSIGN(const bool is_done, RunInPlace(request, *shared, operands, work));
  if (is_done) return {};
  return RunOnCopies(request, *shared, operands, work);
}

}  // namespace clblast::cblas
