#include "platform/signals.hpp"

#include <csignal>

#ifdef __ELF__

#include <pthread.h>

#include "platform/elf.hpp"

namespace clblast::platform {
namespace {

// LLVM installs its handlers at its first compilation, however long ago it was loaded.
bool IsDrivers(const struct sigaction& action, size_t earlier_files) {
  bool is_drivers = false;
  VisitLoadedFiles([&](size_t number, const dl_phdr_info& file) {
    if (!Holds(file, reinterpret_cast<std::uintptr_t>(action.sa_handler))) return;
    is_drivers = number >= earlier_files || UseOf(file, "LLVMContextCreate") == SymbolUse::kDefines ||
                 UseOf(file, "clGetExtensionFunctionAddress") == SymbolUse::kDefines;
  });
  return is_drivers;
}

}  // namespace

KeptSignalHandlers::KeptSignalHandlers()
    : earlier_files_(VisitLoadedFiles([](size_t /*number*/, const dl_phdr_info& /*file*/) {})) {
  for (int number = 1; number < NSIG; ++number) sigaction(number, nullptr, &actions_[number]);
  sigaltstack(nullptr, &stack_);
}

KeptSignalHandlers::~KeptSignalHandlers() {
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction now {};
    const bool has_changed =
        sigaction(number, nullptr, &now) == 0 && now.sa_handler != actions_[number].sa_handler;
    if (has_changed && IsDrivers(now, earlier_files_)) sigaction(number, &actions_[number], nullptr);
  }
  sigaltstack(&stack_, nullptr);
}

BlockedSignals::BlockedSignals(Signals which) {
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  if (which == Signals::kAll) sigfillset(&blocked);
  // These come from the thread's own instructions, and kill the process if they are blocked.
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &earlier_);
}

BlockedSignals::~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }

bool DiscardsChildren() {
  struct sigaction action {};
  sigaction(SIGCHLD, nullptr, &action);
  return action.sa_handler == SIG_IGN || (action.sa_flags & SA_NOCLDWAIT) != 0;
}

}  // namespace clblast::platform

#endif
