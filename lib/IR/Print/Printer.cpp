#include "IR/Printer.h"

#include "IR/Names.h"
#include "IR/Print/CodePrinter.h"

namespace ambit {
namespace {

std::string joinWords(std::initializer_list<std::string> words) {
  auto present = llvm::make_filter_range(words, [](auto &word) { return !word.empty(); });
  return llvm::join(present, " ");
}

} // namespace

Printer::Printer(const Model &model) : model(model), code(std::make_shared<CodePrinter>(model)) {
  if (model.notation != Notation::Lts)
    stateNames = qualifiedStateNames(model);
}

std::string Printer::text(TypeId type) const { return code->type(type); }
std::string Printer::text(ExprId expr) const { return code->value(expr); }
std::string Printer::text(StmtId stmt) const { return code->statement(stmt, std::nullopt); }
std::string Printer::text(AssumptionId id) const { return code->assumption(model[id]); }
std::string Printer::text(PropertyId id) const { return code->claim(model[id]); }

std::string Printer::text(EventId id) const {
  const Event &event = model[id];
  if (event.state)
    return code->event(id);
  return portAndName(event.port, event.name);
}

std::string Printer::text(StateId state) const {
  if (state == RootState)
    return model.name;
  return stateNames.empty() ? model[state].name : stateNames[state];
}

std::string Printer::label(TransitionId id) const {
  const Transition &transition = model[id];
  if (model.notation == Notation::Lts)
    return code->ltsLabel(transition);
  std::string action = joined(transition.action, [&](StmtId stmt) { return text(stmt); }, "; ");
  return joinWords(
      {code->cause(transition), code->guard(transition), action.empty() ? "" : "/ " + action});
}

std::string Printer::describe(TransitionId id) const {
  const Transition &transition = model[id];
  bool isLts = model.notation == Notation::Lts;
  std::string cause = isLts ? code->ltsLabel(transition) : code->cause(transition);
  auto name = [&](StateId state) { return text(state); };
  std::string targets = joined(transition.targets, name);
  return joinWords(
      {transition.name().empty() ? "" : transition.name() + ":",
       transition.from.size() > 1 ? joined(transition.from, name) : text(transition.source),
       targets.empty() ? "" : "-> " + targets,
       cause.empty() || transition.delay ? ""
       : isLts                           ? ":"
                                         : "on",
       cause, code->guard(transition)});
}

} // namespace ambit
