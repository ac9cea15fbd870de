#include "Check/PropertyChecker.h"

#include "Check/Lasso.h"
#include "Explore/UntimedGraph.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace ambit {
namespace {

/// What listing gets for an `expect` without a bound, before bounds are tried.
constexpr Work ListingForLoops = secondsOfWork(0.5);
/// How the bounds that are tried grow, and the last of them.
constexpr int64_t BoundGrowth = 32, LongestBound = INT32_MAX - 1;

class PropertyChecker {
public:
  PropertyChecker(const Graph &graph, PropertyId id, const SearchOptions &options, Work allowance)
      : graph(graph), model(graph.model()), id(id), property(model[id]), options(options),
        allowance(allowance),
        result{
            .name = "property " + property.name, .verdict = Verdict::Unknown, .isRequired = true} {}

  std::optional<Property> run() {
    std::optional<int64_t> bound = boundOf(model, property);
    bool isLiveness = property.kind == TemporalProperty::Kind::Expect && !bound;
    // The trigger of `for 0ms` changes nothing, so the graph may lack it.
    bool isEmptySpell = property.kind == TemporalProperty::Kind::Never && bound == 0;
    std::vector<Goal> wanted = {Goal::Violation, Goal::Triggering};
    if (isLiveness)
      wanted.push_back(Goal::Suspense);
    PropertySearch search(graph, id, bound, wanted, options);
    solve(search);
    if (search.isReached(Goal::Violation))
      reportViolation(search);
    else if (search.isImpossible(Goal::Triggering) && !isEmptySpell)
      reportVacuity(search);
    else if (isLiveness)
      checkLiveness(search);
    else if (search.isImpossible(Goal::Violation))
      hold([&] { return search.portfolio.explain(Goal::Violation); });

    if (result.verdict == Verdict::Unknown && allowance == 0 && !graph.budget().exhausted())
      return std::nullopt;
    if (result.verdict == Verdict::Unknown)
      reportLimits(search);
    return std::move(result);
  }

private:
  using Goal = PropertySearch::Goal;

  void charge(PropertySearch &search, llvm::function_ref<void(Portfolio &)> work) {
    Work before = search.portfolio.work();
    work(search.portfolio);
    if (allowance != EndlessWork)
      allowance -= std::min(allowance, search.portfolio.work() - before);
  }

  void solve(PropertySearch &search) {
    charge(search, [&](Portfolio &portfolio) {
      portfolio.solve([&] { return search.isReached(Goal::Violation); }, allowance);
    });
  }

  void checkLiveness(PropertySearch &search) {
    // A guard that cannot be evaluated would still be a violation.
    bool mayHold = search.isImpossible(Goal::Violation);
    if (search.isImpossible(Goal::Suspense)) {
      if (mayHold)
        hold([&] { return "what it expects always comes in the step of its trigger"; });
      return;
    }
    if (decideOnGraph(search, ListingForLoops) ||
        (search.isReached(Goal::Suspense) &&
         reportLasso(extendToLasso(search, search.portfolio.witness(Goal::Suspense).run))) ||
        decideByBounds())
      return;
    decideOnGraph(search, EndlessWork);
  }

  bool decideOnGraph(PropertySearch &search, Work listing) {
    charge(search, [&](Portfolio &all) { all.finishListing(std::min(listing, allowance)); });
    if (search.isReached(Goal::Violation))
      return reportViolation(search), true;
    LassoSearch found = findLasso(search, search.graph);
    if (reportLasso(std::move(found.lasso)))
      return true;
    if (!search.isImpossible(Goal::Violation))
      return false;
    if (!search.graph.isComplete()) {
      UntimedGraph untimed(search.graph);
      found.isExcluded = untimed.get() && findLasso(search, *untimed.get()).isExcluded;
    }
    if (found.isExcluded)
      hold([] { return "while a trigger is pending, no loop of steps lets time go on"; });
    return found.isExcluded;
  }

  /// It holds if it does with some bound. If not, a run that is long overdue may have a loop.
  bool decideByBounds() {
    std::set<int64_t> delays = constantDelaysOf(model);
    int64_t first = 4 * std::accumulate(delays.begin(), delays.end(), int64_t{1});
    for (int64_t bound = std::min(first, LongestBound);;
         bound = std::min(bound * BoundGrowth, LongestBound)) {
      PropertySearch search(graph, id, bound, Goal::Violation, options);
      solve(search);
      if (search.isImpossible(Goal::Violation)) {
        hold([&] { return fmt::format("it holds even within {}ms", bound); });
        return true;
      }
      if (!search.isReached(Goal::Violation))
        return false;
      Run run = search.portfolio.witness(Goal::Violation).run;
      if (search.breachIn(run.end()) != PropertyWatch::Violated)
        return reportViolation(search), true;
      if (reportLasso(extendToLasso(search, run)))
        return true;
      overdue = bound;
      if (bound == LongestBound)
        return false;
    }
  }

