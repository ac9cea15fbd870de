// The product of the model and one mutant.
//
// Until the change has had an effect, both are in the same configurations, and the mutant does
// what the model is already known to do. It runs only from where the change is within reach.
#pragma once

#include "Mutation/Arena.h"
#include "Mutation/Editor.h"

namespace ambit {

class Duel {
public:
  Duel(Arena &arena, const Change &change);

  /// What the model and the mutant are each known to be in.
  struct Pair {
    static constexpr KnowledgeId Same = UINT32_MAX;
    KnowledgeId model = BeforeStart;
    KnowledgeId mutant = Same;

    friend auto operator<=>(const Pair &, const Pair &) = default;
  };

  struct Search {
    /// Never Alive.
    Fate fate = Fate::Undecided;
    /// If it is killed, the fewest turns that do it.
    Trial trial;
  };
  Search search(Pair from, uint64_t maxTurns = UINT64_MAX);
  /// Tries without a search, so also where there are too many values or orders of deadlines.
  bool provesEquivalent() const;

  struct Outcome {
    /// Killed, Narrowed, Alive or Undecided.
    Fate fate = Fate::Alive;
    /// Every run of the mutant shows it.
    bool isCertain = false;
    /// Where a trial that has gone as planned ends.
    std::optional<Pair> end;
  };
  /// With `asPlanned`, only the replies that the trial expects are followed, as a real test would.
  /// The arena remembers a trial that `isLasting`, and skips the turns that cannot differ.
  Outcome play(const Trial &trial, bool asPlanned, bool isLasting = true);

  uint64_t stepsTaken() const { return work; }

private:
  struct Branch {
    Sight sight;
    Pair next;
  };
  struct Comparison {
    llvm::SmallVector<Branch, 1> shared;
    bool kills = false;
    bool narrows = false;
    bool isPartial = false;
  };
  struct Visit {
    Pair pair;
    uint32_t previous = 0;
    StimulusId stimulus;
    Sight sight;
    uint32_t turns = 0;
  };

  Variants::Variant prepare(const Change &change);
  bool isUnaffected(Pair pair);
  KnowledgeId mutantSide(Pair pair);
  Comparison compare(const Observer::Answers &expected, const Observer::Answers &given);
  const Comparison &compare(Pair pair, StimulusId stimulus);
  /// Until `visit` returns false. Says if nothing has been left out.
  bool forEachComparison(Pair pair, llvm::function_ref<bool(StimulusId, const Comparison &)> visit);
  Trial trialTo(llvm::ArrayRef<Visit> visits, uint32_t last, StimulusId fatal);
  void advance(std::vector<Pair> &pairs, Facts stimulus, const FactList *planned, Outcome &outcome);
  /// Says if the mutant has been caught acting too soon.
  bool playQuietTime(const Observation &turn, std::vector<Pair> &pairs, Outcome &outcome);
  size_t nextTurnInReach(const Arena::Track &track, size_t from) const;
  void playTurn(const Observation &turn, bool asPlanned, std::vector<Pair> &pairs,
                Outcome &outcome);

  Arena &arena;
  Editor editor;
  /// The states from which the change can be reached. Empty if that is not known.
  std::vector<StateId> sites;
  Variants::Variant variant;
  Reference &reference;
  Observer mutant;
  llvm::DenseMap<std::tuple<KnowledgeId, KnowledgeId, uint32_t>, const Comparison *> known;
  std::deque<Comparison> comparisons;
  uint64_t work = 0;
  unsigned limitsHit = 0;
};

} // namespace ambit
