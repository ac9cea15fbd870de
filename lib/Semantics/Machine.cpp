#include "Semantics/Machine.h"

#include "IR/Opaque.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr Work StepWork = 3, TracedStepWork = 15, LabelWork = 5;
constexpr size_t FactsKeptAtLimit = 10'000;

} // namespace

unsigned Choices::choose(unsigned count) {
  if (position == made.size())
    made.push_back({0, count});
  return made[position++].taken;
}

bool Choices::advance() {
  made.resize(std::exchange(position, 0));
  while (!made.empty() && ++made.back().taken == made.back().count)
    made.pop_back();
  return !made.empty();
}

Machine::Machine(const Model &model, Host &host, const SystemOptions &options)
    : model(model), layout(model),
      valueSites(options.probes.values ? std::optional<ValueSites>(model) : std::nullopt),
      compiler(model, layout, program, options.probes), host(host), words(2), grace(options.budget),
      notesChoices(options.probes.choices()), transientSlots(model.variables.size()) {}

void Machine::placeTransients() {
  for (VariableId id : model.variables.ids()) {
    const Variable &variable = model[id];
    if (variable.storage == Storage::Sensor || variable.storage == Storage::Bound)
      program.places[id] = {Space::Absolute, reserved.take(layout.size(variable.type)).address};
    if (variable.storage == Storage::Sensor)
      transientSlots[id] = layout.slots(variable.type);
  }
  scratchEnd = reserved.next;
  growTo(scratchEnd);
}

void Machine::growTo(BitAddress end) {
  if (wordsFor(end) + 1 > words.size())
    words.resize(wordsFor(end) * 2 + 1);
}

BitSpan Machine::takeScratch(uint32_t bits) {
  if (bits == 0)
    return {};
  // Above any frames; later frames then start above this.
  scratchEnd = frameEnd = std::max(scratchEnd, frameEnd) + bits;
  growTo(scratchEnd);
  return {scratchEnd - bits, bits};
}

BitSpan Machine::takeLasting(uint32_t bits) {
  BitSpan span = reserved.take(bits);
  growTo(scratchEnd = reserved.next);
  return span;
}

void Machine::beginStep(llvm::ArrayRef<Word> config, Facts given, Trace *tracer) {
  llvm::copy(config, words.begin());
  stimulus = given;
  trace = tracer;
  facts.clear();
  actorStart = 0;
  received.clear();
  sensed.clear();
  picked.clear();
  sampleNumber.reset();
  opaqueOutputs.clear();
  freshValues = 0;
  fault.reset();
  scratchEnd = frameEnd = reserved.next;
  refuel();
  pastWork += (trace ? TracedStepWork : StepWork) + config.size() / 4;
  if (trace)
    trace->enterStep();
}

void Machine::track(Footprint *recorder) {
  footprint = recorder;
  // A call that is recalled reads nothing.
  for (std::optional<CallMemo> &memo : memos)
    if (memo && recorder)
      memo->forget();
}

void Machine::refuel() {
  pastWork += StepFuel - std::exchange(fuel, StepFuel);
  grace.restart();
}

void Machine::watchBudget(Location location) {
  if (grace.isOver())
    fail(FaultKind::Limit, location, grace.explain());
}

void Machine::put(BitAddress address, const Encoding &encoding, Traced traced) {
  write({address, encoding.width}, encoding.encode(traced.value));
  if (trace && encoding.width != 0)
    trace->setTerm({address, encoding.width}, traced);
}

void Machine::receive(EventId event, BitAddress address) {
  Fact input{FactKind::Input, event.index};
  received.push_back(input);
  Facts given = stimulus.drop_until([&](const Fact &fact) { return fact == input; }).drop_front();
  for (auto [scalar, slot] : llvm::enumerate(layout.argumentSlots(event))) {
    if (isUnused(address, slot)) {
      clear({address + slot.offset, slot.encoding.width});
      received.push_back({FactKind::InputArgument, 0, slot.encoding.origin});
      continue;
    }
    Interval values = slot.opaque ? Interval{NeverIssued, shownValues} : slot.encoding.values;
    Traced argument = trace && trace->follows.arguments ? trace->argument(event, scalar, values)
                                                        : Traced{given[scalar].value};
    received.push_back({FactKind::InputArgument, 0, argument.value});
    if (slot.opaque)
      argument = {storedOpaque(argument.value),
                  argument.term ? trace->combine(Operator::Add, argument, {storedOpaque(0)})
                                : TermId()};
    put(address + slot.offset, slot.encoding, argument);
  }
}