  void hold(llvm::function_ref<std::string()> reason) {
    result.verdict = Verdict::Holds;
    if (options.explains)
      result.explanations.push_back({"", reason()});
  }

  void violate(Location location, const std::string &message, Witness witness) {
    result.verdict = Verdict::Violated;
    result.findings.push_back({&diag::BrokenProperty, location,
                               fmt::format("{} {}", result.name, message), std::move(witness)});
  }

  void reportViolation(PropertySearch &search) {
    Witness witness = search.portfolio.witness(Goal::Violation);
    int64_t breach = search.breachIn(witness.run.end());
    witness.run = search.unwatched(witness.run);
    if (breach == PropertyWatch::Violated)
      return violate(property.location, "does not hold: " + violationText(model, id), witness);
    auto role = static_cast<EventRole>(breach - PropertyWatch::Unevaluable);
    const Occurrence &guarded = role == EventRole::Trigger   ? property.trigger
                                : role == EventRole::Subject ? property.subject
                                                             : property.release;
    violate(model[guarded.guard].location,
            fmt::format("cannot be evaluated: the guard on {} has a run-time error",
                        eventsText(model, guarded)),
            witness);
  }

  bool reportLasso(std::optional<Witness> lasso) {
    if (lasso)
      violate(property.location, "does not hold: " + violationText(model, id), *lasso);
    return lasso.has_value();
  }

  void reportVacuity(PropertySearch &search) {
    // Its guard may yet go wrong.
    if (!search.isImpossible(Goal::Violation))
      return;
    hold([&] { return "it is never triggered: " + search.portfolio.explain(Goal::Triggering); });
    result.findings.push_back({&diag::VacuousProperty, property.location,
                               fmt::format("{} holds only because {} never occurs{}", result.name,
                                           eventsText(model, property.trigger),
                                           property.trigger.guard ? " with its guard true" : "")});
  }

  void reportLimits(PropertySearch &search) {
    std::vector<std::string> reasons = search.graph.limitations();
    for (const std::string &reason : search.portfolio.limits())
      if (!llvm::is_contained(reasons, reason))
        reasons.push_back(reason);
    if (overdue)
      reasons.insert(reasons.begin(),
                     fmt::format("{} can take more than {}ms, but no endless run was found",
                                 eventsText(model, property.subject), *overdue));
    if (reasons.empty())
      reasons.emplace_back("no run was found against it, and no proof");
    result.findings.push_back(
        {&diag::LimitReached, property.location,
         fmt::format("{} is undecided: {}", result.name, llvm::join(reasons, "; "))});
    if (options.explains)
      result.explanations.push_back({"", overdue || search.isImpossible(Goal::Violation)
                                             ? reasons.front()
                                             : search.portfolio.explain(Goal::Violation)});
  }

  const Graph &graph;
  const Model &model;
  PropertyId id;
  const TemporalProperty &property;
  const SearchOptions &options;
  Work allowance;
  Property result;
  /// The greatest bound that an `expect` without one has been seen to pass.
  std::optional<int64_t> overdue;
};

} // namespace

std::optional<Property> checkProperty(const Graph &graph, PropertyId property,
                                      const SearchOptions &options, Work allowance) {
  return PropertyChecker(graph, property, options, allowance).run();
}

std::string violationText(const Model &model, PropertyId id) {
  const TemporalProperty &property = model[id];
  std::optional<int64_t> bound = boundOf(model, property);
  std::string trigger = eventsText(model, property.trigger);
  std::string subject = eventsText(model, property.subject);
  if (property.kind == TemporalProperty::Kind::Expect)
    return bound ? fmt::format("no {} comes within {}ms of {}", subject, *bound, trigger)
                 : fmt::format("no {} ever comes after {}", subject, trigger);
  std::string text = bound
                         ? fmt::format("{} comes less than {}ms after {}", subject, *bound, trigger)
                         : fmt::format("{} comes after {}", subject, trigger);
  return property.release.events.empty()
             ? text
             : fmt::format("{}, before {}", text, eventsText(model, property.release));
}

} // namespace ambit
