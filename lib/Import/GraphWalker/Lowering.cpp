// A vertex is a state, and an edge a transition with an input of its own.
#include "Import/GraphWalker/Graph.h"
#include "Import/Readers.h"
#include "Import/Script/HostedTranslator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit::walker {
namespace {

/// For each name, the models that assign it.
using Assigners = std::map<std::string, std::set<size_t>>;

class Lowering final : HostedTranslator {
public:
  Lowering(Draft &draft, Inference &known, const Graph &graph, const ReadOptions &options,
           Assigners &assigners)
      : HostedTranslator(draft, known, options), graph(graph), assigners(assigners) {}

  void lower() {
    ast::State &root = draft.model.root;
    root.name = draft.name(graph.name.text, graph.name.location);
    ast::Block start;
    for (auto [index, each] : llvm::enumerate(graph.models)) {
      llvm::SaveAndRestore starting(isStarting, true);
      addActions(index, each.actions, start);
    }
    for (const Vertex &vertex : graph.vertices)
      if (vertex.shared)
        ++sharers[vertex.state];
    for (const Vertex &vertex : graph.vertices)
      if (!vertex.isBlocked)
        addVertex(vertex);
    if (graph.startVertex)
      addActions(graph.startVertex->model, graph.startVertex->actions, start);
    for (const Edge &edge : graph.edges)
      holdsBack |= graph.startEdge && isRivalOfStart(edge);
    for (const Edge &edge : graph.edges)
      if (!edge.isBlocked)
        addEdge(edge);
    root.initials.push_back({{draft.path(graph.startState, graph.name.location)}});
    declareBorder();
    draft.startWith(std::move(start));
  }

private:
  bool defines(const std::string &root) const override {
    return root == "global" || assigners.contains(root);
  }

  /// Each model has its own variables, but for `global.NAME`.
  std::string slotName(const std::string &name) const override {
    if (runsGlobally && known.findWith("global." + name, TypeSlot::Assigned))
      return "global." + name;
    auto models = assigners.find(rootOf(name));
    bool isPlain = models == assigners.end() || models->first == "global" ||
                   models->second == std::set{current} || isNamedSensor(name);
    return isPlain ? name : graph.models[current].name.text + "_" + name;
  }

  TypeSlot &variableNamed(const std::string &name, Location at) override {
    if (isStandardGlobal(rootOf(name)))
      refuse(at, fmt::format("'{}'", name));
    TypeSlot &variable = known.variable(slotName(name), at);
    known.learn(variable, isNamedSensor(variable.name) ? TypeSlot::External : 0U);
    return variable;
  }

  TypeSlot &assignedVariable(const std::string &name, Location at) override {
    if (runsGlobally && rootOf(name) != "global") {
      warn(at, fmt::format("GraphWalker runs all of an action that starts with 'global.' among the "
                           "global variables, so this sets 'global.{}'",
                           name));
      return assignedVariable("global." + name, at);
    }
    if (assigners[rootOf(name)].insert(current).second)
      known.askForAnotherRound();
    TypeSlot &variable = variableNamed(name, at);
    known.learn(variable, TypeSlot::Assigned);
    return variable;
  }

  void inModel(size_t model, llvm::function_ref<void()> translate) {
    current = model;
    try {
      translate();
    } catch (const Untranslatable &problem) {
      if (!reported.emplace(problem.location.file, problem.location.offset).second)
        return;
      if (problem.reason == Untranslatable::Reason::Fails)
        draft.diags.report(diag::Syntax, problem.location, "{}", problem.what);
      else
        reportUnsupported(problem);
    }
  }

  void addActions(size_t model, llvm::ArrayRef<Snippet> actions, ast::Block &out) {
    for (const Snippet &action : actions) {
      llvm::SaveAndRestore scope(runsGlobally, action.view().starts_with("global."));
      inModel(model, [&] { HostedTranslator::run(parseStatements(action), out); });
    }
  }

  ast::State &stateNamed(const std::string &name, Location at) {
    std::vector<ast::State> &states = draft.model.root.children;
    auto [entry, isNew] = positions.try_emplace(name, states.size());
    return isNew ? states.emplace_back(ast::State{draft.name(name, at)}) : states[entry->second];
  }

