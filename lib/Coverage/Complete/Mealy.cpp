#include "Coverage/Complete/Mealy.h"

#include "Coverage/WorkMeter.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit::mealy {
namespace {

/// A partition of the states.
struct Blocks {
  /// Keeps two states together only if they have the same key.
  void split(llvm::function_ref<uint32_t(State)> keyOf) {
    llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> parts;
    for (State state : of.ids())
      of[state] = parts.try_emplace({of[state], keyOf(state)}, parts.size()).first->second;
    count = parts.size();
  }

  IdVector<State, uint32_t> of;
  uint32_t count = 1;
};

Machine quotient(const Machine &machine, const Blocks &blocks) {
  Machine merged(machine.inputs().size());
  std::vector<State> stateOfBlock(blocks.count);
  BreadthFirst<State, Unfiltered> representatives;
  stateOfBlock[blocks.of[Initial]] = Initial;
  for (representatives.reach(Initial); std::optional<State> source = representatives.next();)
    for (Input input : machine.inputs()) {
      auto [target, output] = machine.step(*source, input);
      State &state = stateOfBlock[blocks.of[target]];
      if (!state) {
        state = State(representatives.reached().size());
        representatives.reach(target);
      }
      merged.add({state, output});
    }
  return merged;
}

/// The first input that the two answer differently, if there is one.
Input separatingInput(const Machine &machine, State a, State b) {
  for (Input input : machine.inputs())
    if (machine.step(a, input).output != machine.step(b, input).output)
      return input;
  return {};
}

} // namespace

llvm::ArrayRef<Input> Machine::separatingPrefix(State a, State b,
                                                llvm::ArrayRef<Input> sequence) const {
  for (size_t at = 0; at < sequence.size() && a != b; ++at) {
    Transition ofA = step(a, sequence[at]), ofB = step(b, sequence[at]);
    if (ofA.output != ofB.output)
      return sequence.take_front(at + 1);
    a = ofA.target;
    b = ofB.target;
  }
  return {};
}

std::optional<Machine> minimise(const Machine &machine, const Budget &budget) {
  Blocks blocks{IdVector<State, uint32_t>(machine.states().size())};
  WorkMeter meter(budget);
  for (Input input : machine.inputs())
    blocks.split([&](State state) { return machine.step(state, input).output.index; });
  for (uint32_t before = 0; std::exchange(before, blocks.count) != blocks.count;)
    for (Input input : machine.inputs()) {
      IdVector<State, uint32_t> earlier = blocks.of;
      blocks.split([&](State state) { return earlier[machine.step(state, input).target]; });
      meter.add(machine.states().size());
      if (blocks.count > MaxStates || meter.mustStop())
        return std::nullopt;
    }
  return quotient(machine, blocks);
}

std::optional<Separations> Separations::of(const Machine &machine, const Budget &budget) {
  Separations separations(machine);
  return separations.findLengths(budget) ? std::optional(std::move(separations)) : std::nullopt;
}

bool Separations::findLengths(const Budget &budget) {
  WorkMeter meter(budget);
  // Backwards from the pairs that one input separates.
  BreadthFirst<std::pair<State, State>, Unfiltered> pairs;
  auto reach = [&](State a, State b, uint32_t steps) {
    if (length(a, b) != 0)
      return;
    lengths[indexOf(a, b)] = lengths[indexOf(b, a)] = steps;
    pairs.reach({a, b});
  };
  std::vector<std::vector<State>> sources(stateCount * machine.inputs().size());
  for (State a : machine.states()) {
    meter.add(sources.size());
    if (meter.mustStop())
      return false;
    for (Input input : machine.inputs())
      sources[machine.indexOf(machine.step(a, input).target, input)].push_back(a);
    for (State b : IdRange<State>{0, a.index})
      if (separatingInput(machine, a, b))
        reach(a, b, 1);
  }
  while (std::optional<std::pair<State, State>> pair = pairs.next()) {
    if (meter.mustStop())
      return false;
    auto [a, b] = *pair;
    for (Input input : machine.inputs())
      for (State beforeA : sources[machine.indexOf(a, input)]) {
        meter.add(sources[machine.indexOf(b, input)].size());
        for (State beforeB : sources[machine.indexOf(b, input)])
          reach(beforeA, beforeB, length(a, b) + 1);
      }
    meter.add(machine.inputs().size());
  }
  return true;
}

Sequence Separations::shortest(State a, State b) const {
  Sequence sequence;
  while (length(a, b) > 1)
    for (Input input : machine.inputs()) {
      State afterA = machine.step(a, input).target, afterB = machine.step(b, input).target;
      if (length(afterA, afterB) == length(a, b) - 1) {
        sequence.push_back(input);
        a = afterA;
        b = afterB;
        break;
      }
    }
  sequence.push_back(separatingInput(machine, a, b));
  return sequence;
}

} // namespace ambit::mealy
