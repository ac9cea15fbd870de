#include "Semantics/Modules/InstanceRunner.h"

#include "Support/Format.h"

#include "Semantics/Modules/DeadVariables.h"
#include "Support/Budget.h"

namespace ambit {
namespace {

/// Of one transition: its copies for `any`, and the ways that its choices can go.
constexpr uint64_t MaxVariants = 1 << 16;
constexpr uint32_t PieceSize = 32;

Word readPieces(llvm::ArrayRef<uint32_t> pieces, BitAddress address, unsigned width) {
  Word bits = 0;
  for (unsigned bit = 0; bit < width; ++bit, ++address)
    bits |= Word{pieces[address / PieceSize] >> address % PieceSize & 1} << bit;
  return bits;
}

// The keys under which a trace keeps what it knows of interned values.
uint64_t traceKey(MessageId message) { return message.index; }
uint64_t traceKey(InstancePathId path, uint32_t variables) {
  return (uint64_t{path.index} + 1) << 32 | variables;
}

} // namespace

InstanceRunner::InstanceRunner(const Model &model, const SystemOptions &options, Side side,
                               std::set<Gap> &gaps)
    : model(model), options(options), harness(*model.harness), side(side), store(*options.store),
      machine(model, *this, options), layouts(layOutBodies(model, machine.layout)),
      editor(store, layouts, harness), gaps(gaps), outgoing(model.states.size()) {
  for (const BodyLayout &layout : layouts)
    for (auto [variable, bits] : layout.variables)
      machine.program.places[variable] = {Space::State, bits.address};
  machine.placeTransients();
  compile();
  if (!options.mergesDeadVariables && side != Side::Tester)
    return;
  deadBits.resize(model.states.size());
  for (BodyId body : model.bodies.ids())
    for (const auto &[state, dead] : findDeadBits(model, machine.layout, layouts[body], body)) {
      deadBits[state].resize((dead.size() + PieceSize - 1) / PieceSize);
      for (unsigned bit : dead.set_bits())
        deadBits[state][bit / PieceSize] |= 1U << bit % PieceSize;
    }
}

void InstanceRunner::compile() {
  Compiler &compiler = machine.compiler;
  for (BodyId body : model.bodies.ids()) {
    BodyCode code;
    for (auto [variable, bits] : layouts[body].variables)
      code.initialValues.push_back(compiler.compileInitial(variable));
    for (const Initializer &initializer : model[body].initializers) {
      code.guards.push_back(compiler.compile(initializer.guard));
      code.actions.push_back(compiler.compile(initializer.action));
    }
    bodyCode.add(std::move(code));
  }
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    TransitionCode code{compiler.compile(transition.guard), compiler.compile(transition.action),
                        compiler.compileDelay(transition.delay),
                        compiler.compileDelay(transition.latest)};
    code.probe = GuardProbe(machine, options.probes, id);
    if (transition.point)
      for (auto [index, type] : llvm::zip(model[transition.point].operands,
                                          model[model[transition.point].point()].dimensions))
        code.indices.push_back(compiler.compile(index, valuesOf(model, type)));
    transitionCode.add(std::move(code));
    for (StateId source :
         transition.from.empty() ? restingStatesOf(model, transition.owner) : *transition.from)
      outgoing[source].push_back(id);
  }
}

void InstanceRunner::begin(const World *world, uint32_t instance) {
  machine.beginStep({}, {}, trace);
  sends.clear();
  sendsMade = 0;
  hasTouchedChildren = isStarting = !world;
  if (!world)
    return editor.clear();
  editor.load(*world);
  become(instance);
}

void InstanceRunner::become(uint32_t instance) {
  current = instance;
  currentState = editor.part(instance).state;
  machine.readBase = machine.presentBase = addressOf(instance);
}

BitAddress InstanceRunner::addressOf(uint32_t instance) {
  std::optional<BitAddress> &address = editor[instance].address;
  if (address)
    return *address;
  uint32_t size = editor.layout(instance).bits;
  // Taking at least one bit also keeps the frames of running code from being reused.
  BitSpan span{machine.takeScratch(size + 1).address, size};
  if (editor[instance].stored)
    placeBits(store.bits[editor.part(instance).variables], span);
  else
    machine.clear(span);
  if (trace && editor[instance].stored)
    trace->restore(traceKey(editor[instance].path, editor.part(instance).variables), span);
  return address.emplace(span.address);
}

uint32_t InstanceRunner::internBits(BitSpan span) {
  Numbers pieces;
  for (uint32_t offset = 0; offset < span.size; offset += PieceSize)
    pieces.push_back(
        machine.read({span.address + offset, std::min(PieceSize, span.size - offset)}));
  return store.bits.intern(pieces);
}

