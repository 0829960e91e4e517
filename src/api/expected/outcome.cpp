#include "api/expected/outcome.hpp"

#include <cstddef>
#include <cstring>

#include "opencl/events.hpp"
#include "runtime/error_text.hpp"

namespace clblast::expected {
namespace {

// What clblast_expected_error's details hold. The library is never unloaded, so its texts last.
struct Details {
  const char* function;
  Error error;
};
static_assert(sizeof(Details) <= sizeof(clblast_expected_error::details));
static_assert(static_cast<int>(Culprit::kA) == CLBLAST_EXPECTED_OPERAND_A &&
              static_cast<int>(Culprit::kResult) == CLBLAST_EXPECTED_OPERAND_RESULT &&
              static_cast<int>(Culprit::kScalars) == CLBLAST_EXPECTED_OPERAND_SCALAR);

// Messages leave out what all the names share.
constexpr size_t kPrefixLength = std::string_view("clblast_expected_").size();

}  // namespace

int Report(const char* function, const Error& error, clblast_expected_error* out) {
  const char* const name = function + kPrefixLength;
  LogFailure(name, error);
  if (out != nullptr) {
    out->status = static_cast<int>(error.status);
    out->operand = static_cast<int>(error.operand);
    out->may_have_written = error.may_have_written ? 1 : 0;
    auto* const details = reinterpret_cast<unsigned char*>(out->details);
    std::memcpy(details + offsetof(Details, function), &name, sizeof name);
    std::memcpy(details + offsetof(Details, error), &error, sizeof error);
  }
  return static_cast<int>(error.status);
}

extern "C" CLBLAST_API size_t clblast_expected_describe(const clblast_expected_error* error, char* text,
                                                        size_t size) {
  Details details{};
  if (error != nullptr) std::memcpy(static_cast<void*>(&details), error->details, sizeof details);
  TextBuffer whole;
  // An error of zeros, which no call has filled in, has nothing to say.
  if (details.function != nullptr) whole << details.function << ": " << Describe(details.error).data();
  const std::string_view words = whole.data();
  if (text != nullptr && size > 0) text[words.copy(text, size - 1)] = '\0';
  return words.size();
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
