#include "Search/Guided/Heuristic.h"

#include "IR/Calls.h"
#include "IR/Printer.h"
#include "Search/Guided/ScalarReader.h"
#include "Semantics/Machine.h"
#include "Support/Format.h"

#include <cmath>

namespace ambit {
namespace {

constexpr size_t MaxHeuristicdClauses = 48;
constexpr uint64_t MaxCombinations = 16;
/// The distance of a clause that no instance can be asked about.
constexpr double Unmeasured = 1e15;

Operator negationOf(Operator comparison) {
  switch (comparison) {
  case Operator::Equal: return Operator::NotEqual;
  case Operator::NotEqual: return Operator::Equal;
  case Operator::Less: return Operator::GreaterEqual;
  case Operator::LessEqual: return Operator::Greater;
  case Operator::Greater: return Operator::LessEqual;
  default: return Operator::Less;
  }
}

/// How far `x op 0` is from holding for some x between `low` and `high`.
double shortfall(Operator op, double low, double high) {
  switch (op) {
  case Operator::Equal: return std::max({low, -high, 0.0});
  case Operator::NotEqual: return low == 0 && high == 0;
  case Operator::Less: return std::max(low + 1, 0.0);
  case Operator::LessEqual: return std::max(low, 0.0);
  case Operator::Greater: return std::max(1 - high, 0.0);
  default: return std::max(-high, 0.0);
  }
}

/// How far a number must count, without turning negative, for a bit to have this truth.
double distanceToBit(int64_t value, unsigned bit, bool truth) {
  if ((value >> bit & 1) == truth)
    return 0;
  int64_t unit = int64_t{1} << bit, below = value & (unit - 1);
  return value >= 0 && value < unit ? unit - below : std::min(unit - below, below + 1);
}

/// Calls `visit` with the variables at the ends of their ranges. Beyond two, they go in step.
void forEachCorner(Machine &machine, llvm::ArrayRef<VariableId> free,
                   llvm::function_ref<void()> visit) {
  for (unsigned corner = 0; corner < 1U << std::min<size_t>(free.size(), 2); ++corner) {
    for (auto [position, variable] : llvm::enumerate(free))
      machine.suppose(variable, corner >> position % 2 & 1 ? INT64_MAX : INT64_MIN);
    visit();
  }
}

/// What a function without parameters returns, if that is all that it does.
ExprId definitionOf(const Model &model, const Expr &expr) {
  if (expr.kind != ExprKind::Call || !expr.operands.empty())
    return {};
  const Block &body = model[expr.routine()].body;
  return body.size() == 1 && model[body.front()].kind == StmtKind::Return
             ? model[body.front()].operands.front()
             : ExprId();
}

} // namespace

Heuristic::Heuristic(const Model &model, const Aim &aim, const TransitionPrecedence &precedence,
                     StateDistances &states)
    : model(model), states(states), level(aim.level), instance(aim.instance) {
  Formula sources{.needsAll = false};
  for (StateId source : aim.transition ? model[aim.transition].sources()
                                       : llvm::ArrayRef(aim.state).take_front(bool(aim.state)))
    sources.parts.push_back(add({.kind = Clause::Kind::Active, .state = source}));
  if (!sources.parts.empty())
    whole.parts.push_back(std::move(sources));
  if (level) {
    variables.insert(level->variable);
    whole.parts.push_back(add({Clause::Kind::Level}));
  }
  for (const Aim::Condition &condition : aim.conditions)
    require(condition);
  if (!aim.transition || !aim.fires)
    return;
  require({model[aim.transition].guard});
  for (TransitionId rival : precedence.rivalsOf(aim.transition))
    require({model[rival].guard, false});
}

void Heuristic::require(const Aim::Condition &condition) {
  if (!condition.expr || clauses.size() >= MaxHeuristicdClauses)
    return;
  // A search solves for the bit itself, once the step that needs it is at hand.
  if (condition.bit)
    return whole.parts.push_back(add({.kind = Clause::Kind::Bit,
                                      .expr = condition.expr,
                                      .truth = condition.truth,
                                      .bit = *condition.bit}));
  conditions.push_back(condition);
  whole.parts.push_back(condition.difference ? add({.kind = Clause::Kind::Comparison,
                                                    .expr = condition.expr,
                                                    .difference = *condition.difference})
                                             : translate(condition.expr, condition.truth));
}

Heuristic::Formula Heuristic::add(Clause clause) {
  auto noteRead = [&](const Expr &expr) {
    if (expr.kind != ExprKind::Variable)
      return false;
    VariableId id = expr.variable();
    const Type &type = model[model[id].type];
    if (model[id].storage == Storage::State)
      variables.insert(id);
    if (model[id].storage != Storage::Sensor && model[id].storage != Storage::Bound)
      return false;
    if (unknowns.insert(id).second && type.isOrdinal() &&
        type.size() <= MaxCombinations / combinations) {
      combinations *= type.size();
      narrow.push_back(id);
    }
    if (!llvm::is_contained(narrow, id) && !llvm::is_contained(clause.wide, id))
      clause.wide.push_back(id);
    return false;
  };
  if (clause.expr)
    findThroughCalls(model, clause.expr, noteRead);
  clauses.push_back(std::move(clause));
  return {clauses.size() - 1};
}

Heuristic::Formula Heuristic::translate(ExprId id, bool truth) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Unary && expr.op == Operator::Not)
    return translate(expr.operands.front(), !truth);
  if (expr.kind == ExprKind::InState)
    return add({.kind = Clause::Kind::Active, .state = expr.state(), .truth = truth});
  bool isBinary = expr.kind == ExprKind::Binary;
  bool hasRoom = clauses.size() < MaxHeuristicdClauses;
  if (isBinary && isLogical(expr.op) && hasRoom)
    return {.needsAll = (expr.op == Operator::And) == truth,
            .parts = {translate(expr.operands[0], truth), translate(expr.operands[1], truth)}};
  // Only a system's routines can recurse, and one that returns only a call of itself never ends.
  if (ExprId definition = definitionOf(model, expr);
      definition && hasRoom && !findThroughCalls(model, definition, [&](const Expr &inner) {
        return inner.kind == ExprKind::Call && inner.routine() == expr.routine();
      }))
    return translate(definition, truth);
  if (isBinary && isComparison(expr.op)) {
    Operator op = truth ? expr.op : negationOf(expr.op);
    TypeKind kind = model[model[expr.operands[0]].type].kind;
    if (kind == TypeKind::Int || (kind == TypeKind::Set && op == Operator::Equal))
      return add({.kind = kind == TypeKind::Int ? Clause::Kind::Comparison : Clause::Kind::Sets,
                  .expr = id,
                  .op = op});
  }
  return add({.kind = Clause::Kind::Truth, .expr = id, .truth = truth});
}

