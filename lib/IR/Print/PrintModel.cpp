// Lays out a whole model.
#include "IR/LtsBuilder.h"
#include "IR/Print/CodePrinter.h"
#include "IR/Printer.h"
#include "Support/Format.h"
#include "Support/Text.h"

namespace ambit {
namespace {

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

class ModelLayout {
public:
  ModelLayout(const Model &model, const CodePrinter &code, llvm::raw_ostream &out)
      : model(model), code(code), out(out) {}

  void printModel() {
    bool isLts = model.notation == Notation::Lts;
    print(out, "{} {} {{\n", isLts ? "lts" : "statechart", spellName(model.name));
    if (isLts)
      printLts();
    else
      printStatechart();
    for (const Purpose &purpose : model.purposes) {
      auto item = [](const auto &label) { return label ? spellName(*label) : "*"; };
      line("{}purpose {} = {};", purpose.rejects ? "reject " : "", spellName(purpose.name),
           joined(purpose.pattern, item, " "));
    }
    out << "}\n";
  }

private:
  /// Longer actions get a line for each statement.
  static constexpr size_t ShortAction = 48;

  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args &&...args) {
    out.indent(indent) << fmt::format(format, std::forward<Args>(args)...) << '\n';
  }

  static std::string title(const Transition &transition) {
    return transition.name.empty() ? "" : spellName(transition.name) + ": ";
  }

  static std::string annotations(const Transition &transition) {
    std::string text;
    for (const std::string &requirement : transition.requirements)
      text += " @requirement(" + quote(requirement) + ")";
    if (transition.probability)
      text += fmt::format(" @probability({})", *transition.probability);
    if (transition.cost)
      text += fmt::format(" @cost({})", *transition.cost);
    return text;
  }

  std::string states(llvm::ArrayRef<StateId> ids) const {
    return joined(ids, [&](StateId id) { return code.state(id); });
  }

  std::string action(const Block &block) const {
    if (block.empty())
      return ";";
    std::string flat = code.block(block, std::nullopt);
    return " " + (flat.size() <= ShortAction ? flat : code.block(block, indent));
  }

  void printLts() {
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

  bool transitionsImplyStates() const {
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

  bool transitionsImplyEvents() const {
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

  void printStateList() {
    constexpr size_t StatesOnALine = 12;
    for (llvm::ArrayRef rest(model[RootState].children); !rest.empty();) {
      llvm::ArrayRef<StateId> row = rest.take_front(StatesOnALine);
      line("state {};", states(row));
      rest = rest.drop_front(row.size());
    }
  }

  void printStatechart() {
    uint64_t start = out.tell();
    if (model.notation == Notation::Synchronous)
      line("semantics synchronous;");
    printTypes();
    printConstants();
    printEvents();
    printVariables();
    for (const Routine &routine : model.routines)
      printRoutine(routine);
    for (const Invariant &invariant : model.invariants)
      line("invariant {}: {};", spellName(invariant.name), code.value(invariant.condition));
    if (out.tell() != start)
      out << '\n';
    outgoing.resize(model.states.size());
    for (const Transition &transition : model.transitions)
      outgoing[transition.source].push_back(&transition);
    printMembers(RootState);
  }

  void printTypes() {
    for (const std::string &text : llvm::drop_begin(model.strings))
      line("strings {};", quote(text));
    for (TypeId id : model.types.ids()) {
      TypeKind kind = model[id].kind;
      if (kind == TypeKind::Enum || kind == TypeKind::Record)
        line("{} {} {}", kind == TypeKind::Enum ? "enum" : "record", code.type(id),
             code.definition(id));
      else if (!model[id].name.empty())
        line("type {} = {};", code.type(id), code.definition(id));
    }
  }

  void printConstants() {
    for (const Constant &constant : model.constants) {
      bool implied = constant.type <= StringType && constant.type == model[constant.value].type;
      line("const {}{} = {};", spellCodeName(constant.name),
           implied ? "" : ": " + code.type(constant.type), code.value(constant.value));
    }
  }

  void printEvents() {
    for (EventId id : model.events.ids()) {
      const Event &event = model[id];
      if (event.isProse || event.kind > EventKind::Internal)
        continue;
      std::string parameters =
          joined(event.parameters, [&](const Field &each) { return code.field(each); });
      line("{} {}{};",
           event.kind == EventKind::Input    ? "input"
           : event.kind == EventKind::Output ? "output"
                                             : "event",
           code.event(id), parameters.empty() ? "" : "(" + parameters + ")");
    }
  }

  void printVariables() {
    for (const Variable &variable : model.variables)
      if (variable.storage <= Storage::Sensor && !variable.isProse)
        line("{} {}{};", variable.storage == Storage::State ? "var" : "sensor",
             code.field({variable.name, variable.type}),
             variable.initial ? " = " + code.value(variable.initial) : "");
  }

  void printRoutine(const Routine &routine) {
    auto parameter = [&](VariableId id) {
      return (model[id].storage == Storage::Reference ? "var " : "") +
             code.field({model[id].name, model[id].type});
    };
    line("{} {}({}){} {}", routine.result ? "function" : "procedure", spellCodeName(routine.name),
         joined(routine.parameters, parameter),
         routine.result ? ": " + code.type(routine.result) : "", code.block(routine.body, indent));
  }

  /// Whether `initial` in front of one child says all there is to say.
  bool marksInitialChild(StateId id) const {
    const State &state = model[id];
    return state.initial.size() == 1 && state.initialAction.empty() &&
           model[state.initial.front()].parent == id;
  }

  void printMembers(StateId id) {
    const State &state = model[id];
    if (!state.initial.empty() && !marksInitialChild(id))
      line("initial -> {}{}", states(state.initial), action(state.initialAction));
    if (!state.entry.empty())
      line("entry{}", action(state.entry));
    if (!state.exit.empty())
      line("exit{}", action(state.exit));
    if (!state.deferred.empty())
      line("defer {};", joined(state.deferred, [&](EventId each) { return code.event(each); }));
    for (const Transition *transition : outgoing[id])
      printTransition(*transition);
    for (StateId child : state.children)
      printState(child, marksInitialChild(id) && state.initial.front() == child);
  }

  void printState(StateId id, bool isInitial) {
    constexpr std::string_view Keywords[] = {"state", "parallel", "final state", "history",
                                             "deep history"};
    const State &state = model[id];
    std::string head = fmt::format("{}{} {}", isInitial ? "initial " : "",
                                   Keywords[static_cast<int>(state.kind)], spellName(state.name));
    if (state.isHistory() && !state.initial.empty())
      return line("{} -> {}{}", head, states(state.initial), action(state.initialAction));
    if (state.children.empty() && state.entry.empty() && state.exit.empty() &&
        state.deferred.empty() && outgoing[id].empty())
      return line("{};", head);
    line("{} {{", head);
    indent += 2;
    printMembers(id);
    indent -= 2;
    line("}}");
  }

  void printTransition(const Transition &transition) {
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

  const Model &model;
  const CodePrinter &code;
  llvm::raw_ostream &out;
  unsigned indent = 2;
  IdVector<StateId, std::vector<const Transition *>> outgoing;
};

} // namespace

void Printer::printModel(llvm::raw_ostream &out) const {
  ModelLayout(model, *code, out).printModel();
}

} // namespace ambit
