#include "Semantics/Statechart/PackedQueue.h"

#include "Support/SortUnique.h"

namespace ambit {

PackedQueue::PackedQueue(Machine &machine, llvm::ArrayRef<EventId> events, unsigned capacity,
                         unsigned extraBits)
    : possible(events), slots(events.empty() ? 0 : capacity),
      eventBits(std::bit_width(machine.model.events.size())), extraBits(extraBits) {
  sortUnique(possible);
  uint32_t argumentBits = 0;
  for (EventId event : events)
    argumentBits = std::max(argumentBits, machine.layout.argumentSize(event));
  entryBits = eventBits + extraBits + argumentBits;
  start = machine.reserved.take(slots * entryBits).address;
}

void PackedQueue::insert(Machine &machine, unsigned position, Signal signal) const {
  for (unsigned last = size(machine.memory()); last > position; --last)
    machine.copy(entry(last).address, entry(last - 1));
  machine.clear(entry(position));
  machine.write(eventField(position), signal.event.index + 1);
  machine.copy(extra(position).end(),
               {signal.arguments, machine.layout.argumentSize(signal.event)});
}

Signal PackedQueue::peek(Machine &machine, unsigned position) const {
  EventId event = eventAt(machine.memory(), position);
  BitSpan arguments = machine.takeScratch(machine.layout.argumentSize(event));
  machine.copy(arguments.address, {extra(position).end(), arguments.size});
  return {event, arguments.address};
}

void PackedQueue::erase(Machine &machine, unsigned position) const {
  unsigned last = size(machine.memory()) - 1;
  machine.copy(entry(position).address, {entry(position).end(), (last - position) * entryBits});
  machine.clear(entry(last));
}

} // namespace ambit
