// Criteria with one requirement for each element of the model.
#include "Coverage/Criteria/Instances.h"

namespace ambit {
namespace {

class StateMonitor final : public Monitor {
public:
  explicit StateMonitor(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer), indexOf(model.states.size()) {
    for (StateId id : model.states.ids())
      if (model[id].parent && !model[id].isHistory() && !model[id].isOutside) {
        indexOf[id] = states.size();
        states.push_back(id);
      }
  }

  uint64_t size() const override { return states.size(); }
  Requirement describe(uint32_t index) const override {
    return {"state " + printer.text(states[index]), model[states[index]].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (const Fact &entered : factsOf(move.facts, FactKind::Entered))
      if (!model[entered.state()].isOutside)
        met.push_back(indexOf[entered.state()]);
    return 0;
  }
  Reads reads() const override { return Reads::Facts; }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    aims.push_back({.state = states[index]});
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return {{sign::Enters{states[index]}}};
  }
  BodyId owner(uint32_t index) const {
    for (BodyId body : model.bodies.ids())
      if (llvm::is_contained({states[index], model[states[index]].parent}, model[body].state))
        return body;
    return {};
  }

private:
  const Model &model;
  const Printer &printer;
  std::vector<StateId> states;
  IdVector<StateId, uint32_t> indexOf;
};

class TransitionMonitor final : public Monitor {
public:
  explicit TransitionMonitor(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer) {}

  uint64_t size() const override { return model.transitions.size(); }
  Requirement describe(uint32_t index) const override {
    return {"transition " + printer.describe(focus(index)), model[focus(index)].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (const Fact &fired : factsOf(move.facts, FactKind::Fired))
      met.push_back(fired.id);
    return 0;
  }
  Reads reads() const override { return Reads::Facts; }
  TransitionId focus(uint32_t index) const override { return TransitionId(index); }

private:
  const Model &model;
  const Printer &printer;
};

} // namespace

MadeRequirements allStates(const CoverageSubject &subject) {
  return forEachInstance(subject, std::make_unique<StateMonitor>(subject));
}

MadeRequirements allTransitions(const CoverageSubject &subject) {
  return forEachInstance(subject, std::make_unique<TransitionMonitor>(subject));
}

} // namespace ambit
