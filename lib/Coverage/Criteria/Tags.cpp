// A tag is covered by firing a transition, or exercising a property or invariant, that carries it.
#include "Coverage/Criteria/Instances.h"
#include "Coverage/Criteria/Properties.h"
#include "Semantics/Properties/Exercises.h"

namespace ambit {
namespace {

class TagMonitor final : public Monitor {
public:
  explicit TagMonitor(const CoverageSubject &subject)
      : model(subject.model), properties(subject, /*temptations=*/false),
        tagsOfCase(properties.size()) {
    std::map<std::string, Tag> byName;
    auto add = [&](const std::string &name, Location location) -> Tag & {
      return byName.try_emplace(name, Tag{name, location}).first->second;
    };
    for (TransitionId id : model.transitions.ids())
      for (const std::string &name : model[id].notes->requirements)
        add(name, model[id].location).facts.push_back({FactKind::Fired, id.index});
    for (uint32_t index = 0; index < properties.size(); ++index) {
      const TemporalProperty &property = model[properties.propertyOf(index)];
      for (const std::string &name : property.requirements)
        add(name, property.location).cases.push_back(index);
      hasProperties |= !property.requirements.empty();
    }
    for (const Invariant &invariant : model.invariants)
      for (const std::string &name : invariant.requirements) {
        Tag &tag = add(name, invariant.location);
        FactList facts = factsBearingOn(model, invariant);
        llvm::append_range(tag.facts, facts);
        tag.isAlwaysMet |= facts.empty();
      }
    for (const Tag &tag : llvm::make_second_range(byName)) {
      for (const Fact &fact : tag.facts)
        tagsOfFact[fact].push_back(tags.size());
      for (uint32_t index : tag.cases)
        tagsOfCase[index].push_back(tags.size());
      if (tag.isAlwaysMet)
        alwaysMet.push_back(tags.size());
      tags.push_back(tag);
    }
  }

  uint64_t size() const override { return tags.size(); }
  Requirement describe(uint32_t index) const override {
    return {tags[index].name, tags[index].location};
  }
  Memory observe(Memory memory, const Move &move, Met &met) override {
    llvm::append_range(met, alwaysMet);
    for (const Fact &fact : move.facts)
      if (auto found = tagsOfFact.find({fact.kind, fact.id}); found != tagsOfFact.end())
        llvm::append_range(met, found->second);
    if (!hasProperties)
      return 0;
    llvm::SmallVector<uint32_t> cases;
    memory = properties.observe(memory, move, cases);
    for (uint32_t index : cases)
      llvm::append_range(met, tagsOfCase[index]);
    return memory;
  }
  Reads reads() const override { return hasProperties ? Reads::Run : Reads::Facts; }
  TransitionId focus(uint32_t index) const override {
    auto firings = factsOf(tags[index].facts, FactKind::Fired);
    return firings.empty() ? TransitionId() : firings.begin()->transition();
  }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    for (const Fact &fact : tags[index].facts)
      aims.push_back(fact.kind == FactKind::Fired ? Aim{fact.transition()}
                                                  : Aim{.state = fact.state()});
    for (uint32_t each : tags[index].cases)
      properties.addAims(each, aims);
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    if (tags[index].isAlwaysMet)
      return {};
    Prerequisite any;
    for (const Fact &fact : tags[index].facts)
      any.push_back(fact.kind == FactKind::Fired ? Sign(sign::Fires{fact.transition()})
                                                 : sign::Enters{fact.state()});
    for (uint32_t each : tags[index].cases)
      any.push_back(properties.prerequisites(each).back().front());
    return {any};
  }
  /// A tag that several bodies carry is met by any of them.
  BodyId owner(uint32_t index) const {
    BodyId first = focus(index) ? model[focus(index)].owner : BodyId();
    auto isThere = [&](const Fact &fact) {
      return fact.kind == FactKind::Fired && model[fact.transition()].owner == first;
    };
    return llvm::all_of(tags[index].facts, isThere) ? first : BodyId();
  }

private:
  struct Tag {
    std::string name;
    Location location;
    /// Any of these facts meets it, and so does any of these requirements of `properties`.
    FactList facts;
    std::vector<uint32_t> cases;
    bool isAlwaysMet = false;
  };

  const Model &model;
  PropertyMonitor properties;
  bool hasProperties = false;
  std::vector<Tag> tags;
  std::map<Fact, std::vector<uint32_t>> tagsOfFact;
  std::vector<std::vector<uint32_t>> tagsOfCase;
  std::vector<uint32_t> alwaysMet;
};

} // namespace

MadeRequirements allTags(const CoverageSubject &subject) {
  auto monitor = std::make_unique<TagMonitor>(subject);
  if (monitor->size() == 0)
    return subject.refuse(
        "all-requirements needs transitions with @requirement tags, and this model has none");
  return forEachInstance(subject, std::move(monitor));
}

} // namespace ambit
