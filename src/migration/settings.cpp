#include "migration/settings.hpp"

#include "migration/level_list.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

constexpr size_t kLongestList = 1000;

class Migration {
 public:
  Migration() {
    ReadList("CLBLAST_STOCK_LEVELS", CLBLAST_DEFAULT_STOCK_LEVELS, stock_levels_);
    ReadList("CLBLAST_VERIFY_LEVELS", "", verify_levels_);
    is_in_use_ = !IsEmptyList(stock_levels_.data()) || !IsEmptyList(verify_levels_.data());
    if (is_in_use_ && !has_bad_list_) LoadStock();
    if (HasProblem()) Say("%s", problem_.data());
  }

  [[nodiscard]] Server ServerOf(const Routine& routine) const {
    const auto is_in = [&](const TextBuffer& list) {
      return Lists(list.data(), static_cast<char>(routine.level), routine.name);
    };
    if (is_in(verify_levels_)) return Server::kNativeAndVerified;
    // With a list that cannot be read, any routine may have been meant.
    return has_bad_list_ || is_in(stock_levels_) ? Server::kStock : Server::kNative;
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
    const char* value = EnvironmentVariableEvenIfEmpty(variable);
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

}  // namespace

Server ServerOf(const Routine& routine) { return CurrentMigration().ServerOf(routine); }
bool IsStockInUse() { return CurrentMigration().NeedsStock(); }
Result<const stock::Library*> Stock() { return CurrentMigration().Stock(); }

}  // namespace clblast
