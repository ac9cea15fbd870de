#include "Suite/Vocabulary.h"

#include "IR/Lists.h"
#include "IR/Names.h"
#include "IR/Opaque.h"
#include "IR/Printer.h"
#include "Observe/Stimulus.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

std::string withHint(std::string message, llvm::StringRef written,
                     llvm::ArrayRef<std::string> known) {
  if (auto nearest = nearestName(written, known))
    message += fmt::format("; did you mean '{}'?", *nearest);
  return message;
}

using TypedParts = llvm::SmallVector<std::pair<TypeId, const Value *>, 8>;

/// The items of an array or list, or the fields of a record, in the type's order. Absent if the
/// value has another shape.
std::optional<TypedParts> typedParts(const Model &model, TypeId id, const Value &value) {
  const Type &type = model[id];
  if (type.isList()) {
    if (value.kind != Value::Kind::List || value.items.size() > type.capacity)
      return std::nullopt;
    TypedParts items;
    for (const Value &item : value.items)
      items.emplace_back(type.element, &item);
    return items;
  }
  bool isArray = type.kind == TypeKind::Array;
  if (value.kind != (isArray ? Value::Kind::List : Value::Kind::Record) ||
      value.items.size() != (isArray ? model[type.index].size() : type.fields.size()))
    return std::nullopt;
  TypedParts parts;
  for (size_t part = 0; part < value.items.size(); ++part) {
    size_t given =
        isArray ? part : llvm::find(value.fields, type.fields[part].name) - value.fields.begin();
    if (given == value.items.size())
      return std::nullopt;
    parts.emplace_back(isArray ? type.element : type.fields[part].type, &value.items[given]);
  }
  return parts;
}

/// Readers know no types, so they give `$1` as text, and `{"ref": 1}` as a record.
std::optional<int64_t> referenceIn(const Value &value) {
  if (value.kind == Value::Kind::Opaque)
    return value.number;
  int64_t number = -1;
  if (llvm::StringRef digits = value.text; digits.consume_front("$"))
    llvm::to_integer(digits, number, 10);
  if (value.fields == std::vector<std::string>{"ref"} && value.items[0].kind == Value::Kind::Number)
    number = value.items[0].number;
  return number >= 0 && number <= MaxReference ? std::optional(number) : std::nullopt;
}

void markHexadecimalIn(const Model &model, TypeId id, Value &value) {
  forEachPart(model, id, value,
              [&](TypeId type, Value &part) { part.isHexadecimal = model[type].isHexadecimal; });
}

void admitStringsIn(Model &model, llvm::StringSet<> &known, TypeId id, const Value &value) {
  const Type &type = model[id];
  if (type.kind == TypeKind::String && known.insert(value.text).second)
    model.strings.push_back(value.text);
  if (type.kind == TypeKind::Array || type.isList())
    for (const Value &item : value.items)
      admitStringsIn(model, known, type.element, item);
  for (const Field &field : type.fields)
    for (auto [name, item] : llvm::zip(value.fields, value.items))
      if (name == field.name)
        admitStringsIn(model, known, field.type, item);
}

} // namespace

void forEachPart(const Model &model, TypeId id, Value &value,
                 llvm::function_ref<void(TypeId, Value &)> visit) {
  const Type &type = model[id];
  visit(id, value);
  for (auto [position, item] : llvm::enumerate(value.items))
    if (value.kind == Value::Kind::List && type.element)
      forEachPart(model, type.element, item, visit);
    else if (const Field *field = value.kind == Value::Kind::Record
                                      ? findNamed(type.fields, value.fields[position])
                                      : nullptr)
      forEachPart(model, field->type, item, visit);
}

Vocabulary::Vocabulary(const Model &model) : model(model) {
  for (EventId id : model.events.ids())
    events[model[id].kind].try_emplace(portAndName(model[id].port, model[id].name), id);
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::Sensor)
      sensors.try_emplace(model[id].name, id);
  for (auto [position, string] : llvm::enumerate(model.strings))
    strings[string] = position;
}

