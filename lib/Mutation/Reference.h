// The original model, with all that has been worked out about it for the mutants so far.
#pragma once

#include "Mutation/JointStimuli.h"
#include "Semantics/Symbolic/CaseSplitter.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

using StimulusId = LabelId;

class Reference {
public:
  Reference(TransitionSystem &system, Sensitivity sensitivity);

  struct Arc {
    StimulusId stimulus;
    ObservationId observed;
    KnowledgeId next;
  };
  struct Exchange {
    StimulusId stimulus;
    const Observer::Answers *answers;
  };
  struct Node {
    Observer::Openings openings;
    /// Sorted.
    std::vector<StateId> active;
    /// Those, and all that some step enters. Worked out when they are first asked for.
    std::optional<std::vector<StateId>> inReach;
    /// One for each target, and worked out likewise.
    std::optional<std::vector<Arc>> arcs;
    std::optional<std::vector<Exchange>> exchanges;
    /// A limit has hidden some of them.
    bool isPartial = false;
  };

  Node &node(KnowledgeId knowledge);
  const std::vector<StateId> &statesInReach(KnowledgeId knowledge);
  const std::vector<Arc> &arcs(KnowledgeId knowledge);
  /// Of a deterministic system: each stimulus that matters, in the order of JointStimuli.
  const std::vector<Exchange> &exchanges(KnowledgeId knowledge);
  /// For a stimulus with all its values.
  const Observer::Answers &respond(KnowledgeId from, StimulusId stimulus);
  /// Whether a statechart's answer may depend on arguments or sensors that the stimulus lacks.
  bool leavesValuesOpen(Facts stimulus) const;
  JointStimuli::Side side(KnowledgeId knowledge) {
    return {observer, knowledge, node(knowledge).openings};
  }

  const Model &model;
  const Sensitivity sensitivity;
  const bool isDeterministic;
  LabelTable observations, stimuli;
  Observer observer;
  std::set<Gap> gaps;
  CaseSplitter splitter;
  const PartialWaits waits;

private:
  std::deque<std::optional<Node>> nodes;
  llvm::DenseMap<std::pair<KnowledgeId, uint32_t>, const Observer::Answers *> known;
  std::deque<Observer::Answers> answers;
  bool hasSensors = false;
};

/// A stimulus with the values that a run of it has read.
FactList withValues(Facts stimulus, Facts values, Facts moreValues = {});

} // namespace ambit
