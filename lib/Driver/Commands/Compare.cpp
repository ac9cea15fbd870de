#include "Driver/Commands.h"
#include "Driver/SubjectInput.h"
#include "Optimize/Compare/Report.h"
#include "Support/Files.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

namespace comparing {
using enum OptionKind;
using Names = std::vector<std::string>;
const Option Strategies{"strategies", List, "COMMAND#METHOD[#AMOUNT],...",
                        "What to compare; every method if absent"};
const Option Keep{"keep", Text, "N|P%", "What the default selections keep", "20%"};
const Option Repetitions{"repetitions", Count,   "N", "Runs of each strategy on each subject",
                         "10",          nullptr, 0,   1};
const Option RunLimit{"time-limit", Number, "SECONDS",
                      "Stop each run of a strategy after this long", "10"};
const Option Ties{"ties",   Text,
                  "RULE",   "Which of equally good tests wins",
                  "random", [] { return Names{"first", "random"}; }};
const Option Freeze{"freeze", Flag, "", "Hold a suite's prefix score past its end"};
const Option Results{"results", Path, "FILE", "Rank the JSON of an earlier run instead of running"};
const Option Config{"config", Path, "FILE", "Scenarios and subject weights"};
const Option Scenario{"scenario", Text, "NAME",
                      "What matters how much; --config's first if absent"};
const Option Priorities{"priorities", Text,
                        "RULE",       "How judgements become weights",
                        "geometric",  [] { return Names{"geometric", "column-mean"}; }};
const Option Scaling{"scaling",  Text,
                     "RULE",     "Score against the best strategy, or the whole suite",
                     "relative", [] { return Names{"relative", "absolute"}; }};
const Option Tested{"measure", Text,
                    "NAME",    "What to test for significance",
                    "",        [] { return namesOf(MeasureTable); }};
} // namespace comparing

struct ComparisonFormat {
  std::string_view name;
  std::string_view extension;
  void (*write)(llvm::raw_ostream &, const Comparison &);
};

constexpr ComparisonFormat ComparisonFormats[] = {
    {"text", "", writeComparisonText},
    {"json", ".json", writeComparisonJson},
    {"csv", ".csv", writeComparisonCsv},
    {"svg", ".svg", writeComparisonSvg},
};

std::vector<Strategy> namedStrategies(const Invocation &invocation) {
  std::vector<Strategy> strategies;
  for (const std::string &text : invocation.args.list(comparing::Strategies))
    if (auto strategy =
            Strategy::parse(invocation.diags, text, invocation.locate(comparing::Strategies, text));
        strategy && !findNamed(strategies, strategy->name))
      strategies.push_back(std::move(*strategy));
  return strategies;
}

std::optional<Experiment> obtainExperiment(Invocation &invocation) {
  constexpr uint64_t MaxRepetitions = 100'000;
  const Arguments &args = invocation.args;
  bool hasModels = !args.operands.empty() || args.has(option::RandomModels);
  if (args.has(comparing::Results)) {
    if (!hasModels && !args.has(option::MatrixFile) && !args.has(comparing::Strategies))
      return readExperiment(invocation.diags, args.text(comparing::Results));
    invocation.diags.report(diag::Usage, {},
                            "--results replaces models, --matrix and --strategies");
    return std::nullopt;
  }
  if (args.count(comparing::Repetitions) > MaxRepetitions)
    invocation.reject(comparing::Repetitions, fmt::format("at most {}", MaxRepetitions));
  Budget budget(invocation.givenLimits());
  std::vector<Strategy> strategies = namedStrategies(invocation);
  MatrixNeeds needs{.weights = strategies.empty()};
  for (const Strategy &strategy : strategies)
    needs.include(*strategy.method);
  std::vector<Subject> subjects =
      hasModels ? obtainModelSubjects(invocation, needs, budget) : obtainSubjects(invocation);
  if (strategies.empty() && readKeep(invocation, comparing::Keep))
    strategies = defaultStrategies(subjects, args.text(comparing::Keep));
  if (invocation.diags.hasErrors() || subjects.empty())
    return std::nullopt;
  Limits forEachRun = invocation.limits();
  forEachRun.seconds = args.number(comparing::RunLimit);
  Experiment experiment = runExperiment(
      invocation.diags, subjects, strategies,
      {static_cast<uint32_t>(args.count(comparing::Repetitions)), args.count(option::Seed),
       args.text(comparing::Ties) == "random", args.has(comparing::Freeze), forEachRun},
      budget);
  if (StopReason stop = budget.check(); !experiment.isComplete && stop != StopReason::None)
    invocation.reportLimits(budget.explain(stop));
  return experiment;
}

