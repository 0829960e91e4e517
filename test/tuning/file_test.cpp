// The tuning file is read once, so each test runs in a child.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/child.hpp"
#include "support/direct.hpp"
#include "support/launches.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using ParameterMap = std::unordered_map<std::string, size_t>;
using TextPairs = std::vector<std::pair<std::string, std::string>>;
using testing::HasSubstr;
using testing::IsEmpty;

ParameterMap Retrieved(const std::string& kernel, Precision precision = Precision::kSingle) {
  ParameterMap map;
  EXPECT_EQ(RetrieveParameters(ChosenDevice(), kernel, precision, map), kSuccess);
  return map;
}

std::string TextOf(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::string Changed(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// One of this folder's files, made out for this device.
std::string Sample(const std::string& name) {
  std::string text = TextOf(TEST_FOLDER "/tuning/" + name);
  for (const auto& [mark, value] : TextPairs{{"@DEVICE@", DeviceName()},
                                             {"@DRIVER@", DeviceText(CL_DRIVER_VERSION)},
                                             {"@KERNEL_SET@", "gpu"}}) {
    while (text.find(mark) != std::string::npos) text = Changed(text, mark, value);
  }
  return text;
}

// Runs `body` on one kernel set, with this text as the tuning file.
template <typename Body>
void WithFile(const char* set, const std::string& text, const testing::Matcher<const std::string&>& errors,
              const Body& body) {
  InChild({{"CLBLAST_KERNELS", set}}, errors, [&] {
    const std::string path = testing::TempDir() + "tuning-" + std::to_string(getpid()) + ".json";
    std::ofstream(path) << text;
    setenv("CLBLAST_TUNING_FILE", path.c_str(), 1);
    body();
    std::remove(path.c_str());
  });
}

// As an editor on Windows leaves it.
std::string FromWindows(const std::string& text) {
  std::string saved = "\xEF\xBB\xBF// Edited by hand\r\n";
  for (const char letter : text) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  return saved;
}

void ExpectTunedCpuProduct() {
  const std::string options = LaunchesOf("sgemm n=50").at(0).options;
  for (const char* define :
       {"TILE_VECTORS=3 ", "TILE_COLS=4 ", "BLOCK_ROWS=96 ", "DEPTH=192 ", "CHUNK_COLS=48 "})
    EXPECT_THAT(options, HasSubstr(define));
}

TEST(TuningFile, AppliesToItsDeviceDriverSetAndPrecisionHoweverItWasSaved) {
  const std::string sample = Sample("version_2.json");
  for (const std::string& text : {sample, FromWindows(sample)}) {
    WithFile("gpu", text, IsEmpty(), [] {
      EXPECT_EQ(Retrieved("Xaxpy"), (ParameterMap{{"WGS", 32}, {"WPT", 3}, {"VW", 4}}));
      EXPECT_EQ(LaunchesOf("saxpy n=100000").at(0).group_size, 32U);
      EXPECT_NE(Retrieved("Xaxpy", Precision::kHalf)["WPT"], 3U);
      EXPECT_NE(Retrieved("Xgemm")["KWG"], 192U);
    });
  }
  WithFile("cpu", sample, IsEmpty(), ExpectTunedCpuProduct);
}

TEST(TuningFile, OfWhiteSpaceIsEmpty) {
  for (const char* text : {"", "\n", " \t\r\n", "\xEF\xBB\xBF\r\n"})
    WithFile("cpu", text, IsEmpty(), [] { EXPECT_EQ(LaunchesOf("saxpy n=10").size(), 1U); });
}

// Also the values of stock's that stand for nothing of ours.
void ExpectReadBack(const std::string& version_1, const std::string& set) {
  const nlohmann::json file = nlohmann::json::parse(version_1);
  size_t checked = 0;
  for (const nlohmann::json& entry : file["entries"]) {
    if (entry["kernel_set"] != set || entry["driver"] == "an older driver") continue;
    const ParameterMap got = Retrieved(entry["kernel"], entry["precision"].get<Precision>());
    for (const auto& [name, value] : entry["parameters"].get<ParameterMap>()) {
      EXPECT_EQ(got.at(name), value) << entry["kernel"] << ' ' << name;
      ++checked;
    }
  }
  EXPECT_GT(checked, 0U);
}

void ExpectTunedGpuKernels() {
  const std::vector<std::pair<const char*, size_t>> group_sizes{
      {"saxpy n=100000", 32},   {"sdot n=100000", 32},       {"sgemv n=300", 32},
      {"sgemv n=300 ta=t", 32}, {"ssymv n=300", 32},         {"sger n=300", 16 * 2},
      {"sim2col n=30", 16 * 2}, {"somatcopy n=300", 16 * 2}, {"somatcopy n=300 ta=t", 4 * 4}};
  for (const auto& [problem, size] : group_sizes)
    EXPECT_EQ(LaunchesOf(problem).at(0).group_size, size) << problem;
  EXPECT_THAT(LaunchesOf("strsm n=100").at(0).options, HasSubstr("BLOCK=8 "));
  for (const auto& [row, size] : {std::pair("gemm_large", 8U * 8), {"gemm_small", 4U * 4}}) {
    setenv("CLBLAST_GEMM_KERNEL", row, 1);
    ClearCache();
    EXPECT_EQ(LaunchesOf("sgemm n=48").at(0).group_size, size) << row;
  }
}

// It rewrites the file as it starts, and here tunes only a precision that the samples lack.
void RunTuner() {
  const std::string tuner =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../bin/clblast-tune";
  ASSERT_EQ(std::system(("'" + tuner + "' --precision c --kernel Xgemm --seconds 1 > /dev/null").c_str()), 0);
  ASSERT_THAT(TextOf(std::getenv("CLBLAST_TUNING_FILE")), HasSubstr("\"version\": 2"));
  ClearCache();
}

TEST(TuningFile, OfVersion1OpensWholeAndStaysWholeWhenTheTunerRewritesIt) {
  const std::string tuned = Sample("version_1_tuned.json");
  for (const std::string set : {"cpu", "gpu"}) {
    WithFile(set.c_str(), tuned, IsEmpty(), [&] {
      DeviceDisguise().compute_units = 2;
      const auto expect_in_effect = set == "cpu" ? ExpectTunedCpuProduct : ExpectTunedGpuKernels;
      ExpectReadBack(tuned, set);
      expect_in_effect();
      RunTuner();
      ExpectReadBack(tuned, set);
      expect_in_effect();
      EXPECT_THAT(TextOf(std::getenv("CLBLAST_TUNING_FILE")), HasSubstr("an older driver"));
    });
  }
}

TEST(TuningFile, OfVersion1KeepsValuesThatNoKernelReads) {
  const std::string by_hand = Sample("version_1.json");
  WithFile("gpu", by_hand, IsEmpty(), [&] {
    ExpectReadBack(by_hand, "gpu");
    RunTuner();
    ExpectReadBack(by_hand, "gpu");
  });
  // A depth that was tuned for stock is read back, but would cripple the CPU kernel.
  const std::string for_stock = Changed(Sample("version_1_tuned.json"), "\"KWG\": 192", "\"KWG\": 32");
  WithFile("cpu", for_stock, IsEmpty(), [&] {
    ExpectReadBack(for_stock, "cpu");
    EXPECT_THAT(LaunchesOf("sgemm n=50").at(0).options, testing::Not(HasSubstr("TILE_COLS=4 ")));
  });
}

size_t TunedValue() { return Retrieved("Transpose", Precision::kDouble)["TRA_DIM"]; }

TEST(TuningFile, ThatIsDamagedFailsNoCallAndGetsOneLine) {
  const std::string sample = Sample("version_1.json");
  const auto changed = [&](const char* from, const char* to) { return Changed(sample, from, to); };
  for (const auto& [text, cause] :
       TextPairs{{sample.substr(0, 200), "parse error at line"},
                 {"[1, 2]", "not a tuning file"},
                 {std::string(100000, '['), "parse error"},
                 {changed("\"version\": 1", "\"version\": 3"), "its version is 3"},
                 {changed("\"version\": 1", "\"version\": \"1\""), "not written as a whole number"},
                 {changed("pu\",", "PU\","), "entry 1 has a kernel_set that is neither"},
                 {changed("77", "-77"), "entry 1 has a TRA_DIM that is not a whole number"},
                 {changed("77", "\"77\""), "entry 1 has a TRA_DIM that is not a whole number"},
                 {changed("\"kernel\":", "\"kernal\":"), "entry 1 lacks"},
                 {changed("\"driver\":", "\"Driver\":"), "entry 1 lacks its driver"},
                 {changed("\"parameters\":", "\"params\":"), "entry 1 lacks its driver or its parameters"},
                 {changed("\"entries\":", "\"entry\":"), "no list called"},
                 {changed("TRA_DIM", "TRA_%s%n"), "TRA_%s%n in precision 64"},
                 {Changed(Sample("version_2.json"), "group_size", "size"), "map's size in precision 32"}}) {
    WithFile("gpu", text, testing::AllOf(HasSubstr(cause), IsOneLine()), [] {
      EXPECT_TRUE(ComputesRight("saxpy"));
      ClearCache();
      EXPECT_EQ(TunedValue(), 8U);
    });
  }
}

TEST(TuningFile, IsReadWholeOrNotAtAllWhenMemoryRunsOut) {
  WithFile("gpu", Sample("version_1.json"), IsEmpty(), [] {
    Spy spy;
    ParameterMap map;
    const std::string kernel = "Transpose";
    cl_device_id device = ChosenDevice();
    for (spy.failing_allocation = 1;; ++spy.failing_allocation) {
      ClearCache();
      const StatusCode status =
          spy.Watch([&] { return RetrieveParameters(device, kernel, Precision::kDouble, map); });
      ASSERT_EQ(status,
                spy.allocations < spy.failing_allocation ? kSuccess : StatusCode::kOpenCLOutOfHostMemory);
      ASSERT_EQ(TunedValue(), 77U);
      if (status == kSuccess) break;
    }
    EXPECT_GT(spy.failing_allocation, 10U);
  });
}

}  // namespace
}  // namespace harness
