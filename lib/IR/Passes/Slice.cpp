#include "IR/Slice.h"

#include "IR/Harness.h"
#include "IR/Walk.h"

#include <fmt/format.h>

namespace ambit {
namespace {

/// Each doubles the configurations of a control state.
constexpr size_t MaxFreeClauses = 6;

class Slicer {
public:
  Slicer(Model &model, const SliceData &data) : model(model), data(data) {}

  bool run() {
    for (Routine &routine : model.routines)
      if (!routine.isPure())
        routine.body = sliced(routine.body);
    for (const Transition &transition : model.transitions)
      if (transition.guard)
        freeClauses(transition, transition.guard);
    for (Transition &transition : model.transitions)
      transition.action = withChoices(transition.owner, transition.targets, transition.action);
    for (BodyId id : model.bodies.ids()) {
      std::vector<Initializer> &initializers = model[id].initializers;
      if (initializers.empty() && free.contains(id))
        initializers.emplace_back();
      for (Initializer &each : initializers)
        each.action =
            withChoices(id, llvm::ArrayRef(each.target).take_front(bool(each.target)), each.action);
    }
    return fits;
  }

private:
  /// A new variable that stands for a clause, and the states in which the clause is asked.
  struct FreeClause {
    VariableId truth;
    std::vector<StateId> from;
  };

  ExprId literal(TypeId type, int64_t value) {
    return model.exprs.add({.kind = ExprKind::Literal, .type = type, .value = value});
  }

  ExprId initialValue(TypeId id) {
    const Type &type = model[id];
    if (type.isScalar())
      return literal(id, valuesOf(model, id).initial());
    Expr whole{.kind = ExprKind::Aggregate, .type = id};
    if (type.isList())
      return model.exprs.add(std::move(whole));
    for (const Field &field : type.fields)
      whole.operands.push_back(initialValue(field.type));
    while (type.kind == TypeKind::Array && whole.operands.size() < model[type.index].size())
      whole.operands.push_back(initialValue(type.element));
    return model.exprs.add(std::move(whole));
  }

  Block sliced(Block block) {
    std::erase_if(block, [&](StmtId id) { return !slice(model[id]); });
    return block;
  }

  /// False if nothing is left of it.
  bool slice(Stmt &stmt) {
    for (Block &block : stmt.blocks)
      block = sliced(block);
    switch (stmt.kind) {
    case StmtKind::Declare:
      if (!data.keeps(stmt.variable()))
        stmt.operands.clear();
      break;
    case StmtKind::Assign:
    case StmtKind::Update: return data.keeps(variableOfPlace(model, stmt.operands[0]));
    case StmtKind::If:
      if (!data.keepsAllOf(stmt.operands[0])) {
        stmt.kind = StmtKind::Either;
        stmt.operands.clear();
      }
      return !stmt.blocks[0].empty() || !stmt.blocks[1].empty();
    case StmtKind::Output:
      for (auto [position, parameter] : llvm::enumerate(model[stmt.event()].parameters))
        if (!data.keeps(stmt.event(), position))
          stmt.operands[position + 1] = initialValue(parameter.type);
      break;
    case StmtKind::Call:
      if (const Routine &routine = model[stmt.routine()]; !routine.isPure())
        for (auto [parameter, argument] : llvm::zip(routine.parameters, stmt.operands))
          if (!data.keeps(parameter))
            argument = initialValue(model[parameter].type);
      break;
    default: break;
    }
    return true;
  }

  void freeClauses(const Transition &transition, ExprId id) {
    Expr &expr = model[id];
    if (data.keepsAllOf(id))
      return;
    if ((expr.kind == ExprKind::Binary && isLogical(expr.op)) ||
        (expr.kind == ExprKind::Unary && expr.op == Operator::Not)) {
      for (ExprId operand : expr.operands)
        freeClauses(transition, operand);
      return;
    }
    VariableId truth = model.variables.add(
        {.name = fmt::format("clause {}", id.index), .type = BoolType, .owner = transition.owner});
    expr = {.kind = ExprKind::Variable, .type = BoolType, .value = truth.index};
    free[transition.owner].push_back({truth, transition.from});
  }

  /// The action, after code that guesses how each free clause will come out once it has run.
  Block withChoices(BodyId body, llvm::ArrayRef<StateId> target, const Block &action) {
    Block block;
    size_t guesses = 0;
    for (const auto &[truth, from] : free[body]) {
      auto set = [&, truth = truth](bool value) {
        ExprId place =
            model.exprs.add({.kind = ExprKind::Variable, .type = BoolType, .value = truth.index});
        return model.stmts.add(
            {.kind = StmtKind::Assign, .operands = {place, literal(BoolType, value)}});
      };
      bool isAsked = from.empty() || target.empty() || llvm::binary_search(from, target.front());
      guesses += isAsked;
      block.push_back(isAsked ? model.stmts.add({.kind = StmtKind::Either,
                                                 .blocks = {{set(false)}, {set(true)}}})
                              : set(false));
    }
    fits &= guesses <= MaxFreeClauses;
    llvm::append_range(block, sliced(action));
    return block;
  }

  Model &model;
  const SliceData &data;
  std::map<BodyId, std::vector<FreeClause>> free;
  bool fits = true;
};

} // namespace

std::optional<Model> slice(const Model &system, const SliceData &data) {
  // The chosen modules and their tester must be sliced alike.
  Model result = system;
  result.transitions = withTester(system).transitions;
  if (!Slicer(result, data).run())
    return std::nullopt;
  if (!system.harness->whole)
    return result;
  auto harness = std::make_shared<Harness>(*system.harness);
  auto whole = std::make_shared<Model>(result);
  whole->states = withTester(system).states;
  whole->harness = {std::shared_ptr<void>(), harness.get()};
  harness->whole = whole;
  result.harness = harness;
  for (const Transition &transition : std::exchange(result.transitions, {}))
    if (!system[system[transition.owner].state].isOutside)
      result.transitions.add(transition);
  return result;
}

} // namespace ambit
