#include "Check/Checker.h"

#include "Check/Assumptions.h"
#include "Check/CheckGoals.h"
#include "Check/PropertyChecker.h"
#include "Check/QueueChecks.h"
#include "Explore/GraphText.h"
#include "Explore/Predecessors.h"
#include "IR/Printer.h"
#include "Search/Portfolio.h"
#include "Semantics/TransitionPrecedence.h"

namespace ambit {
namespace {

constexpr size_t MaxDeadlocksShown = 10;
constexpr const char *NoDeadlock = "no deadlock", *NoError = "no run-time error";
/// What the other properties get once one is violated.
constexpr Work WorkAfterViolation = secondsOfWork(0.7), ProvingAfterViolation = secondsOfWork(2.5);
/// What listing gets once all else is decided, for the properties that need the whole graph.
constexpr Work ListingAfterProofs = secondsOfWork(3);

/// The model's elements that occur in some label of one kind.
llvm::BitVector elementsIn(const Graph &graph, FactKind kind, size_t count) {
  llvm::BitVector seen(count);
  const LabelTable &labels = graph.system().labels();
  for (LabelId label : labels.ids())
    for (const Fact &fact : factsOf(labels[label], kind))
      seen.set(fact.id);
  return seen;
}

auto stuckIn(const Graph &graph) {
  return llvm::make_filter_range(graph.terminals(), [&graph](NodeId node) {
    return !graph.system().inspector().isFinal(graph.config(node));
  });
}

NodeId findNode(const Graph &graph, llvm::function_ref<bool(NodeId)> wanted) {
  for (NodeId node : graph.nodes())
    if (wanted(node))
      return node;
  return {};
}

/// The breach of each invariant, and then the predicate that is to be reached.
std::vector<Aim::Condition> conditionsOf(const Model &model, ExprId reach) {
  std::vector<Aim::Condition> conditions;
  for (const Invariant &invariant : model.invariants)
    conditions.push_back({invariant.condition, false});
  if (reach)
    conditions.push_back({reach, true});
  return conditions;
}

class Checker {
public:
  Checker(Graph &graph, const CheckOptions &options)
      : graph(graph), system(graph.system()), model(graph.model()), printer(model),
        conditions(system, conditionsOf(model, options.reach)),
        firings(FactKind::Fired, model.transitions.size()),
        entries(FactKind::Entered, model.states.size()),
        hidings(FactKind::Hidden, hasImplicitPriorities(model) ? model.transitions.size() : 0),
        losses(FactKind::Lost, model.points.empty() ? 0 : model.stmts.size()),
        search(graph, {&conditions, &firings, &entries, &hidings, &losses}, anyRun, wantedGoals(),
               options.search, Portfolio::Use::Checking) {}

  /// Returns the reasons why the search is partial that the graph does not tell.
  std::vector<std::string> solve(const CheckOptions &options) {
    search.solve([&] { return firstViolation().has_value(); });
    std::optional<std::string> violated = firstViolation();
    if (violated) {
      search.solve(nullptr, WorkAfterViolation);
      search.prove(ProvingAfterViolation);
    }
    bool isCutShort = violated && search.canGoOn();
    if (isCutShort && options.persists) {
      options.announce(*violated);
      search.solve();
    }
    if (search.ledger.isSettled() && (!violated || options.persists))
      search.finishListing(options.persists ? EndlessWork : ListingAfterProofs);
    whole = graph.isComplete() ? &graph : search.untimed.graph();
    if (isCutShort && !options.persists)
      return {"the search ended soon after it had found a violation; give --time-limit to go on"};
    std::vector<std::string> limits = search.limits();
    for (const std::string &known : graph.limitations())
      std::erase(limits, known);
    return limits;
  }

  bool isSettled() const { return search.ledger.isSettled() && model.points.empty(); }

