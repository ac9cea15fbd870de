// Deterministic Mealy machines that answer every input in every state.
#pragma once

#include "Support/Budget.h"
#include "Support/Id.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit::mealy {

using State = Id<struct MealyStateTag>;
using Input = Id<struct MealyInputTag>;
using Output = Id<struct MealyOutputTag>;
using Sequence = std::vector<Input>;

inline constexpr State Initial(0);

class Machine {
public:
  struct Transition {
    State target;
    Output output;
  };

  explicit Machine(uint32_t inputCount) : inputCount(inputCount) {}

  /// Transitions come in the order of their sources, and then of their inputs.
  void add(Transition transition) { transitions.push_back(transition); }

  IdRange<State> states() const {
    return {0, static_cast<uint32_t>(transitions.size() / inputCount)};
  }
  IdRange<Input> inputs() const { return {0, inputCount}; }
  size_t indexOf(State state, Input input) const {
    return size_t{state.index} * inputCount + input.index;
  }
  const Transition &step(State state, Input input) const {
    return transitions[indexOf(state, input)];
  }
  /// The shortest prefix that the two states answer differently. Empty if there is none.
  llvm::ArrayRef<Input> separatingPrefix(State a, State b, llvm::ArrayRef<Input> sequence) const;

private:
  uint32_t inputCount;
  std::vector<Transition> transitions;
};

/// Of a minimal machine. `Separations` has an entry for each pair of them.
inline constexpr uint32_t MaxStates = 4096;

/// Merges equivalent states, and numbers the rest breadth-first. Absent if more than MaxStates
/// remain, or if the budget runs out.
std::optional<Machine> minimise(const Machine &machine, const Budget &budget);

/// For each two states of a minimal machine, the shortest inputs that they answer differently.
class Separations {
public:
  /// Absent if the budget runs out.
  static std::optional<Separations> of(const Machine &machine, const Budget &budget);

  /// 0 for a state and itself.
  uint32_t length(State a, State b) const { return lengths[indexOf(a, b)]; }
  Sequence shortest(State a, State b) const;

private:
  explicit Separations(const Machine &machine)
      : machine(machine), stateCount(machine.states().size()), lengths(stateCount * stateCount) {}

  bool findLengths(const Budget &budget);
  size_t indexOf(State a, State b) const { return a.index * stateCount + b.index; }

  const Machine &machine;
  size_t stateCount;
  std::vector<uint16_t> lengths;
};

} // namespace ambit::mealy
