// The path criteria. Each is a rule for which step may come next, and only maximal paths count.
#include "Coverage/Criteria/PathSet.h"
#include "Support/Warnings.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {
namespace {

bool whenStuck(const PathCursor &, bool isStuck) { return isStuck; }

MadeRequirements pathsBy(const CoverageSubject &subject, PathRule rule) {
  return std::make_unique<PathSet>(subject, std::move(rule));
}

/// The edges that close a cycle in a depth-first search.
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
  llvm::BitVector reaches(view.vertices().size());
  std::vector<VertexId> open;
  for (VertexId vertex : view.vertices())
    if (view.edgesFrom(vertex).empty())
      open.push_back(vertex);
  while (!open.empty()) {
    VertexId vertex = open.back();
    open.pop_back();
    if (!reaches[vertex.index])
      llvm::append_range(open, sources[vertex]);
    reaches.set(vertex.index);
  }
  return reaches;
}

} // namespace

MadeRequirements allLoopFreePaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, EdgeId, VertexId to) { return path.visits[to] == 0; };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allSimplePaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, EdgeId, VertexId to) {
    return !path.hasReturned() && (path.visits[to] == 0 || to == path.root);
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allOneLoopPaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, EdgeId, VertexId to) {
    return path.visits[to] == 0 || path.repeats == 0;
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allKConfigurationPaths(const CoverageSubject &subject) {
  auto admits = [k = subject.options.k](const PathCursor &path, EdgeId, VertexId to) {
    return path.visits[to] < k;
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allKC0Paths(const CoverageSubject &subject) {
  unsigned k = subject.options.k;
  const View &view = *subject.view;
  auto components = strongComponents(view);
  if (llvm::any_of(components,
                   [&](uint32_t each) { return each != components[view.roots().front()]; }))
    subject.diags.report(
        diag::NotReinitiable, subject.model.location,
        "all-k-c0-paths has only paths that return to the start, and some configurations cannot");
  auto admits = [k](const PathCursor &path, EdgeId, VertexId to) {
    return path.visits[path.root] < k && path.visits[to] < k;
  };
  return pathsBy(
      subject, {admits, [k](const PathCursor &path, bool) { return path.visits[path.root] == k; }});
}

MadeRequirements allPaths(const CoverageSubject &subject) {
  std::optional<uint64_t> bound = subject.options.maxLength;
  if (!bound && findBackEdges(*subject.view).any())
    return subject.refuse(
        "this model has a cycle, so all-paths is infinite; bound it with --max-length");
  auto admits = [bound](const PathCursor &path, EdgeId, VertexId) {
    return !bound || path.edges.size() < *bound;
  };
  return pathsBy(subject, {admits, whenStuck, bound.has_value(), /*mayBeJoined=*/false});
}

MadeRequirements allScenarios(const CoverageSubject &subject) {
  const View &view = *subject.view;
  llvm::BitVector back = findBackEdges(view);
  auto admits = [back, loops = subject.options.loops](const PathCursor &path, EdgeId edge,
                                                      VertexId) {
    return !back[edge.index] || path.uses[edge] < loops;
  };
  auto emits = [&view, back, reachesSink = findVerticesReachingSink(view),
                stubs = subject.options.loopStubs](const PathCursor &path, bool isStuck) {
    if (stubs && !path.edges.empty() && back[path.edges.back().index])
      return true;
    // A scenario that could have ended properly does not end in a loop.
    return isStuck && (view.edgesFrom(path.vertex).empty() || !reachesSink[path.vertex.index]);
  };
  return pathsBy(subject, {admits, emits, false, /*mayBeJoined=*/false});
}

} // namespace ambit
