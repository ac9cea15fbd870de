// The chosen instances of a system. A step is an input at a port, or a wait, and all that they do
// until they rest.
#include "Semantics/Modules/ModuleSystem.h"
#include "Semantics/Modules/Outside.h"
#include "Semantics/Modules/RunToRest.h"
#include "Semantics/Symbolic/CaseSplitter.h"

namespace ambit {
namespace {

/// Of one input at a port that nothing is connected to.
constexpr size_t MaxFreeMessages = 256;
constexpr Work ReplyWork = 80, KnownReplyWork = 10;

class BorderSystem final : public ModuleSystem {
public:
  BorderSystem(const Model &model, SystemOptions given)
      : ModuleSystem(model, std::move(given), Side::Chosen) {
    effortOfConfig = 10;
    if (options().onlyResponds)
      return;
    if (!store.outside)
      store.outside = std::make_shared<Outside>(*harness.whole, options());
    tester = store.outside.get();
  }

  void start(Steps &steps) override {
    Outside::State outside = tester ? tester->start() : Outside::Silent;
    std::set<std::pair<FactList, Numbers>> seen;
    for (Effect &effect : scheduler.start()) {
      if (effect.fault) {
        add({labelOf({}, &*effect.fault)}, outside, steps);
        continue;
      }
      FactList facts = keepChosen(effect);
      if (!seen.emplace(facts, effect.world.numbers).second)
        continue;
      // What `initialize` sends is lost, as nothing is connected yet.
      for (const Reply &reply : replies(facts, effect.world, 0))
        add(reply,
            tester ? tester->after(outside, table[reply.label].drop_front(facts.size())) : outside,
            steps);
    }
  }

  void successors(Config config, Steps &steps) override {
    size_t first = steps.size();
    listSteps(config, freeSends(), steps);
    checkTimeOrders(config, steps, first);
  }

  /// Of a wait it takes the start, where any transition that is in its window may fire.
  void forEachTimerChange(Config config, Facts stimulus, ChangeVisitor visit) override {
    World marked = worldOf(config);
    scheduler.markTimers(marked);
    std::optional<Outside::Send> send = sendOf(stimulus);
    for (const Rest &rest :
         runToRest(scheduler, send ? delivered(marked, *send) : marked, /*wait=*/0, foundGaps))
      if (!rest.fault)
        visit(rest.facts, scheduler.timerChanges(rest.world));
  }

  void invite(Config config, Invitation &invitation) override {
    listSteps(config, {}, invitation.steps);
    invitation.inputs = harness.freeInputs;
  }

  void step(Config config, Facts stimulus, Steps &steps, Trace *trace) override {
    addSteps(config, trace ? Facts(follow(config, stimulus, *trace)) : stimulus,
             options().boundsEveryStep, steps);
  }

  bool differOnlyInTester(Config a, Config b) const override {
    return static_cast<uint32_t>(*a) == static_cast<uint32_t>(*b);
  }

  Work work() const override {
    return scheduler.work() + (tracer ? tracer->work() : 0) + replyWork;
  }

private:
  struct Reply {
    LabelId label;
    uint32_t world = 0;
  };

  World worldOf(Config config) const override {
    return {Numbers(store.wholeWorlds[static_cast<uint32_t>(*config)])};
  }

  void listSteps(Config config, llvm::ArrayRef<Outside::Send> atFreePorts, Steps &steps) {
    Outside::State outside = *config >> 32;
    std::vector<Outside::Send> sends =
        tester ? tester->sendsOf(outside) : std::vector<Outside::Send>();
    llvm::append_range(sends, atFreePorts);
    for (Outside::Send send : sends)
      addSteps(config, stimulusOf(send), /*isBounded=*/true, steps);
    for (int64_t wait : waitsIn(worldOf(config)))
      addSteps(config, Fact{FactKind::Wait, 0, wait}, /*isBounded=*/true, steps);
    if (const Fault *fault = tester ? tester->cutOffIn(outside) : nullptr)
      steps.add(labelOf({}, fault), config);
    if (tester)
      foundGaps.insert(tester->gaps.begin(), tester->gaps.end());
    if (options().probes.ignoredInputs)
      addUnexpectedInputs(config, sends, steps);
  }

