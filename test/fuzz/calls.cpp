// libFuzzer steers the hostile calls.
#include <fuzzer/FuzzedDataProvider.h>

#include <iostream>

#include "support/hostile.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  static const harness::Library kLibrary(OURS_FILE);
  static auto* queue = new harness::Queue();
  FuzzedDataProvider input(data, size);
  const auto draw = [&] { return input.ConsumeIntegral<std::uint16_t>(); };
  const auto outcome = TryHostileCall(
      kLibrary, *queue, {clblast::Precision::kSingle, clblast::Precision::kComplexDouble}, draw);
  if (!outcome.violation) return 0;
  std::cerr << outcome.call << ' ' << *outcome.violation << '\n';
  std::abort();
}
