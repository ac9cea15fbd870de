// The IR: a typed, name-resolved model whose entities refer to each other by id.
#pragma once

#include "IR/Modules.h"
#include "IR/Type.h"
#include "Support/Shared.h"

#include <llvm/ADT/ArrayRef.h>

#include <memory>
#include <optional>

namespace ambit {

/// How deeply states, blocks, expressions and types may nest. Every reader enforces it, so that
/// walks over the IR may recurse.
inline constexpr unsigned MaxNesting = 256;

struct Harness;

struct Constant {
  std::string name;
  TypeId type;
  /// Reads no variable, state or event.
  ExprId value;
  Location location;
  BodyId owner;
};

enum class Storage : uint8_t {
  State,     ///< Part of every configuration.
  Sensor,    ///< Set by the environment before each step. An opaque guard is a prose-named one.
  Bound,     ///< Holds an argument of its transition's trigger. Read-only.
  Local,     ///< Declared in a block or a `for`, or a routine's value parameter.
  Reference, ///< A procedure's `var` parameter.
};

struct Variable {
  std::string name;
  TypeId type;
  Storage storage = Storage::State;
  /// Of a State variable; may read earlier ones. Without it, each scalar is Interval::initial().
  ExprId initial;
  /// An opaque guard: a Boolean sensor that is written as its quoted name, and never declared.
  bool isProse = false;
  Location location;
  BodyId owner;
  /// A condition in a diagram, whose author means the guards of rival arrows to exclude each other.
  bool isDrawn = false;
  /// An opaque guard that a reader has added, to tell two arrows apart.
  bool isMadeUp = false;
};

/// A function has a result, may read state variables and sensors, and changes only its locals.
struct Routine {
  std::string name;
  std::vector<VariableId> parameters;
  /// Absent for a procedure.
  TypeId result;
  Block body;
  Location location;
  /// A procedure that changes only its locals and `var` parameters, so a function may call it.
  bool isPureProcedure = false;
  BodyId owner;

  bool isPure() const { return result || isPureProcedure; }
};

enum class EventKind : uint8_t {
  Input,
  Output,
  Internal,
  Condition,   ///< The text of an LTS `condition`, as its transition's trigger.
  Interaction, ///< Travels over a channel.
  AnyInstance, ///< Stands for each Input of this name, at whatever port.
  Entered,     ///< These three are about `state`, and have no name or parameters.
  Exited,
  Done,
};

struct Event {
  /// Any text. An input and an output may share a name.
  std::string name;
  EventKind kind = EventKind::Input;
  std::vector<Field> parameters;
  StateId state;
  /// Where the event crosses the border of a system of modules.
  std::string port;
  /// An expected observation: an output that is emitted as its quoted name, and never declared.
  bool isProse = false;
  Location location;
  /// Of an Interaction, with the roles that may send it.
  ChannelId channel;
  std::array<bool, 2> isSentBy = {};
  /// Of an Input at the border of a system: the interaction that it delivers.
  EventId delivers;
  /// An input that a reader has added for an arrow without a label. People never see its name.
  bool isMadeUp = false;
};

/// A Normal state with children has one of them active.
enum class StateKind : uint8_t { Normal, Parallel, Final, ShallowHistory, DeepHistory };

struct State {
  /// Any text, unique among its siblings.
  std::string name;
  StateKind kind = StateKind::Normal;
  StateId parent;
  /// In document order, history states included.
  std::vector<StateId> children;
  /// What a Normal state with children enters by default: descendants, at most one per region.
  /// For a history state, what it enters when nothing is remembered; if empty, the parent's
  /// default.
  std::vector<StateId> initial;
  /// Runs when `initial` is used, after the entry block of the state (a history's parent).
  Block initialAction;
  Block entry;
  Block exit;
  /// Inputs and internal events that wait while this state is active and they fire nothing.
  std::vector<EventId> deferred;
  Location location;
  /// Belongs to the modules that play the tester, so tests are not asked to cover it.
  bool isOutside = false;
  /// A final state that has no name in its file, such as a diagram's `[*]`.
  bool isUnnamed = false;

