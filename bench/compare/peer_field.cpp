#include "compare/peer_field.hpp"

#include <cmath>

namespace bench {

PeerField::PeerField(const Setup& setup, const Workload& workload, const std::vector<Way>& ways,
                     Outcome& outcome)
    : workload_(workload), outcome_(outcome) {
  for (const auto& peer : setup.peers) {
    for (const Way way : ways) {
      if (peer->Bind({.problem = workload.text, .operands = {}, .way = way}))
        entrants_[peer->label + (way == Way::kOneCall ? "" : ", " + NameOf(way))] = {.peer = peer.get(),
                                                                                     .way = way};
      peer->Stop();
    }
  }
  if (entrants_.empty()) return;
  if (workload.problem.routine->IsBatch()) {
    KeepThoseFitForBatch(setup);
  } else {
    operands_ = setup.shared.Place(workload.before);
  }
}

// One way may take a thousand times as long as another, or crash, so all try a small batch first.
void PeerField::KeepThoseFitForBatch(const Setup& setup) {
  constexpr size_t kFraction = 32;
  constexpr size_t kLeastItems = 8;
  constexpr size_t kRepeats = 3;
  constexpr double kMargin = 4;
  constexpr double kSecondsToWakeThreads = 1e-3;
  constexpr double kLeastPatience = 0.02;
  const size_t all = workload_.problem.items();
  const size_t items = std::min(all, std::max(kLeastItems, all / kFraction));
  const double start = Now();
  const Workload part(workload_.text + " batch_count=" + std::to_string(items), setup.judge);
  // That took longer than computing it should.
  const double patience = kLeastPatience + Now() - start;
  operands_ = setup.shared.Place(part.before);
  std::map<std::string, double> seconds;
  double best = INFINITY;
  for (const auto& [name, entrant] : entrants_) {
    seconds[name] = Try(name, part, kRepeats, patience);
    best = std::min(best, seconds[name]);
  }
  operands_ = setup.shared.Place(workload_.before);
  const double patience_for_all =
      kLeastPatience + kMargin * best * static_cast<double>(all) / static_cast<double>(items);
  std::erase_if(entrants_, [&](const auto& named) {
    const auto& [peer, way] = named.second;
    if (seconds[named.first] >= kMargin * best + kSecondsToWakeThreads) return true;
    (void)peer->Bind({.problem = workload_.text, .operands = operands_, .way = way});
    const bool is_too_slow = std::isinf(peer->Run(1, patience_for_all));
    peer->Stop();
    return is_too_slow;
  });
}

// Checks a first call, and returns the least time of that and the repeats; infinity if it fails or is too
// slow.
double PeerField::Try(const std::string& name, const Workload& workload, size_t repeats,
                      std::optional<double> patience) {
  const auto& [peer, way] = entrants_.at(name);
  workload.Restore(operands_);
  std::optional<std::string> mistake;
  double seconds = 0;
  try {
    (void)peer->Bind({.problem = workload.text, .operands = operands_, .way = way});
    double latest = seconds = peer->Run(1, patience);
    if (std::isfinite(latest)) mistake = workload.MistakeIn(operands_);
    for (size_t i = 0; i < repeats && std::isfinite(latest); ++i) {
      latest = peer->Run(1, patience);
      seconds = std::min(seconds, latest);
    }
  } catch (const PeerCrash&) {
    mistake = "it crashed";
  }
  peer->Stop();
  if (!mistake) return seconds;
  outcome_.mistakes[name] = *mistake;
  return INFINITY;
}

std::vector<Contender> PeerField::Contenders() const {
  std::vector<Contender> contenders;
  for (const auto& [name, entrant] : entrants_) {
    const auto wake = [this, entrant = entrant] {
      workload_.Restore(operands_);
      (void)entrant.peer->Bind({.problem = workload_.text, .operands = operands_, .way = entrant.way});
    };
    contenders.push_back({.name = name,
                          .run = [peer = entrant.peer](size_t calls) { return peer->Run(calls); },
                          .prepare = wake,
                          .finish = [peer = entrant.peer] { peer->Stop(); }});
  }
  return contenders;
}

std::optional<std::string> PeerField::FastestOf(const Timings& timings) const {
  std::optional<std::string> fastest;
  for (const auto& [name, timing] : timings) {
    if (entrants_.contains(name) && (!fastest || timing.seconds < timings.at(*fastest).seconds))
      fastest = name;
  }
  return fastest;
}

bool PeerField::IsBeaten(const std::string& name, const Timings& so_far) const {
  constexpr double kMargin = 1.25;
  return entrants_.contains(name) &&
         so_far.at(name).seconds > kMargin * so_far.at(FastestOf(so_far).value_or(name)).seconds;
}

void PeerField::ChooseFastest() {
  while (const std::optional<std::string> name = FastestOf(outcome_.timings)) {
    if (std::isfinite(Try(*name, workload_, /*repeats=*/0, /*patience=*/std::nullopt))) {
      outcome_.fastest_peer = *name;
      outcome_.timings[kPeer] = outcome_.timings.at(*name);
      return;
    }
    outcome_.timings.erase(*name);
  }
}

}  // namespace bench
