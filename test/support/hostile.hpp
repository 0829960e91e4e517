// Calls with hostile arguments, for the seeded test and for the fuzzer.
#pragma once

#include <functional>

#include "harness/queue.hpp"

namespace harness {

struct HostileOutcome {
  std::string call;
  Interface interface;
  clblast::StatusCode status;
  std::optional<std::string> violation;
};

// Takes a small valid call and spoils a few of its sizes, offsets, steps, enums and handles, as `draw`
// directs. It must then be refused with every buffer untouched, or else stay inside its output buffers.
// Half of the calls go through clblast_expected_c.h, some of those on pointers or with mixed types.
HostileOutcome TryHostileCall(const Library& library, Queue& queue, const std::vector<Precision>& precisions,
                              const std::function<std::uint64_t()>& draw);

}  // namespace harness
