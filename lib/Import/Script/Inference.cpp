#include "Import/Script/Inference.h"

#include "Support/Text.h"

namespace ambit {

std::string Sort::noun() const {
  if (length != 0)
    return "an array of " + counted(length, "value");
  switch (kind) {
  case Kind::Bool: return "a Boolean";
  case Kind::Int: return "a number";
  case Kind::String: return "a string";
  case Kind::Enum: return "a value of " + enumeration;
  default: return "undefined";
  }
}

TypeSlot &Inference::variable(const std::string &name, Location at) {
  auto [entry, isNew] = variables.try_emplace(name, TypeSlot{name, at});
  hasLearnt |= isNew;
  return entry->second;
}

const TypeSlot *Inference::findVariable(const std::string &name) const {
  auto found = variables.find(name);
  return found == variables.end() ? nullptr : &found->second;
}

const TypeSlot *Inference::findWith(llvm::StringRef name, unsigned traits) const {
  for (;; name = name.rsplit('.').first) {
    if (const TypeSlot *slot = findVariable(name.str()); slot && slot->has(traits))
      return slot;
    if (!name.contains('.'))
      return nullptr;
  }
}

std::vector<TypeSlot *> Inference::fieldsOf(const std::string &object) {
  std::vector<TypeSlot *> fields;
  for (auto each = variables.lower_bound(object + ".");
       each != variables.end() && each->first.starts_with(object + "."); ++each)
    fields.push_back(&each->second);
  return fields;
}

TypeSlot &Inference::parameter(const std::string &event, const std::string &name, Location at) {
  if (findNamed(parameters[event], name) == nullptr) {
    hasLearnt = true;
    return parameters[event].emplace_back(TypeSlot{name, at});
  }
  return *llvm::find_if(parameters[event], [&](const TypeSlot &each) { return each.name == name; });
}

void Inference::learn(TypeSlot &slot, unsigned traits) {
  hasLearnt |= (traits & ~slot.traits) != 0;
  slot.traits |= traits;
}

void Inference::learn(TypeSlot &slot, const Sort &sort) {
  if (slot.sort.isKnown() || !sort.isKnown())
    return;
  hasLearnt = true;
  slot.sort = sort;
}

void Inference::learn(TypeSlot &slot, const std::set<std::string> &strings) {
  for (const std::string &text : strings)
    if (slot.strings.size() <= TypeSlot::MaxStrings)
      hasLearnt |= slot.strings.insert(text).second;
}

void Inference::giveUp(TypeSlot &slot, const Snippet &loss) { losses.emplace_back(&slot, loss); }

void Inference::admitLosses() {
  for (auto &[slot, loss] : losses)
    if (!slot->has(TypeSlot::Untracked)) {
      learn(*slot, TypeSlot::Untracked);
      slot->loss = std::move(loss);
    }
}

std::vector<const TypeSlot *> Inference::untrackedVariables() const {
  std::vector<const TypeSlot *> found;
  for (const TypeSlot &slot : llvm::make_second_range(variables))
    if (slot.has(TypeSlot::Untracked))
      found.push_back(&slot);
  return found;
}

/// Conditions go first, since whatever they are copied to is a Boolean too.
void Inference::guessOpenSorts() {
  std::vector<TypeSlot *> slots;
  for (TypeSlot &slot : llvm::make_second_range(variables))
    slots.push_back(&slot);
  for (std::deque<TypeSlot> &list : llvm::make_second_range(parameters))
    llvm::append_range(slots, llvm::make_pointer_range(list));
  for (TypeSlot *slot : slots)
    if (slot->has(TypeSlot::Tested))
      learn(*slot, Sort{Sort::Kind::Bool});
  if (!hasLearnt)
    for (TypeSlot *slot : slots)
      learn(*slot, Sort{Sort::Kind::Int});
}

Model Inference::run(Diagnostics &diags, Location file, llvm::function_ref<void(Draft &)> write) {
  constexpr unsigned MaxRounds = 100;
  for (; rounds < MaxRounds; ++rounds) {
    Draft draft;
    hasLearnt = false;
    losses.clear();
    write(draft);
    if (!hasLearnt)
      guessOpenSorts();
    if (!hasLearnt)
      admitLosses();
    if (!hasLearnt)
      return draft.lower(diags);
  }
  diags.report(diag::TooLarge, file, "a type depends on a chain of more than {} variables",
               MaxRounds);
  return {};
}

} // namespace ambit
