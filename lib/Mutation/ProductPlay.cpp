// A mutant under a given test.
#include "Mutation/Product.h"

#include <llvm/ADT/ScopeExit.h>

namespace ambit {

void Product::advance(Pairs &pairs, Facts facts, const FactList *planned, Outcome &outcome) {
  StimulusId stimulus = reference.stimuli.intern(facts);
  Pairs next;
  auto follow = [&](ObservationId observed, Pair pair) {
    if ((!planned || reference.observations[observed] == Facts(*planned)) &&
        !llvm::is_contained(next, pair))
      next.push_back(pair);
  };
  for (Pair pair : pairs) {
    const Comparison &comparison = compare(pair, stimulus);
    if (comparison.kills || comparison.narrows)
      outcome.fate = std::max(outcome.fate, comparison.kills ? Fate::Killed : Fate::Narrowed);
    if (comparison.isPartial && outcome.fate == Fate::Alive)
      outcome.fate = Fate::Undecided;
    for (auto [observed, each] : comparison.shared)
      follow(observed, each);
  }
  pairs.assign(next.begin(), next.end());
}

/// A test first checks that nothing happens before a deadline.
StimulusId Product::findEarlyAction(Pair pair, Facts stimulus) {
  int64_t wait = waitOf(stimulus);
  if (wait < 2 || (pair.mutant == Pair::Same && variant.sharesLayout))
    return {};
  int64_t deadline = reference.node(pair.model).openings.earliest.value_or(INT64_MAX);
  int64_t own = mutant.earliestExpiryOf(mutantSide(pair)).value_or(INT64_MAX);
  // Where the model stays quiet for the whole wait, a change of state may yet be undone unseen.
  if (own >= std::min(deadline, wait) || (deadline > wait && reference.sensitivity.seesStates))
    return {};
  FactList shorter = stimulus;
  for (int64_t part : {own, std::min(deadline, wait) - 1}) {
    std::ranges::find(shorter, FactKind::Wait, &Fact::kind)->value = part;
    if (StimulusId id = reference.stimuli.intern(shorter); compare(pair, id).kills)
      return id;
  }
  return {};
}

void Product::playTurn(const Observation &turn, bool asPlanned, Pairs &pairs, Outcome &outcome) {
  bool listens = reference.sensitivity.listens;
  if (asPlanned && !listens && turn.aftermath.empty())
    return advance(pairs, turn.stimulus, &turn.reply, outcome);
  if (asPlanned) {
    for (const auto &[stimulus, observed] : turn.pieces(listens))
      advance(pairs, stimulus, &observed, outcome);
    return;
  }
  advance(pairs, turn.stimulus, nullptr, outcome);
  std::set<Pair> seen;
  for (Pairs open = listens ? std::exchange(pairs, {}) : Pairs(); !open.empty();) {
    advance(open, {}, nullptr, outcome);
    llvm::erase_if(open, [&](Pair pair) {
      bool isNew = seen.insert(pair).second;
      bool isOver = !reference.observer.isListening(pair.model);
      if (isNew && isOver)
        pairs.push_back(pair);
      return !isNew || isOver;
    });
  }
}

size_t Product::nextTurnInReach(const Trial &trial, const ProductContext::Track &track,
                                size_t from) const {
  size_t next = track.before.size() - 1;
  for (StateId site : sites) {
    auto found = track.turns.find(site.index);
    if (found == track.turns.end())
      continue;
    for (auto turn = llvm::lower_bound(found->second, from);
         turn != found->second.end() && *turn < next; ++turn)
      if (mayTriggerChange(trial[*turn].stimulus))
        next = *turn;
  }
  return next;
}

Product::Outcome Product::play(const Trial &trial, bool asPlanned, bool isLasting) {
  bool maySkip =
      isLasting && variant.sharesLayout && !sites.empty() && !reference.sensitivity.listens;
  const ProductContext::Track *track = maySkip ? &context.trackOf(trial, reference) : nullptr;
  Outcome outcome;
  Pairs pairs(1);
  for (size_t at = 0; at < trial.size(); ++at) {
    if (track && at < track->before.size() && pairs.size() == 1 && pairs[0].mutant == Pair::Same) {
      at = nextTurnInReach(trial, *track, at);
      pairs[0].model = track->before[at];
    }
    if (at == trial.size())
      break;
    Fate before = outcome.fate;
    auto noteTurn =
        llvm::make_scope_exit([&] { outcome.turn = outcome.fate == before ? outcome.turn : at; });
    if (StimulusId part =
            pairs.size() == 1 ? findEarlyAction(pairs[0], trial[at].stimulus) : StimulusId()) {
      advance(pairs, reference.stimuli[part], nullptr, outcome);
      break;
    }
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
