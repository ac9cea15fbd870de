// A GraphWalker project: models of vertices and edges, which shared states join.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"
#include "Support/Snippet.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSet.h>

#include <optional>

namespace ambit::walker {

struct Element {
  Snippet id, name;
  Location location;
  /// An index into Graph::models.
  size_t model = 0;
  std::vector<Snippet> actions, requirements;
  bool isBlocked = false;
};

struct Vertex : Element {
  Snippet shared;
  /// Set by `resolve`. Vertices that a walk can jump between have the same.
  std::string state;
};

struct Edge : Element {
  Snippet sourceId, targetId, guard;
  std::optional<double> weight;

  // `resolve` sets the rest.
  /// Null for an edge that only starts a walk. It may have a `sourceId` all the same.
  const Vertex *source = nullptr;
  const Vertex *target = nullptr;
  /// The name of its source state, of the input that takes it, and of its transition.
  std::string state, input, title;
};

struct SubModel {
  Snippet name, startId, generator;
  std::vector<Snippet> actions, predefinedPath;
};

struct Graph {
  Snippet name;
  std::vector<SubModel> models;
  std::deque<Vertex> vertices;
  std::deque<Edge> edges;

  // `resolve` sets one of these, and the name of the state where a walk starts.
  const Vertex *startVertex = nullptr;
  const Edge *startEdge = nullptr;
  std::string startState;
  /// By state and input. `graphBehind` fills it, for `walkOf`.
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, const Edge *> edgeFor;
};

/// Reads JSON or yEd's GraphML, whichever the file is, or a folder of GraphML, and resolves it.
/// `start`, unless empty, is the state to start in. Null after an error.
std::unique_ptr<Graph> readGraph(Diagnostics &diags, FileId file, llvm::StringRef start);

/// Says what Ambit does not use, and which parts GraphWalker would not join.
void reviewGraph(Diagnostics &diags, const Graph &graph);

/// The states that edges lead to from `state`, whatever their guards, and that state itself.
llvm::StringSet<> statesReachedFrom(const Graph &graph, llvm::StringRef state);

/// The graph that a model was read from. Null if it is in another format.
std::unique_ptr<Graph> graphBehind(const Sources &sources, const Model &model);

void readJsonGraph(Diagnostics &diags, FileId file, Graph &graph);
void readYedGraph(Diagnostics &diags, FileId file, Graph &graph);

/// The elements that GraphWalker would visit for these inputs, vertices and jumps included. Nothing
/// if they are no walk.
std::optional<std::vector<const Element *>> walkOf(const Graph &graph,
                                                   llvm::ArrayRef<std::string> inputs);

} // namespace ambit::walker