bool Heuristic::appliesTo(BodyId body) {
  auto [entry, isNew] = applicable.try_emplace(body);
  if (isNew) {
    std::vector<VariableId> own = stateVariablesOf(model, body);
    llvm::sort(own);
    entry->second = std::ranges::includes(own, variables);
  }
  return entry->second;
}

void Heuristic::inspect(TransitionSystem &system, Config config,
                        llvm::function_ref<void(Machine &)> visit, Trace *trace) {
  std::vector<std::pair<InstancePathId, StateId>> all;
  if (instance)
    all = system.modules().instances(config);
  size_t position = 0;
  auto filter = [&](Machine &machine, BodyId body) {
    if ((!instance || all[position++].first == instance) && appliesTo(body))
      visit(machine);
  };
  system.inspect(config, filter, trace);
}

/// Whatever lies between the differences at the corners is taken to be within reach.
double Heuristic::comparisonDistance(const Clause &clause, Machine &machine) const {
  double low = HUGE_VAL, high = -HUGE_VAL;
  forEachCorner(machine, clause.wide, [&] {
    std::optional<int64_t> left = machine.valueOf(model[clause.expr].operands[0]);
    std::optional<int64_t> right = machine.valueOf(model[clause.expr].operands[1]);
    if (!left || !right)
      return;
    double difference = clause.kind == Clause::Kind::Sets
                            ? std::popcount(static_cast<uint64_t>(*left ^ *right))
                            : static_cast<double>(*left) - *right - clause.difference;
    low = std::min(low, difference);
    high = std::max(high, difference);
  });
  return low > high ? Unmeasured : shortfall(clause.op, low, high);
}

