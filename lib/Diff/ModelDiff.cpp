#include "Diff/ModelDiff.h"

#include "Diff/OneWaySearch.h"
#include "Suite/Replay.h"
#include "Support/Budget.h"

#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

/// Each multiplies the values of a string.
constexpr size_t MaxUnknownStrings = 3;
constexpr uint64_t BriefListing = 20'000, QuickListing = 2'000'000;

size_t stringsIn(const Model &model, llvm::ArrayRef<TypeId> types) {
  std::vector<TypeId> scalars;
  for (TypeId type : types)
    appendScalarTypes(model, type, scalars);
  return llvm::count_if(scalars, [&](TypeId id) { return model[id].kind == TypeKind::String; });
}

/// How many texts that neither model names they can hold and be sent at one time. Any further one
/// does what one of those does.
size_t unknownStringsNeeded(const Model &older, const Model &newer) {
  size_t sent = 0, held = 0;
  for (const Model *model : {&older, &newer}) {
    size_t arguments = 0, sensors = 0;
    for (const Event &event : model->events) {
      size_t own = event.kind == EventKind::Input ? stringsIn(*model, parameterTypesOf(event)) : 0;
      arguments = allowsSimultaneousInputs(*model) ? arguments + own : std::max(arguments, own);
    }
    for (const Variable &variable : model->variables)
      if (variable.storage == Storage::Sensor || variable.storage == Storage::State)
        (variable.storage == Storage::Sensor ? sensors : held) += stringsIn(*model, variable.type);
    sent = std::max(sent, arguments + sensors);
  }
  return sent == 0 ? 0 : sent + held;
}

/// The product sets each sensor that is read, but a test may leave one as it starts.
std::optional<std::string> findSensorThatStartsApart(const Model &older, const Model &newer) {
  Vocabulary oldNames(older), newNames(newer);
  for (VariableId id : older.variables.ids()) {
    VariableId twin = newNames.findSensor(older[id].name);
    if (!twin || older[id].storage != Storage::Sensor)
      continue;
    FactList facts;
    if (newNames.encodeSensor(oldNames.setting(id, {}), facts) ||
        newNames.setting(twin, facts).value != newNames.setting(twin, {}).value)
      return older[id].name;
  }
  return std::nullopt;
}

bool hasTimers(const Model &model) {
  return llvm::any_of(model.transitions, [](const Transition &each) { return each.delay; }) ||
         std::ranges::count(model.stmts, StmtKind::Send, &Stmt::kind) != 0;
}

class BehaviourComparer {
public:
  BehaviourComparer(const Model &older, const Model &newer, const StateMatch &states,
                    const DiffOptions &options, ModelDiff &diff)
      : older(older), newer(newer), options(options), diff(diff),
        budget(*options.judging.system.budget), mayProve(shareIds(older, newer, states.newOfOld)),
        needsBoth(!takeSameStimuli(older, newer)) {
    add(Version::New, newer, older, states.newOfOld);
    add(Version::Old, older, newer, states.oldOfNew);
  }

  /// From cheap to dear. Only listing finds runs that are known to be shortest.
  void run() {
    using Listing = Seeds::Listing;
    tryOut([](OneWaySearch &each) { each.list(BriefListing); });
    tryOut([](OneWaySearch &each) {
      if (each.listing() == Listing::Quick)
        each.list(QuickListing);
    });
    for (double seconds : {0.25, budget.limits().seconds / 16}) {
      tryOut([&](OneWaySearch &each) { each.guide(secondsOfWork(seconds)); });
      prove(secondsOfWork(2 * seconds));
    }
    tryOut([&](OneWaySearch &each) {
      if (each.listing() != Listing::Hopeless)
        each.list(UINT64_MAX);
    });
    conclude();
  }

private:
  void add(Version tester, const Model &model, const Model &other, const StateMap &states) {
    Counterpart counterpart{.model = other, .states = states};
    Vocabulary names(other);
    for (const Event &event : model.events) {
      if (event.kind != EventKind::Input || dictatesValues(other) ||
          names.find(EventKind::Input, {event.name, event.port}))
        continue;
      if (options.admitInput)
        options.admitInput(tester == Version::New ? Version::Old : Version::New, counterpart.model,
                           event.name);
      if (llvm::none_of(counterpart.model.events, [&](const Event &own) {
            return own.kind == event.kind && own.name == event.name && own.port == event.port;
          }))
        counterpart.standIns.insert(
            counterpart.model.events.add({.name = event.name, .port = event.port}));
    }
    searches.emplace_back(tester, model, std::move(counterpart), sitesIn(tester, states),
                          options.judging);
  }

