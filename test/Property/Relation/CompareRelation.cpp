// ambit-compare-relation [--values] SEED MODEL...
//
// Takes random steps of each statechart on Machine, and asks Z3 for every outcome that the step
// relation allows there. The two must be the same. Value facts are compared only on request, since
// Z3 is slow to find the bits of a wide product.
#include "IR/Lists.h"
#include "Parse/Parser.h"
#include "Proof/StepRelation.h"
#include "Semantics/StepText.h"
#include "Support/Random.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ambit {
namespace {

constexpr unsigned RunsOfModel = 3, StepsOfRun = 12;
constexpr size_t MostOutcomes = 32;

/// All that is compared of a step. Of one that goes wrong, only how.
struct Outcome {
  std::optional<FaultKind> fault;
  bool moves = true;
  std::vector<int64_t> target;
  FactList outputs;
  std::set<Fact> facts;

  friend auto operator<=>(const Outcome &, const Outcome &) = default;
};

struct Counts {
  unsigned models = 0, steps = 0, faults = 0, unencoded = 0, differences = 0;
};

class Comparison {
public:
  Comparison(const Model &model, bool probesValues, uint64_t seed, Counts &counts)
      : model(model), random(seed), counts(counts), options{.probes = {.guards = true,
                                                                       .clauses = true,
                                                                       .boundaries = true,
                                                                       .hiding = true,
                                                                       .branches = true,
                                                                       .values = probesValues}},
        system(makeSystem(model, options)), solver(makeFormulaSolver(formulas, nullptr)) {
    std::vector<ExprId> conditions;
    for (const Invariant &invariant : model.invariants)
      conditions.push_back(invariant.condition);
    solver->workLimit = secondsOfWork(1);
    relation = encodeSteps(model, options, conditions, formulas, *solver);
    solver->workLimit = EndlessWork;
  }

  void run() {
    counts.models += relation != nullptr;
    for (unsigned run = 0; relation && run < RunsOfModel; ++run) {
      PackedConfig config;
      for (unsigned step = 0; step < StepsOfRun && takeStep(config);)
        ++step;
    }
  }

private:
  bool takeStep(PackedConfig &config) {
    Config source = config.empty() ? nullptr : config.data();
    FactList stimulus = source ? randomStimulus(source) : FactList();
    place = fmt::format(
        "{} in {}", stimulusText(model, stimulus),
        source ? fmt::format("{}", fmt::join(system->inspector().stateNames(source), ", "))
               : "the start");
    solver->reset();
    for (auto [part, value] : llvm::zip(relation->parts, relation->valuesIn(source)))
      fix(part.now, value);
    if (source)
      fixStimulus(stimulus);
    addRandomPicks(stimulus);
    Steps steps(system->words());
    source ? system->step(source, stimulus, steps)
           : system->allowedSteps(nullptr, stimulus, steps, nullptr, {});
    if (system->labels().breaksAssumption(steps.label(0))) {
      expect(solver->check(formulas.butNot(relation->stimulusFits, relation->isUnencoded)) ==
                 FormulaSolver::Answer::Impossible,
             "what is assumed");
      return true;
    }
    if (source)
      compareConfiguration(source);
    solver->require(formulas.both(relation->stimulusFits, relation->choicesFit));
    if (solver->check(relation->isUnencoded) == FormulaSolver::Answer::Possible) {
      ++counts.unencoded;
      return false;
    }

    std::set<Outcome> expected;
    for (size_t at = 0; at < steps.size(); ++at)
      expected.insert(outcomeOf(steps, at));
    if (expected.size() < MostOutcomes) {
      ++counts.steps;
      counts.faults += expected.rbegin()->fault.has_value();
      expect(solvedOutcomes() == expected, "the outcomes");
    }

    size_t next = random.below(steps.size());
    if (system->labels().fault(steps.label(next)))
      return source != nullptr;
    config.assign(steps.target(next), steps.target(next) + system->words());
    return true;
  }

  /// From the model's declarations, and not from what a search would try.
  FactList randomStimulus(Config config) {
    FactList stimulus;
    std::vector<EventId> inputs;
    for (EventId id : model.events.ids())
      if (model[id].kind == EventKind::Input)
        inputs.push_back(id);
    size_t chosen = random.below(inputs.size() + 2);
    std::optional<int64_t> deadline = system->timing().nextDeadline(config);
    if (chosen == inputs.size() || (deadline && random.below(4) == 0))
      stimulus.push_back({FactKind::Wait, 0, randomIn({1, deadline.value_or(1000)})});
    for (bool isWait = !stimulus.empty(); auto [position, input] : llvm::enumerate(inputs)) {
      if (isWait || (position != chosen && !(system->takesInputSets() && random.below(3) == 0)))
        continue;
      stimulus.push_back({FactKind::Input, input.index});
      for (const Field &parameter : model[input].parameters)
        addRandomValue({FactKind::InputArgument}, parameter.type, stimulus, config);
    }
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::Sensor)
        addRandomValue({FactKind::Sensor, id.index}, model[id].type, stimulus, config);
    return stimulus;
  }

