// What the operations of clblast_expected.h wait for and give back: events and errors.
#ifndef CLBLAST_EXPECTED_RESULTS_H_
#define CLBLAST_EXPECTED_RESULTS_H_

#include <initializer_list>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <type_traits>
#include <utility>
#include <vector>
#if __has_include(<version>)
#include <version>
#endif
#ifdef __cpp_lib_expected
#include <expected>
#endif

#include "clblast_expected_c.h"

namespace clblast {
enum class StatusCode;  // Include clblast.h to name its values.
}

namespace clblast::linalg {

// By the name of its parameter. `result` is `out`, or any of the numbers that describe a rotation.
enum class operand {
  none = CLBLAST_EXPECTED_OPERAND_NONE,
  a = CLBLAST_EXPECTED_OPERAND_A,
  b = CLBLAST_EXPECTED_OPERAND_B,
  c = CLBLAST_EXPECTED_OPERAND_C,
  x = CLBLAST_EXPECTED_OPERAND_X,
  y = CLBLAST_EXPECTED_OPERAND_Y,
  z = CLBLAST_EXPECTED_OPERAND_Z,
  result = CLBLAST_EXPECTED_OPERAND_RESULT,
  image = CLBLAST_EXPECTED_OPERAND_IMAGE,
  columns = CLBLAST_EXPECTED_OPERAND_COLUMNS,
  weights = CLBLAST_EXPECTED_OPERAND_WEIGHTS,
  scalar = CLBLAST_EXPECTED_OPERAND_SCALAR,
};

// What is wrong. clblast_expected_c.h says more of each, and a later library may have others.
enum class reason {
  other = CLBLAST_EXPECTED_REASON_OTHER,
  call_failed = CLBLAST_EXPECTED_REASON_CALL_FAILED,
  null_pointer = CLBLAST_EXPECTED_REASON_NULL_POINTER,
  null_buffer = CLBLAST_EXPECTED_REASON_NULL_BUFFER,
  not_a_memory_object = CLBLAST_EXPECTED_REASON_NOT_A_MEMORY_OBJECT,
  not_a_buffer = CLBLAST_EXPECTED_REASON_NOT_A_BUFFER,
  other_context = CLBLAST_EXPECTED_REASON_OTHER_CONTEXT,
  buffer_too_small = CLBLAST_EXPECTED_REASON_BUFFER_TOO_SMALL,
  outside_any_buffer = CLBLAST_EXPECTED_REASON_OUTSIDE_ANY_BUFFER,
  zero = CLBLAST_EXPECTED_REASON_ZERO,
  too_small = CLBLAST_EXPECTED_REASON_TOO_SMALL,
  too_large = CLBLAST_EXPECTED_REASON_TOO_LARGE,
  unnamed_value = CLBLAST_EXPECTED_REASON_UNNAMED_VALUE,
  outputs_overlap = CLBLAST_EXPECTED_REASON_OUTPUTS_OVERLAP,
  items_overlap = CLBLAST_EXPECTED_REASON_ITEMS_OVERLAP,
  not_real = CLBLAST_EXPECTED_REASON_NOT_REAL,
  wrong_length = CLBLAST_EXPECTED_REASON_WRONG_LENGTH,
  wrong_rows = CLBLAST_EXPECTED_REASON_WRONG_ROWS,
  wrong_cols = CLBLAST_EXPECTED_REASON_WRONG_COLS,
  wrong_type = CLBLAST_EXPECTED_REASON_WRONG_TYPE,
  unsupported_type = CLBLAST_EXPECTED_REASON_UNSUPPORTED_TYPE,
  unsupported_structure = CLBLAST_EXPECTED_REASON_UNSUPPORTED_STRUCTURE,
  unsupported_memory = CLBLAST_EXPECTED_REASON_UNSUPPORTED_MEMORY,
  misaligned = CLBLAST_EXPECTED_REASON_MISALIGNED,
  not_writable = CLBLAST_EXPECTED_REASON_NOT_WRITABLE,
  outside_matrix = CLBLAST_EXPECTED_REASON_OUTSIDE_MATRIX,
};

namespace detail {
struct error_access;
}

// Making and copying one allocates nothing.
class error {
 public:
  explicit error(const clblast_expected_error& raw) noexcept : raw_(raw) {}

