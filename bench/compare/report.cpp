#include "compare/report.hpp"

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

std::string Label(const Report& report, const std::string& contender) {
  return contender == kBaseline ? report.baseline_label : contender;
}

std::string Cell(const Outcome& outcome, const std::string& contender) {
  if (outcome.timings.contains(contender)) return FormatTiming(outcome.timings.at(contender));
  return outcome.mistakes.contains(contender) ? "(see below)" : "";
}

std::string GroupTable(const Report& report, const std::string& group) {
  std::vector<Row> rows;
  std::ranges::copy_if(report.rows, std::back_inserter(rows),
                       [&](const Row& row) { return row.group == group; });
  std::vector<std::string> timed;
  std::ranges::copy_if(kColumns, std::back_inserter(timed), [&](const char* contender) {
    return std::ranges::any_of(rows, [&](const Row& row) { return !Cell(row.outcome, contender).empty(); });
  });
  std::vector<std::string> others = timed;
  std::erase(others, kOurs);

  std::vector<std::vector<std::string>> table{{group}};
  for (const std::string& contender : timed) table.back().push_back(Label(report, contender));
  for (const std::string& contender : others) table.back().push_back("vs " + Label(report, contender));
  std::string notes;
  for (const Row& row : rows) {
    table.push_back({row.name});
    for (const std::string& contender : timed) table.back().push_back(Cell(row.outcome, contender));
    for (const std::string& contender : others) table.back().push_back(FormatGain(row.Gain(contender)));
    if (!row.outcome.skipped_because.empty())
      notes += "- Skipped " + row.name + ": " + row.outcome.skipped_because + "\n";
    for (const auto& [contender, mistake] : row.outcome.mistakes) {
      notes += "- Not timed: " + Label(report, contender) + " on " + row.name + ": " + mistake + "\n";
    }
  }
  if (rows.size() > 1) {
    table.emplace_back(1 + timed.size()).front() = "geometric mean";
    for (const std::string& contender : others)
      table.back().push_back(FormatGain(report.MeanGain(group, contender)));
  }
  return FormatTable(table) + (notes.empty() ? "" : "\n" + notes);
}

}  // namespace

std::optional<double> Row::Gain(const std::string& contender) const {
  if (!outcome.timings.contains(contender) || !outcome.timings.contains(kOurs)) return std::nullopt;
  return outcome.timings.at(contender).seconds / outcome.timings.at(kOurs).seconds;
}

std::vector<std::string> Report::Groups() const {
  std::vector<std::string> groups;
  for (const Row& row : rows) {
    if (groups.empty() || groups.back() != row.group) groups.push_back(row.group);
  }
  return groups;
}

std::optional<double> Report::MeanGain(const std::string& group, const std::string& contender) const {
  double logarithms = 0;
  int count = 0;
  for (const Row& row : rows) {
    const std::optional<double> gain = row.Gain(contender);
    if (row.group != group || !gain) continue;
    logarithms += std::log(*gain);
    ++count;
  }
  return count == 0 ? std::nullopt : std::optional(std::exp(logarithms / count));
}

std::string FormatGain(std::optional<double> gain) {
  if (!gain) return "";
  std::ostringstream text;
  text << std::fixed << std::setprecision((*gain < 10 ? 1 : 0) + (*gain < 100 ? 1 : 0)) << *gain << "×";
  return text.str();
}

std::string AsTables(const Report& report) {
  std::string text = "Device: " + report.device +
                     "\nTimes are medians for one call, ± half the interquartile range. \"vs X\" is X's time "
                     "over ours: above 1, ours is faster.\n";
  for (const std::string& group : report.Groups()) text += "\n" + GroupTable(report, group);
  return text;
}

std::string AsJson(const Report& report) {
  nlohmann::ordered_json json{
      {"device", report.device}, {"libraries", report.libraries}, {"cases", nlohmann::json::array()}};
  for (const Row& row : report.rows) {
    nlohmann::ordered_json entry{{"group", row.group}, {"name", row.name}};
    for (const auto& [contender, timing] : row.outcome.timings)
      entry["timings"][contender] = {{"seconds", timing.seconds}, {"spread", timing.spread}};
    for (const auto& [contender, mistake] : row.outcome.mistakes) entry["mistakes"][contender] = mistake;
    if (!row.outcome.skipped_because.empty()) entry["skipped"] = row.outcome.skipped_because;
    json["cases"].push_back(entry);
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace bench
