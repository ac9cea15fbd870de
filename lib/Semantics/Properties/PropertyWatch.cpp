#include "Semantics/Properties/PropertyWatch.h"

#include "IR/Walk.h"

namespace ambit {
namespace {

bool isReadByGuard(const Model &model, PropertyId id, EventId output, size_t position) {
  const TemporalProperty &property = model[id];
  for (const Occurrence *occurrence : {&property.trigger, &property.subject, &property.release})
    for (const EventPattern &pattern : occurrence->events)
      if (pattern.event == output && position < pattern.binders.size() && pattern.binders[position])
        return true;
  return false;
}

/// `emit e(any)` becomes `{ var v = any; emit e(v); }`, so that the property meets every value.
void chooseUncheckedArguments(Model &model, PropertyId property) {
  for (StmtId id : model.stmts.ids()) {
    if (model[id].kind != StmtKind::Emit)
      continue;
    Stmt emit = model[id];
    Block block;
    for (auto [position, argument] : llvm::enumerate(emit.operands)) {
      if (model[argument].kind != ExprKind::Any ||
          !isReadByGuard(model, property, emit.event(), position))
        continue;
      auto [name, type] = model[emit.event()].parameters[position];
      VariableId local = model.variables.add({name, type, Storage::Local});
      model[argument].kind = ExprKind::Choice;
      model[argument].type = type;
      block.push_back(model.stmts.add(
          {.kind = StmtKind::Declare, .subject = local.index, .operands = {argument}}));
      argument = model.exprs.add({.kind = ExprKind::Variable, .type = type, .value = local.index});
    }
    if (block.empty())
      continue;
    block.push_back(model.stmts.add(emit));
    model[id] = {.kind = StmtKind::If,
                 .operands = {model.exprs.add({.type = BoolType, .value = 1})},
                 .blocks = {block, {}},
                 .location = emit.location};
  }
}

} // namespace

PropertyWatch addWatch(Model &model, PropertyId id, std::optional<int64_t> bound) {
  chooseUncheckedArguments(model, id);
  const TemporalProperty &property = model[id];
  auto addVariable = [&](const std::string &name, TypeId type) {
    return model.variables.add(
        {.name = property.name + "." + name, .type = type, .location = property.location});
  };
  auto read = [&](VariableId variable) {
    return model.exprs.add({.kind = ExprKind::Variable,
                            .type = model[variable].type,
                            .value = variable.index,
                            .location = property.location});
  };

  PropertyWatch watch{id, addVariable("pending", BoolType)};
  int64_t lastBreach = PropertyWatch::Unevaluable + static_cast<int64_t>(EventRole::Trigger);
  watch.breach = addVariable("violated", model.types.add({.high = lastBreach}));
  if (bound) {
    watch.duration = *bound + (property.kind == TemporalProperty::Kind::Expect);
    watch.clock = addVariable("msLeft", model.types.add({.high = watch.duration}));
  }
  for (VariableId argument : rememberedArguments(model, property)) {
    Variable original = model[argument];
    VariableId copy = addVariable(original.name, original.type);
    watch.copies.emplace_back(argument, copy);
    for (ExprId guard : {property.subject.guard, property.release.guard})
      walkExprs(model, guard, [&](ExprId each) {
        if (model[each].kind == ExprKind::Variable && model[each].variable() == argument)
          model[each].value = copy.index;
      });
  }
  watch.isPending = read(watch.pending);
  ExprId breach = read(watch.breach), intact = model.exprs.add({.type = IntType});
  watch.isIntact = model.exprs.add({.kind = ExprKind::Binary,
                                    .op = Operator::Equal,
                                    .type = BoolType,
                                    .operands = {breach, intact},
                                    .location = property.location});
  return watch;
}

} // namespace ambit
