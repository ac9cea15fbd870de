#include "Coverage/Complete/SeparatorSearch.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace ambit::mealy {
namespace {

/// In fractions of a step. Whole numbers keep the suite the same on every platform.
using Estimate = uint64_t;
constexpr Estimate OneStep = 1024;
constexpr uint64_t WorkPerCandidate = 8;

/// A collision only loses a candidate.
uint64_t mixed(uint64_t hash, uint32_t high, uint32_t low) {
  return std::rotl(hash * 0x9E3779B97F4A7C15, 23) + (uint64_t{high} << 32 | low);
}

/// Where a sequence leads from some node.
struct Cursor {
  /// Absent once the sequence has left the graph.
  Node node;
  State state;
  /// Of bringing a test here.
  uint32_t cost = 0;

  /// Of making the sequence a path.
  uint32_t price() const { return node ? 0 : cost; }
};

struct Rival {
  Node origin;
  Cursor at;
};

/// Some rivals, as far as estimates need to know them.
struct Group {
  void add(uint32_t separation) {
    ++size;
    hardest = std::max(hardest, separation);
  }

  uint32_t size = 0;
  /// The longest of the shortest sequences that separate each.
  uint32_t hardest = 0;
};

struct Candidate {
  /// The candidate that it extends, and how.
  size_t parent = 0;
  Input input;
  Cursor own;
  /// For the rivals that it separates.
  Estimate paid = 0;
  /// The rivals that no extension can separate, and all that it does not separate itself.
  Group lost, left;
  /// Of separating all rivals, if this sequence is extended.
  Estimate promise = 0;
  /// The same for candidates that have the same future.
  uint64_t hash = 0;
  /// The rivals that are left but not lost. Only the latest beam has them.
  std::vector<Rival> live;
};

class BeamSearch {
public:
  BeamSearch(const ConvergenceGraph &graph, const Separations &separations, Node node,
             SeparatorOptions options)
      : graph(graph), machine(graph.machine), separations(separations), node(node),
        options(options), returnCost(graph.depthOf(node) + ConvergenceGraph::ResetCost) {}

  /// Without inputs if it finds none.
  Separator run(llvm::ArrayRef<Node> rivals) {
    Candidate &empty = tried.emplace_back(Candidate{.own = cursorAt(node)});
    for (Node rival : rivals)
      empty.live.push_back({rival, cursorAt(rival)});
    // Any one rival needs fewer inputs than there are states, so a beam that goes on is astray.
    uint32_t longest = 2 * machine.states().size();
    size_t beam = 0;
    for (; beam < tried.size() && length <= longest && graph.hasRoom(node, length); ++length) {
      std::vector<Candidate> longer = extendAll(beam, rivals.size());
      narrow(longer);
      for (; beam < tried.size(); ++beam)
        tried[beam].live = std::vector<Rival>();
      std::ranges::move(longer, std::back_inserter(tried));
    }
    return {sequenceOf(best), work};
  }

private:
  /// Tries each input after the candidates from `beam` on, and returns those that could still grow
  /// into a better one than the best.
  std::vector<Candidate> extendAll(size_t beam, size_t rivalCount) {
    std::vector<Candidate> longer;
    for (size_t parent = beam; parent < tried.size(); ++parent) {
      work += machine.inputs().size() * (tried[parent].live.size() + WorkPerCandidate);
      for (Input input : machine.inputs()) {
        Candidate next = extended(parent, input);
        if (next.left.size < rivalCount && totalOf(next, next.left) < bestTotal) {
          bestTotal = totalOf(next, next.left);
          best = next;
        }
        if (next.lost.size < next.left.size)
          longer.push_back(std::move(next));
      }
    }
    std::erase_if(longer, [&](const Candidate &each) {
      return totalOf(each, each.lost) + (each.own.node ? 0 : OneStep) >= bestTotal;
    });
    return longer;
  }

