#include "Mutation/Product.h"

#include "Observe/Reply.h"
#include "Semantics/Symbolic/Trace.h"

#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

/// A mutant that loops takes long to hit its limit, and would hit it again and again.
constexpr unsigned MaxLimitsHit = 3;
constexpr size_t MaxFinalOutputs = 64;
/// Beside running the code: what judging a step costs, and looking up one that is known.
constexpr Work ComparisonWork = 12, SkippedStepWork = 2;

bool haveSameTrigger(const Transition &a, const Transition &b) {
  auto samePatterns = [](const EventPatterns &first, const EventPatterns &second) {
    return std::ranges::equal(first, second, {}, &EventPattern::event, &EventPattern::event);
  };
  return a.source == b.source && std::ranges::equal(a.trigger, b.trigger, samePatterns);
}

} // namespace

Product::Product(ProductContext &context, const Mutant &given)
    : context(context), editor(context.scratch), reader(given.reader), variant(prepare(given)),
      reference(context.reference(*variant.system)),
      isLocal(reference.isDeterministic && variant.sharesLayout && !sites.empty()),
      observerOfMutant(isLocal ? std::make_unique<Observer>(*variant.system, reference.observer)
                               : std::make_unique<Observer>(*variant.system, reference.observations,
                                                            reference.sensitivity)) {}

Product::Product(ProductContext &context, const Model &other, std::vector<StateId> sites,
                 ObserverMaker makeObserver)
    : context(context), editor(context.scratch), sites(std::move(sites)), triggers(std::nullopt),
      variant(context.variants.makeUnrelated(other)), reference(context.reference(*variant.system)),
      observerOfMutant(makeObserver(*variant.system, reference)) {}

void Product::addSite(const Transition &transition) {
  llvm::append_range(sites, transition.sources());
  if (transition.trigger.empty())
    triggers.reset();
  for (const EventPatterns &patterns : transition.trigger)
    for (const EventPattern &pattern : patterns)
      if (context.scratch[pattern.event].kind != EventKind::Input)
        triggers.reset();
      else if (triggers)
        triggers->push_back(pattern.event);
}

Variants::Variant Product::prepare(const Mutant &given) {
  given.change(editor);
  ModelEdit edit{.restartFault = given.restartFault};
  if (given.restartFault) {
    sites.push_back(context.model[given.restartFault->timer].source);
    triggers = {given.restartFault->input};
  }
  bool isAnywhere = false;
  for (Unit unit : editor.units()) {
    edit.touchesStates |= unit.kind == Unit::Kind::State;
    edit.touchesPoints |= unit.kind == Unit::Kind::Point;
    isAnywhere |= unit.kind != Unit::Kind::Transition;
    if (unit.kind != Unit::Kind::Transition)
      continue;
    edit.removesTransition |= editor.isRemoved(unit);
    TransitionId id(unit.index);
    keepsTriggers &= !editor.isRemoved(unit) && context.model.transitions.contains(id) &&
                     haveSameTrigger(context.model[id], context.scratch[id]);
    for (const Model *model : {&context.model, &std::as_const(context.scratch)})
      if (model->transitions.contains(id)) {
        addSite((*model)[id]);
        edit.touchesTimedTransition |= static_cast<bool>((*model)[id].delay);
      }
  }
  if (isAnywhere) {
    sites.clear();
    triggers.reset();
  }
  editor.commit();
  return context.variants.make(context.scratch, edit);
}

Work Product::work() const {
  // The model's own steps may have been known already, so they count as the mutant's do.
  return 2 * variant.system->work() + ComparisonWork * steps + SkippedStepWork * skippedSteps;
}

bool Product::isSpent() const { return limitsHit >= MaxLimitsHit; }

bool Product::dependsOnSites(Pair pair) const {
  return pair.mutant == Pair::Same && variant.sharesLayout && !sites.empty() &&
         // An LTS may take silent steps while it is listened to.
         !reference.observer.isListening(pair.model);
}

bool Product::mayTriggerChange(Facts stimulus) const {
  return !triggers || llvm::any_of(factsOf(stimulus, FactKind::Input), [&](const Fact &input) {
    return llvm::is_contained(*triggers, input.event());
  });
}

bool Product::hasSiteAmong(llvm::ArrayRef<StateId> states) const {
  return llvm::any_of(sites, [&](StateId site) { return llvm::binary_search(states, site); });
}

bool Product::isNearChange(Pair pair) {
  return sites.empty() || hasSiteAmong(reference.node(pair.model).active);
}

bool Product::isUnaffected(Pair pair, Facts stimulus, const Observer::Answers &expected) {
  return dependsOnSites(pair) &&
         (!mayTriggerChange(stimulus) ||
          (!hasSiteAmong(reference.node(pair.model).active) && !hasSiteAmong(expected.entered)));
}

KnowledgeId Product::mutantSide(Pair pair) {
  if (pair.mutant != Pair::Same)
    return pair.mutant;
  return isLocal ? pair.model : mutant.adopt(reference.observer[pair.model]);
}

bool Product::actsLikeModel(KnowledgeId knowledge, Facts stimulus) {
  return isLocal && !(hasSiteAmong(reference.node(knowledge).active) && mayTriggerChange(stimulus));
}

std::optional<uint64_t> Product::divergence(Pair pair) {
  if (pair.mutant == Pair::Same)
    return std::nullopt;
  const Reference::Node &own = reference.node(pair.model);
  std::vector<StateId> active = mutant.activeStates(pair.mutant);
  std::optional<int64_t> deadline = mutant.deadlineOf(pair.mutant);
  if (!variant.sharesLayout && active == own.active && deadline == own.openings.deadline)
    return std::nullopt;
  FactList traits = {
      {FactKind::Wait, deadline<own.openings.deadline, deadline> own.openings.deadline}};
  for (StateId state : active)
    traits.push_back({FactKind::Entered, state.index});
  return hashFacts(traits);
}

