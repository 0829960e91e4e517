// libFuzzer feeds the readers of the tuning file and of the environment variables.
#include <cstdlib>

#include "migration/level_list.hpp"
#include "runtime/error_text.hpp"
#include "runtime/parameters/tuning_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  const std::string text(data, data + size);
  const clblast::TuningFile file = clblast::ParseTuning(text);
  if (!file.problem.empty() && !file.entries.empty()) std::abort();

  const std::string_view unknown = clblast::FirstUnknownWord(text);
  const bool lists_gemv = clblast::Lists(text, '2', "Gemv");
  if (clblast::IsEmptyList(text) && (lists_gemv || !unknown.empty())) std::abort();
  // A user's text goes into a message as it is, or cut short.
  const clblast::TextBuffer message =
      clblast::Describe({clblast::StatusCode::kInvalidValue, text.c_str(), text.c_str()});
  if (!text.starts_with(message.data())) std::abort();
  return 0;
}
