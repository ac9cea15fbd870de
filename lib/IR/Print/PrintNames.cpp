// Names, types and the parts of a transition's label.
#include "IR/LtsBuilder.h"
#include "IR/Print/CodePrinter.h"
#include "Support/Format.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// Words that have a meaning of their own somewhere in code.
constexpr llvm::StringLiteral WordsOfCode[] = {
    "any", "array", "bool",    "current", "else",   "enum",   "false", "for",  "if",
    "in",  "int",   "not_yet", "record",  "return", "string", "true",  "while"};

bool isNumeral(llvm::StringRef name) { return !name.empty() && llvm::all_of(name, llvm::isDigit); }

std::string quoteIf(bool special, llvm::StringRef name) {
  return special ? quote(name) : spellName(name);
}

std::string rangeText(const Type &range) {
  if (!range.isHexadecimal)
    return fmt::format("{}..{}", range.low, range.high);
  bool isDigit = range.low >= 0 && range.low <= 9;
  return (isDigit ? std::to_string(range.low) : hexadecimal(range.low)) + ".." +
         hexadecimal(range.high);
}

} // namespace

std::string spellName(llvm::StringRef name) {
  return isIdentifier(name) ? name.str() : quote(name);
}

std::string spellCodeName(llvm::StringRef name) {
  if (isIdentifier(name) && !llvm::is_contained(WordsOfCode, name))
    return name.str();
  std::string quoted = quote(name);
  auto parts = llvm::split(llvm::StringRef(quoted).drop_front().drop_back(), '`');
  return "`" + llvm::join(parts, "\\`") + "`";
}

CodePrinter::CodePrinter(const Model &model) : model(model) {
  if (model.notation != Notation::Lts)
    states.emplace(model);
  for (const Constant &constant : model.constants)
    ++valueNames[constant.name];
  for (const Variable &variable : model.variables)
    valueNames[variable.name] += !variable.isProse;
  for (const Routine &routine : model.routines)
    ++valueNames[routine.name];
  for (const Type &type : model.types)
    for (const std::string &enumerator : type.enumerators) {
      ++valueNames[enumerator];
      ++enumeratorNames[enumerator];
    }
}

bool CodePrinter::readsAsQualifier(llvm::StringRef name) const {
  auto [base, index] = name.split('[');
  if (!name.contains('[') || !index.consume_back("]"))
    return isIdentifier(name);
  int64_t number = 0;
  bool isNumber = !index.getAsInteger(10, number) && std::to_string(number) == index;
  bool isEnumerator = spellCodeName(index) == index &&
                      enumeratorNames.lookup(index) == valueNames.lookup(index) &&
                      enumeratorNames.contains(index);
  return isIdentifier(base) && (isNumber || isEnumerator || index == "true" || index == "false");
}

bool CodePrinter::namesInstance(llvm::StringRef name) const {
  return states && !states->endingWith(name.split('.').first, 1).empty() &&
         llvm::all_of(llvm::split(name, '.'),
                      [&](llvm::StringRef part) { return readsAsQualifier(part); });
}

std::string CodePrinter::valueName(llvm::StringRef name) const {
  auto [instance, own] = name.rsplit('.');
  llvm::StringRef head = name.take_front(name.find_first_of(".["));
  bool isPlain = isIdentifier(own) && spellCodeName(head) == head && !valueNames.contains(head) &&
                 !enumeratorNames.contains(own) && namesInstance(instance);
  return isPlain ? name.str() : spellCodeName(name);
}

std::string CodePrinter::state(StateId id) const {
  if (!states)
    return isNumeral(model[id].name) ? model[id].name : spellName(model[id].name);
  llvm::SmallVector<llvm::StringRef> path;
  auto spelled = [&] {
    auto qualifier = [&](llvm::StringRef name) {
      return (readsAsQualifier(name) ? name.str() : spellName(name)) + ".";
    };
    return joined(llvm::ArrayRef(path).drop_back(), qualifier, "") + spellName(path.back());
  };
  for (; id != RootState; id = model[id].parent) {
    path.insert(path.begin(), model[id].name);
    if (states->endingWith(path, 2).size() == 1)
      return spelled();
  }
  return "." + spelled();
}

std::string CodePrinter::event(EventId id) const {
  const Event &event = model[id];
  return !event.port.empty() && namesInstance(event.port) ? event.port + "." + spellName(event.name)
                                                          : declaredEvent(id);
}

