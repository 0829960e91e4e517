// Stands in for `staging` where that is a library of its own, and loads it at the first call. So a program
// that never uses the device gets neither OpenCL nor a C++ runtime from us.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "api/cblas/job.hpp"
#include "api/cblas/routing/remembered.hpp"
#include "platform/library.hpp"
#include "platform/process.hpp"

namespace clblast::cblas {
namespace {

// The module is loaded by its full path, since a search could find some other build. That is worked out now,
// before the program can leave the folder that a relative path started from.
const char* const kOwnFile = realpath(platform::FileHolding(&kOwnFile).data(), nullptr);

struct Module {
  DeviceServer* serve = nullptr;
  const char* problem = nullptr;
};

Module LoadModule() {
  // A constructor that runs before ours may call already.
  const char* own =
      kOwnFile != nullptr ? kOwnFile : realpath(platform::FileHolding(&kOwnFile).data(), nullptr);
  const std::string_view file = own != nullptr ? own : "";
  platform::FileName path{};
  std::snprintf(path.data(), path.size(), "%.*s%s", static_cast<int>(file.rfind('/') + 1), file.data(),
                CLBLAST_DEVICE_MODULE);
  platform::Library library;
  if (const char* problem = library.Load(path.data())) return {.problem = strdup(problem)};
  const void* const serve = library.Find("clblast_cblas_serve_on_device");
  return {.serve = serve != nullptr ? *static_cast<DeviceServer* const*>(serve) : nullptr};
}

}  // namespace

Result<Answer> ServeOnDevice(const Job& job, Leeway leeway) {
  static constinit Remembered<Module> remembered;
  const Module module = remembered.Get(LoadModule);
  if (module.serve != nullptr) return module.serve(job, leeway);
  return Fail(StatusCode::kNotImplemented, "the CBLAS cannot load its other half:",
              module.problem != nullptr ? module.problem : CLBLAST_DEVICE_MODULE);
}

}  // namespace clblast::cblas