/// The user's scenarios come first, and so hide built-in ones of the same name.
ahp::Config obtainConfig(const Invocation &invocation) {
  ahp::Config config;
  if (invocation.args.has(comparing::Config))
    if (FileId file = readText(invocation.diags, invocation.args.text(comparing::Config)))
      config = ahp::parseConfig(invocation.diags, file).value_or(ahp::Config());
  llvm::append_range(config.scenarios, ahp::builtInScenarios(invocation.diags));
  return config;
}

const ahp::Scenario *chosenScenario(const Invocation &invocation, const ahp::Config &config) {
  std::string name = invocation.args.text(comparing::Scenario);
  const auto *scenario = name.empty() ? config.scenarios.data() : findNamed(config.scenarios, name);
  if (!scenario && !invocation.diags.hasErrors())
    invocation.diags.report(diag::UnknownName, {}, "unknown scenario '{}'", name)
        .suggest(name, namesOf(config.scenarios))
        .note({}, "the scenarios are {}", llvm::join(namesOf(config.scenarios), ", "));
  return scenario;
}

std::vector<double> weighSubjects(Diagnostics &diags, const ahp::Config &config,
                                  const Experiment &experiment) {
  std::vector<double> weights(experiment.subjects.size(), 1);
  for (const auto &[name, location, weight] : config.subjectWeights)
    if (const SubjectResults *subject = findNamed(experiment.subjects, name))
      weights[subject - experiment.subjects.data()] = weight;
    else
      diags.report(diag::UnknownName, location, "there is no subject '{}'", name)
          .suggest(name, namesOf(experiment.subjects));
  if (*llvm::max_element(weights) == 0)
    diags.report(diag::Syntax, config.subjectWeights.back().location, "every subject has weight 0");
  return weights;
}

Measure testedMeasure(const Arguments &args, const Experiment &experiment) {
  if (const MeasureInfo *named = findNamed(MeasureTable, args.text(comparing::Tested)))
    return named->measure;
  for (Measure measure : {Measure::Faults, Measure::Mutants})
    if (experiment.measures(measure))
      return measure;
  return Measure::Cost;
}

ExitStatus runCompare(Invocation &invocation) {
  const Arguments &args = invocation.args;
  Diagnostics &diags = invocation.diags;
  ahp::Config config = obtainConfig(invocation);
  const ahp::Scenario *scenario = chosenScenario(invocation, config);
  std::optional<Experiment> experiment =
      diags.hasErrors() ? std::nullopt : obtainExperiment(invocation);
  if (!experiment)
    return invocation.statusWithoutResult();

  bool geometric = args.text(comparing::Priorities) == "geometric";
  Comparison comparison{.experiment = *experiment,
                        .scenario = *scenario,
                        .weights = scenario->weights(geometric ? ahp::Priorities::Geometric
                                                               : ahp::Priorities::ColumnMean),
                        .subjectWeights = weighSubjects(diags, config, *experiment),
                        .tested = testedMeasure(args, *experiment)};
  for (auto [name, measure, isCost] : MeasureTable)
    if (measure >= Measure::Faults && !experiment->measures(measure) &&
        (comparison.weights[measure] != 0 || measure == comparison.tested))
      diags.report(diag::Usage, {}, "no subject has data for '{}'; give --{} FILE", name,
                   measure == Measure::Mutants ? "mutants" : "faults");
  if (diags.hasErrors())
    return ExitStatus::BadInput;
  comparison.standings = ahp::rank(*experiment, comparison.weights, comparison.subjectWeights,
                                   args.text(comparing::Scaling) == "absolute");
  if (experiment->stoppedRuns != 0 && experiment->isComplete)
    diags.report(diag::LimitReached, {}, "a limit stopped {}; raise --time-limit or --max-memory",
                 counted(experiment->stoppedRuns, "run"));
  return invocation.write(experiment->isWhole() ? ExitStatus::Done : ExitStatus::Undecided,
                          [&](llvm::raw_ostream &out) {
                            findNamed(ComparisonFormats, invocation.format)->write(out, comparison);
                          });
}

} // namespace

Command compareCommand() {
  return {
      "compare",
      "[MODEL...]",
      "Measure and rank ways to shrink a suite",
      outputFormatsOf(ComparisonFormats),
      withSuiteMatrixOptions(withMatrixOptions(
          {&option::Pool, &option::RandomModels, &option::Shape, &comparing::Strategies,
           &comparing::Keep, &comparing::Repetitions, &comparing::RunLimit, &option::TotalLimit,
           &comparing::Ties, &comparing::Freeze, &comparing::Results, &comparing::Config,
           &comparing::Scenario, &comparing::Priorities, &comparing::Scaling, &comparing::Tested})),
      runCompare};
}

} // namespace ambit
