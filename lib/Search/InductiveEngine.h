// Proves goals infeasible, and failures impossible, by inductive invariants of a statechart.
#pragma once

#include "Search/Engine.h"
#include "Search/SymbolicModel.h"

namespace ambit {

class InductiveEngine final : public Engine {
public:
  /// If `countsFailingSteps`, what a step does before it goes wrong is not infeasible.
  InductiveEngine(SymbolicModel &symbolic, bool countsFailingSteps)
      : symbolic(symbolic), countsFailingSteps(countsFailingSteps) {}

  bool canGoOn() const override;
  /// Whether it has not yet come to the dear methods.
  bool hasCheapAttempts() const { return isCheap && canGoOn(); }
  /// Each question gets the cheap methods before any gets a dear one.
  Work solve(Ledger &ledger, Work share) override;
  void addLimits(std::vector<std::string> &limits) const override;
  /// For any goal that it can prove infeasible, whichever engine did so first.
  std::string explain(uint32_t goal) override;

private:
  /// Something that is to be ruled out, and what follows if it is.
  struct Question {
    FormulaId unwanted;
    std::vector<uint32_t> goals;
    bool closesFaults = false, closesDeadlocks = false;
    unsigned attempts = 0;
    FormulaSolver::Answer answer = FormulaSolver::Answer::Unknown;
  };

  void listQuestions(const Ledger &ledger);
  /// Null if none is worth another attempt.
  Question *nextQuestion(const Ledger &ledger);
  void attempt(Question &question, Work share);
  void enterProof(const Question &question, Ledger &ledger) const;
  /// The first question: whether the relation has every step that can occur.
  bool isRelationExact() const;

  SymbolicModel &symbolic;
  bool countsFailingSteps;
  std::deque<Question> questions;
  bool isDone = false, isCheap = true;
  Work used = 0, usedAtLastProof = 0;
};

} // namespace ambit
