#include "Search/SlicingEngine.h"

#include "Explore/UntimedGraph.h"
#include "Support/Format.h"

namespace ambit {
namespace {

/// How long it lists without proving anything, and how long it lists one slice at first.
constexpr double SlicingSeconds = 6, FirstSliceSeconds = 0.1;
constexpr size_t MaxSlices = 48, MaxNamesShown = 6;

/// The conditions that a slice must be able to evaluate, to tell whether a step shows the sign.
ExprId conditionOf(const Model &model, const Sign &sign) {
  return std::visit(
      llvm::makeVisitor(
          [](const sign::EndsWhere &each) { return each.condition; },
          [&](const sign::IsTried &each) { return model[each.transition].guard; },
          [&](const sign::IsAtBoundary &each) { return model[each.transition].guard; },
          [](const auto &) { return ExprId(); }),
      sign);
}

/// What the steps of a complete graph show, also those that go wrong.
class SignsInGraph {
public:
  explicit SignsInGraph(const Graph &graph) : graph(graph) {
    const LabelTable &labels = graph.system().labels();
    for (LabelId label : labels.ids())
      for (const Fact &fact : labels[label])
        if (fact.kind >= FactKind::Fired)
          facts.insert(fact);
  }

  bool contains(const Sign &sign) const {
    return std::visit(
        llvm::makeVisitor(
            [&](const sign::Fires &each) { return has(FactKind::Fired, each.transition.index); },
            [&](const sign::Enters &each) { return has(FactKind::Entered, each.state.index); },
            [&](const sign::Ignores &each) { return has(FactKind::Entered, each.state.index); },
            [&](const sign::IsLost &each) { return has(FactKind::Lost, each.output.index); },
            [&](const sign::IsHidden &each) {
              return has(FactKind::Hidden, each.transition.index);
            },
            [&](const sign::IsAtBoundary &each) { return facts.contains(each.boundary); },
            // A slice drops code, and gives other values to its outputs.
            [](const sign::Reports &) { return true; },
            [&](const sign::IsTried &each) {
              return has(FactKind::Guard, each.transition.index, each.accepts);
            },
            [&](const sign::EndsWhere &each) { return hasConfiguration(each); }),
        sign);
  }

private:
  bool has(FactKind kind, uint32_t id, const std::function<bool(int64_t)> &accepts = {}) const {
    auto same = llvm::make_range(facts.lower_bound({kind, id, INT64_MIN}),
                                 facts.upper_bound({kind, id, INT64_MAX}));
    return llvm::any_of(same, [&](const Fact &fact) { return !accepts || accepts(fact.value); });
  }

  bool hasConfiguration(const sign::EndsWhere &wanted) const {
    for (NodeId node : graph.nodes()) {
      auto [holds, fault] = graph.system().evaluate(wanted.condition, graph.config(node));
      if (holds == wanted.truth || fault)
        return true;
    }
    return false;
  }

  const Graph &graph;
  std::set<Fact> facts;
};

std::string sliceText(const Model &model, const SliceData &data) {
  std::vector<std::string> names;
  for (VariableId variable : data.dropped())
    names.push_back(model[variable].name);
  if (size_t count = names.size(); count > MaxNamesShown) {
    names.resize(MaxNamesShown);
    names.push_back(fmt::format("and {} more", count - MaxNamesShown));
  }
  return fmt::format("no run gets there, whatever the values of {}",
                     names.empty() ? "the arguments" : fmt::format("{}", fmt::join(names, ", ")));
}

} // namespace

bool SlicingEngine::canGoOn() const {
  return canBeSliced(graph.model()) && usedInVain < patienceOf(graph.budget(), SlicingSeconds) &&
         (!candidates || !llvm::all_of(*candidates, std::mem_fn(&Candidate::isDone)));
}

void SlicingEngine::listCandidates(const Ledger &ledger) {
  const Model &model = graph.model();
  std::set<ExprId> conditions = {ExprId()};
  for (uint32_t goal : ledger.open().set_bits())
    if (auto [monitor, index] = goals[goal]; conditions.size() < MaxSlices) {
      if (TransitionId focus = monitor->focus(index))
        conditions.insert(model[focus].guard);
      for (const Prerequisite &signs : monitor->prerequisites(index))
        for (const Sign &sign : signs)
          conditions.insert(conditionOf(model, sign));
    }
  candidates.emplace();
  using enum SliceData::Extent;
  for (SliceData::Extent extent : {Nothing, NarrowConditions, AllConditions})
    for (ExprId condition : conditions)
      if (SliceData data(model, condition, extent);
          std::ranges::find(*candidates, data, &Candidate::data) == candidates->end())
        candidates->push_back({std::move(data)});
}

Work SlicingEngine::solve(Ledger &ledger, Work share) {
  if (!candidates)
    listCandidates(ledger);
  Work used = 0;
  while (used < share && canGoOn() && !ledger.isSettled() && !graph.budget().exhausted()) {
    size_t decided = ledger.infeasible().count();
    Work cost = attempt(*llvm::min_element(*candidates,
                                           [](const Candidate &a, const Candidate &b) {
                                             return std::pair(a.isDone, a.attempts) <
                                                    std::pair(b.isDone, b.attempts);
                                           }),
                        ledger);
    used += cost;
    usedInVain = ledger.infeasible().count() > decided ? 0 : usedInVain + cost;
  }
  return used;
}

Work SlicingEngine::attempt(Candidate &candidate, Ledger &ledger) {
  Work allowed = secondsOfWork(FirstSliceSeconds) << 2 * candidate.attempts++;
  std::optional<Model> sliced = slice(graph.model(), candidate.data);
  candidate.isDone = true;
  if (!sliced)
    return 0;
  SystemOptions options = graph.system().options();
  options.store.reset();
  std::unique_ptr<TransitionSystem> system = makeSystem(*sliced, options);
  system->workLimit = allowed;
  Graph listed(*system, graph.budget());
  listed.explore(UINT64_MAX, allowed);
  candidate.isDone = !listed.canGrow() ||
                     llvm::any_of(system->gaps(), [](Gap gap) { return gap != Gap::TimeOrders; });
  UntimedGraph untimed(listed);
  // Claims are said to hold only within bounds once a step has been seen to pass one.
  if (const Graph *whole = listed.isComplete() ? &listed : untimed.get();
      whole && (whole->cutOff() == 0 || graph.cutOff() != 0))
    refuteUnseen(*whole, candidate.data, ledger);
  return system->work() + listed.arcs().size();
}

void SlicingEngine::refuteUnseen(const Graph &whole, const SliceData &data, Ledger &ledger) {
  SignsInGraph shown(whole);
  auto isRuledOut = [&](const Sign &sign) {
    return data.keepsAllOf(conditionOf(graph.model(), sign)) && !shown.contains(sign);
  };
  llvm::BitVector refuted(goals.size());
  for (uint32_t goal : ledger.open().set_bits())
    if (llvm::any_of(goals.prerequisites(goal),
                     [&](const Prerequisite &signs) { return llvm::all_of(signs, isRuledOut); })) {
      refuted.set(goal);
      reasons[goal] = sliceText(graph.model(), data);
    }
  ledger.refute(refuted, *this);
  if (llvm::all_of(whole.terminals(), [&](NodeId node) {
        return whole.system().inspector().isFinal(whole.config(node));
      }))
    ledger.closeDeadlocks();
}

} // namespace ambit
