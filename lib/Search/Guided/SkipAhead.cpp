// The moves by which a search skips ahead: repeating a cycle, and solving for earlier values.
#include "Search/Guided/BestFirstSearch.h"

namespace ambit {
namespace {

constexpr size_t MaxCycleLength = 64;
/// How many of the last steps are solved for together, and how many constraints they may have.
constexpr size_t LongestWindow = 128, MaxWindowConstraints = 400;
constexpr size_t CasesPerWindow = 24;

bool hasValues(Facts step) {
  return hasFact(stimulusOf(step), FactKind::InputArgument) ||
         hasFact(stimulusOf(step), FactKind::Sensor);
}

} // namespace

VisitId BestFirstSearch::repeatCycle(VisitId end) {
  std::vector<Facts> cycle;
  for (VisitId at = end; tree[at].previous && cycle.size() < MaxCycleLength;) {
    cycle.insert(cycle.begin(), tree[at].facts);
    at = tree[at].previous;
    if (nodes[at].firstDistance == UINT32_MAX)
      measure(at);
    if (nodes[at].statesHash != nodes[end].statesHash)
      continue;
    for (size_t clause = 0; clause < heuristic->size(); ++clause)
      if (double now = distancesOf(end)[clause]; heuristic->isAboutData(clause) && now != 0 &&
                                                 now == least[clause] &&
                                                 now < distancesOf(at)[clause])
        return pursue(end, cycle, clause, distancesOf(at)[clause] - now);
  }
  return end;
}

VisitId BestFirstSearch::pursue(VisitId end, llvm::ArrayRef<Facts> cycle, size_t clause,
                                double gain) {
  VisitId last = repeat(end, cycle, clause);
  if (least[clause] == 0 || mustStop())
    return last;
  // The arguments may have used something up. Smaller ones are worth a try if they gain as much.
  std::vector<Facts> frugal;
  bool isLess = false;
  VisitId at = end;
  for (Facts original : cycle) {
    PackedConfig config(tree.config(at), tree.config(at) + system.words());
    std::optional<StepSampler::Step> step = sampler.reenact(config.data(), original);
    if (!step)
      return last;
    StepSampler::Step less = sampler.lessen(config.data(), *step);
    isLess |= less.label != step->label;
    at = follow(at, less.label, less.target, /*onlyIfNew=*/false);
    if (!at)
      return last;
    frugal.push_back(tree[at].facts);
  }
  measure(at);
  if (!isLess || distancesOf(end)[clause] - distancesOf(at)[clause] < gain)
    return last;
  VisitId other = repeat(at, frugal, clause);
  return distancesOf(other)[clause] < distancesOf(last)[clause] ? other : last;
}

VisitId BestFirstSearch::repeat(VisitId end, llvm::ArrayRef<Facts> cycle, size_t clause) {
  VisitId last = end;
  // How each step went in the last two rounds.
  std::vector<Facts> earlier = cycle, later = cycle;
  while (!mustStop() && distancesOf(last)[clause] != 0) {
    VisitId at = last;
    for (auto [original, before, latest] : llvm::zip(cycle, earlier, later)) {
      PackedConfig config(tree.config(at), tree.config(at) + system.words());
      std::optional<StepSampler::Step> step = sampler.reenact(
          config.data(), original, sampler.extrapolate(config.data(), before, latest));
      at = step ? follow(at, step->label, step->target, /*onlyIfNew=*/false) : VisitId();
      if (!at)
        break;
      before = std::exchange(latest, tree[at].facts);
    }
    if (!at)
      break;
    measure(at);
    double left = distancesOf(at)[clause];
    double gain = distancesOf(last)[clause] - left;
    if (gain <= 0)
      break;
    setsRecord(last = at);
    if (left / gain * cycle.size() > std::min<double>(task.reach - nodes[at].length, maxDepth)) {
      least[clause] = 0;
      hasClauseOutOfReach = true;
      break;
    }
  }
  if (last != end) {
    measure(last);
    enqueue(last);
  }
  return last;
}

void BestFirstSearch::solveAgain(VisitId end, bool isThorough) {
  for (size_t window = LongestWindow; window != 0 && heuristic->readsData() && !mustStop();
       window /= 4)
    if (solveAgain(end, window, isThorough))
      return;
}

void BestFirstSearch::solveForValues(VisitId from, LabelId label, Config target) {
  bool isDue = false;
  std::optional<uint32_t> lastSite;
  for (const Fact &fact : factsOf(system.labels()[label], FactKind::Value))
    if (std::exchange(lastSite, fact.id) != fact.id &&
        shared.seeks({fact.kind, fact.id, 0}, {fact.kind, fact.id, INT64_MAX}))
      // It is dear, so each attempt waits four times as long as the last.
      if (uint32_t count = ++arrivals[fact.id]; std::has_single_bit(count))
        isDue |= std::countr_zero(count) % 2 == 0;
  VisitId end = isDue ? follow(from, label, target, /*onlyIfNew=*/false) : VisitId();
  for (size_t window = LongestWindow; end && window != 0 && !mustStop(); window /= 4)
    if (solveAgain(end, window, /*isThorough=*/true))
      return;
}

bool BestFirstSearch::solveAgain(VisitId end, size_t window, bool isThorough) {
  // The window may reach back past a root, into the run that was kept before this search.
  std::vector<Facts> script;
  VisitId first, keptFirst;
  size_t length = 0;
  VisitId at = end;
  for (; tree[at].previous && script.size() < window; at = tree[at].previous)
    if (hasValues(script.emplace_back(tree[at].facts)))
      std::tie(first, length) = std::pair(tree[at].previous, script.size());
  const RunTree &kept = shared.kept;
  for (VisitId old = nodes[at].kept; script.size() < window && kept[old].previous;
       old = kept[old].previous)
    if (hasValues(script.emplace_back(kept[old].facts)))
      std::tie(keptFirst, length) = std::pair(kept[old].previous, script.size());
  if (length == 0)
    return true;
  first = keptFirst ? addRoot(keptFirst) : first;
  script.resize(length);
  std::reverse(script.begin(), script.end());

  Valuation values;
  for (auto [number, step] : llvm::enumerate(script))
    Trace::addValues(stimulusOf(step), number, values);
  bool fits = true;
  std::vector<VisitId> records;
  Steps outcomes(system.words());
  sampler.sampleCases(std::move(values), CasesPerWindow, isThorough, [&](Trace &trace) {
    VisitId last = first;
    size_t settled = 0;
    for (Facts original : script) {
      settled = trace.path().size();
      fits &= settled <= MaxWindowConstraints;
      outcomes.clear();
      if (fits && !mustStop())
        system.step(tree.config(last), stimulusOf(original), outcomes, &trace);
      size_t chosen = 0;
      for (size_t each = 1; each < outcomes.size(); ++each)
        if (likenessOf(sampler.facts(outcomes.label(each)), original) >
            likenessOf(sampler.facts(outcomes.label(chosen)), original))
          chosen = each;
      last = outcomes.empty() ? VisitId()
                              : follow(last, outcomes.label(chosen), outcomes.target(chosen),
                                       /*onlyIfNew=*/false);
      if (!last)
        return trace.path().size();
      trace.continueRun();
    }
    bool holds = heuristic->follow(system, tree.config(last), trace);
    measure(last);
    enqueue(last);
    if (setsRecord(last) || holds)
      records.push_back(last);
    return settled;
  });
  // Only a true record earns more patience, or an aim that is met to no avail would never end.
  for (VisitId visit : records) {
    nodes[visit].record = record;
    behindRecord.push({-2, nodes[visit].distance, nodes[visit].length, visit});
  }
  return fits;
}

} // namespace ambit
