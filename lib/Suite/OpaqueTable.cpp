#include "Suite/OpaqueTable.h"

#include "IR/Opaque.h"
#include "Observe/Reply.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

constexpr int64_t FirstToken = MaxReference + 1;

/// A value that looks like `example`, but that a counter is unlikely to come to.
Value varied(Value example) {
  constexpr int64_t Far = 1'000'003;
  constexpr size_t LongText = 16, ChangedCharacters = 4;
  if (example.kind == Value::Kind::Number) {
    example.number += example.number > INT32_MAX / 2 ? -Far : Far;
  } else if (example.text.size() < LongText) {
    example.text += "9973";
  } else {
    // Digits stay digits, and hexadecimal ones stay so too.
    size_t changed = 0;
    for (char &each : llvm::reverse(example.text))
      if (llvm::isAlnum(each) && changed++ < ChangedCharacters)
        each = llvm::isDigit(each)   ? static_cast<char>('0' + (each - '0' + 3) % 10)
               : llvm::isUpper(each) ? static_cast<char>('A' + (each - 'A' + 1) % 6)
                                     : static_cast<char>('a' + (each - 'a' + 1) % 6);
    if (changed == 0)
      example.text += "9973";
  }
  return example;
}

} // namespace

OpaqueTable::OpaqueTable(const Vocabulary &vocabulary, bool keepsValues)
    : vocabulary(vocabulary), model(vocabulary.model), layout(model),
      hasTypes(hasOpaqueTypes(model)), keepsValues(keepsValues) {}

void OpaqueTable::clear() {
  serials.clear();
  numbers.clear();
  values.clear();
  bound.clear();
  madeUp.clear();
}

void OpaqueTable::forEachOpaque(Facts facts, llvm::function_ref<void(size_t, TypeId)> visit) const {
  for (size_t at = 0; at < facts.size() && hasTypes; ++at)
    if (facts[at].kind == FactKind::Input || facts[at].kind == FactKind::Output)
      for (auto [scalar, slot] : llvm::enumerate(layout.argumentSlots(facts[at].event())))
        if (slot.opaque)
          visit(at + 1 + scalar, slot.opaque);
}

void OpaqueTable::forEachOpaque(EventKind kind, Messages &messages,
                                llvm::function_ref<void(TypeId, Value &)> visit) const {
  for (Message &message : messages)
    if (EventId event = hasTypes ? vocabulary.find(kind, message) : EventId())
      for (auto [parameter, argument] : llvm::zip(model[event].parameters, message.args))
        forEachPart(model, parameter.type, argument, [&](TypeId type, Value &part) {
          if (model[type].kind == TypeKind::Opaque)
            visit(type, part);
        });
}

uint32_t OpaqueTable::serialOf(TypeId type, const Value &value) {
  std::string key = fmt::format("{} {} {} {}", type.index, static_cast<int>(value.kind),
                                value.number, value.text);
  // DenseMap keeps the highest keys for itself.
  auto [entry, isNew] = serials.try_emplace(llvm::xxh3_64bits(key) >> 1, numbers.size());
  if (isNew)
    numbers.push_back(FirstToken + entry->second);
  if (isNew && keepsValues)
    values.push_back(value);
  return entry->second;
}

Messages OpaqueTable::withReferences(EventKind kind, Messages messages) {
  forEachOpaque(kind, messages, [&](TypeId type, Value &value) {
    bool isValid = value.kind == Value::Kind::Number ||
                   (value.kind == Value::Kind::Text && value.text != "null");
    // A program cannot name a reference itself.
    if (value.kind == Value::Kind::Record)
      value.fields.assign(value.fields.size(), "?");
    if (isValid)
      value = {Value::Kind::Opaque, numbers[serialOf(type, value)]};
  });
  return messages;
}

const Value &OpaqueTable::neverIssued(TypeId type) {
  // The program may since have issued what was made up.
  if (!madeUp.contains(type) || numbers[madeUp[type]] != NeverIssued) {
    Value value = examples.contains(type) ? examples[type] : Value{Value::Kind::Number};
    for (size_t known = numbers.size(); numbers.size() == known;) {
      value = varied(std::move(value));
      madeUp[type] = serialOf(type, value);
      if (numbers.size() == known && value.kind == Value::Kind::Text)
        value.text += "0";
    }
    numbers[madeUp[type]] = NeverIssued;
  }
  return values[madeUp[type]];
}

Messages OpaqueTable::withValues(Messages inputs) {
  forEachOpaque(EventKind::Input, inputs, [&](TypeId type, Value &value) {
    bool isBound = value.number > 0 && value.number <= std::ssize(bound);
    value = isBound ? values[bound[value.number - 1]] : neverIssued(type);
  });
  return inputs;
}

void OpaqueTable::resolve(FactList &facts) const {
  forEachOpaque(facts, [&](size_t at, TypeId) {
    if (facts[at].value >= FirstToken)
      facts[at].value = numbers[facts[at].value - FirstToken];
  });
}

bool OpaqueTable::bind(Facts reply, Facts given) {
  FactList seen(given);
  resolve(seen);
  llvm::SmallVector<std::pair<uint32_t, TypeId>, 2> fresh;
  forEachOpaque(reply, [&](size_t at, TypeId type) {
    int64_t value = seen[at].value, next = std::ssize(bound) + std::ssize(fresh) + 1;
    bool wasMadeUp = value == NeverIssued && madeUp.contains(type);
    if (value < FirstToken && !wasMadeUp)
      return;
    std::pair<uint32_t, TypeId> own(wasMadeUp ? madeUp[type] : value - FirstToken, type);
    if (reply[at].value == next && !llvm::is_contained(fresh, own))
      fresh.push_back(own);
    if (const auto *found = llvm::find(fresh, own); found != fresh.end())
      seen[at].value = std::ssize(bound) + (found - fresh.begin()) + 1;
  });
  if (!mayBeSameReply(model, reply, seen))
    return false;
  for (auto [serial, type] : fresh) {
    bound.push_back(serial);
    numbers[serial] = bound.size();
    if (keepsValues)
      examples[type] = values[serial];
  }
  return true;
}

Messages OpaqueTable::withoutTokens(Messages outputs) const {
  forEachOpaque(EventKind::Output, outputs, [&](TypeId, Value &value) {
    if (value.kind == Value::Kind::Opaque && value.number >= FirstToken)
      value = values[value.number - FirstToken];
  });
  return outputs;
}

std::string OpaqueTable::legendFor(Facts facts) const {
  constexpr size_t MaxNamed = 4;
  std::map<int64_t, uint32_t> named;
  forEachOpaque(facts, [&](size_t at, TypeId type) {
    if (int64_t reference = facts[at].value; reference > 0 && reference <= std::ssize(bound))
      named[reference] = bound[reference - 1];
    else if (reference == NeverIssued && madeUp.contains(type))
      named[reference] = madeUp.at(type);
  });
  std::vector<std::string> parts;
  for (auto [reference, serial] : named)
    if (const Value &value = values[serial]; parts.size() < MaxNamed)
      parts.push_back(
          fmt::format("${} is {}", reference,
                      value.kind == Value::Kind::Text ? quote(value.text) : text(value)));
  return llvm::join(parts, ", ");
}

} // namespace ambit
