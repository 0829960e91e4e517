// Reading the file that clblast-tune writes. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "clblast.h"

namespace clblast {

inline constexpr const char* kTuningFormat = "clblast-expected tuning";
inline constexpr size_t kTuningVersion = 2;

// Whose values an entry holds. Another driver has another compiler, and so other best values.
struct TuningTarget {
  std::string device, driver;
  std::string kernel_set;  // "cpu" or "gpu"

  bool operator==(const TuningTarget&) const = default;
};

struct TuningEntry {
  TuningTarget target;
  size_t precision = 0;  // The value of a Precision.
  std::string kernel;    // One of the set's groups of parameters, or in a stock entry one of stock's kernels.
  std::map<std::string, size_t> parameters;
};

struct TuningFile {
  std::vector<TuningEntry> entries;
  // What a version 1 file held under stock's names that no kernel reads. RetrieveParameters still gives it.
  std::vector<TuningEntry> stock_entries;
  std::string problem;      // If this is not empty, there are no entries.
  std::string remark = {};  // On the first part that can have no effect, though the rest is used.
};

inline TuningFile Unusable(std::string problem) {
  return {.entries = {}, .stock_entries = {}, .problem = std::move(problem)};
}

// CLBLAST_TUNING_FILE, or else a file in the user's configuration folder. Empty if there is no such folder.
std::string TuningFilePath();

// A file that does not exist is an empty one.
TuningFile ReadTuningFile(const std::string& path);
TuningFile ParseTuning(const std::string& text);

}  // namespace clblast
