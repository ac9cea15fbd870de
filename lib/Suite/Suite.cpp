#include "Suite/Suite.h"

#include "IR/Names.h"
#include "Semantics/StepText.h"
#include "Support/Format.h"

namespace ambit {
namespace {

template <typename Items>
std::string joined(const Items &items, llvm::StringRef separator) {
  std::string result = items.empty() ? "" : text(items.front());
  for (size_t at = 1; at < items.size(); ++at)
    result.append(separator).append(text(items[at]));
  return result;
}

} // namespace

void Test::forEachStep(StepVisitor visit) const {
  if (stream)
    stream->make(visit);
  for (const TestStep &step : steps)
    visit(step);
}

Tally &Tally::operator+=(const Tally &other) {
  requirements += other.requirements;
  covered += other.covered;
  infeasible += other.infeasible;
  unknown += other.unknown;
  return *this;
}

Tally Summary::total() const {
  Tally sum;
  for (const Stage &stage : stages)
    sum += stage.tally;
  return sum;
}

uint64_t Suite::stepCount() const {
  uint64_t count = 0;
  for (const Test &test : tests)
    count += test.length();
  return count;
}

std::string text(const Value &value) {
  switch (value.kind) {
  case Value::Kind::Unchecked: return "any";
  case Value::Kind::Bool: return value.number ? "true" : "false";
  case Value::Kind::Number:
    return value.isHexadecimal ? hexadecimal(value.number) : std::to_string(value.number);
  case Value::Kind::Text: return wordText(value.text);
  case Value::Kind::List: return "[" + joined(value.items, ", ") + "]";
  case Value::Kind::Opaque: return fmt::format("${}", value.number);
  case Value::Kind::Record: break;
  }
  std::vector<std::string> fields;
  for (auto [name, item] : llvm::zip(value.fields, value.items))
    fields.push_back(wordText(name) + ": " + text(item));
  return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

std::string text(const Message &message) {
  std::string name = portAndName(message.port, wordText(message.name));
  if (!message.args.empty())
    name += "(" + joined(message.args, ", ") + ")";
  return name;
}

std::string text(const Messages &messages) { return joined(messages, ", "); }

std::string stimulusText(const TestStep &step) {
  std::string result;
  for (const NamedValue &sensor : step.set)
    result += fmt::format("@set({}={}) ", wordText(sensor.name), text(sensor.value));
  if (step.waitMs)
    return fmt::format("{}@wait({}ms)", result, *step.waitMs);
  if (step.passive && !step.output.empty())
    return "!" + joined(step.output, "+!");
  if (step.passive && !step.precondition.empty())
    return wordText(step.precondition);
  return std::move(result) + (step.input.empty() ? "@step" : joined(step.input, "+"));
}

} // namespace ambit