  // What the classic routine would have returned.
  [[nodiscard]] StatusCode status() const noexcept { return static_cast<StatusCode>(raw_.status); }
  [[nodiscard]] linalg::operand operand() const noexcept {
    return static_cast<linalg::operand>(raw_.operand);
  }
  [[nodiscard]] linalg::reason reason() const noexcept {
    return static_cast<linalg::reason>(clblast_expected_error_reason(&raw_));
  }
  // Of a batch or group, from 0, if one item is at fault.
  [[nodiscard]] std::optional<size_t> item() const noexcept {
    const size_t number = clblast_expected_failed_item(&raw_);
    if (number == SIZE_MAX) return std::nullopt;
    return number;
  }
  // True only if OpenCL failed after some of the work was on its way.
  [[nodiscard]] bool may_have_written() const noexcept { return raw_.may_have_written != 0; }

  // Such as "matrix_product: b has 3 rows, but must have 2".
  [[nodiscard]] std::string message() const {
    std::string text(clblast_expected_describe(&raw_, nullptr, 0), '\0');
    clblast_expected_describe(&raw_, text.data(), text.size() + 1);
    return text;
  }

 private:
  friend struct detail::error_access;

  clblast_expected_error raw_;
};

// Owns one reference to an OpenCL event, or is empty, which is as good as ended. Dropping it does not wait.
class event {
 public:
  event() noexcept = default;
  explicit event(cl_event owned) noexcept : handle_(owned) {}
  event(const event& other) noexcept : event(retained(other.handle_)) {}
  event(event&& other) noexcept : handle_(other.release()) {}
  event& operator=(event other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~event() {
    if (handle_ != nullptr) clReleaseEvent(handle_);
  }

  // Another reference to an event that the caller goes on owning.
  [[nodiscard]] static event retained(cl_event handle) noexcept {
    if (handle != nullptr) clRetainEvent(handle);
    return event(handle);
  }

  [[nodiscard]] cl_event release() noexcept { return std::exchange(handle_, nullptr); }
  [[nodiscard]] cl_event get() const& noexcept { return handle_; }
  operator cl_event() const& noexcept { return handle_; }
  // The handle of a temporary would outlive its reference. Keep the event, or release() it.
  [[nodiscard]] cl_event get() const&& = delete;
  operator cl_event() const&& = delete;

  [[nodiscard]] tl::expected<void, error> wait() const noexcept {
    clblast_expected_error failure;
    if (clblast_expected_wait(handle_, &failure) != 0) return tl::make_unexpected(error(failure));
    return {};
  }

 private:
  cl_event handle_ = nullptr;
};

using result = tl::expected<event, error>;

#ifdef __cpp_lib_expected
template <typename T>
[[nodiscard]] std::expected<T, error> to_std(tl::expected<T, error> outcome) noexcept {
  if (!outcome) return std::unexpected(outcome.error());
  if constexpr (std::is_void_v<T>) {
    return {};
  } else {
    return std::move(*outcome);
  }
}
#endif

// Where an operation runs, and after which events: `queue`, `{queue, done}` or `{queue, {first, second}}`.
// The events may be of any queue in the same context, or empty. It keeps them, but only borrows an array.
class execution {
 public:
  // A cl_event, or anything that converts to one.
  struct awaited {
    template <typename Event, typename = std::enable_if_t<std::is_convertible_v<const Event&, cl_event>>>
    awaited(const Event& after) noexcept : handle(after) {}

    cl_event handle;
  };

  execution(cl_command_queue queue) noexcept : queue_(queue) {}
  execution(cl_command_queue queue, awaited after) noexcept
      : queue_(queue), count_(1), few_{event::retained(after.handle)} {}
  execution(cl_command_queue queue, const cl_event* after, size_t count) noexcept
      : queue_(queue), count_(count), borrowed_(after) {}
  execution(cl_command_queue queue, std::initializer_list<awaited> after)
      : queue_(queue), count_(after.size()), many_(count_ > most_in_place ? count_ : 0) {
    event* next = many_.empty() ? few_ : many_.data();
    for (const awaited one : after) *next++ = event::retained(one.handle);
  }

  [[nodiscard]] clblast_expected_execution raw() const noexcept {
    static_assert(sizeof(event) == sizeof(cl_event) && std::is_standard_layout_v<event>);
    const auto* kept = reinterpret_cast<const cl_event*>(many_.empty() ? few_ : many_.data());
    return {queue_, borrowed_.value_or(kept), count_};
  }

 private:
  static constexpr size_t most_in_place = 4;

  cl_command_queue queue_;
  size_t count_ = 0;
  std::optional<const cl_event*> borrowed_;
  event few_[most_in_place];
  std::vector<event> many_;
};

}  // namespace clblast::linalg

#endif  // CLBLAST_EXPECTED_RESULTS_H_
