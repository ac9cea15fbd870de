#include "Semantics/GuardAnalysis.h"

#include "IR/Calls.h"
#include "IR/Clauses.h"
#include "IR/Walk.h"
#include "Semantics/GuardProbe.h"
#include "Semantics/Symbolic/CaseSplitter.h"
#include "Semantics/ValueRanges.h"
#include "Support/BreadthFirst.h"

namespace ambit {
namespace {

constexpr size_t MaxCases = 512;
constexpr size_t MaxClauses = 8;
constexpr uint64_t MaxFreeScalars = 256;

} // namespace

/// Evaluates guards with every variable, argument, state and event left open.
class GuardAnalysis::OpenWorld final : Host {
public:
  OpenWorld(const Model &model, const Budget *budget, Work workPerGuard)
      : model(model), workPerGuard(workPerGuard), machine(model, *this, {.budget = budget}),
        splitter(model, budget, gaps), ranges(valueRangesOf(model)) {
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::State) {
        BitSpan bits = machine.reserved.take(machine.layout.size(model[id].type));
        machine.program.places[id] = {Space::State, bits.address};
        stateVariables.push_back(id);
        freeScalars += scalarCount(model, model[id].type);
      }
    machine.placeTransients();
  }

  std::optional<std::set<Fact>> possibleFacts(TransitionId id) {
    ExprId guard = model[id].guard;
    std::vector<ExprId> clauses = clausesOf(model, guard);
    std::vector<VariableId> free = stateVariables;
    walkExprs(model, guard, [&](ExprId each) {
      const Expr &expr = model[each];
      if (expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::Bound)
        free.push_back(expr.variable());
    });
    bool readsUnknown = static_cast<bool>(findThroughCalls(model, guard, [&](const Expr &expr) {
      return expr.kind == ExprKind::Current || expr.kind == ExprKind::Exported ||
             (expr.kind == ExprKind::Exists && model[model[expr.variable()].type].module);
    }));
    if (readsUnknown || clauses.size() > MaxClauses || freeScalars > MaxFreeScalars)
      return std::nullopt;

    std::vector<CodeId> bits = {machine.compiler.compile(guard)};
    for (ExprId clause : clauses)
      bits.push_back(machine.compiler.compile(clause));
    Boundaries boundaries = compileBoundaries(machine, guard);

    workLimit = llvm::SaturatingAdd(work(), workPerGuard);
    splitter.solverLimit = llvm::SaturatingAdd(splitter.workOfSolver(), workPerGuard);
    std::set<Fact> facts;
    bool complete = forAllValues(free, [&] {
      int64_t value = 0;
      for (auto [position, code] : llvm::enumerate(bits))
        value |= int64_t{machine.probe(code)} << position;
      facts.insert({FactKind::Guard, id.index, value});
    });
    for (const auto &[fact, code] : boundaries)
      complete = complete && forAllValues(free, [&, &fact = fact, code = code] {
                   if (machine.probe(code))
                     facts.insert(fact);
                 });
    isCutShort |= !complete && work() > workLimit;
    return complete ? std::optional(facts) : std::nullopt;
  }

  Work work() const { return machine.work() + splitter.work(); }

  bool isCutShort = false;

private:
  bool forAllValues(llvm::ArrayRef<VariableId> free, llvm::function_ref<void()> run) {
    size_t runs = 0;
    bool complete = splitter.forEachCase([&](Trace &trace) {
      do {
        machine.beginStep({}, {}, &trace);
        assumed.clear();
        for (VariableId variable : free)
          machine.havoc(variable, ranges[variable]);
        run();
      } while (++runs < MaxCases && !machine.fault && machine.choices.advance());
      return runs < MaxCases && !machine.fault && work() <= workLimit;
    });
    machine.choices.abandon();
    return complete;
  }

  bool assume(uint64_t question) const {
    auto [entry, isNew] = assumed.try_emplace(question);
    if (isNew)
      entry->second = machine.choices.choose(2) != 0;
    return entry->second;
  }
  bool isActive(StateId state, bool) const override { return assume(uint64_t{state.index} * 2); }
  bool hasOccurred(EventId event) const override { return assume(uint64_t{event.index} * 2 + 1); }

  const Model &model;
  Work workPerGuard, workLimit = 0;
  mutable Machine machine;
  std::set<Gap> gaps;
  CaseSplitter splitter;
  IdVector<VariableId, std::optional<Interval>> ranges;
  std::vector<VariableId> stateVariables;
  uint64_t freeScalars = 0;
  mutable std::map<uint64_t, bool> assumed;
};

GuardAnalysis::GuardAnalysis(const Model &model, const Budget *budget, Work workPerGuard)
    : model(model), world(std::make_unique<OpenWorld>(model, budget, workPerGuard)),
      reachable(model.states.size()) {
  findReachableStates();
}

GuardAnalysis::~GuardAnalysis() = default;

Work GuardAnalysis::work() const { return world->work(); }

bool GuardAnalysis::isCutShort() const { return world->isCutShort; }

bool GuardAnalysis::mayShow(const Sign &sign) const {
  auto mayTry = [&](TransitionId id, llvm::function_ref<bool(const Fact &)> wanted) {
    return mayBeEntered(model[id].source) && mayReport(id, wanted);
  };
  return std::visit(
      llvm::makeVisitor([&](const sign::Fires &each) { return mayFire(each.transition); },
                        [&](const sign::IsHidden &each) { return mayFire(each.transition); },
                        [&](const sign::Enters &each) { return mayBeEntered(each.state); },
                        [&](const sign::Ignores &each) { return mayBeEntered(each.state); },
                        [&](const sign::IsTried &each) {
                          return mayTry(each.transition, [&](const Fact &fact) {
                            return fact.kind == FactKind::Guard && each.accepts(fact.value);
                          });
                        },
                        [&](const sign::IsAtBoundary &each) {
                          return mayTry(each.transition,
                                        [&](const Fact &fact) { return fact == each.boundary; });
                        },
                        [](const auto &) { return true; }),
      sign);
}

bool GuardAnalysis::mayReport(TransitionId id,
                              llvm::function_ref<bool(const Fact &)> wanted) const {
  if (!model[id].guard)
    return true;
  auto [entry, isNew] = possible.try_emplace(id);
  if (isNew)
    entry->second = world->possibleFacts(id);
  return !entry->second || llvm::any_of(*entry->second, wanted);
}

void GuardAnalysis::findReachableStates() {
  IdVector<StateId, std::vector<TransitionId>> outgoing(model.states.size());
  for (TransitionId id : model.transitions.ids())
    for (StateId source : model[id].sources())
      outgoing[source].push_back(id);
  auto isNew = [&](StateId id) { return id && !std::exchange(reachable[id], true); };
  BreadthFirst<StateId, decltype(isNew)> search(isNew);
  for (search.reach(RootState); std::optional<StateId> id = search.next();) {
    const State &state = model[*id];
    search.reach(state.parent);
    search.reachAll(state.kind == StateKind::Parallel ? state.children : state.initial);
    for (TransitionId transition : outgoing[*id])
      if (llvm::any_of(model[transition].targets, [&](StateId to) { return !reachable[to]; }) &&
          mayFire(transition))
        search.reachAll(model[transition].targets);
  }
}

} // namespace ambit
