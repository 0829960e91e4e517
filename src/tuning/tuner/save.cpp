#include "tuning/tuner/save.hpp"

#include <stdexcept>
#include <string>
#include <vector>

// As in the library, whose copies of these templates the linker may choose.
#define JSON_NOEXCEPTION
#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "runtime/parameters/stock_parameters.hpp"

namespace clblast::tuning {
namespace {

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
  constexpr int kIndent = 2;
  nlohmann::ordered_json json{
      {"format", kTuningFormat}, {"version", kTuningVersion}, {"entries", AsJson(file.entries)}};
  if (!file.stock_entries.empty()) json["stock_entries"] = AsJson(file.stock_entries);
  return json.dump(kIndent, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace) + "\n";
}

void Replace(TuningFile& file, const TuningEntry& entry) {
  const auto has_same_owner = [&](const TuningEntry& old) {
    return old.target == entry.target && old.precision == entry.precision;
  };
  std::erase_if(file.entries,
                [&](const TuningEntry& old) { return has_same_owner(old) && old.kernel == entry.kernel; });
  file.entries.push_back(entry);

  // Values that were tuned for stock would go on being read back in place of the new ones.
  for (TuningEntry& old : file.stock_entries) {
    for (const StockAlias& alias : StockAliases()) {
      if (has_same_owner(old) && alias.kernel_set == entry.target.kernel_set && alias.group == entry.kernel &&
          alias.stock_kernel == old.kernel)
        old.parameters.erase(std::string(alias.stock_name));
    }
  }
  std::erase_if(file.stock_entries, [](const TuningEntry& old) { return old.parameters.empty(); });
}

}  // namespace

TuningFile LoadOrThrow(const std::string& path) {
  TuningFile file = ReadTuningFile(path);
  // A remark may be on a misspelt name, whose values were passed over.
  const std::string& problem = file.problem.empty() ? file.remark : file.problem;
  if (!problem.empty()) {
    throw std::runtime_error("cannot use " + path + ": " + problem +
                             ". Mend it, remove it, or name another with --file.");
  }
  return file;
}

void Save(const std::string& path, const std::vector<TuningEntry>& entries) {
  // Tuners of two devices may finish together.
  const platform::FolderLock lock(path);
  TuningFile file = LoadOrThrow(path);
  for (const TuningEntry& entry : entries) Replace(file, entry);
  const platform::Problem problem = platform::WriteAtomically(path, AsText(file));
  if (!problem.empty()) throw std::runtime_error("cannot write " + path + ": " + problem);
}

}  // namespace clblast::tuning
