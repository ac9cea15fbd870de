#include "IR/Calls.h"
#include "IR/Clauses.h"
#include "IR/Harness.h"
#include "IR/Slice.h"
#include "IR/Walk.h"
#include "Support/BreadthFirst.h"

namespace ambit {
namespace {

constexpr double MaxNarrowValues = 64;

bool isNarrow(const Model &model, TypeId type) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  double values = 1;
  for (TypeId scalar : scalars)
    values *= valuesOf(model, scalar).size();
  return values <= MaxNarrowValues;
}

/// Whether a parent may change it.
bool isInHeader(const Variable &variable) {
  return variable.storage == Storage::State && !variable.owner;
}

} // namespace

SliceData::SliceData(const Model &system, llvm::ArrayRef<ExprId> goal, Extent extent)
    : model(&system) {
  for (const Variable &variable : system.variables) {
    if (isInHeader(variable) || moduleOfType(system, variable.type) ||
        variable.storage == Storage::Reference)
      needed.push_back(data.size());
    data.push_back({variable.type});
  }
  for (const Event &event : system.events) {
    firstParameter.add(data.size());
    for (const Field &parameter : event.parameters)
      data.push_back({parameter.type});
  }
  for (const Stmt &stmt : system.stmts)
    addStatement(stmt);
  for (const Transition &transition : withTester(system).transitions)
    addTransition(transition);
  for (const Body &body : system.bodies)
    for (const Initializer &initializer : body.initializers)
      addReads(initializer.guard, needed);
  for (ExprId condition : goal)
    addReads(condition, needed);

  kept = closureOf(needed);
  for (ExprId condition : extent == Extent::Nothing ? std::vector<ExprId>() : conditions) {
    std::vector<size_t> reads;
    addReads(condition, reads);
    llvm::BitVector more = closureOf(reads).reset(kept);
    // What only passes through, such as an argument, takes no room in a configuration.
    auto isCheap = [&](size_t datum) {
      return isNarrow(system, data[datum].type) ||
             (datum < system.variables.size() &&
              system[VariableId(datum)].storage >= Storage::Local);
    };
    if (extent == Extent::AllConditions || llvm::all_of(more.set_bits(), isCheap))
      kept |= more;
  }
}

void SliceData::addReads(ExprId expr, std::vector<size_t> &found) const {
  walkThroughCalls(*model, expr, [&](const Expr &each) {
    if (each.kind == ExprKind::Variable || each.kind == ExprKind::Exported)
      found.push_back(each.variable().index);
  });
}

void SliceData::addStatement(const Stmt &stmt) {
  auto flowsInto = [&](size_t datum, llvm::ArrayRef<ExprId> operands) {
    for (ExprId operand : operands)
      addReads(operand, data[datum].sources);
  };
  llvm::ArrayRef<ExprId> operands = stmt.operands;
  movesQueues |= stmt.kind >= StmtKind::Attach;
  switch (stmt.kind) {
  case StmtKind::Declare: return flowsInto(stmt.variable().index, operands);
  case StmtKind::Assign:
  case StmtKind::Update: return flowsInto(variableOfPlace(*model, operands[0]).index, operands);
  case StmtKind::If: return conditions.push_back(operands[0]);
  case StmtKind::Return: return;
  case StmtKind::Output:
    for (auto [position, argument] : llvm::enumerate(operands.drop_front()))
      flowsInto(firstParameter[stmt.event()] + position, argument);
    return addReads(operands.front(), needed);
  case StmtKind::Call:
    if (const Routine &routine = (*model)[stmt.routine()]; !routine.isPure()) {
      for (auto [parameter, argument] : llvm::zip(routine.parameters, operands))
        flowsInto(parameter.index, argument);
      return;
    }
    break;
  default: break;
  }
  for (ExprId operand : operands)
    addReads(operand, needed);
}

void SliceData::addTransition(const Transition &transition) {
  for (const EventPatterns &patterns : transition.trigger)
    for (const EventPattern &pattern : patterns)
      for (auto [position, binder] : llvm::enumerate(pattern.binders))
        if (binder)
          data[binder.index].sources.push_back(firstParameter[pattern.event] + position);
  for (VariableId copy : transition.any)
    needed.push_back(copy.index);
  for (ExprId expr : {transition.point, transition.delay, transition.latest})
    addReads(expr, needed);
  for (ExprId clause : clausesOf(*model, transition.guard))
    canBeFree(transition, clause) ? conditions.push_back(clause) : addReads(clause, needed);
}

/// A free clause is chosen anew whenever its instance fires. So nothing else may change its truth,
/// and all copies of the transition must share it.
bool SliceData::canBeFree(const Transition &transition, ExprId clause) const {
  auto isSetFromOutside = [&](const Expr &expr) {
    return expr.kind == ExprKind::Exported || expr.kind == ExprKind::Exists ||
           (expr.kind == ExprKind::Variable && isInHeader((*model)[expr.variable()]));
  };
  auto isBound = [&](const Expr &expr) {
    return expr.kind == ExprKind::Variable && (*model)[expr.variable()].storage == Storage::Bound;
  };
  bool hasOneHead =
      transition.any.empty() && !movesQueues &&
      !(transition.point && findThroughCalls(*model, transition.point, isSetFromOutside));
  return !findThroughCalls(*model, clause, isSetFromOutside) &&
         (hasOneHead || !findThroughCalls(*model, clause, isBound));
}

llvm::BitVector SliceData::closureOf(llvm::ArrayRef<size_t> roots) const {
  BreadthFirst<size_t, OnceEachIndex> search(OnceEachIndex(data.size()));
  for (search.reachAll(roots); std::optional<size_t> datum = search.next();)
    search.reachAll(data[*datum].sources);
  return std::move(search.filter.seen);
}

bool SliceData::keepsAllOf(ExprId expr) const {
  std::vector<size_t> reads;
  addReads(expr, reads);
  return llvm::all_of(reads, [&](size_t datum) { return kept[datum]; });
}

std::vector<VariableId> SliceData::dropped() const {
  std::vector<VariableId> found;
  for (VariableId id : model->variables.ids())
    if ((*model)[id].storage == Storage::State && !keeps(id))
      found.push_back(id);
  return found;
}

} // namespace ambit
