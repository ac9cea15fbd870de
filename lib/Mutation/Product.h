// The product of the model and one mutant.
//
// Until the change has had an effect, both are in the same configurations, and the mutant does
// what the model is already known to do. It runs only from where the change is within reach.
#pragma once

#include "Mutation/Mutant.h"
#include "Mutation/ProductContext.h"

namespace ambit {

class Product {
public:
  Product(ProductContext &context, const Mutant &mutant);
  /// For any `other` model in the mutant's place, whose observer speaks in the model's terms.
  using ObserverMaker =
      llvm::function_ref<std::unique_ptr<Observer>(TransitionSystem &, Reference &)>;
  Product(ProductContext &context, const Model &other, std::vector<StateId> sites,
          ObserverMaker makeObserver);

  /// What the model and the mutant are each known to be in.
  struct Pair {
    static constexpr KnowledgeId Same = UINT32_MAX;
    KnowledgeId model = BeforeStart;
    KnowledgeId mutant = Same;

    friend auto operator<=>(const Pair &, const Pair &) = default;
  };
  /// A stimulus, and what both answer. The last move of a script that kills has no observation.
  struct Move {
    StimulusId stimulus;
    ObservationId observed;
    /// In that last move: what is known of the model before it.
    KnowledgeId before = BeforeStart;
  };
  using Script = std::vector<Move>;

  // Product.cpp: one step.
  struct Branch {
    ObservationId observed;
    Pair next;
  };
  struct Comparison {
    llvm::SmallVector<Branch, 1> shared;
    bool kills = false;
    bool narrows = false;
    bool isPartial = false;
    /// The model goes wrong, and the mutant does not.
    bool avoidsError = false;

    bool differs() const { return kills || narrows || avoidsError; }
  };
  /// The result lasts until the next call.
  const Comparison &compare(Pair pair, StimulusId stimulus);
  /// Takes arguments and sensors from the trace, and also gives the stimulus with those.
  std::pair<StimulusId, Comparison> compare(Pair pair, Facts stimulus, Trace &trace);
  /// Those that matter to either side, without partial waits or any values that are free.
  std::vector<FactList> stimuliAt(Pair pair);
  /// Whether a state is active from which the change can be reached, or that is not known.
  bool isNearChange(Pair pair);
  bool mayTriggerChange(Facts stimulus) const;
  /// What sets the mutant's side apart, as far as its states and deadlines tell. Absent if nothing
  /// is known to.
  std::optional<uint64_t> divergence(Pair pair);
  /// The test that a script stands for, which kills the mutant.
  Trial trialOf(const Script &script);

  // ProductSearch.cpp: all steps.
  struct Search {
    /// Never Alive.
    Fate fate = Fate::Undecided;
    /// If it is killed, the fewest turns that do it.
    Trial trial;
  };
  /// Sees the last move of a script on which the two differ, and whether all shorter ones have been
  /// tried. Returns how many more steps the search may take.
  using DifferenceVisitor =
      llvm::function_ref<uint64_t(Move last, llvm::function_ref<Script()>, bool isExhaustive)>;
  /// With a visitor it goes on after a kill, and its result says only if it has tried everything.
  Search search(Pair from, uint64_t maxTurns = UINT64_MAX, uint64_t maxSteps = UINT64_MAX,
                DifferenceVisitor visitDifference = {});
  /// Tries without a search, so also where there are too many values or orders of deadlines.
  bool provesEquivalent(Work allowance) const;

  // ProductPlay.cpp: the steps of a test.
  struct Outcome {
    /// Killed, Narrowed, Alive or Undecided.
    Fate fate = Fate::Alive;
    /// Every run of the mutant shows it.
    bool isCertain = false;
    /// The turn that has decided the fate.
    size_t turn = 0;
    /// Where a trial that has gone as planned ends.
    std::optional<Pair> end;
  };
  /// With `asPlanned`, only the replies that the trial expects are followed, as a real test would.
  /// The context remembers a trial that `isLasting`, and skips the turns that cannot differ.
  Outcome play(const Trial &trial, bool asPlanned, bool isLasting = true);

