#include "IR/Print/ModelLayout.h"

#include "IR/LtsBuilder.h"
#include "IR/Printer.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// Longer actions get a line for each statement.
constexpr size_t ShortAction = 48;

/// Follows the order in which a reader would meet things, to see if it is the model's own.
struct MentionOrder {
  uint32_t next = 0;
  bool inOrder = true;

  void mention(uint32_t position) {
    inOrder &= position <= next;
    next += position == next;
  }
  bool covers(size_t count) const { return inOrder && next == count; }
};

} // namespace

ModelLayout::ModelLayout(const Model &model, const CodePrinter &code, llvm::raw_ostream &out)
    : model(model), code(code), out(out) {
  auto sortByOwner = [&](const auto &table, auto list) {
    for (auto id : table.ids())
      (contents[table[id].owner].*list).push_back(id);
  };
  sortByOwner(model.types, &Contents::types);
  sortByOwner(model.constants, &Contents::constants);
  sortByOwner(model.variables, &Contents::variables);
  sortByOwner(model.routines, &Contents::routines);
  sortByOwner(model.invariants, &Contents::invariants);
  sortByOwner(model.channels, &Contents::channels);
  sortByOwner(model.modules, &Contents::modules);
  sortByOwner(model.bodies, &Contents::bodies);
  sortByOwner(model.transitions, &Contents::transitions);
  for (EventId id : model.events.ids())
    if (model[id].kind == EventKind::Interaction)
      interactions[model[id].channel].push_back(id);
}

void ModelLayout::printModel() {
  bool isLts = model.notation == Notation::Lts;
  if (model.notation == Notation::Modules) {
    print(out, "{} {{\n", code.heading(model[RootModule]));
    printBody(RootBody);
  } else {
    print(out, "{} {} {{\n", isLts ? "lts" : "statechart", spellName(model.name));
    isLts ? printLts() : printStatechart();
  }
  for (const Purpose &purpose : model.purposes) {
    auto item = [](const auto &label) { return label ? spellName(*label) : "*"; };
    line("{}purpose {} = {};", purpose.rejects ? "reject " : "", spellName(purpose.name),
         joined(purpose.pattern, item, " "));
  }
  out << "}\n";
}

std::string ModelLayout::title(const Transition &transition) {
  return transition.name().empty() ? "" : spellName(transition.name()) + ": ";
}

std::string ModelLayout::tags(llvm::ArrayRef<std::string> requirements) {
  return joined(requirements, [](auto &each) { return " @requirement(" + quote(each) + ")"; }, "");
}

std::string ModelLayout::annotations(const Transition &transition) {
  std::string text = tags(transition.notes->requirements);
  if (transition.notes->probability)
    text += fmt::format(" @probability({})", *transition.notes->probability);
  if (transition.notes->cost)
    text += fmt::format(" @cost({})", *transition.notes->cost);
  return text;
}

std::string ModelLayout::states(llvm::ArrayRef<StateId> ids) const {
  return joined(ids, [&](StateId id) { return code.state(id); });
}

std::string ModelLayout::action(const Block &block) const {
  if (block.empty())
    return ";";
  std::string flat = code.block(block, std::nullopt);
  return " " + (flat.size() <= ShortAction ? flat : code.block(block, indent));
}

void ModelLayout::printLts() {
  if (!transitionsImplyEvents())
    printEvents();
  if (!transitionsImplyStates())
    printStateList();
  line("initial {};", states(model[RootState].initial));
  for (const Transition &transition : model.transitions) {
    std::string label = code.ltsLabel(transition);
    line("{}{} -> {}{}{}{};", title(transition), code.state(transition.source),
         states(transition.targets), label.empty() ? "" : " : ", label, annotations(transition));
  }
  for (StateId id : model.states.ids())
    if (model[id].kind == StateKind::Final)
      line("final {};", code.state(id));
}

bool ModelLayout::transitionsImplyStates() const {
  MentionOrder order{.next = 1};
  StateId initial = model[RootState].initial.front();
  order.mention(initial.index);
  bool initialIsUsed = model.transitions.empty();
  for (const Transition &transition : model.transitions) {
    initialIsUsed |= transition.source == initial || transition.targets.front() == initial;
    order.mention(transition.source.index);
    order.mention(transition.targets.front().index);
  }
  return initialIsUsed && order.covers(model.states.size());
}

bool ModelLayout::transitionsImplyEvents() const {
  // Conditions cannot be declared, so they have no place in the order.
  IdVector<EventId, uint32_t> positions;
  uint32_t declarable = 0;
  for (const Event &event : model.events)
    positions.add(event.kind == EventKind::Condition ? 0 : declarable++);
  MentionOrder order;
  for (const Transition &transition : model.transitions) {
    LtsLabel label = labelOf(model, transition);
    if (label.trigger && model[label.trigger].kind != EventKind::Condition)
      order.mention(positions[label.trigger]);
    for (EventId output : label.outputs)
      order.mention(positions[output]);
  }
  return order.covers(declarable);
}

