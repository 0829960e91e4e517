#include "tuning/tuner/save.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <system_error>

// As in the library, whose copies of these templates the linker may choose.
#define JSON_NOEXCEPTION
#include <nlohmann/json.hpp>

namespace clblast::tuning {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : value_(open(path.c_str(), flags | O_CLOEXEC)) {
    if (value_ < 0) throw std::system_error(errno, std::generic_category(), "cannot open " + path.string());
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(value_); }

  [[nodiscard]] int get() const { return value_; }

 private:
  int value_;
};

nlohmann::ordered_json AsJson(const std::vector<TuningEntry>& entries) {
  auto json = nlohmann::ordered_json::array();
  for (const TuningEntry& entry : entries) {
    json.push_back({{"device", entry.target.device},
                    {"driver", entry.target.driver},
                    {"kernel_set", entry.target.kernel_set},
                    {"precision", entry.precision},
                    {"kernel", entry.kernel},
                    {"parameters", entry.parameters}});
  }
  return json;
}

std::string AsText(const TuningFile& file) {
  nlohmann::ordered_json json{
      {"format", kTuningFormat}, {"version", kTuningVersion}, {"entries", AsJson(file.entries)}};
  if (!file.stock_entries.empty()) json["stock_entries"] = AsJson(file.stock_entries);
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

TuningFile LoadOrThrow(const std::string& path) {
  TuningFile file = ReadTuningFile(path);
  if (!file.problem.empty()) {
    throw std::runtime_error("cannot use " + path + ": " + file.problem +
                             ". Mend it, remove it, or name another with --file.");
  }
  return file;
}

void Save(const std::string& path, const std::vector<TuningEntry>& entries) {
  // Following a link keeps it a link.
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  fs::create_directories(target.parent_path());
  // Tuners of two devices may finish together.
  const Descriptor folder(target.parent_path(), O_RDONLY | O_DIRECTORY);
  flock(folder.get(), LOCK_EX);

  TuningFile all = LoadOrThrow(path);
  for (const TuningEntry& entry : entries) {
    std::erase_if(all.entries, [&](const TuningEntry& old) {
      return old.target == entry.target && old.precision == entry.precision && old.kernel == entry.kernel;
    });
    all.entries.push_back(entry);
  }
  const fs::path draft = target.string() + ".new-" + std::to_string(getpid());
  if (!(std::ofstream(draft) << AsText(all) << std::flush) || fsync(Descriptor(draft, O_RDONLY).get()) != 0) {
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + draft.string());
  }
  if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
  fs::rename(draft, target);
}

}  // namespace clblast::tuning
