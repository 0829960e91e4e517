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

  [[nodiscard]] Error ToError(int status) const {
    return {.status = static_cast<StatusCode>(status),
            .reason = static_cast<Reason>(reason),
            .subject = subject,
            .wording = wording,
            .numbers = {numbers[0], numbers[1]},
            .item = static_cast<size_t>(item_after) - 1};
  }
};
static_assert(sizeof(Details) <= sizeof(clblast_expected_error::details));
static_assert(static_cast<int>(Culprit::kA) == CLBLAST_EXPECTED_OPERAND_A &&
              static_cast<int>(Culprit::kResult) == CLBLAST_EXPECTED_OPERAND_RESULT &&
              static_cast<int>(Culprit::kScalars) == CLBLAST_EXPECTED_OPERAND_SCALAR);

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
  static const bool kIsLogged = CurrentLogLevel() != LogLevel::kSilent;
  if (kIsLogged) [[unlikely]]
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
  return DetailsOf(error).ToError(0).item;
}

extern "C" CLBLAST_API int clblast_expected_wait(cl_event event, clblast_expected_error* error) {
  const auto outcome = Attempt([&]() -> Status {
    if (event == nullptr) return Fail(StatusCode::kInvalidEvent, "the event", Reason::kNullPointer);
    return opencl::Wait(event);
  });
  if (outcome) return 0;
  // The command may have been aborted half way.
  Error failure = outcome.error();
  failure.may_have_written = event != nullptr;
  return Report(__func__, failure, error);
}

}  // namespace clblast::expected
