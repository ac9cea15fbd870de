// State machines in DOT, as automata-learning tools write them and as people draw them.
#include "IR/LtsBuilder.h"
#include "Import/Dot/DotLabels.h"
#include "Import/Draft.h"
#include "Import/Readers.h"
#include "Import/Start.h"
#include "Import/Uml/LabelText.h"
#include "Parse/Parser.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace ambit::dot {
namespace {

bool isStartMarker(const DotGraph::Node &node) {
  return llvm::StringRef(node.name).starts_with("__start");
}

bool isBareText(const DotGraph::Node &node) {
  return node.shape == "none" || node.shape == "plaintext" || node.shape == "plain";
}

bool isRecord(const DotGraph::Node &node) {
  return node.shape == "record" || node.shape == "mrecord";
}

/// A label that cannot be read is one that says nothing.
std::vector<std::string> linesIn(const DotGraph::Node &node) {
  Diagnostics unheard;
  return linesOf(unheard, node.label, node.location).value_or(std::vector<std::string>());
}

bool isNamedLikeWildcard(const DotGraph::Node &node) {
  std::string name = llvm::StringRef(llvm::join(linesIn(node), "")).lower();
  std::erase_if(name, [](char c) { return c == ' ' || c == '_'; });
  return llvm::is_contained({"*", "any", "anystate", "allstates"}, llvm::StringRef(name));
}

/// Whether it is drawn as the tail of an arrow that comes from nowhere.
bool looksLikeStart(const DotGraph::Node &node) {
  llvm::StringRef label = llvm::StringRef(node.label.text).trim();
  return node.shape == "point" || node.shape == "none" || node.isInvisible || label.empty() ||
         (isBareText(node) &&
          (label.starts_with_insensitive("start") || label.starts_with_insensitive("init")));
}

class MachineReader {
public:
  MachineReader(Diagnostics &diags, const DotGraph &graph, const ReadOptions &options, Model &model)
      : diags(diags), graph(graph), options(options), model(model), builder(model),
        nodes(graph.nodes.size()) {
    conventions.isGenerated = llvm::any_of(graph.nodes, isStartMarker);
  }

  void read() {
    for (const DotGraph::Edge &edge : graph.edges)
      addArrows(edge);
    readLabels();
    addStates();
    for (const Arrow &arrow : arrows) {
      if (nodes[arrow.head].isMarker)
        diags.report(diag::IllFormed, arrow.edge->location,
                     "an edge leads to the start marker '{}'", graph.nodes[arrow.head].name);
      else if (nodes[arrow.tail].isMarker)
        markStart(arrow);
      else if (!nodes[arrow.tail].isWildcard)
        for (const Exchange &exchange : arrow.exchanges)
          addTransition(arrow.tail, exchange, arrow);
    }
    for (const Arrow &arrow : arrows)
      spread(arrow);
    for (Event &event : model.events)
      event.isMadeUp = event.kind == EventKind::Input && madeUpInputs.contains(event.name);
    chooseStart();
    if (!conventions.isGenerated)
      markEnds();
  }

private:
  struct Node {
    /// Absent for a marker, and for a caption.
    StateId state;
    bool isMarker = false;
    StateText text;
    size_t incoming = 0, outgoing = 0;
    bool hasLabelledWay = false;
    bool listsInputs = false;
    /// Stands for every state.
    bool isWildcard = false;
    std::set<std::string> inputs;
  };
  /// An edge, in one of the directions in which it points.
  struct Arrow {
    size_t tail, head;
    const DotGraph::Edge *edge;
    std::vector<std::string> lines;
    std::vector<Exchange> exchanges;
  };

