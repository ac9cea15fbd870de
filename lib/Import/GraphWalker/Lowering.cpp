// A vertex is a state, and an edge a transition with an input of its own.
#include "Import/GraphWalker/Graph.h"
#include "Import/Readers.h"
#include "Import/Script/Translator.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit::walker {
namespace {

/// For each name, the models that assign it.
using Assigners = std::map<std::string, std::set<size_t>>;

class Lowering final : Translator {
public:
  Lowering(Draft &draft, Inference &known, const Graph &graph, Assigners &assigners)
      : Translator(draft, known, Spelling::EcmaScript), graph(graph), assigners(assigners) {}

  void run() {
    ast::State &root = draft.model.root;
    root.name = draft.name(graph.name.text, graph.name.location);
    ast::Block start;
    for (auto [index, each] : llvm::enumerate(graph.models))
      addActions(index, each.actions, start);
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
    for (const TypeSlot *variable : used)
      if (isSensor(*variable))
        draft.diags.report(diag::Opaque, variable->location,
                           "no action assigns '{}', so it is a sensor, which a test sets",
                           variable->name);
    declareVariables();
    draft.startWith(std::move(start));
  }

private:
  /// Each model has its own variables, but for `global.NAME`.
  TypeSlot &variableNamed(const std::string &name, Location at) override {
    std::string root = llvm::StringRef(name).split('.').first.str();
    const std::set<size_t> &models = assigners[root];
    bool isPlain = root == "global" || models.empty() || models == std::set{current};
    return known.variable(isPlain ? name : graph.models[current].name.text + "_" + name, at);
  }

  TypeSlot &assignedVariable(const std::string &name, Location at) override {
    std::string root = llvm::StringRef(name).split('.').first.str();
    if (assigners[root].insert(current).second)
      known.askForAnotherRound();
    TypeSlot &variable = variableNamed(name, at);
    known.learn(variable, TypeSlot::Assigned);
    return variable;
  }

  void attempt(size_t model, llvm::function_ref<void()> translate) {
    current = model;
    try {
      translate();
    } catch (const Untranslatable &problem) {
      bool fails = problem.reason == Untranslatable::Reason::Fails;
      if (reported.emplace(problem.location.file, problem.location.offset).second)
        draft.diags.report(fails ? diag::Syntax : diag::Unsupported, problem.location, "{}{}",
                           fails ? "" : "Ambit cannot model ", problem.what);
    }
  }

  void addActions(size_t model, llvm::ArrayRef<Snippet> actions, ast::Block &out) {
    for (const Snippet &action : actions)
      attempt(model, [&] { statement(parseStatements(action), out); });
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
      attempt(edge.model, [&] { transition.guard = condition(parseExpression(edge.guard)); });
    transition.targets = {draft.path(edge.target->state, at)};
    addActions(edge.model, edge.actions, transition.action);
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
  auto isBlocked = [](const walker::Element &element) { return element.isBlocked; };
  if (auto first = llvm::find_if(graph->edges, isBlocked); first != graph->edges.end())
    diags.report(diag::Convention, first->location, "Ambit leaves out {}, as GraphWalker does",
                 counted(llvm::count_if(graph->edges, isBlocked), "blocked edge"));
  walker::Assigners assigners;
  Inference known;
  return known.run(diags, {file},
                   [&](Draft &draft) { walker::Lowering(draft, known, *graph, assigners).run(); });
}

std::vector<EventId> graphWalkerInputsFor(const Model &model, llvm::StringRef name) {
  std::vector<EventId> inputs;
  for (const Transition &transition : model.transitions)
    if (EventId input = transition.trigger[0][0].event;
        transition.name == name || model[input].name == name.str() + "_" + transition.name)
      inputs.push_back(input);
  return inputs;
}

} // namespace ambit