  Property deadlocks() const {
    Property property{NoDeadlock};
    std::set<std::vector<StateId>> shown;
    auto add = [&](Config config, llvm::function_ref<Witness()> witness) {
      if (shown.size() < MaxDeadlocksShown &&
          shown.insert(system.inspector().activeStates(config)).second)
        property.findings.push_back({&diag::Deadlock, locate(config),
                                     fmt::format("deadlock in {}", configText(system, config)),
                                     witness(), blockingAssumption(system, config)});
    };
    for (NodeId node : stuckIn(graph))
      add(graph.config(node), [&] { return witnessOf(graph, graph.shortestPath(node)); });
    for (const Run &run : search.ledger.deadlocks)
      add(run.end(), [&] { return Witness{run, false}; });
    return decide(property, !search.ledger.seeksDeadlocks() || (whole && stuckIn(*whole).empty()));
  }

  Property errors() const {
    return decide({.name = NoError, .findings = runTimeErrors(graph, search.ledger.faults)},
                  !search.ledger.seeksFaults() || (whole && runTimeErrors(*whole).empty()));
  }

  Property queues() const {
    return decide({.name = "every queue head can be consumed", .findings = stuckHeads(graph)},
                  graph.isComplete());
  }

  Property outputs() {
    Property property{"no output is lost"};
    for (StmtId output : model.stmts.ids())
      if (uint32_t goal = goalOf(losses, output.index); search.ledger.reached()[goal])
        property.findings.push_back(lostOutput(model, output, search.witness(goal)));
    return decide(property, isRefuted(losses));
  }

  Property invariant(InvariantId id) {
    Property property{nameOf(id)};
    uint32_t goal = goalOf(conditions, id.index);
    if (search.ledger.reached()[goal]) {
      Witness witness = search.witness(goal);
      auto fault = system.evaluate(model[id].condition, witness.run.end()).fault;
      std::string message = fmt::format(
          "{} {} in {}", property.name,
          fault ? fmt::format("cannot be evaluated ({})", fault->message) : "does not hold",
          configText(system, witness.run.end()));
      property.findings.push_back(
          {&diag::BrokenInvariant, model[id].location, message, std::move(witness)});
    }
    explain(property, "", goal);
    return decide(property, search.ledger.infeasible()[goal]);
  }

  Property reaches(ExprId predicate) {
    Property property{"reaches " + printer.text(predicate)};
    uint32_t goal = goalOf(conditions, model.invariants.size());
    if (search.ledger.reached()[goal])
      property.evidence = search.witness(goal);
    else if (search.ledger.infeasible()[goal])
      property.findings.push_back({&diag::Unreachable, model[predicate].location,
                                   "no reachable configuration satisfies this"});
    explain(property, "", goal);
    return decide(property, property.evidence.has_value());
  }

  // A step that goes wrong or is cut off is no arc, but what it does before that counts here. So
  // these two ask the labels, which every witness has added to.

  Property transitionUse() {
    Property property{"every transition fires"};
    llvm::BitVector fired = elementsIn(graph, FactKind::Fired, model.transitions.size());
    llvm::BitVector dead = ruledOut(firings, FactKind::Fired);
    for (TransitionId id : model.transitions.ids())
      if (dead[id.index])
        property.findings.push_back(
            {&diag::DeadTransition, model[id].location,
             fmt::format("transition {} can never fire{}", printer.describe(id), bounds())});
    for (TransitionId id : model.transitions.ids())
      if (!fired[id.index])
        explain(property, printer.describe(id), goalOf(firings, id.index));
    return decide(property, fired.all());
  }

  Property stateUse() {
    Property property{"every state is entered"};
    llvm::BitVector entered = elementsIn(graph, FactKind::Entered, model.states.size());
    llvm::BitVector dead = ruledOut(entries, FactKind::Entered).reset(RootState.index);
    bool all = true;
    for (StateId id : model.states.ids()) {
      if (!isToBeEntered(id) || entered[id.index])
        continue;
      all = false;
      explain(property, printer.text(id), goalOf(entries, id.index));
      if (dead[id.index] && !dead[model[id].parent.index])
        property.findings.push_back(
            {&diag::DeadState, model[id].location,
             fmt::format("state {} is never entered{}", printer.text(id), bounds())});
    }
    return decide(property, all);
  }

