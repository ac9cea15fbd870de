#include "IR/LtsBuilder.h"

#include "Support/Format.h"

namespace ambit {

LtsLabel labelOf(const Model &model, const Transition &transition) {
  LtsLabel label{transition.style};
  if (!transition.trigger.empty())
    label.trigger = transition.trigger.front().front().event;
  for (StmtId emit : transition.action)
    label.outputs.push_back(model[emit].event());
  return label;
}

StateId LtsBuilder::state(llvm::StringRef name, Location location) {
  StateId &id = states[name];
  if (!id)
    id = model.addState({.name = name.str(), .parent = RootState, .location = location});
  return id;
}

EventId LtsBuilder::event(EventKind kind, llvm::StringRef name, Location location,
                          llvm::StringRef port) {
  EventId &id = events[fmt::format("{} {} {}{}", static_cast<int>(kind), port.size(), port, name)];
  if (!id)
    id = model.events.add(
        {.name = name.str(), .kind = kind, .port = port.str(), .location = location});
  return id;
}

TransitionId LtsBuilder::transition(StateId source, const LtsLabel &label, StateId target,
                                    Location location) {
  llvm::SmallVector<uint32_t> key = {source.index, target.index, label.trigger.index,
                                     static_cast<uint32_t>(label.style)};
  for (EventId output : label.outputs)
    key.push_back(output.index);
  TransitionId &id = transitions[{reinterpret_cast<const char *>(key.data()), key.size_in_bytes()}];
  if (id)
    return id;
  Transition added{
      .source = source, .targets = {target}, .style = label.style, .location = location};
  if (label.trigger)
    added.trigger = {{EventPattern{label.trigger}}};
  for (EventId output : label.outputs)
    added.action.push_back(
        model.stmts.add({.kind = StmtKind::Emit, .subject = output.index, .location = location}));
  return id = model.transitions.add(std::move(added));
}

} // namespace ambit
