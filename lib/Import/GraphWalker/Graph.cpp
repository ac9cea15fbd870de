#include "Import/GraphWalker/Graph.h"

#include "IR/Names.h"
#include "Import/Draft.h"
#include "Import/Readers.h"
#include "Import/Start.h"
#include "Parse/Parser.h"
#include "Support/BreadthFirst.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/Support/FileSystem.h>

#include <map>
#include <set>

namespace ambit::walker {
namespace {

/// Ids are unique within a model.
template <typename T>
using ById = std::map<std::pair<size_t, std::string>, T *>;

class Resolver {
public:
  Resolver(Diagnostics &diags, Graph &graph) : diags(diags), graph(graph) {}

  void run(llvm::StringRef start) {
    for (Vertex &vertex : graph.vertices)
      enter(vertex, vertices, "vertex");
    for (Edge &edge : graph.edges) {
      enter(edge, edges, "edge");
      edge.source = edge.sourceId ? find(edge.model, edge.sourceId, vertices, "vertex") : nullptr;
      edge.target = find(edge.model, edge.targetId, vertices, "vertex");
    }
    for (auto [index, model] : llvm::enumerate(graph.models))
      for (const Snippet &id : model.predefinedPath)
        find(index, id, edges, "edge");
    if (diags.hasErrors())
      return;
    for (Edge &edge : graph.edges)
      edge.isBlocked |= edge.target->isBlocked || (edge.source && edge.source->isBlocked);
    nameStates();
    nameEdges();
    scaleWeights();
    settleStart(start);
  }

private:
  template <typename T>
  void enter(T &element, ById<T> &table, llvm::StringRef noun) {
    if (!element.id)
      diags.report(diag::Syntax, element.location, "this {} has no id", noun);
    else if (auto [earlier, isNew] = table.try_emplace({element.model, element.id.text}, &element);
             !isNew)
      diags
          .report(diag::DuplicateName, element.id.location, "the id '{}' is used twice",
                  element.id.text)
          .note(earlier->second->id.location, "the other {} is here", noun);
  }

  template <typename T>
  T *find(size_t model, const Snippet &id, const ById<T> &table, llvm::StringRef noun) {
    if (auto found = table.find({model, id.text}); found != table.end())
      return found->second;
    diags.report(diag::UnknownName, id.location, "no {} has the id '{}'", noun, id.text);
    return nullptr;
  }

  std::string qualifiedId(const Element &element) const {
    return graph.models.size() == 1 ? element.id.text
                                    : graph.models[element.model].name.text + "_" + element.id.text;
  }

  /// A walk jumps only from one model to another.
  void nameStates() {
    std::map<std::string, std::set<size_t>> sharers;
    for (const Vertex &vertex : graph.vertices)
      if (vertex.shared && !vertex.isBlocked)
        sharers[vertex.shared.text].insert(vertex.model);
    std::map<std::string, std::string> shared;
    for (Vertex &vertex : graph.vertices) {
      if (vertex.isBlocked)
        continue;
      std::string own,
          &name = sharers[vertex.shared.text].size() > 1 ? shared[vertex.shared.text] : own;
      std::string wanted = vertex.name     ? vertex.name.text
                           : vertex.shared ? vertex.shared.text
                                           : qualifiedId(vertex);
      if (name.empty())
        name = states.claim(states.contains(wanted) ? wanted + "_" + qualifiedId(vertex) : wanted);
      vertex.state = name;
    }
  }

  /// An edge goes by its name, unless another that leaves the same state has that too.
  void nameEdges() {
    outside = states.claim("Start");
    std::map<std::pair<std::string, std::string>, unsigned> uses;
    NamePool titles, inputs;
    for (Edge &edge : graph.edges) {
      edge.state = edge.source ? edge.source->state : outside;
      edge.title = titles.claim(qualifiedId(edge));
      uses[{edge.state, edge.name.text}] += !edge.isBlocked;
      if (!inputs.contains(edge.name.text))
        inputs.claim(edge.name.text);
    }
    for (Edge &edge : graph.edges)
      edge.input = !edge.name ? inputs.claim(edge.title)
                   : uses[{edge.state, edge.name.text}] > 1
                       ? inputs.claim(edge.name.text + "_" + edge.title)
                       : edge.name.text;
  }