  bool isHistory() const { return kind >= StateKind::ShallowHistory; }
  bool isBasic() const { return children.empty() && !isHistory(); }
};

struct EventPattern {
  EventId event;
  /// Empty, or one Bound variable for each parameter; an absent one ignores that argument.
  std::vector<VariableId> binders;
};

/// Events that must all be present. Only synchronous statecharts have more than one.
using EventPatterns = std::vector<EventPattern>;

/// How an LTS label is written: `?a / !b`, a bare `a`, or `step`, `expect` and `condition`.
enum class LabelStyle : uint8_t { Signed, Plain, Annotated };

using Targets = llvm::SmallVector<StateId, 2>;

/// An LTS transition has one target, at most one event as its trigger, and an action that only
/// emits outputs, all without parameters. A model may have millions, so they are kept small.
struct Transition {
  /// What has no bearing on its behaviour. All of it is optional.
  struct Notes {
    /// Outside systems, it is unique in the model.
    std::string name;
    std::vector<std::string> requirements;
    std::optional<double> probability;
    std::optional<double> cost;
  };

  Shared<Notes> notes;
  StateId source;
  /// Empty for an internal transition; several lie in different regions.
  Targets targets;
  /// Any one alternative triggers it. With none and no `delay`, the transition is eventless.
  SharedList<EventPatterns> trigger;
  /// Milliseconds from entering the source, evaluated after its entry block.
  ExprId delay;
  /// Makes the delay a window, in which the implementation chooses when. Its end is included.
  ExprId latest;
  ExprId guard;
  /// `[else]`: enabled when no other transition of the source on this trigger is. Has no `guard`.
  bool isElse = false;
  /// Does not leave its source, if the targets lie within it and it is not parallel.
  bool isLocal = false;
  LabelStyle style = LabelStyle::Signed;
  Block action;
  /// Its place in document order, with each instance of a component written out. Without
  /// instances it is 0, and `location` gives that order.
  uint32_t documentPosition = 0;
  Location location;

  // Only in systems, where `delay` counts from when the transition becomes enabled.
  BodyId owner;
  /// Sorted; empty for all. Unless there is exactly one, `source` is the body's state.
  SharedList<StateId> from;
  /// Bound variables: there is one copy of the transition for each of their values.
  SharedList<VariableId> any;
  /// Where the trigger is received.
  ExprId point;
  /// The window has no end.
  bool isOpenEnded = false;
  /// 0 is the most urgent, and none the least.
  std::optional<uint32_t> priority;

  const std::string &name() const { return notes->name; }
  void setName(std::string given) {
    if (given != name())
      notes.edit().name = std::move(given);
  }
  std::pair<uint32_t, uint32_t> documentOrder() const {
    return {documentPosition, location.offset};
  }
  bool isEventless() const { return trigger.empty() && !delay; }
  /// `from` if it is given, and else `source`.
  llvm::ArrayRef<StateId> sources() const {
    return from.empty() ? llvm::ArrayRef(source) : llvm::ArrayRef(*from);
  }
  /// Sets `from` and `source`.
  void leaveFrom(const Model &model, std::vector<StateId> states);
};

struct Invariant {
  std::string name;
  /// Reads no sensor or event.
  ExprId condition;
  Location location;
  BodyId owner;
  std::vector<std::string> requirements;
};

/// While `scope` is active, the tester sends an input that matches only if the condition holds.
struct Assumption {
  StateId scope;
  /// Each names the same arguments.
  std::vector<EventPattern> inputs;
  /// May read state variables, states, sensors and those arguments.
  ExprId condition;
  Location location;
};

/// An input that is sent or an output that is given, as a property names it.
struct Occurrence {
  /// Any one matches. Each names the same arguments.
  std::vector<EventPattern> events;
  /// Optional.
  ExprId guard;
};

/// A requirement over time: what must, or must not, follow each `trigger`.
struct TemporalProperty {
  enum class Kind : uint8_t { Expect, Never };

