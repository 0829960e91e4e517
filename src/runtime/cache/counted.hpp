// Shared ownership that a thread can join without a lock.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "core/immortal.hpp"

namespace clblast {

// Like shared_ptr, but the count lies in a slot that is reused and never freed. So a slot may be published as
// a plain pointer, and tried by a thread that cannot know whether its object still lives.
template <typename T>
class Counted {
 public:
  struct Slot {
    std::atomic<size_t> owners = 0;
    T* object = nullptr;
    Slot* next_free = nullptr;
  };

  Counted() = default;
  // It may throw std::bad_alloc.
  explicit Counted(std::unique_ptr<T> object) : slot_(TakeSlot()) {
    slot_->object = object.release();
    slot_->owners.store(1, std::memory_order_release);
  }
  Counted(const Counted& other) : slot_(other.slot_) {
    if (slot_ != nullptr) slot_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Counted(Counted&& other) noexcept : slot_(std::exchange(other.slot_, nullptr)) {}
  Counted& operator=(Counted other) noexcept {
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~Counted() {
    if (slot_ != nullptr && slot_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) [[unlikely]]
      Free(slot_);
  }

  // Of whatever object is in the slot now, which may be a later one than was published. Empty if there is
  // none.
  static Counted TryJoin(Slot& slot) {
    Counted joined;
    size_t owners = slot.owners.load(std::memory_order_relaxed);
    while (owners > 0 && !slot.owners.compare_exchange_weak(owners, owners + 1, std::memory_order_acquire)) {
    }
    if (owners > 0) joined.slot_ = &slot;
    return joined;
  }

  [[nodiscard]] Slot* slot() const { return slot_; }
  explicit operator bool() const { return slot_ != nullptr; }
  T& operator*() const { return *slot_->object; }
  T* operator->() const { return slot_->object; }

 private:
  struct FreeSlots {
    std::mutex mutex;
    Slot* first = nullptr;
  };

  static Slot* TakeSlot() {
    const std::lock_guard lock(free_slots->mutex);
    if (free_slots->first == nullptr) return new Slot;
    return std::exchange(free_slots->first, free_slots->first->next_free);
  }

  [[gnu::noinline]] static void Free(Slot* slot) {
    delete slot->object;
    const std::lock_guard lock(free_slots->mutex);
    slot->next_free = std::exchange(free_slots->first, slot);
  }

  static inline Immortal<FreeSlots> free_slots;

  Slot* slot_ = nullptr;
};

}  // namespace clblast
