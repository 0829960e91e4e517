// The results as a table, as JSON and as a chart.
#pragma once

#include "compare/suite.hpp"

namespace bench {

struct Report {
  std::string device;
  std::string baseline_label;
  std::map<std::string, std::string> libraries;
  std::vector<Row> rows;  // Rows of one group are adjacent.

  [[nodiscard]] std::vector<std::string> Groups() const;
  // The geometric mean of the gains over that contender.
  [[nodiscard]] std::optional<double> MeanGain(const std::string& group, const std::string& contender) const;
};

std::string FormatGain(std::optional<double> gain);

std::string AsTables(const Report& report);
std::string AsJson(const Report& report);
std::string AsChart(const Report& report);

}  // namespace bench
