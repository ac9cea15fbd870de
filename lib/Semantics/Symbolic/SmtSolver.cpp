#include "Semantics/Symbolic/SmtSolver.h"

#include "Semantics/Symbolic/Z3Limits.h"
#include "Support/Budget.h"

namespace ambit {
namespace {

constexpr unsigned ResourceLimit = 5'000'000;

/// Linear terms become integers, which Z3 decides fastest; the rest become 64-bit vectors.
bool isLinear(const Terms &terms, const Term &term) {
  if (term.kind != TermKind::Apply && term.kind != TermKind::Defined)
    return true;
  bool byConstant = terms[term.right].kind == TermKind::Constant;
  switch (term.op) {
  case Operator::Negate:
  case Operator::Not:
  case Operator::Add:
  case Operator::Subtract: return true;
  case Operator::Multiply: return byConstant || terms[term.left].kind == TermKind::Constant;
  case Operator::Divide:
  case Operator::Remainder: return byConstant && terms[term.right].value > 0;
  default: return isComparison(term.op) || isLogical(term.op);
  }
}

class Translation {
public:
  Translation(z3::context &context, const Terms &terms, const Query &query)
      : solver(context, z3::solver::simple()), context(context), terms(terms) {
    std::vector<TermId> order = query.closure(terms);
    linear = llvm::all_of(order, [&](TermId id) { return isLinear(terms, terms[id]); });
    if (!linear)
      solver = z3::solver(context, "QF_BV");
    solver.set("rlimit", ResourceLimit);
    solver.set("ctrl_c", false);
    for (TermId id : order)
      translated.emplace(id, translate(id));
    for (const Constraint &constraint : query.constraints)
      solver.add(translated.at(constraint.term) == number(constraint.value));
  }

  void exclude(TermId term, int64_t value) { solver.add(translated.at(term) != number(value)); }

  int64_t valueIn(const z3::model &model, TermId term) const {
    z3::expr value = model.eval(translated.at(term), /*model_completion=*/true);
    return linear ? value.get_numeral_int64() : static_cast<int64_t>(value.get_numeral_uint64());
  }

  z3::solver solver;
  std::vector<TermId> unknowns;
  bool linear = true;

private:
  z3::expr number(int64_t value) const {
    return linear ? context.int_val(value) : context.bv_val(value, 64);
  }
  z3::expr truth(const z3::expr &condition) const {
    return z3::ite(condition, number(1), number(0));
  }

  z3::expr translate(TermId id) {
    const Term &term = terms[id];
    if (term.kind == TermKind::Constant)
      return number(term.value);
    if (term.kind == TermKind::Unknown) {
      z3::sort sort = linear ? context.int_sort() : context.bv_sort(64);
      z3::expr unknown = context.constant(context.int_symbol(unknowns.size()), sort);
      solver.add(number(term.range.low) <= unknown && unknown <= number(term.range.high));
      unknowns.push_back(id);
      return unknown;
    }
    const z3::expr &a = translated.at(term.left);
    const z3::expr &b = translated.at(term.right);
    return term.kind == TermKind::Apply ? result(term.op, a, b) : truth(defined(term.op, a, b));
  }

  z3::expr result(Operator op, const z3::expr &a, const z3::expr &b) const {
    switch (op) {
    case Operator::Negate: return -a;
    case Operator::Not: return truth(a == number(0));
    case Operator::Complement: return ~a;
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    // Z3's integers round down, and C towards zero.
    case Operator::Divide: return linear ? z3::ite(a >= 0, a / b, -(-a / b)) : a / b;
    case Operator::Remainder:
      return linear ? a - b * result(Operator::Divide, a, b) : z3::srem(a, b);
    case Operator::ShiftLeft: return z3::shl(a, b);
    case Operator::ShiftRight: return z3::ashr(a, b);
    case Operator::BitAnd: return a & b;
    case Operator::BitOr: return a | b;
    case Operator::BitXor: return a ^ b;
    case Operator::Without: return a & ~b;
    case Operator::Equal: return truth(a == b);
    case Operator::NotEqual: return truth(a != b);
    case Operator::Less: return truth(a < b);
    case Operator::LessEqual: return truth(a <= b);
    case Operator::Greater: return truth(a > b);
    case Operator::GreaterEqual: return truth(a >= b);
    case Operator::And: return truth(a != number(0) && b != number(0));
    case Operator::Or: return truth(a != number(0) || b != number(0));
    }
    llvm_unreachable("every operator is handled");
  }

  z3::expr defined(Operator op, const z3::expr &a, const z3::expr &b) const {
    if (op == Operator::Divide || op == Operator::Remainder)
      return b != number(0) && (a != number(INT64_MIN) || b != number(-1));
    if (linear)
      return number(INT64_MIN) <= result(op, a, b) && result(op, a, b) <= number(INT64_MAX);
    z3::expr fits = z3::sext(result(op, a, b), 64) == result(op, z3::sext(a, 64), z3::sext(b, 64));
    bool shifts = op == Operator::ShiftLeft || op == Operator::ShiftRight;
    return shifts ? fits && z3::ule(b, 62) : fits;
  }

  z3::context &context;
  const Terms &terms;
  std::map<TermId, z3::expr> translated;
};

class Z3Solver final : public SmtSolver {
public:
  explicit Z3Solver(const Budget *budget) : grace(budget) {}

private:
  Work findMore(const Terms &terms, const Query &query, uint64_t limit,
                SolverAnswer &answer) override {
    if (!grace.isOver()) {
      std::jthread watcher = watchOver(context, [&] { return grace.isOver(); });
      try {
        return solve(terms, query, limit, answer);
      } catch (const z3::exception &) { // NOLINT(bugprone-empty-catch): it was interrupted
      }
    }
    answer.gap = Gap::HardConstraint;
    return 0;
  }

  Work solve(const Terms &terms, const Query &query, uint64_t limit, SolverAnswer &answer) {
    constexpr Work LinearQueryWork = 5'000, VectorQueryWork = 80'000, ResourceWork = 4;
    Translation problem(context, terms, query);
    listValues(problem, terms, query, limit, answer);
    uint64_t before = std::exchange(resources, resourcesOf(problem.solver));
    return (problem.linear ? LinearQueryWork : VectorQueryWork) +
           ResourceWork * (resources - std::min(before, resources));
  }

  static void listValues(Translation &problem, const Terms &terms, const Query &query,
                         uint64_t limit, SolverAnswer &answer) {
    for (const auto &[value, witness] : answer.witnesses)
      problem.exclude(query.term, value);
    for (uint64_t found = 0; answer.witnesses.size() != terms[query.term].range.size(); ++found) {
      z3::check_result outcome = problem.solver.check();
      if (outcome == z3::unsat)
        return;
      if (outcome == z3::unknown || found == limit) {
        answer.gap = outcome == z3::unknown ? Gap::HardConstraint : Gap::WideValues;
        return;
      }
      z3::model model = problem.solver.get_model();
      int64_t value = problem.valueIn(model, query.term);
      for (TermId unknown : problem.unknowns)
        answer.witnesses[value].emplace_back(terms[unknown].value, problem.valueIn(model, unknown));
      problem.exclude(query.term, value);
    }
  }

  z3::context context;
  GracePeriod grace;
  /// What the context has used.
  uint64_t resources = 0;
};

} // namespace

std::unique_ptr<SmtSolver> makeSmtSolver(const Budget *budget) {
  return std::make_unique<Z3Solver>(budget);
}

} // namespace ambit