  /// Empty unless only transitions have changed. `states` leads to the tester's model.
  std::vector<StateId> sitesIn(Version tester, const StateMap &states) const {
    std::vector<StateId> sites;
    for (const ModelChange &change : diff.changes.list) {
      if (!change.isRename && !change.oldTransition && !change.newTransition)
        return {};
      if (StateId source = change.oldTransition ? older[change.oldTransition].source : StateId())
        sites.push_back(tester == Version::Old ? source : states[source]);
      if (StateId source = change.newTransition ? newer[change.newTransition].source : StateId())
        sites.push_back(tester == Version::New ? source : states[source]);
    }
    std::erase(sites, StateId());
    return sites;
  }

  bool hasRuns() const {
    return llvm::any_of(searches, [](auto &each) { return !each.runs.empty(); });
  }
  bool isSettled() const { return hasRuns() || isAlike || budget.exhausted(); }

  void tryOut(llvm::function_ref<void(OneWaySearch &)> method) {
    if (isSettled())
      return;
    for (OneWaySearch &each : llvm::drop_end(searches, needsBoth ? 0 : 1))
      if (!each.isProved)
        method(each);
    isAlike = searches.front().isProved && (!needsBoth || searches.back().isProved);
  }

  /// The prover shows only that one does nothing which the other cannot.
  void prove(Work allowance) {
    if (!mayProve || isSettled())
      return;
    isAlike = llvm::all_of(
        searches, [&](OneWaySearch &each) { return each.isProved || each.prove(allowance); });
  }

  void conclude() {
    if (hasRuns()) {
      diff.verdict = ModelDiff::Verdict::Different;
      diff.couldMergeWaits = hasTimers(older) || hasTimers(newer);
      return chooseRuns();
    }
    if (!isAlike)
      explainLimits();
    else if (unknownStringsNeeded(older, newer) > MaxUnknownStrings)
      diff.limits.push_back(
          fmt::format("a tester may send any text, but only {} that neither model names were tried",
                      MaxUnknownStrings));
    else if (std::optional<std::string> sensor = findSensorThatStartsApart(older, newer))
      diff.limits.push_back(fmt::format(
          "they are alike once '{}' is set, but until then it has another value in each", *sensor));
    if (!diff.limits.empty())
      return;
    diff.verdict = ModelDiff::Verdict::Alike;
    diff.isWithinBounds = llvm::any_of(searches, std::mem_fn(&OneWaySearch::isWithinBounds));
  }

  void explainLimits() {
    if (budget.exhausted())
      return diff.limits.push_back(budget.explain(budget.check()));
    std::set<Gap> gaps = searches.front().gaps;
    gaps.insert(searches.back().gaps.begin(), searches.back().gaps.end());
    for (Gap gap : gaps)
      diff.limits.emplace_back(explain(gap));
    if (gaps.empty())
      diff.limits.emplace_back(
          "not all values, orders of deadlines or configurations were tried, and no proof was "
          "found; --time-limit, --max-configurations or --time-step 1 may settle it");
  }

