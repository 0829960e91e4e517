// CLBLAST_CACHE_DIR, seen through what reaches the driver.
#include <gmock/gmock.h>

#include <chrono>

#include "platform/folder.hpp"
#include "support/checking.hpp"

namespace harness {
namespace {

using std::chrono::hours;

// Like a program that has just started: it has compiled nothing yet.
class DiskCache : public testing::Test {
 protected:
  void SetUp() override { setenv("CLBLAST_CACHE_DIR", folder_.c_str(), 1); }
  void TearDown() override {
    unsetenv("CLBLAST_CACHE_DIR");
    unsetenv("CLBLAST_BUILD_OPTIONS");
    clblast::ClearCache();
  }

  // What the driver was given, for a call whose result is checked.
  std::string Start(const std::string& problem = "sscal n=9", size_t failing_call = 0) {
    clblast::ClearCache();
    Queue queue;
    Random random = SeededByTestName();
    Trial trial(ParseProblem(problem), queue, random);
    spy_ = {};
    spy_.failing_call = failing_call;
    trial.spy = &spy_;
    if (trial.Call() != StatusCode::kSuccess) return "failure";
    EXPECT_TRUE(trial.IsRight());
    return std::string(spy_.calls["clCreateProgramWithBinary"] > 0 ? "binary" : "") +
           (spy_.calls["clCreateProgramWithSource"] > 0 ? "source" : "");
  }

  [[nodiscard]] std::vector<fs::path> Files() const { return {fs::directory_iterator(folder_), {}}; }

  // It takes no room on the disk.
  fs::path MakeFile(const std::string& name, std::uintmax_t mebibytes, hours age) {
    const fs::path path = folder_ / name;
    Overwrite(path, "");
    fs::resize_file(path, mebibytes << 20);
    fs::last_write_time(path, fs::file_time_type::clock::now() - age);
    return path;
  }

  TemporaryFolder parent_;
  fs::path folder_ = parent_.path() / "not" / "there yet";
  Spy spy_;
};

TEST_F(DiskCache, ServesTheSameKernelAndNoOther) {
  EXPECT_EQ(Start(), "source");
  EXPECT_EQ(Start(), "binary");
  EXPECT_EQ(Start("dscal n=9"), "source");
  setenv("CLBLAST_BUILD_OPTIONS", "-DANOTHER", 1);
  EXPECT_EQ(Start(), "source");
  EXPECT_EQ(Start(), "binary");
  EXPECT_EQ(Files().size(), 3U);
}

TEST_F(DiskCache, KeepsADamagedEntryFromTheDriverAndRebuildsIt) {
  Start("dscal n=9");
  const std::string another_kernels = ContentsOf(Files().at(0));
  fs::remove_all(folder_);
  Start();
  const fs::path entry = Files().at(0);
  const std::string good = ContentsOf(entry);
  EXPECT_THAT(good, testing::HasSubstr(DeviceName()));

  std::vector<std::string> damaged{"", good.substr(0, good.size() - 100), good + "x", another_kernels};
  for (const size_t position : {size_t{0}, size_t{200}, good.size() - 100, good.size() - 1}) {
    damaged.push_back(good);
    damaged.back()[position] ^= 1;
  }
  for (const std::string& bytes : damaged) {
    Overwrite(entry, bytes);
    EXPECT_EQ(Start(), "source");
    EXPECT_EQ(Start(), "binary");
  }
}

TEST_F(DiskCache, CompilesWhatTheDriverRefuses) {
  Start();
  Start();
  size_t refusals = 0;
  for (size_t call = 1, calls = spy_.fallible_calls; call <= calls; ++call) {
    const std::string given = Start("sscal n=9", call);
    if (spy_.failed_function != "clCreateProgramWithBinary" && spy_.failed_function != "clBuildProgram")
      continue;
    EXPECT_EQ(given, "binarysource");
    ++refusals;
  }
  EXPECT_EQ(refusals, 2U);
}

TEST_F(DiskCache, DropsWhatWasUsedLongestAgoAndOnlyItsOwnFiles) {
  Start();
  const fs::path used = Files().at(0);
  fs::last_write_time(used, fs::file_time_type::clock::now() - hours(9));
  const std::vector<fs::path> dropped{MakeFile("0000000000000001.clblast-kernel", 50, hours(3)),
                                      MakeFile("0000000000000002.clblast-kernel.new-1", 1, hours(2))};
  const std::vector<fs::path> kept{used, MakeFile("0000000000000003.clblast-kernel", 50, hours(2)),
                                   MakeFile("0000000000000004.clblast-kernel", 50, hours(1)),
                                   MakeFile("0000000000000005.clblast-kernel.new-1", 1, hours(0)),
                                   MakeFile("somebody else's", 200, hours(99))};
  EXPECT_EQ(Start(), "binary");
  Start("dscal n=9");
  for (const fs::path& path : dropped) EXPECT_FALSE(fs::exists(path)) << path;
  for (const fs::path& path : kept) EXPECT_TRUE(fs::exists(path)) << path;
}

}  // namespace
}  // namespace harness
