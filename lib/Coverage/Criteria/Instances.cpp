#include "Coverage/Criteria/Instances.h"

#include "Semantics/Modules/Roster.h"

namespace ambit {
namespace {

class InstanceMonitor final : public Monitor {
public:
  InstanceMonitor(std::unique_ptr<Monitor> monitor, Roster roster,
                  llvm::function_ref<BodyId(uint32_t)> ownerOf)
      : inner(std::move(monitor)), roster(std::move(roster)) {
    for (uint32_t index = 0; index < inner->size(); ++index) {
      BodyId owner = ownerOf(index);
      owners.push_back(owner && this->roster[owner].size() > 1 ? owner : BodyId());
      firstCopy.push_back(firstCopy.back() + (owners.back() ? this->roster[owner].size() : 1));
    }
  }

  uint64_t size() const override { return firstCopy.back(); }
  Requirement describe(uint32_t index) const override {
    Requirement requirement = inner->describe(originalOf(index));
    if (const RosterEntry *instance = instanceOf(index))
      requirement.text += ", in " + instance->text;
    return requirement;
  }

  Memory observe(Memory memory, const Move &move, Met &met) override {
    std::map<InstancePathId, FactList> parts;
    InstancePathId actor;
    for (const Fact &fact : move.facts) {
      actor = fact.kind == FactKind::Acting ? InstancePathId(fact.id) : actor;
      if (actor)
        parts[actor].push_back(fact);
    }
    bool isStart = move.isStart;
    for (const auto &[path, facts] : parts) {
      llvm::SmallVector<uint32_t> own;
      memory = inner->observe(
          memory, {.facts = facts, .target = move.target, .isStart = std::exchange(isStart, false)},
          own);
      for (uint32_t original : own)
        if (std::optional<uint32_t> copy = copyFor(original, path))
          met.push_back(*copy);
    }
    return memory;
  }
  Reads reads() const override { return inner->reads(); }

  TransitionId focus(uint32_t index) const override { return inner->focus(originalOf(index)); }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    size_t others = aims.size();
    inner->addAims(originalOf(index), aims);
    if (const RosterEntry *instance = instanceOf(index))
      for (Aim &aim : llvm::drop_begin(aims, others))
        aim.instance = instance->path;
  }
  /// What no instance can do, this one cannot.
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return inner->prerequisites(originalOf(index));
  }

private:
  uint32_t originalOf(uint32_t index) const {
    return llvm::upper_bound(firstCopy, index) - firstCopy.begin() - 1;
  }
  /// Null if the requirement stays single.
  const RosterEntry *instanceOf(uint32_t index) const {
    uint32_t original = originalOf(index);
    return owners[original] ? &roster[owners[original]][index - firstCopy[original]] : nullptr;
  }
  std::optional<uint32_t> copyFor(uint32_t original, InstancePathId path) const {
    if (!owners[original])
      return firstCopy[original];
    for (auto [position, instance] : llvm::enumerate(roster[owners[original]]))
      if (instance.path == path || !instance.path)
        return firstCopy[original] + position;
    return std::nullopt;
  }

  std::unique_ptr<Monitor> inner;
  Roster roster;
  /// Of each requirement of `inner`. The owner is absent if it stays single.
  std::vector<BodyId> owners;
  std::vector<uint32_t> firstCopy = {0};
};

} // namespace

MadeRequirements forEachInstance(const CoverageSubject &subject, std::unique_ptr<Monitor> monitor,
                                 llvm::function_ref<BodyId(uint32_t)> ownerOf) {
  Roster roster = rosterOf(subject.system);
  if (llvm::all_of(roster, [](const auto &instances) { return instances.size() <= 1; }))
    return monitor;
  return std::make_unique<InstanceMonitor>(std::move(monitor), std::move(roster), ownerOf);
}

} // namespace ambit
