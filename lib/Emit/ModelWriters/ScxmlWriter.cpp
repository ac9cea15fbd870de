#include "Emit/ModelWriters/EcmaScript.h"
#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/Clauses.h"
#include "IR/Fold.h"
#include "IR/Walk.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

namespace ambit {
namespace {

class ScxmlWriter {
public:
  explicit ScxmlWriter(const Model &model)
      : model(model), code(model), folder(model), outgoing(model.states.size()),
        announcements(model.states.size()) {
    for (TransitionId id : model.transitions.ids())
      outgoing[model[id].source].push_back(id);
    // SCXML takes the first that is enabled.
    for (std::vector<TransitionId> &list : outgoing)
      std::stable_partition(list.begin(), list.end(),
                            [&](TransitionId id) { return !model[id].isElse; });
    for (EventId id : model.events.ids()) {
      if (model[id].kind != EventKind::Output)
        received.insert(code.events[id]);
      if (model[id].state && model[id].kind != EventKind::Done)
        announcements[model[id].state].push_back(id);
    }
  }

  void write(llvm::raw_ostream &out) {
    if (model.notation == Notation::Synchronous)
      throw NotInScxml{model.location, "synchronous steps"};
    for (const Transition &transition : model.transitions)
      if (transition.latest)
        throw NotInScxml{transition.location, "a window of time"};
    for (const Type &type : model.types)
      if (type.isList())
        throw NotInScxml{type.location, "lists"};
    Element root = add(document, "scxml",
                       {{"xmlns", "http://www.w3.org/2005/07/scxml"},
                        {"version", "1.0"},
                        {"datamodel", "ecmascript"},
                        {"name", identifierFrom(model.name)}});
    writeData(root);
    const State &top = model[RootState];
    if (top.entry.empty() && top.initialAction.empty()) {
      root.append_attribute("initial") = idsOf(top.initial).c_str();
    } else {
      Element start = add(add(root, "state", {{"id", "ambit-start"}}), "transition",
                          {{"target", idsOf(top.initial)}});
      writeBlock(start, top.entry);
      writeBlock(start, top.initialAction);
    }
    for (StateId child : top.children)
      writeState(root, child);
    writeXml(out, document);
  }

private:
  using Element = pugi::xml_node;

  /// Leaves out attributes that are empty.
  static Element add(Element parent, const char *name,
                     std::initializer_list<std::pair<const char *, std::string>> attributes = {}) {
    Element element = parent.append_child(name);
    for (const auto &[key, value] : attributes)
      if (!value.empty())
        element.append_attribute(key) = value.c_str();
    return element;
  }

  std::string idsOf(llvm::ArrayRef<StateId> states) const {
    return llvm::join(llvm::map_range(states, [&](StateId id) { return code.states[id]; }), " ");
  }

  void writeData(Element root) {
    std::string functions;
    for (RoutineId id : model.routines.ids())
      if (model[id].result)
        functions += "\n    " + code.function(id);
    data = add(root, "datamodel");
    for (VariableId id : model.variables.ids()) {
      const Variable &variable = model[id];
      if (variable.storage == Storage::Bound || variable.storage == Storage::Reference)
        continue;
      Element element = add(
          data, "data",
          {{"id", code.variables[id]},
           {"expr", variable.initial ? initialValue(variable) : code.defaultValue(variable.type)}});
      if (variable.storage != Storage::Sensor)
        continue;
      element.append_attribute("ambit:sensor") = true;
      if (!root.attribute("xmlns:ambit"))
        root.append_attribute("xmlns:ambit") = "urn:ambit";
    }
    if (!data.first_child())
      root.remove_child(data);
    if (!functions.empty())
      add(root, "script").text() = (functions + "\n  ").c_str();
  }

  std::string initialValue(const Variable &variable) const {
    walkExprs(model, variable.initial, [&](ExprId id) {
      if (model[id].kind == ExprKind::Call)
        throw NotInScxml{model[id].location, "a call in an initial value"};
    });
    return code.copy(variable.initial);
  }

