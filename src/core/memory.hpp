// Where an operand's elements are kept.
#pragma once

#include "clblast.h"

namespace clblast {

// A buffer, or a pointer to memory that the host and the device share.
class Memory {
 public:
  enum class Kind { kBuffer, kSvm, kUsm };

  constexpr Memory() = default;
  constexpr Memory(cl_mem buffer) : handle_(buffer) {}  // NOLINT(google-explicit-constructor)
  constexpr Memory(void* pointer, Kind kind) : handle_(pointer), kind_(kind) {}

  // As for Error. This one makes the views that hold a Memory copy field by field too.
  constexpr Memory(const Memory& other) noexcept : handle_(other.handle_), kind_(other.kind_) {}
  constexpr Memory& operator=(const Memory&) = default;

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] void* handle() const { return handle_; }
  // Only of a kBuffer, as all scratch is.
  [[nodiscard]] cl_mem AsBuffer() const { return static_cast<cl_mem>(handle_); }

  bool operator==(const Memory&) const = default;

 private:
  void* handle_ = nullptr;
  Kind kind_ = Kind::kBuffer;
};

}  // namespace clblast