  void addArrows(const DotGraph::Edge &edge) {
    const DotGraph::Node &tail = graph.nodes[edge.tail], &head = graph.nodes[edge.head];
    bool isBare = llvm::StringRef(edge.label.text).trim().empty();
    bool isNote = isBare && (tail.shape == "note") != (head.shape == "note");
    if ((edge.isInvisible || isNote) && !isStartMarker(tail))
      return;
    if (edge.direction == "none") {
      diags.report(diag::Assumed, edge.location, "this edge has no arrowhead, so Ambit {}",
                   isBare ? "skips it" : "takes it from its first node to its second");
      if (isBare)
        return;
    }
    std::optional<std::vector<std::string>> lines = isStartMarker(tail)
                                                        ? std::vector<std::string>()
                                                        : linesOf(diags, edge.label, edge.location);
    // An edge may start at a field of a record, which then says when it is taken.
    if (isBare && isRecord(tail) && !edge.tailPort.empty() && edge.direction != "back")
      if (std::string field = fieldAt(linesIn(tail), edge.tailPort); !field.empty()) {
        lines = {{field}};
        nodes[edge.tail].listsInputs = true;
      }
    auto add = [&](size_t from, size_t to) {
      arrows.push_back({from, to, &edge, *lines});
      ++nodes[from].outgoing;
      ++nodes[to].incoming;
      nodes[from].hasLabelledWay |= !isBare;
    };
    if (lines && edge.direction != "back")
      add(edge.tail, edge.head);
    if (lines && (edge.direction == "back" || edge.direction == "both"))
      add(edge.head, edge.tail);
  }

  void readLabels() {
    conventions.isTerse = llvm::none_of(arrows, [](const Arrow &arrow) {
      std::string text = llvm::join(arrow.lines, "\n");
      return llvm::StringRef(text).take_front(text.find_first_of("/[(,")).trim().contains(' ');
    });
    std::vector<Snippet> labels;
    labels.reserve(arrows.size());
    for (const Arrow &arrow : arrows)
      labels.push_back({llvm::join(arrow.lines, " ")});
    conventions.isProse = !conventions.isGenerated && uml::areProse(labels);
    for (Arrow &arrow : arrows) {
      arrow.exchanges = exchangesOf(arrow.lines, arrow.edge->label.isHtml, conventions);
      if (arrow.exchanges.empty()) {
        arrow.exchanges = {{graph.nodes[arrow.tail].name + "_to_" + graph.nodes[arrow.head].name}};
        madeUpInputs.insert(arrow.exchanges[0].input);
      }
      if (conventions.isProse && !arrow.exchanges[0].output.empty() &&
          !std::exchange(hasSplitProse, true))
        diags.report(diag::Convention, arrow.edge->location,
                     "Ambit takes what follows a slash, such as '{}', for an output",
                     arrow.exchanges[0].output);
      for (Exchange &exchange : arrow.exchanges) {
        isMealy |= !exchange.output.empty();
        if (exchange.output.empty() && llvm::is_contained(options.outputs, exchange.input))
          std::swap(exchange.input, exchange.output);
        nodes[arrow.tail].inputs.insert(exchange.input);
      }
      if (arrow.lines.size() > 1 && arrow.exchanges.size() > 1 &&
          arrow.exchanges[0].output.empty() && !std::exchange(hasSplitWords, true))
        diags.report(diag::Convention, arrow.edge->location,
                     "Ambit takes each line of such a label for an input of its own");
    }
  }

  void addStates() {
    for (auto [node, drawn] : llvm::zip(nodes, graph.nodes)) {
      bool isOrigin = !conventions.isGenerated && node.incoming == 0 && looksLikeStart(drawn);
      bool isCaption = node.incoming + node.outgoing == 0 &&
                       (isOrigin || isBareText(drawn) || drawn.shape == "note");
      // Where the way in depends on an input or a choice, the machine starts in the node itself.
      node.isMarker =
          isStartMarker(drawn) || (isOrigin && node.outgoing == 1 && !node.hasLabelledWay);
      node.isWildcard = !conventions.isGenerated && !node.isMarker && node.incoming == 0 &&
                        node.outgoing != 0 && isNamedLikeWildcard(drawn);
      if (node.isWildcard)
        diags.report(diag::Convention, drawn.location, "Ambit takes '{}' to stand for every state",
                     drawn.name);
      if (node.isMarker || node.isWildcard || isCaption)
        continue;
      node.state = builder.state(drawn.name, drawn.location);
      if (drawn.hasDoubleBorder)
        model[node.state].kind = StateKind::Final;
      if (isOrigin)
        origins.push_back(node.state);
      if (!node.listsInputs && drawn.label.text != drawn.name)
        readStateText(drawn, node.text);
    }
  }

