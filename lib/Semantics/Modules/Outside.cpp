#include "Semantics/Modules/Outside.h"

#include "IR/Walk.h"
#include "Support/BreadthFirst.h"
#include "Support/Budget.h"

namespace ambit {
namespace {

constexpr size_t MaxTesterWorlds = 1 << 18;

/// The least bound that lets any one transition through. Each further entry multiplies the sets.
unsigned longestBurst(const Model &model) {
  unsigned longest = 1;
  for (const Transition &transition : model.transitions) {
    std::map<PointId, unsigned> outputs;
    walkStmts(model, transition.action, [&](StmtId id) {
      if (model[id].kind == StmtKind::Output)
        longest = std::max(longest, ++outputs[model[model[id].operands[0]].point()]);
    });
  }
  return longest;
}

SystemOptions forTester(const Model &model, SystemOptions options) {
  options.probes = {};
  options.queueBounds.try_emplace("", longestBurst(model));
  // The store owns this object.
  options.store = {std::shared_ptr<void>(), options.store.get()};
  return options;
}

} // namespace

Outside::Outside(const Model &whole, const SystemOptions &given)
    : options(forTester(whole, given)), scheduler(whole, options, Side::Tester, gaps),
      harness(*whole.harness) {
  close({});
}

Outside::State Outside::start() {
  WorldEditor &editor = scheduler.runner.editor;
  std::vector<Node> initial;
  for (const Effect &effect : scheduler.start()) {
    if (effect.fault)
      continue;
    // Of a chosen instance only the queues at its ports are left, for inputs that are on their way.
    editor.load(effect.world);
    for (uint32_t top = 0; top < editor.size(); ++top) {
      if (!harness.paths[editor[top].path].isChosen)
        continue;
      for (uint32_t point = 0; point < editor.layout(top).externalElements; ++point)
        editor.detach(top, {top, point});
      for (uint32_t child = top + 1; child < editor.size(); ++child)
        if (editor[child].parent == top)
          editor.destroy(child);
      llvm::erase_if(editor.part(top).queued, [&](QueueEntry entry) {
        EventId interaction = options.store->interactionOf(entry.message);
        return !harness.inputs.contains({editor[top].path, entry.point, interaction});
      });
    }
    initial.push_back(nodeOf(editor.freeze()));
  }
  return close(initial);
}

void Outside::addSends(const World &world, Moves &moves) {
  WorldStore &store = *options.store;
  for (auto [index, instance] : llvm::enumerate(store.structureOf(world).instances)) {
    if (!harness.paths[instance.path].isChosen)
      continue;
    const BodyLayout &layout = scheduler.runner.layouts[instance.body];
    const Part part = store[world[index]];
    for (auto [position, entry] : llvm::enumerate(part.queued)) {
      auto input =
          harness.inputs.find({instance.path, entry.point, store.interactionOf(entry.message)});
      if (input == harness.inputs.end() ||
          layout.headOf(part, layout.elements[entry.point].queue) != &entry)
        continue;
      Part rest = part;
      rest.queued.erase(rest.queued.begin() + position);
      World next = world;
      next.set(index, store.intern(rest));
      moves.sends.emplace_back(Send{input->second, entry.message}, nodeOf(next));
    }
  }
}

/// It sends an input as soon as it has made it: to send it later, it can make it later.
const Outside::Moves &Outside::movesOf(Node node) {
  if (node >= knownMoves.size())
    knownMoves.resize(node + 1);
  if (knownMoves[node])
    return *knownMoves[node];
  Moves &moves = knownMoves[node].emplace();
  World world{Numbers(nodes[node])};
  addSends(world, moves);
  if (!moves.sends.empty())
    return moves;
  scheduler.forEachStep(world, [&](const Scheduler::Step &step) {
    const Fault *fault = step.fault ? step.fault : scheduler.bounds.excess(step.target, true);
    if (!fault)
      moves.silent.push_back(nodeOf(step.target));
    else if (!moves.cutOff || fault->kind < moves.cutOff->kind)
      moves.cutOff = step.fault ? &faults.emplace_back(*fault) : fault;
  });
  return moves;
}

Outside::State Outside::close(llvm::ArrayRef<Node> starts) {
  ++searches;
  auto isNew = [&](Node node) {
    lastSeen.resize(std::max<size_t>(lastSeen.size(), node + 1));
    return std::exchange(lastSeen[node], searches) != searches;
  };
  BreadthFirst<Node, decltype(isNew)> search(isNew);
  std::vector<Node> members;
  const Fault *cutOff = nullptr;
  for (search.reachAll(starts); std::optional<Node> node = search.next();) {
    members.push_back(*node);
    if (members.size() > MaxTesterWorlds ||
        (members.size() % 1024 == 0 && options.budget && options.budget->exhausted())) {
      gaps.insert(Gap::LargeTester);
      break;
    }
    const Moves &moves = movesOf(*node);
    search.reachAll(moves.silent);
    if (moves.cutOff && (!cutOff || moves.cutOff->kind < cutOff->kind))
      cutOff = moves.cutOff;
  }
  llvm::sort(members);
  State state = states.intern(members);
  if (state == cutOffs.size())
    cutOffs.push_back(cutOff);
  return state;
}

std::vector<Outside::Send> Outside::sendsOf(State state) {
  std::set<Send> sends;
  for (Node node : states[state])
    for (const auto &[send, target] : movesOf(node).sends)
      sends.insert(send);
  return {sends.begin(), sends.end()};
}

Outside::State Outside::after(State state, Send send) {
  auto [known, isNew] = knownSteps.try_emplace({state, send.input, send.message});
  if (!isNew)
    return known->second;
  std::vector<Node> targets;
  for (Node node : states[state])
    for (const auto &[possible, target] : movesOf(node).sends)
      if (possible == send)
        targets.push_back(target);
  return known->second = close(targets);
}

std::optional<Outside::Node> Outside::receive(Node node, EventId output, MessageId message) {
  auto [known, isNew] = knownReceptions.try_emplace({node, output.index, message.index});
  if (!isNew)
    return known->second;
  World world{Numbers(nodes[node])};
  WorldEditor &editor = scheduler.runner.editor;
  editor.load(world);
  const Passage &port = harness.passages.at(output);
  for (uint32_t top = 0; top < editor.size(); ++top)
    if (Endpoint end =
            editor[top].path == port.path ? editor.route({top, port.point}).end : Endpoint())
      world.set(end.instance, scheduler.deliver(world[end.instance], {end.point, message}));
  return known->second =
             scheduler.bounds.excess(world, true) ? std::nullopt : std::optional(nodeOf(world));
}

Outside::State Outside::after(State state, Facts step) {
  for (size_t at = 0; at < step.size(); ++at) {
    if (step[at].kind != FactKind::Output)
      continue;
    EventId output = step[at].event();
    MessageId message =
        scheduler.runner.message(harness.passages.at(output).interaction, step.drop_front(at + 1));
    auto [known, isNew] = knownSteps.try_emplace({state, output, message});
    if (isNew) {
      std::vector<Node> targets;
      for (Node node : states[state])
        if (std::optional<Node> target = receive(node, output, message))
          targets.push_back(*target);
      known->second = close(targets);
    }
    state = known->second;
  }
  return state;
}

} // namespace ambit
