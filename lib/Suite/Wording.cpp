#include "Suite/Wording.h"

#include "IR/Names.h"
#include "IR/Opaque.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

std::string durationInWords(int64_t milliseconds) {
  if (milliseconds < 1000)
    return fmt::format("{} ms", milliseconds);
  std::vector<std::string> parts;
  for (const TimeUnit &unit : TimeUnits) {
    if (unit.milliseconds <= 1000) {
      if (milliseconds != 0)
        parts.push_back(fmt::format("{} s", static_cast<double>(milliseconds) / 1000));
      break;
    }
    if (milliseconds >= unit.milliseconds)
      parts.push_back(fmt::format("{} {}", milliseconds / unit.milliseconds, unit.name));
    milliseconds %= unit.milliseconds;
  }
  return llvm::join(parts, " ");
}

Wording::Wording(const Model &model)
    : model(model), printer(model), vocabulary(model), folder(model),
      hasUnnamedStates(llvm::any_of(model.states, [](const State &s) { return s.isUnnamed; })) {}

bool Wording::isUnlabelled(const Transition &transition) const {
  if (transition.trigger.empty())
    return !transition.delay;
  const Event &event = model[transition.trigger.front().front().event];
  return event.isMadeUp || event.kind == EventKind::Done;
}

bool Wording::endsUnnamed(const Transition &transition) const {
  return transition.targets.size() == 1 && model[transition.targets.front()].isUnnamed;
}

bool Wording::marksEnd(TransitionId id) const {
  return endsUnnamed(model[id]) && isUnlabelled(model[id]);
}

std::string Wording::precisely(TransitionId id) const {
  const Transition &transition = model[id];
  bool hasMadeUpName =
      endsUnnamed(transition) ||
      (!transition.trigger.empty() && model[transition.trigger[0][0].event].isMadeUp) ||
      (transition.guard && condition(transition.guard).empty());
  return hasMadeUpName ? describe(id) : printer.describe(id);
}

std::string Wording::duration(ExprId expr) const {
  std::optional<int64_t> milliseconds = folder.foldScalar(expr);
  return milliseconds ? durationInWords(*milliseconds) : printer.text(expr);
}

std::string Wording::cause(const Transition &transition) const {
  std::vector<std::string> alternatives;
  llvm::StringRef word = "on ";
  for (const EventPatterns &patterns : transition.trigger) {
    std::vector<std::string> names;
    for (const EventPattern &pattern : patterns) {
      if (!model[pattern.event].isMadeUp)
        names.push_back(printer.text(pattern.event));
      if (model[pattern.event].kind == EventKind::Condition)
        word = "if ";
    }
    if (!names.empty())
      alternatives.push_back(llvm::join(names, " and "));
  }
  if (!alternatives.empty())
    return word.str() + llvm::join(alternatives, " or ");
  if (transition.delay) {
    std::string first = duration(transition.delay);
    std::string last = transition.latest ? duration(transition.latest) : first;
    return "after " + first + (last == first ? "" : " to " + last);
  }
  return effect(transition);
}

std::string Wording::effect(const Transition &transition) const {
  for (StmtId id : transition.action)
    if (model[id].kind == StmtKind::Emit && model[model[id].event()].kind == EventKind::Output)
      return "with " + printer.text(model[id].event());
  return "";
}

std::string Wording::condition(ExprId guard) const {
  bool isDenied = model[guard].kind == ExprKind::Unary && model[guard].op == Operator::Not;
  if (const Expr &claim = model[isDenied ? model[guard].operands.front() : guard];
      claim.kind == ExprKind::InState)
    return (isDenied ? "not in " : "in ") + printer.text(claim.state());
  if (model[guard].kind != ExprKind::Variable)
    return printer.text(guard);
  const Variable &variable = model[model[guard].variable()];
  return variable.isMadeUp ? "" : variable.name;
}

