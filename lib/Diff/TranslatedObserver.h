// Observes one model in the terms of another, which was read apart from it.
#pragma once

#include "Diff/Coding.h"
#include "Diff/StateMatch.h"
#include "Mutation/Reference.h"
#include "Suite/Vocabulary.h"

namespace ambit {

/// A model that is to answer the tester of another.
struct Counterpart {
  Model model;
  /// Inputs that were added for that tester, and that the model ignores whatever their arguments.
  std::set<EventId> standIns;
  /// For each state, that of the tester's model.
  StateMap states;
};

/// Stimuli come in and observations go out by name, as those of a stored suite do. A stimulus that
/// the model cannot be given counts as an error. Transitions keep their own ids.
class TranslatedObserver final : public Observer {
public:
  /// `system` is that of the counterpart's model.
  TranslatedObserver(TransitionSystem &system, const Counterpart &counterpart, Reference &tester,
                     std::unique_ptr<LabelTable> table = std::make_unique<LabelTable>());

  Answers respond(KnowledgeId from, Facts stimulus, Trace *trace = nullptr) override;
  Openings openings(KnowledgeId from) override;
  std::vector<StateId> activeStates(KnowledgeId from) const override;
  void forEachTimerChange(KnowledgeId from, Facts stimulus, Timing::ChangeVisitor visit) override;

  /// Puts a stimulus with all its values into the model's own terms, or says why it cannot be.
  std::optional<Vocabulary::Misfit> inward(Facts stimulus, FactList &own) const;
  /// For a stimulus in those terms, whose observations are then in ownFacts().
  Answers respondAsItself(KnowledgeId from, Facts own) { return Observer::respond(from, own); }
  Facts ownFacts(ObservationId observed) const { return (*ownObservations)[observed]; }

private:
  /// An input or a sensor that both models have. Each is named by an Input or a Sensor fact.
  struct Shared {
    Fact theirs, own;
    Coding coding;
  };
  class ValueFeeder;

  void addShared(Fact theirs, Fact own, Coding coding);
  /// Absent if the tester's model has no such output or state.
  std::optional<FactList> outward(Facts observation) const;
  std::optional<FactList> outwardStimulus(Facts own) const;
  void translate(Answers &answers);
  bool hasRecodedOutput(const Answers &answers) const;

  const Counterpart &counterpart;
  Reference &tester;
  std::unique_ptr<LabelTable> ownObservations;
  IdVector<LabelId, ObservationId> translations;
  Vocabulary ownNames, theirNames;
  std::deque<Shared> shared;
  std::map<Fact, const Shared *> byTheirs, byOwn;
  /// Those whose arguments are other numbers to the tester's model.
  std::set<EventId> recodedOutputs;
  /// The place of each of the tester's states in document order.
  IdVector<StateId, uint32_t> stateRanks;
};

} // namespace ambit
