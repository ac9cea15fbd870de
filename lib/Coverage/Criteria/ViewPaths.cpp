#include "Coverage/Criteria/ViewPaths.h"

#include "Semantics/StepText.h"
#include "Support/BreadthFirst.h"
#include "Support/Format.h"

namespace ambit {

llvm::BitVector findBackArcs(const View &view) {
  llvm::BitVector back(view.arcs().size());
  llvm::BitVector seen(view.nodes().size()), onStack(seen);
  std::vector<std::pair<ViewNodeId, IdRange<ViewArcId>>> frames;
  auto visit = [&](ViewNodeId node) {
    if (seen[node.index])
      return;
    seen.set(node.index);
    onStack.set(node.index);
    frames.emplace_back(node, view.arcsFrom(node));
  };
  for (ViewNodeId root : view.roots())
    for (visit(root); !frames.empty();) {
      auto &[node, untried] = frames.back();
      if (untried.empty()) {
        onStack.reset(node.index);
        frames.pop_back();
        continue;
      }
      ViewArcId arc(untried.first++);
      back[arc.index] = onStack[view[arc].target.index];
      visit(view[arc].target);
    }
  return back;
}

llvm::BitVector findNodesReachingSink(const View &view) {
  IdVector<ViewNodeId, std::vector<ViewNodeId>> sources(view.nodes().size());
  for (ViewArcId arc : view.arcs())
    sources[view[arc].target].push_back(view[arc].source);
  BreadthFirst<ViewNodeId, OnceEachIndex> search(OnceEachIndex(view.nodes().size()));
  for (ViewNodeId node : view.nodes())
    if (view.arcsFrom(node).empty())
      search.reach(node);
  while (std::optional<ViewNodeId> node = search.next())
    search.reachAll(sources[*node]);
  return std::move(search.filter.seen);
}

bool leadsTo(const View &view, ViewNodeId from, ViewNodeId to,
             llvm::function_ref<bool(ViewNodeId)> isOpen) {
  BreadthFirst<ViewNodeId, OnceEachIndex> search(OnceEachIndex(view.nodes().size()));
  for (search.reach(from); std::optional<ViewNodeId> node = search.next();)
    for (ViewArcId arc : view.arcsFrom(*node)) {
      if (view[arc].target == to)
        return true;
      if (isOpen(view[arc].target))
        search.reach(view[arc].target);
    }
  return false;
}

std::vector<ViewArcId> arcsOf(const View &view, const Walk &walk) {
  std::vector<ViewArcId> arcs;
  for (const Move &move : llvm::drop_begin(walk))
    if (!move.isIgnored() && (!move.arc || view.viewArcOf(move.arc)))
      arcs.push_back(view.viewArcOf(move.arc));
  return arcs;
}

Requirement describePath(const View &view, ViewNodeId root, llvm::ArrayRef<ViewArcId> arcs) {
  const Graph &graph = view.graph();
  Requirement requirement{fmt::format("C{}", root.index), graph.model().location};
  for (ViewArcId arc : arcs)
    fmt::format_to(std::back_inserter(requirement.text), " -{}-> C{}",
                   stimulusText(graph.model(), graph.facts(view[arc].base)),
                   view[arc].target.index);
  if (!arcs.empty())
    for (const Fact &fired : factsOf(graph.facts(view[arcs.back()].base), FactKind::Fired))
      requirement.location = graph.model()[fired.transition()].location;
  return requirement;
}

/// Tarjan's algorithm, with an explicit stack.
IdVector<ViewNodeId, uint32_t> strongComponents(const View &view) {
  constexpr uint32_t Open = UINT32_MAX;
  size_t count = view.nodes().size();
  IdVector<ViewNodeId, uint32_t> component(count, Open), number(count), lowest(count);
  std::vector<ViewNodeId> unassigned;
  std::vector<std::pair<ViewNodeId, IdRange<ViewArcId>>> frames;
  uint32_t visited = 0;
  auto visit = [&](ViewNodeId node) {
    number[node] = lowest[node] = ++visited;
    unassigned.push_back(node);
    frames.emplace_back(node, view.arcsFrom(node));
  };
  for (ViewNodeId root : view.roots()) {
    if (number[root] == 0)
      visit(root);
    while (!frames.empty()) {
      auto &[node, untried] = frames.back();
      if (untried.empty()) {
        for (; lowest[node] == number[node] && component[node] == Open; unassigned.pop_back())
          component[unassigned.back()] = number[node];
        frames.pop_back();
      } else if (ViewNodeId target = view[ViewArcId(untried.first)].target; number[target] == 0) {
        visit(target);
      } else {
        if (component[target] == Open)
          lowest[node] = std::min(lowest[node], lowest[target]);
        ++untried.first;
      }
    }
  }
  return component;
}

} // namespace ambit