std::string Wording::describe(TransitionId id, size_t maxGuard) const {
  const Transition &transition = model[id];
  auto names = [&](llvm::ArrayRef<StateId> states, llvm::StringRef separator) {
    return llvm::join(llvm::map_range(states, [&](StateId each) { return printer.text(each); }),
                      separator);
  };
  std::string source = transition.source == RootState ? "" : names(transition.sources(), " or ");
  std::string why = cause(transition), text;
  bool stays = transition.targets.empty() || llvm::equal(transition.targets, transition.sources());
  if (stays) {
    llvm::StringRef subject = why;
    bool isHandled = subject.consume_front("on ");
    if (why.empty() && !transition.name().empty())
      subject = transition.name();
    text = fmt::format("{} {}{}{}", source.empty() ? model.name : source,
                       isHandled                         ? "handles"
                       : why.empty() && !subject.empty() ? "does"
                                                         : "stays",
                       subject.empty() ? "" : " ", subject);
  } else {
    std::string target = names(transition.targets, " and ");
    text = endsUnnamed(transition) ? source + " ends"
           : source.empty()        ? "To " + target
                                   : source + " to " + target;
    text += why.empty() ? "" : " " + why;
  }
  // A module's transitions are often alike but for their points, and tests call them by name.
  if (transition.owner && !transition.name().empty() && !why.empty())
    text += " (" + transition.name() + ")";
  std::string guard = transition.guard ? condition(transition.guard) : "";
  if (!guard.empty() && guard.size() <= maxGuard)
    return text + " if " + guard;
  // Without its guard, only its output may tell it from its rivals.
  std::string output = transition.guard || transition.isElse ? effect(transition) : "";
  return output.empty() || output == why ? text : text + " " + output;
}

std::string Wording::label(TransitionId id) const {
  const Transition &transition = model[id];
  std::string guard = transition.guard ? condition(transition.guard) : "";
  if (!transition.trigger.empty() && model[transition.trigger[0][0].event].isMadeUp)
    return guard.empty() ? "" : "[" + guard + "]";
  std::string text = printer.label(id);
  auto statements = llvm::map_range(transition.action, [&](StmtId s) { return printer.text(s); });
  llvm::StringRef rest = text;
  rest.consume_back("/ " + llvm::join(statements, "; "));
  rest = rest.rtrim();
  bool isProse = transition.guard && model[transition.guard].kind == ExprKind::Variable &&
                 rest.consume_back("[" + printer.text(transition.guard) + "]");
  text = isProse && !guard.empty() ? fmt::format("{}[{}]", rest, guard) : rest.rtrim().str();
  auto unquote = [&](EventId event) {
    std::string quoted = quote(model[event].name);
    if (size_t at = text.find(quoted); at != std::string::npos)
      text.replace(at, quoted.size(), model[event].name);
  };
  for (const EventPatterns &patterns : transition.trigger)
    unquote(patterns.front().event);
  for (StmtId statement : transition.action)
    if (model[statement].kind == StmtKind::Emit)
      unquote(model[statement].event());
  return text;
}

std::string Wording::describe(const Assumption &assumption) const {
  std::vector<std::string> inputs;
  inputs.reserve(assumption.inputs.size());
  for (const EventPattern &pattern : assumption.inputs)
    inputs.push_back(printer.text(pattern.event));
  std::string last = inputs.back();
  inputs.pop_back();
  return fmt::format("{}{} {} {}",
                     assumption.scope == RootState ? ""
                                                   : "In " + printer.text(assumption.scope) + ", ",
                     inputs.empty() ? last : llvm::join(inputs, ", ") + " and " + last,
                     inputs.empty() ? "is" : "are",
                     folder.foldScalar(assumption.condition) == 0
                         ? "never sent"
                         : "sent only if " + condition(assumption.condition));
}

std::string Wording::madeUpAction(Facts step) const {
  auto inputs = factsOf(step, FactKind::Input), fired = factsOf(step, FactKind::Fired);
  if (inputs.empty() || !model[inputs.begin()->event()].isMadeUp)
    return "";
  if (fired.empty())
    return "Try a step that this state does not have";
  const Transition &transition = model[fired.begin()->transition()];
  std::string source = printer.text(transition.source);
  if (endsUnnamed(transition))
    return "Let " + source + " finish";
  if (transition.targets.empty() || transition.targets.front() == transition.source)
    return "Repeat " + source;
  return fmt::format("Go from {} to {}", source, printer.text(transition.targets.front()));
}

