// The evaluations of a guard that a logical criterion requires.
#pragma once

#include "Coverage/Criterion.h"

namespace ambit {

/// The cases of all transitions, numbered together.
class GuardCases {
public:
  /// Absent after reporting a guard with too many clauses. An unguarded transition has the one case
  /// that it fires, or with `unguardedToo` false none.
  static std::optional<GuardCases> of(const CoverageSubject &subject, Logic logic,
                                      bool unguardedToo);

  size_t size() const { return cases.size(); }
  TransitionId transition(uint32_t index) const { return cases[index].transition; }
  /// The numbers of a transition's cases start here, and end at those of the next.
  uint32_t firstOf(TransitionId id) const { return firstCase[id.index]; }
  uint32_t countOf(TransitionId id) const { return firstCase[id.index + 1] - firstCase[id.index]; }

  std::string describe(uint32_t index) const;
  Aim aimAt(uint32_t index) const;
  Sign signOf(uint32_t index) const;

  /// Visits the cases that `step[at]` shows: a false guard when it is tried, and a true one when
  /// its transition fires.
  void forEachShown(Facts step, size_t at, llvm::function_ref<void(uint32_t)> visit) const;

private:
  struct Case {
    TransitionId transition;
    /// For Predicate the outcome, for Combinatorial the row, and for Mcdc the clause's value.
    uint64_t value = 1;
    /// For Mcdc.
    unsigned clause = 0;
  };

  GuardCases(const CoverageSubject &subject, Logic logic)
      : model(subject.model), printer(subject.printer), logic(logic) {}

  /// The logic that applies to a transition: one without clauses has only an outcome.
  Logic logicOf(TransitionId id) const;
  bool shows(const Case &wanted, int64_t guardValue) const;

  const Model &model;
  const Printer &printer;
  Logic logic;
  std::vector<Case> cases;
  std::vector<uint32_t> firstCase = {0};
  IdVector<TransitionId, std::vector<ExprId>> clauses;
};

} // namespace ambit