Value Vocabulary::decode(TypeId id, llvm::ArrayRef<int64_t> &scalars) const {
  const Type &type = model[id];
  int64_t first = scalars.empty() ? 0 : scalars.front();
  bool isUnchecked = startsUnchecked(model, id, scalars);
  if (type.isScalar() || isUnchecked)
    scalars = scalars.drop_front(scalarCount(model, id));
  if (isUnchecked)
    return {};
  Value value{Value::Kind::List};
  switch (type.kind) {
  case TypeKind::Bool: return {Value::Kind::Bool, first};
  case TypeKind::Module:
  case TypeKind::Int: return {Value::Kind::Number, first};
  case TypeKind::Opaque: return {Value::Kind::Opaque, first};
  case TypeKind::Enum: return {Value::Kind::Text, 0, type.enumerators[first]};
  case TypeKind::String: return {Value::Kind::Text, 0, model.strings[first]};
  case TypeKind::Set:
    for (uint64_t bit = 0; bit < model[type.element].size(); ++bit)
      if (first >> bit & 1) {
        int64_t member = model[type.element].low + bit;
        llvm::ArrayRef<int64_t> one(member);
        value.items.push_back(decode(type.element, one));
      }
    break;
  case TypeKind::Array:
    for (uint64_t count = model[type.index].size(); count > 0; --count)
      value.items.push_back(decode(type.element, scalars));
    break;
  case TypeKind::Record:
    if (type.isList()) {
      llvm::ArrayRef<int64_t> items = scalars.drop_front();
      for (int64_t count = first; count > 0; --count)
        value.items.push_back(decode(type.element, items));
      scalars = scalars.drop_front(scalarCount(model, id));
      break;
    }
    value.kind = Value::Kind::Record;
    for (const Field &field : type.fields) {
      value.fields.push_back(field.name);
      value.items.push_back(decode(field.type, scalars));
    }
  }
  return value;
}

Messages Vocabulary::messages(Facts step, FactKind kind) const {
  Messages result;
  for (size_t at = 0; at < step.size(); ++at) {
    if (step[at].kind != kind)
      continue;
    const Event &event = model[step[at].event()];
    Message &message = result.emplace_back(Message{event.name, event.port});
    if (event.parameters.empty())
      continue;
    std::vector<int64_t> scalars = scalarsAt(step, at);
    llvm::ArrayRef<int64_t> rest = scalars;
    for (const Field &parameter : event.parameters)
      message.args.push_back(decode(parameter.type, rest));
  }
  return result;
}

NamedValue Vocabulary::setting(VariableId sensor, Facts stimulus) const {
  std::vector<int64_t> scalars;
  for (const Fact &fact : factsOf(stimulus, FactKind::Sensor))
    if (fact.variable() == sensor)
      scalars.push_back(fact.value);
  if (scalars.empty()) {
    std::vector<TypeId> types;
    appendScalarTypes(model, model[sensor].type, types);
    for (TypeId type : types)
      scalars.push_back(valuesOf(model, type).initial());
  }
  llvm::ArrayRef<int64_t> rest = scalars;
  return {model[sensor].name, decode(model[sensor].type, rest)};
}

EventId Vocabulary::find(EventKind kind, const Message &message) const {
  auto table = events.find(kind);
  EventId found = table == events.end()
                      ? EventId()
                      : table->second.lookup(portAndName(message.port, message.name));
  return !found && kind == EventKind::Input ? find(EventKind::AnyInstance, message) : found;
}

Vocabulary::Misfit Vocabulary::unknown(EventKind kind, const Message &message) const {
  std::vector<std::string> known;
  for (const auto &[each, table] : events)
    if (each == kind || (each == EventKind::AnyInstance && kind == EventKind::Input))
      known.insert(known.end(), table.keys().begin(), table.keys().end());
  llvm::sort(known);
  std::string name = portAndName(message.port, message.name);
  const char *noun = kind == EventKind::Input    ? "input"
                     : kind == EventKind::Output ? "output"
                                                 : "condition";
  return {withHint(fmt::format("the model has no {} '{}'", noun, name), name, known)};
}