void Machine::sense(VariableId sensor) {
  auto isThisSensor = [&](const Fact &fact) {
    return fact.kind == FactKind::Sensor && fact.variable() == sensor;
  };
  if (llvm::any_of(sensed, isThisSensor))
    return;
  Facts given = stimulus.drop_until(isThisSensor);
  bool isTraced =
      trace && (given.empty() ? trace->follows.unsetSensors : trace->follows.setSensors);
  for (auto [scalar, slot] : llvm::enumerate(transientSlots[sensor])) {
    if (BitAddress address = program.places[sensor].address; isUnused(address, slot)) {
      clear({address + slot.offset, slot.encoding.width});
      sensed.push_back({FactKind::Sensor, sensor.index, slot.encoding.origin});
      continue;
    }
    Traced reading = isTraced ? trace->sensor(sensor, scalar, slot.encoding.values)
                              : Traced{given.empty() ? slot.encoding.origin : given[scalar].value};
    put(program.places[sensor].address + slot.offset, slot.encoding, reading);
    sensed.push_back({FactKind::Sensor, sensor.index, reading.value});
  }
}

void Machine::havoc(VariableId variable, std::optional<Interval> within) {
  Place place = program.places[variable];
  BitAddress address = place.address + (place.space == Space::State ? presentBase : 0);
  std::vector<Slot> slots = layout.slots(model[variable].type);
  for (auto [scalar, slot] : llvm::enumerate(slots))
    put(address + slot.offset, slot.encoding,
        trace->sensor(variable, scalar, within.value_or(slot.encoding.values)));
}

void Machine::suppose(VariableId variable, int64_t value) {
  std::vector<Slot> &slots = transientSlots[variable];
  if (slots.empty())
    slots = layout.slots(model[variable].type);
  for (const Slot &slot : slots)
    put(program.places[variable].address + slot.offset, slot.encoding,
        {std::clamp(value, slot.encoding.values.low, slot.encoding.values.high)});
  if (Fact mark{FactKind::Sensor, variable.index}; !llvm::is_contained(sensed, mark))
    sensed.push_back(mark);
}

LabelId Machine::finishStep(LabelTable &labels, unsigned configWords, bool ignored) {
  if (trace && !fault)
    trace->leaveStep({0, configWords * WordBits});
  label = received;
  llvm::append_range(label, factsOf(stimulus, FactKind::Wait));
  for (FactList *values : {&picked, &sensed}) {
    if (values->size() > 1)
      llvm::stable_sort(*values, [](const Fact &a, const Fact &b) { return a.id < b.id; });
    llvm::append_range(label, *values);
  }
  llvm::append_range(label, facts);
  if (ignored && !fault)
    label.push_back({FactKind::Ignored});
  pastWork += LabelWork + label.size() + fault.has_value();
  return fault ? labels.intern(label, *fault) : labels.intern(label);
}

bool Machine::holdsUnprobed(CodeId condition) {
  llvm::SaveAndRestore probing(isProbing, true);
  return run(condition) != 0;
}

std::optional<bool> Machine::runAside(CodeId condition) {
  if (!condition)
    return true;
  // Its frames go above those of the code that is under way.
  llvm::SaveAndRestore scratch(scratchEnd, std::max(scratchEnd, frameEnd));
  llvm::SaveAndRestore frames(frameEnd);
  llvm::SaveAndRestore callers(activations, {});
  bool holds = holdsUnprobed(condition);
  if (!fault || fault->kind != FaultKind::Error)
    return holds;
  fault.reset();
  return std::nullopt;
}

bool Machine::probe(CodeId condition) {
  if (fault)
    return false;
  bool holds = holdsUnprobed(condition);
  if (fault && fault->kind == FaultKind::Error)
    fault.reset();
  return holds;
}

std::optional<int64_t> Machine::valueOf(ExprId expr) {
  CodeId &code = expressions[expr];
  if (!code)
    code = compiler.compile(expr);
  fault.reset();
  refuel();
  ++pastWork;
  llvm::SaveAndRestore probing(isProbing, true);
  int64_t value = run(code);
  return fault ? std::nullopt : std::optional(value);
}