  Property hiding() {
    Property property{"no transition hides another"};
    std::set<Fact> seen;
    auto inspect = [&](Facts step, llvm::function_ref<Witness()> witness) {
      for (const Fact &fact : factsOf(step, FactKind::Hidden)) {
        if (!seen.insert(fact).second)
          continue;
        TransitionId winner(fact.value);
        property.findings.push_back(
            {&diag::HiddenTransition, model[fact.transition()].location,
             fmt::format("transition {} is enabled, but another takes precedence",
                         printer.describe(fact.transition())),
             witness(),
             Diagnostic::Note{model[winner].location,
                              printer.describe(winner) + " fires instead"}});
      }
    };
    if (elementsIn(graph, FactKind::Hidden, hidings.size()).any())
      forEachArc(graph, [&](const Arc &arc, auto witness) { inspect(graph.facts(arc), witness); });
    for (TransitionId id : model.transitions.ids())
      if (uint32_t goal = goalOf(hidings, id.index);
          search.ledger.reached()[goal] && !search.exhaustive.scanner.found()[goal]) {
        Witness witness = search.witness(goal);
        inspect(witness.run.facts(witness.run.length()), [&] { return witness; });
      }
    return decide(property, ruledOut(hidings, FactKind::Hidden).all());
  }

  /// A model that can properly end is not meant to restart, so it gets no warning.
  Property reinitiability() {
    Property property{"reinitiable"};
    if (!graph.isComplete()) {
      // Without the graph it is not known whether the model is meant to end, so there is no
      // warning.
      auto [isProved, trap] = search.decideReturn();
      if (!trap)
        return decide(property, isProved);
      property.verdict = Verdict::Violated;
      property.evidence = witnessOf(graph, graph.shortestPath(trap));
      return property;
    }
    IdVector<NodeId, uint8_t> restartable(graph.nodes().size());
    for (const Arc &start : graph.starts())
      restartable[start.target] = true;
    Predecessors(graph).spread(restartable);
    if (!llvm::is_contained(restartable, 0))
      return property;
    NodeId node = findNode(graph, [&](NodeId each) {
      return !restartable[each] && !system.inspector().isFinal(graph.config(each));
    });
    property.verdict = Verdict::Violated;
    bool meantToEnd = llvm::any_of(graph.terminals(), [&](NodeId end) {
      return system.inspector().isFinal(graph.config(end));
    });
    if (node && !meantToEnd)
      property.findings.push_back({&diag::NotReinitiable, locate(graph.config(node)),
                                   fmt::format("there is no way back to the start from {}",
                                               configText(system, graph.config(node))),
                                   witnessOf(graph, graph.shortestPath(node))});
    return property;
  }

private:
  static Property decide(Property property, bool proved) {
    property.verdict = !property.findings.empty() ? Verdict::Violated
                       : proved                   ? Verdict::Holds
                                                  : Verdict::Unknown;
    return property;
  }

  /// Whether each wanted goal of the monitor is infeasible.
  bool isRefuted(const Monitor &monitor) const {
    const Ledger &ledger = search.ledger;
    uint32_t first = goalOf(monitor, 0), end = first + monitor.size();
    return ledger.open().find_first_in(first, end) < 0 &&
           ledger.reached().find_first_in(first, end) < 0;
  }

  /// The elements that no step has a fact about, not even one that goes wrong.
  llvm::BitVector ruledOut(const FactMonitor &monitor, FactKind kind) const {
    llvm::BitVector found(monitor.size());
    if (whole)
      found = elementsIn(*whole, kind, monitor.size()).flip();
    // These two engines look only at arcs.
    llvm::BitVector proved = search.ledger.infeasible();
    proved.reset(search.ledger.decidedBy(search.exhaustive))
        .reset(search.ledger.decidedBy(search.untimed));
    for (uint32_t index = 0, first = goalOf(monitor, 0); index < monitor.size(); ++index)
      if (proved[first + index])
        found.set(index);
    return found.reset(elementsIn(graph, kind, monitor.size()));
  }

  void explain(Property &property, std::string subject, uint32_t goal) {
    if (search.options.explains && !search.ledger.reached()[goal] &&
        property.explanations.size() < MaxExplained)
      property.explanations.push_back({std::move(subject), search.explain(goal)});
  }