  /// Weights above 1 are no probabilities, but shares among the edges that leave a state.
  void scaleWeights() {
    llvm::StringMap<std::vector<Edge *>> leaving;
    for (Edge &edge : graph.edges)
      if (!edge.isBlocked)
        leaving[edge.state].push_back(&edge);
    auto isLarge = [](const Edge &edge) { return !edge.isBlocked && edge.weight > 1; };
    if (auto first = llvm::find_if(graph.edges, isLarge); first != graph.edges.end())
      diags.report(diag::Convention, first->location,
                   "where a weight is above 1, Ambit scales those of the vertex's edges to a sum "
                   "of 1; an edge without a weight counts as 1");
    for (const std::vector<Edge *> &rivals : llvm::make_second_range(leaving)) {
      if (llvm::none_of(llvm::make_pointee_range(rivals), isLarge))
        continue;
      double sum = 0;
      for (const Edge *edge : rivals)
        sum += edge->weight.value_or(1);
      for (Edge *edge : rivals)
        edge->weight = edge->weight.value_or(1) / sum;
    }
  }

  /// A walk starts on its start edge, and so never visits a source that it cannot come back to. A
  /// vertex called Start only marks the place, and stays.
  void detachStart(Edge &start) {
    if (llvm::StringRef(start.state).equals_insensitive("start") ||
        statesReachedFrom(graph, start.target->state).contains(start.state))
      return;
    start.source = nullptr;
    start.state = outside;
  }

  /// GraphWalker Studio writes one start into every model, though only one of them has it.
  void settleStart(llvm::StringRef wanted) {
    const Snippet *dangling = nullptr;
    for (auto [index, model] : llvm::enumerate(graph.models)) {
      std::pair key(index, model.startId.text);
      if (graph.startEdge || graph.startVertex || !model.startId)
        continue;
      if (edges.contains(key))
        graph.startEdge = edges[key];
      else if (vertices.contains(key))
        graph.startVertex = vertices[key];
      else
        dangling = &model.startId;
    }
    if (!graph.startEdge && !graph.startVertex && dangling && wanted.empty()) {
      diags.report(diag::UnknownName, dangling->location, "no element has the id '{}'",
                   dangling->text);
      return;
    }
    if (graph.startEdge && !graph.startEdge->isBlocked && (wanted.empty() || wanted == outside))
      detachStart(*edges[{graph.startEdge->model, graph.startEdge->id.text}]);
    // An edge from nowhere can only come first.
    for (const Edge &edge : graph.edges)
      if (!graph.startEdge && !edge.source && !edge.isBlocked &&
          (!graph.startVertex || edge.target == graph.startVertex)) {
        graph.startEdge = &edge;
        graph.startVertex = nullptr;
      }
    bool startsThere = graph.startEdge ? graph.startEdge->state == wanted
                                       : graph.startVertex && graph.startVertex->state == wanted;
    if (wanted.empty() ? !graph.startEdge && !graph.startVertex : !startsThere) {
      graph.startEdge = nullptr;
      graph.startVertex = chooseStart(wanted);
    }
    const Element *start = graph.startEdge;
    if (graph.startVertex)
      start = graph.startVertex;
    if (start && start->isBlocked)
      diags.report(diag::IllFormed, start->location, "the start element is blocked");
    else if (start)
      graph.startState = graph.startEdge ? graph.startEdge->state : graph.startVertex->state;
  }

  /// The vertex that the user wants, or else the likeliest. Null after an error.
  const Vertex *chooseStart(llvm::StringRef wanted) {
    Outline outline;
    std::vector<const Vertex *> firsts;
    llvm::StringMap<size_t> positions;
    for (const Vertex &vertex : graph.vertices)
      if (!vertex.isBlocked && positions.try_emplace(vertex.state, firsts.size()).second) {
        firsts.push_back(&vertex);
        outline.states.push_back({vertex.state, vertex.location});
      }
    if (!wanted.empty()) {
      std::optional<size_t> found = findStart(diags, graph.name.location, outline.states, wanted);
      return found ? firsts[*found] : nullptr;
    }
    if (firsts.empty()) {
      diags.report(diag::IllFormed, graph.name.location, "the model has no vertex to start in");
      return nullptr;
    }
    std::set<size_t> entered;
    for (const Edge &edge : graph.edges)
      if (!edge.isBlocked && edge.source && edge.state != edge.target->state)
        entered.insert(
            outline.arrows.emplace_back(positions[edge.state], positions[edge.target->state])
                .second);
    // A part of a larger project is entered by a shared state.
    auto shared = llvm::find_if(firsts, [](const Vertex *vertex) { return bool(vertex->shared); });
    size_t start = shared != firsts.end() && entered.size() + 1 != firsts.size()
                       ? shared - firsts.begin()
                       : likeliestStart(outline);
    reportAssumedStart(diags, outline.states[start]);
    return firsts[start];
  }

