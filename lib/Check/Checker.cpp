#include "Check/Checker.h"

#include "Check/QueueChecks.h"
#include "Explore/GraphText.h"
#include "Explore/Predecessors.h"
#include "Explore/UntimedGraph.h"
#include "IR/Printer.h"
#include "Semantics/GuardAnalysis.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {
namespace {

constexpr size_t MaxDeadlocksShown = 10;

/// The model's elements that occur in some label of one kind.
llvm::BitVector elementsIn(const Graph &graph, FactKind kind, size_t count) {
  llvm::BitVector seen(count);
  const LabelTable &labels = graph.system().labels();
  for (LabelId label : labels.ids())
    for (const Fact &fact : factsOf(labels[label], kind))
      seen.set(fact.id);
  return seen;
}

NodeId findNode(const Graph &graph, llvm::function_ref<bool(NodeId)> wanted) {
  for (NodeId node : graph.nodes())
    if (wanted(node))
      return node;
  return {};
}

class Checker {
public:
  explicit Checker(Graph &graph)
      : graph(graph), system(graph.system()), model(graph.model()), printer(model), untimed(graph),
        whole(graph.isComplete() ? &graph : untimed.get()) {}

  Property deadlocks() const {
    Property property{"no deadlock"};
    auto stuckIn = [](const Graph &searched) {
      return llvm::make_filter_range(searched.terminals(), [&searched](NodeId node) {
        return !searched.system().isFinal(searched.config(node));
      });
    };
    std::set<std::vector<StateId>> shown;
    for (NodeId node : stuckIn(graph)) {
      std::vector<StateId> states = system.activeStates(graph.config(node));
      if (shown.size() < MaxDeadlocksShown && shown.insert(states).second)
        property.findings.push_back({&diag::Deadlock, locate(node),
                                     fmt::format("deadlock in {}", describe(node)),
                                     graph.shortestPath(node)});
    }
    return decide(property, whole && stuckIn(*whole).empty());
  }

  Property errors() const {
    return decide({.name = "no run-time error", .findings = runTimeErrors(graph)},
                  whole && runTimeErrors(*whole).empty());
  }

  Property queues() const {
    return decide({.name = "every queue head can be consumed", .findings = stuckHeads(graph)},
                  graph.isComplete());
  }

  Property outputs() const {
    return decide({.name = "no output is lost", .findings = lostOutputs(graph)},
                  graph.isComplete());
  }

  Property invariant(const Invariant &invariant) const {
    Property property{invariant.name.empty() ? "invariant " + printer.text(invariant.condition)
                                             : "invariant " + invariant.name};
    if (NodeId node = findWhere(graph, invariant.condition, false)) {
      auto fault = system.evaluate(invariant.condition, graph.config(node)).fault;
      std::string what =
          fault ? fmt::format("cannot be evaluated ({})", fault->message) : "does not hold";
      property.findings.push_back({&diag::BrokenInvariant, invariant.location,
                                   fmt::format("{} {} in {}", property.name, what, describe(node)),
                                   graph.shortestPath(node)});
    }
    return decide(property,
                  whole && (whole == &graph || !findWhere(*whole, invariant.condition, false)));
  }

  Property reaches(ExprId predicate) const {
    Property property{"reaches " + printer.text(predicate), Verdict::Unknown};
    if (NodeId node = findWhere(graph, predicate, true)) {
      property.evidence = graph.shortestPath(node);
      return decide(property, true);
    }
    if (whole && (whole == &graph || !findWhere(*whole, predicate, true)))
      property.findings.push_back({&diag::Unreachable, model[predicate].location,
                                   "no reachable configuration satisfies this"});
    return decide(property, false);
  }

  Property transitionUse() {
    Property property{"every transition fires"};
    llvm::BitVector fired = elementsIn(graph, FactKind::Fired, model.transitions.size());
    llvm::BitVector mayFire = whole ? elementsIn(*whole, FactKind::Fired, fired.size()) : fired;
    for (TransitionId id : model.transitions.ids())
      if (!mayFire[id.index] && (whole || !analysis().mayFire(id)))
        property.findings.push_back(
            {&diag::DeadTransition, model[id].location,
             fmt::format("transition {} can never fire{}", printer.describe(id), bounds())});
    return decide(property, fired.all());
  }

