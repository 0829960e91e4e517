// wrappers/platform/files, which the test program compiles for itself.
#include "platform/files.hpp"

#include <sys/stat.h>

#include <thread>

#include "platform/folder.hpp"

namespace harness {
namespace {

namespace platform = clblast::platform;

TEST(Files, ReadsRegularFilesUpToTheLimit) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "file";
  EXPECT_TRUE(platform::ReadWholeFile(file, 1).is_missing);
  const std::string mebibyte(1 << 20, '\0');
  Overwrite(file, mebibyte);
  EXPECT_EQ(platform::ReadWholeFile(file, 1).bytes, mebibyte);
  Overwrite(file, mebibyte + "x");
  EXPECT_EQ(platform::ReadWholeFile(file, 1).problem, "it is larger than 1 MiB");
  EXPECT_EQ(platform::ReadWholeFile(file / "below", 1).problem, "Not a directory");

  const fs::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  EXPECT_EQ(platform::ReadWholeFile(pipe, 1).problem, "it is not a regular file");
  EXPECT_EQ(platform::WriteAtomically(pipe, "text"), "it is not a regular file");
}

TEST(Files, WritesThroughLinksAndKeepsPermissions) {
  const TemporaryFolder folder;
  const fs::path link = folder.path() / "link", target = folder.path() / "new" / "target";
  fs::create_symlink("new/target", link);
  EXPECT_EQ(platform::WriteAtomically(link, "first"), "");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(platform::WriteAtomically(link, "second"), "");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(ContentsOf(target), "second");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(platform::ListFiles(target.parent_path()).size(), 1U);

  const fs::path loop = folder.path() / "loop";
  fs::create_symlink("loop", loop);
  EXPECT_EQ(platform::WriteAtomically(loop, "text"), "Too many levels of symbolic links");
}

TEST(Files, UpdatesUnderTheLockLoseNothing) {
  constexpr size_t kThreads = 4, kUpdates = 10;
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "tally";
  const auto update = [&] {
    for (size_t i = 0; i < kUpdates; ++i) {
      const platform::FolderLock lock(file);
      EXPECT_EQ(platform::WriteAtomically(file, platform::ReadWholeFile(file, 1).bytes + "I"), "");
    }
  };
  std::vector<std::thread> threads;
  for (size_t i = 0; i < kThreads; ++i) threads.emplace_back(update);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(ContentsOf(file).size(), kThreads * kUpdates);
}

}  // namespace
}  // namespace harness
