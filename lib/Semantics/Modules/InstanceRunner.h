// Runs the code of one instance: finds what it can fire, and fires it.
#pragma once

#include "Semantics/GuardProbe.h"
#include "Semantics/Modules/WorldEditor.h"

namespace ambit {

/// Whose transitions run. The instances of the other side only hold their queues.
enum class Side { Whole, Chosen, Tester };

/// One way that firing a transition turns out.
struct Effect {
  struct Send {
    Endpoint to;
    MessageId message;
  };

  FactList facts;
  std::optional<Fault> fault;
  llvm::SmallVector<Send, 2> sends;
  /// If it has not touched a child, it changes only its own part, and then makes the `sends`.
  PartId part;
  /// Otherwise, the whole result.
  World world;
  /// For whoever turns it into steps: its label with each fault that has come with it, or none.
  mutable llvm::SmallVector<std::pair<const Fault *, LabelId>, 2> labels;
};

/// One copy of a transition whose `from` and `when` hold.
struct Offer {
  TransitionId transition;
  /// The values of its `any` variables, and their position among all such.
  llvm::SmallVector<int64_t, 1> values;
  uint32_t copy = 0;
  bool isEnabled = true;
  /// What the probes have seen of its guard.
  FactList guardFacts;
  /// Its clauses went wrong.
  std::optional<Fault> fault;
  /// Its delay in milliseconds, where time counts.
  uint32_t earliest = 0, latest = 0;
};

class InstanceRunner final : Host {
public:
  InstanceRunner(const Model &model, const SystemOptions &options, Side side, std::set<Gap> &gaps);

  /// Each way to create the root and all that it creates.
  std::vector<Effect> start();
  /// Also says whether they hold for this part whatever the instance's children are like.
  std::pair<std::vector<Offer>, bool> offers(const World &world, uint32_t instance);
  std::vector<Effect> fire(const World &world, uint32_t instance, const Offer &offer);
  /// Prepares `machine` to run code on an instance.
  void load(const World &world, uint32_t instance) { begin(&world, instance); }

  MessageId message(EventId interaction, Facts arguments);
  /// What an input at the border delivers, with arguments from the trace.
  MessageId tracedMessage(EventId input);
  /// Adds a fact of this kind for each scalar of the arguments.
  void addArguments(MessageId message, FactKind kind, FactList &facts) const;
  std::vector<int64_t> scalars(llvm::ArrayRef<uint32_t> bits, BitAddress offset, TypeId type) const;
  bool isDead(const Part &part, BitSpan variable) const;
  bool isTimed() const { return side == Side::Chosen || (side == Side::Whole && options.isTimed); }

  static int64_t queueKey(InstancePathId path, uint32_t queue) {
    return int64_t{path.index} << 32 | queue;
  }

  const Model &model;
  const SystemOptions &options;
  const Harness &harness;
  const Side side;
  WorldStore &store;
  Machine machine;
  const BodyLayouts layouts;
  WorldEditor editor;
  /// If there is one, it follows values through variables and queues.
  Trace *trace = nullptr;

private:
  struct TransitionCode {
    CodeId guard, action, earliest, latest;
    std::vector<CodeId> indices;
    GuardProbe probe;
  };
  struct BodyCode {
    std::vector<CodeId> initialValues, guards, actions;
  };

  // InstanceRunner.cpp
  void compile();
  void begin(const World *world, uint32_t instance);
  void become(uint32_t instance);
  BitAddress addressOf(uint32_t instance);
  uint32_t internBits(BitSpan span);
  MessageId internMessage(EventId interaction, BitAddress arguments);
  void placeBits(llvm::ArrayRef<uint32_t> bits, BitSpan span);
  void addOffers(TransitionId id, std::vector<Offer> &offers);
  void bindValues(const Offer &offer);
  /// Binds the arguments of what the transition receives. Null if that is not at the head.
  const QueueEntry *receive(TransitionId id);
  void run(const Offer &offer);
  void enter(StateId state);
  std::vector<Effect> forEachChoice(llvm::function_ref<void()> attempt);
  Effect finish();

  bool isActive(StateId state, bool) const override { return state == currentState; }

  // ModuleStatements.cpp
  void perform(StmtId id, llvm::ArrayRef<int64_t> operands) override;
  BitAddress exportsOf(int64_t child, Location location) override;
  int64_t nextChild(ModuleId module, int64_t cursor) override;
  uint32_t childNamed(int64_t number, Location location);
  /// Consumes the operands that stand for the point.
  Endpoint endpoint(ExprId point, llvm::ArrayRef<int64_t> &operands);
  void output(StmtId id, llvm::ArrayRef<int64_t> operands);
  void init(const Stmt &stmt, BitAddress variable, BitAddress arguments);
  void initialise(uint32_t instance, BitSpan arguments);
  void link(const Stmt &stmt, llvm::ArrayRef<int64_t> operands);
  void unlink(const Stmt &stmt, llvm::ArrayRef<int64_t> operands);
  void makeSends();

  std::set<Gap> &gaps;
  IdVector<TransitionId, TransitionCode> transitionCode;
  IdVector<BodyId, BodyCode> bodyCode;
  IdVector<StateId, std::vector<TransitionId>> outgoing;
  /// For each control state, the bits of variables that are dead there. Empty unless they merge.
  IdVector<StateId, Numbers> deadBits;

  uint32_t current = 0;
  StateId currentState;
  /// Where the arguments lie that were last received.
  BitAddress receivedAt = 0;
  bool isStarting = false;
  bool hasTouchedChildren = false;
  llvm::SmallVector<Effect::Send, 2> sends;
  size_t sendsMade = 0;
};

} // namespace ambit
