#include "Optimize/Method.h"

#include "Optimize/Cover/Problem.h"
#include "Optimize/Measures.h"
#include "Optimize/Methods/Methods.h"
#include "Support/Percentage.h"

#include <cmath>

namespace ambit {
namespace {

constexpr int64_t WholeSuite = 100 * UnitCost;

constexpr Method MethodTable[] = {
    {Task::Reduce, "exact", reduceExactly, Method::Needs::Nothing, true},
    {Task::Reduce, "greedy", reduceGreedily},
    {Task::Reduce, "ge", reduceByGe},
    {Task::Reduce, "gre", reduceByGre},
    {Task::Reduce, "hgs", reduceByHgs},
    {Task::Reduce, "rsr", reduceByRsr, Method::Needs::Secondary},
    {Task::Reduce, "dissimilarity", reduceByDissimilarity},
    {Task::Select, "coverage", selectByCoverage, Method::Needs::Nothing, true},
    {Task::Select, "similarity", selectBySimilarity},
    {Task::Select, "wsa", selectByWeightedSimilarity, Method::Needs::Weights},
    {Task::Select, "random", selectAtRandom},
    {Task::Select, "guided-random", selectByWeightedDraw, Method::Needs::Weights},
    {Task::Prioritize, "additional-greedy", orderByAdditionalCoverage},
    {Task::Prioritize, "greedy", orderByTotalCoverage},
    {Task::Prioritize, "random", orderAtRandom},
    {Task::Prioritize, "random-search", orderByRandomSearch},
    {Task::Prioritize, "fep", orderByFaultExposure, Method::Needs::Mutants},
    {Task::Prioritize, "diversity", orderByDiversity},
};

std::optional<int64_t> parseShare(llvm::StringRef text) {
  std::optional<double> percent = parsePercentage(text);
  return percent ? std::optional(std::llround(*percent * UnitCost)) : std::nullopt;
}

Cost quickBound(const Job &job) {
  std::vector<Cost> costs = job.matrix.costs;
  for (uint32_t test : job.options.mustKeep)
    costs[test] = 0;
  return job.matrix.costOf(job.options.mustKeep) + cover::packingBound(job.holders(), costs);
}

/// How many tests at the start of `order` survive the cut and fit the quota.
size_t keptPrefix(const Matrix &matrix, const Indices &order, const MethodOptions &options) {
  size_t length = order.size() - order.size() * options.cut.share / WholeSuite;
  if (options.cut.safe)
    length = Detection(matrix.covers(), order).lastUseful();
  Cost left = options.quota.limit(matrix);
  size_t fitting = 0;
  while (fitting < length && (left -= options.quota.price(matrix, order[fitting])) >= 0)
    ++fitting;
  return std::max(fitting, options.mustKeep.size());
}

} // namespace

std::string_view taskName(Task task) {
  return task == Task::Reduce ? "reduce" : task == Task::Select ? "select" : "prioritize";
}

std::optional<Quota> Quota::parse(llvm::StringRef text) {
  if (text.ends_with("%")) {
    int64_t share = parseShare(text).value_or(0);
    return share > 0 ? std::optional(Quota{Unit::Percent, share}) : std::nullopt;
  }
  uint32_t count = 0;
  if (text.getAsInteger(10, count) || count == 0)
    return std::nullopt;
  return Quota{Unit::Tests, count * UnitCost};
}

Cost Quota::price(const Matrix &matrix, uint32_t test) const {
  return unit == Unit::Cost ? matrix.costs[test] : UnitCost;
}

Cost Quota::price(const Matrix &matrix, llvm::ArrayRef<uint32_t> tests) const {
  return unit == Unit::Cost ? matrix.costOf(tests) : tests.size() * UnitCost;
}

Cost Quota::limit(const Matrix &matrix) const {
  if (unit != Unit::Percent)
    return amount;
  return (amount * matrix.size() + WholeSuite - 1) / WholeSuite * UnitCost;
}

std::optional<Cut> Cut::parse(llvm::StringRef text) {
  if (text.equals_insensitive("safe"))
    return Cut{.safe = true};
  std::optional<int64_t> share = parseShare(text);
  return share ? std::optional(Cut{*share}) : std::nullopt;
}

llvm::ArrayRef<Method> allMethods() { return MethodTable; }

std::vector<std::string> methodNames(Task task) {
  std::vector<std::string> names;
  for (const Method &method : MethodTable)
    if (method.task == task)
      names.emplace_back(method.name);
  return names;
}

const Method *findMethod(Task task, std::string_view name) {
  for (const Method &method : MethodTable)
    if (method.task == task && method.name == name)
      return &method;
  return nullptr;
}

const Method &methodWithoutBudget() {
  static constexpr Method KeepAll{Task::Select, "all", [](const Job &job) {
                                    return Selection{firstIndices(job.matrix.size())};
                                  }};
  return KeepAll;
}

Selection applyMethod(const Method &method, const Matrix &matrix, const MethodOptions &options,
                      const Budget &budget) {
  Job job(matrix, options, budget);
  Selection selection = method.run(job);
  if (method.task == Task::Reduce && !selection.lowerBound)
    selection.lowerBound = quickBound(job);
  if (method.task == Task::Prioritize) {
    std::stable_partition(selection.tests.begin(), selection.tests.end(),
                          [&](uint32_t test) { return job.pinned[test]; });
    selection.tests.resize(keptPrefix(matrix, selection.tests, options));
  }
  selection.stopped = job.stopped;
  return selection;
}

} // namespace ambit
