#include "api/expected/outcome.hpp"

#include <cstring>
#include <new>

#include "opencl/events.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast::expected {
namespace {

// What clblast_expected_error's details hold. The library is never unloaded, so its texts last.
struct Details {
  const char* function;
  const char* subject;
  const char* wording;
  std::uint64_t numbers[2];
  std::uint64_t reason : 8;
  std::uint64_t item_after : 56;  // 0 for none. No memory holds more items than this counts.

  [[nodiscard]] size_t item() const { return static_cast<size_t>(item_after) - 1; }

  [[nodiscard]] Error ToError(int status) const {
    return OfItem(Error(static_cast<StatusCode>(status), subject, {static_cast<Reason>(reason), wording},
                        numbers[0], numbers[1]),
                  item());
  }
};
static_assert(sizeof(Details) <= sizeof(clblast_expected_error::details));
static_assert(static_cast<int>(Culprit::kA) == CLBLAST_EXPECTED_OPERAND_A &&
              static_cast<int>(Culprit::kResult) == CLBLAST_EXPECTED_OPERAND_RESULT &&
              static_cast<int>(Culprit::kScalars) == CLBLAST_EXPECTED_OPERAND_SCALAR);
static_assert(static_cast<int>(Reason::kOutsideMatrix) == CLBLAST_EXPECTED_REASON_OUTSIDE_MATRIX);

// Messages leave out what all the names share.
constexpr size_t kPrefixLength = std::string_view("clblast_expected_").size();

Details DetailsOf(const clblast_expected_error* error) {
  Details details{};
  if (error != nullptr) std::memcpy(&details, error->details, sizeof details);
  return details;
}

}  // namespace

int Report(const char* function, const Error& error, clblast_expected_error* out) {
  const char* const name = function + kPrefixLength;
  LogFailure(name, error);
  if (out != nullptr) {
    out->status = static_cast<int>(error.status);
    out->operand = static_cast<int>(error.operand);
    out->may_have_written = error.may_have_written ? 1 : 0;
    new (out->details) Details{.function = name,
                               .subject = error.subject,
                               .wording = error.wording,
                               .numbers = {error.numbers[0], error.numbers[1]},
                               .reason = static_cast<std::uint8_t>(error.reason),
                               .item_after = error.item + 1};
  }
  return static_cast<int>(error.status);
}

extern "C" CLBLAST_API size_t clblast_expected_describe(const clblast_expected_error* error, char* text,
                                                        size_t size) {
  const Details details = DetailsOf(error);
  TextBuffer whole;
  // An error of zeros, which no call has filled in, has nothing to say.
  if (details.function != nullptr)
    whole << details.function << ": " << Describe(details.ToError(error->status)).data();
  const std::string_view words = whole.data();
  if (text != nullptr && size > 0) text[words.copy(text, size - 1)] = '\0';
  return words.size();
}

extern "C" CLBLAST_API size_t clblast_expected_failed_item(const clblast_expected_error* error) {
  return DetailsOf(error).item();
}

extern "C" CLBLAST_API int clblast_expected_error_reason(const clblast_expected_error* error) {
  return static_cast<int>(DetailsOf(error).reason);
}

extern "C" CLBLAST_API int clblast_expected_interface_version() { return CLBLAST_EXPECTED_INTERFACE_VERSION; }

extern "C" CLBLAST_API int clblast_expected_wait(cl_event event, clblast_expected_error* error) {
  if (event == nullptr) return 0;
  const auto outcome = Attempt([&] { return opencl::Wait(event); });
  // The command may have been aborted half way.
  return outcome ? 0 : Report(__func__, AfterWriting(outcome.error()), error);
}

}  // namespace clblast::expected
