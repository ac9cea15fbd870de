#include "Check/PropertySearch.h"

#include "Check/CheckGoals.h"
#include "Coverage/Criteria/EventSources.h"
#include "Semantics/Machine.h"

namespace ambit {
namespace {

void aimAtEvents(const Model &model, const Occurrence &occurrence,
                 const std::vector<Aim::Condition> &conditions, std::vector<Aim> &aims) {
  for (const EventPattern &pattern : occurrence.events)
    for (TransitionId id : transitionsBringing(model, pattern.event))
      aims.push_back({.transition = id, .conditions = conditions});
}

/// Violation and Suspense.
class WatchMonitor final : public ConditionMonitor {
public:
  explicit WatchMonitor(TransitionSystem &system, const PropertyWatch &watch)
      : ConditionMonitor(system, {{watch.isIntact, false}, {watch.isPending, true}}),
        model(system.model()), watch(watch) {}

  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    const TemporalProperty &property = model[watch.property];
    if (index == PropertySearch::Violation && property.kind == TemporalProperty::Kind::Never)
      aimAtEvents(model, property.subject, {{watch.isPending}}, aims);
    else if (index == PropertySearch::Violation && watch.clock)
      aims.push_back({.conditions = {{watch.isPending}}, .level = Aim::Level{watch.clock, 0, 0}});
    aimAtEvents(model, property.trigger, {}, aims);
  }
  /// The reasons against the step say more than those against its target.
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    if (index == PropertySearch::Violation)
      return {{sign::Reports{{FactKind::Breached}}}};
    return ConditionMonitor::prerequisites(index);
  }

private:
  const Model &model;
  const PropertyWatch &watch;
};

class TriggerMonitor final : public Monitor {
public:
  TriggerMonitor(const Model &model, PropertyId property, llvm::ArrayRef<Mention> mentions)
      : model(model), property(model[property]) {
    for (uint32_t index = 0; index < mentions.size(); ++index)
      if (mentions[index].property == property && mentions[index].role == EventRole::Trigger)
        triggers.push_back(index);
  }

  uint64_t size() const override { return 1; }
  Requirement describe(uint32_t) const override { return {"a trigger", property.location}; }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (const Fact &fact : factsOf(move.facts, FactKind::Occurred))
      if (llvm::is_contained(triggers, fact.id))
        met.push_back(0);
    return 0;
  }
  Reads reads() const override { return Reads::Facts; }
  void addAims(uint32_t, std::vector<Aim> &aims) const override {
    aimAtEvents(model, property.trigger, {}, aims);
  }
  std::vector<Prerequisite> prerequisites(uint32_t) const override {
    Prerequisite any;
    for (uint32_t trigger : triggers)
      any.emplace_back(sign::Reports{{FactKind::Occurred, trigger}});
    return {any};
  }

private:
  const Model &model;
  const TemporalProperty &property;
  std::vector<uint32_t> triggers;
};

SystemOptions watching(SystemOptions options, const PropertyWatch &watch) {
  // Steps that differ only in whether the trigger occurs must stay apart.
  options.probes = {.properties = true};
  options.watch = watch;
  return options;
}

llvm::BitVector setOfGoals(llvm::ArrayRef<PropertySearch::Goal> goals) {
  llvm::BitVector wanted(PropertySearch::Goals);
  for (PropertySearch::Goal goal : goals)
    wanted.set(goal);
  return wanted;
}

} // namespace

PropertySearch::PropertySearch(const Graph &given, PropertyId property,
                               std::optional<int64_t> bound, llvm::ArrayRef<Goal> wanted,
                               const SearchOptions &options)
    : original(given.system()), model(given.model()), watch(addWatch(model, property, bound)),
      system(makeSystem(model, watching(original.options(), watch))),
      graph(*system, given.budget()), mentions(mentionsOf(model)),
      conditions(std::make_unique<WatchMonitor>(*system, watch)),
      triggers(std::make_unique<TriggerMonitor>(model, property, mentions)),
      portfolio(graph, {conditions.get(), triggers.get()}, anyRun, setOfGoals(wanted), options,
                Portfolio::Use::Deciding) {}

bool PropertySearch::answers(Facts step) const {
  return llvm::any_of(factsOf(step, FactKind::Occurred), [&](const Fact &fact) {
    return mentions[fact.id].role == EventRole::Subject;
  });
}

int64_t PropertySearch::breachIn(Config config) const {
  int64_t breach = PropertyWatch::Intact;
  system->inspect(config, [&](Machine &machine, BodyId) {
    breach = *machine.valueOf(model[watch.isIntact].operands.front());
  });
  return breach;
}

Run PropertySearch::unwatched(const Run &run) const {
  Run result(original.words());
  for (size_t step = 0; step < run.size(); ++step)
    result.addCopy(run.facts(step), unwatched(run.target(step)));
  return result;
}

} // namespace ambit
