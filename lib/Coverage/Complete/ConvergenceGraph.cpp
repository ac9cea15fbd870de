#include "Coverage/Complete/ConvergenceGraph.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit::mealy {

ConvergenceGraph::ConvergenceGraph(const Machine &machine, uint32_t maxLength)
    : machine(machine), maxLength(maxLength), children(machine.inputs().size()),
      verified(machine.states().size()) {
  nodes.add({Initial});
  std::vector<Node> leaves;
  for (State state : machine.states()) {
    size_t before = nodes.size();
    for (Input input : machine.inputs())
      if (State target = machine.step(state, input).target; target.index == nodes.size())
        verified[target].push_back(nodes[addChild(basisOf(state), input)].entry);
    if (nodes.size() == before)
      leaves.push_back(basisOf(state));
  }
  for (Node leaf : leaves)
    leaveTestAt(leaf, addTestTo(leaf));
}

Node ConvergenceGraph::addChild(Node parent, Input input) {
  if (unused.empty()) {
    unused.push_back(nodes.add({}));
    children.resize(children.size() + machine.inputs().size());
  }
  Node node = unused.back();
  unused.pop_back();
  nodes[node] = {machine.step(stateOf(parent), input).target, {parent, input}, depthOf(parent) + 1};
  return children[slotOf(parent, input)] = node;
}

const IdVector<State, uint32_t> &ConvergenceGraph::basisCosts() const {
  IdVector<State, uint32_t> &costs = knownBasisCosts;
  if (!costs.empty())
    return costs;
  costs.resize(machine.states().size(), UINT32_MAX);
  BreadthFirst<State, Unfiltered> search;
  auto reach = [&](State state, uint32_t cost) {
    if (costs[state] == UINT32_MAX) {
      costs[state] = cost;
      search.reach(state);
    }
  };
  for (State state : machine.states())
    if (endsTest(basisOf(state)))
      reach(state, 0);
  static_assert(ResetCost == 1, "the queue must stay sorted");
  reach(Initial, ResetCost);
  while (std::optional<State> state = search.next())
    for (Input input : machine.inputs())
      if (Node next = child(basisOf(*state), input); next && isBasis(next))
        reach(stateOf(next), costs[*state] + 1);
  return costs;
}

uint32_t ConvergenceGraph::costToReach(Node node) const {
  uint32_t steps = 0;
  for (; !isBasis(node); node = nodes[node].entry.source, ++steps)
    if (endsTest(node))
      return steps;
  return steps + basisCosts()[stateOf(node)];
}

void ConvergenceGraph::leaveTestAt(Node node, uint32_t test) {
  nodes[node].endingTests.push_back(test);
  for (; !isBasis(node); node = nodes[node].entry.source)
    ++nodes[node].testsBelow;
}

std::optional<uint32_t> ConvergenceGraph::takeTestAt(Node node, size_t room) {
  auto &ending = nodes[node].endingTests;
  auto fits = [&](uint32_t test) { return allTests[test].size() + room <= maxLength; };
  auto *found = llvm::find_if(ending, fits);
  if (found == ending.end())
    return std::nullopt;
  uint32_t test = *found;
  ending.erase(found);
  if (isBasis(node) && ending.empty())
    knownBasisCosts.clear();
  for (; !isBasis(node); node = nodes[node].entry.source)
    --nodes[node].testsBelow;
  return test;
}

uint32_t ConvergenceGraph::addTestTo(Node node) {
  Sequence &way = allTests.emplace_back();
  for (; depthOf(node) != 0; node = nodes[node].entry.source)
    way.push_back(nodes[node].entry.input);
  std::ranges::reverse(way);
  return allTests.size() - 1;
}

