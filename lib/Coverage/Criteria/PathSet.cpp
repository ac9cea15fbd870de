#include "Coverage/Criteria/PathSet.h"

#include "Coverage/Criteria/ViewPaths.h"
#include "Coverage/WorkMeter.h"

#include <llvm/Support/MathExtras.h>

namespace ambit {
namespace {

/// What the search tells. `enter` may return false to skip all paths that start with the present
/// one.
struct PathVisitor {
  uint64_t next = 0;
  /// The search may end once `next` is past this.
  uint64_t enough = UINT64_MAX;
  bool stop = false;
  /// What it has done besides, in the units of a WorkMeter. The search takes it.
  uint64_t work = 0;

  bool enter(const PathCursor &, PurposeMatcher::Progress, bool /*inNewComponent*/) { return true; }
  void leave(const PathCursor &, bool /*inNewComponent*/) {}
  void emit(const PathCursor &) { ++next; }
};

/// The paths that go on from where a component is entered do not depend on how it was reached, so
/// each such number is worked out once.
struct PathCounter : PathVisitor {
  using Key = std::tuple<ViewNodeId, PurposeMatcher::Progress, uint32_t, size_t>;

  bool enter(const PathCursor &path, PurposeMatcher::Progress progress, bool inNewComponent) {
    if (!inNewComponent)
      return true;
    Key key{path.node, progress, std::min(path.repeats, 1U),
            dependsOnLength ? path.arcs.size() : 0};
    if (auto found = known.find(key); found != known.end()) {
      next = llvm::SaturatingAdd(next, found->second);
      stop = next > INT64_MAX;
      return false;
    }
    open.emplace_back(key, next);
    return true;
  }
  void leave(const PathCursor &, bool inNewComponent) {
    if (!inNewComponent)
      return;
    known.emplace(open.back().first, next - open.back().second);
    open.pop_back();
  }

  bool dependsOnLength = false;
  std::map<Key, uint64_t> known;
  std::vector<std::pair<Key, uint64_t>> open;
};

struct PathLister : PathVisitor {
  void emit(const PathCursor &path) {
    if (uint64_t index = next++; wanted(index)) {
      work += WorkMeter::PathStep * path.arcs.size();
      stop = !visit(index, path);
    }
  }

  llvm::function_ref<bool(uint64_t)> wanted;
  llvm::function_ref<bool(uint64_t, const PathCursor &)> visit;
};

/// Follows the places in the walks where the present path occurs. Where there are none, the paths
/// below only need counting.
struct PathMatcher : PathCounter {
  struct Match {
    uint32_t walk, end;
  };

  bool enter(const PathCursor &path, PurposeMatcher::Progress progress, bool inNewComponent) {
    size_t depth = path.arcs.size();
    matches.resize(std::max(matches.size(), depth + 1));
    matches[depth].clear();
    if (depth == 0)
      matches[0] = startsAt[path.root];
    else
      for (auto [walk, end] : matches[depth - 1])
        if (end < walks[walk].size() && walks[walk][end] == path.arcs.back())
          matches[depth].push_back({walk, end + 1});
    work += depth == 0 ? 0 : matches[depth - 1].size();
    return PathCounter::enter(path, progress, inNewComponent && matches[depth].empty());
  }
  void leave(const PathCursor &path, bool inNewComponent) {
    PathCounter::leave(path, inNewComponent && matches[path.arcs.size()].empty());
  }
  void emit(const PathCursor &path) {
    for (Match match : matches[path.arcs.size()])
      if (met[match.walk].empty() || met[match.walk].back() != next)
        met[match.walk].push_back(next);
    ++next;
  }

