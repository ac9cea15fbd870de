#include "Coverage/Criteria/ViewPaths.h"

#include "Semantics/StepText.h"
#include "Support/BreadthFirst.h"
#include "Support/Format.h"

namespace ambit {

llvm::BitVector findBackEdges(const View &view) {
  llvm::BitVector back(view.edges().size());
  llvm::BitVector seen(view.vertices().size()), onStack(seen);
  std::vector<std::pair<VertexId, IdRange<EdgeId>>> frames;
  auto visit = [&](VertexId vertex) {
    if (seen[vertex.index])
      return;
    seen.set(vertex.index);
    onStack.set(vertex.index);
    frames.emplace_back(vertex, view.edgesFrom(vertex));
  };
  for (VertexId root : view.roots())
    for (visit(root); !frames.empty();) {
      auto &[vertex, untried] = frames.back();
      if (untried.empty()) {
        onStack.reset(vertex.index);
        frames.pop_back();
        continue;
      }
      EdgeId edge(untried.first++);
      back[edge.index] = onStack[view[edge].target.index];
      visit(view[edge].target);
    }
  return back;
}

llvm::BitVector findVerticesReachingSink(const View &view) {
  IdVector<VertexId, std::vector<VertexId>> sources(view.vertices().size());
  for (EdgeId edge : view.edges())
    sources[view[edge].target].push_back(view[edge].source);
  BreadthFirst<VertexId, OnceEachIndex> search(OnceEachIndex(view.vertices().size()));
  for (VertexId vertex : view.vertices())
    if (view.edgesFrom(vertex).empty())
      search.reach(vertex);
  while (std::optional<VertexId> vertex = search.next())
    search.reachAll(sources[*vertex]);
  return std::move(search.filter.seen);
}

bool leadsTo(const View &view, VertexId from, VertexId to,
             llvm::function_ref<bool(VertexId)> isOpen) {
  BreadthFirst<VertexId, OnceEachIndex> search(OnceEachIndex(view.vertices().size()));
  for (search.reach(from); std::optional<VertexId> vertex = search.next();)
    for (EdgeId edge : view.edgesFrom(*vertex)) {
      if (view[edge].target == to)
        return true;
      if (isOpen(view[edge].target))
        search.reach(view[edge].target);
    }
  return false;
}

std::vector<EdgeId> edgesOf(const View &view, const Walk &walk) {
  std::vector<EdgeId> edges;
  for (const Move &move : llvm::drop_begin(walk))
    if (!move.isIgnored() && (!move.arc || view.edgeOf(move.arc)))
      edges.push_back(view.edgeOf(move.arc));
  return edges;
}

Requirement describePath(const View &view, VertexId root, llvm::ArrayRef<EdgeId> edges) {
  const Graph &graph = view.graph();
  Requirement requirement{fmt::format("C{}", root.index), graph.model().location};
  for (EdgeId edge : edges)
    fmt::format_to(std::back_inserter(requirement.text), " -{}-> C{}",
                   stimulusText(graph.model(), graph.facts(view[edge].arc)),
                   view[edge].target.index);
  if (!edges.empty())
    for (const Fact &fired : factsOf(graph.facts(view[edges.back()].arc), FactKind::Fired))
      requirement.location = graph.model()[fired.transition()].location;
  return requirement;
}

/// Tarjan's algorithm, with an explicit stack.
IdVector<VertexId, uint32_t> strongComponents(const View &view) {
  constexpr uint32_t Open = UINT32_MAX;
  size_t count = view.vertices().size();
  IdVector<VertexId, uint32_t> component(count, Open), number(count), lowest(count);
  std::vector<VertexId> unassigned;
  std::vector<std::pair<VertexId, IdRange<EdgeId>>> frames;
  uint32_t visited = 0;
  auto visit = [&](VertexId vertex) {
    number[vertex] = lowest[vertex] = ++visited;
    unassigned.push_back(vertex);
    frames.emplace_back(vertex, view.edgesFrom(vertex));
  };
  for (VertexId root : view.roots()) {
    if (number[root] == 0)
      visit(root);
    while (!frames.empty()) {
      auto &[vertex, untried] = frames.back();
      if (untried.empty()) {
        for (; lowest[vertex] == number[vertex] && component[vertex] == Open; unassigned.pop_back())
          component[unassigned.back()] = number[vertex];
        frames.pop_back();
      } else if (VertexId target = view[EdgeId(untried.first)].target; number[target] == 0) {
        visit(target);
      } else {
        if (component[target] == Open)
          lowest[vertex] = std::min(lowest[vertex], lowest[target]);
        ++untried.first;
      }
    }
  }
  return component;
}

} // namespace ambit
