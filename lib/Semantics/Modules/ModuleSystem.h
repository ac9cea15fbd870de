// What a closed system and one with a border have in common: how a configuration looks.
#pragma once

#include "Semantics/Modules/Scheduler.h"

namespace ambit {

class ModuleSystem : public TransitionSystem,
                     protected Inspector,
                     protected Projector,
                     protected Timing,
                     protected ModuleInspector {
public:
  std::vector<StateId> activeStates(Config config) const final;
  std::vector<std::pair<InstancePathId, StateId>> instances(Config config) const final;
  std::vector<std::string> stateNames(Config config) const final;
  std::vector<VariableValue> variables(Config config) const final;
  bool isFinal(Config config) const final;
  std::optional<int64_t> nextDeadline(Config config) const final;
  int64_t quietTime(Config config) const final;
  void addWaitingHeads(Config config, std::vector<WaitingHead> &heads) const final;
  std::vector<std::string> queueTexts(Config config) const final;
  /// Keeps the chosen instances, whatever `components` are.
  std::string project(Config config, llvm::ArrayRef<StateId> components) const final;
  FactList project(Facts step, llvm::ArrayRef<StateId> components) const final;
  /// An invariant must hold in every instance of its body; any other condition, in some instance.
  Evaluation evaluate(ExprId condition, Config config) final;
  void inspect(Config config, llvm::function_ref<void(Machine &, BodyId)> visit,
               Trace *trace) final;
  Work work() const override { return scheduler.work(); }

protected:
  ModuleSystem(const Model &model, SystemOptions options, Side side);

  virtual World worldOf(Config config) const = 0;
  /// The waits that are worth trying.
  llvm::SmallVector<int64_t, 2> waitsIn(const World &world) const;
  /// Notes a gap if one of the steps from `first` on could do more between the ticks.
  void checkTimeOrders(Config config, const Steps &steps, size_t first);
  LabelId labelOf(Facts facts, const Fault *fault);

  Scheduler scheduler;
  InstanceRunner &runner;
  WorldStore &store;
  const Harness &harness;

private:
  struct Shown {
    uint32_t index;
    InstancePathId path;
    Part part;
    /// Goes before the names of its states, variables and points.
    std::string prefix;
  };
  /// Leaves out the tester's instances, and with `onlyChosen` all but the chosen ones.
  std::vector<Shown> shownIn(Config config, bool onlyChosen = false) const;
  void addStateName(const Shown &instance, std::vector<std::string> &texts) const;
  void addQueueTexts(const Shown &instance, std::vector<std::string> &texts) const;
  bool isAbout(ExprId condition, BodyId body) const;

  IdVector<BodyId, uint8_t> hasTransitions;
};

std::unique_ptr<TransitionSystem> makeClosedSystem(const Model &model, SystemOptions options);
std::unique_ptr<TransitionSystem> makeBorderSystem(const Model &model, SystemOptions options);

} // namespace ambit
