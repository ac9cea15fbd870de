#include "Semantics/Symbolic/CaseSplitter.h"

#include "Support/Budget.h"

namespace ambit {
namespace {

/// Past this many terms and witnesses the solver starts afresh, which bounds its memory.
constexpr size_t MaxRemembered = 1 << 20;

/// The model's own numbers: a stored value is likely to be compared with one of them later.
std::vector<int64_t> landmarksOf(const Model &model) {
  constexpr size_t MaxLandmarks = 64;
  std::vector<int64_t> landmarks;
  for (const Expr &expr : model.exprs)
    if (expr.kind == ExprKind::Literal && model[expr.type].kind == TypeKind::Int &&
        landmarks.size() < MaxLandmarks && !llvm::is_contained(landmarks, expr.value))
      landmarks.push_back(expr.value);
  return landmarks;
}

Valuation overridden(Valuation valuation, const Valuation &changes) {
  std::erase_if(valuation, [&](auto entry) {
    return llvm::is_contained(llvm::make_first_range(changes), entry.first);
  });
  llvm::append_range(valuation, changes);
  return valuation;
}

} // namespace

CaseSplitter::CaseSplitter(const Model &model, const Budget *budget, std::set<Gap> &gaps)
    : model(model), budget(budget), gaps(gaps) {}

bool CaseSplitter::forEachCase(llvm::function_ref<bool(Trace &)> run, size_t maxCases) {
  if (!solver || terms.size() + solver->storedWitnesses() > MaxRemembered) {
    terms = {};
    solver.emplace(terms, landmarksOf(model));
  }
  struct Case {
    Valuation valuation;
    /// The alternatives to this many leading constraints belong to other cases.
    size_t settled = 0;
  };
  llvm::SmallVector<Case, 8> cases(1);
  bool complete = true;
  auto miss = [&](Gap gap) {
    gaps.insert(gap);
    complete = false;
  };
  for (size_t next = 0; next < cases.size(); ++next) {
    Case current = std::move(cases[next]);
    trace.begin(current.valuation);
    if (!run(trace))
      return false;
    llvm::ArrayRef<Constraint> path = trace.path();
    for (size_t length = current.settled + 1; length <= path.size(); ++length) {
      if (budget && next + length > 16 && budget->exhausted()) {
        miss(Gap::TooManyOutcomes);
        return false;
      }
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
  }
  return complete;
}

} // namespace ambit
