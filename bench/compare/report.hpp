// The results as a table, as JSON and as a chart.
#pragma once

#include "compare/suite.hpp"

namespace bench {

struct Report {
  std::string device;
  std::string baseline_label;
  // How the run was made, as a subject and its description: the command, each library and its settings.
  std::vector<std::pair<std::string, std::string>> conditions;
  std::vector<Row> rows;  // Rows of one group are adjacent.

  [[nodiscard]] std::string Label(const std::string& contender) const;
  [[nodiscard]] std::vector<std::string> Groups() const;
  // Of the cases that count.
  [[nodiscard]] std::vector<double> Gains(const std::string& group, const std::string& contender) const;
  // Those over which any group has gains, in the order of the columns.
  [[nodiscard]] std::vector<std::string> Rivals() const;
};

// With no rows yet.
Report StartReport(const Setup& setup, const std::vector<std::string>& arguments);

std::string FormatGain(std::optional<double> gain);
// The median and, if there are several, the range.
std::string FormatGains(const std::vector<double>& gains);

std::string AsTables(const Report& report);
std::string AsJson(const Report& report);
std::string AsChart(const Report& report);

}  // namespace bench
