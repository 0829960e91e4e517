// An SVG chart with a point for each case and a stroke at each median, on a logarithmic axis.
#include <cmath>
#include <sstream>

#include "compare/report.hpp"

namespace bench {
namespace {

constexpr double kWidth = 980;
constexpr double kMargin = 12;
constexpr double kAxisStart = 290;
constexpr double kDecadeWidth = 135;
constexpr double kLeastDecade = -1;
constexpr double kMostDecade = 3;
constexpr double kLineHeight = 16;
constexpr double kGroupGap = 10;
constexpr double kTop = 78;
constexpr double kLegendPitch = 135;
// From the middle of a line of text to its baseline.
constexpr double kTextDrop = 4;

constexpr std::array kColours{"#1f6fb2", "#d9822b", "#3f8f5b", "#8e5bb5", "#6b7280"};

double PositionOf(double gain) {
  return kAxisStart + kDecadeWidth * (std::clamp(std::log10(gain), kLeastDecade, kMostDecade) - kLeastDecade);
}

std::string Escaped(const std::string& text) {
  std::string escaped;
  for (const char c : text)
    escaped += std::string_view("<>&").find(c) != std::string::npos ? "&#" + std::to_string(c) + ";"
                                                                    : std::string(1, c);
  return escaped;
}

void Text(std::ostream& svg, double x, double y, const std::string& text, const char* style = "") {
  svg << "<text x='" << x << "' y='" << y << "' " << style << ">" << Escaped(text) << "</text>\n";
}

void Box(std::ostream& svg, double x, double y, double width, double height, const char* colour) {
  svg << "<rect x='" << x << "' y='" << y << "' width='" << width << "' height='" << height << "' fill='"
      << colour << "'/>\n";
}

void Point(std::ostream& svg, double x, double y, const char* colour) {
  svg << "<circle cx='" << x << "' cy='" << y << "' r='3.5' fill='" << colour << "' fill-opacity='0.5'/>\n";
}

void Line(std::ostream& svg, double y, const std::vector<double>& gains, const char* colour) {
  for (const double gain : gains) Point(svg, PositionOf(gain), y, colour);
  Box(svg, PositionOf(Median(gains)) - 1, y - kLineHeight / 2 + 1, 2, kLineHeight - 2, "black");
  Text(svg, kWidth - kMargin, y + kTextDrop, FormatGains(gains), "text-anchor='end'");
}

}  // namespace

std::string AsChart(const Report& report) {
  const std::vector<std::string> rivals = report.Rivals();
  const auto colour_of = [](size_t rival) { return kColours[rival % kColours.size()]; };
  std::ostringstream lines;
  double y = kTop + kLineHeight;
  for (const std::string& group : report.Groups()) {
    const double first_line = y;
    for (size_t rival = 0; rival < rivals.size(); ++rival) {
      const std::vector<double> gains = report.Gains(group, rivals[rival]);
      if (gains.empty()) continue;
      Line(lines, y, gains, colour_of(rival));
      y += kLineHeight;
    }
    if (y == first_line) continue;
    Text(lines, kAxisStart - kMargin, first_line + kTextDrop, group, "text-anchor='end'");
    y += kGroupGap;
  }

  const double height = y + 2 * kLineHeight;
  std::ostringstream svg;
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << kWidth << "' height='" << height
      << "' font-family='sans-serif' font-size='12'>\n";
  Box(svg, 0, 0, kWidth, height, "white");
  Text(svg, kMargin, 1.5 * kLineHeight, "How many times faster clblast-expected is",
       "font-size='16' font-weight='bold'");
  Text(svg, kMargin, 2.5 * kLineHeight, "A point is a case, and a stroke the median. " + report.device);
  for (size_t rival = 0; rival < rivals.size(); ++rival) {
    const double x = kAxisStart + kLegendPitch * static_cast<double>(rival);
    Point(svg, x, kTop - kLineHeight, colour_of(rival));
    Text(svg, x + kMargin, kTop - kLineHeight + kTextDrop, "than " + report.Label(rivals[rival]));
  }
  for (const char* tick : {"0.1", "1", "10", "100", "1000"}) {
    const double gain = std::stod(tick);
    Box(svg, PositionOf(gain), kTop, 1, y - kTop, gain == 1 ? "#333333" : "#dddddd");
    Text(svg, PositionOf(gain), y + kLineHeight, std::string(tick) + "×", "text-anchor='middle'");
  }
  return svg.str() + lines.str() + "</svg>\n";
}

}  // namespace bench