bool Machine::differsBy(ExprId comparison, int64_t difference) {
  CodeId &code = differences[{comparison, difference}];
  if (!code)
    code = compiler.compileDifference(comparison, difference);
  return probe(code);
}

TransitionSystem::Evaluation Machine::evaluate(ExprId condition) {
  bool holds = valueOf(condition).value_or(0) != 0;
  return {holds, fault};
}

void Machine::fail(FaultKind kind, Location location, std::string message) {
  if (fault)
    return;
  fault = {kind, location, std::move(message)};
  // Such a step is in no test, so a long label would only fill the memory.
  if (kind == FaultKind::Limit && facts.size() > FactsKeptAtLimit) {
    facts.resize(FactsKeptAtLimit);
    while (!facts.empty() && facts.back().isOutput())
      facts.pop_back();
    std::erase_if(opaqueOutputs, [&](uint32_t position) { return position >= facts.size(); });
  }
}

void Machine::noteSeen(VariableId variable, bool isPinned) {
  if (model[variable].storage == Storage::Sensor)
    sense(variable);
  BitSpan whole(program.places[variable].address, layout.size(model[variable].type));
  if (trace && isPinned)
    trace->pinAll(whole);
  for (const Slot &slot : layout.slots(model[variable].type))
    note(FactKind::Seen, slot.opaque ? 1 : 0,
         slot.encoding.decode(read({whole.address + slot.offset, slot.encoding.width})));
}

void Machine::bind(const EventPattern &pattern, BitAddress arguments) {
  for (auto [binder, parameter] : llvm::zip(pattern.binders, model[pattern.event].parameters)) {
    uint32_t size = layout.size(parameter.type);
    if (binder)
      copy(program.places[binder].address, {arguments, size});
    arguments += size;
  }
}

void Machine::output(const Stmt &emit, BitAddress address) {
  note(FactKind::Output, emit.subject);
  llvm::ArrayRef<Slot> slots = layout.argumentSlots(emit.event());
  for (auto [parameter, argument] : llvm::zip(model[emit.event()].parameters, emit.operands)) {
    uint64_t scalars = scalarCount(model, parameter.type);
    for (const Slot &slot : slots.take_front(scalars)) {
      BitSpan field{address + slot.offset, slot.encoding.width};
      bool unchecked = model[argument].kind == ExprKind::Any;
      int64_t value = unchecked ? Unchecked : slot.encoding.decode(read(field));
      if (slot.opaque && !unchecked)
        opaqueOutputs.push_back(facts.size());
      note(FactKind::OutputArgument, 0, value);
      if (trace)
        trace->outputs.push_back({value, field.size ? trace->termAt(field.address) : TermId()});
    }
    slots = slots.drop_front(scalars);
  }
}

void Machine::copy(BitAddress to, BitSpan from) {
  forEachPiece(from.size, [&](uint32_t offset, uint32_t width) {
    write({to + offset, width}, read({from.address + offset, width}));
  });
  if (trace)
    trace->copy(to, from);
}

void Machine::clear(BitSpan span) {
  forEachPiece(span.size,
               [&](uint32_t offset, uint32_t width) { write({span.address + offset, width}, 0); });
  if (trace)
    trace->forget(span);
}

bool Machine::same(BitAddress other, BitSpan span) {
  if (trace) {
    trace->pinAll(span);
    trace->pinAll({other, span.size});
  }
  bool equal = true;
  forEachPiece(span.size, [&](uint32_t offset, uint32_t width) {
    equal &= read({other + offset, width}) == read({span.address + offset, width});
  });
  return equal;
}

bool Machine::compare(BitAddress address, const Encoding &encoding, Operator op, int64_t number) {
  int64_t value = encoding.decode(read({address, encoding.width}));
  if (trace)
    trace->pinComparison(op, {value, trace->termAt(address)}, {number});
  return apply(op, value, number) == 1;
}

std::vector<int64_t> Machine::readScalars(const Word *memory, BitAddress address,
                                          TypeId type) const {
  std::vector<int64_t> scalars;
  for (const Slot &slot : layout.slots(type)) {
    unsigned width = slot.encoding.width;
    Word bits = width == 0 ? 0 : readBits(memory, address + slot.offset, width);
    int64_t value = slot.encoding.decode(bits);
    scalars.push_back(!slot.opaque ? value : referenceOf(value).value_or(Unchecked));
  }
  return scalars;
}

} // namespace ambit
