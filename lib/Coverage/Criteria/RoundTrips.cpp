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
        onPath(view.nodes().size()), searching(view.graph().budget()), deadEnds(view, searching) {
    for (ViewNodeId first : view.nodes())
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
      std::vector<ViewArcId> arcs = arcsOf(view, walk);
      std::set<uint64_t> met;
      std::map<ViewNodeId, size_t> lastLeft;
      // No node is left twice from this position on.
      size_t simpleFrom = 0;
      for (size_t at = 0; at < arcs.size(); ++at) {
        if (!arcs[at]) {
          simpleFrom = at + 1;
          continue;
        }
        lastLeft[view[arcs[at]].source] = at;
        auto start = lastLeft.find(view[arcs[at]].target);
        if (start == lastLeft.end() || start->second < simpleFrom)
          continue;
        std::vector<ViewArcId> cycle(arcs.begin() + start->second, arcs.begin() + at + 1);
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
      std::vector<ViewArcId> arcs(cycle.rbegin(), cycle.rend());
      NodeId node = view.baseOf(view[cycle.front()].source);
      for (; graph.parentArc(node); node = graph.sourceOf(graph.parentArc(node)))
        if (ViewArcId arc = view.viewArcOf(graph.parentArc(node)))
          arcs.push_back(arc);
      std::reverse(arcs.begin(), arcs.end());
      meter.add(WorkMeter::PathStep * arcs.size());
      visit(index, view.realise(view.viewNodeOf(node), arcs));
    }
  }

private:
  /// Adds the cycles whose lowest node is `first`, in lexicographic order.
  bool findCyclesFrom(ViewNodeId first) {
    std::vector<ViewArcId> path;
    std::vector<IdRange<ViewArcId>> untried = {view.arcsFrom(first)};
    auto isOpen = [&](ViewNodeId node) {
      return node > first && !onPath[node] && components[node] == components[first];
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
      ViewArcId arc(untried.back().first++);
      ViewNodeId target = view[arc].target;
      if (target == first) {
        cycles.emplace_back(path).push_back(arc);
        searching.add(path.size());
      } else if (isOpen(target)) {
        onPath[target] = true;
        path.push_back(arc);
        untried.push_back(view.arcsFrom(target));
      }
    }
    return true;
  }

  const View &view;
  size_t maxCycles;
  IdVector<ViewNodeId, uint32_t> components;
  IdVector<ViewNodeId, uint8_t> onPath;
  WorkMeter searching;
  DeadEndWatch deadEnds;
  std::vector<std::vector<ViewArcId>> cycles;
  mutable bool complete = true;
};

} // namespace

MadeRequirements allRoundTrips(const CoverageSubject &subject) {
  return std::make_unique<RoundTrips>(
      *subject.view, subject.options.needsWitnesses ? MaxWitnesses + 1 : MaxCycles);
}

} // namespace ambit
