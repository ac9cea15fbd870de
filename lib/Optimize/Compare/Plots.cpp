// One SVG: a row for each strategy, with its score and a box plot for each measure.
#include "Optimize/Compare/Report.h"
#include "Support/Text.h"
#include "Support/Xml.h"

namespace ambit {
namespace {

class PlotSheet {
public:
  explicit PlotSheet(const Comparison &comparison) : rows(comparison.standings.size()) {
    std::vector<Measure> measures = comparison.shownMeasures();
    for (const ahp::Standing &standing : comparison.standings)
      left = std::max(left, 30 + 7.0 * displayWidth(comparison.nameOf(standing)));
    double width = x(measures.size() + 1, 0);
    double height = y(rows) + 2 * RowHeight;
    root = document.append_child("svg");
    root.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    root.append_attribute("font-family") = "sans-serif";
    root.append_attribute("font-size") = 12;
    place(root, {{"width", width}, {"height", height}});
    root.append_child("title").text() = "Strategies by score, best first";
    shape("rect", "fill", "white", {{"width", width}, {"height", height}});

    if (!comparison.experiment.isWhole())
      label(left - 15, y(-1.3), "incomplete", "end");
    drawAxis(0, "score (%)");
    for (auto [panel, measure] : llvm::enumerate(measures))
      drawAxis(panel + 1, fmt::format("{} (%)", infoOf(measure).name));
    for (auto [row, standing] : llvm::enumerate(comparison.standings)) {
      label(left - 15, y(row) + 4, comparison.nameOf(standing), "end");
      drawBar(0, row, 0, 100 * standing.total, standing.strategy ? Ink : "#999999");
      if (standing.strategy)
        for (auto [panel, measure] : llvm::enumerate(measures))
          drawBox(panel + 1, row, stats::summarize(comparison.sample(*standing.strategy, measure)));
    }
  }

  pugi::xml_document document;

private:
  using Coordinates = std::initializer_list<std::pair<const char *, double>>;
  static constexpr double PanelWidth = 160;
  static constexpr double PanelGap = 35;
  static constexpr double RowHeight = 20;
  static constexpr const char *Ink = "#1f5fa8";

  double x(size_t panel, double percent) const {
    return left + panel * (PanelWidth + PanelGap) + std::min(percent, 110.0) / 100 * PanelWidth;
  }
  static double y(double row) { return (row + 2.5) * RowHeight; }

  static void place(pugi::xml_node node, Coordinates coordinates) {
    for (auto [name, value] : coordinates)
      node.append_attribute(name) = fmt::format("{:.1f}", value).c_str();
  }
  pugi::xml_node shape(const char *tag, const char *style, const char *value, Coordinates where) {
    pugi::xml_node node = root.append_child(tag);
    place(node, where);
    node.append_attribute(style) = value;
    return node;
  }
  void label(double atX, double atY, std::string text, const char *anchor) {
    // XML has no way to write a control character.
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
    shape("text", "text-anchor", anchor, {{"x", atX}, {"y", atY}}).text() = text.c_str();
  }
  void line(double x1, double y1, double x2, double y2, const char *colour) {
    shape("line", "stroke", colour, {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}});
  }

  void drawAxis(size_t panel, const std::string &title) {
    label(x(panel, 50), y(-1.3), title, "middle");
    for (int percent = 0; percent <= 100; percent += 25) {
      line(x(panel, percent), y(-0.7), x(panel, percent), y(rows - 0.3), "#dddddd");
      label(x(panel, percent), y(rows + 0.5), std::to_string(percent), "middle");
    }
  }
  void drawBar(size_t panel, size_t row, double from, double to, const char *colour) {
    double start = x(panel, from);
    shape("rect", "fill", colour,
          {{"x", start}, {"y", y(row) - 6}, {"width", x(panel, to) - start}, {"height", 12}});
  }
  /// Whiskers span the range. Below the box is the confidence interval of the mean.
  void drawBox(size_t panel, size_t row, const stats::Summary &summary) {
    if (summary.size == 0)
      return;
    auto [least, lower, median, upper, greatest] = summary.quartiles;
    line(x(panel, least), y(row), x(panel, greatest), y(row), Ink);
    drawBar(panel, row, lower, upper, "#a9c8ea");
    line(x(panel, median), y(row) - 6, x(panel, median), y(row) + 6, "black");
    line(x(panel, std::max(0.0, summary.mean - summary.margin)), y(row) + 8,
         x(panel, summary.mean + summary.margin), y(row) + 8, "#c2410c");
  }

  pugi::xml_node root;
  size_t rows;
  double left = 0;
};

} // namespace

void writeComparisonSvg(llvm::raw_ostream &out, const Comparison &comparison) {
  PlotSheet sheet(comparison);
  writeXml(out, sheet.document);
}

} // namespace ambit
