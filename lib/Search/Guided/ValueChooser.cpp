#include "Search/Guided/ValueChooser.h"

#include "IR/Opaque.h"
#include "Observe/Stimulus.h"
#include "Search/Guided/RunEditor.h"

#include <llvm/ADT/Sequence.h>

namespace ambit {
namespace {

constexpr Work WorkPerValuedStep = 40'000, MostWorkOnValues = secondsOfWork(0.8);
/// Each value of so small a range is a candidate.
constexpr uint64_t ListedValues = 8;
/// Of the candidates for one value, so many may be tried with all the steps that follow.
constexpr unsigned MaxReplays = 2;

/// One scalar of an argument or a sensor, in a stimulus.
struct FreeValue {
  size_t position;
  Interval range;
  /// Its event or sensor, and its number there.
  std::pair<Fact, size_t> owner;
  bool isNumber;
};

class ValueChooser : public RunEditor {
public:
  ValueChooser(const Graph &graph, Goals &goals, const llvm::BitVector &wanted)
      : RunEditor(graph.system(), goals, wanted, graph.budget()), model(graph.model()),
        outcomes(system.words()) {}

  std::optional<std::vector<Run>> choose(llvm::ArrayRef<Run> runs, uint64_t valued,
                                         bool keepsTargets) {
    for (const Run &run : runs)
      add(run);
    workLimit = std::min(WorkPerValuedStep * valued, MostWorkOnValues);

    // A value that is not stored costs one step to change, so all of those go first.
    bool hasChanged = improveAll(/*maxReplays=*/0);
    hasChanged |= !keepsTargets && improveAll(MaxReplays);
    return hasChanged ? confirm() : std::nullopt;
  }

private:
  std::vector<FreeValue> freeValuesOf(const Test &test, size_t at) const {
    Facts stimulus = stimulusOf(test[at].facts);
    std::vector<FreeValue> values;
    std::vector<TypeId> scalars;
    Fact owner{FactKind::Wait};
    size_t number = 0;
    for (auto [position, fact] : llvm::enumerate(stimulus)) {
      if (Fact next{fact.kind, fact.id}; fact.kind != FactKind::InputArgument && next != owner) {
        owner = next;
        number = 0;
        scalars.clear();
        if (fact.kind == FactKind::Sensor)
          appendScalarTypes(model, model[fact.variable()].type, scalars);
        if (fact.kind == FactKind::Input)
          for (const Field &parameter : model[fact.event()].parameters)
            appendScalarTypes(model, parameter.type, scalars);
      }
      if (fact.kind != FactKind::InputArgument && fact.kind != FactKind::Sensor)
        continue;
      TypeId type = scalars[number];
      bool isNumber = model[type].kind == TypeKind::Int || model[type].kind == TypeKind::Set;
      Interval range =
          model[type].kind == TypeKind::Opaque
              ? Interval{NeverIssued, system.inspector().shownValues(test[at - 1].target.data())}
              : valuesOf(model, type);
      values.push_back({position, range, {owner, number++}, isNumber});
    }
    return values;
  }

  bool improveAll(unsigned maxReplays) {
    bool hasChanged = false;
    uses.clear();
    for (Test &test : tests)
      for (size_t at = 1; at < test.size() && !mustStop(); ++at) {
        for (size_t number = 0; number < freeValuesOf(test, at).size(); ++number)
          hasChanged |= improve(test, at, number, maxReplays);
        for (const FreeValue &free : freeValuesOf(test, at))
          ++uses[{free.owner, test[at].facts[free.position].value}];
      }
    return hasChanged;
  }

  /// 0 for a value that leaves nothing to be wished for.
  uint64_t blandnessOf(const FreeValue &free, int64_t value, llvm::ArrayRef<int64_t> nearby) const {
    auto used = uses.find({free.owner, value});
    uint64_t repeats = used == uses.end() ? 0 : used->second;
    return 2 * repeats + (free.isNumber ? 4 * (value == 0) + llvm::is_contained(nearby, value) : 0);
  }

  /// Numbers from all over the range, and from ever nearer to one that the guards let through.
  std::vector<int64_t> candidatesFor(Interval range, int64_t present) {
    std::vector<int64_t> candidates;
    if (range.size() <= ListedValues) {
      llvm::append_range(candidates, llvm::seq_inclusive(range.low, range.high));
      return candidates;
    }
    for (uint64_t reach = range.size(); reach > 1; reach /= reach > 1024 ? 16 : 3) {
      auto room = [&](uint64_t distance) {
        return static_cast<int64_t>(std::min(distance, reach));
      };
      candidates.push_back(sampler.random.between(present - room(present - range.low),
                                                  present + room(range.high - present)));
    }
    for (int64_t offset : {1, -1, 2, -2})
      if (range.contains(present + offset))
        candidates.push_back(present + offset);
    return candidates;
  }