  static std::string timerOf(TransitionId id) {
    return fmt::format("ambit-timer-{}", id.index + 1);
  }

  void addDelay(Element send, ExprId delay) {
    if (std::optional<int64_t> fixed = folder.foldScalar(delay); !fixed)
      send.append_attribute("delayexpr") = (code.value(delay, Precedence::Sum) + " + 'ms'").c_str();
    else if (*fixed != 0)
      send.append_attribute("delay") = fmt::format("{}ms", *fixed).c_str();
  }

  /// The root cannot have transitions, so each state at the top level ends with them.
  std::vector<TransitionId> transitionsOf(StateId id) const {
    std::vector<TransitionId> all = outgoing[id];
    if (model[id].parent == RootState && model[id].kind < StateKind::Final)
      for (TransitionId common : outgoing[RootState]) {
        if (model[common].delay)
          throw NotInScxml{model[common].location, "a timer outside every state"};
        all.push_back(common);
      }
    return all;
  }

  void writeState(Element parent, StateId id) {
    const State &state = model[id];
    if (!state.deferred.empty())
      throw NotInScxml{state.location, "deferred events"};
    if (state.isHistory())
      return writeHistory(parent, id);
    bool isFinal = state.kind == StateKind::Final && outgoing[id].empty();
    Element element = add(parent,
                          state.kind == StateKind::Parallel ? "parallel"
                          : isFinal                         ? "final"
                                                            : "state",
                          {{"id", code.states[id]},
                           {"initial", state.initialAction.empty() ? idsOf(state.initial) : ""}});
    if (!state.initialAction.empty())
      writeBlock(add(add(element, "initial"), "transition", {{"target", idsOf(state.initial)}}),
                 state.initialAction);
    writeEntryAndExit(element, id);
    std::set<EventId> inputs;
    for (TransitionId each : transitionsOf(id)) {
      const Transition &transition = model[each];
      EventId first = transition.trigger.empty() ? EventId() : transition.trigger[0][0].event;
      if (model.notation == Notation::Lts &&
          (!first || model[first].kind != EventKind::Input || !inputs.insert(first).second))
        throw NotInScxml{transition.location,
                         "an LTS in which the input does not decide each step"};
      writeTransition(element, each);
    }
    for (StateId child : state.children)
      writeState(element, child);
  }

  void writeHistory(Element parent, StateId id) {
    const State &state = model[id], &owner = model[state.parent];
    if (state.parent == RootState)
      throw NotInScxml{state.location, "a history at the top level"};
    std::vector<StateId> defaults = !state.initial.empty()   ? state.initial
                                    : !owner.initial.empty() ? owner.initial
                                                             : owner.children;
    std::erase_if(defaults, [&](StateId each) { return model[each].isHistory(); });
    Element element = add(parent, "history",
                          {{"id", code.states[id]},
                           {"type", state.kind == StateKind::DeepHistory ? "deep" : "shallow"}});
    writeBlock(add(element, "transition", {{"target", idsOf(defaults)}}),
               state.initial.empty() ? owner.initialAction : state.initialAction);
  }

  void writeEntryAndExit(Element element, StateId id) {
    Element entry = add(element, "onentry"), exit = add(element, "onexit");
    writeBlock(entry, model[id].entry);
    writeBlock(exit, model[id].exit);
    for (TransitionId timed : outgoing[id])
      if (model[timed].delay) {
        addDelay(add(entry, "send", {{"id", timerOf(timed)}, {"event", timerOf(timed)}}),
                 model[timed].delay);
        add(exit, "cancel", {{"sendid", timerOf(timed)}});
      }
    for (EventId event : announcements[id])
      add(model[event].kind == EventKind::Entered ? entry : exit, "raise",
          {{"event", code.events[event]}});
    for (Element block : {entry, exit})
      if (!block.first_child())
        element.remove_child(block);
  }

