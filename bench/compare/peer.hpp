// A host CBLAS library to compare with. Each runs in a process of its own, which is stopped between its
// turns: so its threads may spin as they do for its users, and no two libraries meet in one namespace.
#pragma once

#include <memory>
#include <stdexcept>

#include "common/child_process.hpp"
#include "compare/host_batch.hpp"

namespace bench {

// Memory that this process and all peers see at one address.
class SharedOperands {
 public:
  SharedOperands();

  // Copies each array to the start of a page, in place of whatever was there before.
  [[nodiscard]] harness::HostPointers Place(const harness::Data& data) const;

 private:
  size_t capacity_;
  char* first_;  // Never unmapped.
};

struct PeerTask {
  std::string problem;  // As harness::ParseProblem reads it.
  harness::HostPointers operands;
  Way way;
};

struct PeerIdentity {
  std::string name;     // Such as "OpenBLAS 0.3.34".
  std::string kernels;  // The processor that it takes this one for, if it tells.
};

// The library's process has been started anew when this is thrown.
class PeerCrash : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

class Peer {
 public:
  // This forks, so it must come before any thread is started, and after the SharedOperands.
  Peer(std::string path, Settings settings);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const PeerIdentity& identity() const { return identity_; }

  // Wakes it. False if the library lacks the function.
  [[nodiscard]] bool Bind(const PeerTask& task);
  // Makes the bound call this many times, and returns the seconds that it took: infinity, and the call is no
  // longer bound, if that would be longer than `patience`.
  [[nodiscard]] double Run(size_t calls, std::optional<double> patience = std::nullopt);
  void Stop() const;

  std::string label;  // Its name in the report, which no other peer has.

 private:
  void Greet();
  [[nodiscard]] std::string Answer();
  [[nodiscard]] std::string Hear() const;

  std::string path_;
  Settings settings_;
  PeerIdentity identity_;
  pid_t keeper_ = 0;  // It starts the worker, and another if that crashes.
  pid_t worker_ = 0;
  int socket_ = -1;
};

// Starts each library with the settings that it needs to be at its best, except those that the user has made.
std::vector<std::unique_ptr<Peer>> StartPeers(const std::vector<std::string>& paths);

}  // namespace bench