  void addVertex(const Vertex &vertex) {
    stateNamed(vertex.state, vertex.name ? vertex.name.location : vertex.location);
    if (vertex.shared && !vertex.actions.empty() && sharers.lookup(vertex.state) > 1)
      draft.diags.report(diag::Unsupported, vertex.actions.front().location,
                         "Ambit cannot model the actions of a shared vertex, which every jump "
                         "would run; move them to its edges");
  }

  /// A start edge from a vertex is taken first, before any other that leaves that vertex.
  bool isRivalOfStart(const Edge &edge) const {
    return &edge != graph.startEdge && edge.source && edge.state == graph.startState &&
           !edge.isBlocked;
  }

  void addEdge(const Edge &edge) {
    Location at = edge.location;
    ast::Transition transition{draft.name(edge.title, at), at, {{draft.pattern(edge.input, at)}}};
    if (inputs.insert(edge.input).second)
      declareEvent(Draft::Kind::Input, edge.input, at);
    if (edge.guard)
      inModel(edge.model, [&] { transition.guard = decision(parseExpression(edge.guard)); });
    noteIfFixed(transition.guard);
    transition.targets = {draft.path(edge.target->state, at)};
    {
      llvm::SaveAndRestore starting(isStarting, !edge.source);
      addActions(edge.model, edge.actions, transition.action);
    }
    addActions(edge.model, edge.target->actions, transition.action);
    if (holdsBack) {
      TypeSlot &started = known.variable("has started", graph.startEdge->location);
      if (&edge == graph.startEdge)
        store(started, {ast::boolean(true, at), {Sort::Kind::Bool}}, at, transition.action);
      else if (isRivalOfStart(edge))
        transition.guard = ast::allOf({read(started, at).expr, transition.guard});
    }
    annotate(edge, transition);
    stateNamed(edge.state, at).transitions.push_back(std::move(transition));
  }

  /// A vertex's requirements are met on the way in, or on the way out if a walk starts or jumps
  /// there.
  void annotate(const Edge &edge, ast::Transition &transition) {
    std::vector<Snippet> tags = edge.requirements;
    llvm::append_range(tags, edge.target->requirements);
    if (edge.source && (edge.source->shared || edge.source == graph.startVertex))
      llvm::append_range(tags, edge.source->requirements);
    for (const Snippet &tag : tags)
      if (tag)
        transition.annotations.push_back(
            {draft.name("requirement", tag.location), {{draft.name(tag.text, tag.location)}}});
    if (ast::Name name = draft.name("probability", edge.location); edge.weight)
      transition.annotations.push_back({name, {{name, edge.weight}}});
  }

  const Graph &graph;
  Assigners &assigners;
  size_t current = 0;
  bool holdsBack = false;
  bool runsGlobally = false;
  llvm::StringMap<size_t> positions;
  /// How many vertices each shared state has.
  llvm::StringMap<size_t> sharers;
  std::set<std::string> inputs;
  std::set<std::pair<FileId, uint32_t>> reported;
};

} // namespace
} // namespace ambit::walker

namespace ambit {

std::optional<Model> readGraphWalker(Diagnostics &diags, FileId file, const ReadOptions &options) {
  std::unique_ptr<walker::Graph> graph = walker::readGraph(diags, file, options.start);
  if (!graph)
    return std::nullopt;
  walker::reviewGraph(diags, *graph);
  walker::Assigners assigners;
  Inference known;
  Model model = known.run(diags, {file}, [&](Draft &draft) {
    walker::Lowering(draft, known, *graph, options, assigners).lower();
  });
  // The state before a start edge that has lost its source is no vertex for tests to cover.
  if (const walker::Edge *start = graph->startEdge; start && start->sourceId && !start->source)
    for (State &state : model.states)
      state.isOutside = state.name == graph->startState;
  return model;
}

std::vector<EventId> graphWalkerInputsFor(const Model &model, llvm::StringRef name) {
  std::vector<EventId> inputs;
  for (const Transition &transition : model.transitions)
    if (EventId input = transition.trigger[0][0].event;
        transition.name() == name || model[input].name == name.str() + "_" + transition.name())
      inputs.push_back(input);
  return inputs;
}

} // namespace ambit