  std::vector<std::vector<ViewArcId>> walks;
  std::map<ViewNodeId, std::vector<Match>> startsAt;
  std::vector<std::vector<Match>> matches;
  std::vector<std::vector<uint64_t>> met;
};

/// The first start that leads to a root.
Facts startOf(const View &view, ViewNodeId root) {
  return view.graph().facts(*llvm::find_if(view.graph().starts(), [&](const Arc &start) {
    return view.viewNodeOf(start.target) == root;
  }));
}

} // namespace

PathSet::PathSet(const CoverageSubject &subject, PathRule rule)
    : view(*subject.view), rule(std::move(rule)), purpose(subject.model, subject.options.purpose),
      needsWitnesses(subject.options.needsWitnesses), components(strongComponents(view)) {}

/// A path that others go on from comes before them. Returns whether it saw all paths.
template <typename Visitor>
bool PathSet::search(Visitor &visitor) const {
  struct Frame {
    IdRange<ViewArcId> untried;
    PurposeMatcher::Progress progress;
    bool inNewComponent;
  };
  PathCursor path{.visits = IdVector<ViewNodeId, uint32_t>(view.nodes().size()),
                  .uses = IdVector<ViewArcId, uint32_t>(view.arcs().size())};
  std::vector<Frame> frames;
  WorkMeter meter(view.graph().budget());
  auto skipRefused = [&](IdRange<ViewArcId> &arcs) {
    for (; !arcs.empty() &&
           !rule.admits(path, ViewArcId(arcs.first), view[ViewArcId(arcs.first)].target);
         ++arcs.first)
      meter.add(1);
  };
  auto retreat = [&] {
    path.repeats -= --path.visits[path.node] != 0;
    if (path.arcs.empty())
      return;
    --path.uses[path.arcs.back()];
    path.node = view[path.arcs.back()].source;
    path.arcs.pop_back();
  };
  auto arrive = [&](ViewNodeId node, PurposeMatcher::Progress progress, bool inNewComponent) {
    path.repeats += path.visits[path.node = node]++ != 0;
    if (purpose.isHopeless(progress) || !visitor.enter(path, progress, inNewComponent))
      return retreat();
    Frame &frame = frames.emplace_back(Frame{view.arcsFrom(node), progress, inNewComponent});
    skipRefused(frame.untried);
    if (rule.emits(path, frame.untried.empty()) && purpose.accepts(progress))
      visitor.emit(path);
  };

  DeadEndWatch deadEnds(view, meter);
  for (ViewNodeId root : view.roots())
    for (arrive(path.root = root, purpose.start(startOf(view, root)), false); !frames.empty();) {
      meter.add(2 + std::exchange(visitor.work, 0));
      if (visitor.stop || (meter.isCheckDue() &&
                           (visitor.next > visitor.enough || view.graph().budget().exhausted())))
        return false;
      Frame &frame = frames.back();
      if (frame.untried.empty() ||
          (rule.isDeadEnd && deadEnds.confirms([&] { return rule.isDeadEnd(path); }))) {
        visitor.leave(path, frame.inNewComponent);
        frames.pop_back();
        retreat();
        continue;
      }
      ViewArcId arc(frame.untried.first++);
      skipRefused(frame.untried);
      path.arcs.push_back(arc);
      ++path.uses[arc];
      const ViewArc &taken = view[arc];
      arrive(taken.target, purpose.advance(frame.progress, view.graph().facts(taken.base)),
             components[taken.target] != components[taken.source]);
    }
  return true;
}

const PathSet::Count &PathSet::count() const {
  if (!counted) {
    PathCounter counter;
    counter.dependsOnLength = rule.dependsOnLength;
    if (needsWitnesses)
      counter.enough = MaxWitnesses;
    bool complete = search(counter) && !counter.stop;
    counted = {std::min<uint64_t>(counter.next, INT64_MAX), complete};
  }
  return *counted;
}

void PathSet::list(llvm::function_ref<bool(uint64_t)> wanted,
                   llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const {
  auto describe = [&](uint64_t index, const PathCursor &path) {
    return visit(index, describePath(view, path.root, path.arcs));
  };
  PathLister lister{.wanted = wanted, .visit = describe};
  search(lister);
}

void PathSet::forEachWitness(llvm::function_ref<bool(uint64_t)> wanted,
                             llvm::function_ref<void(uint64_t, const Path &)> visit) const {
  auto realise = [&](uint64_t index, const PathCursor &path) {
    visit(index, view.realise(path.root, path.arcs));
    return true;
  };
  PathLister lister{.wanted = wanted, .visit = realise};
  if (!search(lister))
    counted = {size(), false};
}

std::vector<std::vector<uint64_t>> PathSet::metBy(llvm::ArrayRef<Walk> walks) {
  PathMatcher matcher;
  matcher.dependsOnLength = rule.dependsOnLength;
  matcher.met.resize(walks.size());
  for (uint32_t walk = 0; walk < walks.size(); ++walk) {
    const std::vector<ViewArcId> &arcs = matcher.walks.emplace_back(arcsOf(view, walks[walk]));
    matcher.startsAt[view.viewNodeOf(walks[walk].front().node)].push_back({walk, 0});
    for (uint32_t at = 0; at < arcs.size(); ++at)
      if (arcs[at] && view.isRoot(view[arcs[at]].target))
        matcher.startsAt[view[arcs[at]].target].push_back({walk, at + 1});
  }
  if (!walks.empty()) {
    bool complete = search(matcher) && !matcher.stop;
    if (!counted || !complete)
      counted = {
          std::max(counted ? counted->paths : 0, std::min<uint64_t>(matcher.next, INT64_MAX)),
          complete};
  }
  return matcher.met;
}

} // namespace ambit
