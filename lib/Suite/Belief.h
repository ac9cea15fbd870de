// The configurations that an implementation may be in, given all that has been seen of it.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Outputs are ordered only within a port, so this is the same for all orders that mean the same.
FactList orderedByPort(const Model &model, Facts outputs);

/// Whether two sequences of Output facts could be the same reply.
bool mayBeSameReply(const Model &model, Facts a, Facts b);

class Belief {
public:
  /// One way that the model may answer.
  struct Response {
    FactList outputs;
    PackedConfig target;
  };

  /// `system` must have no probes.
  explicit Belief(TransitionSystem &system) : system(&system), steps(system.words()) {}

  // Each gives every way to answer, from any of the configurations. The `conditions` of an LTS are
  // known to hold; others may. Nothing changes until keep() is called.
  std::vector<Response> reset(llvm::ArrayRef<EventId> conditions = {});
  std::vector<Response> respond(Facts stimulus, llvm::ArrayRef<EventId> conditions = {});

  /// Goes on from the responses that were not ruled out.
  void keep(llvm::ArrayRef<Response> responses);
  /// Takes an LTS's condition wherever it leads somewhere.
  void establish(EventId condition);

  llvm::ArrayRef<PackedConfig> configs() const { return current; }
  /// Whether possibilities have been dropped, for their number or because the model faults. No
  /// reply can be called wrong until the next reset.
  bool hasLostTrack() const { return lostTrack; }
  /// The sensors that the last responses read.
  const std::set<VariableId> &sensorsRead() const { return sensed; }

private:
  /// Follows `steps` to the ends of their replies.
  std::vector<Response> complete(llvm::ArrayRef<EventId> conditions);

  TransitionSystem *system;
  /// Those that the last stimulus allows.
  Steps steps;
  std::vector<PackedConfig> current;
  std::set<VariableId> sensed;
  bool lostTrack = false;
};

} // namespace ambit
