// The build writes files' paths into the tests and benchmarks as macros, such as REFERENCE_BLAS_FILE. Those
// call this, so that the programs can run on another machine.
#pragma once

#include <cstdlib>
#include <mutex>
#include <set>
#include <string>

namespace harness {

// The path below CLBLAST_TEST_ROOT, if that is set. An empty path stays empty. The text is never freed.
inline const char* Located(const char* path) {
  const char* root = std::getenv("CLBLAST_TEST_ROOT");
  if (root == nullptr || *path == '\0') return path;
  static std::mutex mutex;
  static std::set<std::string> paths;
  const std::lock_guard lock(mutex);
  return paths.insert(std::string(root) + path).first->c_str();
}

}  // namespace harness
