// What each peer needs in order to use the whole processor.
#include <sched.h>

#include <algorithm>
#include <iostream>

#include "compare/peer.hpp"

namespace bench {
namespace {

struct Processor {
  bool has_avx2 = false;
  bool has_avx512 = false;
  bool is_amd = false;
};

Processor ThisProcessor() {
#ifdef __x86_64__
  return {.has_avx2 = __builtin_cpu_supports("avx2") != 0,
          .has_avx512 = __builtin_cpu_supports("avx512vl") != 0,
          .is_amd = __builtin_cpu_is("amd") != 0};
#else
  return {};
#endif
}

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool IsSet(const char* variable) { return std::getenv(variable) != nullptr; }

// An OpenBLAS that is older than the processor falls back to narrower vectors.
std::vector<Settings> OpenBlasSettings(const std::string& kernels) {
  const Processor processor = ThisProcessor();
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, kernels) > 0;
  };
  std::string better;
  if (processor.has_avx512 && !is_among({"SkylakeX", "Cooperlake", "SapphireRapids"})) better = "SkylakeX";
  if (!processor.has_avx512 && processor.has_avx2 && is_among({"Prescott", "Barcelona"})) better = "Haswell";
  if (better.empty()) return {Settings()};
  if (!IsSet("OPENBLAS_CORETYPE")) return {Settings{{"OPENBLAS_CORETYPE", better}}};
  std::cerr << "Your OPENBLAS_CORETYPE keeps OpenBLAS to its " << kernels
            << " kernels, though this processor runs " << better << "'s.\n";
  return {Settings()};
}

// BLIS uses plain C on a processor that it does not know. Its AVX-512 kernels lack the path for small
// products that its AVX2 ones have, so both take part. It uses one thread unless it is told otherwise, and
// may start the others anew for every call, so it also takes part with one.
std::vector<Settings> BlisSettings(const std::string& kernels) {
  const Processor processor = ThisProcessor();
  std::vector<Settings> all{Settings()};
  if (kernels == "generic" && processor.has_avx2 && !IsSet("BLIS_ARCH_TYPE")) {
    all.front()["BLIS_ARCH_TYPE"] = processor.is_amd ? "zen3" : "haswell";
    if (processor.has_avx512) all.push_back({{"BLIS_ARCH_TYPE", "skx"}});
  }
  if (IsSet("BLIS_NUM_THREADS") || IsSet("OMP_NUM_THREADS")) return all;
  const Settings alone = all.front();
  for (Settings& settings : all) settings["BLIS_NUM_THREADS"] = std::to_string(UsableCores());
  all.push_back(alone);
  return all;
}

std::vector<Settings> SettingsFor(const PeerIdentity& as_it_comes) {
  if (as_it_comes.name.starts_with("OpenBLAS ")) return OpenBlasSettings(as_it_comes.kernels);
  if (as_it_comes.name.starts_with("BLIS ")) return BlisSettings(as_it_comes.kernels);
  return {Settings()};
}

}  // namespace

std::vector<std::unique_ptr<Peer>> StartPeers(const std::vector<std::string>& paths) {
  std::vector<std::unique_ptr<Peer>> peers;
  std::map<std::string, int> uses;
  for (const std::string& path : paths) {
    const std::vector<Settings> choices = SettingsFor(Peer(path, {}).identity());
    for (const Settings& settings : choices) {
      Peer& peer = *peers.emplace_back(std::make_unique<Peer>(path, settings));
      for (const auto& [name, value] : choices.size() > 1 ? settings : Settings())
        peer.label += name == "BLIS_NUM_THREADS" ? " threaded" : " " + value;
      if (const int use = ++uses[peer.label]; use > 1) peer.label += " #" + std::to_string(use);
    }
  }
  return peers;
}

}  // namespace bench
