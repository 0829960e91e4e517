// A layer between the library and the driver, and another under operator new. The test program defines those
// functions itself, so the library under test is the one that users get. Watched or not, its kernels
// are refused null buffers, as they are on clvk, and SVM pointers that a GPU's wide loads would fault on.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "clblast.h"

namespace harness {

// Pretends that the device is another one, for caches made from now on. Zero leaves a property as it is.
// CLBLAST_TEST_DEVICE="FLOATS LOCAL_BYTES GROUP_SIZE KERNEL_GROUP_SIZE OWN_MEMORY COMPUTE_UNITS" sets these
// for a whole run.
struct Disguise {
  size_t vector_floats = 0;
  size_t local_bytes = 0;
  size_t group_size = 0;
  size_t kernel_group_size = 0;
  bool has_own_memory = false;
  size_t compute_units = 0;
  size_t largest_buffer = 0;
  cl_uint vendor_id = 0;           // Also makes it a GPU.
  cl_uint compute_capability = 0;  // 86 for NVIDIA's sm_86.
  const char* name = nullptr;
  const char* extensions = nullptr;
  bool lacks_double = false;  // It still reports a native width of 1, as Intel's and Apple's GPUs do.
  bool refuses_host_memory = false;
  bool is_opencl_1_2 = false;     // It knows no shared memory of either kind.
  bool takes_svm_as_usm = false;  // It claims Intel's extension, as far as passing a pointer goes.
};

Disguise& DeviceDisguise();

class Spy {
 public:
  static constexpr cl_int kInjectedError = CL_OUT_OF_RESOURCES;

  // Empty for a command that is no kernel.
  struct Launch {
    std::string kernel;
    std::string options;  // Of its build, such as "-DWIDTH=8".
    size_t groups = 0;
    size_t group_size = 0;
    std::vector<char> arguments;  // The bytes of the first, which is a struct in the library's kernels.
  };

  struct Command {
    cl_event event;
    std::vector<cl_event> waits_for;
    std::vector<cl_mem> buffers;
    Launch launch = {};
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
  cl_int injected_error = kInjectedError;

  // Of the latest watched call.
  std::map<std::string, size_t> calls;
  std::vector<Command> commands;
  size_t fallible_calls = 0;
  size_t allocations = 0;
  size_t largest_buffer = 0;                  // Of those that take memory of their own.
  std::vector<cl_mem_flags> wrapped_buffers;  // The flags of those made from the program's memory.
  std::string failed_function;

  std::map<const void*, int> references;
  std::map<const void*, cl_context> contexts;  // Of those that are contexts, buffers or events.
  std::vector<cl_mem> pending_arguments;
  Launch pending_launch;

 private:
  void Start();
  static void Stop();
};

}  // namespace harness
