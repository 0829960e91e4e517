#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <io.h>

#include "platform/windows_text.hpp"
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace clblast::platform {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMebibyte = size_t{1} << 20;
constexpr int kStderr = 2;

// The few calls that differ. Each reports failure as -1 and errno.
#ifdef _WIN32

fs::path PathOf(const std::string& text) { return ToUtf16(text); }
std::string TextOf(const fs::path& path) { return ToUtf8(path.native()); }

int Open(const fs::path& path, int flags) {
  return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
int Read(int file, char* data, size_t size) { return _read(file, data, static_cast<unsigned>(size)); }
int Write(int file, const char* data, size_t size) { return _write(file, data, static_cast<unsigned>(size)); }
std::int64_t SizeOf(int file) { return _filelengthi64(file); }
int Synchronise(int file) { return _commit(file); }
int Close(int file) { return _close(file); }

// Windows cannot lock a folder, so a file in it stands in.
int OpenAndLock(const fs::path& folder) {
  const int file = Open(folder / ".clblast-lock", O_RDWR | O_CREAT);
  OVERLAPPED at_start{};
  if (file >= 0) {
    LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(file)), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &at_start);
  }
  return file;
}

// Windows refuses while another process is reading the target, which is brief.
void Rename(const fs::path& from, const fs::path& to, std::error_code& error) {
  constexpr int kAttempts = 50;
  constexpr DWORD kPauseMilliseconds = 10;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    fs::rename(from, to, error);
    if (!error) return;
    Sleep(kPauseMilliseconds);
  }
}

#else

fs::path PathOf(const std::string& text) { return text; }
std::string TextOf(const fs::path& path) { return path.native(); }

int Open(const fs::path& path, int flags) {
  constexpr mode_t kAsTheUmaskAllows = 0666;
  return open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, kAsTheUmaskAllows);
}
ssize_t Read(int file, char* data, size_t size) { return read(file, data, size); }
ssize_t Write(int file, const char* data, size_t size) { return write(file, data, size); }
std::int64_t SizeOf(int file) {
  struct stat status {};
  return fstat(file, &status) == 0 ? status.st_size : -1;
}
int Synchronise(int file) { return fsync(file); }
int Close(int file) { return close(file); }

int OpenAndLock(const fs::path& folder) {
  const int descriptor = Open(folder, O_RDONLY | O_DIRECTORY);
  while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
  return descriptor;
}

void Rename(const fs::path& from, const fs::path& to, std::error_code& error) { fs::rename(from, to, error); }

#endif

std::error_code LastError() { return {errno, std::generic_category()}; }

class File {
 public:
  File(const fs::path& path, int flags) : descriptor_(Open(path, flags)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (is_open()) Close(descriptor_);
  }

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] std::int64_t Size() const { return SizeOf(descriptor_); }

  // Fills `bytes`, and shortens it if the file ends first.
  std::error_code ReadInto(std::string& bytes) const {
    for (size_t done = 0; done < bytes.size();) {
      const auto count = Read(descriptor_, bytes.data() + done, std::min(bytes.size() - done, kMebibyte));
      if (count < 0 && errno != EINTR) return LastError();
      if (count == 0) bytes.resize(done);
      if (count > 0) done += static_cast<size_t>(count);
    }
    return {};
  }

  [[nodiscard]] std::error_code WriteToDisk(std::string_view bytes) const {
    while (!bytes.empty()) {
      const auto count = Write(descriptor_, bytes.data(), std::min(bytes.size(), kMebibyte));
      if (count < 0 && errno != EINTR) return LastError();
      if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    }
    return Synchronise(descriptor_) == 0 ? std::error_code() : LastError();
  }

 private:
  int descriptor_;
};

// Follows links, and makes the folder that the file is to be in.
fs::path PrepareTarget(const std::string& path, std::error_code& error) {
  constexpr int kMostLinks = 40;
  fs::path target = fs::absolute(PathOf(path), error);
  std::error_code absent;
  for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
    if (links == kMostLinks) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  if (!error && !fs::is_directory(target.parent_path(), absent)) {
    fs::create_directories(target.parent_path(), error);
  }
  return target;
}