  /// Most changes show in many ways. A run is worth reading if it fires a changed transition that
  /// none before it has, or fires none and ends in other replies. If there are too many of those,
  /// the ones that end like an earlier one are dropped first.
  void chooseRuns() {
    std::vector<DifferingRun> found;
    for (OneWaySearch &each : searches)
      std::ranges::move(each.runs, std::back_inserter(found));
    auto isShorter = [](auto &a, auto &b) { return a.steps.size() < b.steps.size(); };
    llvm::stable_sort(found, isShorter);
    std::set<const ModelChange *> shown;
    std::set<std::vector<std::vector<std::string>>> endings;
    std::set<std::string> refusals;
    std::vector<DifferingRun> repetitive;
    for (DifferingRun &run : found) {
      bool firesChange = false, showsMore = false;
      for (const ModelChange &change : diff.changes.list)
        if (run.refusal.empty() && (run.oldFired.contains(change.oldTransition) ||
                                    run.newFired.contains(change.newTransition))) {
          firesChange = true;
          showsMore |= shown.insert(&change).second;
        }
      if (firesChange && !showsMore)
        continue;
      run.isShortest = isShortest(run);
      if (run.refusal.empty() ? endings.insert({run.oldReplies, run.newReplies}).second
                              : refusals.insert(run.refusal).second)
        diff.runs.push_back(std::move(run));
      else if (showsMore)
        repetitive.push_back(std::move(run));
    }
    std::ranges::move(repetitive, std::back_inserter(diff.runs));
    diff.runs.resize(std::min(diff.runs.size(), options.maxRuns));
    llvm::stable_sort(diff.runs, isShorter);
  }

  bool isShortest(const DifferingRun &run) const {
    return run.steps.size() <= searches.front().leastSteps &&
           (!needsBoth || run.steps.size() <= searches.back().leastSteps);
  }

  const Model &older, &newer;
  const DiffOptions &options;
  ModelDiff &diff;
  const Budget &budget;
  bool mayProve, needsBoth;
  /// With the tester of the new version, and then of the old.
  std::deque<OneWaySearch> searches;
  bool isAlike = false;
};

} // namespace

void shareStrings(Model &older, Model &newer) {
  llvm::StringSet<> olds, news;
  olds.insert(older.strings.begin(), older.strings.end());
  news.insert(newer.strings.begin(), newer.strings.end());
  for (const std::string &text : newer.strings)
    if (olds.insert(text).second)
      older.strings.push_back(text);
  size_t wanted =
      older.strings.size() + std::min(unknownStringsNeeded(older, newer), MaxUnknownStrings);
  for (unsigned number = 1; older.strings.size() < wanted; ++number)
    if (std::string text = fmt::format("text {}", number); olds.insert(text).second)
      older.strings.push_back(text);
  for (const std::string &text : older.strings)
    if (news.insert(text).second)
      newer.strings.push_back(text);
}

ModelDiff diffModels(const Model &older, const Model &newer, const DiffOptions &options) {
  StateMatch states = matchStates(older, newer);
  ModelDiff diff{.changes = listChanges(older, newer, states),
                 .seesStates = options.judging.seesStates};
  if (diff.changes.keepsCode)
    diff.verdict = ModelDiff::Verdict::Alike;
  else
    BehaviourComparer(older, newer, states, options, diff).run();
  return diff;
}

std::vector<Run> runsOfNewModel(const ModelDiff &diff, const Model &older,
                                TransitionSystem &system) {
  Vocabulary oldNames(older), newNames(system.model());
  std::vector<Run> runs;
  for (const DifferingRun &run : diff.runs) {
    if (run.trial.empty())
      continue;
    if (run.tester == Version::New) {
      runs.push_back(runOf(system, run.trial, diff.seesStates));
      continue;
    }
    Test test{.start = {.expectsOutput = false}};
    for (const Observation &turn : llvm::drop_begin(run.trial)) {
      TestStep &step = test.steps.emplace_back(TestStep{
          .input = oldNames.messages(turn.stimulus, FactKind::Input), .expectsOutput = false});
      if (hasFact(turn.stimulus, FactKind::Wait))
        step.waitMs = waitOf(turn.stimulus);
      for (const Fact &sensor : factsOf(turn.stimulus, FactKind::Sensor))
        if (newNames.findSensor(older[sensor.variable()].name))
          step.set.push_back(oldNames.setting(sensor.variable(), turn.stimulus));
    }
    if (Replay replayed = replay(system, newNames, test); !replayed.failure)
      runs.push_back(std::move(replayed.run));
  }
  return runs;
}

} // namespace ambit
