#include "runtime/parameters/tuning_file.hpp"

#include <string>

#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "runtime/settings.hpp"

namespace clblast {

std::string TuningFilePath() {
  if (const char* path = EnvironmentVariable("CLBLAST_TUNING_FILE")) return path;
  const std::string folder = platform::ConfigurationFolder();
  return folder.empty() ? "" : folder + "/clblast-expected/tuning.json";
}

TuningFile ReadTuningFile(const std::string& path) {
  constexpr size_t kMostMebibytes = 16;
  const platform::FileContents file = platform::ReadWholeFile(path, kMostMebibytes);
  if (!file.problem.empty()) return Unusable(file.problem);
  // Editors leave a line's end, and some a byte order mark, in a file that has been emptied.
  const bool is_empty = file.bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string::npos;
  return is_empty ? TuningFile{} : ParseTuning(file.bytes);
}

}  // namespace clblast