void InstanceRunner::placeBits(llvm::ArrayRef<uint32_t> bits, BitSpan span) {
  for (uint32_t offset = 0; offset < span.size; offset += PieceSize)
    machine.write({span.address + offset, std::min(PieceSize, span.size - offset)},
                  bits[offset / PieceSize]);
}

MessageId InstanceRunner::message(EventId interaction, Facts arguments) {
  machine.beginStep({});
  BitSpan span = machine.takeScratch(machine.layout.argumentSize(interaction));
  for (auto [slot, argument] : llvm::zip(machine.layout.argumentSlots(interaction), arguments))
    machine.write({span.address + slot.offset, slot.encoding.width},
                  machine.isUnused(span.address, slot) ? 0 : slot.encoding.encode(argument.value));
  return internMessage(interaction, span.address);
}

MessageId InstanceRunner::tracedMessage(EventId input) {
  Fact stimulus{FactKind::Input, input.index};
  machine.beginStep({}, stimulus, trace);
  BitSpan span = machine.takeScratch(machine.layout.argumentSize(input));
  machine.receive(input, span.address);
  return internMessage(model[input].delivers, span.address);
}

MessageId InstanceRunner::internMessage(EventId interaction, BitAddress arguments) {
  BitSpan span{arguments, machine.layout.argumentSize(interaction)};
  MessageId message = store.intern(interaction, internBits(span));
  if (trace)
    trace->save(traceKey(message), span);
  return message;
}

void InstanceRunner::addArguments(MessageId message, FactKind kind, FactList &facts) const {
  for (const Slot &slot : machine.layout.argumentSlots(store.interactionOf(message)))
    facts.push_back({kind, 0,
                     slot.encoding.decode(readPieces(store.argumentsOf(message), slot.offset,
                                                     slot.encoding.width))});
}

std::vector<int64_t> InstanceRunner::scalars(llvm::ArrayRef<uint32_t> bits, BitAddress start,
                                             TypeId type) const {
  std::vector<int64_t> values;
  for (const Slot &slot : machine.layout.slots(type))
    values.push_back(
        slot.encoding.decode(readPieces(bits, start + slot.offset, slot.encoding.width)));
  return values;
}

bool InstanceRunner::isDead(const Part &part, BitSpan variable) const {
  for (BitAddress bit = variable.address; bit < variable.end() && !deadBits.empty(); ++bit)
    if (readPieces(deadBits[part.state], bit, 1))
      return true;
  return false;
}

std::pair<std::vector<Offer>, bool> InstanceRunner::offers(const World &world, uint32_t instance) {
  begin(&world, instance);
  std::vector<Offer> found;
  if (side == Side::Whole || editor.isChosen(instance) == (side == Side::Chosen))
    for (TransitionId id : outgoing[currentState])
      addOffers(id, found);
  return {std::move(found), !hasTouchedChildren};
}

void InstanceRunner::addOffers(TransitionId id, std::vector<Offer> &found) {
  const Transition &transition = model[id];
  const TransitionCode &code = transitionCode[id];
  uint64_t copies = 1;
  for (VariableId variable : transition.any)
    copies = std::min(llvm::SaturatingMultiply(copies, model[model[variable].type].size()),
                      MaxVariants + 1);
  for (uint32_t copy = 0; copy < copies; ++copy) {
    Offer offer{.transition = id, .copy = copy};
    for (uint64_t rest = copy; VariableId variable : llvm::reverse(transition.any)) {
      const Type &type = model[model[variable].type];
      offer.values.insert(offer.values.begin(), type.low + rest % type.size());
      rest /= type.size();
    }
    if (copies > MaxVariants) {
      offer.fault = {FaultKind::Limit, transition.location,
                     fmt::format("'any' makes more than the limit of {} copies of this transition",
                                 MaxVariants)};
      return found.push_back(std::move(offer));
    }
    bindValues(offer);
    if (transition.point && !receive(id) && !machine.fault)
      continue;
    offer.isEnabled = !code.guard || machine.run(code.guard) || machine.fault;
    if (options.probes.guards && !machine.fault)
      code.probe.note(machine, offer.isEnabled);
    if (offer.isEnabled && isTimed() && code.earliest) {
      offer.earliest = machine.run(code.earliest);
      offer.latest = transition.isOpenEnded ? Timer::Never
                     : code.latest          ? machine.run(code.latest)
                                            : offer.earliest;
      if (offer.latest < offer.earliest)
        machine.fail(FaultKind::Error, model[transition.latest].location,
                     "this upper bound is less than the delay's lower bound");
    }
    offer.guardFacts = std::exchange(machine.facts, {});
    offer.fault = std::exchange(machine.fault, std::nullopt);
    bool isLast = offer.fault && offer.fault->kind == FaultKind::Limit;
    if (offer.isEnabled || options.probes.guards)
      found.push_back(std::move(offer));
    // With its fuel spent, the machine cannot tell any further limit.
    if (isLast)
      return machine.refuel();
  }
}

