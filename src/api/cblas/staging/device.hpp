// The one device that all CBLAS calls share.
#pragma once

#include "expected/result.hpp"

namespace clblast::cblas {

struct ChosenDevice {
  cl_device_id id = nullptr;
  size_t platform = 0;
  size_t index = 0;
  bool is_gpu = false;
  bool is_named = false;     // By the environment.
  bool runs_linker = false;  // As a child process, for each kernel that it compiles.
};

// The first use starts the drivers.
Result<ChosenDevice> TheDevice();
bool HaveDriversStarted();

// Says which it is, if calls are logged.
Status LogDevice(const ChosenDevice& device);

}  // namespace clblast::cblas
