// Mealy machines in DOT, as automata-learning tools write them.
#include "IR/LtsBuilder.h"
#include "Import/DotGraph.h"
#include "Import/Readers.h"
#include "Import/Start.h"
#include "Parse/Parser.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <pugixml.hpp>

namespace ambit {
namespace {

/// The text of an HTML label, cut at its first line break.
class HtmlText : public pugi::xml_tree_walker {
public:
  bool for_each(pugi::xml_node &node) override {
    if (llvm::StringRef(node.name()).equals_insensitive("br"))
      (below ? *below += ' ' : below.emplace());
    else if (node.type() == pugi::node_pcdata)
      (below ? *below : above) += node.value();
    return true;
  }

  std::string above;
  std::optional<std::string> below;
};

/// A plain label has backslash escapes, and entities too. A line break becomes a space.
std::string plainLabelAsHtml(llvm::StringRef label) {
  std::string html;
  for (size_t at = 0; at < label.size(); ++at) {
    bool escapes = label[at] == '\\' && label.substr(at + 1, 1).find_first_of("\\nlr") == 0;
    at += escapes;
    html += escapes && label[at] != '\\' ? " " : label[at] == '<' ? "&lt;" : label.substr(at, 1);
  }
  return html;
}

bool isStartMarker(const DotGraph::Node &node) {
  return llvm::StringRef(node.name).starts_with("__start");
}

class MealyReader {
public:
  MealyReader(Diagnostics &diags, const DotGraph &graph, const ReadOptions &options, Model &model)
      : diags(diags), graph(graph), options(options), model(model), builder(model) {}

  void read() {
    findMarkers();
    for (auto [node, isMarker] : llvm::zip(graph.nodes, markers)) {
      states.push_back(isMarker ? StateId() : builder.state(node.name, node.location));
      if (!isMarker && node.shape == "doublecircle")
        model[states.back()].kind = StateKind::Final;
    }
    for (const DotGraph::Edge &edge : graph.edges) {
      if (markers[edge.head])
        diags.report(diag::IllFormed, edge.location, "an edge leads to the start marker '{}'",
                     graph.nodes[edge.head].name);
      else if (markers[edge.tail])
        setInitial(edge);
      else
        addTransitions(edge);
    }
    if (!start || !options.start.empty())
      chooseStart();
  }

private:
  void chooseStart() {
    Outline outline;
    const std::vector<StateId> &all = model[RootState].children;
    for (StateId state : all)
      outline.states.push_back({model[state].name, model[state].location});
    for (const Transition &transition : model.transitions)
      outline.arrows.emplace_back(transition.source.index - 1, transition.targets[0].index - 1);
    if (!options.start.empty()) {
      if (std::optional<size_t> found =
              findStart(diags, model.location, outline.states, options.start))
        model[RootState].initial = {all[*found]};
    } else if (all.empty()) {
      diags.report(diag::IllFormed, model.location, "the graph has no states");
    } else {
      size_t likeliest = likeliestStart(outline);
      reportAssumedStart(diags, outline.states[likeliest]);
      model[RootState].initial = {all[likeliest]};
    }
  }

  /// Without a `__start` node, an invisible one that nothing leads to serves too.
  void findMarkers() {
    bool isNamed = llvm::any_of(graph.nodes, isStartMarker);
    for (const DotGraph::Node &node : graph.nodes)
      markers.push_back(isNamed ? isStartMarker(node)
                                : node.shape == "point" || node.shape == "none");
    for (const DotGraph::Edge &edge : graph.edges)
      if (!isNamed && (markers[edge.head] || markers[edge.tail])) {
        markers[edge.head] = false;
        markers[edge.tail] = markers[edge.tail] && edge.label.text.empty();
      }
  }

  void setInitial(const DotGraph::Edge &edge) {
    if (start && start->head != edge.head)
      diags.report(diag::IllFormed, edge.location, "the graph has more than one initial state")
          .note(start->location, "the first is here");
    start = &edge;
    model[RootState].initial = {states[edge.head]};
  }

  void addTransitions(const DotGraph::Edge &edge) {
    std::string label = edge.label.isHtml ? edge.label.text : plainLabelAsHtml(edge.label.text);
    pugi::xml_document document;
    pugi::xml_parse_result parsed = document.load_string(
        label.c_str(), pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata);
    if (!parsed) {
      diags.report(diag::Syntax, edge.location, "this HTML label is malformed: {}",
                   parsed.description());
      return;
    }
    HtmlText html;
    document.traverse(html);
    if (html.below) {
      for (llvm::StringRef input : llvm::split(html.above, '|'))
        addTransition(edge, input, *html.below);
      return;
    }
    auto [input, output] = llvm::StringRef(html.above).split('/');
    addTransition(edge, input, output);
  }

  void addTransition(const DotGraph::Edge &edge, llvm::StringRef input, llvm::StringRef output) {
    if (output.trim().empty() && llvm::is_contained(options.outputs, input.trim()))
      std::swap(input, output);
    LtsLabel label;
    if (!input.trim().empty())
      label.trigger = builder.event(EventKind::Input, input.trim(), edge.location);
    if (!output.trim().empty())
      label.outputs = {builder.event(EventKind::Output, output.trim(), edge.location)};
    if (!label.trigger && label.outputs.empty())
      diags.report(diag::Syntax, edge.location, "this edge needs a label 'INPUT/OUTPUT'");
    // A numeric entity can stand for something that is no character.
    if (!llvm::json::isUTF8(input) || !llvm::json::isUTF8(output))
      diags.report(diag::NotText, edge.location, "this label is not UTF-8 text");
    builder.transition(states[edge.tail], label, states[edge.head], edge.location);
  }

  Diagnostics &diags;
  const DotGraph &graph;
  const ReadOptions &options;
  Model &model;
  LtsBuilder builder;
  std::vector<char> markers;
  std::vector<StateId> states;
  const DotGraph::Edge *start = nullptr;
};

} // namespace

std::optional<Model> readDot(Diagnostics &diags, FileId file, const ReadOptions &options) {
  std::optional<std::vector<DotGraph>> graphs = readDotGraphs(diags, file);
  if (!graphs)
    return std::nullopt;
  const DotGraph *graph =
      graphs->size() == 1 ? &graphs->front() : findNamed(*graphs, options.model);
  if (!graph || !graph->isDirected) {
    diags.report(diag::NoModel, {file}, "this file holds {}",
                 graph || graphs->empty() ? "no 'digraph'"
                                          : "several graphs; choose one with --model: " +
                                                llvm::join(namesOf(*graphs), ", "));
    return std::nullopt;
  }
  Model model = modelNamedAfter(diags.sources, file);
  // Tools call every graph `g` or `G`.
  if (graph->name.size() > 1 || (!options.model.empty() && graph->name == options.model))
    model.name = graph->name;
  MealyReader(diags, *graph, options, model).read();
  return model;
}

} // namespace ambit
