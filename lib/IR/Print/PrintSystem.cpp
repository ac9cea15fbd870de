// What only systems of modules have.
#include "IR/Print/ModelLayout.h"

namespace ambit {

std::string CodePrinter::point(const Expr &expr) const {
  llvm::ArrayRef<ExprId> indices = expr.operands;
  std::string text = spellCodeName(model[expr.point()].name);
  if (expr.kind == ExprKind::ChildPoint) {
    text = value(indices.front(), Precedence::Postfix) + "." + text;
    indices = indices.drop_front();
  }
  return text + joined(indices, [&](ExprId index) { return "[" + value(index) + "]"; }, "");
}

std::string CodePrinter::quantifier(VariableId variable) const {
  return "(" + field({model[variable].name, model[variable].type}) + ")";
}

std::string CodePrinter::moduleStatement(const Stmt &stmt, Indent indent) const {
  llvm::ArrayRef<ExprId> operands = stmt.operands;
  std::string passed = operands.size() > 1 ? arguments(operands.drop_front()) : "";
  switch (stmt.kind) {
  case StmtKind::Output:
    return fmt::format("output {}.{}{}", value(operands[0]), event(stmt.event()), passed);
  case StmtKind::Init:
    return fmt::format("init {} with {}{}", value(operands[0]), spellName(model[stmt.body()].name),
                       passed);
  case StmtKind::All:
    return fmt::format("all {} {}", quantifier(stmt.variable()), block(stmt.blocks[0], indent));
  case StmtKind::ForOne:
    return fmt::format("forone {} suchthat ({}) {}{}", quantifier(stmt.variable()),
                       value(operands[0]), block(stmt.blocks[0], indent),
                       stmt.blocks[1].empty() ? "" : " otherwise " + block(stmt.blocks[1], indent));
  default:
    return fmt::format("{} {}", keywordOf(stmt.kind),
                       joined(operands, [&](ExprId each) { return value(each); }, " to "));
  }
}

std::string CodePrinter::moduleCause(const Transition &transition) const {
  if (transition.point)
    return value(transition.point) + "." + pattern(transition.trigger[0][0]);
  if (!transition.delay)
    return "";
  auto bound = [&](ExprId id) {
    return model[id].kind == ExprKind::Literal && model[id].value >= 0 ? delay(id) : value(id);
  };
  return fmt::format("delay({}{})", bound(transition.delay),
                     transition.isOpenEnded ? ", *"
                     : transition.latest    ? ", " + bound(transition.latest)
                                            : "");
}

std::string CodePrinter::moduleClauses(const Transition &transition) const {
  auto name = [&](StateId id) { return spellName(model[id].name); };
  llvm::SmallVector<std::string> parts;
  for (VariableId variable : transition.any)
    parts.push_back("any " + quantifier(variable));
  if (!transition.from.empty())
    parts.push_back("from " + joined(transition.from, name));
  if (!transition.isEventless())
    parts.push_back((transition.point ? "on " : "") + moduleCause(transition));
  else if (transition.from.empty() && !transition.guard)
    parts.push_back("always");
  if (transition.guard)
    parts.push_back(guard(transition));
  if (transition.priority)
    parts.push_back(fmt::format("priority {}", *transition.priority));
  if (!transition.targets.empty())
    parts.push_back("-> " + name(transition.targets.front()));
  return llvm::join(parts, " ");
}

std::string CodePrinter::initializerClauses(const Initializer &initializer) const {
  return "initialize" + (initializer.guard ? " [" + value(initializer.guard) + "]" : "") +
         (initializer.target ? " -> " + spellName(model[initializer.target].name) : "");
}

std::string CodePrinter::declaration(const Point &point) const {
  auto dimension = [&](TypeId index) { return "array[" + type(index) + "] of "; };
  const Channel &channel = model[point.channel];
  return fmt::format("ip {}: {}{}({}) {} queue", spellCodeName(point.name),
                     joined(point.dimensions, dimension, ""), spellName(channel.name),
                     spellName(channel.roles[point.role]),
                     point.isCommon ? "common" : "individual");
}

std::string CodePrinter::heading(const Module &module) const {
  auto parameter = [&](VariableId id) { return field({model[id].name, model[id].type}); };
  std::string text =
      module.owner ? "module " + spellCodeName(module.name) : "system " + spellName(model.name);
  if (!module.parameters.empty())
    text += "(" + joined(module.parameters, parameter) + ")";
  if (module.kind != ModuleClass::None)
    text.append(": ").append(ModuleClassNames[static_cast<int>(module.kind)]);
  return text;
}

void ModelLayout::printChannel(ChannelId id) {
  const Channel &channel = model[id];
  std::array roles = {spellName(channel.roles[0]), spellName(channel.roles[1])};
  line("channel {}({}, {}) {{", spellName(channel.name), roles[0], roles[1]);
  for (EventId interaction : interactions[id]) {
    const Event &event = model[interaction];
    std::string senders = !event.isSentBy[0]  ? roles[1]
                          : event.isSentBy[1] ? roles[0] + ", " + roles[1]
                                              : roles[0];
    std::string parameters =
        joined(event.parameters, [&](const Field &each) { return code.field(each); });
    line("  by {}: {}{};", senders, spellName(event.name),
         parameters.empty() ? "" : "(" + parameters + ")");
  }
  line("}}");
}

void ModelLayout::printModule(const Module &module) {
  if (module.points.empty() && module.exports.empty())
    return line("{};", code.heading(module));
  line("{} {{", code.heading(module));
  for (PointId point : module.points)
    line("  {};", code.declaration(model[point]));
  for (VariableId id : module.exports)
    line("  export {};", code.field({model[id].name, model[id].type}));
  line("}}");
}

void ModelLayout::printControlStates(const Body &body) {
  auto name = [&](StateId id) { return spellName(model[id].name); };
  for (llvm::ArrayRef rest(model[body.state].children); !rest.empty();) {
    StateKind kind = model[rest.front()].kind;
    llvm::ArrayRef row = rest.take_while([&](StateId id) { return model[id].kind == kind; });
    line("{}state {};", kind == StateKind::Final ? "final " : "", joined(row, name));
    rest = rest.drop_front(row.size());
  }
  for (const StateSet &set : body.stateSets)
    line("stateset {} = {};", spellName(set.name), joined(set.states, name));
}

void ModelLayout::printBody(BodyId id) {
  const Body &body = model[id];
  printDeclarations(id);
  for (ChannelId channel : contents[id].channels)
    printChannel(channel);
  for (ModuleId module : contents[id].modules)
    printModule(model[module]);
  for (PointId point : body.points)
    line("{};", code.declaration(model[point]));
  printControlStates(body);
  for (BodyId inner : contents[id].bodies) {
    line("body {} for {} {{", spellName(model[inner].name),
         spellCodeName(model[model[inner].module].name));
    indent += 2;
    printBody(inner);
    indent -= 2;
    line("}}");
  }
  for (const Initializer &initializer : body.initializers)
    line("{}{}", code.initializerClauses(initializer), action(initializer.action));
  for (TransitionId each : contents[id].transitions)
    line("{}{}{}{}", title(model[each]), code.moduleClauses(model[each]), annotations(model[each]),
         action(model[each].action));
}

} // namespace ambit
