#include <CLI/CLI.hpp>
#include <iostream>

#include "studies/study.hpp"

int main(int argc, char** argv) try {
  const std::map<std::string, void (*)()> studies{{"exceptions", bench::StudyExceptions},
                                                  {"inlining", bench::StudyInlining},
                                                  {"handles", bench::StudyHandles},
                                                  {"marshalling", bench::StudyMarshalling},
                                                  {"shapes", bench::StudyShapes}};
  std::vector<std::string> names{"exceptions", "inlining", "handles", "marshalling", "shapes"};
  CLI::App app(
      "Measures what each host-side technique is worth. Times are medians, ± half the interquartile range.");
  app.add_option("study", names, "The studies to run; all by default")->check(CLI::IsMember(studies));
  CLI11_PARSE(app, argc, argv);
  for (const std::string& name : names) {
    std::cout << "\n## " << name << "\n\n" << std::flush;
    studies.at(name)();
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "benchmark-studies: " << error.what() << '\n';
  return 2;
}
