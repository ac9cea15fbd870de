// What a model says, before names are resolved. Any grammar or importer may build this tree.
#pragma once

#include "IR/Model.h"
#include "Parse/Packed.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringSet.h>

namespace ambit::ast {

struct Name {
  /// A view into the source, or into File::texts.
  llvm::StringRef text;
  Location location;
  /// A quoted name never has a built-in meaning.
  bool isQuoted = false;

  explicit operator bool() const { return static_cast<bool>(location); }
  bool is(llvm::StringRef word) const { return !isQuoted && text == word; }
};

struct Expr;

/// `Serving.Menu`, `port.event` or `Rear[1].Shut`.
struct Path {
  llvm::SmallVector<Name, 1> names;
  /// Starts with a dot, and so among the top-level states.
  bool isAbsolute = false;
  /// For the first so many names, each one's index, which may be absent.
  std::vector<Expr> subscripts;

  Location location() const { return names.front().location.through(names.back().location); }
};

/// An expression or a type: only a name's declaration tells `a[4]` from `bool[4]`.
struct Expr {
  enum class Kind {
    Absent,
    Invalid, ///< Has been reported.
    Number,
    Bool,
    Text,
    Name,
    Unary,
    Binary,
    Contains,
    Conditional,
    Index,
    Member,
    Call,
    Brackets, ///< `[a, b]`.
    Braces,   ///< `{a, b}`.
    Labelled, ///< `name: value`, in braces.
    Typed,    ///< `(value : type)`.
    InState,
    NotYet,
    Exists,  ///< Names its variable; the operands are that one's type, and a condition.
    Unbound, ///< `...`.
    Modulo,  ///< Pascal's, which is never negative.
    Pattern, ///< An event, with operands of kind Name for what follows it in parentheses.
    Range,
    ArrayOf, ///< Index, element.
    SetOf,
    ListOf, ///< Capacity, element.
  };
  Kind kind = Kind::Absent;
  Location location;
  Operator op = Operator::Add;
  int64_t value = 0;
  Path path;
  std::vector<Expr> operands;
  /// The number of levels in this tree.
  unsigned height = 1;
  /// How a Number is written.
  bool isHexadecimal = false;

  explicit operator bool() const { return kind != Kind::Absent; }
  const Name &name() const { return path.names.front(); }
  static Expr naming(const Name &name) {
    return {.kind = Kind::Name, .location = name.location, .path = {{name}}};
  }
};

/// A variable, constant, parameter, field or enumerator.
struct Binding {
  Name name;
  Expr type;
  Expr value;
  bool isReference = false;
};

struct Stmt;
struct Declaration;
using Block = std::vector<Stmt>;

struct Stmt {
  /// An Emit without operands whose subject is prose is an expected observation.
  StmtKind kind = StmtKind::Assign;
  Location location;
  Operator op = Operator::Add;
  /// The event, procedure or new variable.
  Path subject;
  /// Of a new variable. A loop without operands runs over all of it.
  Expr type;
  Expr delay;
  Name tag;
  bool isProse = false;
  bool isConstant = false;
  /// The first operand of an Output is a Member: the point, and the interaction's name.
  std::vector<Expr> operands;
  std::vector<Block> blocks;

