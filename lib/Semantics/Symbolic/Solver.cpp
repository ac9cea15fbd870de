#include "Semantics/Symbolic/Solver.h"

#include "Semantics/Stimuli.h"
#include "Semantics/Symbolic/FlatQuery.h"
#include "Semantics/Symbolic/SmtSolver.h"

namespace ambit {
namespace {

/// Tries values for the unknowns of one query.
class Enumerator : public FlatQuery {
public:
  Enumerator(const Terms &terms, const Query &query) : FlatQuery(terms, query), query(query) {
    for (const Input &input : inputs)
      unknowns.push_back({input, {}});
    for (const Constraint &constraint : query.constraints)
      narrow(constraint);
  }

  bool canTryAll() const {
    double combinations = 1;
    for (const Unknown &unknown : unknowns)
      combinations *= unknown.range.size();
    return combinations <= MaxEnumerated;
  }

  void tryAll(SolverAnswer &answer) {
    for (Unknown &unknown : unknowns)
      unknown.candidates = valuesFromZero(unknown.range);
    tryCandidates(answer);
  }

  /// Tries the ends of each range, and the neighbourhood of each constant and landmark.
  void tryLikely(llvm::ArrayRef<int64_t> landmarks, SolverAnswer &answer) {
    llvm::sort(constants);
    llvm::append_range(constants, landmarks);
    for (Unknown &unknown : unknowns) {
      auto consider = [&](int64_t value) {
        if (unknown.range.contains(value) && !llvm::is_contained(unknown.candidates, value))
          unknown.candidates.push_back(value);
      };
      consider(unknown.range.initial());
      consider(unknown.range.initial() + 1);
      for (int64_t constant : constants)
        for (int64_t distance : {0, 1, -1})
          consider(apply(Operator::Add, constant, distance).value_or(constant));
      consider(unknown.range.low);
      consider(unknown.range.high);
    }
    tryCandidates(answer);
  }

private:
  struct Unknown : Input {
    std::vector<int64_t> candidates;
  };

  Interval *rangeOf(TermId id) {
    auto found = llvm::find_if(unknowns, [&](const Unknown &unknown) { return unknown.id == id; });
    return found == unknowns.end() ? nullptr : &found->range;
  }

  /// Shrinks the range of an unknown that the constraint compares with a constant.
  void narrow(Constraint constraint) {
    if (Interval *range = rangeOf(constraint.term))
      *range = {constraint.value, constraint.value};
    const Term &term = terms[constraint.term];
    if (term.kind != TermKind::Apply || !isComparison(term.op))
      return;
    bool onLeft = terms[term.right].kind == TermKind::Constant;
    const Term &bound = terms[onLeft ? term.right : term.left];
    Interval *range = rangeOf(onLeft ? term.left : term.right);
    if (!range || bound.kind != TermKind::Constant || !range->contains(bound.value))
      return;
    auto allows = [&](int64_t side) {
      return apply(term.op, onLeft ? side : 0, onLeft ? 0 : side) == constraint.value;
    };
    if (!allows(-1))
      range->low = bound.value + !allows(0);
    if (!allows(1))
      range->high = bound.value - !allows(0);
  }

  void tryCandidates(SolverAnswer &answer) {
    size_t result = positionOf(query.term);
    uint64_t possible = terms[query.term].range.size();
    for (uint64_t combination = 0; combination < MaxEnumerated; ++combination) {
      uint64_t rest = combination;
      for (const Unknown &unknown : llvm::reverse(unknowns)) {
        values[unknown.position] = unknown.candidates[rest % unknown.candidates.size()];
        rest /= unknown.candidates.size();
      }
      if (rest != 0)
        return;
      evaluate();
      if (!llvm::all_of(required, [&](Required each) { return holds(each); }) ||
          answer.witnesses.contains(values[result]))
        continue;
      Valuation &witness = answer.witnesses[values[result]];
      for (const Unknown &unknown : unknowns)
        witness.emplace_back(terms[unknown.id].value, values[unknown.position]);
      if (answer.witnesses.size() == possible)
        return;
    }
  }

  const Query &query;
  std::vector<Unknown> unknowns;
};

} // namespace

std::vector<TermId> Query::closure(const Terms &terms) const {
  std::vector<TermId> roots = {term};
  for (const Constraint &constraint : constraints)
    roots.push_back(constraint.term);
  return terms.closure(roots);
}

Query Query::aboutLast(const Terms &terms, llvm::ArrayRef<Constraint> path) {
  // Constraints on unrelated unknowns still hold afterwards, and leaving them out is what keeps
  // independent sensors from multiplying the work.
  Query query{{}, path.back().term};
  uint64_t related = terms[query.term].unknowns;
  for (uint64_t before = 0; before != related;) {
    before = related;
    for (const Constraint &constraint : path)
      if (terms[constraint.term].unknowns & related)
        related |= terms[constraint.term].unknowns;
  }
  for (const Constraint &constraint : path.drop_back())
    if (terms[constraint.term].unknowns & related)
      query.constraints.push_back(constraint);
  return query;
}

Solver::Solver(const Terms &terms, std::vector<int64_t> landmarks, Work &work, const Budget *budget)
    : terms(terms), landmarks(std::move(landmarks)), work(work), budget(budget) {}

Solver::~Solver() = default;

const SolverAnswer &Solver::alternatives(llvm::ArrayRef<Constraint> path) {
  work += 2 + path.size() / 4;
  auto [entry, isNew] = answers.try_emplace(Query::aboutLast(terms, path));
  if (isNew) {
    entry->second = solve(entry->first);
    witnessCount += entry->second.witnesses.size();
  }
  return entry->second;
}

SolverAnswer Solver::solve(const Query &query) {
  SolverAnswer answer;
  Enumerator enumerator(terms, query);
  uint64_t possible = terms[query.term].range.size();
  if (enumerator.canTryAll()) {
    if (guessesFirst && possible == 2)
      enumerator.tryLikely({}, answer);
    if (answer.witnesses.size() != possible || answer.witnesses.empty())
      enumerator.tryAll(answer);
    work += enumerator.work() + 2 * answer.witnesses.size();
    return answer;
  }
  enumerator.tryLikely(llvm::ArrayRef(landmarks).take_front(possible == 2 ? 0 : landmarks.size()),
                       answer);
  work += enumerator.work();
  if (answer.witnesses.size() == possible)
    return answer;
  if (!smt)
    smt = makeSmtSolver(budget);
  constexpr uint64_t MaxListed = 1024;
  constexpr uint64_t MaxSampled = 8;
  work += smt->findMore(terms, query, possible - 1 < MaxListed ? MaxListed : MaxSampled, answer);
  return answer;
}

} // namespace ambit
