#include "compare/peer.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <regex>
#include <sstream>

#include "common/timing.hpp"

namespace bench {
namespace {

constexpr const char* kCrashed = "crashed";

size_t PageBytes() { return sysconf(_SC_PAGESIZE); }

// If the other end is closed, the next Receive tells.
void Send(int socket, const std::string& text) {
  const std::string line = text + '\n';
  send(socket, line.data(), line.size(), MSG_NOSIGNAL);
}

// Nothing once the other end is closed.
std::optional<std::string> Receive(int socket) {
  std::array<char, 4096> line{};
  const ssize_t length = recv(socket, line.data(), line.size(), 0);
  return length > 0 ? std::optional(std::string(line.data(), length - 1)) : std::nullopt;
}

template <typename Function>
Function* Find(const harness::Library& library, const char* name) {
  return reinterpret_cast<Function*>(library.Symbol(name));
}

std::string VersionIn(const std::string& text) {
  std::smatch version;
  std::regex_search(text, version, std::regex(R"(\d+(\.\d+)+)"));
  return version.str();
}

PeerIdentity Identify(const harness::Library& library, const std::string& path) {
  if (auto* const configuration = Find<const char*()>(library, "openblas_get_config")) {
    return {.name = "OpenBLAS " + VersionIn(configuration()),
            .kernels = Find<const char*()>(library, "openblas_get_corename")()};
  }
  if (auto* const version = Find<const char*()>(library, "bli_info_get_version_str")) {
    Find<void()>(library, "bli_init")();
    const int architecture = Find<int()>(library, "bli_arch_query_id")();
    return {.name = std::string("BLIS ") + version(),
            .kernels = Find<const char*(int)>(library, "bli_arch_string")(architecture)};
  }
  if (auto* const describe = Find<void(char*, int)>(library, "MKL_Get_Version_String")) {
    std::array<char, 256> text{};
    describe(text.data(), text.size() - 1);
    return {.name = "MKL " + VersionIn(text.data()), .kernels = ""};
  }
  return {.name = std::filesystem::path(path).filename(), .kernels = ""};
}

std::string Encode(const PeerTask& task) {
  std::ostringstream words;
  words << static_cast<int>(task.way);
  for (const char* operand : task.operands) words << ' ' << reinterpret_cast<std::uintptr_t>(operand);
  words << ' ' << task.problem;
  return words.str();
}

PeerTask Decode(std::istream& words) {
  PeerTask task{};
  int way = 0;
  words >> way;
  task.way = static_cast<Way>(way);
  for (char*& operand : task.operands) {
    std::uintptr_t address = 0;
    words >> address;
    operand = reinterpret_cast<char*>(address);  // NOLINT(performance-no-int-to-ptr): it is shared.
  }
  std::getline(words, task.problem, '\0');
  return task;
}

// A library may load its kernels only at its first call.
void FinishLoading(const harness::Library& library) {
  const harness::Problem problem = harness::ParseProblem("sgemm n=1");
  harness::Random random;
  harness::Data data = MakeData(problem, random);
  if (std::optional<harness::BoundCall> call = library.BindCblas(problem, data)) (*call)();
}

// The worker's side: it names itself, and then answers each "bind" and "run".
void Serve(int socket, const std::string& path) {
  const harness::Library library(path);
  if (library.Symbol("cblas_sgemm") == nullptr) throw std::runtime_error(path + " is no CBLAS library");
  const PeerIdentity identity = Identify(library, path);
  FinishLoading(library);
  Send(socket, std::to_string(getpid()));
  Send(socket, identity.name);
  Send(socket, identity.kernels);
  std::optional<harness::BoundCall> call;
  while (const std::optional<std::string> line = Receive(socket)) {
    std::istringstream words(*line);
    std::string request;
    words >> request;
    std::ostringstream answer;
    if (request == "bind") {
      const PeerTask task = Decode(words);
      call = BindOnHost(library, harness::ParseProblem(task.problem), task.operands, task.way);
      answer << call.has_value();
    } else if (size_t calls = 0; call && words >> calls) {
      answer << TimeCalls(calls, *call);
    } else {
      continue;  // It was meant for a worker that has been ended since.
    }
    Send(socket, answer.str());
  }
}

// A stopped process could not notice that the benchmark has ended.
void EndWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

[[noreturn]] void Work(int socket, const std::string& path) {
  EndWithParent();
  try {
    Serve(socket, path);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  _exit(0);
}

[[noreturn]] void KeepWorker(int socket, const std::string& path, const Settings& settings) {
  EndWithParent();
  for (const auto& [name, value] : settings) setenv(name.c_str(), value.c_str(), 1);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  // A BLAS prints its complaints there, and they would land among the tables.
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  for (int status = 0;; Send(socket, kCrashed)) {
    const pid_t worker = fork();
    if (worker == 0) Work(socket, path);
    if (worker < 0 || waitpid(worker, &status, 0) < 0 || !WIFSIGNALED(status)) _exit(0);
  }
}

}  // namespace

SharedOperands::SharedOperands()
    : capacity_(sysconf(_SC_PHYS_PAGES) / 2 * PageBytes()),
      first_(static_cast<char*>(mmap(nullptr, capacity_, PROT_READ | PROT_WRITE,
                                     MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (first_ == MAP_FAILED) throw std::runtime_error("cannot map memory for the peers");
}

harness::HostPointers SharedOperands::Place(const harness::Data& data) const {
  harness::HostPointers pointers{};
  size_t used = 0;
  for (size_t slot = 0; slot < data.size(); ++slot) {
    const std::vector<char>& bytes = data[slot].bytes;
    if (bytes.size() > capacity_ - used)
      throw std::runtime_error("the operands take over half of the memory");
    pointers[slot] = first_ + used;
    std::ranges::copy(bytes, pointers[slot]);
    used += (bytes.size() + PageBytes() - 1) / PageBytes() * PageBytes();
  }
  return pointers;
}

Peer::Peer(std::string path, Settings settings) : path_(std::move(path)), settings_(std::move(settings)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0 || (keeper_ = fork()) < 0)
    throw std::runtime_error("cannot start a process for " + path_);
  if (keeper_ == 0) KeepWorker(ends[1], path_, settings_);
  close(ends[1]);
  socket_ = ends[0];
  Greet();
  label = identity_.name;
  Stop();
}

Peer::~Peer() {
  kill(keeper_, SIGKILL);
  waitpid(keeper_, nullptr, 0);
  close(socket_);
}

bool Peer::Bind(const PeerTask& task) {
  kill(worker_, SIGCONT);
  Send(socket_, "bind " + Encode(task));
  return Answer() == "1";
}

double Peer::Run(size_t calls, std::optional<double> patience) {
  constexpr double kMillisecondsPerSecond = 1000;
  Send(socket_, "run " + std::to_string(calls));
  pollfd answer{.fd = socket_, .events = POLLIN, .revents = 0};
  if (!patience || poll(&answer, 1, static_cast<int>(*patience * kMillisecondsPerSecond)) != 0)
    return std::stod(Answer());
  kill(worker_, SIGKILL);
  // Its answer may have come in the meantime.
  while (Hear() != kCrashed) continue;
  Greet();
  return INFINITY;
}

void Peer::Stop() const { kill(worker_, SIGSTOP); }

void Peer::Greet() {
  const std::string id = Hear();
  if (id == kCrashed) throw std::runtime_error(path_ + " crashed as it was loaded");
  worker_ = std::stoi(id);
  identity_.name = Hear();
  identity_.kernels = Hear();
}

std::string Peer::Answer() {
  std::string answer = Hear();
  if (answer != kCrashed) return answer;
  Greet();
  throw PeerCrash(label + " crashed");
}

std::string Peer::Hear() const {
  std::optional<std::string> line = Receive(socket_);
  if (!line) throw std::runtime_error("cannot use " + path_ + " as a peer");
  return *line;
}

}  // namespace bench