Vocabulary::Misfit Vocabulary::mismatch(TypeId type, const Value &value) const {
  std::string message =
      fmt::format("{} is not a value of {}", text(value), Printer(model).text(type));
  return {withHint(message, value.text, model[type].enumerators)};
}

std::optional<Vocabulary::Misfit> Vocabulary::encodeScalar(TypeId id, const Value &value,
                                                           int64_t &scalar) const {
  const Type &type = model[id];
  scalar = value.number;
  bool fits = false;
  if (type.kind == TypeKind::Opaque) {
    scalar = referenceIn(value).value_or(-1);
    fits = scalar >= 0;
  } else if (type.kind == TypeKind::Bool || type.kind == TypeKind::Int) {
    fits = value.kind == Value::Kind::Number ||
           (value.kind == Value::Kind::Bool && type.kind == TypeKind::Bool);
  } else if (type.kind == TypeKind::Set) {
    fits = value.kind == Value::Kind::List;
    for (const Value &item : value.items) {
      int64_t member = 0;
      if (auto misfit = encodeScalar(type.element, item, member))
        return misfit;
      scalar |= int64_t{1} << (member - model[type.element].low);
    }
  } else {
    std::string written =
        value.kind == Value::Kind::Text || !value.text.empty() ? value.text : text(value);
    bool isEnum = type.kind == TypeKind::Enum;
    scalar = isEnum ? llvm::find(type.enumerators, written) - type.enumerators.begin()
                    : strings.lookup(written);
    fits = isEnum || strings.contains(written);
  }
  return fits && valuesOf(model, id).contains(scalar) ? std::nullopt
                                                      : std::optional(mismatch(id, value));
}

std::optional<Vocabulary::Misfit> Vocabulary::encode(TypeId id, const Value &value,
                                                     std::vector<int64_t> &scalars) const {
  if (model[id].isScalar())
    return encodeScalar(id, value, scalars.emplace_back());
  std::optional<TypedParts> parts = typedParts(model, id, value);
  if (!parts)
    return mismatch(id, value);
  if (model[id].isList())
    scalars.push_back(parts->size());
  for (auto [type, part] : *parts)
    if (auto misfit = encode(type, *part, scalars))
      return misfit;
  llvm::append_range(scalars, unusedScalars(model, id, parts->size()));
  return std::nullopt;
}

void Vocabulary::encodeOutputArgument(TypeId id, const Value &value, FactList &facts) const {
  // No type has this value.
  constexpr int64_t Foreign = Unchecked + 1;
  int64_t scalar = Unchecked;
  if (value.kind != Value::Kind::Unchecked) {
    if (model[id].isScalar()) {
      if (encodeScalar(id, value, scalar))
        scalar = Foreign;
    } else if (std::optional<TypedParts> parts = typedParts(model, id, value)) {
      if (model[id].isList())
        facts.push_back({FactKind::OutputArgument, 0, static_cast<int64_t>(parts->size())});
      for (auto [type, part] : *parts)
        encodeOutputArgument(type, *part, facts);
      for (int64_t unused : unusedScalars(model, id, parts->size()))
        facts.push_back({FactKind::OutputArgument, 0, unused});
      return;
    } else {
      scalar = Foreign;
    }
  }
  facts.insert(facts.end(), scalarCount(model, id), {FactKind::OutputArgument, 0, scalar});
}

std::optional<FactList> Vocabulary::encodeOutputs(const Messages &outputs) const {
  FactList facts;
  for (const Message &output : outputs) {
    EventId id = find(EventKind::Output, output);
    if (!id || output.args.size() != model[id].parameters.size())
      return std::nullopt;
    facts.push_back({FactKind::Output, id.index});
    for (auto [parameter, argument] : llvm::zip(model[id].parameters, output.args))
      encodeOutputArgument(parameter.type, argument, facts);
  }
  return facts;
}