  Property stateUse() {
    Property property{"every state is entered"};
    llvm::BitVector entered = elementsIn(graph, FactKind::Entered, model.states.size());
    llvm::BitVector mayEnter =
        whole ? elementsIn(*whole, FactKind::Entered, entered.size()) : entered;
    mayEnter.set(RootState.index);
    bool all = true;
    for (StateId id : model.states.ids()) {
      if (!model[id].parent || model[id].isHistory() || model[id].isOutside || entered[id.index])
        continue;
      all = false;
      auto isDead = [&](StateId state) {
        return !mayEnter[state.index] && (whole || !analysis().mayBeEntered(state));
      };
      if (isDead(id) && !isDead(model[id].parent))
        property.findings.push_back(
            {&diag::DeadState, model[id].location,
             fmt::format("state {} is never entered{}", printer.text(id), bounds())});
    }
    return decide(property, all);
  }

  Property hiding() const {
    Property property{"no transition hides another"};
    std::set<Fact> seen;
    auto inspect = [&](const Arc &arc, llvm::function_ref<Path()> witness) {
      for (const Fact &fact : factsOf(graph.facts(arc), FactKind::Hidden)) {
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
    auto hidesAny = [&](const Graph &searched) {
      return elementsIn(searched, FactKind::Hidden, model.transitions.size()).any();
    };
    if (hidesAny(graph))
      forEachArc(graph, inspect);
    return decide(property, whole && !hidesAny(*whole));
  }

  /// A model that can properly end is not meant to restart, so it gets no warning.
  Property reinitiability() const {
    Property property{"reinitiable"};
    if (!graph.isComplete())
      return decide(property, false);
    IdVector<NodeId, uint8_t> restartable(graph.nodes().size());
    for (const Arc &start : graph.starts())
      restartable[start.target] = true;
    Predecessors(graph).spread(restartable);
    if (!llvm::is_contained(restartable, 0))
      return property;
    NodeId node = findNode(graph, [&](NodeId each) {
      return !restartable[each] && !system.isFinal(graph.config(each));
    });
    property.verdict = Verdict::Violated;
    bool meantToEnd = llvm::any_of(graph.terminals(),
                                   [&](NodeId end) { return system.isFinal(graph.config(end)); });
    if (node && !meantToEnd)
      property.findings.push_back(
          {&diag::NotReinitiable, locate(node),
           fmt::format("there is no way back to the start from {}", describe(node)),
           graph.shortestPath(node)});
    return property;
  }

private:
  static Property decide(Property property, bool proved) {
    property.verdict = !property.findings.empty() ? Verdict::Violated
                       : proved                   ? Verdict::Holds
                                                  : Verdict::Unknown;
    return property;
  }
  static NodeId findWhere(const Graph &searched, ExprId condition, bool value) {
    return findNode(searched, [&](NodeId node) {
      return searched.system().evaluate(condition, searched.config(node)).holds == value;
    });
  }
  std::string describe(NodeId node) const { return configText(system, graph.config(node)); }
  Location locate(NodeId node) const {
    std::vector<StateId> states = system.activeStates(graph.config(node));
    return states.empty() ? model.location : model[states.front()].location;
  }
  std::string_view bounds() const { return graph.cutOff() != 0 ? " within bounds" : ""; }
  const GuardAnalysis &analysis() {
    if (!guards)
      guards.emplace(model, &graph.budget());
    return *guards;
  }

  Graph &graph;
  TransitionSystem &system;
  const Model &model;
  Printer printer;
  UntimedGraph untimed;
  /// A graph that holds every real run, if there is one.
  const Graph *whole;
  std::optional<GuardAnalysis> guards;
};

} // namespace

std::string_view verdictName(Verdict verdict) {
  return verdict == Verdict::Holds      ? "holds"
         : verdict == Verdict::Violated ? "violated"
                                        : "unknown";
}

std::vector<Property> checkModel(Graph &graph, ExprId reach) {
  graph.explore();
  Checker checker(graph);
  std::vector<Property> properties = {checker.deadlocks(), checker.errors()};
  bool hasQueues = !graph.model().points.empty();
  if (hasQueues)
    properties.push_back(checker.queues());
  for (const Invariant &invariant : graph.model().invariants)
    properties.push_back(checker.invariant(invariant));
  if (reach)
    properties.push_back(checker.reaches(reach));
  for (Property &property : properties)
    property.isRequired = true;
  // Of a model that cannot start, all the rest would only follow.
  if (graph.nodes().empty())
    return properties;
  if (hasQueues)
    properties.push_back(checker.outputs());
  properties.push_back(checker.transitionUse());
  properties.push_back(checker.stateUse());
  if (graph.model().notation == Notation::RunToCompletion)
    properties.push_back(checker.hiding());
  properties.push_back(checker.reinitiability());
  return properties;
}

} // namespace ambit