// A name beside the target that no other thread or process uses, even in another container.
fs::path DraftFor(fs::path target) {
  static std::atomic<unsigned> drafts = 0;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  target += PathOf(kDraftMark + std::to_string(ProcessId()) + "-" + std::to_string(drafts++) + "-" +
                   std::to_string(now));
  return target;
}

std::error_code WriteDraft(const fs::path& draft, const fs::file_status& replaced, std::string_view bytes) {
  const File file(draft, O_WRONLY | O_CREAT | O_EXCL);
  if (!file.is_open()) return LastError();
  // Some file systems have no permissions to set.
  std::error_code unsupported;
  if (fs::exists(replaced)) fs::permissions(draft, replaced.permissions(), unsupported);
  return file.WriteToDisk(bytes);
}

FileContents Unreadable(Problem problem) { return {.bytes = {}, .problem = std::move(problem)}; }

}  // namespace

FileContents ReadWholeFile(const std::string& path, size_t most_mebibytes) {
  const fs::path native = PathOf(path);
  std::error_code error;
  const fs::file_status status = fs::status(native, error);
  if (status.type() == fs::file_type::not_found && error != std::errc::not_a_directory) {
    return {.bytes = {}, .problem = {}, .is_missing = true};
  }
  if (error) return Unreadable(error.message());
  if (!fs::is_regular_file(status)) return Unreadable("it is not a regular file");

  const File file(native, O_RDONLY);
  if (!file.is_open()) return Unreadable(LastError().message());
  // The size is that of the open file: the name may stand for another by now.
  const std::int64_t size = file.Size();
  if (size < 0) return Unreadable(LastError().message());
  if (static_cast<std::uint64_t>(size) > std::uint64_t{most_mebibytes} * kMebibyte) {
    return Unreadable("it is larger than " + std::to_string(most_mebibytes) + " MiB");
  }
  FileContents contents;
  contents.bytes.resize(static_cast<size_t>(size));
  error = file.ReadInto(contents.bytes);
  return error ? Unreadable(error.message()) : std::move(contents);
}

Problem WriteAtomically(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const fs::path target = PrepareTarget(path, error);
  if (error) return error.message();
  std::error_code absent;
  const fs::file_status replaced = fs::status(target, absent);
  if (fs::exists(replaced) && !fs::is_regular_file(replaced)) return "it is not a regular file";

  const fs::path draft = DraftFor(target);
  error = WriteDraft(draft, replaced, bytes);
  if (!error) Rename(draft, target, error);
  if (!error) return {};
  fs::remove(draft, absent);
  return error.message();
}

FolderLock::FolderLock(const std::string& file) {
  std::error_code error;
  const fs::path target = PrepareTarget(file, error);
  if (!error) descriptor_ = OpenAndLock(target.parent_path());
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) Close(descriptor_);
}

std::vector<ListedFile> ListFiles(const std::string& folder) {
  std::vector<ListedFile> files;
  const auto now = fs::file_time_type::clock::now();
  std::error_code error;
  for (fs::directory_iterator entry(PathOf(folder), error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code not_a_file;
    const std::uint64_t bytes = entry->file_size(not_a_file);
    if (not_a_file) continue;
    const auto written = entry->last_write_time(not_a_file);
    if (not_a_file) continue;
    const auto age = std::chrono::duration_cast<std::chrono::seconds>(now - written);
    files.push_back(
        {.name = TextOf(entry->path().filename()), .bytes = bytes, .seconds_since_written = age.count()});
  }
  return files;
}

void RemoveFile(const std::string& path) {
  std::error_code ignored;
  fs::remove(PathOf(path), ignored);
}

void MarkAsWrittenNow(const std::string& path) {
  std::error_code ignored;
  fs::last_write_time(PathOf(path), fs::file_time_type::clock::now(), ignored);
}

#ifdef _WIN32
std::uint64_t ProcessId() { return GetCurrentProcessId(); }
bool StderrIsTerminal() { return _isatty(kStderr) != 0; }
#else
std::uint64_t ProcessId() { return static_cast<std::uint64_t>(getpid()); }
bool StderrIsTerminal() { return isatty(kStderr) != 0; }
#endif

}  // namespace clblast::platform
