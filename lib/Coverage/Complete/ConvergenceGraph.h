// The tests so far, with the prefixes merged that are known to converge: to lead to the same state
// of any implementation that passes.
#pragma once

#include "Coverage/Complete/Mealy.h"

#include <llvm/ADT/SmallVector.h>

namespace ambit::mealy {

using Node = Id<struct ConvergentClassTag>;

/// The *basis* has a node for each state of the machine, and an arc for each transition that is
/// verified. All other nodes form trees that hang from it. Every path is as good as tested, even
/// if no one test follows it.
class ConvergenceGraph {
public:
  /// What starting a test costs, in steps.
  static constexpr uint32_t ResetCost = 1;

  /// Begins with a shortest way to each state. The machine's states are numbered breadth-first.
  /// A test is longer than `maxLength` only if no way to its last input is short enough.
  ConvergenceGraph(const Machine &machine, uint32_t maxLength);

  const Machine &machine;

  static Node basisOf(State state) { return Node(state.index); }
  bool isBasis(Node node) const { return node.index < machine.states().size(); }
  State stateOf(Node node) const { return nodes[node].state; }
  /// The length of the shortest way to it.
  uint32_t depthOf(Node node) const { return nodes[node].depth; }
  /// Absent if no test tries the input there.
  Node child(Node node, Input input) const { return children[slotOf(node, input)]; }
  /// Whether a test that takes the shortest way to the node has room for that many more steps.
  bool hasRoom(Node node, size_t steps) const { return depthOf(node) + steps <= maxLength; }
  /// How many tests end in the node's tree, at it or below. 0 in the basis.
  uint32_t testsBelow(Node node) const { return isBasis(node) ? 0 : nodes[node].testsBelow; }

  /// The steps and resets that it takes to bring the end of some test to the node.
  uint32_t costToReach(Node node) const;
  /// The same, given that cost for a node that has an arc to it.
  uint32_t costToReach(Node node, uint32_t ofPredecessor) const {
    return isBasis(node) ? basisCosts()[stateOf(node)] : endsTest(node) ? 0 : ofPredecessor + 1;
  }

  /// Makes the inputs a path from the node, at the least cost, and returns its end.
  Node extend(Node from, llvm::ArrayRef<Input> inputs);
  /// Merges the target of a transition into the basis. That ends the life of the nodes below it.
  void converge(State source, Input input);

  /// Removes the rivals from which some path of `node` gets other outputs. No cycle may be within
  /// reach of `node`. Returns how many arcs it has looked at.
  uint64_t dropSeparated(Node node, std::vector<Node> &rivals) const;

  llvm::ArrayRef<Sequence> tests() const { return allTests; }

private:
  struct Arc {
    Node source;
    Input input;
  };
  struct NodeData {
    State state;
    /// The last of a shortest way to it.
    Arc entry;
    uint32_t depth = 0;
    uint32_t testsBelow = 0;
    llvm::SmallVector<uint32_t, 2> endingTests;
  };

  size_t slotOf(Node node, Input input) const {
    return size_t{node.index} * machine.inputs().size() + input.index;
  }
  bool endsTest(Node node) const { return !nodes[node].endingTests.empty(); }
  Node addChild(Node parent, Input input);
  /// Makes `root` a child of `parent`, with all that hangs from it.
  void graft(Node parent, Input input, Node root);
  const IdVector<State, uint32_t> &basisCosts() const;
  /// Starts a test, on the shortest way to the node.
  uint32_t addTestTo(Node node);
  /// Leads the nearest test that has `room` for more steps to the node, or else a new one.
  uint32_t bringTestTo(Node node, size_t room);
  /// A test that ends at the node and has room for that many more steps. It ends there no longer.
  std::optional<uint32_t> takeTestAt(Node node, size_t room);
  void leaveTestAt(Node node, uint32_t test);

  uint32_t maxLength;
  IdVector<Node, NodeData> nodes;
  std::vector<Node> children;
  std::vector<Node> unused;
  /// The arcs of the basis, by their targets.
  IdVector<State, std::vector<Arc>> verified;
  std::vector<Sequence> allTests;
  /// Empty when out of date.
  mutable IdVector<State, uint32_t> knownBasisCosts;
};

} // namespace ambit::mealy
