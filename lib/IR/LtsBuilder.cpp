#include "IR/LtsBuilder.h"

#include <llvm/ADT/SmallString.h>

namespace ambit {

LtsLabel labelOf(const Model &model, const Transition &transition) {
  LtsLabel label{transition.style};
  if (!transition.trigger.empty())
    label.trigger = transition.trigger.front().front().event;
  for (StmtId emit : transition.action)
    label.outputs.push_back(model[emit].event());
  return label;
}

void LtsBuilder::reserve(size_t stateCount, size_t transitionCount) {
  model.states.reserve(model.states.size() + stateCount);
  model.transitions.reserve(model.transitions.size() + transitionCount);
}

StateId LtsBuilder::addState(std::string name, Location location) {
  return model.addState({.name = std::move(name), .parent = RootState, .location = location});
}

StateId LtsBuilder::state(llvm::StringRef name, Location location) {
  StateId &id = states[name];
  if (!id)
    id = addState(name.str(), location);
  return id;
}

EventId LtsBuilder::event(EventKind kind, llvm::StringRef name, Location location,
                          llvm::StringRef port) {
  llvm::SmallString<64> key = {port, llvm::StringRef("\0", 1), name};
  key.push_back(static_cast<char>(kind));
  EventId &id = events[key];
  if (!id)
    id = model.events.add(
        {.name = name.str(), .kind = kind, .port = port.str(), .location = location});
  return id;
}

TransitionId &LtsBuilder::entryOf(StateId source, const LtsLabel &label, StateId target) {
  constexpr uint32_t MaxListed = 16;
  listed.resize(model.states.size());
  listedBefore.resize(model.transitions.size() + 1);
  Listed &own = listed[source];
  for (TransitionId *entry = &own.last; *entry; entry = &listedBefore[*entry])
    if (model[*entry].targets.front() == target && labelOf(model, model[*entry]) == label)
      return *entry;
  if (own.count < MaxListed) {
    ++own.count;
    listedBefore[TransitionId(model.transitions.size())] = std::exchange(own.last, {});
    return own.last;
  }
  llvm::SmallVector<uint32_t> key = {source.index, target.index, label.trigger.index,
                                     static_cast<uint32_t>(label.style)};
  for (EventId output : label.outputs)
    key.push_back(output.index);
  return unlisted[{reinterpret_cast<const char *>(key.data()), key.size_in_bytes()}];
}

TransitionId LtsBuilder::transition(StateId source, const LtsLabel &label, StateId target,
                                    Location location) {
  TransitionId &id = entryOf(source, label, target);
  if (id)
    return id;
  Transition added{
      .source = source, .targets = {target}, .style = label.style, .location = location};
  if (label.trigger) {
    triggers.resize(model.events.size());
    if (triggers[label.trigger].empty())
      triggers[label.trigger] = {{EventPattern{label.trigger}}};
    added.trigger = triggers[label.trigger];
  }
  for (EventId output : label.outputs)
    added.action.push_back(
        model.stmts.add({.kind = StmtKind::Emit, .subject = output.index, .location = location}));
  return id = model.transitions.add(std::move(added));
}

} // namespace ambit
