#include "api/dispatch.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "api/level_list.hpp"
#include "api/verify.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

constexpr size_t kLongestList = 1000;

// The environment as it was at the first call. A mistake in it is printed once, and fails every call that it
// bears on.
class Migration {
 public:
  Migration() {
    ReadList("CLBLAST_STOCK_LEVELS", CLBLAST_DEFAULT_STOCK_LEVELS, stock_levels_);
    ReadList("CLBLAST_VERIFY_LEVELS", "", verify_levels_);
    is_in_use_ = !IsEmptyList(stock_levels_.data()) || !IsEmptyList(verify_levels_.data());
    if (is_in_use_ && !has_bad_list_) LoadStock();
    if (HasProblem()) Say("%s", problem_.data());
    is_plainly_native = !is_in_use_ && !has_bad_list_ && CurrentLogLevel() == LogLevel::kSilent;
  }

  [[nodiscard]] bool Verifies(const Routine& r) const {
    return Lists(verify_levels_.data(), r.level, r.name);
  }
  // With a list that cannot be read, any routine may have been meant.
  [[nodiscard]] bool NeedsStock(const Routine& r) const {
    return has_bad_list_ || Verifies(r) || Lists(stock_levels_.data(), r.level, r.name);
  }
  [[nodiscard]] bool NeedsStock() const { return has_bad_list_ || is_in_use_; }

  Result<const stock::Library*> Stock() const {
    if (HasProblem()) return Fail(StatusCode::kInvalidValue, problem_.data(), "");
    return &library_;
  }

 private:
  [[nodiscard]] bool HasProblem() const { return *problem_.data() != '\0'; }

  // Unlike other variables, an empty one counts: it overrides the built-in default.
  void ReadList(const char* variable, const char* otherwise, TextBuffer& list) {
    const char* value = secure_getenv(variable);
    const std::string_view text = value != nullptr ? value : otherwise;
    list << text;
    if (has_bad_list_) return;
    if (text.size() > kLongestList) {
      problem_ << variable << " is longer than " << kLongestList << " characters";
    } else if (const std::string_view word = FirstUnknownWord(text); !word.empty()) {
      problem_ << variable << " has '" << word
               << "', which is neither a level (1, 2, 3, x) nor a routine (such as gemv)";
    }
    has_bad_list_ = HasProblem();
  }

  void LoadStock() {
    const char* path = EnvironmentVariable("CLBLAST_STOCK_LIBRARY");
    if (path == nullptr) path = CLBLAST_DEFAULT_STOCK_LIBRARY;
    if (*path == '\0') {
      problem_
          << "no stock CLBlast was found when this library was built; name its file in CLBLAST_STOCK_LIBRARY";
    } else if (const char* cause = library_.Load(path)) {
      problem_ << "cannot use '" << path << "' as stock CLBlast (" << cause
               << "); name its file in CLBLAST_STOCK_LIBRARY";
    }
  }

  TextBuffer stock_levels_, verify_levels_, problem_;
  bool is_in_use_ = false;
  bool has_bad_list_ = false;
  stock::Library library_;
};

const Migration& CurrentMigration() {
  static const Migration kMigration;
  return kMigration;
}

void Log(const Invocation& invocation, const char* server, StatusCode status) {
  if (CurrentLogLevel() != LogLevel::kCalls) {
    Logged(status);
  } else if (status == StatusCode::kSuccess) {
    Say("%s: %s, Success", Describe(invocation).data(), server);
  } else {
    Say("%s: %s, %s: %s", Describe(invocation).data(), server, NameOf(status),
        Describe(LastFailure()).data());
  }
}

}  // namespace

Status FromStock(StatusCode status) {
  if (status != StatusCode::kSuccess) return Fail(status, "stock CLBlast", Reason::kCallFailed);
  return {};
}

Result<void*> StockFunctionInUse(std::string_view name) {
  if (!CurrentMigration().NeedsStock()) return static_cast<void*>(nullptr);
  TRY_ASSIGN(const stock::Library* library, CurrentMigration().Stock());
  return library->Function(name);
}

Status CallStock(const Invocation& invocation, std::span<const Substitute> substitutes, cl_event* event) {
  TRY_ASSIGN(const stock::Library* library, CurrentMigration().Stock());
  if (invocation.queue == nullptr)
    return Fail(StatusCode::kInvalidCommandQueue, "queue", "is a null pointer");
  StockFunction& function = invocation.stock;
  if (function.address == nullptr)
    function.address = library->Routine(invocation.routine.name, invocation.precision);
  if (function.address == nullptr)
    return Fail(StatusCode::kNotImplemented, "stock CLBlast", "lacks this routine");

  // Stock's first calls race with each other while they fill its tables, so they take turns.
  static std::mutex first_calls;
  std::unique_lock lock(first_calls, std::defer_lock);
  if (!function.has_succeeded) lock.lock();
  TRY(FromStock(invocation.call(invocation, function.address, substitutes, event)));
  function.has_succeeded = true;
  return {};
}

StatusCode Dispatch(const Invocation& invocation, cl_event* event) {
  const Migration& migration = CurrentMigration();
  const char* server = "native";
  StatusCode status = StatusCode::kSuccess;
  if (!migration.NeedsStock(invocation.routine)) {
    status = invocation.CallNative(event);
  } else if (migration.Verifies(invocation.routine)) {
    server = "native and verified";
    status = StatusOf(invocation.caller(), [&] { return migration.Stock(); });
    if (status == StatusCode::kSuccess) status = CallAndVerify(invocation, event);
  } else {
    server = "stock";
    status = StatusOf(invocation.caller(), [&] { return CallStock(invocation, {}, event); });
  }
  Log(invocation, server, status);
  return status;
}

}  // namespace clblast
