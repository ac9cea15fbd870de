// Data-flow criteria. Each variable carries a tag that tells where its value came from, and each
// use meets the requirements in that tag.
#include "Coverage/Criteria/FlowSites.h"
#include "Coverage/Criterion.h"
#include "Coverage/Memories.h"
#include "Semantics/StepOrder.h"
#include "Support/SortUnique.h"

namespace ambit {
namespace {

constexpr size_t MaxChains = 1'000'000;

struct Definition {
  VariableId variable;
  SiteId site;

  size_t hash() const { return size_t{variable.index} << 32 | site.index; }
  friend auto operator<=>(const Definition &, const Definition &) = default;
};

/// The definition that a use reads, then those that went into it: for a serial chain one after
/// another, and for a parallel one side by side.
using Chain = std::vector<Definition>;

struct Flow {
  Chain chain;
  /// Absent where any use will do.
  SiteId use;
  /// Whether it is the false outcome of a predicate that is required.
  bool refused = false;

  friend auto operator<=>(const Flow &, const Flow &) = default;
};

class FlowMonitor final : public Monitor {
public:
  FlowMonitor(const CoverageSubject &subject, FlowGoal goal)
      : model(subject.model), sources(subject.diags.sources), sites(model), goal(goal),
        levels(goal >= FlowGoal::SerialChains ? subject.options.levels : 1) {
    for (SiteId use : sites.ids())
      for (VariableId variable : sites[use].uses) {
        for (SiteId site : sites.reaching(use, variable))
          require({{variable, site}}, use);
        if (hasTooMany)
          return;
      }
    dropRepeats();
    for (const Flow &flow : flows)
      for (size_t start = 0; start < (goal == FlowGoal::SerialChains ? flow.chain.size() : 1);
           ++start)
        for (size_t end = start + 1; end <= flow.chain.size(); ++end)
          useful.emplace(flow.chain.begin() + start, flow.chain.begin() + end);
    for (const Flow &flow : flows)
      for (const Definition &definition : flow.chain)
        useful.insert({definition});
  }

  uint64_t size() const override { return flows.size(); }

  Requirement describe(uint32_t index) const override {
    const Flow &flow = flows[index];
    std::vector<std::string> parts;
    for (const Definition &definition : llvm::reverse(flow.chain))
      parts.push_back(
          fmt::format("{} from {}", model[definition.variable].name, place(definition.site)));
    std::string result = parts.back();
    parts.pop_back();
    if (!parts.empty())
      result = fmt::format("{} into {}",
                           fmt::join(parts, goal == FlowGoal::SerialChains ? " into " : " and "),
                           result);
    if (!flow.use)
      return {result + ", used anywhere", sites[flow.chain.front().site].location};
    bool hasOutcome = goal == FlowGoal::Uses && sites[flow.use].isPredicate;
    return {fmt::format("{}, used at {}{}", result, place(flow.use),
                        !hasOutcome    ? ""
                        : flow.refused ? " (false)"
                                       : " (true)"),
            sites[flow.use].location};
  }

  TransitionId focus(uint32_t index) const override {
    SiteId use = flows[index].use;
    return use && sites[use].kind == Site::Kind::Guard ? TransitionId(sites[use].subject)
                                                       : TransitionId();
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return flows[index].refused ? std::vector<Prerequisite>() : Monitor::prerequisites(index);
  }

  Memory observe(Memory memory, const Move &move, Met &met) override {
    ByActor<Tags> all(memories[memory]);
    auto initialise = [&] {
      (*all).clear();
      for (VariableId id : model.variables.ids())
        execute(sites.find(Site::Kind::Initialisation, id.index), false, *all, met);
    };
    if (move.isStart)
      initialise();
    Tags atStart;
    for (auto [at, fact] : llvm::enumerate(move.facts)) {
      if (all.follow(fact))
        initialise();
      Tags &tags = *all;
      if (fact.kind == FactKind::Reacting) {
        atStart = tags;
      } else if (fact.kind == FactKind::Executed) {
        SiteId site = sites.find(Site::Kind::Statement, fact.id);
        execute(site, site && sites[site].isPredicate && fact.value == 0, tags, met);
      } else if (fact.kind == FactKind::Guard) {
        SiteId trigger = sites.find(Site::Kind::Trigger, fact.id);
        execute(trigger, false, tags, met);
        bool holds = (fact.value & 1) != 0;
        if (holds ? !fires(move.facts.drop_front(at), fact.id) : goal != FlowGoal::Uses)
          continue;
        SiteId guard = sites.find(Site::Kind::Guard, fact.id);
        Tags seen =
            guard && guardsSeeStartOfStep(model) ? seenBy(sites[guard], atStart, tags) : tags;
        execute(trigger, false, seen, met);
        execute(guard, !holds, seen, met);
      }
    }
    std::vector<Tags> kept = all.values();
    for (Tags &tags : kept)
      std::erase_if(tags, [&](const Chain &chain) {
        return model[chain.front().variable].storage != Storage::State;
      });
    return memories.intern(ByActor(std::move(kept)).values());
  }

private:
  /// For all variables, the chains that end in their present value.
  using Tags = std::set<Chain>;