  // ProductScripts.cpp: steps that are rearranged. These are for a tester who does not listen.
  /// A place to go on from, and the stimulus that led there, whose sensors keep their values.
  struct Origin {
    Pair pair;
    Facts lastStimulus;
  };
  Script scriptOf(llvm::ArrayRef<Observation> turns);
  /// Gives the stimuli, and follows each move's observation where there is a choice. If that kills
  /// the mutant, returns the moves up to there. `visit` sees each pair on the way.
  std::optional<Script> follow(Origin from, llvm::ArrayRef<Move> script,
                               llvm::function_ref<void(Pair)> visit = {});
  /// Drops moves from a script that kills the mutant, for as long as it still does.
  Script shorten(Origin from, Script script);

  Reference &original() const { return reference; }
  /// The states from which the change can be reached. Empty if that is not known.
  llvm::ArrayRef<StateId> sitesOfChange() const { return sites; }
  /// Does not depend on what earlier products have left in the context.
  Work work() const;
  /// Whether the two have ever come to be in different configurations. That is taken to be so where
  /// it cannot be told.
  bool hasParted() const { return parted; }
  /// Whether further steps would be wasted on a mutant that loops.
  bool isSpent() const;

private:
  struct Visit {
    Pair pair;
    uint32_t previous = 0;
    Move move;
    uint32_t turns = 0;
  };

  Variants::Variant prepare(const Mutant &mutant);
  void addSite(const Transition &transition);
  /// Whether only the change itself could make a step from here differ.
  bool dependsOnSites(Pair pair) const;
  bool hasSiteAmong(llvm::ArrayRef<StateId> states) const;
  bool isUnaffected(Pair pair, Facts stimulus, const Observer::Answers &expected);
  KnowledgeId mutantSide(Pair pair);
  bool actsLikeModel(KnowledgeId knowledge, Facts stimulus);
  bool agree(ObservationId allowed, ObservationId given) const;
  Comparison compare(const Observer::Answers &expected, const Observer::Answers &given);
  static Comparison withoutDifference(const Observer::Answers &expected);

  using ComparisonVisitor = llvm::function_ref<bool(StimulusId, const Comparison &)>;
  /// Until `visit` returns false. Says if nothing has been left out.
  bool forEachComparison(Pair pair, ComparisonVisitor visit);
  /// Whether the model's own exchanges have all that matters to both sides.
  bool takeSameStimuli(Pair pair);
  bool forEachKnownComparison(Pair pair, ComparisonVisitor visit);
  bool isOutOfReach(Pair pair);

  using Pairs = llvm::SmallVector<Pair, 4>;
  void advance(Pairs &pairs, Facts stimulus, const FactList *planned, Outcome &outcome);
  /// The part of a wait in which a test catches the mutant acting too soon, if there is one.
  StimulusId findEarlyAction(Pair pair, Facts stimulus);
  size_t nextTurnInReach(const Trial &trial, const ProductContext::Track &track, size_t from) const;
  void playTurn(const Observation &turn, bool asPlanned, Pairs &pairs, Outcome &outcome);

  ProductContext &context;
  Editor editor;
  TransitionId reader;
  std::vector<StateId> sites;
  /// The inputs, one of which it takes to get there. Absent if other stimuli may do.
  std::optional<llvm::SmallVector<EventId, 2>> triggers{std::in_place};
  /// Each state takes the inputs that it does in the model.
  bool keepsTriggers = true;
  Variants::Variant variant;
  Reference &reference;
  /// Away from the sites the mutant answers as the model would, wherever the model itself is. The
  /// two then number their knowledge alike.
  bool isLocal = false;
  std::unique_ptr<Observer> observerOfMutant;
  Observer &mutant = *observerOfMutant;
  llvm::DenseMap<std::tuple<KnowledgeId, KnowledgeId, uint32_t>, const Comparison *> known;
  std::deque<Comparison> comparisons;
  /// The last one that was not worth keeping.
  Comparison latest;
  uint64_t steps = 0, skippedSteps = 0;
  unsigned limitsHit = 0;
  bool parted = false;
};

} // namespace ambit
