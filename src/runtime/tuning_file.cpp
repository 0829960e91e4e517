#include "runtime/tuning_file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "runtime/log.hpp"

namespace clblast {
namespace {

constexpr off_t kMostBytes = 16 << 20;

struct CloseFile {
  void operator()(FILE* file) const { std::fclose(file); }
};

}  // namespace

std::string TuningFilePath() {
  if (const char* path = EnvironmentVariable("CLBLAST_TUNING_FILE")) return path;
  const std::string name = "/clblast-expected/tuning.json";
  if (const char* folder = EnvironmentVariable("XDG_CONFIG_HOME")) return folder + name;
  const char* home = EnvironmentVariable("HOME");
  return home != nullptr ? home + ("/.config" + name) : "";
}

TuningFile ReadTuningFile(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return Unusable(errno == ENOENT ? "" : std::strerror(errno));
  // Opening a pipe could wait for ever.
  if (!S_ISREG(status.st_mode)) return Unusable("it is not a regular file");
  if (status.st_size > kMostBytes) return Unusable("it is larger than 16 MiB");
  const std::unique_ptr<FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
  if (!file) return Unusable(std::strerror(errno));
  std::string text(status.st_size, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text.empty() ? TuningFile{} : ParseTuning(text);
}

}  // namespace clblast
