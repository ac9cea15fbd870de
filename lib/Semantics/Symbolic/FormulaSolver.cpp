#include "Semantics/Symbolic/FormulaSolver.h"

#include "Semantics/Symbolic/Z3Formulas.h"
#include "Semantics/Symbolic/Z3Limits.h"
#include "Support/Budget.h"
#include "Support/Containment.h"

namespace ambit {
namespace {

/// What a query, a translated formula and a unit of Z3's resources each cost.
constexpr Work FormulaQueryWork = 2'000, TranslationWork = 60, FormulaResourceWork = 5;
constexpr Work UncountedWork = 2;
/// Z3 has overrun once it takes this many times as long as it was given, and these seconds more.
constexpr double OverrunFactor = 10, OverrunSeconds = 5;

class Z3FormulaSolver final : public FormulaSolver {
public:
  Z3FormulaSolver(Formulas &formulas, const Budget *budget) : formulas(formulas), budget(budget) {}

private:
  /// All that is required, in Z3's terms.
  struct Problem {
    Problem(z3::context &context, Formulas &formulas)
        : solver(context, z3::solver::simple()), terms(context, formulas, /*isLinear=*/false) {}

    z3::solver solver;
    Z3Formulas terms;
    /// For each truth that has been assumed, a constant that implies it.
    std::map<FormulaId, z3::expr> switches;
    std::optional<z3::model> solution;
    size_t paidFor = 0;
  };

  struct ContextDeleter {
    void operator()(z3::context *context) {
      if (!std::exchange(isAbandoned, false))
        delete context;
    }
    bool isAbandoned = false;
  };

  bool mustStop() const override { return used >= workLimit || (budget && budget->exhausted()); }

  void reset() override {
    problem.reset();
    if (!context || std::exchange(isInterrupted, false)) {
      context.reset(new z3::context);
      resources = 0;
    }
    problem.emplace(*context, formulas);
  }

  void require(FormulaId truth) override {
    if (!isInterrupted)
      problem->solver.add(problem->terms.truth(truth));
  }

  Answer check(llvm::ArrayRef<FormulaId> assumed) override {
    if (isInterrupted)
      return Answer::Unknown;
    z3::expr_vector switches(*context);
    for (FormulaId truth : assumed) {
      auto [entry, isNew] = problem->switches.try_emplace(truth, *context);
      if (isNew) {
        entry->second = context->bool_const(std::to_string(truth.index).c_str());
        problem->solver.add(z3::implies(entry->second, problem->terms.truth(truth)));
      }
      switches.push_back(entry->second);
    }
    problem->solver.add(problem->terms.takeDefinitions());
    // Z3 does not count all that it does for each formula, such as making a solution.
    used += TranslationWork * (problem->terms.size() - problem->paidFor) +
            UncountedWork * problem->terms.size();
    problem->paidFor = problem->terms.size();
    z3::check_result result = run(problem->solver, [&] { return problem->solver.check(switches); });
    if (result == z3::sat)
      problem->solution = problem->solver.get_model();
    return result == z3::sat     ? Answer::Possible
           : result == z3::unsat ? Answer::Impossible
                                 : Answer::Unknown;
  }

  int64_t valueOf(FormulaId variable) override {
    ExactRange range = formulas[variable].range;
    if (!problem->terms.has(variable))
      return std::clamp<Exact>(0, range.low, range.high);
    z3::expr value = problem->solution->eval(problem->terms.valueFor(variable, variable),
                                             /*model_completion=*/true);
    return value.is_bool() ? value.is_true() : value.get_numeral_int64();
  }

  FormulaList conflict() override {
    FormulaList found;
    for (const z3::expr &each : problem->solver.unsat_core())
      found.emplace_back(std::stoul(each.decl().name().str()));
    llvm::sort(found);
    return found;
  }

