// Follows the environment's values through one concrete run, and records what the run's path
// says about them. Of a very long run it records in the end that it relies on every value.
#pragma once

#include "Semantics/Bits.h"
#include "Semantics/Label.h"
#include "Semantics/Symbolic/Term.h"

#include <functional>

namespace ambit {

/// A concrete value, and how it follows from the unknowns. The term is absent if it does not.
struct Traced {
  int64_t value = 0;
  TermId term;
};

/// That two values are the same in the bits of a mask.
struct MaskedEquality {
  Traced subject, reference;
  int64_t mask;

  bool holds() const { return ((subject.value ^ reference.value) & mask) == 0; }
};

/// A fact that a run lacks, but that other values could give it on the very same path.
struct Watch {
  Fact fact;
  /// What gives it. The subject has a term.
  MaskedEquality equality;
  /// Whether that holds.
  TermId truth;
  /// How many constraints the path had by then.
  size_t pathLength;
};

class Trace {
public:
  explicit Trace(Terms &terms) : terms(terms) {}

  /// Starts a run in which the unknowns have these values.
  void begin(const Valuation &values);
  const std::vector<Constraint> &path() const { return constraints; }
  const std::vector<Watch> &watches() const { return watched; }

  /// Scalar number `scalar` of the arguments of an event or of a sensor, in the present step.
  Traced argument(EventId event, uint32_t scalar, Interval values);
  Traced sensor(VariableId variable, uint32_t scalar, Interval values);
  /// If it is set, it answers for those two, given an Input or a Sensor fact. So a model with other
  /// ids and types can read the same unknowns.
  std::function<Traced(Fact owner, uint32_t scalar, Interval values)> redirect;
  /// The same for the scalars that a wide choice has taken in this step, counted on.
  Traced pick(ExprId choice, uint32_t scalar, Interval values);
  /// An unknown that the configuration brings with it. It has the same number in every run.
  Traced stored(uint32_t number, Interval values);
  static UnknownId storedId(uint32_t number);
  /// Makes a field of the first step's configuration follow from the unknowns.
  void bringIn(BitSpan field, Traced traced);

  /// Which values are unknowns. The stimulus gives the others.
  struct Scope {
    bool arguments = true, setSensors = true, unsetSensors = true, picks = true;
  } follows;

  /// Adds the values that make step number `step` of a run take this stimulus.
  static void addValues(Facts stimulus, uint64_t step, Valuation &values);

  /// The term for `a op b`; records whether that has a result.
  TermId combine(Operator op, Traced a, Traced b);
  /// Records that the rest of the run relies on exactly this value.
  void pin(Traced traced);
  void pinComparison(Operator op, Traced a, Traced b);
  /// Records that the run would have had `fact` if the values agreed. Nothing else depends on that,
  /// so watches add to the cases, where constraints multiply them.
  void watch(Fact fact, MaskedEquality equality);
  /// If it is set, only such facts are watched.
  std::function<bool(Fact)> isSought;

  // Which scalars in memory follow from the unknowns.
  TermId termAt(BitAddress address) const;
  void setTerm(BitSpan field, Traced traced);
  void copy(BitAddress to, BitSpan from);
  void forget(BitSpan span);
  void pinAll(BitSpan span);
  /// For values that leave memory and come back, under a `key` of the caller's.
  void save(uint64_t key, BitSpan span);
  void restore(uint64_t key, BitSpan span);

  /// Called when a step loads a configuration, and when it has produced one.
  void enterStep();
  void leaveStep(BitSpan configuration);
  /// Ties the next step to the last one: what was stored stays symbolic, and new unknowns are used.
  void continueRun() { ++stepNumber; }
  /// Whether stored values stay symbolic, for continueRun. Otherwise a step pins them.
  bool spansSteps = false;

  /// The arguments of the outputs, in the order that they were emitted.
  std::vector<Traced> outputs;

  /// With this, a delay that follows from the unknowns is not pinned, but noted in `openDelays`.
  bool opensDelays = false;
  std::vector<Traced> openDelays;
  /// Takes the term off a delay that stays open.
  Interval valuesOfDelay(Traced &delay);

  struct Shadow {
    BitAddress address;
    uint32_t width;
    Traced traced;
  };
  /// What follows from the unknowns in one outcome of a step.
  struct Outcome {
    std::vector<Traced> outputs;
    std::vector<Shadow> stored;
  };
  /// With this, each outcome that has a target is listed, in order, and stored values are not
  /// pinned.
  bool keepsOutcomes = false;
  std::vector<Outcome> outcomes;

private:
  Traced unknown(uint64_t owner, uint32_t scalar, Interval values);
  void pinUnknowns();
  TermId termOf(Traced traced) { return traced.term ? traced.term : terms.constant(traced.value); }

  Terms &terms;
  const Valuation *valuation = nullptr;
  std::vector<Constraint> constraints;
  std::vector<Watch> watched;
  std::vector<Shadow> shadows, brought;
  /// For each step of the run, the shadows in the configuration that it first produced.
  std::vector<std::vector<Shadow>> carried;
  std::map<uint64_t, std::vector<Shadow>> saved;
  uint64_t stepNumber = 0;
  std::vector<Traced> unknowns;
  size_t operations = 0;
  /// Whether all unknowns are pinned, so that nothing more needs to be recorded.
  bool isConcrete = false;
};

} // namespace ambit