  std::string name;
  Kind kind = Kind::Expect;
  Occurrence trigger;
  /// What is expected or forbidden.
  Occurrence subject;
  /// What ends a Never. Without events if there is no `until`.
  Occurrence release;
  /// A constant number of milliseconds, for `within` or `for`. Optional.
  ExprId bound;
  std::vector<std::string> requirements;
  Location location;
};

/// A pattern over the labels of a whole test.
struct Purpose {
  std::string name;
  /// Keeps the tests that do not match.
  bool rejects = false;
  /// The name of an event, or nothing for `*`.
  std::vector<std::optional<std::string>> pattern;
  Location location;
};

enum class Notation : uint8_t { Lts, RunToCompletion, Synchronous, Modules };

/// A nameless Normal state that holds the top-level states. All states of an LTS are its children.
/// In a system it is Parallel, and holds a state for each body.
inline constexpr StateId RootState(0);

/// Transitions are in document order among those of one source. Ids need not follow document order
/// otherwise, except that a state comes after its parent.
struct Model {
  /// With the built-in types, the empty string and the root state.
  Model();

  std::string name;
  Notation notation = Notation::RunToCompletion;
  Location location;

  IdVector<TypeId, Type> types;
  IdVector<ConstantId, Constant> constants;
  IdVector<VariableId, Variable> variables;
  IdVector<RoutineId, Routine> routines;
  IdVector<EventId, Event> events;
  IdVector<StateId, State> states;
  IdVector<TransitionId, Transition> transitions;
  IdVector<InvariantId, Invariant> invariants;
  IdVector<AssumptionId, Assumption> assumptions;
  IdVector<PropertyId, TemporalProperty> properties;
  IdVector<ExprId, Expr> exprs;
  IdVector<StmtId, Stmt> stmts;
  IdVector<ChannelId, Channel> channels;
  IdVector<PointId, Point> points;
  IdVector<ModuleId, Module> modules;
  IdVector<BodyId, Body> bodies;
  std::vector<Purpose> purposes;
  /// Every value of type `string`, each once. The first is empty.
  std::vector<std::string> strings;
  /// A system needs one to run. It comes with Input and Output events, which are never printed.
  std::shared_ptr<const Harness> harness;

  /// Adds a state as the last child of its parent.
  StateId addState(State state);

#define AMBIT_TABLE(IdType, table)                                                                 \
  auto &operator[](IdType id) { return (table)[id]; }                                              \
  const auto &operator[](IdType id) const { return (table)[id]; }
  AMBIT_TABLE(TypeId, types)
  AMBIT_TABLE(ConstantId, constants)
  AMBIT_TABLE(VariableId, variables)
  AMBIT_TABLE(RoutineId, routines)
  AMBIT_TABLE(EventId, events)
  AMBIT_TABLE(StateId, states)
  AMBIT_TABLE(TransitionId, transitions)
  AMBIT_TABLE(InvariantId, invariants)
  AMBIT_TABLE(AssumptionId, assumptions)
  AMBIT_TABLE(PropertyId, properties)
  AMBIT_TABLE(ExprId, exprs)
  AMBIT_TABLE(StmtId, stmts)
  AMBIT_TABLE(ChannelId, channels)
  AMBIT_TABLE(PointId, points)
  AMBIT_TABLE(ModuleId, modules)
  AMBIT_TABLE(BodyId, bodies)
#undef AMBIT_TABLE
};

/// Whether `state` lies strictly inside `ancestor`.
bool isInside(const Model &model, StateId state, StateId ancestor);

/// Whether the two lie in different regions of a parallel state, and so can be entered together.
bool areOrthogonal(const Model &model, StateId a, StateId b);

/// For each state, the shortest end of its path (`Far`, `TrainU.Far`) that no other state shares.
IdVector<StateId, std::string> qualifiedStateNames(const Model &model);

} // namespace ambit
