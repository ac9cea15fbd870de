#include "Proof/Encode/CodeEncoder.h"

namespace ambit {
namespace {

/// A `for` loop is unrolled over every value that its counter may take, if those are so few.
constexpr Exact MaxCounterValues = 1024;
/// Other loops are unrolled for as long as they may go on, but only so far.
constexpr unsigned MaxLoopRounds = 32;

} // namespace

void CodeEncoder::run(const Block &block) {
  statements(block);
  store[hasReturned] = Never;
}

CodeEncoder::Places CodeEncoder::placesOf(ExprId id) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Variable)
    return model[expr.variable()].storage == Storage::Reference
               ? references.at(expr.variable())
               : Places{{Always, homes[expr.variable()]}};
  Places wholes = placesOf(expr.operands[0]), parts;
  bool isField = expr.kind == ExprKind::Member;
  FormulaId position = isField ? Never : positionOf(expr);
  ExactRange positions = formulas[position].range;
  for (auto [condition, first] : wholes)
    for (Exact each = positions.low; each <= positions.high; ++each)
      parts.emplace_back(formulas.both(condition, formulas.equal(position, each)),
                         first.index + (isField ? offsetOf(expr) : each * sizeOf(expr.type)));
  return parts;
}

void CodeEncoder::assign(ExprId place, SymbolicValue value) {
  if (TypeId type = model[place].type; model[type].isScalar())
    value.front() = store.checked(value.front(), valuesOf(model, type));
  for (auto [condition, first] : placesOf(place))
    store.write(first, select(condition, value, store.read(first, value.size())));
}

SymbolicValue CodeEncoder::call(RoutineId id, llvm::ArrayRef<ExprId> arguments) {
  const Routine &routine = model[id];
  SymbolicValue result = routine.result ? store.initialValue(routine.result) : SymbolicValue();
  if (store.isExhausted(1) || llvm::is_contained(callers, id)) {
    store.giveUpIf(Always);
    return result;
  }
  // An argument may call the routine too, so none is stored before all are known.
  std::vector<std::pair<VariableId, SymbolicValue>> given;
  for (auto [parameter, argument] : llvm::zip(routine.parameters, arguments))
    if (model[parameter].storage == Storage::Reference)
      references[parameter] = placesOf(argument);
    else
      given.emplace_back(parameter, valueAs(argument, model[parameter].type));
  for (const auto &[parameter, value] : given)
    set(parameter, value);
  store.write(results[id], result);
  callers.push_back(id);
  FormulaId callerHasReturned = std::exchange(store[hasReturned], Never);
  statements(routine.body);
  store[hasReturned] = callerHasReturned;
  callers.pop_back();
  // What is absent costs nothing where branches join.
  for (const auto &[parameter, value] : given)
    set(parameter, SymbolicValue(value.size()));
  result = store.read(results[id], result.size());
  store.write(results[id], SymbolicValue(result.size()));
  return result;
}

void CodeEncoder::statements(llvm::ArrayRef<StmtId> block) {
  for (; !block.empty() && store[hasReturned] == Never; block = block.drop_front())
    if (!store.isExhausted(1))
      statement(block.front());
  if (!block.empty())
    store.when(goesOn(), [&] {
      store[hasReturned] = Never;
      statements(block);
    });
}

