// Any values of the GPU set's parameters for levels 1, 2 and X give right results, also those that stock has
// no names for, which only a tuning file can set.
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "support/child.hpp"
#include "support/direct.hpp"

namespace harness {
namespace {

struct Group {
  const char* name;
  std::vector<const char*> fields, routines;
};

std::vector<Group> Groups() {
  const std::vector strip{"items_down", "items_across", "cols_per_item"};
  const std::vector product{"group_size", "patch_cols"};
  return {
      {.name = "map", .fields = {"group_size", "per_item"}, .routines = {"Swap"}},
      {.name = "reduce", .fields = {"group_size", "merging_group_size", "per_item"}, .routines = {"Amin"}},
      {.name = "matvec", .fields = product, .routines = {"Gbmv"}},
      {.name = "matvec_transposed", .fields = product, .routines = {"Gemv", "Trmv"}},
      {.name = "matvec_mirrored", .fields = product, .routines = {"Symv", "Hemv"}},
      {.name = "rank_update", .fields = strip, .routines = {"Syr2", "Her2"}},
      {.name = "copy", .fields = strip, .routines = {}},
      {.name = "transpose", .fields = {"items_per_side", "per_item"}, .routines = {"Omatcopy"}},
      {.name = "unfold", .fields = strip, .routines = {"Im2col", "Col2im"}},
      {.name = "solve_vector", .fields = {"block", "group_size"}, .routines = {"Tbsv", "Tpsv"}},
      {.name = "solve_matrix", .fields = {"block", "group_size"}, .routines = {"Trsm"}}};
}

std::string RandomTuning(Precision precision, Random& random) {
  constexpr std::array<size_t, 12> kValues{1, 1, 2, 3, 4, 7, 8, 16, 48, 64, 512, size_t{1} << 32};
  std::ostringstream text;
  text << R"({"format": "clblast-expected tuning", "version": 2, "entries": [)";
  for (const char* before_group = ""; const Group& group : Groups()) {
    text << std::exchange(before_group, ",") << R"({"kernel_set": "gpu", "device": )"
         << std::quoted(DeviceName()) << R"(, "driver": )" << std::quoted(DeviceText(CL_DRIVER_VERSION))
         << R"(, "precision": )" << static_cast<int>(precision) << R"(, "kernel": )"
         << std::quoted(group.name) << R"(, "parameters": {)";
    for (const char* before_field = ""; const char* field : group.fields)
      text << std::exchange(before_field, ",") << std::quoted(field) << ": "
           << kValues[random() % kValues.size()];
    text << "}}\n";
  }
  text << "]}";
  return text.str();
}

void ExpectRightUnder(const std::string& tuning, Precision precision, Random& random) {
  constexpr int kProblems = 6;
  Queue queue;
  for (const Group& group : Groups()) {
    for (const char* name : group.routines) {
      const Routine& routine = FindRoutine(name);
      if (std::ranges::count(routine.precisions, precision) == 0) continue;
      const size_t largest = routine.level == '1' ? 20000 : routine.level == '2' ? 400 : 40;
      for (int i = 0; i < kProblems; ++i)
        EXPECT_TRUE(ComputesRight(RandomProblem(routine, precision, largest, random), queue, random))
            << tuning;
    }
  }
}

// The library would complain on stderr of a file that it could not use.
TEST(VectorParameters, NoValuesChangeAResult) {
  InChild({{"CLBLAST_KERNELS", "gpu"}}, testing::IsEmpty(), [] {
    const std::string path = testing::TempDir() + "vector-tuning-" + std::to_string(std::random_device()());
    setenv("CLBLAST_TUNING_FILE", path.c_str(), 1);
    Random random = SeededByTestName();
    for (size_t round = 0; round < ByEffort(1, 1, 15); ++round) {
      const Precision precision = clblast::kPrecisions[round % std::size(clblast::kPrecisions)];
      const std::string tuning = RandomTuning(precision, random);
      std::ofstream(path) << tuning;
      clblast::ClearCache();
      std::unordered_map<std::string, size_t> map;
      EXPECT_EQ(RetrieveParameters(ChosenDevice(), "Xaxpy", precision, map), kSuccess);
      EXPECT_THAT(tuning, testing::HasSubstr(R"({"group_size": )" + std::to_string(map["WGS"]) +
                                             R"(,"per_item": )" + std::to_string(map["WPT"]) + "}"));
      ExpectRightUnder(tuning, precision, random);
    }
    std::filesystem::remove(path);
  });
}

}  // namespace
}  // namespace harness
