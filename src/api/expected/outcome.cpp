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
  union {
    const char* problem;  // With Reason::kOther.
    size_t item;          // With any other reason.
  };
  std::uint64_t numbers[2];
  StatusCode status;
  Reason reason;

  [[nodiscard]] Error ToError() const {
    const bool has_own_wording = reason == Reason::kOther;
    return {.status = status,
            .reason = reason,
            .subject = subject,
            .problem = has_own_wording ? problem : "",
            .numbers = {numbers[0], numbers[1]},
            .item = has_own_wording ? kNoItem : item};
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
    auto& details = *new (out->details) Details;
    details.function = name;
    details.subject = error.subject;
    if (error.reason == Reason::kOther) {
      details.problem = error.problem;
    } else {
      details.item = error.item;
    }
    details.numbers[0] = error.numbers[0];
    details.numbers[1] = error.numbers[1];
    details.status = error.status;
    details.reason = error.reason;
  }
  return static_cast<int>(error.status);
}

extern "C" CLBLAST_API size_t clblast_expected_describe(const clblast_expected_error* error, char* text,
                                                        size_t size) {
  const Details details = DetailsOf(error);
  TextBuffer whole;
  // An error of zeros, which no call has filled in, has nothing to say.
  if (details.function != nullptr) whole << details.function << ": " << Describe(details.ToError()).data();
  const std::string_view words = whole.data();
  if (text != nullptr && size > 0) text[words.copy(text, size - 1)] = '\0';
  return words.size();
}

extern "C" CLBLAST_API size_t clblast_expected_failed_item(const clblast_expected_error* error) {
  return DetailsOf(error).ToError().item;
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