  void writeTransition(Element parent, TransitionId id) {
    const Transition &transition = model[id];
    std::vector<std::string> plain;
    for (const EventPatterns &patterns : transition.trigger) {
      const EventPattern &pattern = patterns.front();
      const std::string &name = code.events[pattern.event];
      auto longer = received.lower_bound(name + ".");
      bool isPrefix = longer != received.end() && longer->starts_with(name + ".");
      for (auto [binder, parameter] : llvm::zip(pattern.binders, model[pattern.event].parameters))
        if (binder)
          code.variables[binder] = "_event.data." + identifierFrom(parameter.name);
      if (pattern.binders.empty() && !isPrefix)
        plain.push_back(name);
      else
        writeAlternative(parent, transition, name,
                         isPrefix ? "_event.name === '" + name + "'" : "");
    }
    if (!plain.empty() || transition.trigger.empty())
      writeAlternative(parent, transition, transition.delay ? timerOf(id) : llvm::join(plain, " "),
                       "");
  }

  void writeAlternative(Element parent, const Transition &transition, const std::string &events,
                        std::string condition) {
    auto require = [&](const std::string &more) {
      condition += (condition.empty() ? "" : " && ") + more;
    };
    if (transition.guard)
      require(code.value(transition.guard,
                         condition.empty() ? Precedence::Conditional : Precedence::And));
    // Each timer has an event of its own, so order cannot stand for `else`.
    if (transition.isElse && transition.delay)
      for (TransitionId id : outgoing[transition.source])
        if (const Transition &rival = model[id];
            rival.delay && !rival.isElse && sameExpr(model, rival.delay, transition.delay))
          require(rival.guard ? "!" + code.value(rival.guard, Precedence::Postfix) : "false");
    if (events.empty() && condition.empty() && transition.targets.empty())
      condition = "true";
    bool isInternal = transition.isLocal && transition.source != RootState;
    writeBlock(add(parent, "transition",
                   {{"event", events},
                    {"cond", condition},
                    {"target", idsOf(transition.targets)},
                    {"type", isInternal ? "internal" : ""}}),
               transition.action);
  }

  void writeBlock(Element parent, const Block &block) {
    constexpr size_t MaxStatements = 10'000'000;
    for (StmtId id : block) {
      if (++statements > MaxStatements)
        throw NotInScxml{model[id].location, "procedures that are this long when written out"};
      writeStatement(parent, id);
    }
  }

  void writeStatement(Element parent, StmtId id) {
    const Stmt &stmt = model[id];
    switch (stmt.kind) {
    case StmtKind::Declare:
    case StmtKind::Assign:
    case StmtKind::Update:
      add(parent, "assign",
          {{"location", stmt.kind == StmtKind::Declare ? code.variables[stmt.variable()]
                                                       : code.value(stmt.operands[0])},
           {"expr", code.assigned(stmt)}});
      return;
    case StmtKind::If: {
      Element branch = add(parent, "if", {{"cond", code.value(stmt.operands[0])}});
      writeBlock(branch, stmt.blocks[0]);
      if (!stmt.blocks[1].empty())
        add(branch, "else");
      return writeBlock(branch, stmt.blocks[1]);
    }
    case StmtKind::Emit:
    case StmtKind::Send: return writeEvent(parent, stmt);
    case StmtKind::Cancel: add(parent, "cancel", {{"sendid", tagOf(stmt)}}); return;
    case StmtKind::Call: return writeCall(parent, stmt);
    default:
      if (!writeFixedLoop(parent, stmt))
        add(parent, "script").text() = code.statements({id}).c_str();
    }
  }