std::optional<Vocabulary::Misfit> Vocabulary::encodeInput(const Message &message,
                                                          FactList &facts) const {
  EventId id = find(EventKind::Input, message);
  if (!id)
    return unknown(EventKind::Input, message);
  const std::vector<Field> &parameters = model[id].parameters;
  if (message.args.size() != parameters.size())
    return Misfit{fmt::format("'{}' takes {}, not {}", message.name,
                              counted(parameters.size(), "argument"), message.args.size())};
  std::vector<int64_t> scalars;
  for (auto [parameter, argument] : llvm::zip(parameters, message.args))
    if (auto misfit = encode(parameter.type, argument, scalars))
      return misfit;
  facts.push_back({FactKind::Input, id.index});
  for (int64_t scalar : scalars)
    facts.push_back({FactKind::InputArgument, 0, scalar});
  return std::nullopt;
}

std::optional<Vocabulary::Misfit> Vocabulary::encodeInputs(const Messages &messages,
                                                           FactList &facts) const {
  std::multimap<EventId, const Message *> inputs;
  for (const Message &input : messages) {
    EventId event = find(EventKind::Input, input);
    if (event && inputs.contains(event) && !allowsRepeatedInputs(model))
      return Misfit{fmt::format("'{}' is given twice in one step", input.name)};
    inputs.emplace(event, &input);
  }
  for (auto [event, input] : inputs)
    if (auto misfit = encodeInput(*input, facts))
      return misfit;
  return std::nullopt;
}

std::optional<Vocabulary::Misfit> Vocabulary::encodeSensor(const NamedValue &setting,
                                                           FactList &facts) const {
  VariableId id = findSensor(setting.name);
  if (!id) {
    std::vector<std::string> known(sensors.keys().begin(), sensors.keys().end());
    llvm::sort(known);
    return Misfit{
        withHint(fmt::format("the model has no sensor '{}'", setting.name), setting.name, known)};
  }
  std::vector<int64_t> scalars;
  if (auto misfit = encode(model[id].type, setting.value, scalars))
    return misfit;
  std::erase_if(facts, [&](const Fact &fact) {
    return fact.kind == FactKind::Sensor && fact.variable() == id;
  });
  for (int64_t scalar : scalars)
    facts.push_back({FactKind::Sensor, id.index, scalar});
  return std::nullopt;
}

Messages Vocabulary::normalise(Messages outputs) const {
  for (Message &output : outputs) {
    EventId id = find(EventKind::Output, output);
    if (!id)
      continue;
    output.name = model[id].name;
    output.port = model[id].port;
    for (auto [parameter, argument] : llvm::zip(model[id].parameters, output.args)) {
      std::vector<int64_t> scalars;
      if (argument.kind == Value::Kind::Unchecked || encode(parameter.type, argument, scalars))
        continue;
      llvm::ArrayRef<int64_t> rest = scalars;
      argument = decode(parameter.type, rest);
    }
  }
  return outputs;
}

void Vocabulary::markHexadecimal(TestStep &step) const {
  auto mark = [&](EventKind kind, Messages &messages) {
    for (Message &message : messages)
      if (EventId id = find(kind, message))
        for (auto [parameter, argument] : llvm::zip(model[id].parameters, message.args))
          markHexadecimalIn(model, parameter.type, argument);
  };
  mark(EventKind::Input, step.input);
  mark(EventKind::Output, step.output);
  for (Messages &other : step.alternatives.replies)
    mark(EventKind::Output, other);
  for (NamedValue &setting : step.set)
    if (VariableId sensor = findSensor(setting.name))
      markHexadecimalIn(model, model[sensor].type, setting.value);
}

void admitStrings(Model &model, const Suite &suite) {
  Vocabulary vocabulary(model);
  llvm::StringSet<> known;
  known.insert(model.strings.begin(), model.strings.end());
  for (const Test &test : suite.tests)
    for (const TestStep &step : test.steps) {
      for (const Message &input : step.input)
        if (EventId event = vocabulary.find(EventKind::Input, input))
          for (auto [parameter, argument] : llvm::zip(model[event].parameters, input.args))
            admitStringsIn(model, known, parameter.type, argument);
      for (const NamedValue &setting : step.set)
        if (VariableId sensor = vocabulary.findSensor(setting.name))
          admitStringsIn(model, known, model[sensor].type, setting.value);
    }
}

} // namespace ambit
