#include "runtime/cache/compiler.hpp"

#include <cstdio>
#include <cstdlib>
#include <forward_list>
#include <mutex>
#include <string>
#include <utility>

#include "core/immortal.hpp"
#include "opencl/program.hpp"
#include "runtime/cache/disk_cache.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

struct KeptBinary {
  opencl::DeviceReference device;
  Variant variant;
  std::string options;
  opencl::Binary binary;
};

struct BinaryStore {
  std::mutex mutex;
  std::forward_list<KeptBinary> binaries;
};

Immortal<BinaryStore> store;

opencl::Binary FindBinary(cl_device_id device, const Variant& variant, const std::string& options) {
  const std::lock_guard lock(store->mutex);
  for (const KeptBinary& kept : store->binaries) {
    if (kept.device.get() == device && kept.variant == variant && kept.options == options) return kept.binary;
  }
  return {};
}

std::string Options(const Variant& variant) {
  // Some drivers print warnings on the program's stderr, hence -w.
  std::string options = "-w -DPRECISION=" + std::to_string(static_cast<int>(variant.precision));
  const FieldNames fields = variant.source->fields;
  for (size_t i = 0; i < fields.size(); ++i) {
    options += " -D";
    for (const char letter : fields[i])
      options += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    options += "=" + std::to_string(variant.values[i]);
  }
  if (const char* extra = EnvironmentVariable("CLBLAST_BUILD_OPTIONS")) options.append(" ").append(extra);
  return options;
}

std::string Text(const KernelSource& source) {
  std::string text;
  for (const char* const* piece = source.pieces; *piece != nullptr; ++piece) text += *piece;
  return text;
}

Result<opencl::Program> FromSource(cl_context context, cl_device_id device, const Variant& variant,
                                   const std::string& options) {
  TRY_ASSIGN(opencl::Program program, opencl::CreateProgram(context, Text(*variant.source)));
  const auto built = Attempt([&] { return opencl::Build(program.get(), device, options); });
  if (built) return program;
  // A failure that another kernel makes up for is no news to the user.
  const bool is_told = !variant.has_fallback || CurrentLogLevel() != LogLevel::kSilent;
  if (is_told && IsFaultOfKernel(built.error())) {
    const auto log = Attempt([&] { return opencl::BuildLog(program.get(), device); });
    std::fprintf(stderr, "CLBlast: kernel %s (%s) did not build:\n%s\n", variant.source->name,
                 options.c_str(), log ? log->c_str() : "(the driver gave no log)");
  }
  return Propagate(built.error());
}

Result<opencl::Program> FromBinary(cl_context context, cl_device_id device, const opencl::Binary& binary,
                                   const std::string& options) {
  TRY_ASSIGN(opencl::Program program, opencl::CreateProgram(context, device, binary));
  TRY(opencl::Build(program.get(), device, options));
  return program;
}

Result<opencl::Program> ThroughDiskCache(cl_context context, cl_device_id device, const Variant& variant,
                                         const std::string& options) {
  TRY_ASSIGN(const std::string key, disk_cache::KeyOf(device, options, Text(*variant.source)));
  if (const opencl::Binary binary = disk_cache::Find(key); !binary.empty()) {
    // A driver that was updated under the same version may refuse its own binary.
    auto cached = Attempt([&] { return FromBinary(context, device, binary, options); });
    if (cached) return std::move(*cached);
  }
  TRY_ASSIGN(opencl::Program program, FromSource(context, device, variant, options));
  const auto binary = Attempt([&] { return opencl::BinaryOf(program.get(), device); });
  if (binary) disk_cache::Store(key, *binary);
  return program;
}

}  // namespace

Result<opencl::Program> Compile(cl_context context, cl_device_id device, const Variant& variant) {
  const std::string options = Options(variant);
  const opencl::Binary kept = FindBinary(device, variant, options);
  if (!kept.empty()) return FromBinary(context, device, kept, options);
  if (disk_cache::IsInUse()) return ThroughDiskCache(context, device, variant, options);
  return FromSource(context, device, variant, options);
}

Status KeepBinary(cl_device_id device, const Variant& variant, cl_program program) {
  std::string options = Options(variant);
  if (!FindBinary(device, variant, options).empty()) return {};
  TRY_ASSIGN(opencl::Binary binary, opencl::BinaryOf(program, device));
  TRY_ASSIGN(opencl::DeviceReference reference, opencl::Retain(device));
  const std::lock_guard lock(store->mutex);
  store->binaries.push_front({std::move(reference), variant, std::move(options), std::move(binary)});
  return {};
}

void ForgetBinaries() {
  const std::lock_guard lock(store->mutex);
  store->binaries.clear();
}

}  // namespace clblast