void InstanceRunner::bindValues(const Offer &offer) {
  for (auto [variable, value] : llvm::zip(model[offer.transition].any, offer.values)) {
    Encoding encoding = machine.layout.encoding(model[variable].type);
    machine.write({machine.program.places[variable].address, encoding.width},
                  encoding.encode(value));
  }
}

const QueueEntry *InstanceRunner::receive(TransitionId id) {
  llvm::SmallVector<int64_t, 2> values;
  for (CodeId index : transitionCode[id].indices)
    values.push_back(machine.run(index));
  if (machine.fault)
    return nullptr;
  const BodyLayout &layout = editor.layout(current);
  llvm::ArrayRef<int64_t> indices = values;
  uint32_t point = layout.elementOf(model, model[model[id].point].point(), indices);
  const QueueEntry *head = layout.headOf(editor.part(current), layout.elements[point].queue);
  const auto &[interaction, binders] = model[id].trigger[0][0];
  if (!head || head->point != point || store.interactionOf(head->message) != interaction)
    return nullptr;
  BitSpan arguments = machine.takeScratch(machine.layout.argumentSize(interaction));
  placeBits(store.argumentsOf(head->message), arguments);
  if (trace)
    trace->restore(traceKey(head->message), arguments);
  BitAllocator next{receivedAt = arguments.address};
  for (auto [binder, parameter] : llvm::zip(binders, model[interaction].parameters))
    if (BitSpan argument = next.take(machine.layout.size(parameter.type)); binder)
      machine.copy(machine.program.places[binder].address, argument);
  return head;
}

std::vector<Effect> InstanceRunner::forEachChoice(llvm::function_ref<void()> attempt) {
  std::vector<Effect> effects;
  for (bool more = true; more;) {
    attempt();
    effects.push_back(finish());
    more = machine.choices.advance();
    if (more &&
        (effects.size() == MaxVariants || (options.budget && options.budget->exhausted()))) {
      gaps.insert(Gap::TooManyOutcomes);
      break;
    }
  }
  machine.choices.abandon();
  return effects;
}

std::vector<Effect> InstanceRunner::start() {
  return forEachChoice([&] {
    begin(nullptr, 0);
    initialise(editor.create(Instance::None, RootBody, {}), {});
  });
}

std::vector<Effect> InstanceRunner::fire(const World &world, uint32_t instance,
                                         const Offer &offer) {
  return forEachChoice([&] {
    begin(&world, instance);
    run(offer);
  });
}

void InstanceRunner::run(const Offer &offer) {
  const Transition &transition = model[offer.transition];
  InstancePathId path = editor[current].path;
  machine.note(FactKind::Acting, path.index);
  llvm::append_range(machine.facts, offer.guardFacts);
  machine.fault = offer.fault;
  if (offer.fault)
    return;
  bindValues(offer);
  for (VariableId variable : transition.any)
    machine.probeVariable(variable);
  Part &part = editor.part(current);
  if (const QueueEntry *head = transition.point ? receive(offer.transition) : nullptr) {
    machine.note(FactKind::Consumed, store.interactionOf(head->message).index,
                 queueKey(path, editor.layout(current).elements[head->point].queue));
    machine.probeInput(store.interactionOf(head->message), transition.owner, receivedAt);
    part.queued.erase(head);
  }
  llvm::erase_if(part.timers, [&](const Timer &timer) {
    return timer.transition == offer.transition && timer.copy == offer.copy;
  });
  if (options.probes.exits && !transition.targets.empty())
    machine.note(FactKind::Exited, part.state.index);
  machine.note(FactKind::Fired, offer.transition.index);
  machine.run(transitionCode[offer.transition].action);
  if (!transition.targets.empty())
    enter(transition.targets.front());
}

void InstanceRunner::enter(StateId state) {
  editor.part(current).state = currentState = state;
  if (!machine.fault)
    machine.note(FactKind::Entered, state.index);
}

Effect InstanceRunner::finish() {
  Effect effect{machine.facts, machine.fault, sends};
  if (effect.fault)
    return effect;
  for (uint32_t instance = 0; instance < editor.size(); ++instance) {
    if (!editor[instance].address || !editor[instance].isAlive)
      continue;
    Part &part = editor.part(instance);
    BitSpan span{*editor[instance].address, editor.layout(instance).bits};
    part.variables = internBits(span);
    if (trace)
      trace->save(traceKey(editor[instance].path, part.variables), span);
    if (deadBits.empty())
      continue;
    Numbers kept(store.bits[part.variables]);
    for (auto [piece, dead] : llvm::zip(kept, deadBits[part.state]))
      piece &= ~dead;
    part.variables = store.bits.intern(kept);
  }
  if (hasTouchedChildren) {
    makeSends();
    effect.world = editor.freeze();
  } else {
    effect.part = store.intern(editor.part(current));
  }
  return effect;
}

} // namespace ambit
