#include "Semantics/Statechart/ChartPlan.h"

#include "Semantics/TransitionPrecedence.h"

namespace ambit {
namespace {

constexpr unsigned DefaultDeferredBound = 3;
constexpr unsigned DefaultSentBound = 8;
constexpr unsigned TimeBits = 31;

unsigned queueBound(const SystemOptions &options, const std::string &queue, unsigned otherwise) {
  for (const std::string &name : {queue, std::string()})
    if (auto found = options.queueBounds.find(name); found != options.queueBounds.end())
      return found->second;
  return otherwise;
}

/// To a tester, a delay that follows from a wide choice is a window too.
bool mayHaveWindows(const Model &model) {
  Folder folder(model);
  auto isComputed = [&](ExprId delay) { return delay && !folder.foldScalar(delay); };
  return llvm::any_of(model.transitions, [](const Transition &each) { return each.latest; }) ||
         (hasWideChoices(model) &&
          (llvm::any_of(model.transitions, [&](auto &each) { return isComputed(each.delay); }) ||
           llvm::any_of(model.stmts, [&](const Stmt &each) {
             return each.kind == StmtKind::Send && isComputed(each.operands.front());
           })));
}

bool byEvent(const Reaction &a, const Reaction &b) { return a.event < b.event; }

} // namespace

llvm::ArrayRef<Reaction> StatePlan::reactionsTo(EventId event) const {
  auto [first, last] =
      std::equal_range(reactions.begin(), reactions.end(), Reaction{event}, byEvent);
  return llvm::ArrayRef(reactions).slice(first - reactions.begin(), last - first);
}

ChartPlan::ChartPlan(Machine &machine, const SystemOptions &options)
    : hasWindows(options.allowsSlack || mayHaveWindows(machine.model)),
      assumptions(machine.model.events.size()), machine(machine), model(machine.model),
      states(model.states.size()), transitions(model.transitions.size()),
      takers(model.events.size()) {
  uint32_t ownVariables = options.watch ? options.watch->pending.index : model.variables.size();
  placeVariables({ownVariables, static_cast<uint32_t>(model.variables.size())});
  unsigned watchWords = wordsFor(machine.reserved.next);
  machine.reserved.next = watchWords * WordBits;
  placeStates(RootState, machine.reserved.next, 0);
  machine.reserved.take(states[RootState].span.size);
  placeHistories();
  placeVariables({0, ownVariables});
  for (TransitionId id : model.transitions.ids())
    planTransition(id);
  for (StatePlan &state : states)
    llvm::stable_sort(state.reactions, byEvent);
  findTakers();
  mayEnd = llvm::any_of(states[RootState].children,
                        [&](StateId top) { return model[top].kind == StateKind::Final; });
  llvm::stable_sort(timed, [&](TransitionId a, TransitionId b) {
    return model[a].documentOrder() < model[b].documentOrder();
  });
  for (auto [clock, id] : llvm::enumerate(timed))
    transitions[id].clock = clock;
  placeQueues(options);
  if (hasOpaqueTypes(model))
    numbering.emplace(machine, deferred, sent);
  configWords = std::max(watchWords + 1, wordsFor(machine.reserved.next));
  machine.reserved.next = configWords * WordBits;
  machine.placeTransients();
  compileCode(options.probes);
  if (hasEventless)
    eventlessReads = findEventlessReads(machine, *this, options.probes);

  for (EventId id : model.events.ids())
    if (const Event &event = model[id]; event.state) {
      StatePlan &state = states[event.state];
      (event.kind == EventKind::Entered  ? state.entered
       : event.kind == EventKind::Exited ? state.exited
                                         : state.done) = id;
    }
}

/// Returns the order of the last descendant.
uint32_t ChartPlan::placeStates(StateId id, BitAddress address, uint32_t order) {
  StatePlan &plan = states[id];
  plan.order = order;
  inOrder.push_back(id);
  plan.parent = model[id].parent;
  plan.isParallel = model[id].kind == StateKind::Parallel;
  for (StateId child : model[id].children) {
    (model[child].isHistory() ? plan.histories : plan.children).push_back(child);
    states[child].code = plan.children.size();
  }
  uint32_t selectorBits = plan.isParallel ? 0 : std::bit_width(plan.children.size());
  plan.span = plan.selector = {address, selectorBits};
  for (StateId child : model[id].children) {
    order = placeStates(child, plan.isParallel ? plan.span.end() : plan.selector.end(), order + 1);
    plan.span.size = std::max(plan.span.end(), states[child].span.end()) - address;
  }
  return plan.lastOrder = order;
}

void ChartPlan::placeVariables(IdRange<VariableId> variables) {
  for (VariableId id : variables)
    if (model[id].storage == Storage::State) {
      BitSpan bits = machine.reserved.take(machine.layout.size(model[id].type));
      machine.program.places[id] = {Space::State, bits.address};
    }
}

void ChartPlan::placeHistories() {
  for (const StatePlan &parent : states)
    for (StateId history : parent.histories) {
      bool deep = model[history].kind == StateKind::DeepHistory;
      states[history].memory =
          machine.reserved.take(1 + (deep ? parent.span : parent.selector).size);
    }
}

void ChartPlan::placeQueues(const SystemOptions &options) {
  std::vector<EventId> events;
  for (const State &state : model.states)
    llvm::append_range(events, state.deferred);
  deferred =
      PackedQueue(machine, events, queueBound(options, DeferredQueue, DefaultDeferredBound), 0);
  events.clear();
  for (const Stmt &stmt : model.stmts)
    if (stmt.kind == StmtKind::Send)
      events.push_back(stmt.event());
  sent = PackedQueue(machine, events, queueBound(options, SentQueue, DefaultSentBound),
                     TimeBits + std::bit_width(model.strings.size()) + hasWindows * TimeBits);
}

ChartPlan::SentFields ChartPlan::sentFields(unsigned position) const {
  BitAllocator fields{sent.extra(position).address};
  return {fields.take(TimeBits), fields.take(std::bit_width(model.strings.size())),
          fields.take(hasWindows * TimeBits)};
}

StateId ChartPlan::domainOf(const Transition &transition) const {
  if (transition.targets.empty())
    return {};
  StateId domain = transition.isLocal ? transition.source : model[transition.source].parent;
  auto liesInside = [&](StateId target) { return target != domain && contains(domain, target); };
  while (domain && (states[domain].isParallel || !llvm::all_of(transition.targets, liesInside)))
    domain = model[domain].parent;
  return domain ? domain : RootState;
}

void ChartPlan::planTransition(TransitionId id) {
  const Transition &transition = model[id];
  TransitionPlan &plan = transitions[id];
  StatePlan &source = states[transition.source];
  plan.domain = domainOf(transition);
  source.transitions.push_back(id);
  for (StateId target : transition.targets)
    if (model[target].isHistory() && contains(model[target].parent, plan.domain))
      states[target].forgetsOnEntry = false;
  for (const EventPatterns &patterns : transition.trigger)
    for (const EventPattern &pattern : patterns)
      source.reactions.push_back({pattern.event, id, &patterns});
  if (transition.isEventless()) {
    source.reactions.push_back({EventId(), id});
    hasEventless = true;
  }
  if (transition.delay) {
    int64_t longest =
        hasWindows ? INT32_MAX : folder.foldScalar(transition.delay).value_or(INT32_MAX);
    plan.timer =
        machine.reserved.take(std::bit_width(std::clamp<uint64_t>(longest, 1, INT32_MAX) + 1));
    plan.window = machine.reserved.take(hasWindows * TimeBits);
    source.timed.push_back(id);
    plan.leader = *llvm::find_if(source.timed, [&](TransitionId other) {
      return other == id || (hasWindows && sameDelay(model, model[other], transition));
    });
    timed.push_back(id);
  }
}

void ChartPlan::findTakers() {
  for (StateId state : inOrder) {
    auto add = [&](EventId event) {
      StateOrders &orders = event ? takers[event] : eventlessSources;
      if (orders.empty() || orders.back() != states[state].order)
        orders.push_back(states[state].order);
    };
    for (const Reaction &reaction : states[state].reactions)
      add(reaction.event);
    llvm::for_each(model[state].deferred, add);
  }
}

void ChartPlan::compileCode(const Probes &probes) {
  Compiler &compiler = machine.compiler;
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::State)
      initialisers.push_back(compiler.compileInitial(id));
  for (StateId id : model.states.ids()) {
    states[id].entry = compiler.compile(model[id].entry);
    states[id].exit = compiler.compile(model[id].exit);
    states[id].initialAction = compiler.compile(model[id].initialAction);
  }
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    TransitionPlan &plan = transitions[id];
    plan.guard = compiler.compile(transition.guard);
    plan.action = compiler.compile(transition.action);
    plan.delay = compiler.compileDelay(transition.delay);
    plan.latest = compiler.compileDelay(transition.latest);
    if (probes.guards)
      guardProbes.add(GuardProbe(machine, probes, id));
  }
  for (AssumptionId id : model.assumptions.ids()) {
    CodeId condition = compiler.compile(model[id].condition);
    for (const EventPattern &pattern : model[id].inputs)
      assumptions[pattern.event].push_back({id, &pattern, condition});
  }
}

bool ChartPlan::isActive(MemoryView memory, BitAddress base, StateId state) const {
  if (model[state].isHistory())
    return false;
  for (; state != RootState; state = states[state].parent) {
    BitSpan selector = states[states[state].parent].selector;
    if (selector.size != 0 &&
        memory.read({base + selector.address, selector.size}) != states[state].code)
      return false;
  }
  return true;
}

bool ChartPlan::hasEnded(MemoryView memory) const {
  StateId top = mayEnd ? activeChild(memory, RootState) : StateId();
  return top && model[top].kind == StateKind::Final;
}

} // namespace ambit