  /// Each wide choice takes one value, however often it is made.
  void addRandomPicks(FactList &stimulus) {
    std::map<ExprId, std::vector<FormulaId>> byChoice;
    for (auto [occurs, value, choice] : relation->stimulus.picks)
      byChoice[choice].push_back(value);
    FactList picks;
    for (const auto &[choice, scalars] : byChoice) {
      std::vector<TypeId> types;
      appendScalarTypes(model, model[choice].type, types);
      FactList one;
      for (TypeId type : types)
        one.push_back({FactKind::Picked, choice.index, randomIn(valuesOf(model, type))});
      for (auto [position, scalar] : llvm::enumerate(scalars)) {
        picks.push_back(one[position % one.size()]);
        fix(scalar, picks.back().value);
      }
    }
    stimulus.insert(std::ranges::find(stimulus, FactKind::Sensor, &Fact::kind), picks.begin(),
                    picks.end());
  }

  int64_t randomIn(Interval values) {
    uint64_t way = random.below(4);
    return way == 0   ? values.high
           : way == 1 ? values.initial()
                      : values.low + random.below(values.size());
  }

  void addRandomValue(Fact fact, TypeId type, FactList &stimulus, Config config) {
    std::vector<TypeId> scalars;
    appendScalarTypes(model, type, scalars);
    // With several types, the relation allows more references than Machine does.
    bool isMixed = std::ranges::count(model.types, TypeKind::Opaque, &Type::kind) > 1;
    Interval references{0, isMixed ? 0 : system->inspector().shownValues(config) + 1};
    size_t first = stimulus.size();
    for (auto [scalar, item] : llvm::zip(scalars, itemPositionsOf(model, type))) {
      Interval values =
          model[scalar].kind == TypeKind::Opaque ? references : valuesOf(model, scalar);
      bool isUnused = item && stimulus[first + item->size].value <= item->index;
      stimulus.push_back({fact.kind, fact.id, isUnused ? values.initial() : randomIn(values)});
    }
  }

  Outcome outcomeOf(const Steps &steps, size_t at) const {
    if (const Fault *fault = system->labels().fault(steps.label(at)))
      return {fault->kind};
    Facts step = system->labels()[steps.label(at)];
    Outcome outcome{.moves = !system->labels().isIgnored(steps.label(at)),
                    .target = relation->valuesIn(steps.target(at)),
                    .outputs = outputsOf(step)};
    for (const Fact &fact : step)
      if (llvm::is_contained({FactKind::Fired, FactKind::Entered, FactKind::Guard,
                              FactKind::Boundary, FactKind::Hidden, FactKind::Branch,
                              FactKind::Value, FactKind::Occurred},
                             fact.kind))
        outcome.facts.insert(
            {fact.kind, fact.id,
             fact.kind == FactKind::Hidden || fact.kind == FactKind::Occurred ? 0 : fact.value});
    return outcome;
  }

  void fix(FormulaId formula, int64_t value) { solver->require(formulas.equal(formula, value)); }

  void fixStimulus(Facts stimulus) {
    const StepRelation::Stimulus &given = relation->stimulus;
    fix(given.isWait, waitOf(stimulus) != 0);
    fix(given.wait, std::max<int64_t>(waitOf(stimulus), 1));
    auto fixScalars = [&](Fact head, llvm::ArrayRef<FormulaId> scalars) {
      const Fact *found = llvm::find_if(
          stimulus, [&](const Fact &fact) { return fact.kind == head.kind && fact.id == head.id; });
      if (found != stimulus.end())
        for (auto [scalar, value] :
             llvm::zip(scalars, scalarsAt(stimulus, found - stimulus.begin())))
          fix(scalar, value);
      return found != stimulus.end();
    };
    for (const auto &[occurs, event, arguments] : given.inputs)
      fix(occurs, fixScalars({FactKind::Input, event.index}, arguments));
    for (const auto &[sensor, scalars] : given.sensors)
      fixScalars({FactKind::Sensor, sensor.index}, scalars);
  }

