// The one evaluator. It runs bytecode on packed memory and keeps the record of a step.
#pragma once

#include "Semantics/CallMemo.h"
#include "Semantics/Compiler.h"
#include "Semantics/Footprint.h"
#include "Semantics/Symbolic/Trace.h"
#include "Semantics/TransitionSystem.h"
#include "Semantics/ValueSites.h"
#include "Support/Budget.h"

namespace ambit {

/// What code asks of the notation that it runs in.
class Host {
public:
  /// `present` is false where the code reads the start of the step.
  virtual bool isActive(StateId state, bool present) const = 0;
  virtual bool hasOccurred(EventId) const { return false; }
  /// Carries out an Emit, Send or Cancel. The operands are the address of the event's arguments
  /// and, for a Send, the delay. A module's statement gets each of its children and indices, or for
  /// `init` the variable's address, and then the address of any arguments.
  virtual void perform(StmtId, llvm::ArrayRef<int64_t>) {}
  /// As they are stored.
  virtual std::vector<int64_t> heldOpaqueValues() const { return {}; }
  virtual BitAddress exportsOf(int64_t /*child*/, Location) { return 0; }
  /// A cursor starts as 0 and ends as 0. In between, its low bits are a child's number.
  virtual int64_t nextChild(ModuleId, int64_t /*cursor*/) { return 0; }

protected:
  ~Host() = default;
};

/// Lists the outcomes of nondeterministic code by running it again with each sequence of choices.
class Choices {
public:
  unsigned choose(unsigned count);
  /// Prepares the next sequence. Returns false, ready for other code, when all have been run.
  bool advance();
  void abandon() { made.clear(), position = 0; }

private:
  struct Choice {
    unsigned taken, count;
  };
  std::vector<Choice> made;
  size_t position = 0;
};

/// A statechart's choice among more values than this is *wide*: its outcomes are not listed, and
/// its value is a Picked fact.
inline constexpr int64_t MaxListedChoice = 16;

bool hasWideChoices(const Model &model);

/// Memory starts with the configuration. The host reserves that, and then whatever else it needs,
/// before it calls placeTransients; frames follow.
class Machine {
public:
  Machine(const Model &model, Host &host, const SystemOptions &options);

  BitAllocator reserved;
  /// Gives sensors and bound arguments their memory.
  void placeTransients();
  /// Memory that lasts until the next beginStep.
  BitSpan takeScratch(uint32_t bits);
  /// Memory for the host that lasts, taken after placeTransients.
  BitSpan takeLasting(uint32_t bits);

  /// Forgets the last step, and loads a configuration.
  void beginStep(llvm::ArrayRef<Word> config, Facts stimulus = {}, Trace *trace = nullptr);
  /// Stores the arguments of the stimulus's `event`, from its facts or from the trace.
  void receive(EventId event, BitAddress address);
  /// Adds the stimulus, the sensors that were read and any fault to `facts`, and interns them.
  LabelId finishStep(LabelTable &labels, unsigned configWords, bool ignored);
  /// Gives the step its whole allowance of loop rounds and calls again.
  void refuel();
  /// Whether the step has read a sensor or made a wide choice.
  bool dependsOnFreeValues() const { return !sensed.empty() || hasPicked(); }
  bool hasPicked() const { return !picked.empty(); }
  /// What all its steps have cost.
  Work work() const { return pastWork + (StepFuel - fuel); }

  /// Runs code, and returns its value if it has one. After a fault nothing runs, and the value is
  /// 0.
  int64_t run(CodeId code) {
    return !code || fault ? 0 : trace ? execute<true>(code) : execute<false>(code);
  }
  /// Runs a condition that the model itself might not have run, so an error only makes it false.
  /// Its branches and the sensors that it reads are not reported.
  bool probe(CodeId condition);
  /// Runs a condition that is no part of the model's behaviour, so probes report nothing of it.
  bool holdsUnprobed(CodeId condition);
  /// The same in the midst of other code. An error there is none of the step's, and gives nothing.
  std::optional<bool> runAside(CodeId condition);
  TransitionSystem::Evaluation evaluate(ExprId condition);
  /// Of a scalar expression. Absent after a fault.
  std::optional<int64_t> valueOf(ExprId expr);
  /// Whether the left side of a comparison exceeds the right by so much.
  bool differsBy(ExprId comparison, int64_t difference);

  void fail(FaultKind kind, Location location, std::string message);
  /// Fails the step if it has gone on for long after the budget was exhausted.
  void watchBudget(Location location);
  void note(FactKind kind, uint32_t id, int64_t value = 0) {
    if (kind == FactKind::Acting)
      actorStart = facts.size();
    facts.push_back({kind, id, value});
  }
  /// If values are probed, reports those of an input that a transition of `body` has taken.
  void probeInput(EventId input, BodyId body, BitAddress arguments);
  /// The same for a sensor or an `any` variable.
  void probeVariable(VariableId variable);
  /// Adds a Seen fact for each scalar. If they are pinned, each of their values is a case.
  void noteSeen(VariableId variable, bool isPinned);
  /// Gives the binders of a pattern the arguments that lie at an address.
  void bind(const EventPattern &pattern, BitAddress arguments);
  /// Records the output of an Emit whose arguments lie at `address`.
  void output(const Stmt &emit, BitAddress address);

