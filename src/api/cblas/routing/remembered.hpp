#pragma once

#include <atomic>

namespace clblast::cblas {

// A value that is worked out at its first use. Threads that race all work it out, and none waits: a
// function's static would hang a child that was forked meanwhile, and could deadlock with the lock of the
// library loader.
template <typename T>
class Remembered {
 public:
  [[nodiscard]] const T* IfKnown() const {
    return state_.load(std::memory_order_acquire) == State::kKnown ? &value_ : nullptr;
  }

  template <typename Make>
  T Get(const Make& make) {
    if (const T* known = IfKnown()) return *known;
    const T made = make();
    State expected = State::kUnknown;
    if (state_.compare_exchange_strong(expected, State::kBeingStored)) {
      value_ = made;
      state_.store(State::kKnown, std::memory_order_release);
    }
    return made;
  }

 private:
  enum class State { kUnknown, kBeingStored, kKnown };

  std::atomic<State> state_ = State::kUnknown;
  T value_{};
};

}  // namespace clblast::cblas
