#include "common/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers have it.

namespace bench {
namespace {

struct Pipe {
  int reader, writer;
};

// Later children must not inherit an end, or this one would never see its input end.
Pipe MakePipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return {.reader = ends[0], .writer = ends[1]};
}

std::vector<std::string> EnvironmentWith(const Settings& settings) {
  std::vector<std::string> entries;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    if (!settings.contains(entry.substr(0, entry.find('=')))) entries.push_back(entry);
  }
  for (const auto& [name, value] : settings) {
    if (!value.empty()) entries.push_back(name + '=' += value);
  }
  return entries;
}

std::vector<char*> Pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, const Settings& settings) {
  // A child that has died is noticed by its silence.
  std::signal(SIGPIPE, SIG_IGN);
  const Pipe input = MakePipe();
  const Pipe output = MakePipe();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.reader, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer, STDOUT_FILENO);
  std::vector<std::string> environment = EnvironmentWith(settings);
  if (posix_spawnp(&id_, command[0].c_str(), &actions, nullptr, Pointers(command).data(),
                   Pointers(environment).data()) != 0)
    id_ = 0;
  posix_spawn_file_actions_destroy(&actions);
  close(input.reader);
  close(output.writer);
  input_ = fdopen(input.writer, "w");
  output_ = fdopen(output.reader, "r");
}

ChildProcess::~ChildProcess() {
  std::fclose(input_);
  std::fclose(output_);
  if (id_ != 0) waitpid(id_, nullptr, 0);
}

void ChildProcess::Tell(size_t number) const {
  std::fprintf(input_, "%zu\n", number);
  std::fflush(input_);
}

std::optional<double> ChildProcess::ReadNumber() const {
  double number = 0;
  return std::fscanf(output_, "%lf", &number) == 1 ? std::optional(number) : std::nullopt;
}

}  // namespace bench
