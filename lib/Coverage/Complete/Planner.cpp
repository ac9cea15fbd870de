// The method is of the family of SPY (Simão, Petrenko and Yevtushenko), SPYH and S (Soucha and
// Bogdanov). Two nodes are *separated* if some inputs are tested from both and get different
// outputs, so that an implementation which passes is in different states there.
//
// First the n nodes of the basis are separated from each other, which accounts for n states. Then
// each transition is verified. Let u be the node that it leads to, and v the basis node of the same
// state. For each sequence w of K inputs, the basis and the nodes along w from u and from v are
// separated wherever their states differ. Had the implementation inequivalent states at u and v,
// the shortest sequence that shows it would be longer than K, and the K + 1 pairs along it would
// each need one state more than those before: n + K + 1 in all. So u and v converge, and later
// tests may take either way.
#include "Coverage/Complete/Planner.h"

#include "Coverage/Complete/SeparatorSearch.h"
#include "Coverage/WorkMeter.h"
#include "Support/Random.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit::mealy {
namespace {

constexpr uint32_t MaxBeamWidth = 8;
constexpr unsigned MaxAttempts = 16;
/// Further attempts are made within this many looks at an arc, which take a second or two.
constexpr uint64_t WorkForAttempts = 300'000'000;

/// One greedy construction of a suite.
class Attempt {
public:
  Attempt(const Machine &machine, const Separations &separations, PlanOptions options,
          uint32_t beamWidth, const Budget &budget)
      : machine(machine), separations(separations), extraStates(options.extraStates),
        beamWidth(beamWidth), graph(machine, options.maxLength), meter(budget),
        arrivals(machine.states().size()) {
    for (State state : machine.states())
      for (Input input : machine.inputs())
        if (!graph.child(ConvergenceGraph::basisOf(state), input)) {
          unverified.push_back({state, input});
          ++arrivals[machine.step(state, input).target];
        }
  }

  /// `ties` decides among transitions that are equally good to verify next. Returns false if the
  /// budget runs out.
  bool run(Random &ties) {
    // The deepest first, since their sequences also extend the ways that lead to them.
    for (uint32_t index = machine.states().size(); index-- != 0 && !isStopped;)
      identify(ConvergenceGraph::basisOf(State(index)));
    ties.shuffle(unverified);
    while (!unverified.empty() && !isStopped)
      verify(takeNext());
    return !isStopped;
  }

  llvm::ArrayRef<Sequence> tests() const { return graph.tests(); }
  uint64_t work() const { return workDone; }

private:
  struct Unverified {
    State source;
    Input input;
  };

  /// Prefers a transition that is near the end of a test, and one that frees the tests which end
  /// beyond it to go on elsewhere.
  Unverified takeNext() {
    charge(unverified.size());
    auto next = std::ranges::min_element(unverified, {}, [&](Unverified each) {
      Node source = ConvergenceGraph::basisOf(each.source);
      Node beyond = graph.child(source, each.input);
      return int64_t{graph.costToReach(source)} - (beyond ? graph.testsBelow(beyond) : 0);
    });
    std::iter_swap(next, unverified.end() - 1);
    return unverified.pop_back_val();
  }

  void verify(Unverified transition) {
    auto [source, input] = transition;
    State target = machine.step(source, input).target;
    traverse(graph.extend(ConvergenceGraph::basisOf(source), input),
             ConvergenceGraph::basisOf(target), extraStates);
    graph.converge(source, input);
    --arrivals[target];
  }

  /// Identifies the nodes along each sequence of `depth` inputs from the two. The deepest come
  /// first, since their sequences often do for those above.
  void traverse(Node u, Node v, uint32_t depth) {
    size_t above = trail.size();
    for (Node node : {u, v})
      if (!graph.isBasis(node))
        trail.push_back(node);
    for (Input input : machine.inputs())
      if (depth != 0 && !isStopped) {
        Node afterU = graph.extend(u, input);
        traverse(afterU, graph.extend(v, input), depth - 1);
      }
    for (size_t at = above; at < trail.size(); ++at)
      identify(trail[at]);
    trail.resize(above);
  }

  /// Separates the node from those of the basis and the trail that have other states.
  void identify(Node node) {
    State state = graph.stateOf(node);
    std::vector<Node> rivals = trail;
    for (State other : machine.states())
      rivals.push_back(ConvergenceGraph::basisOf(other));
    std::erase_if(rivals, [&](Node rival) { return graph.stateOf(rival) == state; });
    uint32_t sharers = (arrivals[state] + 1) * (extraStates == 0 ? 1 : machine.inputs().size());
    while (!isStopped) {
      charge(graph.dropSeparated(node, rivals));
      if (rivals.empty())
        return;
      Separator separator = findSeparator(graph, separations, node, rivals, {beamWidth, sharers});
      // The search also needs the cost of reaching each state.
      charge(separator.work + size_t{machine.states().size()} * machine.inputs().size());
      graph.extend(node, separator.inputs);
      for (Node rival : rivals) {
        State other = graph.stateOf(rival);
        llvm::ArrayRef<Input> prefix = machine.separatingPrefix(state, other, separator.inputs);
        if (graph.hasRoom(rival, prefix.size()) ||
            prefix.size() == separations.length(state, other))
          graph.extend(rival, prefix);
      }
    }
  }

  void charge(uint64_t work) {
    workDone += work;
    meter.add(work);
    isStopped |= meter.mustStop();
  }

  const Machine &machine;
  const Separations &separations;
  uint32_t extraStates;
  uint32_t beamWidth;
  ConvergenceGraph graph;
  WorkMeter meter;
  llvm::SmallVector<Unverified, 0> unverified;
  /// How many of them lead to each state.
  IdVector<State, uint32_t> arrivals;
  /// The nodes outside the basis on the way of `traverse`.
  std::vector<Node> trail;
  uint64_t workDone = 0;
  bool isStopped = false;
};

/// The lower the better: first the length of a test that is too long, and then the cost.
std::pair<size_t, uint64_t> rankOf(llvm::ArrayRef<Sequence> tests, size_t maxLength) {
  size_t longest = maxLength;
  uint64_t cost = 0;
  for (const Sequence &test : tests) {
    longest = std::max(longest, test.size());
    cost += ConvergenceGraph::ResetCost + test.size();
  }
  return {longest, cost};
}

} // namespace

std::optional<std::vector<Sequence>> planCompleteSuite(const Machine &machine, PlanOptions options,
                                                       const Budget &budget) {
  std::optional<Separations> separations = Separations::of(machine, budget);
  if (!separations)
    return std::nullopt;
  // A suite is scored by planning it again, so it must not depend on the user's seed.
  Random ties(0);
  std::vector<Sequence> best;
  // The first attempt has the narrowest beam, and its work tells how wide the others can be.
  uint64_t width = 1, workOfFirst = 0, workLeft = WorkForAttempts;
  for (unsigned number = 0; number < MaxAttempts && width != 0; ++number) {
    Attempt attempt(machine, *separations, options, width, budget);
    if (!attempt.run(ties))
      return std::nullopt;
    if (number == 0)
      workOfFirst = attempt.work();
    if (number == 0 || rankOf(attempt.tests(), options.maxLength) < rankOf(best, options.maxLength))
      best = attempt.tests();
    workLeft -= std::min(workLeft, attempt.work());
    width = std::min<uint64_t>(MaxBeamWidth, workLeft / workOfFirst);
  }
  llvm::sort(best);
  return best;
}

} // namespace ambit::mealy
