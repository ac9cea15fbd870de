// A model as a deterministic automaton: its states are what a tester may know, and its arcs a
// stimulus with what is then seen. Two of them can be compared by walking their product.
#pragma once

#include "Observe/Judge.h"
#include "Observe/KnowledgeTable.h"
#include "Observe/Observation.h"

namespace ambit {

/// The facts of an Observation, or of a piece of one. Observers that are to be compared share a
/// table of them.
using ObservationId = LabelId;

struct Sensitivity {
  bool seesStates = false;
  /// A reply may have no end, so each of its outputs is listened for with an empty stimulus.
  bool listens = false;
};

/// Whether an observer of the system has to listen.
bool hasPassiveSteps(const TransitionSystem &system);

class Observer {
public:
  Observer(TransitionSystem &system, LabelTable &observations, Sensitivity sensitivity)
      : judge(system), observations(observations), sensitivity(sensitivity),
        table(ownTable.emplace()) {}
  /// Sees what `original` does, and numbers knowledge in its table. They must have one layout.
  Observer(TransitionSystem &system, Observer &original)
      : judge(system), observations(original.observations), sensitivity(original.sensitivity),
        table(original.table) {}
  /// A subclass may speak in the terms of another model.
  virtual ~Observer() = default;

  struct Answer {
    ObservationId observed;
    KnowledgeId next;
  };
  struct Answers {
    /// One for each observation, in the order of their facts.
    llvm::SmallVector<Answer, 1> list;
    /// Why some are missing, other than for an error.
    std::optional<FaultKind> fault;
    bool hasError = false;
    /// Where replies are too many, `list` is a sample. Any other matches one of these.
    llvm::SmallVector<ObservationId, 0> patterns;
    /// They are a sample, or lead to more configurations than the model can be in.
    bool isApproximate = false;
    /// In any of them, or in a step that goes wrong. The states are sorted, and come with those
    /// that hold them.
    llvm::SmallVector<TransitionId, 2> fired;
    llvm::SmallVector<StateId, 4> entered;
    /// With a trace, the arguments and sensors that were read.
    FactList values;
  };
  virtual Answers respond(KnowledgeId from, Facts stimulus, Trace *trace = nullptr);

  /// What is worth trying.
  struct Openings {
    /// Those whose values are the tester's to choose.
    Stimuli free;
    /// Those that the model dictates, values included.
    std::set<FactList> listed;
    /// Those of them that a bound cuts off.
    std::set<FactList> cutOff;
    std::optional<int64_t> deadline;
    /// When a timer may first expire, which a window makes sooner than the deadline.
    std::optional<int64_t> earliest;
    /// Of each configuration that a wait changes.
    std::set<int64_t> longestWaits;
  };
  virtual Openings openings(KnowledgeId from);
  /// In any of the configurations, composite ones included. Sorted.
  virtual std::vector<StateId> activeStates(KnowledgeId from) const;
  /// All that are active, or are entered in some step. Sorted.
  std::vector<StateId> statesInReach(KnowledgeId from);
  virtual void forEachTimerChange(KnowledgeId from, Facts stimulus, Timing::ChangeVisitor visit);

  TransitionSystem &system() const { return judge.system; }
  const Model &model() const { return judge.system.model(); }
  const Knowledge &operator[](KnowledgeId id) const { return table[id]; }
  std::optional<int64_t> deadlineOf(KnowledgeId id) const { return judge.timeLeft(table[id]); }
  std::optional<int64_t> earliestExpiryOf(KnowledgeId id) const;
  bool isListening(KnowledgeId id) const { return table[id].isMidReply(); }
  KnowledgeId unite(KnowledgeId a, KnowledgeId b);
  /// For the knowledge of another observer, whose system has the same layout.
  KnowledgeId adopt(const Knowledge &knowledge) { return table.intern(knowledge); }

  /// A run that shows these observations, as far as there is one.
  Run realise(llvm::ArrayRef<Observation> turns);

private:
  Forecast foresee(const Knowledge &from, Facts stimulus, Trace *trace);
  /// Replaces open replies by one that each stands for.
  void sampleReplies(const Knowledge &from, Forecast &forecast, Answers &answers);
  Steps stepsFrom(KnowledgeId from);
  ObservationId observationOf(const Knowledge &from, const Response &response);

  Judge judge;
  LabelTable &observations;
  Sensitivity sensitivity;
  std::optional<KnowledgeTable> ownTable;
  KnowledgeTable &table;
};

} // namespace ambit
