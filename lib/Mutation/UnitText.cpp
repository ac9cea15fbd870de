#include "Mutation/UnitText.h"

#include "IR/Print/CodePrinter.h"
#include "Support/Format.h"

namespace ambit {
namespace {

std::string wordsOf(std::initializer_list<std::string> words) {
  return llvm::join(llvm::make_filter_range(words, [](auto &word) { return !word.empty(); }), " ");
}

std::string withAction(const CodePrinter &code, const std::string &head, const Block &block) {
  return block.empty() ? head + ";" : head + " " + code.block(block, std::nullopt);
}

std::string transitionText(const Model &model, const CodePrinter &code,
                           const Transition &transition) {
  std::string title = transition.name().empty() ? "" : spellName(transition.name()) + ":";
  std::string targets = joined(transition.targets, [&](StateId id) { return code.state(id); });
  if (model.notation == Notation::Lts) {
    std::string label = code.ltsLabel(transition);
    return wordsOf({title, code.state(transition.source), "->", targets,
                    label.empty() ? "" : ": " + label}) +
           ";";
  }
  if (transition.owner)
    return withAction(code, wordsOf({title, code.moduleClauses(transition)}), transition.action);
  std::string line = withAction(
      code,
      wordsOf({title, transition.trigger.empty() ? "" : "on", code.cause(transition),
               transition.isEventless() && !transition.guard && !transition.isElse ? "always" : "",
               code.guard(transition), targets.empty() ? "" : "-> " + targets}),
      transition.action);
  return transition.source == RootState
             ? line
             : fmt::format("state {} {{ {} }}", code.state(transition.source), line);
}

std::string stateText(const Model &model, const CodePrinter &code, StateId id) {
  const State &state = model[id];
  std::string initial = joined(state.initial, [&](StateId each) { return code.state(each); });
  if (state.isHistory())
    return withAction(code,
                      wordsOf({state.kind == StateKind::DeepHistory ? "deep" : "", "history",
                               code.state(id), initial.empty() ? "" : "-> " + initial}),
                      state.initialAction);
  std::string members =
      wordsOf({initial.empty() ? "" : withAction(code, "initial " + initial, state.initialAction),
               state.entry.empty() ? "" : withAction(code, "entry", state.entry),
               state.exit.empty() ? "" : withAction(code, "exit", state.exit)});
  if (id == RootState)
    return members;
  return "state " + code.state(id) + (members.empty() ? ";" : " { " + members + " }");
}

} // namespace

std::string unitText(const Model &model, const CodePrinter &code, Unit unit) {
  switch (unit.kind) {
  case Unit::Kind::Transition:
    return unit.index < model.transitions.size()
               ? transitionText(model, code, model[TransitionId(unit.index)])
               : "";
  case Unit::Kind::State:
    return unit.index < model.states.size() ? stateText(model, code, StateId(unit.index)) : "";
  case Unit::Kind::Initializer: {
    const Initializer &initializer = model[BodyId(unit.index)].initializers[unit.position];
    return withAction(code, code.initializerClauses(initializer), initializer.action);
  }
  case Unit::Kind::Routine: {
    const Routine &routine = model[RoutineId(unit.index)];
    return wordsOf({routine.result ? "function" : "procedure", spellCodeName(routine.name),
                    code.block(routine.body, std::nullopt)});
  }
  case Unit::Kind::Point: return code.declaration(model[PointId(unit.index)]) + ";";
  case Unit::Kind::Module: return code.heading(model[ModuleId(unit.index)]);
  }
  return {};
}

} // namespace ambit