  Invariant findInvariant(const SymbolicMachine &machine, FormulaId unwanted) override {
    reset();
    Z3Formulas terms(*context, formulas, /*isLinear=*/true);
    z3::sort_vector sorts(*context);
    z3::expr_vector now(*context), initial(*context), next(*context), step(*context);
    for (auto [variable, first, later] :
         llvm::zip_equal(machine.variables, machine.initial, machine.next)) {
      now.push_back(terms.valueFor(variable, variable));
      sorts.push_back(now.back().get_sort());
      initial.push_back(terms.valueFor(variable, first));
      FormulaId after = formulas.freshVariable(formulas[variable].range);
      next.push_back(terms.valueFor(variable, after));
      step.push_back(next.back() == terms.valueFor(variable, later));
    }
    z3::func_decl isReached = context->function("reached", sorts, context->bool_sort());
    z3::expr constraint = terms.truth(machine.constraint), goal = terms.truth(unwanted);
    z3::expr before = isReached(now) && terms.takeDefinitions();
    used += TranslationWork * terms.size();

    z3::solver spacer(*context, "HORN");
    spacer.set("engine", context->str_symbol("spacer"));
    // These would leave quantifiers in the invariant.
    for (const char *rewriting : {"xform.slice", "xform.inline_linear", "xform.inline_eager"})
      spacer.set(rewriting, false);
    spacer.add(isReached(initial));
    spacer.add(z3::forall(terms.constants,
                          z3::implies(before && constraint && z3::mk_and(step), isReached(next))));
    spacer.add(z3::forall(terms.constants, z3::implies(before && goal, context->bool_val(false))));
    z3::check_result result = run(spacer, [&] { return checkContained(spacer); });
    if (result != z3::sat)
      return {result == z3::unsat ? Answer::Possible : Answer::Unknown};
    FormulaId truth = terms.translateBack(spacer.get_model().eval(isReached(now), false));
    return {truth ? Answer::Impossible : Answer::Unknown, truth};
  }

  /// Spacer rewrites formulas in destructors, where meeting a limit calls std::terminate.
  z3::check_result checkContained(z3::solver &spacer) {
    z3::check_result result = z3::unknown;
    if (callContained([&] { result = spacer.check(); }))
      return result;
    Z3_solver_inc_ref(*context, spacer);
    context.get_deleter().isAbandoned = true;
    throw z3::exception("terminated");
  }

  z3::check_result run(z3::solver &solver, llvm::function_ref<z3::check_result()> check) {
    used += FormulaQueryWork;
    if (mustStop())
      return z3::unknown;
    Work allowed = std::min<Work>(workLimit - used, FormulaResourceWork * INT32_MAX);
    solver.set("rlimit", static_cast<unsigned>(allowed / FormulaResourceWork + 1));
    solver.set("ctrl_c", false);
    std::chrono::duration<double> patience(OverrunSeconds +
                                           OverrunFactor * allowed / WorkPerSecond);
    auto overrun = std::chrono::steady_clock::now() + patience;
    z3::check_result result = z3::unknown;
    try {
      std::jthread watcher = watchOver(*context, [&] {
        return isInterrupted |=
               std::chrono::steady_clock::now() > overrun || (budget && budget->exhausted());
      });
      result = check();
    } catch (const z3::exception &) {
      isInterrupted = true;
    }
    if (isInterrupted) {
      used += allowed;
      return z3::unknown;
    }
    uint64_t before = std::exchange(resources, resourcesOf(solver));
    used += FormulaResourceWork * (resources - std::min(before, resources));
    return result;
  }

  Formulas &formulas;
  const Budget *budget;
  /// Is made at the first reset, and again after it has been interrupted.
  std::unique_ptr<z3::context, ContextDeleter> context{nullptr, {}};
  bool isInterrupted = false;
  uint64_t resources = 0;
  std::optional<Problem> problem;
};

} // namespace

std::unique_ptr<FormulaSolver> makeFormulaSolver(Formulas &formulas, const Budget *budget) {
  return std::make_unique<Z3FormulaSolver>(formulas, budget);
}

} // namespace ambit