  /// From now on, reads and writes go into this footprint, if there is one.
  void track(Footprint *recorder);
  MemoryView memory() const { return {words.data(), footprint}; }
  /// The same memory, for reads that no step depends on.
  Config config() const { return words.data(); }
  Word read(BitSpan field) const { return memory().read(field); }
  void write(BitSpan field, Word bits) {
    if (footprint)
      footprint->noteWrite(field);
    writeBits(words.data(), field.address, field.size, bits);
  }
  // These keep the trace in step. The ranges of a copy may overlap only if it moves bits down.
  void copy(BitAddress to, BitSpan from);
  void clear(BitSpan span);
  bool same(BitAddress other, BitSpan span);
  /// Compares a scalar in memory with a number, as code does.
  bool compare(BitAddress address, const Encoding &encoding, Operator op, int64_t number);
  /// An opaque value comes as its reference, or Unchecked if it has none.
  std::vector<int64_t> readScalars(const Word *memory, BitAddress address, TypeId type) const;
  /// Whether a slot of the value at `address` lies in a list, past its last item.
  bool isUnused(BitAddress address, const Slot &slot) {
    return slot.listSize.size != 0 &&
           sizeAt(address + slot.listSize.address, slot.listSize.size) <= slot.itemIndex;
  }
  /// Lets the trace choose the value of a variable, to reason about every configuration at once.
  void havoc(VariableId variable, std::optional<Interval> within = {});

  /// Gives each scalar of a sensor or bound argument the value nearest to `value`.
  void suppose(VariableId variable, int64_t value);

  const Model &model;
  const Layout layout;
  /// Absent unless values are probed.
  const std::optional<ValueSites> valueSites;
  Program program;
  Compiler compiler;
  Choices choices;
  Footprint *footprint = nullptr;

  /// Where Space::State starts: for plain reads, and within `current` and for writes.
  BitAddress readBase = 0;
  BitAddress presentBase = 0;

  /// The response so far.
  FactList facts;
  std::optional<Fault> fault;
  /// Where in `facts` an output's argument is opaque. It is still as it lay in memory.
  std::vector<uint32_t> opaqueOutputs;
  /// All that the last delay may have been, as far as the trace knows.
  Interval lastDelay;
  /// The highest reference that a trace may give an opaque argument.
  int64_t shownValues = 0;

private:
  template <bool Tracing>
  int64_t execute(CodeId code);
  void growTo(BitAddress end);
  void put(BitAddress address, const Encoding &encoding, Traced traced);
  void sense(VariableId sensor);
  void failArithmetic(const Instruction &instruction, int64_t right);
  void failRange(const Instruction &instruction, int64_t value);
  void failStop(const Instruction &instruction);
  void failLimit(Location location, std::string_view what);
  /// Counts a round of a loop or a call. False if the step has to end there.
  bool burnFuel(const Instruction &instruction) {
    return --fuel % WatchedFuel != 0 || mayGoOn(instruction);
  }
  bool mayGoOn(const Instruction &instruction);
  /// Null if the routine has none.
  CallMemo *memoOf(RoutineId routine);

  // ChooseValues.cpp
  Traced pick(const Instruction &instruction);
  int64_t sample(Interval values);
  Traced makeUp(const Instruction &instruction);

  // ListOperations.cpp
  struct StoredList;
  /// Returns the new top of the stack.
  Traced *runOnList(const Instruction &instruction, Traced *top);
  StoredList listAt(BitAddress address, TypeId type);
  /// Fails the step unless the list has an item there.
  bool hasItem(const StoredList &list, Traced index, ExprId site);
  bool holdsItem(const StoredList &list, Traced sought);
  void appendItems(const StoredList &list, const StoredList &other, ExprId site);
  void removeItem(const StoredList &list, int64_t index);
  /// Reads the size of a list, on which the rest of the run then relies.
  int64_t sizeAt(BitAddress address, uint32_t width);

  // ProbeCode.cpp
  /// Adds a Branch or Value fact, unless the acting instance has it already in this step.
  void noteOnce(Fact fact);
  void noteBranch(Fact branch, CallMemo *call);
  /// For a value that lies at `address`, with a site for each of its scalars.
  void probeScalars(llvm::ArrayRef<ValueSiteId> sites, llvm::ArrayRef<Slot> slots,
                    BitAddress address);
  bool isStale(Traced opaque);
  /// `other` is the right side of a comparison.
  void probeScalar(ValueSiteId site, Traced value, std::optional<Traced> other = {});

  struct Activation {
    uint32_t returnTo;
    BitAddress frame;
  };

  Host &host;
  std::vector<Word> words;
  std::vector<Traced> stack;
  std::vector<Activation> activations;
  /// Filled at the first call, when all variables have their places.
  IdVector<RoutineId, std::optional<CallMemo>> memos;
  BitAddress scratchEnd = 0;
  /// While code runs, the end of its frames.
  BitAddress frameEnd = 0;
  /// Loop iterations and calls that one step may take.
  static constexpr uint64_t StepFuel = 10'000'000;
  static constexpr uint64_t WatchedFuel = 256;
  uint64_t fuel = StepFuel;
  GracePeriod grace;
  bool notesChoices;
  /// Whether the code that runs is no part of the step.
  bool isProbing = false;
  /// Where in `facts` the acting instance took over, and where noteOnce last put each fact.
  size_t actorStart = 0;
  std::vector<uint32_t> lastPositions;
  Work pastWork = 0;

  Facts stimulus;
  Trace *trace = nullptr;
  FactList received;
  FactList sensed;
  FactList picked;
  /// Which of a few values each wide choice of this step takes, if nothing else decides that.
  std::optional<unsigned> sampleNumber;
  int64_t freshValues = 0;
  FactList label;
  /// Of each sensor, and of each bound argument that has been supposed.
  IdVector<VariableId, std::vector<Slot>> transientSlots;
  std::map<ExprId, CodeId> expressions;
  std::map<std::pair<ExprId, int64_t>, CodeId> differences;
};

} // namespace ambit
