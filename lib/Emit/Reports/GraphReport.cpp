#include "Emit/Reports/GraphReport.h"

#include "Emit/Diagrams/Graphviz.h"
#include "IR/Names.h"
#include "Observe/Stimulus.h"
#include "Support/Json.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// Deeper levels of a tree are not indented further, or a long chain would take quadratic room.
constexpr size_t MaxIndentedLevels = 40;

std::pair<uint64_t, uint64_t> countsOf(const Graph &graph, const View *view) {
  if (view)
    return {view->nodes().size(), view->arcs().size()};
  return {graph.nodes().size(), graph.arcCount()};
}

/// The format has no escapes. Where a step may be a lone input, a condition or a silent move, its
/// label needs no quotes of its own.
std::string autArcLabel(const View &view, ViewArcId arc) {
  const Model &model = view.graph().model();
  Facts facts = view.graph().facts(view[arc].base);
  std::string label = "tau";
  if (!allowsPassiveSteps(model) || hasFact(facts, FactKind::Output))
    label = view.text(arc);
  else
    for (const Fact &fact : facts)
      if (fact.kind == FactKind::Input || fact.kind == FactKind::Condition)
        label = portAndName(model[fact.event()].port, model[fact.event()].name);
  std::ranges::replace(label, '"', '\'');
  std::ranges::replace_if(label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return label;
}

} // namespace

void writeGraphCounts(llvm::raw_ostream &out, const Graph &graph, const View *view) {
  auto [configurations, arcs] = countsOf(graph, view);
  print(out, "{}: {}, {}", graph.model().name, counted(configurations, "configuration"),
        counted(arcs, "arc"));
  if (graph.cutOff() != 0)
    print(out, " within bounds ({} cut off)", counted(graph.cutOff(), "step"));
  out << (graph.isComplete() ? "\n" : " (incomplete)\n");
}

void writeGraphMembers(llvm::json::OStream &json, const Graph &graph, const View *view,
                       llvm::ArrayRef<std::string> furtherLimits) {
  auto [configurations, arcs] = countsOf(graph, view);
  json.attribute("model", graph.model().name);
  json.attribute("configurations", configurations);
  json.attribute("arcs", arcs);
  json.attribute("complete", graph.isComplete());
  json.attribute("cut_off", graph.cutOff());
  std::vector<std::string> limits = graph.limitations();
  llvm::append_range(limits, furtherLimits);
  json.attribute("limits", limits);
}

void writeGraphTree(llvm::raw_ostream &out, const View &view) {
  IdVector<ViewNodeId, ViewArcId> foundBy(view.nodes().size());
  for (ViewArcId arc : view.arcs())
    if (ViewNodeId target = view[arc].target;
        !foundBy[target] && !view.isRoot(target) && view[arc].source < target)
      foundBy[target] = arc;
  auto printNew = [&](ViewNodeId node) {
    bool isExpanded = view.graph().isExpanded(view.baseOf(node));
    print(out, "C{} {} ({})\n", node.index,
          !isExpanded                   ? "unexplored"
          : view.arcsFrom(node).empty() ? "terminal"
                                        : "new",
          view.text(node));
  };
  for (ViewNodeId root : view.roots()) {
    printNew(root);
    for (std::vector<IdRange<ViewArcId>> levels = {view.arcsFrom(root)}; !levels.empty();) {
      if (levels.back().empty()) {
        levels.pop_back();
        continue;
      }
      ViewArcId arc(levels.back().first++);
      for (IdRange<ViewArcId> level :
           llvm::ArrayRef(levels).drop_back().take_back(MaxIndentedLevels))
        out << (level.empty() ? "   " : "│  ");
      print(out, "{} {} -> ", levels.back().empty() ? "└─" : "├─", view.text(arc));
      ViewNodeId target = view[arc].target;
      if (foundBy[target] == arc) {
        printNew(target);
        levels.push_back(view.arcsFrom(target));
      } else {
        print(out, "C{} old\n", target.index);
      }
    }
  }
  writeGraphCounts(out, view.graph(), &view);
}

void writeGraphDot(llvm::raw_ostream &out, const View &view) {
  print(out,
        "digraph {} {{\n  node [shape=box, style=rounded, fontname=Helvetica];\n"
        "  edge [fontname=Helvetica, fontsize=11];\n",
        quote(view.graph().model().name));
  if (!view.graph().isComplete())
    out << "  label=\"incomplete\";\n";
  for (auto [number, root] : llvm::enumerate(view.roots()))
    print(out, "  __start{0} [shape=point];\n  __start{0} -> C{1};\n", number, root.index);
  for (ViewNodeId node : view.nodes())
    print(out, "  C{} [label={}];\n", node.index, quote(view.text(node)));
  for (ViewArcId arc : view.arcs())
    print(out, "  C{} -> C{} [label={}];\n", view[arc].source.index, view[arc].target.index,
          quote(view.text(arc)));
  out << "}\n";
}

void writeGraphSvg(Diagnostics &diags, llvm::raw_ostream &out, const View &view) {
  constexpr size_t MaxDrawnArcs = 500;
  if (view.arcs().size() > MaxDrawnArcs) {
    diags.report(diag::TooLarge, view.graph().model().location,
                 "the graph has {} arcs, and at most {} are drawn; keep some regions with "
                 "--components, or take --format dot",
                 view.arcs().size(), MaxDrawnArcs);
    return;
  }
  std::string dot;
  llvm::raw_string_ostream dotOut(dot);
  writeGraphDot(dotOut, view);
  writeAsSvg(diags, dot, out);
}

void writeGraphAut(llvm::raw_ostream &out, const View &view) {
  size_t nodes = view.nodes().size();
  size_t startArcs = view.roots().size() == 1 ? 0 : view.roots().size();
  bool addsState = view.roots().size() != 1;
  size_t initial = addsState ? nodes : 0;
  std::vector<size_t> marked;
  if (!view.graph().isComplete()) {
    marked.push_back(initial);
    for (ViewNodeId node : view.nodes())
      if (node.index != initial && !view.graph().isExpanded(view.baseOf(node)))
        marked.push_back(node.index);
  }
  print(out, "des ({}, {}, {})\n", initial, marked.size() + startArcs + view.arcs().size(),
        nodes + addsState);
  for (size_t state : marked)
    print(out, "({0}, \"ambit_incomplete\", {0})\n", state);
  for (ViewNodeId root : view.roots().take_front(startArcs))
    print(out, "({}, \"i\", {})\n", nodes, root.index);
  for (ViewArcId arc : view.arcs())
    print(out, "({}, \"{}\", {})\n", view[arc].source.index, autArcLabel(view, arc),
          view[arc].target.index);
}

} // namespace ambit
