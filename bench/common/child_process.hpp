// Another program, talked to line by line.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bench {

// Changes to the inherited environment. An empty value removes the variable.
using Settings = std::map<std::string, std::string>;

class ChildProcess {
 public:
  // A program that cannot be started is one that says nothing.
  ChildProcess(std::vector<std::string> command, const Settings& settings);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Ends its input, and waits for it.
  ~ChildProcess();

  void Tell(size_t number) const;
  // Nothing if it has ended, or printed something else.
  [[nodiscard]] std::optional<double> ReadNumber() const;

 private:
  pid_t id_ = 0;
  std::FILE* input_ = nullptr;
  std::FILE* output_ = nullptr;
};

}  // namespace bench