std::vector<StateNames> Wording::stateNames(const TransitionSystem &system, const Run &run) const {
  std::vector<StateNames> all;
  std::map<StateId, StateId> marked;
  for (size_t position = 0; hasUnnamedStates && position < run.size(); ++position) {
    for (const Fact &fired : factsOf(run.facts(position), FactKind::Fired))
      if (const Transition &transition = model[fired.transition()]; endsUnnamed(transition))
        marked[transition.targets.front()] =
            marksEnd(fired.transition()) ? transition.source : StateId();
    StateNames &names = all.emplace_back();
    for (StateId state : system.inspector().activeStates(run.target(position))) {
      StateId parent = model[state].parent;
      if (!model[state].isUnnamed)
        names.push_back(printer.text(state));
      else if (StateId source = marked[state])
        names.push_back(printer.text(source));
      else
        names.push_back(parent == RootState ? "(finished)" : printer.text(parent) + " (finished)");
    }
  }
  return all;
}

std::vector<std::string> MessageWords::describe(EventKind kind, const Messages &messages,
                                                size_t at) {
  step = at;
  std::vector<std::string> texts;
  for (const Message &message : messages)
    texts.push_back(describe(kind, message, nullptr));
  return texts;
}

std::vector<std::string> MessageWords::describeOther(const Messages &reply,
                                                     const Messages &expected, size_t at) {
  step = at;
  size_t known = origins.size();
  std::vector<std::string> texts;
  for (auto [position, message] : llvm::enumerate(reply))
    texts.push_back(describe(EventKind::Output, message,
                             reply.size() == expected.size() ? &expected[position] : nullptr));
  // References count up, so those that only this reply has are the last.
  while (origins.size() > known)
    origins.erase(std::prev(origins.end()));
  return texts;
}

std::string MessageWords::describe(EventKind kind, const Message &message,
                                   const Message *expected) {
  std::string name = portAndName(message.port, message.name);
  if (message.args.empty())
    return name;
  llvm::ArrayRef<Field> parameters;
  if (EventId event = vocabulary.find(kind, message))
    parameters = vocabulary.model[event].parameters;
  bool isAlike = expected && expected->name == message.name && expected->port == message.port;
  std::vector<std::string> arguments;
  for (auto [position, value] : llvm::enumerate(message.args)) {
    Field parameter = position < parameters.size() ? parameters[position] : Field();
    bool isOther = isAlike && value.kind == Value::Kind::Unchecked &&
                   expected->args[position].kind != Value::Kind::Unchecked;
    arguments.push_back((parameter.name.empty() ? "" : parameter.name + ": ") +
                        (isOther ? "another value" : describe(parameter.type, value)));
  }
  return fmt::format("{}({})", name, fmt::join(arguments, ", "));
}

std::string MessageWords::describe(TypeId id, const Value &value) {
  if (!id)
    return text(value);
  const Type &type = vocabulary.model[id];
  std::vector<std::string> parts;
  switch (value.kind) {
  case Value::Kind::Unchecked: return "any value";
  case Value::Kind::Bool: return text(value);
  case Value::Kind::Number:
    return type.isHexadecimal ? hexadecimal(value.number) : std::to_string(value.number);
  case Value::Kind::Text: return type.kind == TypeKind::String ? quote(value.text) : value.text;
  case Value::Kind::Opaque: return describeOpaque(id, value.number);
  case Value::Kind::List:
    for (const Value &item : value.items)
      parts.push_back(describe(type.element, item));
    return fmt::format("[{}]", fmt::join(parts, ", "));
  case Value::Kind::Record: break;
  }
  for (auto [name, item] : llvm::zip(value.fields, value.items)) {
    const Field *field = findNamed(type.fields, name);
    parts.push_back(name + ": " + describe(field ? field->type : TypeId(), item));
  }
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::string MessageWords::describeOpaque(TypeId type, int64_t reference) {
  const std::string &name = vocabulary.model[type].name;
  if (reference == NeverIssued)
    return fmt::format("{} {} that was never issued",
                       llvm::StringRef("AEIOaeio").contains(name.front()) ? "an" : "a", name);
  auto [entry, isNew] = origins.try_emplace(reference, Origin{step, type});
  if (isNew)
    return "a new " + name;
  // The values of one step have consecutive references.
  size_t origin = entry->second.step, rank = 0, count = 0;
  while (entry != origins.begin() && std::prev(entry)->second.step == origin)
    --entry;
  for (; entry != origins.end() && entry->second.step == origin; ++entry) {
    count += entry->second.type == type;
    rank = entry->first == reference ? count : rank;
  }
  std::string which = count == 1 ? "the " + name : fmt::format("{} no. {}", name, rank);
  return origin == step ? which + " of this step" : fmt::format("{} from step {}", which, origin);
}

} // namespace ambit