bool Product::agree(ObservationId allowed, ObservationId given) const {
  return allowed == given || (context.hasUncheckedOutputs &&
                              compareReplies(context.model, reference.observations[allowed],
                                             reference.observations[given]) == Agreement::Certain);
}

Product::Comparison Product::compare(const Observer::Answers &expected,
                                     const Observer::Answers &given) {
  ++steps;
  ++context.stepsOfProducts;
  Comparison result;
  // Where the model itself goes wrong or is cut off, no test can go on.
  if (expected.hasError || expected.fault)
    return {.isPartial = expected.fault == FaultKind::Limit,
            .avoidsError = expected.hasError && !given.hasError && !given.fault};
  result.kills = given.hasError && !reader;
  result.isPartial = given.fault || expected.isApproximate || given.isApproximate;
  limitsHit += given.fault == FaultKind::Limit;
  bool counts = !reader || llvm::is_contained(expected.fired, reader);
  for (auto [observed, next] : given.list) {
    std::optional<Observer::Answer> match;
    for (const Observer::Answer &allowed : expected.list)
      if (agree(allowed.observed, observed) || (!counts && !match))
        match = match ? Observer::Answer{match->observed,
                                         reference.observer.unite(match->next, allowed.next)}
                      : allowed;
    result.kills |=
        !match && llvm::none_of(expected.patterns, [&, observed = observed](ObservationId pattern) {
          return mayBeSameReply(context.model, reference.observations[pattern],
                                reference.observations[observed]);
        });
    if (!match)
      continue;
    bool isSame = isLocal ? match->next == next
                          : variant.sharesLayout && reference.observer[match->next] == mutant[next];
    parted |= !isSame;
    result.shared.push_back({match->observed, {match->next, isSame ? Pair::Same : next}});
  }
  for (const Observer::Answer &allowed : expected.list)
    result.narrows |= !result.isPartial && llvm::none_of(given.list, [&](auto &each) {
      return each.observed == allowed.observed;
    });
  return result;
}

Product::Comparison Product::withoutDifference(const Observer::Answers &expected) {
  Comparison result;
  if (!expected.hasError && !expected.fault)
    for (auto [observed, next] : expected.list)
      result.shared.push_back({observed, {next, Pair::Same}});
  return result;
}

const Product::Comparison &Product::compare(Pair pair, StimulusId stimulus) {
  const Observer::Answers &expected = reference.respond(pair.model, stimulus);
  ++skippedSteps;
  if (isUnaffected(pair, reference.stimuli[stimulus], expected))
    return latest = withoutDifference(expected);
  if (isLocal && actsLikeModel(mutantSide(pair), reference.stimuli[stimulus]))
    return latest = compare(expected, reference.respond(mutantSide(pair), stimulus));
  const Comparison *&found = known[{pair.model, pair.mutant, stimulus.index}];
  if (!found)
    found = &comparisons.emplace_back(
        compare(expected, mutant.respond(mutantSide(pair), reference.stimuli[stimulus])));
  return *found;
}

std::pair<StimulusId, Product::Comparison> Product::compare(Pair pair, Facts stimulus,
                                                            Trace &trace) {
  Observer::Answers expected = reference.observer.respond(pair.model, stimulus, &trace);
  size_t split = trace.outputs.size();
  Observer::Answers given = mutant.respond(mutantSide(pair), stimulus, &trace);
  // Outputs that agree for these values may not for others that take the same path.
  for (size_t first = 0; first < split; ++first)
    for (size_t second = split; second < trace.outputs.size(); ++second)
      if (trace.outputs[first].value != Unchecked && trace.outputs[second].value != Unchecked)
        trace.pinComparison(Operator::Equal, trace.outputs[first], trace.outputs[second]);
  return {reference.stimuli.intern(withValues(stimulus, expected.values, given.values)),
          compare(expected, given)};
}

std::vector<FactList> Product::stimuliAt(Pair pair) {
  KnowledgeId own = mutantSide(pair);
  Observer::Openings openings = mutant.openings(own);
  JointStimuli joint({reference.side(pair.model), {mutant, own, openings}}, reference.waits);
  std::vector<FactList> all;
  joint.avoidSharedWindows();
  while (std::optional<FactList> next = joint.next())
    all.push_back(std::move(*next));
  return all;
}

Trial Product::trialOf(const Script &script) {
  Script moves(script.begin(), script.end() - 1);
  // The test expects what the model does, to the end of that reply.
  KnowledgeId knowledge = script.back().before;
  for (size_t count = 0;
       count == 0 || (count < MaxFinalOutputs && reference.observer.isListening(knowledge));
       ++count) {
    StimulusId stimulus = count == 0 ? script.back().stimulus : reference.stimuli.intern({});
    const auto &answers = reference.respond(knowledge, stimulus).list;
    const auto *ending = llvm::find_if(
        answers, [&](auto &each) { return !reference.observer.isListening(each.next); });
    Observer::Answer answer = ending != answers.end() ? *ending : answers[count % answers.size()];
    moves.push_back({stimulus, answer.observed});
    knowledge = answer.next;
  }

  Trial trial;
  for (const Move &move : moves)
    appendPiece(trial, reference.stimuli[move.stimulus], reference.observations[move.observed],
                reference.sensitivity.listens);
  return trial;
}

} // namespace ambit
