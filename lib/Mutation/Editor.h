// Changes a model in place and takes the change back, so that a mutant costs only its patch.
#pragma once

#include "IR/Model.h"

#include <functional>

namespace ambit {

/// A declaration that a diff shows as one line.
struct Unit {
  enum class Kind : uint8_t { Transition, State, Initializer, Routine, Point, Module };
  Kind kind;
  uint32_t index;
  /// Of an initializer, whose body is `index`.
  uint32_t position = 0;

  Unit(TransitionId id) : kind(Kind::Transition), index(id.index) {}
  Unit(StateId id) : kind(Kind::State), index(id.index) {}
  Unit(BodyId id, uint32_t position)
      : kind(Kind::Initializer), index(id.index), position(position) {}
  Unit(RoutineId id) : kind(Kind::Routine), index(id.index) {}
  Unit(PointId id) : kind(Kind::Point), index(id.index) {}
  Unit(ModuleId id) : kind(Kind::Module), index(id.index) {}
  friend auto operator<=>(const Unit &, const Unit &) = default;
};

/// One of the blocks of a statement or, without that, of a unit.
struct BlockRef {
  Unit unit;
  StmtId parent;
  /// For a state: entry, initial action, exit.
  uint32_t position = 0;
};

/// The outermost blocks of a unit.
std::vector<const Block *> blocksOf(const Model &model, Unit unit);

/// A value that can take the place of another: a literal, a constant, a variable or a field of one.
struct Operand {
  ExprKind kind;
  int64_t value;
  TypeId type;
  std::vector<uint32_t> fields;
};

/// Each reference that it hands out lasts until something is added.
class Editor {
public:
  explicit Editor(Model &model);
  Editor(const Editor &) = delete;
  ~Editor();

  Transition &edit(TransitionId id);
  State &edit(StateId id);
  Point &edit(PointId id);
  Module &edit(ModuleId id);
  Initializer &edit(BodyId body, uint32_t position);
  Expr &edit(Unit unit, ExprId id);
  Stmt &edit(Unit unit, StmtId id);
  Block &edit(const BlockRef &block);

  /// Takes effect in commit(), so that ids hold until then.
  void remove(TransitionId id);
  TransitionId add(Transition transition);
  StateId add(State state);
  EventId eventAbout(StateId state, EventKind kind);
  /// With a name that no other event has.
  EventId add(Event event);
  ExprId add(Expr expr) { return model.exprs.add(std::move(expr)); }
  StmtId add(Stmt stmt) { return model.stmts.add(std::move(stmt)); }
  Expr make(const Operand &operand, Location location);
  ExprId literal(TypeId type, int64_t value, Location location) {
    return add(make({ExprKind::Literal, value, type}, location));
  }
  /// Puts `op` round an expression, with `right` as a second operand if it is given.
  void wrap(Unit unit, ExprId id, Operator op, ExprId right = {});

  /// In a copy that is for a transition, a bound variable becomes that one's of the same name.
  ExprId copy(ExprId id, TransitionId within = {});
  Block copy(const Block &block, TransitionId within = {});
  /// If `id` names no arguments of its one event, gives it the names that `other` has for them.
  void bindLike(TransitionId id, TransitionId other);
  /// Makes the transition need `condition` too. An `else` still fires without, but runs no action.
  void restrict(TransitionId id, ExprId condition);
  /// With code of its own, and no name where names must differ.
  Transition copy(TransitionId id);

  /// What has been changed, added or removed, in order.
  std::vector<Unit> units() const;
  bool isRemoved(Unit unit) const;
  void commit();

  Model &model;

private:
  template <typename IdType>
  auto &save(IdType id);
  /// Saves a part of `unit`, which is about to change.
  template <typename IdType>
  auto &touch(Unit unit, IdType id);

  std::vector<Unit> touched;
  std::vector<TransitionId> removed;
  std::vector<std::function<void()>> undo;
  size_t exprs, stmts;
};

using Change = std::function<void(Editor &)>;

} // namespace ambit