  /// Runs the code of a step under a trace, which chooses the arguments of a free input. Returns
  /// the stimulus with those.
  FactList follow(Config config, Facts given, Trace &trace) {
    if (!tracer)
      tracer = std::make_unique<Scheduler>(model(), options(), Side::Chosen, foundGaps);
    tracer->forget();
    tracer->runner.trace = &trace;
    FactList stimulus(given);
    std::optional<Outside::Send> send = sendOf(given);
    if (send && llvm::is_contained(harness.freeInputs, send->input)) {
      send->message = tracer->runner.tracedMessage(send->input);
      stimulus = stimulusOf(*send);
    }
    replyWork += ReplyWork;
    runToRest(*tracer, send ? delivered(worldOf(config), *send) : worldOf(config), waitOf(given),
              foundGaps);
    return stimulus;
  }

  std::optional<Outside::Send> sendOf(Facts stimulus) {
    if (stimulus.empty() || stimulus.front().kind != FactKind::Input)
      return std::nullopt;
    EventId input = stimulus.front().event();
    return Outside::Send{input, runner.message(model()[input].delivers, stimulus.drop_front())};
  }

  static void add(const Reply &reply, Outside::State outside, Steps &steps) {
    Word target = reply.world | Word{outside} << 32;
    steps.add(reply.label, &target);
  }

  /// Blanks the tester's parts, and returns the facts that are not the tester's.
  FactList keepChosen(Effect &effect) {
    runner.editor.load(effect.world);
    std::set<uint32_t> outsiders;
    for (uint32_t index = 0; index < effect.world.size(); ++index) {
      if (runner.editor.isChosen(index))
        continue;
      BodyId body = runner.editor[index].body;
      Numbers zeroes(wordsFor(runner.layouts[body].bits) * 2);
      effect.world.set(index, store.intern(Part{body, RootState, store.bits.intern(zeroes)}));
      outsiders.insert(runner.editor[index].path.index);
    }
    FactList kept;
    bool isKept = false;
    for (const Fact &fact : effect.facts) {
      if (fact.kind == FactKind::Acting)
        isKept = !outsiders.contains(fact.id);
      if (isKept)
        kept.push_back(fact);
    }
    return kept;
  }

  FactList stimulusOf(Outside::Send send) const {
    FactList facts = {{FactKind::Input, send.input.index}};
    runner.addArguments(send.message, FactKind::InputArgument, facts);
    return facts;
  }

  void addSteps(Config config, Facts stimulus, bool isBounded, Steps &steps) {
    std::optional<Outside::Send> send = sendOf(stimulus);
    auto [known, isNew] =
        knownReplies.try_emplace({static_cast<uint32_t>(*config), send ? send->input : EventId(),
                                  send ? send->message.index : waitOf(stimulus)});
    replyWork += isNew ? ReplyWork : KnownReplyWork;
    if (isNew)
      known->second = replies(stimulus, send ? delivered(worldOf(config), *send) : worldOf(config),
                              waitOf(stimulus));

    Outside::State outside = *config >> 32;
    if (tester && send && !llvm::is_contained(harness.freeInputs, send->input))
      outside = tester->after(outside, *send);
    for (Reply reply : known->second) {
      Facts facts = table[reply.label];
      Word inside = reply.world;
      if (table.fault(reply.label)) {
        add(reply, outside, steps);
        continue;
      }
      Outside::State next = tester ? tester->after(outside, facts) : outside;
      const Fault *fault = next == Outside::Silent && outside != next
                               ? &flooded
                               : scheduler.bounds.excess(worldOf(&inside), true);
      add(fault && isBounded ? Reply{labelOf(FactList(stimulus), fault)} : reply, next, steps);
    }
  }

  World delivered(World world, Outside::Send send) {
    runner.editor.load(world);
    const Passage &port = harness.passages.at(send.input);
    for (uint32_t top = 0; top < world.size(); ++top)
      if (runner.editor[top].path == port.path) {
        Endpoint end = runner.editor.lowest({top, port.point});
        world.set(end.instance, scheduler.deliver(world[end.instance], {end.point, send.message}));
      }
    return world;
  }

