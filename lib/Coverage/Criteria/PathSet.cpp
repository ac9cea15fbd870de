#include "Coverage/Criteria/PathSet.h"

#include "Semantics/StepText.h"

#include <llvm/Support/MathExtras.h>

namespace ambit {
namespace {

/// What the search tells. `enter` may return false to skip all paths that start with the present
/// one.
struct PathVisitor {
  uint64_t next = 0;
  bool stop = false;

  bool enter(const PathCursor &, PurposeMatcher::Progress, bool /*inNewComponent*/) { return true; }
  void leave(const PathCursor &, bool /*inNewComponent*/) {}
  void emit(const PathCursor &) { ++next; }
};

/// The paths that go on from where a component is entered do not depend on how it was reached, so
/// each such number is worked out once.
struct PathCounter : PathVisitor {
  using Key = std::tuple<VertexId, PurposeMatcher::Progress, uint32_t, size_t>;

  bool enter(const PathCursor &path, PurposeMatcher::Progress progress, bool inNewComponent) {
    if (!inNewComponent)
      return true;
    Key key{path.vertex, progress, std::min(path.repeats, 1U),
            dependsOnLength ? path.edges.size() : 0};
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
  void emit(const PathCursor &path) { stop = !visit(next++, path); }

  llvm::function_ref<bool(uint64_t, const PathCursor &)> visit;
};

/// Follows the places in the walks where the present path occurs. Where there are none, the paths
/// below only need counting.
struct PathMatcher : PathCounter {
  struct Match {
    uint32_t walk, end;
  };

  bool enter(const PathCursor &path, PurposeMatcher::Progress progress, bool inNewComponent) {
    size_t depth = path.edges.size();
    matches.resize(std::max(matches.size(), depth + 1));
    matches[depth].clear();
    if (depth == 0)
      matches[0] = startsAt[path.root];
    else
      for (auto [walk, end] : matches[depth - 1])
        if (end < walks[walk].size() && walks[walk][end] == path.edges.back())
          matches[depth].push_back({walk, end + 1});
    return PathCounter::enter(path, progress, inNewComponent && matches[depth].empty());
  }
  void leave(const PathCursor &path, bool inNewComponent) {
    PathCounter::leave(path, inNewComponent && matches[path.edges.size()].empty());
  }
  void emit(const PathCursor &path) {
    for (Match match : matches[path.edges.size()])
      if (met[match.walk].empty() || met[match.walk].back() != next)
        met[match.walk].push_back(next);
    ++next;
  }

  std::vector<std::vector<EdgeId>> walks;
  std::map<VertexId, std::vector<Match>> startsAt;
  std::vector<std::vector<Match>> matches;
  std::vector<std::vector<uint64_t>> met;
};

} // namespace

PathSet::PathSet(const CoverageSubject &subject, PathRule rule)
    : view(*subject.view), rule(std::move(rule)), purpose(subject.model, subject.options.purpose),
      components(strongComponents(view)) {}

/// A path that others go on from comes before them. Returns whether it saw all paths.
template <typename Visitor>
bool PathSet::search(Visitor &visitor) const {
  struct Frame {
    IdRange<EdgeId> untried;
    PurposeMatcher::Progress progress;
    bool inNewComponent;
  };
  PathCursor path{.visits = IdVector<VertexId, uint32_t>(view.vertices().size()),
                  .uses = IdVector<EdgeId, uint32_t>(view.edges().size())};
  std::vector<Frame> frames;
  auto skipRefused = [&](IdRange<EdgeId> &edges) {
    while (!edges.empty() &&
           !rule.admits(path, EdgeId(edges.first), view[EdgeId(edges.first)].target))
      ++edges.first;
  };
  auto retreat = [&] {
    path.repeats -= --path.visits[path.vertex] != 0;
    if (path.edges.empty())
      return;
    --path.uses[path.edges.back()];
    path.vertex = view[path.edges.back()].source;
    path.edges.pop_back();
  };
  auto arrive = [&](VertexId vertex, PurposeMatcher::Progress progress, bool inNewComponent) {
    path.repeats += path.visits[path.vertex = vertex]++ != 0;
    if (purpose.isHopeless(progress) || !visitor.enter(path, progress, inNewComponent))
      return retreat();
    Frame &frame = frames.emplace_back(Frame{view.edgesFrom(vertex), progress, inNewComponent});
    skipRefused(frame.untried);
    if (rule.emits(path, frame.untried.empty()) && purpose.accepts(progress))
      visitor.emit(path);
  };

  // After the budget is spent this much work is still done, so that small sets stay whole.
  constexpr uint64_t RoundsPerCheck = 1 << 20;
  uint64_t rounds = 0;
  for (VertexId root : view.roots())
    for (arrive(path.root = root, purpose.start(), false); !frames.empty();) {
      if (visitor.stop || (++rounds % RoundsPerCheck == 0 && view.graph().budget().exhausted()))
        return false;
      Frame &frame = frames.back();
      if (frame.untried.empty()) {
        visitor.leave(path, frame.inNewComponent);
        frames.pop_back();
        retreat();
        continue;
      }
      EdgeId edge(frame.untried.first++);
      skipRefused(frame.untried);
      path.edges.push_back(edge);
      ++path.uses[edge];
      const View::Edge &taken = view[edge];
      arrive(taken.target, purpose.advance(frame.progress, view.graph().facts(taken.arc)),
             components[taken.target] != components[taken.source]);
    }
  return true;
}

uint64_t PathSet::size() const {
  if (!counted) {
    PathCounter counter;
    counter.dependsOnLength = rule.dependsOnLength;
    bool complete = search(counter) && !counter.stop;
    counted = {std::min<uint64_t>(counter.next, INT64_MAX), complete};
  }
  return counted->first;
}

void PathSet::list(llvm::function_ref<bool(uint64_t)> wanted,
                   llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const {
  auto describe = [&](uint64_t index, const PathCursor &path) {
    return !wanted(index) || visit(index, describePath(view, path.root, path.edges));
  };
  PathLister lister{.visit = describe};
  search(lister);
}

void PathSet::forEachWitness(llvm::function_ref<bool(uint64_t)> wanted,
                             llvm::function_ref<void(uint64_t, const Path &)> visit) const {
  auto realise = [&](uint64_t index, const PathCursor &path) {
    if (wanted(index))
      visit(index, view.realise(path.root, path.edges));
    return true;
  };
  PathLister lister{.visit = realise};
  search(lister);
}

std::vector<std::vector<uint64_t>> PathSet::metBy(llvm::ArrayRef<Walk> walks) {
  PathMatcher matcher;
  matcher.dependsOnLength = rule.dependsOnLength;
  matcher.met.resize(walks.size());
  for (uint32_t walk = 0; walk < walks.size(); ++walk) {
    const std::vector<EdgeId> &edges = matcher.walks.emplace_back(edgesOf(view, walks[walk]));
    matcher.startsAt[view.vertexOf(walks[walk].front().node)].push_back({walk, 0});
    for (uint32_t at = 0; at < edges.size(); ++at)
      if (edges[at] && view.isRoot(view[edges[at]].target))
        matcher.startsAt[view[edges[at]].target].push_back({walk, at + 1});
  }
  if (!walks.empty()) {
    bool complete = search(matcher) && !matcher.stop;
    if (!counted || !complete)
      counted = {
          std::max(counted ? counted->first : 0, std::min<uint64_t>(matcher.next, INT64_MAX)),
          complete};
  }
  return matcher.met;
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