void CodeEncoder::statement(StmtId id) {
  const Stmt &stmt = model[id];
  Rounds rounds;
  switch (stmt.kind) {
  case StmtKind::Declare:
    return set(stmt.variable(), valueAs(stmt.operands.empty() ? ExprId() : stmt.operands[0],
                                        model[stmt.variable()].type));
  case StmtKind::Assign: return assign(stmt.operands[0], value(stmt.operands[1]));
  case StmtKind::Update: {
    if (TypeId type = model[stmt.operands[0]].type; model[type].isList())
      return assign(stmt.operands[0], join(type, stmt.operands));
    FormulaId old = scalar(stmt.operands[0]);
    return assign(stmt.operands[0], {operate(stmt.op, old, scalar(stmt.operands[1]))});
  }
  case StmtKind::If: {
    FormulaId condition = scalar(stmt.operands[0]);
    noteWays(stmt.operands[0], condition);
    return store.oneOf({condition, formulas.negation(condition)},
                       [&](size_t way) { statements(stmt.blocks[way]); });
  }
  case StmtKind::While: {
    auto condition = [&] {
      return formulas.both(goesOn(),
                           store.under(goesOn(), [&] { return scalar(stmt.operands[0]); }));
    };
    store.repeat(MaxLoopRounds, condition, [&] { runRound(stmt, rounds); });
    return noteRounds(stmt, rounds);
  }
  case StmtKind::For:
  case StmtKind::ForDown: count(stmt, rounds); return noteRounds(stmt, rounds);
  case StmtKind::Either: {
    FormulaList ways = {Always};
    while (ways.size() < stmt.blocks.size()) {
      FormulaId rest = ways.back(), takesThis = store.choose();
      ways.back() = formulas.both(rest, takesThis);
      ways.push_back(formulas.butNot(rest, takesThis));
    }
    return store.oneOf(ways, [&](size_t way) { statements(stmt.blocks[way]); });
  }
  case StmtKind::Emit:
  case StmtKind::Send:
  case StmtKind::Cancel: return perform(id);
  case StmtKind::Call: call(stmt.routine(), stmt.operands); return;
  case StmtKind::Return:
    if (!stmt.operands.empty())
      store.write(results[callers.back()], valueAs(stmt.operands[0], model[callers.back()].result));
    store[hasReturned] = Always;
    return;
  case StmtKind::Unbound:
  case StmtKind::Fail: return store.failUnless(Never);
  default: return store.giveUpIf(Always);
  }
}

void CodeEncoder::runRound(const Stmt &loop, Rounds &rounds) {
  if (notesBranches && !isProbing)
    rounds = {formulas.either(rounds.one, store.here()),
              formulas.either(rounds.many, store.here(rounds.one))};
  store[hasReturned] = Never;
  statements(loop.blocks[0]);
}

void CodeEncoder::count(const Stmt &loop, Rounds &rounds) {
  // Counting down is counting up on negated values.
  FormulaId direction = formulas.number(loop.kind == StmtKind::For ? 1 : -1);
  Interval bounds = loopBoundsOf(model, model[loop.variable()].type);
  FormulaId first = formulas.product(store.checked(scalar(loop.operands[0]), bounds), direction);
  FormulaId last = formulas.product(store.checked(scalar(loop.operands[1]), bounds), direction);
  ExactRange span(formulas[first].range.low, formulas[last].range.high);
  FormulaId counter = first;
  auto isDue = [&] { return formulas.both(goesOn(), formulas.atMost(counter, last)); };
  auto round = [&] {
    Interval allowed = valuesOf(model, model[loop.variable()].type);
    set(loop.variable(), {store.checked(formulas.product(counter, direction), allowed)});
    runRound(loop, rounds);
    set(loop.variable(), {FormulaId()});
  };
  if (span.size() > MaxCounterValues)
    return store.repeat(MaxLoopRounds, isDue, [&] {
      round();
      counter = formulas.sum(counter, Always);
    });
  // A counter that is a number makes each index that it is used in one too.
  for (Exact value = span.low; value <= span.high && !store.isExhausted(1); ++value) {
    counter = formulas.number(value);
    FormulaId hasBegun = formulas.atMost(first, counter);
    store.when(formulas.both(hasBegun, isDue()), round);
  }
}

void CodeEncoder::perform(StmtId id) {
  const Stmt &stmt = model[id];
  SymbolicValue arguments;
  if (stmt.kind != StmtKind::Cancel) {
    const std::vector<Field> &parameters = model[stmt.event()].parameters;
    for (auto [parameter, argument] :
         llvm::zip_equal(parameters, llvm::ArrayRef(stmt.operands).take_back(parameters.size())))
      arguments.append(valueAs(argument, parameter.type));
  }
  if (valueSites && stmt.kind == StmtKind::Emit)
    probeScalars(valueSites->ofOutput(id), model[stmt.event()].parameters, arguments);
  bool isDelayed = stmt.kind == StmtKind::Send;
  host.perform(stmt, arguments,
               isDelayed ? store.checked(scalar(stmt.operands[0]), {0, INT32_MAX}) : Never);
}

} // namespace ambit
