// What a configuration holds, in the model's own terms. Each TransitionSystem comes with these.
#pragma once

#include "IR/Harness.h"
#include "IR/Model.h"
#include "Semantics/Steps.h"

namespace ambit {

struct VariableValue {
  std::string name;
  TypeId type;
  std::vector<int64_t> scalars;
};

class Inspector {
public:
  /// The basic states that are active, in document order.
  virtual std::vector<StateId> activeStates(Config config) const = 0;
  /// The names by which a suite refers to them.
  virtual std::vector<std::string> stateNames(Config config) const = 0;
  virtual std::vector<VariableValue> variables(Config) const { return {}; }
  /// Whether the model may properly end here.
  virtual bool isFinal(Config config) const = 0;
  /// How many opaque values outputs have shown.
  virtual int64_t shownValues(Config) const { return 0; }

protected:
  ~Inspector() = default;
};

/// The first entry of a queue that nothing but a step of the model can take out.
struct WaitingHead {
  /// Tells the queue from the model's other ones.
  int64_t queue;
  InstancePathId path;
  PointId point;
  EventId interaction;
};

/// What only a system of modules has. Other models have none of it.
class ModuleInspector {
public:
  virtual ~ModuleInspector() = default;

  /// The path and the state of each, in the order that TransitionSystem::inspect visits them.
  virtual std::vector<std::pair<InstancePathId, StateId>> instances(Config) const { return {}; }
  virtual void addWaitingHeads(Config, std::vector<WaitingHead> &) const {}
  /// What the queues hold, as in `Link.N=[ack, data]`.
  virtual std::vector<std::string> queueTexts(Config) const { return {}; }
  /// Whether they differ only in the state of the modules that play the tester.
  virtual bool differOnlyInTester(Config, Config) const { return false; }
};

} // namespace ambit
