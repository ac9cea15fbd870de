// A model as a tester sees it: after each stimulus and each observation, one set of configurations.
#pragma once

#include "Explore/ConfigTable.h"
#include "Semantics/Modules/World.h"
#include "Semantics/Run.h"

namespace ambit {

/// A set of configurations. There is one before the start too.
using KnowledgeId = uint32_t;
inline constexpr KnowledgeId BeforeStart = 0;

/// What a tester sees at once: outputs, and then perhaps the active states as Entered facts.
/// Observers that are to be compared share a table of them.
using Sight = LabelId;

/// Stands first in the sight that ends a reply, where a reply is heard one output at a time.
inline constexpr Fact EndOfReply{FactKind::Wait};

struct Sensitivity {
  bool seesStates = false;
  /// Outputs may be steps of their own, so each is listened for with an empty stimulus.
  bool listens = false;
};

class Observer {
public:
  Observer(TransitionSystem &system, LabelTable &sights, Sensitivity sensitivity);

  struct Answer {
    Sight sight;
    KnowledgeId next;
  };
  struct Answers {
    /// One for each sight, in the order of their facts.
    llvm::SmallVector<Answer, 1> list;
    /// Why some configuration has none. An error is a sight instead.
    std::optional<FaultKind> fault;
    bool hasError = false;
    /// With a trace, the arguments and sensors that were read.
    FactList values;
  };
  Answers respond(KnowledgeId from, Facts stimulus, Trace *trace = nullptr);

  /// What is worth trying.
  struct Openings {
    /// For a statechart, without the values of arguments and sensors.
    std::set<FactList> stimuli;
    /// Those that a bound cuts off.
    std::set<FactList> cutOff;
    std::optional<int64_t> deadline;
    /// All that are active, or are entered in some step. Sorted.
    std::vector<StateId> states;
  };
  Openings openings(KnowledgeId from);

  std::optional<int64_t> deadlineOf(KnowledgeId knowledge) const;
  bool isListening(KnowledgeId knowledge) const;
  KnowledgeId unite(KnowledgeId a, KnowledgeId b);
  /// The same configurations, where the other observer's system lays them out alike.
  KnowledgeId adopt(const Observer &other, KnowledgeId knowledge);

  /// A run that shows these sights after these stimuli, the first of which starts the model.
  Run realise(llvm::ArrayRef<std::pair<FactList, Sight>> steps);

  TransitionSystem &system;

private:
  /// A configuration, and one more word: 0 at rest, or else 1 + the outputs that are still to be
  /// heard.
  using Member = llvm::SmallVector<Word, 4>;
  struct Move {
    Sight sight;
    Member target;
    /// The model's own steps.
    llvm::SmallVector<std::pair<LabelId, Member>, 1> steps;
  };

  void addMoves(NodeId member, Facts stimulus, Trace *trace, Answers &answers,
                std::vector<Move> &moves);
  void addHeard(const Member &member, std::vector<Move> &moves);
  Move firstOf(Facts outputs, Member target);
  void addStates(Config config, FactList &facts) const;
  Member memberAt(NodeId id) const { return {members[id], members[id] + system.words() + 1}; }
  KnowledgeId intern(Numbers list);

  LabelTable &sights;
  Sensitivity sensitivity;
  /// In a closed system a stimulus names a transition, and a tester notices if that is refused.
  bool seesRefusals;
  ConfigTable members;
  Interner sets;
  Steps steps;
};

} // namespace ambit
