#include "Mutation/Duel.h"

#include "Observe/Reply.h"
#include "Proof/Equivalence.h"
#include "Semantics/Symbolic/Trace.h"
#include "Support/Budget.h"

#include <llvm/ADT/DenseSet.h>

namespace ambit {
namespace {

/// A mutant that loops takes long to hit its limit, and would hit it again and again.
constexpr unsigned MaxLimitsHit = 3;
constexpr size_t MaxFinalOutputs = 64;

} // namespace

Duel::Duel(Arena &arena, const Change &change)
    : arena(arena), editor(arena.scratch), variant(prepare(change)),
      reference(arena.reference(*variant.system)),
      mutant(*variant.system, reference.sights, reference.sensitivity) {}

Variants::Variant Duel::prepare(const Change &change) {
  change(editor);
  ModelEdit edit;
  bool isAnywhere = false;
  for (Unit unit : editor.units()) {
    edit.touchesStates |= unit.kind == Unit::Kind::State;
    edit.touchesPoints |= unit.kind == Unit::Kind::Point;
    isAnywhere |= unit.kind != Unit::Kind::Transition;
    if (unit.kind != Unit::Kind::Transition)
      continue;
    edit.removesTransition |= editor.isRemoved(unit);
    TransitionId id(unit.index);
    for (const Model *model : {&arena.model, &std::as_const(arena.scratch)})
      if (model->transitions.contains(id)) {
        llvm::append_range(sites, (*model)[id].sources());
        edit.touchesTimedTransition |= static_cast<bool>((*model)[id].delay);
      }
  }
  if (isAnywhere)
    sites.clear();
  editor.commit();
  return arena.variants.make(arena.scratch, edit);
}

bool Duel::isUnaffected(Pair pair) {
  if (pair.mutant != Pair::Same || !variant.sharesLayout || sites.empty() ||
      // An LTS may take silent steps while it is listened to.
      reference.observer.isListening(pair.model))
    return false;
  const std::vector<StateId> &near = reference.node(pair.model).states;
  return llvm::none_of(sites, [&](StateId site) { return llvm::binary_search(near, site); });
}

KnowledgeId Duel::mutantSide(Pair pair) {
  return pair.mutant == Pair::Same ? mutant.adopt(reference.observer[pair.model]) : pair.mutant;
}

Duel::Comparison Duel::compare(const Observer::Answers &expected, const Observer::Answers &given) {
  ++work;
  Comparison result;
  // Where the model itself goes wrong or is cut off, no test can go on.
  if (expected.hasError || expected.fault)
    return {.isPartial = expected.fault == FaultKind::Limit};
  result.kills = given.hasError;
  result.isPartial = given.fault.has_value();
  limitsHit += given.fault == FaultKind::Limit;
  for (auto [sight, next] : given.list) {
    std::optional<Observer::Answer> match;
    for (const Observer::Answer &allowed : expected.list)
      if (allowed.sight == sight || (arena.hasUncheckedOutputs &&
                                     compareReplies(arena.model, reference.sights[allowed.sight],
                                                    reference.sights[sight]) == Agreement::Certain))
        match = match ? Observer::Answer{match->sight,
                                         reference.observer.unite(match->next, allowed.next)}
                      : allowed;
    result.kills |= !match;
    if (!match)
      continue;
    bool isSame = variant.sharesLayout && reference.observer[match->next] == mutant[next];
    result.shared.push_back({match->sight, {match->next, isSame ? Pair::Same : next}});
  }
  for (const Observer::Answer &allowed : expected.list)
    result.narrows |= !given.fault && llvm::none_of(given.list, [&](auto &each) {
      return each.sight == allowed.sight;
    });
  return result;
}

const Duel::Comparison &Duel::compare(Pair pair, StimulusId stimulus) {
  const Comparison *&found = known[{pair.model, pair.mutant, stimulus.index}];
  if (!found)
    found = &comparisons.emplace_back(
        compare(reference.respond(pair.model, stimulus),
                mutant.respond(mutantSide(pair), reference.stimuli[stimulus])));
  return *found;
}

bool Duel::forEachComparison(Pair pair,
                             llvm::function_ref<bool(StimulusId, const Comparison &)> visit) {
  bool isPartial = false;
  KnowledgeId own = mutantSide(pair);
  bool goesOn = true;
  Observer::Openings openings = mutant.openings(own);
  JointStimuli joint({reference.side(pair.model), {mutant, own, openings}}, reference.waits);
  auto tryOut = [&](Facts stimulus, const Comparison &comparison) {
    joint.noteTried(stimulus);
    return goesOn = visit(reference.stimuli.intern(stimulus), comparison);
  };
  while (std::optional<FactList> next = joint.next()) {
    Facts stimulus = *next;
    if (!goesOn || limitsHit >= MaxLimitsHit)
      return false;
    if (pair.model == BeforeStart || !reference.leavesValuesOpen(stimulus)) {
      StimulusId id = reference.stimuli.intern(stimulus);
      tryOut(stimulus, compare(reference.respond(pair.model, id), mutant.respond(own, stimulus)));
      continue;
    }
    isPartial |= !reference.splitter.forEachCase([&](Trace &trace) {
      Observer::Answers expected = reference.observer.respond(pair.model, stimulus, &trace);
      size_t split = trace.outputs.size();
      Observer::Answers given = mutant.respond(own, stimulus, &trace);
      // Outputs that agree for these values may not for others that take the same path.
      for (size_t first = 0; first < split; ++first)
        for (size_t second = split; second < trace.outputs.size(); ++second)
          if (trace.outputs[first].value != Unchecked && trace.outputs[second].value != Unchecked)
            trace.pinComparison(Operator::Equal, trace.outputs[first], trace.outputs[second]);
      return tryOut(withValues(stimulus, expected.values, given.values),
                    compare(expected, given)) &&
             limitsHit < MaxLimitsHit;
    });
  }
  return !isPartial && joint.areEnough();
}

Duel::Search Duel::search(Pair from, uint64_t maxTurns) {
  std::vector<Visit> visits = {{from}};
  llvm::DenseSet<std::pair<KnowledgeId, KnowledgeId>> seenApart;
  std::vector<bool> seenTogether;
  auto add = [&](uint32_t previous, StimulusId stimulus, Sight sight, Pair pair) {
    if (pair.model >= seenTogether.size())
      seenTogether.resize(pair.model * 2 + 64);
    if (pair.mutant == Pair::Same ? seenTogether[pair.model]
                                  : !seenApart.insert({pair.model, pair.mutant}).second)
      return;
    if (pair.mutant == Pair::Same)
      seenTogether[pair.model] = true;
    visits.push_back({pair, previous, stimulus, sight, visits[previous].turns + 1});
  };
  const Budget *budget = arena.options.system.budget;
  uint64_t limit = work + arena.options.maxSteps;
  bool isPartial = false;
  bool narrows = false;
  for (uint32_t at = 0; at < visits.size(); ++at) {
    Pair pair = visits[at].pair;
    if (work > limit || limitsHit >= MaxLimitsHit || visits[at].turns >= maxTurns ||
        (at % 64 == 63 && budget && budget->exhausted()))
      return {};
    if (isUnaffected(pair)) {
      for (auto [stimulus, sight, next] : reference.edges(pair.model))
        add(at, stimulus, sight, {next, Pair::Same});
      isPartial |= reference.node(pair.model).isPartial;
      ++work;
      continue;
    }
    StimulusId fatal;
    isPartial |= !forEachComparison(pair, [&](StimulusId stimulus, const Comparison &comparison) {
      if (comparison.kills)
        fatal = stimulus;
      narrows |= comparison.narrows;
      isPartial |= comparison.isPartial;
      for (auto [sight, next] : comparison.shared)
        add(at, stimulus, sight, next);
      return !fatal && work <= limit;
    });
    if (fatal)
      return {Fate::Killed, trialTo(visits, at, fatal)};
  }
  if (isPartial || !variant.system->gaps().empty() || !arena.system->gaps().empty() ||
      (budget && budget->exhausted()))
    return {};
  return {narrows ? Fate::Narrowed : Fate::Equivalent};
}

bool Duel::provesEquivalent() const {
  constexpr Work WorkForProof = secondsOfWork(0.5);
  return ambit::provesEquivalent(arena.model, arena.scratch, arena.system->options(),
                                 arena.options.seesStates, WorkForProof);
}

Trial Duel::trialTo(llvm::ArrayRef<Visit> visits, uint32_t last, StimulusId fatal) {
  std::vector<std::pair<StimulusId, Sight>> steps;
  for (uint32_t at = last; at != 0; at = visits[at].previous)
    steps.emplace_back(visits[at].stimulus, visits[at].sight);
  std::reverse(steps.begin(), steps.end());
  // The test expects what the model does, to the end of that reply.
  KnowledgeId knowledge = visits[last].pair.model;
  for (size_t count = 0;
       count == 0 || (count < MaxFinalOutputs && reference.observer.isListening(knowledge));
       ++count) {
    StimulusId stimulus = count == 0 ? fatal : reference.stimuli.intern({});
    const auto &answers = reference.respond(knowledge, stimulus).list;
    const auto *ending = llvm::find_if(
        answers, [&](auto &each) { return !reference.observer.isListening(each.next); });
    Observer::Answer answer = ending != answers.end() ? *ending : answers[count % answers.size()];
    steps.emplace_back(stimulus, answer.sight);
    knowledge = answer.next;
  }

  Trial trial;
  for (auto [stimulus, sight] : steps)
    appendPiece(trial, reference.stimuli[stimulus], reference.sights[sight],
                reference.sensitivity.listens);
  return trial;
}

void Duel::advance(std::vector<Pair> &pairs, Facts facts, const FactList *planned,
                   Outcome &outcome) {
  StimulusId stimulus = reference.stimuli.intern(facts);
  llvm::SmallVector<Pair, 4> next;
  auto follow = [&](Sight sight, Pair pair) {
    if ((!planned || reference.sights[sight] == Facts(*planned)) && !llvm::is_contained(next, pair))
      next.push_back(pair);
  };
  for (Pair pair : pairs) {
    if (isUnaffected(pair)) {
      for (auto [sight, knowledge] : reference.respond(pair.model, stimulus).list)
        follow(sight, {knowledge, Pair::Same});
      continue;
    }
    const Comparison &comparison = compare(pair, stimulus);
    if (comparison.kills || comparison.narrows)
      outcome.fate = std::max(outcome.fate, comparison.kills ? Fate::Killed : Fate::Narrowed);
    if (comparison.isPartial && outcome.fate == Fate::Alive)
      outcome.fate = Fate::Undecided;
    for (auto [sight, each] : comparison.shared)
      follow(sight, each);
  }
  pairs.assign(next.begin(), next.end());
}

/// A test first checks that nothing happens before a deadline.
bool Duel::playQuietTime(const Observation &turn, std::vector<Pair> &pairs, Outcome &outcome) {
  int64_t wait = waitOf(turn.stimulus);
  if (wait < 2 || pairs.size() != 1 || isUnaffected(pairs[0]))
    return false;
  int64_t deadline = reference.node(pairs[0].model).openings.deadline.value_or(INT64_MAX);
  int64_t own = mutant.deadlineOf(mutantSide(pairs[0])).value_or(INT64_MAX);
  if (own >= std::min(deadline, wait))
    return false;
  Outcome early;
  std::vector<Pair> survivors;
  // Where the model stays quiet for the whole wait, a change of state may yet be undone unseen.
  for (int64_t part : {own, std::min(deadline, wait) - 1}) {
    if (early.fate == Fate::Killed || (deadline > wait && reference.sensitivity.seesStates))
      break;
    FactList stimulus = turn.stimulus;
    std::ranges::find(stimulus, FactKind::Wait, &Fact::kind)->value = part;
    survivors = pairs;
    advance(survivors, stimulus, nullptr, early);
  }
  if (early.fate != Fate::Killed)
    return false;
  outcome.fate = Fate::Killed;
  pairs = survivors;
  return true;
}

void Duel::playTurn(const Observation &turn, bool asPlanned, std::vector<Pair> &pairs,
                    Outcome &outcome) {
  bool listens = reference.sensitivity.listens;
  if (asPlanned && !listens && turn.aftermath.empty())
    return advance(pairs, turn.stimulus, &turn.reply, outcome);
  if (asPlanned) {
    for (const auto &[stimulus, sight] : turn.pieces(listens))
      advance(pairs, stimulus, &sight, outcome);
    return;
  }
  advance(pairs, turn.stimulus, nullptr, outcome);
  std::set<Pair> seen;
  for (std::vector<Pair> open = listens ? std::exchange(pairs, {}) : std::vector<Pair>();
       !open.empty();) {
    advance(open, {}, nullptr, outcome);
    std::erase_if(open, [&](Pair pair) {
      bool isNew = seen.insert(pair).second;
      bool isOver = !reference.observer.isListening(pair.model);
      if (isNew && isOver)
        pairs.push_back(pair);
      return !isNew || isOver;
    });
  }
}

size_t Duel::nextTurnInReach(const Arena::Track &track, size_t from) const {
  size_t next = track.before.size() - 1;
  for (StateId site : sites)
    if (auto found = track.turns.find(site.index); found != track.turns.end())
      if (auto turn = llvm::lower_bound(found->second, from); turn != found->second.end())
        next = std::min<size_t>(next, *turn);
  return next;
}

Duel::Outcome Duel::play(const Trial &trial, bool asPlanned, bool isLasting) {
  bool maySkip =
      isLasting && variant.sharesLayout && !sites.empty() && !reference.sensitivity.listens;
  const Arena::Track *track = maySkip ? &arena.trackOf(trial, reference) : nullptr;
  Outcome outcome;
  std::vector<Pair> pairs = {{}};
  for (size_t at = 0; at < trial.size(); ++at) {
    if (track && at < track->before.size() && pairs.size() == 1 && pairs[0].mutant == Pair::Same) {
      at = nextTurnInReach(*track, at);
      pairs[0].model = track->before[at];
    }
    if (at == trial.size() || playQuietTime(trial[at], pairs, outcome))
      break;
    playTurn(trial[at], asPlanned, pairs, outcome);
    if (pairs.empty() || (asPlanned && outcome.fate == Fate::Killed))
      break;
  }
  outcome.isCertain = outcome.fate == Fate::Killed && pairs.empty();
  if (pairs.size() == 1 && !trial.back().isUnfinished)
    outcome.end = pairs.front();
  return outcome;
}

} // namespace ambit
