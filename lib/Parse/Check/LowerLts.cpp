#include "IR/LtsBuilder.h"
#include "Parse/Check/Lower.h"
#include "Support/Text.h"

namespace ambit {
namespace {

class LtsLowering {
public:
  LtsLowering(Diagnostics &diags, const ast::Model &syntax, Model &model, NameIndex *index)
      : diags(diags), syntax(syntax), model(model), index(index), builder(model),
        titles(diags, "transition") {}

  void lower() {
    for (const ast::Declaration &declaration : syntax.declarations)
      declareEvent(declaration);
    for (const ast::State &listed : syntax.root.children)
      if (listed.kind == StateKind::Normal)
        state(listed.name);
    size_t listedCount = model.states.size();
    setInitial();
    builder.reserve(0, syntax.ltsTransitions.size());
    for (const ast::LtsTransition &written : syntax.ltsTransitions)
      addTransition(written);
    findUsedStates(listedCount);
    for (const ast::Initial &initial : llvm::ArrayRef(syntax.root.initials).take_front())
      requireUse(initial.targets.front().names.front());
    for (const ast::State &listed : syntax.root.children)
      if (listed.kind == StateKind::Final) {
        requireUse(listed.name);
        model[state(listed.name)].kind = StateKind::Final;
      }
  }

private:
  void mention(NameKind kind, const ast::Name &name, llvm::StringRef port = {}) {
    if (index)
      index->mention(kind, name, model.location, port);
  }

  StateId state(const ast::Name &name) {
    mention(NameKind::State, name);
    return builder.state(name.text, name.location);
  }

  EventId event(EventKind kind, const ast::Name &name, const ast::Name &port) {
    mention(NameKind::Port, port);
    mention(kind == EventKind::Input    ? NameKind::Input
            : kind == EventKind::Output ? NameKind::Output
                                        : NameKind::Event,
            name, port.text);
    return builder.event(kind, name.text, name.location, port.text);
  }

  EventId event(EventKind kind, const ast::Path &path) {
    return event(kind, path.names.back(), path.names.size() > 1 ? path.names.front() : ast::Name());
  }

  void declareEvent(const ast::Declaration &declaration) {
    const ast::Name &name = declaration.name;
    using enum ast::Declaration::Kind;
    if ((declaration.kind != Input && declaration.kind != Output) || !declaration.members.empty())
      diags.report(diag::IllFormed, name.location,
                   "an LTS has only inputs and outputs without parameters; use a statechart");
    else
      event(declaration.kind == Input ? EventKind::Input : EventKind::Output, name,
            declaration.port);
  }

  void setInitial() {
    const std::vector<ast::Initial> &initials = syntax.root.initials;
    if (initials.size() > 1)
      diags
          .report(diag::IllFormed, initials[1].targets.front().location(),
                  "'{}' has more than one initial state", model.name)
          .note(initials[0].targets.front().location(), "the first is here");
    if (!initials.empty()) {
      StateId initial = state(initials[0].targets.front().names.front());
      model[RootState].initial = {initial};
    } else if (!syntax.root.isDamaged) {
      diags.report(diag::IllFormed, model.location,
                   "'{}' has no initial state; name one with 'initial NAME;'", model.name);
    }
  }

  void addTransition(const ast::LtsTransition &written) {
    StateId source = state(written.source);
    StateId target = state(written.target);
    LtsLabel label{written.style};
    if (!written.trigger.names.empty())
      label.trigger = event(written.triggerKind, written.trigger);
    for (const ast::Path &output : written.outputs)
      label.outputs.push_back(event(EventKind::Output, output));
    Transition &transition = model[builder.transition(source, label, target, written.location)];
    annotate(diags, transition, written.annotations);
    if (!written.name || transition.name() == written.name.text || !titles.claim(written.name))
      return;
    if (!transition.name().empty())
      diags
          .report(diag::DuplicateName, written.name.location,
                  "this transition is already named '{}'", transition.name())
          .note(transition.location, "it is first written here");
    transition.setName(written.name.text.str());
  }

  void findUsedStates(size_t listedCount) {
    used.resize(listedCount, true);
    used.resize(model.states.size(), false);
    for (const Transition &transition : model.transitions)
      used[transition.source] = used[transition.targets.front()] = true;
  }

  /// A state that only `initial` or `final` names is almost surely misspelt.
  void requireUse(const ast::Name &name) {
    StateId id = state(name);
    if ((used.contains(id) && used[id]) || syntax.ltsTransitions.empty() || syntax.root.isDamaged ||
        diags.saturated())
      return;
    std::vector<std::string> known;
    for (StateId other : used.ids())
      if (used[other])
        known.push_back(model[other].name);
    diags.report(diag::UnknownName, name.location, "no transition has state '{}'", name.text)
        .suggest(name.text, known);
  }

  Diagnostics &diags;
  const ast::Model &syntax;
  Model &model;
  NameIndex *index;
  LtsBuilder builder;
  UniqueNames titles;
  IdVector<StateId, bool> used;
};

} // namespace

Model lowerLts(Diagnostics &diags, const ast::Model &syntax, const llvm::StringSet<> &damaged,
               NameIndex *index) {
  Model model;
  model.name = syntax.root.name.text;
  model.location = model[RootState].location = syntax.root.name.location;
  LtsLowering(diags, syntax, model, index).lower();
  addPurposes(diags, model, syntax.purposes, damaged, index);
  return model;
}

} // namespace ambit
