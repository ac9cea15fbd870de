// Follows all properties along a run, from its facts alone.
#pragma once

#include "Semantics/Machine.h"

namespace ambit {

/// Triggers that are alike, and whose property has yet to be settled.
struct Obligation {
  /// The position of their Mention.
  uint32_t trigger = 0;
  /// The scalars of the arguments that other guards read.
  std::vector<int64_t> arguments;
  /// The milliseconds since the first and the last of them, if the property has a bound.
  int64_t oldest = 0, newest = 0;

  size_t hash() const;
  bool operator==(const Obligation &) const = default;
};

using Obligations = std::vector<Obligation>;

class PropertyTracker final : Host {
public:
  enum class Outcome {
    /// What was expected has come, however late, or a `never` has been released or run its time.
    Settled,
    Violated
  };
  using Visitor = llvm::function_ref<void(uint32_t trigger, Outcome)>;

  explicit PropertyTracker(const Model &model);

  /// Takes in the next step of a run, which begins without obligations.
  void advance(Obligations &obligations, Facts step, Visitor visit);
  const TemporalProperty &propertyOf(uint32_t mention) const {
    return model[mentions[mention].property];
  }

  const std::vector<Mention> mentions;

private:
  void elapse(Obligations &obligations, int64_t milliseconds, Visitor visit) const;
  void begin(Obligations &obligations, uint32_t trigger, Facts seen, Visitor visit) const;
  /// Whether a correlated guard holds for this obligation.
  bool concerns(const Obligation &obligation, uint32_t mention, Facts step, Facts seen);
  bool isActive(StateId state, bool) const override { return llvm::is_contained(active, state); }

  const Model &model;
  IdVector<PropertyId, std::optional<int64_t>> bounds;
  /// Only if there are correlated guards.
  std::optional<Machine> machine;
  std::vector<CodeId> guards;
  std::vector<StateId> active;
};

} // namespace ambit
