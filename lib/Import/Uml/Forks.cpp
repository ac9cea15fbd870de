// Forks and joins.
#include "IR/Regions.h"
#include "Import/Uml/Chart.h"
#include "Parse/Parser.h"
#include "Support/BreadthFirst.h"
#include "Support/Warnings.h"

#include <llvm/ADT/BitVector.h>

namespace ambit::uml {
namespace {

using Vertices = std::set<VertexId>;

/// Each fork without regions takes a search of the whole chart. This bounds their vertices in all.
constexpr size_t MaxSearched = 20'000'000;

bool areAllOrthogonal(const Chart &chart, llvm::ArrayRef<VertexId> states) {
  OrthogonalStates<Chart, VertexId> together(chart);
  return llvm::none_of(states, [&](VertexId state) { return bool(together.add(state)); });
}

/// The children of `level` that arrows lead to from `start`, short of `fork`.
llvm::BitVector reachedFrom(const Chart &chart, VertexId level, VertexId start, VertexId fork,
                            bool passesJoins) {
  llvm::BitVector reached(chart.vertices.size());
  BreadthFirst<VertexId, OnceEachIndex> search(OnceEachIndex(chart.vertices.size()));
  for (search.reach(start); VertexId id = search.next().value_or(VertexId());) {
    VertexId sibling = chart.childTowards(level, id);
    if (!sibling || id == fork ||
        (chart[id].kind == VertexKind::Join && sibling == id && !passesJoins))
      continue;
    reached.set(sibling.index);
    search.reach(sibling);
    search.reachAll(chart[id].children);
    for (ArrowId arrow : chart[id].outgoing)
      search.reachAll(chart[arrow].targets);
  }
  return reached;
}

void extendBranch(const Chart &chart, VertexId level, VertexId start, VertexId fork,
                  Vertices &branch) {
  llvm::BitVector reached = reachedFrom(chart, level, start, fork, false);
  for (unsigned index : reached.set_bits())
    branch.insert(VertexId(index));
}

/// The joins that wait for states of one branch only end a fork inside that branch.
void takeInnerJoins(const Chart &chart, VertexId level, VertexId fork, Vertices &branch) {
  for (size_t known = 0; std::exchange(known, branch.size()) != branch.size();)
    for (VertexId join : chart[level].children) {
      auto isOwn = [&](ArrowId id) {
        return branch.contains(chart.childTowards(level, chart[id].source));
      };
      if (chart[join].kind != VertexKind::Join || chart[join].incoming.empty() ||
          !llvm::all_of(chart[join].incoming, isOwn))
        continue;
      branch.insert(join);
      for (ArrowId arrow : chart[join].outgoing)
        extendBranch(chart, level, chart[arrow].targets[0], fork, branch);
    }
}

/// A region holds what only its branch leads to. Says whether each branch has got one.
bool addRegions(Chart &chart, VertexId fork, llvm::ArrayRef<VertexId> targets) {
  VertexId level = chart[targets[0]].parent;
  for (VertexId target : targets)
    level = chart.commonAncestor(level, chart[target].parent);
  std::map<VertexId, unsigned> claims;
  std::vector<Vertices> branches;
  for (VertexId target : targets) {
    extendBranch(chart, level, target, fork, branches.emplace_back());
    takeInnerJoins(chart, level, fork, branches.back());
    for (VertexId id : branches.back())
      ++claims[id];
  }
  llvm::BitVector otherwise =
      reachedFrom(chart, level, chart.findChild(level, VertexKind::Initial), fork, true);
  for (auto &[id, count] : claims)
    count += otherwise[id.index];
  for (VertexId target : targets)
    if (claims[chart.childTowards(level, target)] != 1)
      return false;

  Snippet name = chart[fork].name;
  VertexId parallel = chart.add(name, VertexKind::Parallel, level);
  for (auto [target, branch] : llvm::zip(targets, branches)) {
    VertexId first = chart.childTowards(level, target);
    VertexId region =
        chart.add({chart[first].name.text + "_branch", name.location}, VertexKind::State, parallel);
    for (VertexId id : branch)
      if (claims[id] == 1 && chart[id].kind != VertexKind::Final)
        chart[id].parent = region;
    chart[first].parent = region;
    chart.connect(chart.add(name, VertexKind::Initial, region), first, name.location);
  }
  chart.index();
  return true;
}

void resolveFork(Diagnostics &diags, Chart &chart, VertexId fork, size_t &searched) {
  std::vector<ArrowId> ways = chart[fork].outgoing;
  std::vector<VertexId> targets;
  for (ArrowId id : ways) {
    llvm::append_range(targets, chart[id].targets);
    if (ways.size() > 1 && (chart[id].guard || (!chart[id].triggers.empty() && !chart.isSketch))) {
      diags.report(diag::IllFormed, chart[id].location,
                   "the branches of a fork start together, so none has a trigger or a guard");
    } else if (ways.size() > 1 && !chart[id].triggers.empty()) {
      diags.report(diag::Assumed, chart[id].triggers[0].name.location,
                   "the branches of a fork start together, so Ambit takes this for a comment");
      chart[id].triggers.clear();
    }
  }
  bool needsRegions = !areAllOrthogonal(chart, targets);
  searched += needsRegions ? chart.vertices.size() : 0;
  if (searched > MaxSearched)
    diags.report(
        diag::TooLarge, chart[fork].name.location,
        "too many forks in a machine of this size have no regions; draw them with regions");
  else if (needsRegions && !addRegions(chart, fork, targets))
    diags.report(diag::IllFormed, chart[fork].name.location,
                 "the branches of this fork share states, so they cannot run side by side");
  Arrow &merged = chart[ways.front()];
  chart.retarget(ways.front(), targets);
  // At once, since `remove` would search the list for each.
  chart[fork].outgoing.resize(1);
  for (ArrowId other : llvm::drop_begin(ways)) {
    llvm::append_range(merged.actions, chart[other].actions);
    chart.remove(other);
  }
  chart[fork].kind = merged.triggers.empty() ? VertexKind::Junction : VertexKind::State;
}

void resolveJoin(Chart &chart, VertexId join) {
  std::vector<ArrowId> ways = chart[join].incoming;
  std::vector<VertexId> sources;
  sources.reserve(ways.size());
  for (ArrowId id : ways)
    sources.push_back(chart[id].source);
  bool waits =
      llvm::any_of(chart[join].outgoing, [&](auto id) { return !chart[id].triggers.empty(); });
  chart[join].kind = waits ? VertexKind::State : VertexKind::Junction;
  // Otherwise it merely merges ways that are taken one at a time.
  if (ways.empty() || llvm::none_of(sources, [&](VertexId each) {
        return areOrthogonal(chart, each, sources.front());
      }))
    return;

  // A region that arrives by an event, a guard or one of several ways waits in a state of its own.
  VertexId parallel = sources.front();
  for (VertexId source : sources)
    parallel = chart.commonAncestor(parallel, source);
  std::map<VertexId, std::vector<ArrowId>> byRegion;
  bool areApart = areAllOrthogonal(chart, sources);
  for (auto [id, source] : llvm::zip(ways, sources))
    byRegion[areApart ? source : chart.childTowards(parallel, source)].push_back(id);
  Location at = chart[join].name.location;
  // At once, since `remove` and `retarget` would search the list for each.
  chart[join].incoming.clear();
  Arrow joined{.targets = {join}, .location = at};
  for (auto &[region, arrows] : byRegion) {
    Arrow &only = chart[arrows.front()];
    VertexId waiting = only.source;
    if (arrows.size() == 1 && only.triggers.empty() && !only.guard && !only.awaitsDone &&
        chart[waiting].isState()) {
      llvm::append_range(joined.actions, only.actions);
      chart.remove(arrows.front());
    } else {
      waiting = chart.add({"at_" + chart[join].name.text, at}, VertexKind::State,
                          region == waiting ? chart[waiting].parent : region);
      for (ArrowId id : arrows)
        chart.retarget(id, {waiting});
    }
    if (joined.source)
      joined.awaited.push_back(waiting);
    else
      joined.source = waiting;
  }
  ArrowId added = chart.connect(joined.source, join, at);
  chart[added] = std::move(joined);
}

} // namespace

void resolveForks(Diagnostics &diags, Chart &chart) {
  size_t searched = 0;
  for (VertexId id : chart.vertices.ids())
    if (chart[id].kind == VertexKind::Fork && chart[id].parent && searched <= MaxSearched)
      resolveFork(diags, chart, id, searched);
}

void resolveJoins(Chart &chart) {
  for (VertexId id : chart.vertices.ids())
    if (chart[id].kind == VertexKind::Join && chart[id].parent)
      resolveJoin(chart, id);
}

} // namespace ambit::uml