  llvm::BitVector wantedGoals() const {
    llvm::BitVector wanted(conditions.size() + firings.size(), true);
    for (StateId id : model.states.ids())
      wanted.push_back(isToBeEntered(id));
    wanted.resize(wanted.size() + hidings.size(), true);
    for (uint32_t stmt = 0; stmt < losses.size(); ++stmt)
      wanted.push_back(model[StmtId(stmt)].kind == StmtKind::Output);
    return wanted;
  }
  bool isToBeEntered(StateId id) const {
    return model[id].parent && !model[id].isHistory() && !model[id].isOutside;
  }
  uint32_t goalOf(const Monitor &monitor, uint32_t index) const {
    llvm::ArrayRef<Monitor *> all = search.goals.monitors();
    return search.goals.firstOf(llvm::find(all, &monitor) - all.begin()) + index;
  }

  /// The name of a required property that a run has been found against.
  std::optional<std::string> firstViolation() const {
    for (InvariantId id : model.invariants.ids())
      if (search.ledger.reached()[goalOf(conditions, id.index)])
        return nameOf(id);
    if (!search.ledger.deadlocks.empty() || !stuckIn(graph).empty())
      return NoDeadlock;
    if (!search.ledger.faults.empty() || graph.hasFailures())
      return NoError;
    return std::nullopt;
  }

  std::string nameOf(InvariantId id) const {
    return "invariant " +
           (model[id].name.empty() ? printer.text(model[id].condition) : model[id].name);
  }
  Location locate(Config config) const {
    std::vector<StateId> states = system.inspector().activeStates(config);
    return states.empty() ? model.location : model[states.front()].location;
  }
  std::string_view bounds() const { return graph.cutOff() != 0 ? " within bounds" : ""; }

  Graph &graph;
  TransitionSystem &system;
  const Model &model;
  Printer printer;
  ConditionMonitor conditions;
  FactMonitor firings, entries, hidings, losses;
  CriterionOptions anyRun;
  Portfolio search;
  /// A graph that holds every real run, if there is one.
  const Graph *whole = nullptr;
};

} // namespace

std::string_view verdictName(Verdict verdict) {
  return verdict == Verdict::Holds      ? "holds"
         : verdict == Verdict::Violated ? "violated"
                                        : "unknown";
}

const Witness *Property::firstWitness() const {
  const std::optional<Witness> &witness = findings.empty() ? evidence : findings.front().witness;
  return witness ? &*witness : nullptr;
}

CheckResult checkModel(Graph &graph, const CheckOptions &options) {
  // Each temporal property first gets a share of the work, so that no hard search starves another.
  IdVector<PropertyId, std::optional<Property>> temporal;
  Work share =
      secondsOfWork(graph.budget().limits().seconds / (2 * graph.model().properties.size() + 2));
  for (PropertyId id : graph.model().properties.ids())
    temporal.add(checkProperty(graph, id, options.search, share));
  Checker checker(graph, options);
  std::vector<std::string> limits = checker.solve(options);
  std::vector<Property> properties = {checker.deadlocks(), checker.errors()};
  bool hasQueues = !graph.model().points.empty();
  if (hasQueues)
    properties.push_back(checker.queues());
  for (InvariantId invariant : graph.model().invariants.ids())
    properties.push_back(checker.invariant(invariant));
  for (PropertyId id : temporal.ids())
    properties.push_back(temporal[id] ? std::move(*temporal[id])
                                      : *checkProperty(graph, id, options.search, EndlessWork));
  if (options.reach)
    properties.push_back(checker.reaches(options.reach));
  for (Property &property : properties)
    property.isRequired = true;
  // Of a model that cannot start, all the rest would only follow.
  if (graph.nodes().empty())
    return {std::move(properties), std::move(limits), checker.isSettled()};
  if (hasQueues)
    properties.push_back(checker.outputs());
  properties.push_back(checker.transitionUse());
  properties.push_back(checker.stateUse());
  if (hasImplicitPriorities(graph.model()))
    properties.push_back(checker.hiding());
  properties.push_back(checker.reinitiability());
  return {std::move(properties), std::move(limits), checker.isSettled()};
}

} // namespace ambit
