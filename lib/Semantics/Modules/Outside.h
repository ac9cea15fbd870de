// The instances outside a border, as the source of inputs.
//
// A test does not show their steps, so what counts is the set of worlds that they can be in after
// the inputs and outputs so far. An input is possible if one of those worlds is about to send it.
#pragma once

#include "Semantics/Modules/Scheduler.h"

namespace ambit {

class Outside {
public:
  /// A set of worlds.
  using State = uint32_t;
  /// Has no world, and so sends nothing.
  static constexpr State Silent = 0;

  Outside(const Model &whole, const SystemOptions &options);

  struct Send {
    EventId input;
    MessageId message;

    friend auto operator<=>(const Send &, const Send &) = default;
  };

  State start();
  std::vector<Send> sendsOf(State state);
  /// Why it could not take some step of its own, if a bound or a limit is the reason.
  const Fault *cutOffIn(State state) const { return cutOffs[state]; }
  /// Silent if it cannot send that.
  State after(State state, Send send);
  /// Takes in the outputs of a step. Silent if they overflow its queues.
  State after(State state, Facts step);

  std::set<Gap> gaps;

private:
  using Node = uint32_t;
  struct Moves {
    std::vector<Node> silent;
    std::vector<std::pair<Send, Node>> sends;
    const Fault *cutOff = nullptr;
  };

  Node nodeOf(const World &world) { return nodes.intern(world.numbers); }
  const Moves &movesOf(Node node);
  void addSends(const World &world, Moves &moves);
  std::optional<Node> receive(Node node, EventId output, MessageId message);
  State close(llvm::ArrayRef<Node> starts);

  SystemOptions options;
  Scheduler scheduler;
  const Harness &harness;
  Interner nodes, states;
  std::deque<std::optional<Moves>> knownMoves;
  std::vector<const Fault *> cutOffs;
  std::deque<Fault> faults;
  std::map<std::tuple<State, EventId, MessageId>, State> knownSteps;
  llvm::DenseMap<std::tuple<Node, uint32_t, uint32_t>, std::optional<Node>> knownReceptions;
  std::vector<uint32_t> lastSeen;
  uint32_t searches = 0;
};

} // namespace ambit
