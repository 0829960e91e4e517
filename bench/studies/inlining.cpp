// Forced inlining and link-time optimisation against the compiler's own choice.
#include <iostream>

#include "studies/study.hpp"

namespace bench {

void StudyInlining() {
  harness::Queue queue;
  std::vector<AxpyCalls> builds;
  for (const char* library : {OURS_FILE, LTO_FILE, INLINED_FILE}) builds.emplace_back(library, queue);
  Table host{{"saxpy n=64, host time", "as shipped", "LTO", "LTO, forced inlining"}};
  AddCallRows(host, queue, builds);
  std::cout << FormatTable(host) << '\n';

  // Each context compiles its own kernels, with the attributes renamed by its build options.
  constexpr std::array kOptions{"", "-Dalways_inline=unused -Dnoinline=unused", "-Dnoinline=always_inline"};
  const std::array contexts{harness::MakeContext(), harness::MakeContext(), harness::MakeContext()};
  std::array queues{harness::Queue(contexts[0].get()), harness::Queue(contexts[1].get()),
                    harness::Queue(contexts[2].get())};
  Table kernels{{"kernel helpers, to completion", "as shipped", "compiler's choice", "all inlined"}};
  for (const char* problem : {"sdot n=3000000", "ssymv n=3000", "sgemm n=700"}) {
    std::vector<Contender> contenders;
    for (size_t i = 0; i < kOptions.size(); ++i) {
      setenv("CLBLAST_BUILD_OPTIONS", kOptions[i], 1);
      contenders.push_back(CheckedContender(std::to_string(i), OURS_FILE, problem, queues[i]));
    }
    unsetenv("CLBLAST_BUILD_OPTIONS");
    AddTimedRow(kernels, problem, contenders);
  }
  std::cout << FormatTable(kernels);
}

}  // namespace bench
