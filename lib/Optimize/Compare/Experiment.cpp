#include "Optimize/Compare/Experiment.h"

#include "Optimize/Measures.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace ambit {
namespace {

/// What an order is judged on: real faults if there are any.
const Relation &defectsOf(const Matrix &matrix) {
  return matrix.faults ? matrix.faults : matrix.mutants;
}

Measurement measureSuite(const Matrix &matrix, const Indices &tests) {
  auto reached = [&](const Relation &relation) {
    return relation ? Detection(relation.ofTest, tests).found() : 0;
  };
  Measurement result;
  result[Measure::Tests] = tests.size();
  for (uint32_t test : tests)
    result[Measure::Size] += matrix.paths()[test].size();
  result[Measure::Cost] = costAsNumber(matrix.costOf(tests));
  result[Measure::Coverage] = reached(matrix.requirements);
  result[Measure::Secondary] =
      matrix.secondary ? reached(matrix.secondary) : result[Measure::Coverage];
  result[Measure::Faults] = reached(matrix.faults);
  result[Measure::Mutants] = reached(matrix.mutants);
  // Over the length of the whole suite, so that suites of different sizes can be compared.
  if (const Relation &defects = defectsOf(matrix))
    result[Measure::Apfd] =
        Detection(defects.ofTest, tests).score(matrix.size(), Retention(defects, {}).before);
  return result;
}

/// The input that `method` lacks for `matrix`, if any.
std::string_view missingInput(const Method &method, const Matrix &matrix) {
  if (method.needs == Method::Needs::Secondary && !matrix.secondary)
    return "--secondary";
  return method.needs == Method::Needs::Mutants && !matrix.mutants ? "--mutants" : "";
}

} // namespace

std::optional<Strategy> Strategy::parse(Diagnostics &diags, llvm::StringRef text,
                                        Location location) {
  std::string name = text.lower();
  std::replace(name.begin(), name.end(), ':', '#');
  auto [command, rest] = llvm::StringRef(name).split('#');
  auto [methodName, amount] = rest.split('#');
  std::vector<std::string> known;
  for (const Method &method : allMethods()) {
    known.push_back(fmt::format("{}#{}", taskName(method.task), method.name));
    if (known.back() != fmt::format("{}#{}", command, methodName))
      continue;
    std::optional<Quota> quota = Quota::parse(amount);
    std::optional<Cut> cut = Cut::parse(amount);
    if (method.task == Task::Select && quota)
      return Strategy{name, &method, {.quota = *quota}};
    if (method.task == Task::Prioritize && cut)
      return Strategy{name, &method, {.cut = *cut}};
    if (method.task != Task::Select && amount.empty())
      return Strategy{name, &method};
    diags.report(diag::Usage, location, "'{}' {}", known.back(),
                 method.task == Task::Reduce   ? "takes no amount"
                 : method.task == Task::Select ? "needs an amount to keep, such as #20 or #50%"
                                               : "takes a share to cut, such as #30%, or #safe");
    return std::nullopt;
  }
  diags.report(diag::UnknownName, location, "unknown strategy '{}'", text)
      .suggest(name, known)
      .note({}, "the strategies are {}", llvm::join(known, ", "));
  return std::nullopt;
}

std::vector<Strategy> defaultStrategies(llvm::ArrayRef<Subject> subjects, llvm::StringRef amount) {
  std::vector<Strategy> strategies;
  for (const Method &method : allMethods()) {
    if (llvm::none_of(subjects, [&](auto &s) { return missingInput(method, s.matrix).empty(); }))
      continue;
    Strategy strategy{fmt::format("{}#{}", taskName(method.task), method.name), &method};
    if (method.task == Task::Select) {
      strategy.name += "#" + amount.str();
      strategy.options.quota = *Quota::parse(amount);
    } else if (method.task == Task::Prioritize) {
      strategy.name += "#safe";
      strategy.options.cut.safe = true;
    }
    strategies.push_back(std::move(strategy));
  }
  return strategies;
}

