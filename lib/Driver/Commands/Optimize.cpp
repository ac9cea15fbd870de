// reduce, select and prioritize: one pipeline, with different methods and options.
#include "Driver/Commands.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteMatrixInput.h"
#include "Driver/SuiteOutput.h"
#include "Optimize/Result.h"
#include "Support/Text.h"

#include <llvm/Support/GlobPattern.h>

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
const Option MustKeepOption{"must-keep", OptionKind::List, "TEST,...",
                            "Tests to keep in any case; * and ? are wildcards"};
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
  } else if (task == Task::Select) {
    invocation.diags.report(diag::Usage, {},
                            "'select' needs --keep N, --keep P% or --max-cost COST");
  }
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
  Indices pinned;
  for (const std::string &pattern : invocation.args.list(MustKeepOption)) {
    // Brackets are common in the names of tests, so they stand for themselves.
    std::string escaped;
    for (char c : pattern)
      escaped += c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
    llvm::GlobPattern glob = llvm::cantFail(llvm::GlobPattern::create(escaped));
    size_t before = pinned.size();
    for (auto [test, name] : llvm::enumerate(matrix.tests))
      if (glob.match(name))
        pinned.push_back(test);
    if (pinned.size() == before)
      invocation.diags
          .report(diag::UnknownName, invocation.locate(MustKeepOption, pattern),
                  "no test matches '{}'", pattern)
          .suggest(pattern, matrix.tests);
  }
  llvm::sort(pinned);
  pinned.erase(llvm::unique(pinned), pinned.end());
  return pinned;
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
  std::string name = invocation.args.text(MethodOption<Which>);
  const Method &method = *findMethod(Which, name.empty() ? methodNames(Which).front() : name);
  MethodOptions options = readMethodOptions(invocation, Which);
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
  options.mustKeep = findPinnedTests(invocation, matrix);
  checkFeasible(invocation, matrix, method, options);
  if (invocation.diags.hasErrors())
    return ExitStatus::BadInput;

  Selection selection = applyMethod(method, matrix, options, *budget);
  if (selection.stopped != StopReason::None)
    invocation.diags.report(diag::LimitReached, {}, "{}", budget->explain(selection.stopped));
  bool done = selection.stopped == StopReason::None || method.anytime;
  return writeSelection(
      invocation, done && !matrix.isPartial ? ExitStatus::Done : ExitStatus::Undecided,
      {matrix, method, selection, invocation.diags, invocation.args.has(ExplainOption)},
      suite.get());
}

template <Task Which>
Command optimizerCommand(std::string_view summary, std::vector<const Option *> options) {
  std::vector<OutputFormat> formats = outputFormatsOf(resultFormats());
  for (const OutputFormat &format : suiteOutputFormats())
    if (!findNamed(formats, format.name))
      formats.push_back(format);
  options.insert(options.begin(), &MethodOption<Which>);
  llvm::append_values(options, &MustKeepOption, &TiesOption, &ExplainOption, &option::AdapterFile,
                      &SolverTimeLimit);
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
  return optimizerCommand<Task::Select>("Choose the best tests for a budget",
                                        {&KeepOption, &MaxCostOption, &PreferOption});
}

Command prioritizeCommand() {
  return optimizerCommand<Task::Prioritize>("Order tests so that faults show early",
                                            {&KeepOption, &MaxCostOption, &CutOption});
}

} // namespace ambit
