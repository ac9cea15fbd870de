// Redraws a chart as `--start` and `--outputs` say.
#include "IR/Names.h"
#include "Import/Script/Script.h"
#include "Import/Start.h"
#include "Import/Uml/Chart.h"

namespace ambit::uml {
namespace {

void startIn(Diagnostics &diags, Chart &chart, llvm::StringRef wanted) {
  std::vector<VertexId> states;
  std::vector<Snippet> names;
  for (VertexId id : chart.vertices.ids())
    if (chart[id].parent && chart[id].isState()) {
      states.push_back(id);
      names.push_back(chart[id].name);
    }
  std::optional<size_t> found = findStart(diags, chart[Top].name.location, names, wanted);
  if (!found)
    return;
  Location at = names[*found].location;
  std::vector<ArrowId> ways;
  for (VertexId id : chart[Top].children)
    if (chart[id].kind == VertexKind::Initial)
      llvm::append_range(ways, chart[id].outgoing);
  // A lone arrow may set the variables, wherever the machine starts.
  std::vector<Snippet> actions = ways.size() == 1 ? chart[ways[0]].actions : std::vector<Snippet>();
  for (ArrowId way : ways)
    chart.remove(way);
  VertexId initial = chart.add({"start", at}, VertexKind::Initial, Top);
  chart[chart.connect(initial, states[*found], at)].actions = std::move(actions);
}

/// A label that only names an output says what the arrow does, and not what causes it. Where an
/// action sends that output, the label is left as it is.
void turnIntoOutput(Chart &chart, const std::string &output) {
  auto sends = [&](llvm::ArrayRef<Snippet> code) {
    return llvm::any_of(code, [&](const Snippet &each) { return mentionsWord(each.text, output); });
  };
  if (llvm::any_of(chart.arrows, [&](const Arrow &arrow) { return sends(arrow.actions); }) ||
      llvm::any_of(chart.vertices,
                   [&](const Vertex &state) { return sends(state.entry) || sends(state.exit); }))
    return;
  for (Arrow &arrow : chart.arrows)
    if (arrow.triggers.size() == 1 && arrow.triggers[0].name.text == output) {
      Snippet action{isIdentifier(output) ? output : '"' + output + '"',
                     arrow.triggers[0].name.location};
      arrow.actions.insert(arrow.actions.begin(), std::move(action));
      arrow.triggers.clear();
    }
}

} // namespace

void applyOptions(Diagnostics &diags, Chart &chart, const ReadOptions &options) {
  chart.index();
  if (!options.start.empty())
    startIn(diags, chart, options.start);
  for (const std::string &output : options.outputs)
    turnIntoOutput(chart, output);
}

} // namespace ambit::uml
