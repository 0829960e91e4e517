#include "compare/report.hpp"

#include <cmath>
#include <filesystem>
#include <iomanip>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

std::string FormatRatio(double ratio) {
  std::ostringstream text;
  text << std::fixed << std::setprecision((ratio < 10 ? 1 : 0) + (ratio < 100 ? 1 : 0)) << ratio;
  return text.str();
}

std::string InWords(const Settings& settings) {
  std::string words;
  for (const auto& [name, value] : settings) words += (words.empty() ? "" : " ") + name + '=' += value;
  return words.empty() ? "none" : words;
}

std::string InWords(const Peer& peer) {
  const std::string& kernels = peer.identity().kernels;
  return peer.path() + (kernels.empty() ? "" : ", with its " + kernels + " kernels") +
         "; settings made: " + InWords(peer.settings());
}

std::string InWords(const Schedule& schedule) {
  return std::to_string(schedule.rounds) + " turns of " + std::to_string(schedule.samples_per_turn) +
         " samples of " + FormatSeconds(schedule.sample_seconds) + ", each turn after " +
         FormatSeconds(schedule.warm_up_seconds) + " of untimed calls";
}

std::string AsCommand(const std::vector<std::string>& arguments) {
  std::string command = "benchmark-compare";
  for (const std::string& argument : arguments) {
    const bool needs_quotes = argument.find_first_of(" |()*?^$") != std::string::npos;
    command += needs_quotes ? " '" + argument + "'" : " " + argument;
  }
  return command;
}

// A CLBlast library tells its version only in the name of its file.
std::string VersionOf(const Build& build) {
  const std::string name = std::filesystem::canonical(build.path).filename();
  constexpr std::string_view kBeforeVersion = ".so.";
  const size_t at = name.find(kBeforeVersion);
  return at == std::string::npos ? "unknown" : name.substr(at + kBeforeVersion.size());
}

std::string Cell(const Outcome& outcome, const std::string& contender) {
  if (outcome.timings.contains(contender)) return FormatTiming(outcome.timings.at(contender));
  return outcome.mistakes.contains(contender) ? "(see below)" : "";
}

// A peer that fails tends to fail throughout, so it gets one note.
std::string MistakeNotes(const Report& report, const std::vector<Row>& rows) {
  std::string notes;
  std::map<std::string, size_t> counts;
  for (const Row& row : rows) {
    for (const auto& [contender, mistake] : row.outcome.mistakes) {
      const bool is_peer = std::ranges::count(kColumns, contender) == 0;
      if (is_peer && ++counts[contender] > 1) continue;
      notes += "- Not timed: " + report.Label(contender) + " on " + row.name + ": " + mistake + "\n";
    }
  }
  for (const auto& [peer, count] : counts) {
    if (count > 1) notes += "- " + peer + " failed " + std::to_string(count) + " of these cases.\n";
  }
  return notes;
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
  for (const std::string& contender : timed) table.back().push_back(report.Label(contender));
  for (const std::string& contender : others) table.back().push_back("vs " + report.Label(contender));
  const bool has_peers = std::ranges::count(timed, kPeer) > 0;
  if (has_peers) table.back().emplace_back("which is");
  std::string notes;
  for (const Row& row : rows) {
    table.push_back({row.name});
    for (const std::string& contender : timed) table.back().push_back(Cell(row.outcome, contender));
    for (const std::string& contender : others) table.back().push_back(FormatGain(row.Gain(contender)));
    if (has_peers) table.back().push_back(row.outcome.fastest_peer);
    if (!row.outcome.skipped_because.empty())
      notes += "- Skipped " + row.name + ": " + row.outcome.skipped_because + "\n";
  }
  notes += MistakeNotes(report, rows);
  if (timed.empty()) return notes;
  return FormatTable(table) + (notes.empty() ? "" : "\n" + notes);
}

