// Calls any routine of any CLBlast or CBLAS library, loaded by path.
#pragma once

#include <ffi.h>

#include <deque>

#include "harness/data.hpp"
#include "harness/paths.hpp"

namespace harness {

enum class Interface { kCpp, kC, kExpected };

struct SharedBlock {
  char* address = nullptr;
  size_t bytes = 0;
};

// The problem says which operands are in shared memory instead of a buffer.
struct Buffers : std::array<cl_mem, kSlotCount> {
  std::array<SharedBlock, kSlotCount> shared = {};
};

using HostPointers = std::array<char*, kSlotCount>;

// The public C++ symbol for this name whose mangling goes on as given: "E" if it is not a template.
std::string MangledName(const std::string& name, const std::string& continuation);

// A function with its arguments, ready to be called any number of times.
class BoundCall {
 public:
  explicit BoundCall(void* function) : function_(function) {}
  // One that takes its arguments with it.
  explicit BoundCall(std::function<clblast::StatusCode()> whole) : whole_(std::move(whole)) {}
  BoundCall(BoundCall&&) = default;
  BoundCall& operator=(BoundCall&&) = default;

  void AddInt(int value) { Add(&ffi_type_sint, &value); }
  void AddSize(size_t value) { Add(&ffi_type_ulong, &value); }
  void AddPointer(const void* value) { Add(&ffi_type_pointer, &value); }
  void AddScalar(Precision precision, Scalar value);
  // Adds a pointer to a copy that lives as long as the call.
  void AddArray(std::vector<char> bytes) { AddPointer(kept_.emplace_back(std::move(bytes)).data()); }
  // A floating-point or index result is stored at `result`.
  void Seal(ffi_type* return_type, void* result = nullptr);

  // What a CLBlast function returned.
  clblast::StatusCode operator()();

 private:
  void Add(ffi_type* type, const void* value);

  std::function<clblast::StatusCode()> whole_;
  void* function_ = nullptr;
  void* result_ = nullptr;
  ffi_cif description_{};
  std::vector<ffi_type*> types_;
  std::vector<void*> values_;
  std::deque<std::vector<char>> kept_;
};

class Library {
 public:
  explicit Library(const std::string& path);

  // Null if there is none.
  [[nodiscard]] void* Symbol(const std::string& name) const;
  [[nodiscard]] void* Function(const Routine& routine, Precision precision, Interface interface) const;

  // A problem that is not classic goes through clblast_expected_c.h in any case.
  [[nodiscard]] BoundCall Bind(const Problem& problem, Interface interface, const Buffers& buffers,
                               cl_command_queue* queue, cl_event* event = nullptr) const;

  // Nothing if this library has no such CBLAS function.
  [[nodiscard]] std::optional<BoundCall> BindCblas(const Problem& problem, Data& data) const;
  [[nodiscard]] std::optional<BoundCall> BindCblas(const Problem& problem,
                                                   const HostPointers& operands) const;

 private:
  std::string path_;
  void* handle_;  // Never closed: drivers and OpenBLAS leave threads running.
};

}  // namespace harness
