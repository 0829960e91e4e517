// Files and folders, by UTF-8 path. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clblast::platform {

// Why something failed, such as "Permission denied". Empty if it did not.
using Problem = std::string;

struct FileContents {
  std::string bytes;
  Problem problem;
  bool is_missing = false;  // That is no problem, and there are no bytes.
};

// Refuses all but regular files, since reading a pipe could wait for ever.
FileContents ReadWholeFile(const std::string& path, size_t most_mebibytes);

// WriteAtomically first writes a draft, whose name is the file's, then this, then some numbers.
inline constexpr const char* kDraftMark = ".new-";

// Readers see the old file or the new one, whole. It keeps its permissions, and missing folders are made. A
// symbolic link stays one, even if its target does not exist yet.
[[nodiscard]] Problem WriteAtomically(const std::string& path, std::string_view bytes);

// Waits until no other FolderLock, in any process, holds the folder in which WriteAtomically would put
// `file`. It makes that folder. Where the folder cannot be locked it holds nothing, and the write reports any
// problem.
class FolderLock {
 public:
  explicit FolderLock(const std::string& file);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

struct ListedFile {
  std::string name;
  std::uint64_t bytes = 0;
  std::int64_t seconds_since_written = 0;
};

// The regular files directly in a folder; none if it cannot be read.
std::vector<ListedFile> ListFiles(const std::string& folder);

// For files that others may remove at any time, so failure is not reported.
void RemoveFile(const std::string& path);
void MarkAsWrittenNow(const std::string& path);

std::uint64_t ProcessId();

bool StderrIsTerminal();

}  // namespace clblast::platform