  std::vector<Reply> replies(Facts before, const World &world, int64_t wait) {
    if (const Fault *fault = scheduler.bounds.excess(world, false))
      return {{labelOf(FactList(before), fault)}};
    std::vector<Reply> found;
    for (const Rest &rest : runToRest(scheduler, world, wait, foundGaps)) {
      FactList facts(before);
      llvm::append_range(facts, rest.facts);
      if (rest.fault) {
        found.push_back({labelOf(facts, &*rest.fault)});
        continue;
      }
      if (options().probes.guards)
        addFalseGuards(rest.world, facts);
      // An input that fires nothing stays in its queue. Even so, it is what the probe asks for.
      if (options().probes.ignoredInputs && hasFact(before, FactKind::Input) && rest.facts.empty())
        facts.push_back({FactKind::Ignored});
      found.push_back({table.intern(facts), store.wholeWorlds.intern(rest.world.numbers)});
    }
    return found;
  }

  void addFalseGuards(const World &world, FactList &facts) {
    for (auto [index, instance] : llvm::enumerate(store.structureOf(world).instances))
      for (const Offer &offer : scheduler.situationOf(world, index).candidates)
        if (!offer.isEnabled) {
          facts.push_back({FactKind::Acting, instance.path.index});
          llvm::append_range(facts, offer.guardFacts);
        }
  }

  /// Inputs that the tester would not send here, each with the initial values as its arguments.
  void addUnexpectedInputs(Config config, llvm::ArrayRef<Outside::Send> sent, Steps &steps) {
    Steps tried(1);
    for (EventId input : llvm::make_second_range(harness.inputs)) {
      if (llvm::any_of(sent, [&](Outside::Send send) { return send.input == input; }))
        continue;
      FactList stimulus = {{FactKind::Input, input.index}};
      for (const Slot &slot : runner.machine.layout.argumentSlots(input))
        stimulus.push_back({FactKind::InputArgument, 0, slot.encoding.origin});
      addSteps(config, stimulus, /*isBounded=*/true, tried);
    }
    for (size_t at = 0; at < tried.size(); ++at)
      if (table.isIgnored(tried.label(at)))
        steps.add(tried.label(at), tried.target(at));
  }

  llvm::ArrayRef<Outside::Send> freeSends() {
    if (free)
      return *free;
    free.emplace();
    CaseSplitter splitter(model(), options().budget, foundGaps);
    for (EventId input : harness.freeInputs)
      splitter.forEachCase(
          [&](Trace &trace) {
            FactList arguments;
            std::map<BitAddress, int64_t> byOffset;
            for (auto [scalar, slot] :
                 llvm::enumerate(runner.machine.layout.argumentSlots(input))) {
              bool isUnused =
                  slot.listSize.size != 0 && byOffset[slot.listSize.address] <= slot.itemIndex;
              Traced argument = isUnused ? Traced{slot.encoding.origin}
                                         : trace.argument(input, scalar, slot.encoding.values);
              trace.pin(argument);
              byOffset[slot.offset] = argument.value;
              arguments.push_back({FactKind::InputArgument, 0, argument.value});
            }
            free->push_back({input, runner.message(model()[input].delivers, arguments)});
            return true;
          },
          MaxFreeMessages);
    return *free;
  }

  const Fault flooded{FaultKind::Bound, model().location,
                      "steps whose outputs would overfill the tester's queues are left out; "
                      "--queue-bound raises that"};
  Outside *tester = nullptr;
  /// Apart from `scheduler`, whose memory of what code does would leave a trace blind.
  std::unique_ptr<Scheduler> tracer;
  Work replyWork = 0;
  std::optional<std::vector<Outside::Send>> free;
  /// By the chosen instances' world, and the input with its message or else the wait.
  std::map<std::tuple<uint32_t, EventId, int64_t>, std::vector<Reply>> knownReplies;
};

} // namespace

std::unique_ptr<TransitionSystem> makeBorderSystem(const Model &model, SystemOptions options) {
  return std::make_unique<BorderSystem>(model, std::move(options));
}

} // namespace ambit
