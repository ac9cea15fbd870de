#include "Semantics/Symbolic/CaseSplitter.h"

#include "Semantics/Symbolic/LocalSolver.h"
#include "Support/Budget.h"
#include "Support/Random.h"

#include <numeric>

namespace ambit {
namespace {

/// Past this many terms and witnesses the solver starts afresh, which bounds its memory.
constexpr size_t MaxRemembered = 1 << 20;

constexpr size_t MaxLandmarks = 64;
constexpr Work ListedCaseWork = 40;
/// Of a longer path, only so many constraints are changed in a sample.
constexpr size_t MaxDiversions = 12;
/// Of the watches of one run in a sample, so many are tried until one is met.
constexpr size_t MaxWatchesTried = 4;

/// What following a run costs beside running it.
Work workOfTracing(llvm::ArrayRef<Constraint> path) {
  return 8 * path.size() + path.size() * path.size() / 64;
}

/// A value that is divided again in step after step can keep Z3 busy far past its limit.
bool nestsDivisions(const Terms &terms, const Query &query) {
  constexpr unsigned MaxNested = 3;
  llvm::DenseMap<uint32_t, unsigned> depths;
  return llvm::any_of(query.closure(terms), [&](TermId id) {
    const Term &term = terms[id];
    if (!term.left)
      return false;
    unsigned depth = std::max(depths.lookup(term.left.index), depths.lookup(term.right.index)) +
                     (term.op == Operator::Divide || term.op == Operator::Remainder);
    return (depths[id.index] = depth) > MaxNested;
  });
}

Valuation overridden(Valuation valuation, const Valuation &changes) {
  std::erase_if(valuation, [&](auto entry) {
    return llvm::is_contained(llvm::make_first_range(changes), entry.first);
  });
  llvm::append_range(valuation, changes);
  return valuation;
}

} // namespace

std::vector<int64_t> landmarksOf(const Model &model, size_t most) {
  std::vector<int64_t> landmarks;
  for (const Expr &expr : model.exprs)
    if (expr.kind == ExprKind::Literal && model[expr.type].kind == TypeKind::Int &&
        landmarks.size() < most && !llvm::is_contained(landmarks, expr.value))
      landmarks.push_back(expr.value);
  return landmarks;
}

CaseSplitter::CaseSplitter(const Model &model, const Budget *budget, std::set<Gap> &gaps)
    : model(model), budget(budget), gaps(gaps) {}

void CaseSplitter::renewSolver() {
  if (solver && terms.size() + solver->storedWitnesses() <= MaxRemembered)
    return;
  terms = {};
  solver.emplace(terms, landmarksOf(model, MaxLandmarks), solverWork, budget);
  solver->guessesFirst = guessesFirst;
}

const SolverAnswer &CaseSplitter::valuesOf(Traced traced) {
  std::vector<Constraint> path = trace.path();
  path.push_back({traced.term, traced.value});
  return solver->alternatives(path);
}

bool CaseSplitter::forEachCase(llvm::function_ref<bool(Trace &)> run, size_t maxCases,
                               Valuation first) {
  renewSolver();
  trace.spansSteps = false;
  trace.isSought = nullptr;
  llvm::SmallVector<Case, 8> cases = {{std::move(first)}};
  bool complete = true;
  auto miss = [&](Gap gap) {
    gaps.insert(gap);
    complete = false;
  };
  GracePeriod grace(budget);
  for (size_t next = 0; next < cases.size(); ++next) {
    if (next > 0 && grace.isOver()) {
      miss(Gap::TooManyOutcomes);
      return false;
    }
    Case current = std::move(cases[next]);
    trace.begin(current.valuation);
    if (!run(trace))
      return false;
    llvm::ArrayRef<Constraint> path = trace.path();
    searchWork += ListedCaseWork + workOfTracing(path);
    for (size_t length = current.settled + 1; length <= path.size(); ++length) {
      if (grace.isOver()) {
        miss(Gap::TooManyOutcomes);
        return false;
      }
      if (solverWork > solverLimit)
        return false;
      if (cases.size() >= maxCases) {
        miss(Gap::TooManyOutcomes);
        break;
      }
      const SolverAnswer &answer = solver->alternatives(path.take_front(length));
      if (answer.gap)
        miss(*answer.gap);
      for (const auto &[value, witness] : answer.witnesses)
        if (value != path[length - 1].value)
          cases.push_back({overridden(current.valuation, witness), length});
    }
    if (!trace.watches().empty() && !runWatched(current.valuation, run, complete))
      return false;
  }
  return complete;
}

bool CaseSplitter::runWatched(const Valuation &values, llvm::function_ref<bool(Trace &)> run,
                              bool &complete) {
  std::vector<Constraint> path = trace.path();
  auto isFixed = [&](Traced traced) {
    return !traced.term || llvm::is_contained(path, Constraint{traced.term, traced.value});
  };
  std::vector<Watch> open = trace.watches();
  std::erase_if(open, [&](const Watch &watch) {
    return isFixed(watch.equality.subject) && isFixed(watch.equality.reference);
  });
  while (!open.empty()) {
    if (solverWork > solverLimit)
      return false;
    path.push_back({open.front().truth, 0});
    const SolverAnswer &answer = solver->alternatives(path);
    path.pop_back();
    open.erase(open.begin());
    auto witness = answer.witnesses.find(1);
    if (witness == answer.witnesses.end()) {
      if (answer.gap)
        gaps.insert(*answer.gap);
      complete &= !answer.gap;
      continue;
    }
    Valuation changed = overridden(values, witness->second);
    trace.begin(changed);
    if (!run(trace))
      return false;
    searchWork += ListedCaseWork + workOfTracing(path);
    // What this run no longer watches for, it has.
    std::erase_if(open, [&](const Watch &watch) {
      return llvm::none_of(trace.watches(), [&](const Watch &still) {
        return still.truth == watch.truth && still.fact == watch.fact;
      });
    });
  }
  return true;
}

std::optional<Valuation> CaseSplitter::meet(const Watch &watch, const Valuation &values,
                                            bool isThorough, Random &random) {
  std::vector<Constraint> path = llvm::ArrayRef(trace.path()).take_front(watch.pathLength);
  // A mask leaves no slope to follow, so a local search is given single values that would do.
  auto [subject, reference, mask] = watch.equality;
  TermId other = reference.term ? reference.term : terms.constant(reference.value);
  TermId difference = terms.apply(Operator::Subtract, subject.term, other);
  int64_t lowestFree = ~mask & -~mask;
  std::set<int64_t> tried;
  for (int64_t rest : {subject.value, reference.value ^ lowestFree}) {
    int64_t target = (reference.value & mask) | (rest & ~mask);
    std::optional<int64_t> distance = apply(Operator::Subtract, target, reference.value);
    if (!distance || !terms[subject.term].range.contains(target) || !tried.insert(target).second)
      continue;
    path.push_back({terms.apply(Operator::Equal, difference, terms.constant(*distance)), 0});
    if (auto changes = divert(path, values, /*isThorough=*/false, random))
      return changes;
    path.pop_back();
  }
  path.push_back({watch.truth, 0});
  return divert(path, values, isThorough, random);
}

std::optional<Valuation> CaseSplitter::divert(llvm::ArrayRef<Constraint> path,
                                              const Valuation &values, bool isThorough,
                                              Random &random) {
  Interval range = terms[path.back().term].range;
  // The size is 0 for a term that may have any value at all.
  auto other = static_cast<int64_t>(range.low + random.below(range.size() - 1));
  other += other >= path.back().value;
  Query query = Query::aboutLast(terms, path);
  if (auto changes = solveLocally(terms, query, other, values, searchWork))
    return changes;
  if (!isThorough || range.size() != 2 || (budget && budget->exhausted()) ||
      nestsDivisions(terms, query))
    return std::nullopt;
  const auto &witnesses = solver->alternatives(path).witnesses;
  auto found = witnesses.find(other);
  return found == witnesses.end() ? std::nullopt : std::optional(found->second);
}

void CaseSplitter::sampleCases(Valuation first, Sampling sampling, Random &random,
                               llvm::function_ref<size_t(Trace &)> run) {
  renewSolver();
  trace.spansSteps = true;
  std::set<Fact> met;
  trace.isSought = [&](Fact fact) {
    return sampling.isSought && !met.contains(fact) && sampling.isSought(fact);
  };
  llvm::SmallVector<Case, 8> cases = {{std::move(first)}};
  GracePeriod grace(budget);
  for (size_t next = 0; next < cases.size() && !grace.isOver(); ++next) {
    Case current = std::move(cases[next]);
    trace.begin(current.valuation);
    size_t settled = std::max(current.settled, run(trace));
    llvm::ArrayRef<Constraint> path = trace.path();
    searchWork += workOfTracing(path);
    llvm::SmallVector<size_t, 16> lengths(path.size() - std::min(settled, path.size()));
    std::iota(lengths.begin(), lengths.end(), path.size() - lengths.size() + 1);
    random.shuffle(lengths);
    // The last constraint ended whatever loop there was, and settled the outcome.
    if (!lengths.empty())
      std::iter_swap(lengths.begin(), llvm::max_element(lengths));
    for (size_t length : llvm::ArrayRef(lengths).take_front(MaxDiversions))
      if (cases.size() - met.size() < sampling.maxCases)
        if (auto changes =
                divert(path.take_front(length), current.valuation, sampling.isThorough, random))
          cases.push_back({overridden(current.valuation, *changes), length});

    // Each run passes its values on with one more watch met, so that a step comes to meet many.
    std::vector<Watch> watches = trace.watches();
    random.shuffle(watches);
    for (const Watch &watch : llvm::ArrayRef(watches).take_front(MaxWatchesTried))
      if (met.size() < sampling.maxCases)
        if (auto changes = meet(watch, current.valuation, sampling.isThorough, random)) {
          met.insert(watch.fact);
          cases.push_back({overridden(current.valuation, *changes), SIZE_MAX});
          break;
        }
  }
}

} // namespace ambit
