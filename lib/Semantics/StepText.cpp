#include "Semantics/StepText.h"

#include "IR/Names.h"
#include "Support/Format.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

std::string eventText(const Model &model, Facts step, size_t head, Radix radix) {
  const Event &event = model[step[head].event()];
  std::string name = portAndName(event.port, wordText(event.name));
  if (event.parameters.empty())
    return name;
  std::vector<int64_t> scalars = scalarsAt(step, head);
  llvm::ArrayRef<int64_t> rest = scalars;
  std::vector<std::string> arguments;
  arguments.reserve(event.parameters.size());
  for (const Field &parameter : event.parameters)
    arguments.push_back(valueText(model, parameter.type, rest, radix));
  return fmt::format("{}({})", name, fmt::join(arguments, ", "));
}

std::vector<std::string> eventTexts(const Model &model, Facts step, FactKind kind, Radix radix) {
  std::vector<std::string> texts;
  for (size_t at = 0; at < step.size(); ++at)
    if (step[at].kind == kind)
      texts.push_back(eventText(model, step, at, radix));
  return texts;
}

std::string scalarText(const Model &model, const Type &type, int64_t value, Radix radix) {
  switch (type.kind) {
  case TypeKind::Bool: return value ? "true" : "false";
  case TypeKind::Enum: return wordText(type.enumerators[value]);
  case TypeKind::Opaque: return fmt::format("${}", value);
  case TypeKind::String: return quote(model.strings[value]);
  case TypeKind::Set: {
    const Type &element = model[type.element];
    std::vector<std::string> members;
    for (uint64_t bit = 0; bit < element.size(); ++bit)
      if (value >> bit & 1)
        members.push_back(scalarText(model, element, element.low + bit, radix));
    return fmt::format("[{}]", fmt::join(members, ", "));
  }
  default:
    return type.isHexadecimal && radix == Radix::Declared ? hexadecimal(value)
                                                          : std::to_string(value);
  }
}

} // namespace

std::string wordText(llvm::StringRef name) {
  auto isWordCharacter = [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '.' || (c & 0x80);
  };
  return !name.empty() && llvm::all_of(name, isWordCharacter) ? name.str() : quote(name);
}

bool startsUnchecked(const Model &model, TypeId type, llvm::ArrayRef<int64_t> scalars) {
  // Nothing can be said of the items of a list whose size is not known.
  return !scalars.empty() && scalars.front() == Unchecked &&
         (model[type].isList() || llvm::all_equal(scalars.take_front(scalarCount(model, type))));
}

std::string valueText(const Model &model, TypeId id, llvm::ArrayRef<int64_t> &scalars,
                      Radix radix) {
  const Type &type = model[id];
  if (type.isScalar() || startsUnchecked(model, id, scalars)) {
    int64_t value = scalars.front();
    scalars = scalars.drop_front(scalarCount(model, id));
    return value == Unchecked ? "any" : scalarText(model, type, value, radix);
  }
  std::vector<std::string> parts;
  if (type.isList()) {
    llvm::ArrayRef<int64_t> items = scalars.drop_front();
    for (int64_t count = scalars.front(); count > 0; --count)
      parts.push_back(valueText(model, type.element, items, radix));
    scalars = scalars.drop_front(scalarCount(model, id));
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (type.kind == TypeKind::Array) {
    for (uint64_t count = model[type.index].size(); count > 0; --count)
      parts.push_back(valueText(model, type.element, scalars, radix));
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  for (const Field &field : type.fields)
    parts.push_back(wordText(field.name) + ": " + valueText(model, field.type, scalars, radix));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::vector<int64_t> scalarsAt(Facts step, size_t head) {
  const Fact &first = step[head];
  bool isSensor = first.kind == FactKind::Sensor;
  std::vector<int64_t> scalars;
  for (const Fact &fact : step.drop_front(head + !isSensor)) {
    bool belongs =
        isSensor ? fact.kind == FactKind::Sensor && fact.id == first.id
                 : fact.kind == FactKind::InputArgument || fact.kind == FactKind::OutputArgument;
    if (!belongs)
      break;
    scalars.push_back(fact.value);
  }
  return scalars;
}

std::string stimulusText(const Model &model, Facts step, Radix radix) {
  std::string text;
  for (size_t at = 0; at < step.size(); ++at)
    if (step[at].kind == FactKind::Sensor) {
      const Variable &sensor = model[step[at].variable()];
      std::vector<int64_t> scalars = scalarsAt(step, at);
      llvm::ArrayRef<int64_t> rest = scalars;
      text += fmt::format("@set({}={}) ", wordText(sensor.name),
                          valueText(model, sensor.type, rest, radix));
      at += scalars.size() - 1;
    }
  if (hasFact(step, FactKind::Wait))
    return fmt::format("{}@wait({}ms)", text, waitOf(step));
  for (FactKind kind : {FactKind::Input, FactKind::Condition})
    if (hasFact(step, kind))
      return text + llvm::join(eventTexts(model, step, kind, radix), "+");
  if (model.notation == Notation::Lts && hasFact(step, FactKind::Output))
    return "!" + llvm::join(eventTexts(model, step, FactKind::Output, radix), "+!");
  return text + "@step";
}

std::string outputsText(const Model &model, Facts step, Radix radix) {
  return llvm::join(eventTexts(model, step, FactKind::Output, radix), ", ");
}

std::string stepText(const Model &model, Facts step, Radix radix) {
  std::string stimulus = stimulusText(model, step, radix);
  std::string outputs = outputsText(model, step, radix);
  return outputs.empty() || stimulus.starts_with('!') ? stimulus : stimulus + " / " + outputs;
}

} // namespace ambit
