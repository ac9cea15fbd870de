// The systems of edited copies of a model, and whether they can use its configurations.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Of what an edit has changed, added or removed, that which may need room in a configuration.
struct ModelEdit {
  bool touchesStates = false;
  bool touchesPoints = false;
  /// A transition that has a delay, before the edit or after it.
  bool touchesTimedTransition = false;
  bool removesTransition = false;
  std::optional<RestartFault> restartFault;
};

class Variants {
public:
  explicit Variants(const TransitionSystem &original);

  struct Variant {
    std::unique_ptr<TransitionSystem> system;
    /// The same words mean the same configuration in the original and in the variant.
    bool sharesLayout = false;
  };
  /// `edited` must outlive the result.
  Variant make(const Model &edited, const ModelEdit &edit) const;
  /// For a model that shares no ids with the original.
  Variant makeUnrelated(const Model &other) const { return build(other, {}, false); }

private:
  Variant build(const Model &edited, const ModelEdit &edit, bool sharesLayout) const;
  bool keepsLayout(const ModelEdit &edit) const;

  const TransitionSystem &original;
  bool hasQueuedEvents;
};

} // namespace ambit
