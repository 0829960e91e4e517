// Exceptions against expected: the throwing control is the same source with another Result.
#include <elf.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#include "studies/study.hpp"

namespace bench {
namespace {

// Each thread makes `calls` calls, of which this many in a hundred are refused. The rest launch nothing, so
// the driver's threads stay out of the way.
double TimeMix(const AxpyCalls& build, size_t percent, size_t thread_count, size_t calls) {
  const double start = Now();
  {
    std::vector<std::jthread> threads;
    for (size_t t = 0; t < thread_count; ++t) {
      threads.emplace_back([&] {
        for (size_t i = 0; i < 100 * calls; ++i)
          benchmark::DoNotOptimize(i % 100 < percent ? build.Refused() : build.Checked());
      });
    }
  }
  return Now() - start;
}

size_t SectionBytes(const char* path, std::initializer_list<std::string_view> names) {
  std::ostringstream stream;
  stream << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string file = stream.str();
  Elf64_Ehdr header{};
  std::memcpy(&header, file.data(), sizeof header);
  std::vector<Elf64_Shdr> sections(header.e_shnum);
  std::memcpy(sections.data(), &file.at(header.e_shoff), sections.size() * sizeof(Elf64_Shdr));
  size_t bytes = 0;
  for (const Elf64_Shdr& section : sections) {
    if (std::ranges::count(names, &file.at(sections[header.e_shstrndx].sh_offset + section.sh_name)) > 0)
      bytes += section.sh_size;
  }
  return bytes;
}

void PrintFailureRates() {
  Table table{{"per call, on each thread", "throwing", "expected"}};
  for (const size_t thread_count : {1, 2}) {
    for (const size_t percent : {0, 1, 10, 100}) {
      harness::Queue queue;
      const std::array builds{AxpyCalls(THROWING_FILE, queue), AxpyCalls(OURS_FILE, queue)};
      const auto contender = [&](size_t i) {
        return Contender{std::to_string(i),
                         [&, i](size_t calls) { return TimeMix(builds[i], percent, thread_count, calls); }};
      };
      // Long samples, so that starting the threads does not count for much.
      Timings timings = TimeSideBySide({contender(0), contender(1)}, {11, 0.03});
      table.push_back(
          {std::to_string(percent) + "% refused, " + std::to_string(thread_count) + " thread(s)"});
      for (auto& [name, timing] : timings)
        table.back().push_back(FormatTiming({timing.seconds / 100, timing.spread}));
    }
  }
  std::cout << FormatTable(table) << '\n';
}

}  // namespace

void StudyExceptions() {
  harness::Queue queue;
  std::vector<AxpyCalls> builds;
  for (const char* library : {STOCK_CLBLAST_FILE, THROWING_FILE, OURS_FILE})
    builds.emplace_back(library, queue);
  Table calls{{"saxpy n=64, host time", "stock", "throwing", "expected"}};
  AddCallRows(calls, queue, builds);
  std::cout << FormatTable(calls) << '\n';
  PrintFailureRates();

  Table sizes{{"KiB", "throwing", "expected"}, {"code"}, {"unwinding tables"}};
  for (const char* library : {THROWING_FILE, OURS_FILE}) {
    sizes[1].push_back(std::to_string(SectionBytes(library, {".text"}) >> 10));
    sizes[2].push_back(
        std::to_string(SectionBytes(library, {".eh_frame", ".eh_frame_hdr", ".gcc_except_table"}) >> 10));
  }
  std::cout << FormatTable(sizes);
}

}  // namespace bench
