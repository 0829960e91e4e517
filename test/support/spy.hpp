// A layer between the library and the driver, and another under operator new. The test program defines those
// functions itself, so the library under test is the one that users get.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "clblast.h"

namespace harness {

// Pretends that the device is another one, for caches made from now on. Zero leaves a property as it is.
// CLBLAST_TEST_DEVICE="FLOATS LOCAL_BYTES GROUP_SIZE KERNEL_GROUP_SIZE OWN_MEMORY" sets these for a whole
// run.
struct Disguise {
  size_t vector_floats = 0;
  size_t local_bytes = 0;
  size_t group_size = 0;
  size_t kernel_group_size = 0;
  bool has_own_memory = false;
  bool lacks_double = false;
};

Disguise& DeviceDisguise();

class Spy {
 public:
  static constexpr cl_int kInjectedError = CL_OUT_OF_RESOURCES;

  struct Command {
    cl_event event;
    std::vector<cl_event> waits_for;
    std::vector<cl_mem> buffers;
  };

  // Sees what this thread does inside `call`, but not what the driver does in turn.
  template <typename Call>
  clblast::StatusCode Watch(Call&& call) {
    Start();
    const clblast::StatusCode status = call();
    Stop();
    return status;
  }

  // The handles that watched calls still hold, in words.
  [[nodiscard]] std::string Leaks() const;

  // Counted from 1 in each watched call; 0 fails nothing. Releases are not counted, as they are never failed.
  size_t failing_call = 0;
  size_t failing_allocation = 0;

  // Of the latest watched call.
  std::map<std::string, size_t> calls;
  std::vector<Command> commands;
  size_t fallible_calls = 0;
  size_t allocations = 0;
  size_t largest_buffer = 0;  // Of those that take memory of their own.
  std::string failed_function;

  std::map<const void*, int> references;
  std::vector<cl_mem> pending_arguments;

 private:
  void Start();
  static void Stop();
};

}  // namespace harness
