// The cases of benchmark-compare, and what running one gives.
#pragma once

#include <optional>

#include "common/child_process.hpp"
#include "common/timing.hpp"
#include "compare/peer.hpp"

namespace bench {

// The contenders' names, in the order of the table's columns.
inline constexpr const char* kBaseline = "baseline";
inline constexpr const char* kThrowing = "throwing";
inline constexpr const char* kOurs = "ours";
inline constexpr const char* kInFloat = "ours in float";
inline constexpr const char* kOnBuffers = "ours on buffers";
inline constexpr const char* kBare = "bare launch";
inline constexpr const char* kPeer = "fastest peer";
inline constexpr const char* kOpenBlas = "OpenBLAS";
inline constexpr const char* kReferenceBlas = "reference BLAS";
inline constexpr std::array kColumns{kBaseline, kThrowing, kOurs,     kInFloat,      kOnBuffers,
                                     kBare,     kPeer,     kOpenBlas, kReferenceBlas};

// The kernels that this thread has enqueued, through any library.
inline thread_local size_t launches = 0;

struct Build {
  std::string name;
  std::string path;
  harness::Library library;
};

struct Setup {
  SharedOperands shared;
  std::vector<std::unique_ptr<Peer>> peers;
  Settings inherited;         // The user's variables that a library or the driver may read.
  Settings made;              // By the benchmark, in its own process.
  std::vector<Build> builds;  // Ours is the last.
  harness::Library judge;     // The CBLAS that gives the expected results.
  Schedule schedule;
  harness::Queue queue;
};

struct Lineup {
  std::string ours = OURS_FILE;
  std::string baseline = STOCK_CLBLAST_FILE;
  std::vector<std::string> peers;  // If there is none, the system's OpenBLAS.
  std::vector<std::string> without;
};

Setup LoadContenders(const Lineup& lineup, const Schedule& schedule);
harness::Library LoadJudge();

// Our libraries read their environment once, at their first call, so other settings need a copy of the file.
harness::Library LoadCopy(const std::string& path, const Settings& settings,
                          const std::function<void(const harness::Library&)>& first_call);

// Such calls are short and, beside the driver's threads, noisy, so they take many short turns.
inline Schedule ForHostTime(const Schedule& usual) {
  return {.rounds = 3 * usual.rounds * usual.samples_per_turn,
          .sample_seconds = usual.sample_seconds / 2,
          .warm_up_seconds = 0};
}

struct Outcome {
  Timings timings;
  std::map<std::string, std::string> mistakes;  // A contender that is wrong is not timed.
  std::string skipped_because = {};
  std::string fastest_peer = {};  // Its timing is there under kPeer too.
};

inline Outcome Skipped(const std::string& cause) {
  return {.timings = {}, .mistakes = {}, .skipped_because = cause};
}

struct Case {
  std::string group;
  std::string name;
  std::function<Outcome(Setup&)> measure;
  // Whether it counts in the summary. A step of a sequence does not, nor a case repeated through another
  // interface.
  bool counts = true;
};

struct Row {
  std::string group;
  std::string name;
  Outcome outcome;
  bool counts = true;

  // How many times faster ours is than that contender.
  [[nodiscard]] std::optional<double> Gain(const std::string& contender) const;
};

enum class Metric {
  kHostTime,      // Enqueuing alone,
  kHeldHostTime,  // and that while the queue is held.
  kCompletion,    // Each call is waited for.
  kThroughput,    // Calls are queued back to back, and waited for once.
  kBurst,         // A few calls are queued and waited for, after a pause.
};

enum class Api { kCpp, kC, kExpected, kCblas };

struct Manner {
  Metric metric;
  Api api = Api::kCpp;
  std::optional<std::vector<Way>> ways = std::nullopt;  // If given, the peers may take only these.
};

// `problem` is as harness::ParseProblem reads it. One of mixed types is also timed in float, as are the
// peers, and one on pointers also on buffers. To a baseline that lacks groups, a group is a call for each
// item.
Case ProblemCase(const std::string& group, const std::string& problem, const Manner& manner);
inline Case ProblemCase(const std::string& group, const std::string& problem, Metric metric) {
  return ProblemCase(group, problem, {.metric = metric});
}

// Calls made through their real C++ types, since libffi would cost as much as some of them.
std::vector<Case> RefusedCases();
std::vector<Case> AcceptedCases(bool is_held);

// Each build runs in a child process with an empty kernel cache; the child runs FirstCalls.
std::vector<Case> FirstCallCases();
int FirstCalls(const std::string& library, const std::vector<std::string>& problems);

std::vector<Case> MigrationCases();

// A product. Its overrides cannot be undone, so only others like it may follow it.
Case TunedStockCase(const std::string& problem);

std::vector<Case> HeadlineCases(unsigned seed);
std::vector<Case> NativeCases(unsigned seed);
std::vector<Case> DefaultCases();
std::vector<Case> WideCases();
std::vector<Case> ShapeCases();
std::vector<Case> CblasCases();
std::vector<Case> SweepCases(unsigned seed);

}  // namespace bench
