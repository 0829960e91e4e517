// The peers of one case: each library in each of its ways, of which only the fastest that is right counts.
#pragma once

#include "compare/suite.hpp"
#include "compare/workload.hpp"

namespace bench {

class PeerField {
 public:
  // Those that fail are noted in the outcome.
  PeerField(const Setup& setup, const Workload& workload, const std::vector<Way>& ways, Outcome& outcome);

  [[nodiscard]] std::vector<Contender> Contenders();
  // Whether this is a peer so far behind another that more turns would change nothing.
  [[nodiscard]] bool IsBeaten(const std::string& name, size_t turns, const Timings& so_far) const;
  // From the outcome's timings.
  void ChooseFastest();

 private:
  struct Entrant {
    Peer* peer;
    Way way;
  };

  void Wake(const std::string& name, const Workload& workload) const;
  double Run(const std::string& name, size_t calls, std::optional<double> patience = std::nullopt);
  bool FinishesWithin(const std::string& name, double seconds);
  void KeepThoseFitForBatch(const Setup& setup);
  double Try(const std::string& name, const Workload& workload, size_t repeats,
             std::optional<double> patience);
  [[nodiscard]] std::optional<std::string> FastestOf(const Timings& timings) const;

  const Workload& workload_;
  Outcome& outcome_;
  harness::HostPointers operands_{};
  std::map<std::string, Entrant> entrants_;
};

}  // namespace bench