  void readStateText(const DotGraph::Node &node, StateText &text) {
    text = stateTextOf(linesIn(node), isRecord(node));
    if (isMealy && !text.mooreOutput.empty())
      text.doubtful = text.mooreOutput;
    else if (!text.mooreOutput.empty())
      text.entry = {text.mooreOutput};
    if (!text.doubtful.empty())
      diags.report(diag::Assumed, node.location, "Ambit takes '{}' for a description of this state",
                   text.doubtful);
    if (!text.entry.empty() && !std::exchange(hasEntries, true))
      diags.report(diag::Convention, node.location,
                   "the output of a state, such as '{}', is that of each edge into it",
                   text.entry[0]);
  }

  void markStart(const Arrow &arrow) {
    if (start && start->head != arrow.head && options.start.empty())
      diags
          .report(conventions.isGenerated ? diag::IllFormed : diag::Assumed, arrow.edge->location,
                  "the graph has more than one initial state; --start chooses one")
          .note(start->edge->location, "the first is here");
    start = start ? start : &arrow;
  }

  void addTransition(size_t tail, const Exchange &exchange, const Arrow &arrow) {
    Location at = arrow.edge->location;
    LtsLabel label;
    if (!exchange.input.empty())
      label.trigger = builder.event(EventKind::Input, exchange.input, at);
    for (llvm::ArrayRef<std::string> outputs :
         {llvm::ArrayRef(nodes[tail].text.exit), llvm::ArrayRef(exchange.output),
          llvm::ArrayRef(nodes[arrow.head].text.entry)})
      for (const std::string &output : outputs)
        if (!output.empty())
          label.outputs.push_back(builder.event(EventKind::Output, output, at));
    builder.transition(nodes[tail].state, label, nodes[arrow.head].state, at);
  }

  /// An edge from the border of a cluster, or from a wildcard, leaves each state there that has no
  /// other for its input.
  void spread(const Arrow &arrow) {
    std::vector<size_t> members;
    if (nodes[arrow.tail].isWildcard)
      llvm::append_range(members, llvm::seq(nodes.size()));
    else if (arrow.head == arrow.edge->head)
      members = arrow.edge->tailCluster;
    for (size_t member : members)
      for (const Exchange &exchange : arrow.exchanges)
        if (nodes[member].state && nodes[arrow.head].state &&
            !nodes[member].inputs.contains(exchange.input))
          addTransition(member, exchange, arrow);
  }

  void chooseStart() {
    Outline outline;
    const std::vector<StateId> &all = model[RootState].children;
    std::vector<StateId> &initial = model[RootState].initial;
    for (StateId state : all)
      outline.states.push_back({model[state].name, model[state].location});
    if (!options.start.empty()) {
      if (std::optional<size_t> found =
              findStart(diags, model.location, outline.states, options.start))
        initial = {all[*found]};
    } else if (start) {
      initial = {nodes[start->head].state};
    } else if (origins.size() == 1) {
      initial = origins;
    } else if (all.empty()) {
      diags.report(diag::IllFormed, model.location, "the graph has no states");
    } else {
      for (const Transition &transition : model.transitions)
        outline.arrows.emplace_back(transition.source.index - all[0].index,
                                    transition.targets[0].index - all[0].index);
      size_t likeliest = likeliestStart(outline);
      reportAssumedStart(diags, outline.states[likeliest]);
      initial = {all[likeliest]};
    }
  }

  /// People draw the states where a machine ends like any other.
  void markEnds() {
    std::set<StateId> sources;
    for (const Transition &transition : model.transitions)
      sources.insert(transition.source);
    for (StateId state : model[RootState].children)
      if (!sources.contains(state))
        model[state].kind = StateKind::Final;
  }

  Diagnostics &diags;
  const DotGraph &graph;
  const ReadOptions &options;
  Model &model;
  std::set<std::string> madeUpInputs;
  LtsBuilder builder;
  LabelConventions conventions;
  std::vector<Node> nodes;
  std::vector<Arrow> arrows;
  /// The first from a marker.
  const Arrow *start = nullptr;
  /// The states that look like markers.
  std::vector<StateId> origins;
  bool isMealy = false, hasEntries = false, hasSplitWords = false, hasSplitProse = false;
};

} // namespace
} // namespace ambit::dot

namespace ambit {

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
  dot::MachineReader(diags, *graph, options, model).read();
  return model;
}

} // namespace ambit