  bool writeFixedLoop(Element parent, const Stmt &stmt) {
    constexpr int64_t MaxItems = 256;
    if (stmt.kind != StmtKind::For && stmt.kind != StmtKind::ForDown)
      return false;
    std::optional<int64_t> first = folder.foldScalar(stmt.operands[0]),
                           last = folder.foldScalar(stmt.operands[1]);
    int64_t step = stmt.kind == StmtKind::For ? 1 : -1;
    if (!first || !last || (*last - *first) * step >= MaxItems)
      return false;
    std::vector<std::string> items;
    for (int64_t item = *first; (*last - item) * step >= 0; item += step)
      items.push_back(code.literal(model[stmt.variable()].type, item));
    if (items.empty())
      return true;
    // Some processors take only a location as the array.
    std::string item = code.variables[stmt.variable()], array = item + "$all";
    if (loopArrays.insert(array).second)
      add(data, "data", {{"id", array}, {"expr", "[" + llvm::join(items, ", ") + "]"}});
    writeBlock(add(parent, "foreach", {{"array", array}, {"item", item}}), stmt.blocks[0]);
    return true;
  }

  /// A place that stays the same whatever changes later, since its indices are saved.
  std::string pinned(Element parent, ExprId place) {
    const Expr &expr = model[place];
    if (expr.kind == ExprKind::Member)
      return pinned(parent, expr.operands[0]) + "." + code.field(expr);
    if (expr.kind != ExprKind::Index)
      return code.value(place);
    std::string array = pinned(parent, expr.operands[0]);
    if (folder.foldScalar(expr.operands[1]))
      return fmt::format("{}[{}]", array, code.position(expr));
    auto [saved, isNew] =
        savedIndices.try_emplace(place, fmt::format("index${}", savedIndices.size() + 1));
    if (isNew)
      add(data, "data", {{"id", saved->second}, {"expr", "0"}});
    add(parent, "assign", {{"location", saved->second}, {"expr", code.position(expr)}});
    return fmt::format("{}[{}]", array, saved->second);
  }

  /// A script cannot raise or send, so a procedure is written out at each call.
  void writeCall(Element parent, const Stmt &stmt) {
    const Routine &procedure = model[stmt.routine()];
    for (auto [parameter, argument] : llvm::zip(procedure.parameters, stmt.operands))
      if (model[parameter].storage == Storage::Reference)
        code.variables[parameter] = pinned(parent, argument);
      else
        add(parent, "assign",
            {{"location", code.variables[parameter]}, {"expr", code.copy(argument)}});
    writeBlock(parent, procedure.body);
  }

  std::string tagOf(const Stmt &stmt) const {
    return stmt.tag == 0 ? "ambit-untagged" : identifierFrom(model.strings[stmt.tag]);
  }

  void writeEvent(Element parent, const Stmt &stmt) {
    const Event &event = model[stmt.event()];
    bool isSent = stmt.kind == StmtKind::Send, isOutput = event.kind == EventKind::Output;
    bool isRaised = !isSent && !isOutput && stmt.operands.empty();
    Element element = add(parent, isRaised ? "raise" : "send",
                          {{"event", code.events[stmt.event()]},
                           {"target", isSent || isRaised ? ""
                                      : isOutput         ? "#_parent"
                                                         : "#_internal"},
                           {"id", isSent ? tagOf(stmt) : ""}});
    if (isSent)
      addDelay(element, stmt.operands[0]);
    for (auto [parameter, argument] :
         llvm::zip(event.parameters, llvm::drop_begin(stmt.operands, isSent)))
      add(element, "param",
          {{"name", identifierFrom(parameter.name)}, {"expr", code.copy(argument)}});
  }

  const Model &model;
  EcmaScriptPrinter code;
  Folder folder;
  IdVector<StateId, std::vector<TransitionId>> outgoing;
  /// The events that tell of entering or leaving each state.
  IdVector<StateId, std::vector<EventId>> announcements;
  std::set<std::string> received, loopArrays;
  std::map<ExprId, std::string> savedIndices;
  pugi::xml_document document;
  Element data;
  size_t statements = 0;
};

} // namespace

void writeModelAsScxml(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  try {
    ScxmlWriter(model).write(out);
    warnOfLostClaims(diags, model, "SCXML");
  } catch (const NotInScxml &problem) {
    diags.report(diag::Unsupported, problem.location, "Ambit cannot write {} in SCXML",
                 problem.what);
  }
}

} // namespace ambit