void ModelLayout::printStateList() {
  constexpr size_t StatesOnALine = 12;
  for (llvm::ArrayRef rest(model[RootState].children); !rest.empty();) {
    llvm::ArrayRef<StateId> row = rest.take_front(StatesOnALine);
    line("state {};", states(row));
    rest = rest.drop_front(row.size());
  }
}

void ModelLayout::printStatechart() {
  uint64_t start = out.tell();
  if (model.notation == Notation::Synchronous)
    line("semantics synchronous;");
  printDeclarations({});
  if (out.tell() != start)
    out << '\n';
  outgoing.resize(model.states.size());
  for (const Transition &transition : model.transitions)
    outgoing[transition.source].push_back(&transition);
  findFirstTimers();
  assumed.resize(model.states.size());
  for (const Assumption &assumption : model.assumptions)
    assumed[assumption.scope].push_back(&assumption);
  printMembers(RootState);
}

/// Whether `initial` in front of one child says all there is to say.
bool ModelLayout::marksInitialChild(StateId id) const {
  const State &state = model[id];
  return state.initial.size() == 1 && state.initialAction.empty() &&
         model[state.initial.front()].parent == id;
}

void ModelLayout::printMembers(StateId id) {
  const State &state = model[id];
  if (!state.initial.empty() && !marksInitialChild(id))
    line("initial -> {}{}", states(state.initial), action(state.initialAction));
  if (!state.entry.empty())
    line("entry{}", action(state.entry));
  if (!state.exit.empty())
    line("exit{}", action(state.exit));
  if (!state.deferred.empty())
    line("defer {};", joined(state.deferred, [&](EventId each) { return code.event(each); }));
  for (const Assumption *assumption : assumed[id])
    line("{};", code.assumption(*assumption));
  // Timers of one instant expire in document order, so each stays behind those that it follows.
  llvm::ArrayRef rest(outgoing[id]);
  for (StateId child : state.children) {
    for (; !rest.empty() && !followsTimerFrom(child, *rest.front()); rest = rest.drop_front())
      printTransition(*rest.front());
    printState(child, marksInitialChild(id) && state.initial.front() == child);
  }
  for (const Transition *transition : rest)
    printTransition(*transition);
}

void ModelLayout::findFirstTimers() {
  auto keepEarlier = [](const Transition *&first, const Transition *other) {
    if (other && other->delay && (!first || other->documentOrder() < first->documentOrder()))
      first = other;
  };
  firstTimers.resize(model.states.size());
  for (StateId id(model.states.size()); id.index-- > 0;) {
    const Transition *inside = nullptr;
    for (StateId child : llvm::reverse(model[id].children)) {
      keepEarlier(firstTimers[child], inside);
      inside = firstTimers[child];
    }
    firstTimers[id] = inside;
    for (const Transition *transition : outgoing[id])
      keepEarlier(firstTimers[id], transition);
  }
}

bool ModelLayout::followsTimerFrom(StateId id, const Transition &transition) const {
  return transition.delay && firstTimers[id] &&
         firstTimers[id]->documentOrder() < transition.documentOrder();
}

void ModelLayout::printState(StateId id, bool isInitial) {
  constexpr std::string_view Keywords[] = {"state", "parallel", "final state", "history",
                                           "deep history"};
  const State &state = model[id];
  std::string head = fmt::format("{}{} {}", isInitial ? "initial " : "",
                                 Keywords[static_cast<int>(state.kind)], spellName(state.name));
  if (state.isHistory() && !state.initial.empty())
    return line("{} -> {}{}", head, states(state.initial), action(state.initialAction));
  if (state.children.empty() && state.entry.empty() && state.exit.empty() &&
      state.deferred.empty() && outgoing[id].empty() && assumed[id].empty())
    return line("{};", head);
  line("{} {{", head);
  indent += 2;
  printMembers(id);
  indent -= 2;
  line("}}");
}

void ModelLayout::printTransition(const Transition &transition) {
  llvm::SmallVector<std::string> parts;
  if (transition.isLocal && transition.source != RootState)
    parts.push_back("local");
  if (!transition.isEventless())
    parts.push_back((transition.delay ? "" : "on ") + code.cause(transition));
  if (transition.guard || transition.isElse)
    parts.push_back(code.guard(transition));
  else if (transition.isEventless())
    parts.push_back("always");
  if (!transition.targets.empty())
    parts.push_back("-> " + states(transition.targets));
  line("{}{}{}{}", title(transition), llvm::join(parts, " "), annotations(transition),
       action(transition.action));
}

void Printer::printModel(llvm::raw_ostream &out) const {
  ModelLayout(model, *code, out).printModel();
}

} // namespace ambit
