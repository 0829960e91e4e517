// Keeps a driver from changing how the program takes its signals. Only the drivers of ELF systems do so.
#pragma once

#ifdef __ELF__
#include <array>
#include <csignal>
#include <cstddef>
#endif

namespace clblast::platform {

enum class Signals { kAll, kOfChildren };

#ifdef __ELF__

// At its end it puts back each handler that a new library or LLVM has replaced, and this thread's stack for
// handlers. What the program's other threads install meanwhile stays.
class KeptSignalHandlers {
 public:
  KeptSignalHandlers();
  ~KeptSignalHandlers();
  KeptSignalHandlers(const KeptSignalHandlers&) = delete;
  KeptSignalHandlers& operator=(const KeptSignalHandlers&) = delete;

 private:
  std::array<struct sigaction, NSIG> actions_{};
  stack_t stack_{};
  size_t earlier_files_;
};

// Holds signals back from this thread. Threads that it starts meanwhile inherit that, and so never take a
// signal that is meant for the program.
class BlockedSignals {
 public:
  explicit BlockedSignals(Signals which);
  ~BlockedSignals();
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;

 private:
  sigset_t earlier_{};
};

// If so, nobody can wait for a child and learn how it ended.
bool DiscardsChildren();

#else

struct KeptSignalHandlers {};
struct BlockedSignals {
  explicit BlockedSignals(Signals /*which*/) {}
};
inline bool DiscardsChildren() { return false; }

#endif

}  // namespace clblast::platform