  void compareConfiguration(Config config) {
    FormulaList claims = {
        relation->isLegal, relation->stimulusFits,
        formulas.equal(relation->isFinal, system->inspector().isFinal(config)),
        formulas.equal(relation->hasDeadline, system->timing().nextDeadline(config).has_value())};
    for (auto [expr, condition] : relation->conditions)
      claims.push_back(
          formulas.either(condition.isUnencoded,
                          formulas.equal(condition.holds, system->evaluate(expr, config).holds)));
    expect(solver->check(formulas.all(claims)) == FormulaSolver::Answer::Possible,
           "what holds of the configuration");
  }

  /// Reads an outcome, with `valueOf` for each formula that it looks at.
  Outcome readOutcome(llvm::function_ref<int64_t(FormulaId)> valueOf) {
    auto valueWhere = [&](FormulaId matters, FormulaId value) {
      return valueOf(formulas.choice(formulas.butNot(matters, relation->fails), value, Never));
    };
    bool fails = valueOf(relation->fails), passesBound = valueOf(relation->passesBound);
    Outcome outcome{.moves = valueOf(relation->moves) || !valueOf(relation->isActive[RootState])};
    for (const StepRelation::Part &part : relation->parts)
      outcome.target.push_back(valueWhere(relation->succeeds(), part.next));
    for (const auto &[occurs, event, arguments] : relation->outputs) {
      FactList output = {{FactKind::Output, event.index}};
      for (FormulaId argument : arguments)
        output.push_back({FactKind::OutputArgument, 0, valueWhere(occurs, argument)});
      if (valueOf(occurs))
        llvm::append_range(outcome.outputs, output);
    }
    for (auto [fact, occurs] : relation->facts)
      if (valueOf(occurs))
        outcome.facts.insert(fact);
    for (const auto &[transition, trials] : relation->trials)
      for (const auto &[occurs, bits] : trials) {
        int64_t value = 0;
        for (auto [position, bit] : llvm::enumerate(bits))
          value |= valueWhere(occurs, bit) << position;
        if (valueOf(occurs))
          outcome.facts.insert({FactKind::Guard, transition.index, value});
      }
    return fails ? Outcome{FaultKind::Error} : passesBound ? Outcome{FaultKind::Bound} : outcome;
  }

  std::set<Outcome> solvedOutcomes() {
    // Z3 works out each formula, so that its translation is tested too.
    std::map<FormulaId, FormulaId> shown;
    readOutcome([&](FormulaId formula) {
      if (auto [entry, isNew] = shown.try_emplace(formula); isNew) {
        entry->second = formulas.freshVariable({INT64_MIN, INT64_MAX});
        solver->require(formulas.equal(entry->second, formula));
      }
      return 0;
    });
    std::set<Outcome> found;
    while (found.size() < MostOutcomes && solver->check() == FormulaSolver::Answer::Possible) {
      FormulaList isSame;
      Outcome outcome = readOutcome([&](FormulaId each) {
        isSame.push_back(formulas.equal(shown[each], solver->valueOf(shown[each])));
        return solver->valueOf(shown[each]);
      });
      // What a step does after it has gone wrong does not count.
      isSame.resize(outcome.fault ? 2 : isSame.size());
      solver->require(formulas.negation(formulas.all(isSame)));
      found.insert(std::move(outcome));
    }
    return found;
  }

  void expect(bool agrees, const char *what) {
    if (!agrees && counts.differences++ < 10)
      fmt::print("{}: the relation differs in {} of {}\n", model.name, what, place);
  }

  const Model &model;
  Random random;
  Counts &counts;
  SystemOptions options;
  std::unique_ptr<TransitionSystem> system;
  Formulas formulas;
  std::unique_ptr<FormulaSolver> solver;
  std::unique_ptr<StepRelation> relation;
  std::string place;
};

} // namespace
} // namespace ambit

int main(int argc, char **argv) {
  ambit::Counts counts;
  bool probesValues = llvm::StringRef(argv[1]) == "--values";
  llvm::ArrayRef<char *> words = llvm::ArrayRef(argv, argc).drop_front(1 + probesValues);
  for (const char *path : words.drop_front()) {
    ambit::Diagnostics diags;
    auto text = llvm::MemoryBuffer::getFile(path);
    std::optional<ambit::Model> model =
        text ? ambit::parseModel(diags, diags.sources.add(path, (*text)->getBuffer().str()))
             : std::nullopt;
    if (!model) {
      fmt::print("{} is no model\n", path);
      return 2;
    }
    model->name = path;
    ambit::Comparison(*model, probesValues, std::stoull(words.front()), counts).run();
  }
  fmt::print("{} models\n{} steps\n{} steps that go wrong\n{} steps not encoded\n{} differences\n",
             counts.models, counts.steps, counts.faults, counts.unencoded, counts.differences);
  return counts.differences != 0 || counts.steps == 0;
}
