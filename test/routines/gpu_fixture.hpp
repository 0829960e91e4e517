// A fixture for tests of the GPU set's choices. The device is disguised, so they are the same on any machine.
#pragma once

#include <optional>

#include "support/direct.hpp"

namespace harness {

using testing::AssertionResult;

inline constexpr cl_uint kApple = 0x106B;  // It gets the defaults of unknown devices.
inline constexpr cl_uint kNvidia = 0x10DE;
inline constexpr cl_uint kAmd = 0x1002;
inline constexpr cl_uint kIntel = 0x8086;
inline constexpr cl_uint kArm = 0x13B5;

class OnDisguisedGpu : public DirectCalls {
 protected:
  void SetUp() override {
    const char* set = std::getenv("CLBLAST_KERNELS");
    if (set != nullptr && std::string_view(set) == "cpu") GTEST_SKIP() << "This run is for the CPU set.";
    Play(kApple);
  }

  void TearDown() override {
    for (const auto& [name, value] : old_variables_) Put(name, value);
    DeviceDisguise() = old_disguise_;
    clblast::ClearCache();
  }

  static void Play(cl_uint vendor, cl_uint compute_capability = 0, size_t compute_units = 2,
                   const char* name = nullptr) {
    DeviceDisguise().name = name;
    DeviceDisguise().vendor_id = vendor;
    DeviceDisguise().compute_capability = compute_capability;
    DeviceDisguise().compute_units = compute_units;
    clblast::ClearCache();
  }

  void SetVariable(const std::string& name, const std::string& value) {
    const char* old = std::getenv(name.c_str());
    old_variables_.emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
    Put(name, value);
  }

  // An empty name leaves the choice to the cost model.
  void Force(const std::string& row) {
    SetVariable("CLBLAST_GEMM_KERNEL", row);
    clblast::ClearCache();
  }

  // Tells kernels apart, as the first that the latest call launched.
  [[nodiscard]] std::string FirstBuild() const {
    for (const Spy::Command& command : spy_.commands) {
      if (!command.launch.kernel.empty()) return command.launch.kernel + " " + command.launch.options;
    }
    return "";
  }

  // Succeeds if the result is right, and came from the kernel that this row of products has for it.
  AssertionResult Chooses(const std::string& problem, const std::string& row) {
    Force(row);
    if (AssertionResult result = Computes(problem); !result) return result;
    const std::string forced = FirstBuild();
    Force("");
    if (AssertionResult result = Computes(problem); !result) return result;
    if (FirstBuild() == forced) return testing::AssertionSuccess();
    return testing::AssertionFailure() << problem << " ran " << FirstBuild() << ", not " << row;
  }

  AssertionResult Computes(const std::string& problem) {
    Trial trial(ParseProblem(problem), queue_, random_);
    trial.spy = &spy_;
    if (trial.Call() != kSuccess) return testing::AssertionFailure() << problem << " was refused";
    return trial.IsRight();
  }

  // Of the latest call.
  [[nodiscard]] std::vector<Spy::Launch> Launches(std::string_view kernel) const {
    std::vector<Spy::Launch> launches;
    for (const Spy::Command& command : spy_.commands) {
      if (command.launch.kernel == kernel) launches.push_back(command.launch);
    }
    return launches;
  }

  // Succeeds if the result is right, and this kernel ran.
  AssertionResult ComputesWith(const std::string& problem, std::string_view kernel) {
    if (AssertionResult result = Computes(problem); !result) return result;
    if (!Launches(kernel).empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << problem << " did not run " << kernel;
  }

  // The same, if that was the call's only launch.
  AssertionResult ComputesInOne(const std::string& problem, std::string_view kernel) {
    if (AssertionResult result = ComputesWith(problem, kernel); !result) return result;
    const size_t launches = spy_.calls["clEnqueueNDRangeKernel"];
    if (launches == 1) return testing::AssertionSuccess();
    return testing::AssertionFailure() << problem << " took " << launches << " launches";
  }

  Spy spy_;
  Random random_ = SeededByTestName();

 private:
  static void Put(const std::string& name, const std::optional<std::string>& value) {
    ASSERT_EQ(value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str()), 0);
  }

  Disguise old_disguise_ = DeviceDisguise();
  std::map<std::string, std::optional<std::string>> old_variables_;
};

inline constexpr std::array kTranspositions{" ta=n tb=n", " ta=n tb=t", " ta=t tb=n", " ta=t tb=t"};

}  // namespace harness
