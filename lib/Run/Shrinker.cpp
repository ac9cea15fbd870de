#include "Run/Shrinker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr uint64_t ShortcutNodes = 50'000, ShortcutArcs = 500'000;
constexpr Work ShortcutWork = secondsOfWork(0.5);
constexpr size_t MaxSimilarSteps = 50;
/// Up to this many turns, every range and every pair of them is tried.
constexpr size_t ShortTest = 24;
/// A short way may need the program to make the right choices.
constexpr unsigned TriesForChoices = 20;

} // namespace

std::optional<Execution> Shrinker::shrink(const Execution &failure) {
  if (!std::exchange(hasExplored, true))
    exploreNearStart();
  symptom = failure.incident->symptom;
  best = turnsOf(tester.system, failure.run);
  tried.clear();
  shortest.reset();
  while (!budget.exhausted() &&
         (tryShortcuts() || tryRemovingRanges() || tryRemovingPairs() || tryJoiningWaits() ||
          trySimilarStep(FactKind::Fired) || trySimilarStep(FactKind::Output))) {
  }
  if (!shortest)
    return std::nullopt;
  // The failure may have needed what earlier tests left behind in the program.
  tester.connection.restart();
  bool passesAlone = tester.perform(shortest->run).verdict == TestVerdict::Pass;
  return passesAlone ? std::nullopt : std::move(shortest);
}

void Shrinker::exploreNearStart() {
  TransitionSystem &system = tester.system;
  llvm::SaveAndRestore limit(system.workLimit, system.work() + ShortcutWork);
  graph.explore(ShortcutNodes, ShortcutArcs);
}

/// Reaches the configuration before the last few turns by the model's shortest way there.
bool Shrinker::tryShortcuts() {
  for (size_t kept = 1; kept + 1 < best.size(); kept += kept / 4 + 1) {
    NodeId node = graph.find(best[best.size() - kept - 1].target.data());
    if (!node)
      continue;
    std::vector<Turn> candidate = turnsOf(tester.system, graph.runOf(graph.shortestPath(node)));
    llvm::append_range(candidate, llvm::ArrayRef(best).take_back(kept));
    if (attempt(candidate, TriesForChoices))
      return true;
  }
  return false;
}

bool Shrinker::trySimilarStep(FactKind alike) {
  size_t candidates = 0;
  for (ArcId arc : graph.arcs()) {
    if (!llvm::equal(factsOf(graph.facts(arc), alike), factsOf(best.back().facts(), alike)))
      continue;
    Path path = graph.shortestPath(graph.sourceOf(arc));
    path.push_back(graph[arc]);
    if (attempt(turnsOf(tester.system, graph.runOf(path))))
      return true;
    if (++candidates == MaxSimilarSteps)
      break;
  }
  return false;
}

bool Shrinker::tryRemovingRanges() {
  size_t before = best.size();
  for (size_t size = std::max<size_t>(best.size(), 2) - 2; size > 0 && !budget.exhausted();
       size = size <= ShortTest ? size - 1 : size / 2)
    for (size_t first = 1; first + size < best.size() && !budget.exhausted();) {
      std::vector<Turn> candidate = best;
      candidate.erase(candidate.begin() + first, candidate.begin() + first + size);
      if (!attempt(candidate))
        first += best.size() <= ShortTest ? 1 : size;
    }
  return best.size() < before;
}

/// Steps often come in pairs, such as an opening and a closing, that can only go together.
bool Shrinker::tryRemovingPairs() {
  for (size_t second = 3; second + 1 < best.size() && best.size() <= ShortTest; ++second)
    for (size_t first = 1; first + 1 < second; ++first) {
      std::vector<Turn> candidate = best;
      candidate.erase(candidate.begin() + second);
      candidate.erase(candidate.begin() + first);
      if (attempt(candidate))
        return true;
    }
  return false;
}

/// No part of a wait can be dropped if the failure needs all of that time.
bool Shrinker::tryJoiningWaits() {
  TransitionSystem &system = tester.system;
  for (size_t later = 2; later < best.size(); ++later) {
    int64_t before = waitOf(best[later - 1].facts());
    if (before == 0 || waitOf(best[later].facts()) == 0)
      continue;
    FactList stimulus = withSensors(stimulusOf(best[later].facts()), best[later - 1].facts());
    std::ranges::find(stimulus, FactKind::Wait, &Fact::kind)->value += before;
    Steps steps(system.words());
    system.step(best[later - 2].target.data(), stimulus, steps);
    if (steps.empty() || system.labels().fault(steps.label(0)))
      continue;
    std::vector<Turn> candidate = best;
    candidate[later].steps = {system.labels()[steps.label(0)]};
    candidate[later].stimulusAt = 0;
    candidate.erase(candidate.begin() + later - 1);
    if (attempt(candidate))
      return true;
  }
  return false;
}

bool Shrinker::attempt(llvm::ArrayRef<Turn> candidate, unsigned tries) {
  llvm::hash_code hash = 0;
  for (const Turn &turn : candidate)
    for (Facts step : turn.steps)
      hash = llvm::hash_combine(hash, hashFacts(stimulusOf(step)));
  if (candidate.size() >= best.size() || budget.exhausted() || !tried.insert(hash).second)
    return false;
  // An input that the model does not foresee could provoke a failure of quite another kind.
  Execution result = tester.feed(candidate, /*dropsIgnored=*/true);
  auto choseOtherwise = [&] {
    return result.verdict == TestVerdict::Pass &&
           !areSame(result.run.end(), candidate.back().target.data(), tester.system.words());
  };
  while (--tries != 0 && choseOtherwise() && !budget.exhausted())
    result = tester.feed(candidate, /*dropsIgnored=*/true);
  if (result.verdict != TestVerdict::Fail || result.incident->symptom != symptom ||
      result.run.size() == 0)
    return false;
  best = turnsOf(tester.system, result.run);
  shortest = std::move(result);
  return true;
}

} // namespace ambit