double Heuristic::distanceOf(const Clause &clause, Machine &machine) const {
  if (clause.kind == Clause::Kind::Level) {
    int64_t value = machine.readScalars(
        machine.config(), machine.presentBase + machine.program.places[level->variable].address,
        model[level->variable].type)[level->scalar];
    return std::abs(static_cast<double>(value) - level->value);
  }
  if (clause.kind == Clause::Kind::Bit) {
    double least = Unmeasured;
    forEachCorner(machine, clause.wide, [&] {
      if (std::optional<int64_t> value = machine.valueOf(clause.expr))
        least = std::min(least, distanceToBit(*value, clause.bit, clause.truth));
    });
    return least;
  }
  if (clause.kind != Clause::Kind::Truth)
    return comparisonDistance(clause, machine);
  bool holds = false;
  forEachCorner(machine, clause.wide,
                [&] { holds |= machine.valueOf(clause.expr) == clause.truth; });
  return !holds;
}

double Heuristic::combine(const Formula &formula, llvm::ArrayRef<double> distances) const {
  // On a logarithmic scale, no wide value drowns the other clauses.
  if (formula.clause)
    return isAboutData(*formula.clause) ? std::log2(1 + distances[*formula.clause])
                                        : distances[*formula.clause];
  double result = formula.needsAll ? 0 : HUGE_VAL;
  for (const Formula &part : formula.parts)
    result = formula.needsAll ? result + combine(part, distances)
                              : std::min(result, combine(part, distances));
  return result;
}

double Heuristic::measure(TransitionSystem &system, Config config, llvm::ArrayRef<StateId> active,
                          llvm::MutableArrayRef<double> distances) {
  llvm::SmallVector<StateId, 1> own;
  if (instance) {
    for (auto [path, state] : system.modules().instances(config))
      if (path == instance)
        own.push_back(state);
    active = own;
  }
  bool hasData = false;
  for (auto [clause, distance] : llvm::zip_equal(clauses, distances)) {
    hasData |= clause.kind != Clause::Kind::Active;
    distance = clause.kind != Clause::Kind::Active ? Unmeasured
               : clause.truth                      ? states.between(active, clause.state)
                                                   : states.between(active, clause.state) == 0;
  }
  double least = combine(whole, distances);
  if (!hasData)
    return least;
  trial.assign(distances.begin(), distances.end());
  inspect(system, config, [&](Machine &machine) {
    for (uint64_t number = 0; number < combinations && least != 0; ++number) {
      for (uint64_t rest = number; VariableId variable : narrow) {
        const Type &type = model[model[variable].type];
        machine.suppose(variable, type.low + rest % type.size());
        rest /= type.size();
      }
      for (auto [clause, distance] : llvm::zip(clauses, trial))
        if (clause.kind != Clause::Kind::Active)
          distance = distanceOf(clause, machine);
      if (double total = combine(whole, trial); total < least) {
        least = total;
        llvm::copy(trial, distances.begin());
      }
    }
  });
  return least;
}

std::string Heuristic::describeLack(TransitionSystem &system, Config config) {
  std::vector<double> distances(size());
  if (measure(system, config, system.inspector().activeStates(config), distances) == 0)
    return {};
  Printer printer(model);
  std::vector<std::string> lacks;
  for (auto [clause, distance] : llvm::zip(clauses, distances)) {
    if (distance == 0 || clause.kind == Clause::Kind::Level)
      continue;
    bool isMeasured = clause.kind == Clause::Kind::Comparison && distance < Unmeasured;
    if (clause.kind == Clause::Kind::Active)
      lacks.push_back(printer.text(clause.state) +
                      (clause.truth ? " is not active" : " is active"));
    else
      lacks.push_back(fmt::format("'{}' is {}", printer.text(clause.expr),
                                  isMeasured ? fmt::format("{:.0f} away from changing", distance)
                                             : "not as it must be"));
  }
  return fmt::format("{}", fmt::join(lacks, " and "));
}

bool Heuristic::follow(TransitionSystem &system, Config config, Trace &trace) {
  bool holds = false;
  auto run = [&](Machine &machine) {
    if (holds)
      return;
    for (VariableId variable : unknowns)
      machine.havoc(variable);
    holds = llvm::all_of(conditions, [&](const Aim::Condition &condition) {
      return condition.difference ? machine.differsBy(condition.expr, *condition.difference)
                                  : machine.valueOf(condition.expr) == condition.truth;
    });
  };
  inspect(system, config, run, &trace);
  return holds;
}

} // namespace ambit
