// One requirement for each cycle that repeats no configuration. A test may enter it anywhere.
#include "Coverage/Criteria/ViewPaths.h"
#include "Coverage/Criterion.h"

namespace ambit {
namespace {

constexpr size_t MaxCycles = 5 * MaxWitnesses;

class RoundTrips final : public Requirements {
public:
  RoundTrips(const View &view, size_t maxCycles)
      : view(view), maxCycles(maxCycles), components(strongComponents(view)),
        onPath(view.vertices().size()), searching(view.graph().budget()),
        deadEnds(view, searching) {
    for (VertexId first : view.vertices())
      complete = complete && findCyclesFrom(first);
  }

  uint64_t size() const override { return cycles.size(); }
  bool isFullyCounted() const override { return complete; }

  void list(llvm::function_ref<bool(uint64_t)> wanted,
            llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const override {
    WorkMeter meter(view.graph().budget());
    for (auto [index, cycle] : llvm::enumerate(cycles)) {
      if (!wanted(index))
        continue;
      if (meter.mustStop() || !visit(index, describePath(view, view[cycle.front()].source, cycle)))
        return;
      meter.add(WorkMeter::PathStep * cycle.size());
    }
  }

  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) override {
    std::vector<std::vector<uint64_t>> result;
    for (const Walk &walk : walks) {
      std::vector<EdgeId> edges = edgesOf(view, walk);
      std::set<uint64_t> met;
      std::map<VertexId, size_t> lastLeft;
      // No vertex is left twice from this position on.
      size_t simpleFrom = 0;
      for (size_t at = 0; at < edges.size(); ++at) {
        if (!edges[at]) {
          simpleFrom = at + 1;
          continue;
        }
        lastLeft[view[edges[at]].source] = at;
        auto start = lastLeft.find(view[edges[at]].target);
        if (start == lastLeft.end() || start->second < simpleFrom)
          continue;
        std::vector<EdgeId> cycle(edges.begin() + start->second, edges.begin() + at + 1);
        std::rotate(cycle.begin(), llvm::min_element(cycle), cycle.end());
        if (auto found = llvm::lower_bound(cycles, cycle); found != cycles.end() && *found == cycle)
          met.insert(found - cycles.begin());
        simpleFrom = start->second + 1;
      }
      result.emplace_back(met.begin(), met.end());
    }
    return result;
  }

  void forEachWitness(llvm::function_ref<bool(uint64_t)> wanted,
                      llvm::function_ref<void(uint64_t, const Path &)> visit) const override {
    const Graph &graph = view.graph();
    WorkMeter meter(graph.budget());
    for (auto [index, cycle] : llvm::enumerate(cycles)) {
      if (!wanted(index))
        continue;
      if (meter.mustStop()) {
        complete = false;
        return;
      }
      std::vector<EdgeId> edges(cycle.rbegin(), cycle.rend());
      NodeId node = view.nodeOf(view[cycle.front()].source);
      for (; graph.parentArc(node); node = graph.sourceOf(graph.parentArc(node)))
        if (EdgeId edge = view.edgeOf(graph.parentArc(node)))
          edges.push_back(edge);
      std::reverse(edges.begin(), edges.end());
      meter.add(WorkMeter::PathStep * edges.size());
      visit(index, view.realise(view.vertexOf(node), edges));
    }
  }

private:
  /// Adds the cycles whose lowest vertex is `first`, in lexicographic order.
  bool findCyclesFrom(VertexId first) {
    std::vector<EdgeId> path;
    std::vector<IdRange<EdgeId>> untried = {view.edgesFrom(first)};
    auto isOpen = [&](VertexId vertex) {
      return vertex > first && !onPath[vertex] && components[vertex] == components[first];
    };
    while (!untried.empty()) {
      searching.add(2);
      if (cycles.size() == maxCycles || searching.mustStop())
        return false;
      // The paths that cannot close may be far more than those that can.
      auto cannotClose = [&] { return !leadsTo(view, view[path.back()].target, first, isOpen); };
      if (untried.back().empty() || (!path.empty() && deadEnds.confirms(cannotClose))) {
        untried.pop_back();
        if (!path.empty()) {
          onPath[view[path.back()].target] = false;
          path.pop_back();
        }
        continue;
      }
      EdgeId edge(untried.back().first++);
      VertexId target = view[edge].target;
      if (target == first) {
        cycles.emplace_back(path).push_back(edge);
        searching.add(path.size());
      } else if (isOpen(target)) {
        onPath[target] = true;
        path.push_back(edge);
        untried.push_back(view.edgesFrom(target));
      }
    }
    return true;
  }

  const View &view;
  size_t maxCycles;
  IdVector<VertexId, uint32_t> components;
  IdVector<VertexId, uint8_t> onPath;
  WorkMeter searching;
  DeadEndWatch deadEnds;
  std::vector<std::vector<EdgeId>> cycles;
  mutable bool complete = true;
};

} // namespace

MadeRequirements allRoundTrips(const CoverageSubject &subject) {
  return std::make_unique<RoundTrips>(
      *subject.view, subject.options.needsWitnesses ? MaxWitnesses + 1 : MaxCycles);
}

} // namespace ambit
