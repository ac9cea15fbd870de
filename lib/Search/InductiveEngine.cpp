#include "Search/InductiveEngine.h"

#include "Proof/Reasons.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace ambit {
namespace {

using Solved = FormulaSolver::Answer;

/// How long it tries without proving anything.
constexpr double ProvingSeconds = 6;
constexpr double InductionSeconds = 0.3, RangesSeconds = 0.5, FirstSpacerSeconds = 0.25;
constexpr double ExplainingSeconds = 2;
/// More goals than this would each get too little work.
constexpr size_t MaxQuestions = 20'000;
/// What is tried on a question before Spacer. The ranges that were found for others may decide it.
constexpr Prover::Method CheapMethods[] = {Prover::Method::Induction, Prover::Method::Ranges,
                                           Prover::Method::Induction};

} // namespace

bool InductiveEngine::canGoOn() const {
  return !isDone && symbolic.mayExist() &&
         used - usedAtLastProof < patienceOf(symbolic.graph.budget(), ProvingSeconds);
}

void InductiveEngine::listQuestions(const Ledger &ledger) {
  const StepRelation &relation = *symbolic.relation;
  // Claims are said to hold only within bounds once a step has been seen to pass one.
  questions.push_back({symbolic.formulas.either(
      relation.isUnencoded, symbolic.graph.cutOff() == 0 ? relation.passesBound : Never)});
  std::map<FormulaId, Question *> known;
  auto ask = [&](FormulaId unwanted) -> Question & {
    Question *&question = known[unwanted];
    return *(question = question ? question : &questions.emplace_back(Question{unwanted}));
  };
  for (uint32_t goal : ledger.open().set_bits()) {
    if (questions.size() > MaxQuestions || symbolic.graph.budget().exhausted())
      break;
    for (const Prerequisite &signs : symbolic.goals.prerequisites(goal))
      ask(symbolic.shows(signs)).goals.push_back(goal);
  }
  if (ledger.seeksFaults())
    ask(relation.fails).closesFaults = true;
  if (ledger.seeksDeadlocks())
    ask(symbolic.deadlock()).closesDeadlocks = true;
}

bool InductiveEngine::isRelationExact() const {
  return !questions.empty() && questions.front().answer == Solved::Impossible;
}

InductiveEngine::Question *InductiveEngine::nextQuestion(const Ledger &ledger) {
  Question *next = nullptr;
  for (Question &question : llvm::drop_begin(questions)) {
    bool matters =
        (question.closesFaults && ledger.seeksFaults() && ledger.faults.empty()) ||
        (question.closesDeadlocks && ledger.seeksDeadlocks() && ledger.deadlocks.empty()) ||
        llvm::any_of(question.goals, [&](uint32_t goal) { return ledger.open()[goal]; });
    if (matters && question.answer == Solved::Unknown &&
        (!next || question.attempts < next->attempts))
      next = &question;
  }
  if (!next || isRelationExact())
    return next;
  return questions.front().answer == Solved::Unknown ? &questions.front() : nullptr;
}

void InductiveEngine::attempt(Question &question, Work share) {
  unsigned level = question.attempts++;
  Prover::Method method = Prover::Method::Spacer;
  if (level < std::size(CheapMethods)) {
    method = CheapMethods[level];
    symbolic.allow(
        secondsOfWork(method == Prover::Method::Ranges ? RangesSeconds : InductionSeconds));
  } else {
    // Spacer cannot be resumed, so it gets all the work that it may have in one piece.
    double seconds = std::ldexp(FirstSpacerSeconds, 2 * (level - std::size(CheapMethods)));
    symbolic.allow(
        std::min(secondsOfWork(seconds), std::max(share, secondsOfWork(FirstSpacerSeconds))));
  }
  bool mayFail = countsFailingSteps || &question == &questions.front();
  question.answer = symbolic.prover->refute(question.unwanted, method, !mayFail);
}

void InductiveEngine::enterProof(const Question &question, Ledger &ledger) const {
  llvm::BitVector refuted(symbolic.goals.size());
  for (uint32_t goal : question.goals)
    refuted.set(goal);
  ledger.refute(refuted, *this);
  if (question.closesFaults)
    ledger.closeFaults();
  if (question.closesDeadlocks)
    ledger.closeDeadlocks();
}

Work InductiveEngine::solve(Ledger &ledger, Work share) {
  Work before = used, others = symbolic.solver->work() - used;
  if (symbolic.prepare() && questions.empty())
    listQuestions(ledger);
  used = symbolic.solver->work() - others;
  while (symbolic.relation && used - before < share && canGoOn() &&
         !symbolic.graph.budget().exhausted()) {
    Question *question = nextQuestion(ledger);
    isDone = !question;
    // Before the first dear attempt, the other engines have a turn.
    if (isDone || (question->attempts >= std::size(CheapMethods) && std::exchange(isCheap, false)))
      break;
    attempt(*question, share);
    symbolic.solver->spend(questions.size());
    used = symbolic.solver->work() - others;
    if (question->answer == Solved::Impossible) {
      enterProof(*question, ledger);
      usedAtLastProof = used;
    }
  }
  return used - before;
}

void InductiveEngine::addLimits(std::vector<std::string> &limits) const {
  if (hasStepRelation(symbolic.graph.model()) && !symbolic.mayExist())
    limits.emplace_back("nothing was proved by induction, since one step is too large to encode");
  else if (!questions.empty() && questions.front().attempts != 0 && !isRelationExact())
    limits.emplace_back("nothing was proved by induction, since a step may fill a queue, or have a "
                        "loop or a chain of events that is too long to encode");
}

std::string InductiveEngine::explain(uint32_t goal) {
  if (!symbolic.prepare())
    return {};
  symbolic.allow(secondsOfWork(ExplainingSeconds));
  if (symbolic.prover->refute(symbolic.relation->isUnencoded, Prover::Method::Spacer) !=
      Solved::Impossible)
    return {};
  for (const Prerequisite &signs : symbolic.goals.prerequisites(goal)) {
    std::vector<std::string> reasons;
    for (const Sign &sign : signs) {
      symbolic.allow(secondsOfWork(ExplainingSeconds));
      reasons.push_back(reasonAgainst(*symbolic.prover, sign));
    }
    if (!llvm::is_contained(reasons, ""))
      return llvm::join(reasons, "; and ");
  }
  return {};
}

} // namespace ambit