  /// Pascal's ways to open a scope for one block. They take the place of `kind`.
  enum class Opens { Nothing, Record, Declarations };
  Opens opens = Opens::Nothing;
  std::vector<Declaration> declarations;
};

/// The `type` of a function is its result. Packed.cpp lists the members.
struct Declaration : Binding {
  enum class Kind {
    Constant,
    Variable,
    Sensor,
    Function,
    Procedure,
    Alias,
    Enum,
    Record,
    Opaque,
    Input,
    Output,
    Event,
    String,
  };
  Kind kind = Kind::Constant;
  Name port;
  /// Parameters, fields or enumerators.
  std::vector<Binding> members;
  Block body;
  bool isPure = false;
  bool isModuleVariable = false;
};

struct Annotation {
  struct Value {
    Name text;
    std::optional<double> number;
  };
  Name name;
  std::vector<Value> values;
};

struct Transition {
  Name name;
  Location location;
  std::vector<std::vector<Expr>> trigger;
  Expr delay;
  Expr guard;
  bool isElse = false;
  bool isLocal = false;
  std::vector<Path> targets;
  Block action;
  std::vector<Annotation> annotations;
  /// The end of a window that `delay` opens.
  Expr latest;
};

struct Invariant {
  Name name;
  Expr condition;
  std::vector<Annotation> annotations;
};

/// Any of some Patterns, and a condition on it.
struct Occurrence {
  std::vector<Expr> patterns;
  Expr condition;
  Location location;
};

struct Property {
  Name name;
  TemporalProperty::Kind kind = TemporalProperty::Kind::Expect;
  Occurrence trigger, subject, release;
  Expr bound;
  std::vector<Annotation> annotations;
};

struct Initial {
  std::vector<Path> targets;
  Block action;
};

/// What follows the name in `region Rear[i in 1..2]: Door(i);`.
struct Instantiation {
  Name component;
  std::vector<Expr> arguments;
  /// Without a name for a single instance.
  Binding index;
};

/// Packed.cpp lists the members, but for the transitions, children, instantiation and extent.
struct State {
  Name name;
  StateKind kind = StateKind::Normal;
  /// More than one is an error.
  std::vector<Initial> initials;
  std::vector<Block> entries;
  std::vector<Block> exits;
  std::vector<Path> deferred;
  Packed<Transition> transitions;
  std::vector<State> children;
  /// A syntax error has hidden some of its members.
  bool isDamaged = false;
  std::vector<Occurrence> assumptions;
  /// Null unless a component gives the state its members.
  std::shared_ptr<const Instantiation> instantiation;
  /// From its head to its closing brace, if it has one.
  Location extent;
};

/// A transition of an LTS. Events are `name` or `port.name`.
struct LtsTransition {
  Name name;
  Location location;
  Name source;
  Name target;
  LabelStyle style = LabelStyle::Signed;
  EventKind triggerKind = EventKind::Input;
  Path trigger;
  std::vector<Path> outputs;
  std::vector<Annotation> annotations;
};

struct Purpose {
  Name name;
  bool rejects = false;
  /// An absent name is `*`.
  std::vector<Name> pattern;
};

struct Component;

/// The declarations of a file or a model.
struct Scope {
  std::vector<Name> imports;
  std::vector<Declaration> declarations;
  std::vector<Component> components;
};

struct Channel {
  struct Message {
    Declaration signature;
    std::vector<Name> senders;
  };
  Name name;
  std::array<Name, 2> roles;
  std::vector<Message> messages;
};

struct Point {
  Name name;
  std::vector<Expr> dimensions;
  Name channel;
  Name role;
  bool isCommon = false;
};

struct Module {
  Name name;
  ModuleClass kind = ModuleClass::None;
  std::vector<Binding> parameters;
  std::vector<Binding> exports;
  std::vector<Point> points;
};

/// A transition or an initializer of a body. Its `trigger` is empty. Packed.cpp lists the members.
struct ModuleTransition : Transition {
  std::vector<Binding> any;
  std::vector<Name> from;
  Expr point;
  /// A Pattern.
  Expr interaction;
  bool isOpenEnded = false;
  Expr priority;
};

struct StateSet {
  Name name;
  std::vector<Name> states;
};

struct Body : Scope {
  Name name;
  Name module;
  std::vector<Channel> channels;
  std::vector<Module> modules;
  std::vector<Body> bodies;
  std::vector<Point> points;
  std::vector<State> states;
  std::vector<StateSet> stateSets;
  std::vector<Invariant> invariants;
  std::vector<ModuleTransition> initializers;
  Packed<ModuleTransition> transitions;
  bool isDamaged = false;
  Location extent;
};

struct System : Body {
  ModuleClass kind = ModuleClass::None;
};

/// What a statechart and a component both have.
struct Chart : Scope {
  /// Has the chart's name. The children of an LTS's root are the states that it lists.
  State root;
  std::vector<Invariant> invariants;
  std::vector<Property> properties;
};

struct Component : Chart {
  std::vector<Binding> parameters;
  /// The length of its text.
  size_t bytes = 0;
};

struct Model : Chart {
  bool isLts = false;
  /// Of a system, which uses nothing else here but the name and the purposes.
  std::optional<System> system;
  std::vector<Name> semantics;
  Packed<LtsTransition> ltsTransitions;
  std::vector<Purpose> purposes;
};

struct File : Scope {
  std::vector<Model> models;
  /// Names that are not spelled out in the source.
  llvm::StringSet<> texts;
  /// Names in text that a syntax error has hidden. It is no further error if they are unknown.
  llvm::StringSet<> damaged;
  /// Reading stopped early, so checking would only mislead.
  bool isAbandoned = false;

  llvm::StringRef keep(llvm::StringRef text) { return texts.insert(text).first->first(); }
};

} // namespace ambit::ast
