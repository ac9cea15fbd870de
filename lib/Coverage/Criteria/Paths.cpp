// The path criteria. Each is a rule for which step may come next, and only maximal paths count.
#include "Coverage/Criteria/PathSet.h"
#include "Coverage/Criteria/ViewPaths.h"
#include "Support/Warnings.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {
namespace {

bool whenStuck(const PathCursor &, bool isStuck) { return isStuck; }

MadeRequirements pathsBy(const CoverageSubject &subject, PathRule rule) {
  return std::make_unique<PathSet>(subject, std::move(rule));
}

} // namespace

MadeRequirements allLoopFreePaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, ViewArcId, ViewNodeId to) {
    return path.visits[to] == 0;
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allSimplePaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, ViewArcId, ViewNodeId to) {
    return !path.hasReturned() && (path.visits[to] == 0 || to == path.root);
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allOneLoopPaths(const CoverageSubject &subject) {
  auto admits = [](const PathCursor &path, ViewArcId, ViewNodeId to) {
    return path.visits[to] == 0 || path.repeats == 0;
  };
  return pathsBy(subject, {admits, whenStuck});
}

MadeRequirements allKConfigurationPaths(const CoverageSubject &subject) {
  auto admits = [k = subject.options.k](const PathCursor &path, ViewArcId, ViewNodeId to) {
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
  auto admits = [k](const PathCursor &path, ViewArcId, ViewNodeId to) {
    return path.visits[path.root] < k && path.visits[to] < k;
  };
  auto emits = [k](const PathCursor &path, bool) { return path.visits[path.root] == k; };
  auto isDeadEnd = [k, &view](const PathCursor &path) {
    return !leadsTo(view, path.node, path.root,
                    [&](ViewNodeId each) { return path.visits[each] < k; });
  };
  return pathsBy(subject, {.admits = admits, .emits = emits, .isDeadEnd = isDeadEnd});
}

MadeRequirements allPaths(const CoverageSubject &subject) {
  std::optional<uint64_t> bound = subject.options.maxLength;
  if (!bound && findBackArcs(*subject.view).any())
    return subject.refuse(
        "this model has a cycle, so all-paths is infinite; bound it with --max-length");
  auto admits = [bound](const PathCursor &path, ViewArcId, ViewNodeId) {
    return !bound || path.arcs.size() < *bound;
  };
  return pathsBy(subject, {admits, whenStuck, bound.has_value(), /*mayBeJoined=*/false});
}

MadeRequirements allScenarios(const CoverageSubject &subject) {
  const View &view = *subject.view;
  llvm::BitVector back = findBackArcs(view);
  auto admits = [back, loops = subject.options.loops](const PathCursor &path, ViewArcId arc,
                                                      ViewNodeId) {
    return !back[arc.index] || path.uses[arc] < loops;
  };
  auto emits = [&view, back, reachesSink = findNodesReachingSink(view),
                stubs = subject.options.loopStubs](const PathCursor &path, bool isStuck) {
    if (stubs && !path.arcs.empty() && back[path.arcs.back().index])
      return true;
    // A scenario that could have ended properly does not end in a loop.
    return isStuck && (view.arcsFrom(path.node).empty() || !reachesSink[path.node.index]);
  };
  return pathsBy(subject, {admits, emits, false, /*mayBeJoined=*/false});
}

} // namespace ambit
