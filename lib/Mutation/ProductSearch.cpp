// The whole product of a model and its mutant: listed breadth-first, or left to a prover.
#include "Mutation/Product.h"
#include "Proof/Equivalence.h"
#include "Support/Budget.h"

#include <llvm/ADT/DenseSet.h>

namespace ambit {

bool Product::isOutOfReach(Pair pair) {
  return dependsOnSites(pair) && !hasSiteAmong(isLocal ? reference.node(pair.model).active
                                                       : reference.statesInReach(pair.model));
}

bool Product::takeSameStimuli(Pair pair) {
  if (!isLocal)
    return false;
  KnowledgeId own = mutantSide(pair);
  return (keepsTriggers || !hasSiteAmong(reference.node(own).active)) &&
         std::ranges::equal(reference.exchanges(pair.model), reference.exchanges(own), {},
                            &Reference::Exchange::stimulus, &Reference::Exchange::stimulus);
}

bool Product::forEachKnownComparison(Pair pair, ComparisonVisitor visit) {
  KnowledgeId own = mutantSide(pair);
  for (auto [expected, usual] :
       llvm::zip(reference.exchanges(pair.model), reference.exchanges(own))) {
    Facts stimulus = reference.stimuli[expected.stimulus];
    if (!visit(expected.stimulus, actsLikeModel(own, stimulus)
                                      ? compare(*expected.answers, *usual.answers)
                                      : compare(*expected.answers, mutant.respond(own, stimulus))))
      return false;
  }
  return true;
}

bool Product::forEachComparison(Pair pair, ComparisonVisitor visit) {
  if (takeSameStimuli(pair))
    return forEachKnownComparison(pair, visit);
  bool isPartial = false;
  KnowledgeId own = mutantSide(pair);
  bool goesOn = true;
  Observer::Openings openings = mutant.openings(own);
  JointStimuli joint({reference.side(pair.model), {mutant, own, openings}}, reference.waits);
  auto tryOut = [&](StimulusId stimulus, const Comparison &comparison) {
    joint.noteTried(reference.stimuli[stimulus]);
    return goesOn = visit(stimulus, comparison);
  };
  while (std::optional<FactList> next = joint.next()) {
    Facts stimulus = *next;
    if (!goesOn || isSpent())
      return false;
    if (pair.model == BeforeStart || !reference.leavesValuesOpen(stimulus)) {
      StimulusId id = reference.stimuli.intern(stimulus);
      tryOut(id, compare(reference.respond(pair.model, id), mutant.respond(own, stimulus)));
      continue;
    }
    isPartial |= !reference.splitter.forEachCase([&](Trace &trace) {
      auto [id, comparison] = compare(pair, stimulus, trace);
      return tryOut(id, comparison) && !isSpent();
    });
  }
  return !isPartial && joint.areEnough();
}

Product::Search Product::search(Pair from, uint64_t maxTurns, uint64_t maxSteps,
                                DifferenceVisitor visitDifference) {
  std::vector<Visit> visits = {{from}};
  llvm::DenseSet<std::pair<KnowledgeId, KnowledgeId>> seenApart;
  std::vector<bool> seenTogether;
  auto add = [&](uint32_t previous, StimulusId stimulus, ObservationId observed, Pair pair) {
    if (pair.model >= seenTogether.size())
      seenTogether.resize(pair.model * 2 + 64);
    if (pair.mutant == Pair::Same ? seenTogether[pair.model]
                                  : !seenApart.insert({pair.model, pair.mutant}).second)
      return;
    if (pair.mutant == Pair::Same)
      seenTogether[pair.model] = true;
    visits.push_back({pair, previous, {stimulus, observed}, visits[previous].turns + 1});
  };
  auto scriptTo = [&](uint32_t at, StimulusId stimulus) {
    Script script = {{stimulus, {}, visits[at].pair.model}};
    for (uint32_t last = at; last != 0; last = visits[last].previous)
      script.push_back(visits[last].move);
    std::reverse(script.begin(), script.end());
    return script;
  };
  auto hasGaps = [&] { return !variant.system->gaps().empty() || !context.system->gaps().empty(); };
  const Budget *budget = context.options.system.budget;
  uint64_t limit = steps + std::min(maxSteps, context.options.maxSteps);
  bool isPartial = false;
  bool narrows = false;
  for (uint32_t at = 0; at < visits.size(); ++at) {
    Pair pair = visits[at].pair;
    if (steps > limit || isSpent() || visits[at].turns >= maxTurns ||
        (at % 64 == 63 && budget && budget->exhausted()))
      return {};
    if (isOutOfReach(pair)) {
      for (auto [stimulus, observed, next] : reference.arcs(pair.model))
        add(at, stimulus, observed, {next, Pair::Same});
      isPartial |= reference.node(pair.model).isPartial;
      ++steps;
      continue;
    }
    StimulusId fatal;
    isPartial |= !forEachComparison(pair, [&](StimulusId stimulus, const Comparison &comparison) {
      if (visitDifference && comparison.differs())
        limit = std::min(limit, steps + visitDifference(
                                            {stimulus, {}, pair.model},
                                            [&] { return scriptTo(at, stimulus); },
                                            !isPartial && !hasGaps()));
      else if (comparison.kills)
        fatal = stimulus;
      narrows |= comparison.narrows;
      isPartial |= comparison.isPartial;
      for (auto [observed, next] : comparison.shared)
        add(at, stimulus, observed, next);
      return !fatal && steps <= limit;
    });
    if (fatal)
      return {Fate::Killed, trialOf(scriptTo(at, fatal))};
  }
  if (isPartial || hasGaps() || (budget && budget->exhausted()))
    return {};
  return {narrows ? Fate::Narrowed : Fate::Equivalent};
}

bool Product::provesEquivalent(Work allowance) const {
  // The prover knows only what the model's text says.
  return !variant.system->options().restartFault &&
         ambit::provesEquivalent(context.model, context.scratch, context.system->options(),
                                 context.options.seesStates, allowance);
}

} // namespace ambit