  Diagnostics &diags;
  Graph &graph;
  ById<Vertex> vertices;
  ById<Edge> edges;
  NamePool states;
  /// The state before an edge that only starts a walk.
  std::string outside;
};

/// A folder stands for the GraphML files in it, in the order of their names.
std::vector<FileId> filesOfProject(Diagnostics &diags, FileId project) {
  namespace fs = llvm::sys::fs;
  std::string folder = diags.sources.name(project);
  if (!fs::is_directory(folder))
    return {project};
  std::set<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; each != end && !error;
       each.increment(error))
    if (llvm::StringRef(each->path()).ends_with_insensitive(".graphml"))
      paths.insert(each->path());
  if (paths.empty())
    diags.report(diag::CannotRead, {}, "'{}' is a folder, and holds no .graphml files", folder);
  std::vector<FileId> files;
  for (const std::string &path : paths)
    if (FileId file = readXmlText(diags, path))
      files.push_back(file);
  return files;
}

} // namespace

std::unique_ptr<Graph> readGraph(Diagnostics &diags, FileId file, llvm::StringRef start) {
  auto graph = std::make_unique<Graph>();
  graph->name = {nameOfFile(diags.sources, file), {file}};
  for (FileId part : filesOfProject(diags, file)) {
    bool isXml = llvm::StringRef(diags.sources.text(part)).ltrim().starts_with("<");
    (isXml ? readYedGraph : readJsonGraph)(diags, part, *graph);
  }
  if (graph->models.size() == 1 && graph->models.front().name.location.file == file)
    graph->name = graph->models.front().name;
  if (!diags.hasErrors())
    Resolver(diags, *graph).run(start);
  return diags.hasErrors() ? nullptr : std::move(graph);
}

llvm::StringSet<> statesReachedFrom(const Graph &graph, llvm::StringRef state) {
  llvm::StringMap<std::vector<llvm::StringRef>> successors;
  for (const Edge &edge : graph.edges)
    if (!edge.isBlocked)
      successors[edge.state].push_back(edge.target->state);
  BreadthFirst<llvm::StringRef> search;
  for (search.reach(state); std::optional<llvm::StringRef> next = search.next();)
    search.reachAll(successors[*next]);
  llvm::StringSet<> reached;
  reached.insert(search.reached().begin(), search.reached().end());
  return reached;
}

std::unique_ptr<Graph> graphBehind(const Sources &sources, const Model &model) {
  FileId file = model.location.file;
  Diagnostics unheard;
  std::unique_ptr<Graph> graph =
      readGraph(unheard, unheard.sources.add(sources.name(file), std::string(sources.text(file))),
                model[model[RootState].initial.front()].name);
  if (graph)
    for (const Edge &edge : graph->edges)
      if (!edge.isBlocked)
        graph->edgeFor[{edge.state, edge.input}] = &edge;
  return graph;
}

std::optional<std::vector<const Element *>> walkOf(const Graph &graph,
                                                   llvm::ArrayRef<std::string> inputs) {
  std::vector<const Element *> walk;
  if (graph.startVertex)
    walk.push_back(graph.startVertex);
  llvm::StringRef state = graph.startState;
  for (const std::string &input : inputs) {
    const Edge *edge = graph.edgeFor.lookup({state, input});
    if (!edge || (!edge->source && !walk.empty()))
      return std::nullopt;
    if (!walk.empty() && walk.back() != edge->source) {
      // Between two vertices of one model, the way leads through another.
      if (walk.back()->model == edge->model)
        walk.push_back(&*llvm::find_if(graph.vertices, [&](const Vertex &vertex) {
          return vertex.state == state && vertex.model != edge->model;
        }));
      walk.push_back(edge->source);
    }
    walk.insert(walk.end(), {edge, edge->target});
    state = edge->target->state;
  }
  return walk;
}

} // namespace ambit::walker