  static Tags seenBy(const Site &guard, const Tags &atStart, const Tags &present) {
    Tags seen;
    for (auto [tags, read] :
         {std::pair(&atStart, &guard.plainUses), {&present, &guard.currentUses}})
      for (const Chain &chain : *tags)
        if (read->contains(chain.front().variable))
          seen.insert(chain);
    return seen;
  }

  static bool fires(Facts rest, uint32_t transition) {
    for (const Fact &fact : rest.drop_front())
      if (fact.id == transition && (fact.kind == FactKind::Fired || fact.kind == FactKind::Guard))
        return fact.kind == FactKind::Fired;
    return false;
  }

  std::string place(SiteId site) const {
    auto [line, column] = sources.lineColumn(sites[site].location);
    return fmt::format("{}:{}", line, column);
  }

  void dropRepeats() {
    sortUnique(flows);
    hasTooMany = flows.size() > MaxChains;
  }

  /// Adds the requirements that start with `chain`.
  void require(Chain chain, SiteId use) {
    if (flows.size() > 2 * MaxChains && !hasTooMany)
      dropRepeats();
    if (hasTooMany)
      return;
    bool isChain = goal >= FlowGoal::SerialChains;
    if (!isChain || chain.size() > (goal == FlowGoal::SerialChains ? 1 : 2))
      flows.push_back({chain, goal == FlowGoal::Defs ? SiteId() : use});
    if (goal == FlowGoal::Uses && sites[use].isPredicate)
      flows.push_back({chain, use, true});
    if (!isChain || chain.size() >= levels + (goal == FlowGoal::ParallelChains))
      return;
    SiteId reader = (goal == FlowGoal::SerialChains ? chain.back() : chain.front()).site;
    for (VariableId operand : sites[reader].uses) {
      if (goal == FlowGoal::ParallelChains && chain.size() > 1 && operand <= chain.back().variable)
        continue;
      for (SiteId site : sites.reaching(reader, operand)) {
        chain.push_back({operand, site});
        require(chain, use);
        chain.pop_back();
      }
    }
  }

  void execute(SiteId id, bool refused, Tags &tags, Met &met) const {
    if (!id)
      return;
    const Site &site = sites[id];
    std::vector<Chain> read;
    llvm::copy_if(tags, std::back_inserter(read),
                  [&](const Chain &chain) { return site.uses.contains(chain.front().variable); });
    for (const Chain &chain : read) {
      Flow flow{chain, goal == FlowGoal::Defs ? SiteId() : id, refused && goal == FlowGoal::Uses};
      if (auto found = llvm::lower_bound(flows, flow); found != flows.end() && *found == flow)
        met.push_back(found - flows.begin());
    }
    std::erase_if(
        tags, [&](const Chain &chain) { return site.defines.contains(chain.front().variable); });
    for (VariableId variable : site.defines) {
      // Only what some requirement needs is remembered, which keeps the search small.
      std::vector<Chain> made = {{{variable, id}}};
      for (const Chain &operand : read)
        for (size_t at = goal == FlowGoal::SerialChains ? 1
                         : operand.size() == 1          ? made.size()
                                                        : 0;
             at-- > 0;) {
          Chain longer = made[at];
          llvm::append_range(longer, operand);
          if (useful.contains(longer))
            made.push_back(std::move(longer));
        }
      llvm::copy_if(made, std::inserter(tags, tags.end()),
                    [&](const Chain &chain) { return useful.contains(chain); });
    }
  }

  const Model &model;
  const Sources &sources;
  FlowSites sites;
  FlowGoal goal;
  unsigned levels;
  std::vector<Flow> flows;
  bool hasTooMany = false;
  std::set<Chain> useful;
  Memories<ByActor<Tags>::Values> memories;
};

} // namespace

MadeRequirements dataFlow(const CoverageSubject &subject, FlowGoal goal) {
  if (llvm::all_of(subject.model.variables,
                   [](const Variable &v) { return v.storage == Storage::Sensor; }))
    return subject.refuse("the criterion follows the values of variables, and this model has none");
  auto monitor = std::make_unique<FlowMonitor>(subject, goal);
  if (monitor->size() > MaxChains)
    return subject.refuse(
        fmt::format("this model has more than {} chains; lower --levels", MaxChains));
  return monitor;
}

} // namespace ambit