uint32_t ConvergenceGraph::bringTestTo(Node node, size_t room) {
  // Backwards, as far as is cheaper than a new test.
  BreadthFirst<Arc, Unfiltered> search;
  OnceEachIndex isNew(machine.states().size());
  for (search.reach({node}); std::optional<Arc> last = search.next();) {
    if (search.depth() > depthOf(node) + ResetCost)
      break;
    Node here = last->source;
    if (std::optional<uint32_t> test = takeTestAt(here, room + search.depth())) {
      for (std::vector<Arc> way = search.path(); way.size() > 1; way.pop_back())
        allTests[*test].push_back(way.back().input);
      return *test;
    }
    if (!isBasis(here))
      search.reach(nodes[here].entry);
    else
      for (Arc arc : verified[stateOf(here)])
        if (isNew(arc.source))
          search.reach(arc);
  }
  return addTestTo(node);
}

Node ConvergenceGraph::extend(Node from, llvm::ArrayRef<Input> inputs) {
  for (; !inputs.empty() && child(from, inputs.front()); inputs = inputs.drop_front())
    from = child(from, inputs.front());
  if (inputs.empty())
    return from;
  uint32_t test = bringTestTo(from, inputs.size());
  llvm::append_range(allTests[test], inputs);
  for (Input input : inputs)
    from = addChild(from, input);
  leaveTestAt(from, test);
  return from;
}

void ConvergenceGraph::graft(Node parent, Input input, Node root) {
  children[slotOf(parent, input)] = root;
  nodes[root].entry = {parent, input};
  for (llvm::SmallVector<Node> moved = {root}; !moved.empty();) {
    Node node = moved.pop_back_val();
    nodes[node].depth = depthOf(nodes[node].entry.source) + 1;
    for (Input each : machine.inputs())
      if (Node below = child(node, each))
        moved.push_back(below);
  }
}

void ConvergenceGraph::converge(State source, Input input) {
  State target = machine.step(source, input).target;
  Node tree = std::exchange(children[slotOf(basisOf(source), input)], basisOf(target));
  verified[target].push_back({basisOf(source), input});
  knownBasisCosts.clear();
  // Prefixes that converge still do so after the same inputs.
  llvm::SmallVector<std::pair<Node, Node>> pairs = {{tree, basisOf(target)}};
  while (!pairs.empty()) {
    auto [merged, kept] = pairs.pop_back_val();
    llvm::append_range(nodes[kept].endingTests, nodes[merged].endingTests);
    nodes[kept].testsBelow += nodes[merged].testsBelow;
    for (Input each : machine.inputs()) {
      Node below = std::exchange(children[slotOf(merged, each)], Node());
      if (below && child(kept, each))
        pairs.emplace_back(below, child(kept, each));
      else if (below)
        graft(kept, each, below);
    }
    unused.push_back(merged);
  }
}

uint64_t ConvergenceGraph::dropSeparated(Node node, std::vector<Node> &rivals) const {
  // The rivals that have followed each path so far, and given the same outputs.
  struct Follower {
    Node at;
    uint32_t rival;
  };
  struct Branch {
    Node at;
    std::vector<Follower> followers;
  };
  std::vector<Branch> branches = {{node}};
  for (auto [index, rival] : llvm::enumerate(rivals))
    branches.front().followers.push_back({rival, static_cast<uint32_t>(index)});
  uint64_t work = 0;
  while (!branches.empty()) {
    Branch branch = std::move(branches.back());
    branches.pop_back();
    for (Input input : machine.inputs()) {
      Branch longer{child(branch.at, input)};
      if (!longer.at)
        continue;
      auto [target, output] = machine.step(stateOf(branch.at), input);
      work += branch.followers.size();
      for (auto [at, rival] : branch.followers) {
        Node next = child(at, input);
        if (!next || !rivals[rival])
          continue;
        if (machine.step(stateOf(at), input).output != output)
          rivals[rival] = {};
        else if (stateOf(next) != target)
          longer.followers.push_back({next, rival});
      }
      if (!longer.followers.empty())
        branches.push_back(std::move(longer));
    }
  }
  std::erase(rivals, Node());
  return work;
}

} // namespace ambit::mealy