  Cursor cursorAt(Node at) const { return {at, graph.stateOf(at), graph.costToReach(at)}; }

  Cursor advance(Cursor from, Input input) const {
    Node next = from.node ? graph.child(from.node, input) : Node();
    return {next, machine.step(from.state, input).target,
            next ? graph.costToReach(next, from.cost) : from.cost + 1};
  }

  /// What further sequences will cost that separate these rivals: a way back to the node and the
  /// hardest's inputs, and a quarter more each time that their number doubles.
  Estimate costOf(Group group) const {
    return group.size == 0
               ? 0
               : (returnCost + group.hardest) * (3 + std::bit_width(group.size)) * OneStep / 4;
  }

  Estimate totalOf(const Candidate &candidate, Group unseparated) const {
    return candidate.own.price() * OneStep + candidate.paid + costOf(unseparated);
  }

  Candidate extended(size_t parent, Input input, std::vector<Rival> *live = nullptr) const {
    const Candidate &from = tried[parent];
    Candidate next{parent, input, advance(from.own, input), from.paid, from.lost, from.lost};
    Output output = machine.step(from.own.state, input).output;
    Group ahead;
    next.hash = mixed(0, next.own.node.index, next.own.state.index);
    for (const Rival &rival : from.live) {
      Cursor at = advance(rival.at, input);
      bool hasRoom = graph.hasRoom(rival.origin, length);
      if (hasRoom && machine.step(rival.at.state, input).output != output) {
        next.paid +=
            at.price() * (graph.isBasis(rival.origin) ? OneStep / options.sharers : OneStep);
        continue;
      }
      uint32_t afresh = separations.length(graph.stateOf(node), graph.stateOf(rival.origin));
      next.left.add(afresh);
      if (!hasRoom || at.state == next.own.state) {
        next.lost.add(afresh);
        continue;
      }
      ahead.add(separations.length(next.own.state, at.state));
      next.hash = mixed(next.hash, rival.origin.index, at.state.index);
      if (live)
        live->push_back({rival.origin, at});
    }
    next.promise = (next.own.cost + ahead.hardest + std::bit_width(ahead.size)) * OneStep +
                   next.paid + costOf(next.lost);
    return next;
  }

  /// Keeps the most promising that are new, and gives them their live rivals.
  void narrow(std::vector<Candidate> &candidates) {
    std::ranges::stable_sort(candidates, {}, &Candidate::promise);
    std::vector<Candidate> beam;
    for (Candidate &candidate : candidates)
      if (beam.size() < options.beamWidth && seen.insert(candidate.hash).second) {
        extended(candidate.parent, candidate.input, &candidate.live);
        beam.push_back(std::move(candidate));
      }
    candidates = std::move(beam);
  }

  Sequence sequenceOf(const Candidate &candidate) const {
    Sequence sequence;
    for (const Candidate *each = &candidate; each->input; each = &tried[each->parent])
      sequence.push_back(each->input);
    std::ranges::reverse(sequence);
    return sequence;
  }

  const ConvergenceGraph &graph;
  const Machine &machine;
  const Separations &separations;
  Node node;
  SeparatorOptions options;
  uint32_t returnCost;
  /// The beams, one after another.
  std::vector<Candidate> tried;
  std::unordered_set<uint64_t> seen;
  /// Of the candidates that are being made.
  uint32_t length = 1;
  Candidate best;
  Estimate bestTotal = UINT64_MAX;
  uint64_t work = 0;
};

} // namespace

Separator findSeparator(const ConvergenceGraph &graph, const Separations &separations, Node node,
                        llvm::ArrayRef<Node> rivals, SeparatorOptions options) {
  Separator found = BeamSearch(graph, separations, node, options).run(rivals);
  if (found.inputs.empty())
    found.inputs = separations.shortest(graph.stateOf(node), graph.stateOf(rivals.front()));
  return found;
}

} // namespace ambit::mealy
