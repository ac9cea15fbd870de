#include "Search/Guided/GuidedEngine.h"

#include "Explore/GraphText.h"
#include "Search/Guided/Failures.h"
#include "Support/Text.h"

#include <fmt/format.h>

namespace ambit {
namespace {

/// How long it looks in vain.
constexpr double PatientSeconds = 3;
/// Where a graph has been listed to its end, and lacks only some values or waits.
constexpr double BriefSeconds = 0.15;
/// A run whose end leads to none of so many aims is taken to be stuck.
constexpr size_t AimsFromEnd = 3;

} // namespace

GuidedEngine::GuidedEngine(const Graph &graph, Goals &goals, uint64_t seed, bool makesSuite)
    : graph(graph), makesSuite(makesSuite), pathfinder(graph.system(), goals, seed, graph.budget()),
      agenda(pathfinder), starts(pathfinder.addStarts()), reached(goals.size()) {
  pathfinder.keepsSurvey = true;
  if (!starts.empty())
    end = starts.front();
}

void GuidedEngine::confine(const SearchScope &scope) {
  constexpr size_t MaxAdoptedSteps = 20'000;
  for (const Run &run : scope.knownRuns)
    if (pathfinder.kept.size() + run.size() <= MaxAdoptedSteps)
      pathfinder.adopt(run);
  if (!scope.longestDetour)
    return;
  pathfinder.longestReach = *scope.longestDetour;
  // Or else detours from where the last one ended would add up without end.
  constexpr uint64_t DetoursInRun = 3;
  uint64_t longest = 0;
  for (const Run &run : scope.knownRuns)
    longest = std::max<uint64_t>(longest, run.length());
  pathfinder.longestRun = longest + DetoursInRun * *scope.longestDetour;
}

bool GuidedEngine::canGoOn() const {
  bool isListed = graph.expandedCount() == graph.nodes().size();
  Work patience = patienceOf(graph.budget(), isListed ? BriefSeconds : PatientSeconds);
  return !starts.empty() && !isOutOfConfigurations() &&
         workInVain() < patience + workAtLastFind / 2;
}

bool GuidedEngine::isOutOfConfigurations() const {
  return pathfinder.visited - visitedAtLastFind >= graph.budget().limits().configurations;
}

VisitId GuidedEngine::claim(const Pathfinder::Outcome &outcome) {
  VisitId last = outcome.found ? outcome.found : outcome.ending;
  if (!last)
    return {};
  pathfinder.claim(last, [&](uint32_t goal, VisitId visit) {
    reached.set(goal);
    visitOfGoal[goal] = visit;
    workAtLastFind = pathfinder.work();
    visitedAtLastFind = pathfinder.visited;
  });
  if (outcome.found)
    pathfinder.milestones.push_back(outcome.found);
  return outcome.found;
}

Work GuidedEngine::solve(Ledger &ledger, Work share) {
  Work before = pathfinder.work();
  pathfinder.workLimit = before + share;
  pathfinder.seeksDeadlocks = ledger.seeksDeadlocks();
  pathfinder.wanted = makesSuite ? ledger.wanted() : ledger.open();
  pathfinder.wanted.reset(ledger.infeasible()).reset(reached);
  while ((pathfinder.wanted.any() || ledger.seeksFailures()) && canGoOn() &&
         !pathfinder.mustPause()) {
    VisitId next = claim(end ? agenda.goOn(end, AimsFromEnd) : agenda.branchOff(starts));
    if (next || !pathfinder.mustPause())
      end = next;
    ledger.reach(reached, *this);
  }
  for (const Run &run : std::exchange(pathfinder.faults, {}))
    ledger.faults.push_back(shortenFault(graph, run));
  for (const Run &run : std::exchange(pathfinder.deadlocks, {}))
    ledger.deadlocks.push_back(shortenDeadlock(graph, run));
  return pathfinder.work() - before;
}

std::vector<Run> GuidedEngine::witnesses(const llvm::BitVector &wanted) const {
  const RunTree &kept = pathfinder.kept;
  std::set<VisitId> ends;
  for (uint32_t goal : wanted.set_bits())
    ends.insert(visitOfGoal.at(goal));
  // A run that another continues is not needed.
  llvm::BitVector isContinued(kept.size());
  for (VisitId last : ends)
    for (VisitId at = kept[last].previous; at && !isContinued[at.index]; at = kept[at].previous)
      isContinued.set(at.index);
  std::vector<Run> runs;
  for (VisitId last : ends)
    if (!isContinued[last.index])
      runs.push_back(kept.runTo(last));
  return runs;
}

std::optional<Run> GuidedEngine::nearestRun(uint32_t goal) {
  VisitId end = agenda.approachOf(goal).visit;
  return end ? std::optional(pathfinder.kept.runTo(end)) : std::nullopt;
}

std::string GuidedEngine::explain(uint32_t goal) {
  auto [end, heuristic] = agenda.approachOf(goal);
  if (!end)
    return {};
  std::string lacking = heuristic->describeLack(graph.system(), pathfinder.kept.config(end));
  return fmt::format(
      "the nearest run has {}, and ends {}", counted(pathfinder.kept[end].depth, "step"),
      lacking.empty() ? "in " + configText(graph.system(), pathfinder.kept.config(end))
                      : "where " + lacking);
}

void GuidedEngine::addLimits(std::vector<std::string> &limits) const {
  if (pathfinder.isCutByLength && pathfinder.wanted.any())
    limits.emplace_back(NeedsLongerTests);
}

} // namespace ambit
