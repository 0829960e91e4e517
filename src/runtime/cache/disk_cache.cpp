// An entry is one file: kHeading, the key, the binary, and a checksum of all that in hexadecimal.
#include "runtime/cache/disk_cache.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "opencl/queries.hpp"
#include "platform/files.hpp"
#include "runtime/settings.hpp"

namespace clblast::disk_cache {
namespace {

constexpr std::string_view kHeading = "clblast-expected kernel, format 1\n";
constexpr std::string_view kSuffix = ".clblast-kernel";
constexpr size_t kHashDigits = 16;

constexpr std::uint32_t kDefaultMebibytes = 128;
constexpr std::uint64_t kMebibyte = 1 << 20;
// No kernel comes near it, so a larger file is damaged and not worth reading.
constexpr size_t kLargestEntryMebibytes = 64;
// A draft this old was left by a process that died while writing.
constexpr std::int64_t kAbandonedSeconds = 3600;

const char* Folder() { return EnvironmentVariable("CLBLAST_CACHE_DIR"); }

std::uint32_t ReadMebibytes() {
  const char* text = EnvironmentVariable("CLBLAST_CACHE_MIB");
  if (text == nullptr) return kDefaultMebibytes;
  std::uint32_t mebibytes = 0;
  const char* end = text + std::strlen(text);
  if (std::from_chars(text, end, mebibytes).ptr == end && mebibytes > 0) return mebibytes;
  ComplainOfVariable("CLBLAST_CACHE_MIB", "must be a whole number of mebibytes above 0");
  return kDefaultMebibytes;
}

std::uint64_t MostBytes() {
  static const std::uint64_t kBytes = ReadMebibytes() * kMebibyte;
  return kBytes;
}

// FNV-1a, in which a change of any one byte changes the result.
std::string Hash(std::string_view bytes) {
  constexpr std::uint64_t kOffsetBasis = 0xCBF29CE484222325, kPrime = 0x100000001B3;
  std::uint64_t hash = kOffsetBasis;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * kPrime;
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(kHashDigits, '0');
  for (char& digit : text) {
    digit = kDigits[hash % kDigits.size()];
    hash /= kDigits.size();
  }
  return text;
}

// The length keeps one run of fields from reading as another.
void AppendField(std::string& key, const std::string& field) {
  key.append(std::to_string(field.size())).append(":").append(field).append("\n");
}

std::string NameOf(const std::string& key) { return Hash(key).append(kSuffix); }
std::string PathOf(const std::string& name) { return std::string(Folder()).append("/").append(name); }

// The folder may hold other programs' files too, which are neither counted nor removed.
void Trim(const std::string& newest) {
  std::vector<platform::ListedFile> entries;
  std::uint64_t bytes = 0;
  for (platform::ListedFile& file : platform::ListFiles(Folder())) {
    if (file.name.find(kSuffix) != kHashDigits) continue;
    const std::string_view tail = std::string_view(file.name).substr(kHashDigits + kSuffix.size());
    if (tail.empty()) {
      bytes += file.bytes;
      if (file.name != newest) entries.push_back(std::move(file));
    } else if (tail.starts_with(platform::kDraftMark) && file.seconds_since_written > kAbandonedSeconds) {
      platform::RemoveFile(PathOf(file.name));
    }
  }
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.seconds_since_written > b.seconds_since_written; });
  for (const platform::ListedFile& entry : entries) {
    if (bytes <= MostBytes()) return;
    platform::RemoveFile(PathOf(entry.name));
    bytes -= entry.bytes;
  }
}

}  // namespace

bool IsInUse() { return Folder() != nullptr; }

Result<std::string> KeyOf(cl_device_id device, const std::string& options, const std::string& source) {
  std::string key;
  TRY_ASSIGN(cl_platform_id platform, opencl::Query<cl_platform_id>(device, CL_DEVICE_PLATFORM));
  for (const cl_platform_info fact : {CL_PLATFORM_NAME, CL_PLATFORM_VERSION}) {
    TRY_ASSIGN(const std::string text, opencl::PlatformText(platform, fact));
    AppendField(key, text);
  }
  for (const cl_device_info fact : {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION}) {
    TRY_ASSIGN(const std::string text, opencl::DeviceText(device, fact));
    AppendField(key, text);
  }
  // Programs of 32 and 64 bits may share the folder.
  AppendField(key, std::to_string(sizeof(void*)));
  AppendField(key, options);
  AppendField(key, source);
  return key;
}

opencl::Binary Find(const std::string& key) {
  const std::string path = PathOf(NameOf(key));
  const std::string file = platform::ReadWholeFile(path, kLargestEntryMebibytes).bytes;
  const std::string start = std::string(kHeading).append(key);
  if (file.size() < start.size() + kHashDigits || !file.starts_with(start)) return {};
  const std::string_view checked(file.data(), file.size() - kHashDigits);
  if (!file.ends_with(Hash(checked))) return {};
  platform::MarkAsWrittenNow(path);
  const std::string_view binary = checked.substr(start.size());
  return {binary.begin(), binary.end()};
}

void Store(const std::string& key, const opencl::Binary& binary) {
  std::string file = std::string(kHeading).append(key).append(binary.begin(), binary.end());
  file += Hash(file);
  if (binary.empty() || file.size() > std::min(MostBytes(), kLargestEntryMebibytes * kMebibyte)) return;

  const std::string name = NameOf(key);
  const platform::Problem problem = platform::WriteAtomically(PathOf(name), file);
  if (problem.empty()) return Trim(name);
  ComplainOnce("cannot keep kernels in CLBLAST_CACHE_DIR, '" + std::string(Folder()) + "': " + problem);
}

}  // namespace clblast::disk_cache
