// reduce, select and prioritize: one pipeline, with different methods and options.
#include "Driver/Commands.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteMatrixInput.h"
#include "Driver/SuiteOutput.h"
#include "Optimize/Changes/Impact.h"
#include "Optimize/Result.h"
#include "Optimize/Shards.h"
#include "Optimize/TestPatterns.h"
#include "Support/Text.h"

#include <cmath>

namespace ambit {
namespace {

template <Task Which>
const Option MethodOption{"method", OptionKind::Text,
                          "NAME",   "How to do it; the first is the default",
                          "",       [] { return methodNames(Which); }};
const Option KeepOption{"keep", OptionKind::Text, "N|P%", "Keep this many tests, or this share"};
const Option MaxCostOption{"max-cost", OptionKind::Number, "COST",
                           "Keep tests up to this total cost"};
const Option CutOption{"cut", OptionKind::Text, "P%|safe",
                       "Drop this share from the end, or all that adds no coverage"};
const Option MustKeepOption{"must-keep", OptionKind::List, "TEST,...|@FILE",
                            "Tests to keep in any case; * and ? are wildcards"};
const Option DiffOption{"diff", OptionKind::Path, "FILE",
                        "Choose the tests that run the lines which this unified diff touches"};
const Option UnknownFilesOption{
    "unknown-files", OptionKind::Text,
    "WHICH",         "The tests to choose for a changed file that the matrix cannot judge",
    "none",          []() -> std::vector<std::string> { return {"none", "all"}; }};
const Option TestShardOption{"shard", OptionKind::Text, "I/N",
                             "Keep only the I-th of N parts of equal cost"};
const Option TiesOption{"ties",  OptionKind::Text,
                        "RULE",  "Which of equally good tests wins",
                        "first", []() -> std::vector<std::string> { return {"first", "random"}; }};
const Option PreferOption{
    "prefer",   OptionKind::List,
    "RULE,...", "Which of two similar tests to keep",
    "longer",   []() -> std::vector<std::string> { return {"longer", "shorter", "coverage"}; }};
const Option ExplainOption{"explain", OptionKind::Flag, "",
                           "Name the kept tests that replace each dropped one"};

const Option SolverTimeLimit{"time-limit", OptionKind::Number, "SECONDS",
                             "Stop searching after this long", "10"};

Limits solverLimits(const Invocation &invocation) {
  Limits limits = invocation.limits();
  limits.seconds = invocation.args.number(SolverTimeLimit);
  return limits;
}

void readQuota(const Invocation &invocation, Task task, Quota &quota) {
  const Arguments &args = invocation.args;
  if (args.has(KeepOption) && args.has(MaxCostOption)) {
    invocation.diags.report(diag::Usage, {}, "give either --keep or --max-cost, not both");
  } else if (args.has(KeepOption)) {
    quota = readKeep(invocation, KeepOption).value_or(quota);
  } else if (args.has(MaxCostOption)) {
    quota = {Quota::Unit::Cost,
             std::llround(std::min(args.number(MaxCostOption), 2e12) * UnitCost)};
    if (quota.amount == 0)
      invocation.reject(MaxCostOption, "a cost above 0");
  } else if (task == Task::Select && args.has(MethodOption<Task::Select>)) {
    invocation.diags.report(diag::Usage, {},
                            "'select' needs --keep N, --keep P% or --max-cost COST for a --method");
  } else if (task == Task::Select && !args.has(DiffOption) && !args.has(TestShardOption)) {
    invocation.diags.report(
        diag::Usage, {},
        "'select' needs --keep N, --keep P%, --max-cost COST, --diff FILE or --shard I/N");
  }
}

template <Task Which>
const Method &chosenMethod(const Arguments &args) {
  if (Which == Task::Select && !args.has(KeepOption) && !args.has(MaxCostOption))
    return methodWithoutBudget();
  std::string name = args.text(MethodOption<Which>);
  return *findMethod(Which, name.empty() ? methodNames(Which).front() : name);
}

std::optional<Shard> readTestShard(const Invocation &invocation) {
  if (!invocation.args.has(TestShardOption))
    return std::nullopt;
  std::optional<Shard> shard = Shard::parse(invocation.args.text(TestShardOption));
  if (!shard || shard->count > MaxShards)
    invocation.reject(TestShardOption,
                      fmt::format("{}, and N up to {}", Shard::Spelling, MaxShards));
  return shard;
}

std::vector<ChangedFile> readChanges(const Invocation &invocation) {
  const Arguments &args = invocation.args;
  std::vector<std::string> paths = args.list(DiffOption);
  if (paths.empty() && args.has(UnknownFilesOption))
    invocation.diags.report(diag::Usage, {}, "--unknown-files needs --diff");
  else if (paths.size() > 1)
    invocation.diags.report(diag::Usage, {}, "give --diff once; one file may hold several diffs");
  else if (!paths.empty() && !args.operands.empty())
    invocation.diags
        .report(diag::Usage, {}, "--diff needs --matrix FILE, with the lines that each test runs")
        .note({}, "for a change to a model, see 'ambit diff' and 'generate --update'");
  else if (!paths.empty() && paths.front() == "-" &&
           llvm::is_contained(args.list(option::MatrixFile), "-"))
    invocation.diags.report(diag::Usage, {}, "--diff and --matrix cannot both be standard input");
  else if (!paths.empty())
    return readUnifiedDiff(invocation.diags, paths.front()).value_or(std::vector<ChangedFile>());
  return {};
}

MethodOptions readMethodOptions(const Invocation &invocation, Task task) {
  const Arguments &args = invocation.args;
  MethodOptions options{.seed = args.count(option::Seed),
                        .randomTies = args.text(TiesOption) == "random",
                        .keepShorter = llvm::is_contained(args.list(PreferOption), "shorter"),
                        .keepByCoverage = llvm::is_contained(args.list(PreferOption), "coverage")};
  readQuota(invocation, task, options.quota);
  if (std::optional<Cut> cut = Cut::parse(args.text(CutOption)))
    options.cut = *cut;
  else if (args.has(CutOption))
    invocation.reject(CutOption, "a share from 0% to 100%, or 'safe'");
  return options;
}

Indices findPinnedTests(const Invocation &invocation, const Matrix &matrix) {
  std::vector<Location> patterns;
  for (const std::string &pattern : invocation.args.list(MustKeepOption))
    patterns.push_back(invocation.locate(MustKeepOption, pattern));
  return findTests(invocation.diags, matrix, patterns);
}

void checkFeasible(const Invocation &invocation, const Matrix &matrix, const Method &method,
                   const MethodOptions &options) {
  Cost limit = options.quota.limit(matrix);
  if (options.quota.price(matrix, options.mustKeep) > limit)
    invocation.diags.report(diag::Usage, {}, "the {} that must be kept would exceed the budget",
                            counted(options.mustKeep.size(), "test"));
  if (options.quota.unit == Quota::Unit::Cost && *llvm::min_element(matrix.costs) > limit)
    invocation.reject(MaxCostOption, "at least the cost of the cheapest test");
  if (method.needs == Method::Needs::Secondary && !matrix.secondary)
    invocation.diags.report(diag::Usage, {},
                            "{} needs a second criterion; give --secondary FILE, or for a model "
                            "--secondary-criterion",
                            method.name);
}

/// For a model, `text` and `json` are those of a suite, but `pytest` is still a list of tests.
ExitStatus writeSelection(const Invocation &invocation, ExitStatus status,
                          const SelectionReport &report, SuiteMatrixInput *suite) {
  if (!suite || invocation.format == "pytest" ||
      !findNamed(suiteOutputFormats(), invocation.format))
    return invocation.write(suite ? suite->check(status, report.selection.tests) : status,
                            [&](llvm::raw_ostream &out) {
                              findNamed(resultFormats(), invocation.format)->write(out, report);
                            });
  status = suite->write(status, report.selection.tests);
  if (status != ExitStatus::BadInput)
    writeSelectionSummary(llvm::errs(), report);
  return status;
}

template <Task Which>
ExitStatus runOptimizer(Invocation &invocation) {
  const Method &method = chosenMethod<Which>(invocation.args);
  MethodOptions options = readMethodOptions(invocation, Which);
  std::optional<Shard> shard = readTestShard(invocation);
  std::vector<ChangedFile> changes = readChanges(invocation);
  // A limit that is given is for all the work, and the default only for the matrix.
  std::optional<Budget> budget;
  if (invocation.args.has(option::TimeLimit))
    budget.emplace(solverLimits(invocation));
  std::unique_ptr<SuiteMatrixInput> suite;
  if (!invocation.args.operands.empty()) {
    MatrixNeeds needs;
    needs.include(method);
    if (!invocation.args.has(option::SuiteFile))
      invocation.diags.report(diag::Usage, {},
                              "give '{}' as --matrix FILE, or if it is a model add --suite FILE",
                              invocation.args.operands.front());
    else
      suite = SuiteMatrixInput::make(Session::open(invocation), needs);
  } else if (!findNamed(resultFormats(), invocation.format)) {
    invocation.diags.report(diag::Usage, {}, "the format '{}' needs MODEL --suite FILE",
                            invocation.format);
  }
  if (invocation.diags.hasErrors() || (!invocation.args.operands.empty() && !suite))
    return invocation.statusWithoutResult();
  if (!budget)
    budget.emplace(solverLimits(invocation));
  std::optional<Matrix> read = suite ? std::nullopt : obtainMatrix(invocation);
  if (!suite && !read)
    return ExitStatus::BadInput;
  const Matrix &matrix = suite ? suite->matrix : *read;
  if (read && !invocation.args.has(DiffOption) && &method != &methodWithoutBudget())
    warnOfUncovered(invocation.diags, matrix);
  options.mustKeep = findPinnedTests(invocation, matrix);
  checkFeasible(invocation, matrix, method, options);
  std::optional<Impact> impact;
  if (invocation.args.has(DiffOption))
    impact = assessImpact(invocation.diags, matrix, changes,
                          invocation.args.text(UnknownFilesOption) == "all");
  if (invocation.diags.hasErrors())
    return ExitStatus::BadInput;

  Selection selection = impact ? selectAffected(matrix, *impact, method, options, *budget)
                               : applyMethod(method, matrix, options, *budget);
  if (shard)
    keepShard(matrix, *shard, selection);
  if (selection.stopped != StopReason::None)
    invocation.diags.report(diag::LimitReached, {}, "{}", budget->explain(selection.stopped));
  // Another machine may have stopped elsewhere, and have split another choice.
  bool done = selection.stopped == StopReason::None || (method.anytime && !shard);
  SelectionReport report{matrix,
                         method,
                         selection,
                         invocation.diags,
                         invocation.args.has(ExplainOption),
                         impact ? &*impact : nullptr};
  warnIfEmpty(report, invocation.format);
  return writeSelection(invocation,
                        done && !matrix.isPartial ? ExitStatus::Done : ExitStatus::Undecided,
                        report, suite.get());
}

template <Task Which>
Command optimizerCommand(std::string_view summary, std::vector<const Option *> options) {
  std::vector<OutputFormat> formats = outputFormatsOf(resultFormats());
  for (const OutputFormat &format : suiteOutputFormats())
    if (!findNamed(formats, format.name))
      formats.push_back(format);
  options.insert(options.begin(), &MethodOption<Which>);
  llvm::append_values(options, &MustKeepOption, &TestShardOption, &TiesOption, &ExplainOption,
                      &option::AdapterFile, &option::NoLineNumbers, &SolverTimeLimit);
  return {taskName(Which),
          "[MODEL]",
          summary,
          formats,
          withSuiteMatrixOptions(withMatrixOptions(std::move(options))),
          runOptimizer<Which>};
}

} // namespace

Command reduceCommand() {
  return optimizerCommand<Task::Reduce>("Find the cheapest suite that keeps all coverage", {});
}

Command selectCommand() {
  return optimizerCommand<Task::Select>(
      "Choose tests for a budget, a change or a shard",
      {&KeepOption, &MaxCostOption, &DiffOption, &UnknownFilesOption, &PreferOption});
}

Command prioritizeCommand() {
  return optimizerCommand<Task::Prioritize>("Order tests so that faults show early",
                                            {&KeepOption, &MaxCostOption, &CutOption});
}

} // namespace ambit
