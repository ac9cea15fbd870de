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
    return {view->vertices().size(), view->edges().size()};
  return {graph.nodes().size(), graph.arcCount()};
}

/// The format has no escapes. Where a step may be a lone input, a condition or a silent move, its
/// label needs no quotes of its own.
std::string autEdgeLabel(const View &view, EdgeId edge) {
  const Model &model = view.graph().model();
  Facts facts = view.graph().facts(view[edge].arc);
  std::string label = "tau";
  if (!allowsPassiveSteps(model) || hasFact(facts, FactKind::Output))
    label = view.text(edge);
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
  IdVector<VertexId, EdgeId> foundBy(view.vertices().size());
  for (EdgeId edge : view.edges())
    if (VertexId target = view[edge].target;
        !foundBy[target] && !view.isRoot(target) && view[edge].source < target)
      foundBy[target] = edge;
  auto printNew = [&](VertexId vertex) {
    bool isExpanded = view.graph().isExpanded(view.nodeOf(vertex));
    print(out, "C{} {} ({})\n", vertex.index,
          !isExpanded                      ? "unexplored"
          : view.edgesFrom(vertex).empty() ? "terminal"
                                           : "new",
          view.text(vertex));
  };
  for (VertexId root : view.roots()) {
    printNew(root);
    for (std::vector<IdRange<EdgeId>> levels = {view.edgesFrom(root)}; !levels.empty();) {
      if (levels.back().empty()) {
        levels.pop_back();
        continue;
      }
      EdgeId edge(levels.back().first++);
      for (IdRange<EdgeId> level : llvm::ArrayRef(levels).drop_back().take_back(MaxIndentedLevels))
        out << (level.empty() ? "   " : "│  ");
      print(out, "{} {} -> ", levels.back().empty() ? "└─" : "├─", view.text(edge));
      VertexId target = view[edge].target;
      if (foundBy[target] == edge) {
        printNew(target);
        levels.push_back(view.edgesFrom(target));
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
  for (VertexId vertex : view.vertices())
    print(out, "  C{} [label={}];\n", vertex.index, quote(view.text(vertex)));
  for (EdgeId edge : view.edges())
    print(out, "  C{} -> C{} [label={}];\n", view[edge].source.index, view[edge].target.index,
          quote(view.text(edge)));
  out << "}\n";
}

void writeGraphSvg(Diagnostics &diags, llvm::raw_ostream &out, const View &view) {
  constexpr size_t MaxDrawnArcs = 500;
  if (view.edges().size() > MaxDrawnArcs) {
    diags.report(diag::TooLarge, view.graph().model().location,
                 "the graph has {} arcs, and at most {} are drawn; keep some regions with "
                 "--components, or take --format dot",
                 view.edges().size(), MaxDrawnArcs);
    return;
  }
  std::string dot;
  llvm::raw_string_ostream dotOut(dot);
  writeGraphDot(dotOut, view);
  writeAsSvg(diags, dot, out);
}

void writeGraphAut(llvm::raw_ostream &out, const View &view) {
  size_t vertices = view.vertices().size();
  size_t startEdges = view.roots().size() == 1 ? 0 : view.roots().size();
  bool addsState = view.roots().size() != 1;
  size_t initial = addsState ? vertices : 0;
  std::vector<size_t> marked;
  if (!view.graph().isComplete()) {
    marked.push_back(initial);
    for (VertexId vertex : view.vertices())
      if (vertex.index != initial && !view.graph().isExpanded(view.nodeOf(vertex)))
        marked.push_back(vertex.index);
  }
  print(out, "des ({}, {}, {})\n", initial, marked.size() + startEdges + view.edges().size(),
        vertices + addsState);
  for (size_t state : marked)
    print(out, "({0}, \"ambit_incomplete\", {0})\n", state);
  for (VertexId root : view.roots().take_front(startEdges))
    print(out, "({}, \"i\", {})\n", vertices, root.index);
  for (EdgeId edge : view.edges())
    print(out, "({}, \"{}\", {})\n", view[edge].source.index, autEdgeLabel(view, edge),
          view[edge].target.index);
}

} // namespace ambit