std::string CodePrinter::declaredEvent(EventId id) const {
  const Event &event = model[id];
  if (event.state)
    return fmt::format("{}({})",
                       event.kind == EventKind::Done      ? "done"
                       : event.kind == EventKind::Entered ? "entered"
                                                          : "exited",
                       state(event.state));
  if (!event.port.empty())
    return spellName(event.port) + "." + spellName(event.name);
  bool likeStateEvent = event.name == "done" || event.name == "entered" || event.name == "exited";
  return quoteIf(event.isProse || (likeStateEvent && !event.parameters.empty()), event.name);
}

std::string CodePrinter::type(TypeId id) const {
  return model[id].name.empty() ? definition(id) : spellCodeName(model[id].name);
}

std::string CodePrinter::definition(TypeId id) const {
  const Type &shown = model[id];
  switch (shown.kind) {
  case TypeKind::Bool: return "bool";
  case TypeKind::String: return "string";
  case TypeKind::Int:
    return sameType(model, id, IntType) && !shown.isHexadecimal ? "int" : rangeText(shown);
  case TypeKind::Enum: return "{ " + joined(shown.enumerators, spellCodeName) + " }";
  case TypeKind::Opaque:
  case TypeKind::Module: return spellCodeName(shown.name);
  case TypeKind::Set: return "set of " + type(shown.element);
  case TypeKind::Array:
    return fmt::format("array[{}] of {}", type(shown.index), type(shown.element));
  case TypeKind::Record:
    if (shown.isList())
      return fmt::format("list[{}] of {}", shown.capacity, type(shown.element));
    return "{ " + joined(shown.fields, [&](const Field &each) { return field(each); }) + " }";
  }
  llvm_unreachable("every kind of type is printed");
}

std::string CodePrinter::field(const Field &field) const {
  return spellCodeName(field.name) + ": " + type(field.type);
}

std::string CodePrinter::pattern(const EventPattern &pattern) const {
  auto binder = [&](VariableId id) -> std::string {
    return !id ? "_" : model[id].name == "_" ? "`_`" : spellCodeName(model[id].name);
  };
  return event(pattern.event) +
         (pattern.binders.empty() ? "" : "(" + joined(pattern.binders, binder) + ")");
}

std::string CodePrinter::cause(const Transition &transition) const {
  if (transition.owner)
    return moduleCause(transition);
  if (transition.delay)
    return "after " + delay(transition.delay) +
           (transition.latest ? ".." + delay(transition.latest) : "");
  auto alternative = [&](const EventPatterns &patterns) {
    return joined(patterns, [&](const EventPattern &each) { return pattern(each); }, " and ");
  };
  return joined(transition.trigger, alternative, " or ");
}

std::string CodePrinter::guard(const Transition &transition) const {
  return transition.isElse ? "[else]" : transition.guard ? "[" + value(transition.guard) + "]" : "";
}

std::string CodePrinter::assumption(const Assumption &assumption) const {
  return fmt::format("assume {}: {}",
                     joined(assumption.inputs, [&](const auto &each) { return pattern(each); }),
                     value(assumption.condition));
}

std::string CodePrinter::occurrence(const Occurrence &occurrence) const {
  std::vector<std::string> names;
  names.reserve(occurrence.events.size());
  for (const EventPattern &each : occurrence.events)
    names.push_back(pattern(each));
  // One name stands for both an input and an output.
  names.erase(llvm::unique(names), names.end());
  return llvm::join(names, " or ") + (occurrence.guard ? " [" + value(occurrence.guard) + "]" : "");
}

std::string CodePrinter::claim(const TemporalProperty &property) const {
  bool expects = property.kind == TemporalProperty::Kind::Expect;
  std::string text = fmt::format("after {} {} {}", occurrence(property.trigger),
                                 expects ? "expect" : "never", occurrence(property.subject));
  if (!property.release.events.empty())
    text += " until " + occurrence(property.release);
  if (property.bound)
    text += (expects ? " within " : " for ") + delay(property.bound);
  return text;
}

std::string CodePrinter::ltsLabel(const Transition &transition) const {
  LtsLabel label = labelOf(model, transition);
  if (label.style == LabelStyle::Plain)
    return event(label.trigger);
  if (label.style == LabelStyle::Annotated) {
    EventId id = label.trigger ? label.trigger : label.outputs.front();
    return (!label.trigger                       ? "expect "
            : model[id].kind == EventKind::Input ? "step "
                                                 : "condition ") +
           (model[id].port.empty() ? quote(model[id].name) : event(id));
  }
  std::string outputs = joined(label.outputs, [&](EventId id) { return "!" + event(id); });
  if (!label.trigger)
    return outputs;
  return "?" + event(label.trigger) + (outputs.empty() ? "" : " / " + outputs);
}

} // namespace ambit
