// Turns runs into sound tests: each step expects what the run did, and lists what else the model
// allows after the same observations.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Belief.h"
#include "Suite/Vocabulary.h"

namespace ambit {

class TestBuilder {
public:
  TestBuilder(const Model &model, SystemOptions options, const Sources &sources);

  /// The steps at the `undone` positions leave no trace in those that follow.
  Test build(const Run &run, const std::set<size_t> &undone = {});
  /// A suite with an empty summary. The first tests have the given ids, and the rest get new ones.
  Suite build(llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids);

  /// Whether each step expects all variables, and not only those that it changes.
  bool listsAllVariables = false;

private:
  /// The steps of a run that make one exchange.
  struct Span {
    size_t stimulus;
    size_t last;
    /// Conditions from `first` up to the stimulus hold before it.
    size_t first;
  };

  TestStep describeStep(const Run &run, size_t position) const;
  void addAlternatives(const Run &run, Span span, Test &test);
  void addReplies(llvm::ArrayRef<Belief::Response> responses, Facts expected, bool endsTest,
                  Alternatives &alternatives) const;
  void addSensors(Facts facts, TestStep &step);
  void addVariables(const Run &run, size_t position, TestStep &step);
  int64_t quietTime(int64_t wait) const;

  const Model &model;
  const Sources &sources;
  std::unique_ptr<TransitionSystem> system;
  Vocabulary vocabulary;
  bool hasOutputs;

  /// For a tester who sees only outputs, and for one who sees the active states too.
  Belief byOutputs, byStates;
  FactList sensors;
  std::map<std::string, std::vector<int64_t>> lastVariables;
};

} // namespace ambit
