// One step of a statechart as formulas, over the configuration before it and the stimulus.
//
// A wait ends at the next deadline or before it, since a longer one does what several of these do.
// The start is a step too, from the one configuration in which not even the root is active.
#pragma once

#include "Semantics/Sign.h"
#include "Semantics/Symbolic/FormulaSolver.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class ChartRunner;

/// The scalars of a value, in the order of appendScalarTypes.
using SymbolicValue = llvm::SmallVector<FormulaId, 1>;

/// An event that may occur.
struct SymbolicSignal {
  FormulaId occurs;
  EventId event;
  SymbolicValue arguments;
};

struct StepRelation {
  /// One variable of the configuration.
  struct Part {
    FormulaId now, next;
    /// In the model's words.
    std::string name;
    /// If it says whether this state is active.
    StateId state;
    /// If it is a scalar of a variable.
    TypeId type;
    std::function<int64_t(Config)> read;
    /// It is the time left on a timer.
    bool isTimer = false;
  };
  /// An evaluation of a guard.
  struct Trial {
    FormulaId occurs;
    /// Those of a Guard fact: the outcome, and then each clause.
    FormulaList bits;
  };
  struct Condition {
    FormulaId holds, isUnencoded;
  };
  /// Which kind of step, with what values.
  struct Stimulus {
    FormulaId isWait, wait;
    std::vector<SymbolicSignal> inputs;
    std::vector<std::pair<VariableId, SymbolicValue>> sensors;
    /// Each scalar of a wide choice, and whether the step makes it.
    struct Pick {
      FormulaId occurs, value;
      ExprId choice;
    };
    std::vector<Pick> picks;
  };

  explicit StepRelation(Formulas &formulas) : formulas(formulas) {}

  /// Holds wherever the step shows the sign, also before it goes wrong. That of EndsWhere is about
  /// the configuration before the step.
  FormulaId shows(const Sign &sign) const;
  /// What a truth about the configuration becomes in the target.
  FormulaId afterStep(FormulaId truth) const;
  /// The step is a real one, and has a target.
  FormulaId succeeds() const;
  /// The value of each part. Without a configuration, before the start.
  std::vector<int64_t> valuesIn(Config config) const;
  /// As TransitionSystem::step takes it, with the value of each variable from `valueOf`.
  FactList stimulusWith(llvm::function_ref<FormulaId(FormulaId)> valueOf) const;
  /// Absent for a variable of the stimulus or a choice.
  std::optional<size_t> partOf(FormulaId variable) const;
  /// Whether it mentions nothing but parts.
  bool isAboutConfiguration(FormulaId truth) const;

  Formulas &formulas;
  /// Knows where the parts lie in a configuration.
  std::shared_ptr<const ChartRunner> runner;
  std::vector<Part> parts;
  llvm::DenseMap<uint32_t, uint32_t> partIndex;
  Stimulus stimulus;

  // Of the configuration.
  IdVector<StateId, FormulaId> isActive;
  /// What the chart's structure guarantees, such as that no two siblings are active.
  FormulaId isLegal;
  FormulaId isFinal, hasDeadline;
  /// The part that counts opaque values. It only numbers them, and is no state of the model.
  FormulaId shownValues;
  std::map<ExprId, Condition> conditions;

  // Of the step.
  /// The stimulus breaks no assumption.
  FormulaId isAssumed = Always;
  /// That, and a wait is not too long.
  FormulaId stimulusFits;
  /// The implementation's choices make a maximal set of each synchronous conflict.
  FormulaId choicesFit = Always;
  FormulaId fails, passesBound;
  /// A loop or a chain of events is longer than was unrolled. Nothing else is then known.
  FormulaId isUnencoded;
  /// It is not ignored.
  FormulaId moves = Never;
  /// Fired, Entered, Boundary, Branch and Value facts, and Hidden ones without their value.
  std::map<Fact, FormulaId> facts;
  std::map<TransitionId, std::vector<Trial>> trials;
  /// In order. An argument that is Unchecked has that value.
  std::vector<SymbolicSignal> outputs;
};

/// Whether a model is of a notation that has such a relation.
bool hasStepRelation(const Model &model);

/// Null if it would be too large, or the solver must stop. `conditions` are those of EndsWhere. The
/// model and the options must outlive it.
std::unique_ptr<StepRelation> encodeSteps(const Model &model, const SystemOptions &options,
                                          llvm::ArrayRef<ExprId> conditions, Formulas &formulas,
                                          FormulaSolver &solver);

} // namespace ambit