bool Experiment::measures(Measure measure) const {
  return llvm::any_of(subjects, [&](auto &subject) { return subject.original[measure] != 0; });
}

std::vector<PrefixLeader> prefixLeaders(const Matrix &matrix,
                                        llvm::ArrayRef<std::vector<Indices>> orders, bool freeze) {
  const Relation &defects = defectsOf(matrix);
  if (!defects)
    return {};
  uint32_t total = Retention(defects, {}).before;
  size_t longest = 0;
  for (const std::vector<Indices> &repetitions : orders)
    for (const Indices &order : repetitions)
      longest = std::max(longest, order.size());

  // Equal scores go to the prefix that covers more, and then to the first strategy.
  std::vector<std::pair<double, double>> best(longest, {-1, 0});
  Indices winners(longest);
  for (auto [strategy, repetitions] : llvm::enumerate(orders)) {
    std::vector<std::pair<double, double>> sums(repetitions.empty() ? 0 : longest);
    for (const Indices &order : repetitions) {
      Detection detection(defects.ofTest, order);
      Detection coverage(matrix.covers(), order);
      for (auto [at, sum] : llvm::enumerate(sums)) {
        sum.first += detection.score(freeze ? std::min(at + 1, order.size()) : at + 1, total);
        sum.second += coverage.foundWithin(at + 1);
      }
    }
    for (auto [at, sum] : llvm::enumerate(sums))
      if (sum.first = std::round(sum.first * 1e9); sum > best[at]) {
        best[at] = sum;
        winners[at] = strategy;
      }
  }
  std::vector<PrefixLeader> leaders;
  for (auto [at, winner] : llvm::enumerate(winners))
    if (leaders.empty() || leaders.back().strategy != winner)
      leaders.push_back({static_cast<uint32_t>(at + 1), winner});
  return leaders;
}

Experiment runExperiment(Diagnostics &diags, llvm::ArrayRef<Subject> subjects,
                         llvm::ArrayRef<Strategy> strategies, const ExperimentOptions &options,
                         const Budget &budget) {
  Experiment experiment{namesOf(strategies)};
  for (const auto &[name, matrix] : subjects) {
    for (const Strategy &strategy : strategies)
      if (std::string_view missing = missingInput(*strategy.method, matrix); !missing.empty())
        diags.report(diag::StrategyFailed, {}, "'{}' needs {} for '{}', and scores 0 there",
                     strategy.name, missing, name);
    SubjectResults results{name, measureSuite(matrix, firstIndices(matrix.size()))};
    results.runs.resize(strategies.size());
    std::vector<std::vector<Indices>> orders(strategies.size());
    for (uint32_t repetition = 0;
         repetition < options.repetitions && (repetition == 0 || !budget.exhausted()); ++repetition)
      for (auto [strategy, runs, made] : llvm::zip(strategies, results.runs, orders)) {
        if (!missingInput(*strategy.method, matrix).empty())
          continue;
        MethodOptions methodOptions = strategy.options;
        methodOptions.randomTies = options.randomTies;
        methodOptions.seed = options.seed + repetition;
        Limits limits = options.limits;
        limits.seconds = std::min(limits.seconds, budget.secondsLeft());
        Selection selection = applyMethod(*strategy.method, matrix, methodOptions, Budget(limits));
        experiment.stoppedRuns += selection.stopped != StopReason::None;
        runs.push_back(measureSuite(matrix, selection.tests));
        made.push_back(std::move(selection.tests));
      }
    results.leaders = prefixLeaders(matrix, orders, options.freezeScores);
    experiment.subjects.push_back(std::move(results));
    experiment.isComplete &= !matrix.isPartial && !budget.exhausted();
    if (budget.exhausted())
      break;
  }
  return experiment;
}

} // namespace ambit
