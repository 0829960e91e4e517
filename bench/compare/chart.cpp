// An SVG bar chart of each group's mean gains, on a logarithmic axis.
#include <cmath>
#include <sstream>

#include "compare/report.hpp"

namespace bench {
namespace {

constexpr double kWidth = 860;
constexpr double kAxisStart = 310;
constexpr double kDecadeWidth = 125;
constexpr double kBarHeight = 13;
constexpr double kTop = 78;

struct Series {
  const char* contender;
  const char* colour;
};
constexpr std::array kSeries{Series{kBaseline, "#1f6fb2"}, Series{kOpenBlas, "#d9822b"},
                             Series{kBare, "#6b7280"}, Series{kReferenceBlas, "#3f8f5b"}};

double PositionOf(double gain) {
  return kAxisStart + kDecadeWidth * (std::clamp(std::log10(gain), -1.0, 3.0) + 1);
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

}  // namespace

std::string AsChart(const Report& report) {
  std::ostringstream bars;
  double y = kTop + 8;
  for (const std::string& group : report.Groups()) {
    Text(bars, kAxisStart - 10, y + 11, group, "text-anchor='end'");
    const double first_bar = y;
    for (const Series& series : kSeries) {
      const std::optional<double> gain = report.MeanGain(group, series.contender);
      if (!gain) continue;
      const double left = std::min(PositionOf(*gain), PositionOf(1));
      const double right = std::max(PositionOf(*gain), PositionOf(1));
      Box(bars, left, y, std::max(1.0, right - left), kBarHeight, series.colour);
      Text(bars, right + 5, y + 11, FormatGain(gain));
      y += kBarHeight + 1;
    }
    y = std::max(y, first_bar + kBarHeight) + 10;
  }

  std::ostringstream svg;
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << kWidth << "' height='" << y + 24
      << "' font-family='sans-serif' font-size='12'>\n";
  Box(svg, 0, 0, kWidth, y + 24, "white");
  Text(svg, 12, 22, "How many times faster clblast-expected is (geometric means)",
       "font-size='16' font-weight='bold'");
  Text(svg, 12, 40, report.device);
  double legend = kAxisStart;
  for (const Series& series : kSeries) {
    Box(svg, legend, 54, 12, 12, series.colour);
    Text(svg, legend + 17, 64,
         "than " + (series.contender == kBaseline ? report.baseline_label : series.contender));
    legend += 132;
  }
  for (const char* tick : {"0.1", "1", "10", "100", "1000"}) {
    const double gain = std::stod(tick);
    Box(svg, PositionOf(gain), kTop, 1, y - kTop, gain == 1 ? "#333333" : "#dddddd");
    Text(svg, PositionOf(gain), y + 15, std::string(tick) + "×", "text-anchor='middle'");
  }
  return svg.str() + bars.str() + "</svg>\n";
}

}  // namespace bench