  bool improve(Test &test, size_t at, size_t number, unsigned maxReplays) {
    FactList stimulus(stimulusOf(test[at].facts));
    std::vector<FreeValue> all = freeValuesOf(test, at);
    const FreeValue &free = all[number];
    // Two values that are the same may be mixed up unseen.
    std::vector<int64_t> nearby;
    for (const FreeValue &other : all)
      if (&other != &free)
        nearby.push_back(stimulus[other.position].value);
    for (const ScalarReader::Scalar &stored :
         reader.read(sampler.system(), test[at - 1].target.data()))
      nearby.push_back(stored.value);
    ownWork += 10 + nearby.size() / 4;

    int64_t &value = stimulus[free.position].value;
    auto blandness = [&](int64_t each) { return blandnessOf(free, each, nearby); };
    uint64_t toBeat = blandness(value);
    if (toBeat == 0)
      return false;
    std::vector<int64_t> candidates = candidatesFor(free.range, value);
    std::ranges::stable_sort(candidates, {}, blandness);
    for (int64_t candidate : candidates) {
      if (blandness(candidate) >= toBeat || mustStop())
        break;
      value = candidate;
      if (tryStimulus(test, at, stimulus, maxReplays))
        return true;
    }
    return false;
  }

  bool tryStimulus(Test &test, size_t at, Facts stimulus, unsigned &replaysLeft) {
    outcomes.clear();
    sampler.system().step(test[at - 1].target.data(), stimulus, outcomes);
    for (size_t outcome = 0; outcome < outcomes.size(); ++outcome) {
      Facts facts = sampler.facts(outcomes.label(outcome));
      if (likenessOf(facts, test[at].facts) == Likeness::None ||
          shapeOf(facts) != shapeOf(test[at].facts))
        continue;
      std::optional<Step> step = observe(&test[at - 1], facts, outcomes.target(outcome));
      if (!step)
        continue;
      Recount recount(meetings);
      recount.add(*step);
      if (!recount.remove(test[at]))
        continue;
      if (step->target == test[at].target && step->memory == test[at].memory) {
        recount.commit();
        test[at] = std::move(*step);
        return true;
      }
      if (replaysLeft == 0)
        continue;
      --replaysLeft;
      std::optional<Test> rest = playOn(*step, llvm::ArrayRef(test).drop_front(at + 1), recount);
      if (rest && at + 1 + rest->size() == test.size()) {
        test[at] = std::move(*step);
        replaceEnd(test, at + 1, std::move(*rest), recount);
        return true;
      }
    }
    return false;
  }

  const Model &model;
  ScalarReader reader;
  Steps outcomes;
  /// How often the steps so far have given each value to each owner.
  std::map<std::pair<std::pair<Fact, size_t>, int64_t>, uint64_t> uses;
};

/// A chooser has systems of its own, which take long to make for a large model.
std::optional<std::vector<Run>> chooseIfValued(const Graph &graph, Goals &goals,
                                               const llvm::BitVector &wanted,
                                               llvm::ArrayRef<Run> runs, bool keepsTargets) {
  uint64_t valued = 0;
  for (const Run &run : runs)
    for (size_t step = 1; step < run.size(); ++step)
      valued += llvm::any_of(stimulusOf(run.factsInOrder(step)), std::mem_fn(&Fact::isFreeValue));
  if (valued == 0 || dictatesValues(graph.model()))
    return std::nullopt;
  return ValueChooser(graph, goals, wanted).choose(runs, valued, keepsTargets);
}

} // namespace

std::optional<std::vector<Run>> chooseValues(const Graph &graph, Goals &goals,
                                             const llvm::BitVector &wanted,
                                             llvm::ArrayRef<Run> runs) {
  return chooseIfValued(graph, goals, wanted, runs, /*keepsTargets=*/false);
}

std::optional<std::vector<Run>> chooseValuesOnSameArcs(const Graph &graph,
                                                       llvm::ArrayRef<Run> runs) {
  CriterionOptions options;
  Goals none({}, graph, options);
  llvm::BitVector wanted;
  return chooseIfValued(graph, none, wanted, runs, /*keepsTargets=*/true);
}

} // namespace ambit
