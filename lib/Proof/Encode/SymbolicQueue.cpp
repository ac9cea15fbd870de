#include "Proof/Encode/SymbolicQueue.h"

#include "Proof/Encode/CodeEncoder.h"
#include "Semantics/Statechart/ChartRunner.h"

#include <fmt/format.h>

namespace ambit {

SymbolicQueue::SymbolicQueue(SymbolicStore &store, const Machine &machine,
                             const PackedQueue &packed, const std::string &name, bool isTimed)
    : store(store), formulas(store.formulas), isTimed(isTimed), events(packed.events()),
      unused(FirstArgument, Never) {
  for (EventId event : events) {
    for (const Field &parameter : store.model[event].parameters)
      unused.append(store.initialValue(parameter.type));
    columns.push_back(unused.size());
  }
  while (entries.size() < packed.capacity() && !store.isExhausted())
    addEntry(machine, packed, name);
}

void SymbolicQueue::addEntry(const Machine &machine, const PackedQueue &packed,
                             const std::string &queue) {
  const Model &model = store.model;
  unsigned position = entries.size();
  entries.emplace_back(store.cells.size());
  std::string name = fmt::format("{}[{}]", queue, position);
  auto eventIn = [=](Config config) { return packed.eventAt(config, position); };
  auto add = [&](std::string_view field, int64_t high, std::function<int64_t(Config)> read) {
    std::string whole = fmt::format("{}.{}", name, field);
    store.addPart(whole, {0, high},
                  {.name = whole, .read = std::move(read), .isTimer = field == "time"});
  };
  BitSpan extra = packed.extra(position);
  ChartPlan::SentFields fields = store.relation.runner->plan.sentFields(position);
  add("used", 1, [=](Config config) { return static_cast<bool>(eventIn(config)); });
  add("event", events.size() - 1, [eventIn, all = events](Config config) {
    return eventIn(config) ? llvm::find(all, eventIn(config)) - all.begin() : 0;
  });
  add("time", isTimed ? INT32_MAX : 0, [bits = fields.timeLeft](Config config) {
    return readBits(config, bits.address, bits.size);
  });
  add("tag", isTimed ? model.strings.size() - 1 : 0,
      [bits = fields.tag](Config config) { return readBits(config, bits.address, bits.size); });
  for (EventId event : events) {
    BitAddress address = extra.end();
    for (const Field &parameter : model[event].parameters) {
      std::string whole = fmt::format("{}.{}.{}", name, model[event].name, parameter.name);
      for (StepRelation::Part &part : scalarPartsOf(machine, whole, parameter.type, address)) {
        part.read = [=, own = part.read, first = valuesOf(model, part.type).initial()](
                        Config config) { return eventIn(config) == event ? own(config) : first; };
        store.addScalarPart(fmt::format("{} {}", name, store.cells.size() - entries.back().index),
                            part);
      }
      address += machine.layout.size(parameter.type);
    }
  }
}

FormulaId SymbolicQueue::has(FormulaId position) {
  FormulaId found = Never;
  for (unsigned at = 0; at < capacity(); ++at)
    found = formulas.choice(formulas.equal(position, at), cell(at, IsUsed), found);
  return found;
}

FormulaId SymbolicQueue::isDue() {
  SymbolicValue first = entry(0);
  return formulas.both(first[IsUsed], formulas.equal(first[TimeLeft], Never));
}

FormulaId SymbolicQueue::isLegal() {
  FormulaList rules;
  for (unsigned at = 0; at < capacity(); ++at) {
    FormulaId follows = at == 0 ? Always : cell(at - 1, IsUsed);
    if (isTimed)
      follows = formulas.both(
          follows, formulas.atMost(at == 0 ? Always : cell(at - 1, TimeLeft), cell(at, TimeLeft)));
    rules.push_back(formulas.implies(cell(at, IsUsed), follows));
  }
  return formulas.all(rules);
}

FormulaId SymbolicQueue::allowsWait(FormulaId wait) {
  SymbolicValue first = entry(0);
  return formulas.implies(first[IsUsed], formulas.atMost(wait, first[TimeLeft]));
}

void SymbolicQueue::overwrite(unsigned position, FormulaId condition, const SymbolicValue &with) {
  for (auto [column, value] : llvm::enumerate(with))
    cell(position, column) = formulas.choice(condition, value, cell(position, column));
}

void SymbolicQueue::insert(EventId event, const SymbolicValue &arguments, FormulaId delay,
                           uint32_t tag) {
  store.passBoundIf(capacity() == 0 ? Always : cell(capacity() - 1, IsUsed));
  size_t which = llvm::find(events, event) - events.begin();
  SymbolicValue added = unused;
  llvm::copy(SymbolicValue{Always, formulas.number(which), delay, formulas.number(tag)},
             added.begin());
  llvm::copy(arguments, added.begin() + columns[which]);
  auto givesWay = [&](unsigned at) {
    return formulas.implies(cell(at, IsUsed), formulas.less(delay, cell(at, TimeLeft)));
  };
  for (unsigned at = capacity(); at-- > 0;) {
    overwrite(at, givesWay(at), added);
    if (at > 0)
      overwrite(at, givesWay(at - 1), entry(at - 1));
  }
}

std::vector<SymbolicSignal> SymbolicQueue::peek(FormulaId position) {
  SymbolicValue found = entry(0);
  for (unsigned at = 1; at < capacity(); ++at)
    for (auto [column, value] : llvm::enumerate(found))
      value = formulas.choice(formulas.equal(position, at), cell(at, column), value);
  std::vector<SymbolicSignal> signals;
  for (auto [which, event] : llvm::enumerate(events))
    signals.push_back({formulas.equal(found[Which], which),
                       event,
                       {found.begin() + columns[which], found.begin() + columns[which + 1]}});
  return signals;
}

void SymbolicQueue::erase(FormulaId position) {
  for (unsigned at = 0; at < capacity(); ++at)
    overwrite(at, formulas.atMost(position, formulas.number(at)), entry(at + 1));
}

void SymbolicQueue::cancel(uint32_t tag) {
  for (unsigned at = capacity(); at-- > 0;)
    store.when(formulas.both(cell(at, IsUsed), formulas.equal(cell(at, Tag), tag)),
               [&] { erase(formulas.number(at)); });
}

void SymbolicQueue::passTime(FormulaId wait) {
  for (unsigned at = 0; at < capacity(); ++at) {
    FormulaId left =
        formulas.narrowed(formulas.difference(cell(at, TimeLeft), wait), {0, INT32_MAX});
    cell(at, TimeLeft) = formulas.choice(cell(at, IsUsed), left, Never);
  }
}

void SymbolicQueue::clear() {
  for (CellId first : entries)
    store.write(first, unused);
}

} // namespace ambit
