#include "Import/GraphWalker/Graph.h"

#include "IR/Names.h"
#include "Import/Readers.h"
#include "Parse/Parser.h"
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

  void run() {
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
    findStart();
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

  void nameStates() {
    std::map<std::string, std::string> shared;
    for (Vertex &vertex : graph.vertices) {
      if (vertex.isBlocked)
        continue;
      std::string own, &name = vertex.shared ? shared[vertex.shared.text] : own;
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
    std::string outside = states.claim("Start");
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

  /// GraphWalker Studio writes one start into every model, though only one of them has it.
  void findStart() {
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
    if (!graph.startEdge && !graph.startVertex && dangling) {
      diags.report(diag::UnknownName, dangling->location, "no element has the id '{}'",
                   dangling->text);
      return;
    }
    // An edge from nowhere can only come first.
    for (const Edge &edge : graph.edges)
      if (!graph.startEdge && !edge.source && !edge.isBlocked &&
          (!graph.startVertex || edge.target == graph.startVertex)) {
        graph.startEdge = &edge;
        graph.startVertex = nullptr;
      }
    if (!graph.startEdge && !graph.startVertex)
      guessStart();
    const Element *start = graph.startEdge;
    if (graph.startVertex)
      start = graph.startVertex;
    if (start && start->isBlocked)
      diags.report(diag::IllFormed, start->location, "the start element is blocked");
    else if (start)
      graph.startState = graph.startEdge ? graph.startEdge->state : graph.startVertex->state;
  }

  /// A part of a larger project is entered by a shared state.
  void guessStart() {
    std::set<std::string> reached;
    for (const Edge &edge : graph.edges)
      if (edge.state != edge.target->state)
        reached.insert(edge.target->state);
    std::vector<const Vertex *> origins, shared;
    for (const Vertex &vertex : graph.vertices) {
      if (!vertex.isBlocked && reached.insert(vertex.state).second)
        origins.push_back(&vertex);
      if (!vertex.isBlocked && vertex.shared)
        shared.push_back(&vertex);
    }
    if (origins.size() != 1 && shared.empty()) {
      diags.report(diag::IllFormed, graph.name.location,
                   "the model has no start element: no Start vertex, and no \"startElementId\"");
      return;
    }
    graph.startVertex = origins.size() == 1 ? origins.front() : shared.front();
    diags.report(diag::Assumed, graph.startVertex->location,
                 "the model has no start element; Ambit starts it in '{}'",
                 graph.startVertex->state);
  }

  Diagnostics &diags;
  Graph &graph;
  ById<Vertex> vertices;
  ById<Edge> edges;
  NamePool states;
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

std::unique_ptr<Graph> readGraph(Diagnostics &diags, FileId file) {
  auto graph = std::make_unique<Graph>();
  graph->name = {nameOfFile(diags.sources, file), {file}};
  for (FileId part : filesOfProject(diags, file)) {
    bool isXml = llvm::StringRef(diags.sources.text(part)).ltrim().starts_with("<");
    (isXml ? readYedGraph : readJsonGraph)(diags, part, *graph);
  }
  if (graph->models.size() == 1 && graph->models.front().name.location.file == file)
    graph->name = graph->models.front().name;
  if (!diags.hasErrors())
    Resolver(diags, *graph).run();
  return diags.hasErrors() ? nullptr : std::move(graph);
}

std::unique_ptr<Graph> graphBehind(const Sources &sources, FileId file) {
  Diagnostics unheard;
  std::unique_ptr<Graph> graph =
      readGraph(unheard, unheard.sources.add(sources.name(file), std::string(sources.text(file))));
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
    if (!edge)
      return std::nullopt;
    if (!walk.empty() && walk.back() != edge->source)
      walk.push_back(edge->source);
    walk.insert(walk.end(), {edge, edge->target});
    state = edge->target->state;
  }
  return walk;
}

} // namespace ambit::walker