std::string SummaryTable(const Report& report) {
  const std::vector<std::string> rivals = report.Rivals();
  std::vector<std::vector<std::string>> table{{"Median (range)", "Cases"}};
  for (const std::string& rival : rivals) table.back().push_back("vs " + report.Label(rival));
  for (const std::string& group : report.Groups()) {
    const auto cases =
        std::ranges::count_if(report.rows, [&](const Row& row) { return row.group == group && row.counts; });
    if (std::ranges::all_of(rivals,
                            [&](const std::string& rival) { return report.Gains(group, rival).empty(); }))
      continue;
    table.push_back({group, std::to_string(cases)});
    for (const std::string& rival : rivals) {
      const std::vector<double> gains = report.Gains(group, rival);
      const bool lacks_some = !gains.empty() && std::ssize(gains) < cases;
      table.back().push_back(FormatGains(gains) + (lacks_some ? " of " + std::to_string(gains.size()) : ""));
    }
  }
  return FormatTable(table);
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

std::string Report::Label(const std::string& contender) const {
  return contender == kBaseline ? baseline_label : contender;
}

std::vector<double> Report::Gains(const std::string& group, const std::string& contender) const {
  std::vector<double> gains;
  for (const Row& row : rows) {
    const std::optional<double> gain = row.Gain(contender);
    if (row.group == group && gain && row.counts) gains.push_back(*gain);
  }
  return gains;
}

std::vector<std::string> Report::Rivals() const {
  std::vector<std::string> rivals;
  std::ranges::copy_if(kColumns, std::back_inserter(rivals), [&](const std::string& contender) {
    return contender != kOurs &&
           std::ranges::any_of(rows, [&](const Row& row) { return row.counts && row.Gain(contender); });
  });
  return rivals;
}

Report StartReport(const Setup& setup, const std::vector<std::string>& arguments) {
  Report report{.device = harness::DeviceName(), .baseline_label = kBaseline, .conditions = {}, .rows = {}};
  report.conditions = {{"Command", AsCommand(arguments)}, {"Device", report.device}};
  for (const Build& build : setup.builds) {
    if (build.name == kBaseline && build.path == STOCK_CLBLAST_FILE) report.baseline_label = "stock";
    report.conditions.emplace_back(report.Label(build.name), build.path + ", version " + VersionOf(build));
  }
  for (const auto& peer : setup.peers) report.conditions.emplace_back(peer->label, InWords(*peer));
  report.conditions.emplace_back("Settings made for the benchmark's own process", InWords(setup.made));
  report.conditions.emplace_back("Settings inherited", InWords(setup.inherited));
  report.conditions.emplace_back("Schedule", InWords(setup.schedule));
  return report;
}

std::string FormatGain(std::optional<double> gain) { return gain ? FormatRatio(*gain) + "×" : ""; }

std::string FormatGains(const std::vector<double>& gains) {
  if (gains.empty()) return "";
  const auto [least, most] = std::ranges::minmax(gains);
  return FormatGain(Median(gains)) +
         (gains.size() == 1 ? "" : " (" + FormatRatio(least) + "–" + FormatRatio(most) + ")");
}

std::string AsTables(const Report& report) {
  std::string text;
  for (const auto& [subject, description] : report.conditions)
    text += "- " + subject + ": " + description + "\n";
  text +=
      "\nTimes are medians for one call, ± half the interquartile range. \"vs X\" is X's time over ours: "
      "above 1, ours is faster.\n";
  for (const std::string& group : report.Groups()) text += "\n" + GroupTable(report, group);
  return text + (report.Rivals().empty() ? "" : "\n" + SummaryTable(report));
}

std::string AsJson(const Report& report) {
  nlohmann::ordered_json json;
  for (const auto& [subject, description] : report.conditions) json["conditions"][subject] = description;
  for (const Row& row : report.rows) {
    nlohmann::ordered_json entry{{"group", row.group}, {"name", row.name}};
    for (const auto& [contender, timing] : row.outcome.timings)
      entry["timings"][contender] = {{"seconds", timing.seconds}, {"spread", timing.spread}};
    for (const auto& [contender, mistake] : row.outcome.mistakes) entry["mistakes"][contender] = mistake;
    if (!row.outcome.skipped_because.empty()) entry["skipped"] = row.outcome.skipped_because;
    if (!row.outcome.fastest_peer.empty()) entry["fastest_peer"] = row.outcome.fastest_peer;
    json["cases"].push_back(entry);
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace bench
