// Turns runs into sound tests: each step expects what the run did, and lists what else the model
// allows after the same observations.
#pragma once

#include "Observe/Judge.h"
#include "Semantics/Properties/Exercises.h"
#include "Suite/Blame.h"
#include "Suite/Vocabulary.h"

namespace ambit {

class TestBuilder {
public:
  TestBuilder(const Model &model, SystemOptions options, const Sources &sources);

  /// The steps at the `undone` positions leave no trace in those that follow.
  Test build(const Run &run, const std::set<size_t> &undone = {});
  /// Without its steps, and with no more than a pass over the run.
  Test outline(const Run &run);
  /// Makes the steps after the start, and holds no more than a turn of them.
  void forEachStep(const Run &run, StepVisitor visit);
  /// The text of the steps' stimuli, each with a space after it.
  std::string stimuliOf(const Run &run);

  const TransitionSystem &system() const { return judge.system; }

  /// Whether each step expects all variables, and not only those that it changes.
  bool listsAllVariables = false;

private:
  /// What carries over from one turn of a test to the next.
  struct Progress {
    /// For a tester who sees only outputs, and for one who sees the active states too.
    Knowledge byOutputs, byStates;
    FactList sensors;
  };

  using TurnSteps = llvm::MutableArrayRef<TestStep>;

  /// Shows `visit` the steps of each turn, which it may move from, until it returns false.
  void forEachTurn(const Run &run, const std::set<size_t> &undone,
                   llvm::function_ref<bool(const Turn &, TurnSteps)> visit);
  std::vector<std::string> requirementsOf(const Run &run);
  /// Only what stimulusText() needs, other than sensors.
  void describeMessages(Facts facts, bool isStart, TestStep &step) const;
  /// A tour goes all over a large model, so what a later step needs of it is fetched early.
  void prefetch(const Run &run, size_t position) const;
  void describeStep(const Run &run, size_t position, TestStep &step);
  void addLines(Facts facts, Config target, TestStep &step);
  /// What depends on all that the tester has seen so far: quiet times, alternatives and variables.
  void addExpectations(const Turn &turn, bool endsTest, TurnSteps steps);
  void addAlternatives(const Turn &turn, bool endsTest, TurnSteps steps);
  /// The turn's own stimulus, with the sensors that earlier ones have set.
  Stimulus stimulusFor(const Turn &turn);
  void addReplies(const Forecast &forecast, Facts expected, bool endsTest,
                  Alternatives &alternatives) const;
  /// Removes the responses that it adds.
  void addOtherStates(Forecast &forecast, const Turn &turn, TestStep &last) const;
  /// Also puts that response first, so that the likeliest configuration stays the run's own.
  void addChoice(Forecast &forecast, const Turn &turn, TestStep &step) const;
  void addSensors(std::set<VariableId> read, Facts facts, TestStep &step);
  void addVariables(const PackedConfig &config, TestStep &step);
  int64_t quietTime(int64_t wait) const;

  const Model &model;
  const Sources &sources;
  std::unique_ptr<TransitionSystem> responder;
  Judge judge;
  Blame blame;
  ExerciseFinder exercises;
  Vocabulary vocabulary;
  /// Without outputs, every tester sees the states.
  bool hasOutputs;
  Determinism determinism;
  bool hasSensors, hasTaggedTransitions = false;
  IdVector<TransitionId, unsigned> transitionLines;
  /// The text of each input that has been a whole stimulus.
  IdVector<EventId, std::string> loneInputs;

  Progress progress;
  std::map<std::string, std::vector<int64_t>> lastVariables;
};

} // namespace ambit
