#include "api/expected/request.hpp"

#include <algorithm>
#include <span>

namespace clblast::expected {
namespace {

using enum StatusCode;

bool IsAmong(Precision element, const Types& types) {
  if (element == kBfloat16) return types.mixes;
  if (element == Precision::kHalf) return types.takes_half;
  if (IsComplex(element)) return types.takes_complex;
  return element == Precision::kSingle || element == Precision::kDouble;
}

Result<std::span<const cl_event>> EventsToWaitFor(const clblast_expected_execution& on, WaitList& list) {
  if (on.waits == nullptr) return Fail(kInvalidEventWaitList, "the wait list", Reason::kNullPointer);
  if (on.wait_count > CL_UINT_MAX)
    return Fail(kInvalidEventWaitList, "the wait list's length", Reason::kTooLarge, on.wait_count,
                CL_UINT_MAX);
  const std::span given(on.waits, on.wait_count);
  if (std::ranges::find(given, nullptr) == given.end()) return given;
  TRY_ASSIGN(const std::span<cl_event> kept, list.Take(given.size()));
  return std::span<const cl_event>(kept.data(),
                                   std::remove_copy(given.begin(), given.end(), kept.data(), nullptr));
}

}  // namespace

Result<Request> CheckRequest(const clblast_expected_execution* on, const Survey& operands, const Types& types,
                             WaitList& waits) {
  if (on == nullptr) return Fail(kInvalidCommandQueue, "the execution", Reason::kNullPointer);
  if (operands.leader == nullptr) return Fail(kInvalidValue, operands.role.subject(), Reason::kNullPointer);
  const auto element = static_cast<Precision>(operands.leader->type);
  if (!IsAmong(element, types))
    return Fail(kInvalidValue, operands.role.subject(), {Reason::kUnsupportedType, types.demand});
  TRY_ASSIGN(const Request& plain, checks::CheckRequest(&on->queue, element));
  std::span<const cl_event> events;
  if (on->wait_count > 0) {
    TRY_ASSIGN(events, EventsToWaitFor(*on, waits));
    TRY(CheckWaits(plain.context, events));
  }
  return Request{{.queue = plain.queue, .context = plain.context, .waits = events},
                 element,
                 types.mixes && Mixes(element),
                 operands.has_pointers};
}

}  // namespace clblast::expected
