#include "compare/peer_field.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr const char* kCrash = "it crashed";

}  // namespace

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
  std::erase_if(entrants_, [&](const auto& entrant) {
    const std::string& name = entrant.first;
    if (std::isinf(seconds[name])) return true;
    // The first try can be unlucky.
    return !FinishesWithin(name, patience_for_all) && !FinishesWithin(name, patience_for_all);
  });
}

bool PeerField::FinishesWithin(const std::string& name, double seconds) {
  Wake(name, workload_);
  const bool finishes = std::isfinite(Run(name, 1, seconds));
  entrants_.at(name).peer->Stop();
  return finishes;
}

// Checks a first call, and returns the least time of that and the repeats; infinity if it fails or is too
// slow.
double PeerField::Try(const std::string& name, const Workload& workload, size_t repeats,
                      std::optional<double> patience) {
  workload.Restore(operands_);
  Wake(name, workload);
  double latest = Run(name, 1, patience);
  if (const auto mistake = std::isfinite(latest) ? workload.MistakeIn(operands_) : std::nullopt)
    outcome_.mistakes[name] = *mistake;
  double least = latest;
  for (size_t i = 0; i < repeats && std::isfinite(latest); ++i) {
    latest = Run(name, 1, patience);
    least = std::min(least, latest);
  }
  entrants_.at(name).peer->Stop();
  return outcome_.mistakes.contains(name) ? INFINITY : least;
}

void PeerField::Wake(const std::string& name, const Workload& workload) const {
  const auto& [peer, way] = entrants_.at(name);
  if (!peer->Bind({.problem = workload.text, .operands = operands_, .way = way}))
    throw std::runtime_error(name + " has lost a function");
}

// Once it has failed, it takes for ever.
double PeerField::Run(const std::string& name, size_t calls, std::optional<double> patience) {
  try {
    if (!outcome_.mistakes.contains(name)) return entrants_.at(name).peer->Run(calls, patience);
  } catch (const PeerCrash&) {
    outcome_.mistakes[name] = kCrash;
  }
  return INFINITY;
}

std::vector<Contender> PeerField::Contenders() {
  std::vector<Contender> contenders;
  for (const auto& [name, entrant] : entrants_) {
    const auto wake = [this, name = name] {
      workload_.Restore(operands_);
      Wake(name, workload_);
    };
    contenders.push_back({.name = name,
                          .run = [this, name = name](size_t calls) { return Run(name, calls); },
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

bool PeerField::IsBeaten(const std::string& name, size_t turns, const Timings& so_far) const {
  // One turn can be unlucky.
  const double margin = turns == 1 ? 2 : 1.25;
  return entrants_.contains(name) &&
         so_far.at(name).seconds > margin * so_far.at(FastestOf(so_far).value_or(name)).seconds;
}

void PeerField::ChooseFastest() {
  for (const auto& [name, mistake] : outcome_.mistakes) outcome_.timings.erase(name);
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
