// The code that steps can run, and what makes each piece of it run.
#pragma once

#include "Coverage/Aim.h"
#include "IR/Model.h"
#include "Semantics/Sign.h"

namespace ambit {

class CodeMap {
public:
  /// Where a statement or an expression lies.
  struct Place {
    uint32_t piece;
    /// The branches around it, as far as a configuration and a stimulus decide them.
    std::vector<Aim::Condition> conditions;
  };

  /// It leaves out the tester's code, and routines that no step calls.
  explicit CodeMap(const Model &model);

  /// Each in the order of its id.
  const std::map<StmtId, Place> &statements() const { return stmts; }
  const std::map<ExprId, Place> &expressions() const { return exprs; }

  /// The place where, besides, a condition there has this truth.
  Place within(Place place, ExprId condition, bool truth) const;
  void addAims(const Place &place, std::vector<Aim> &aims) const;
  /// What a step does that comes there. Empty if that cannot be said.
  Prerequisite prerequisiteOf(const Place &place) const;
  /// Absent unless the code runs in just one body of a system.
  BodyId ownerOf(const Place &place) const;

private:
  /// A guard, a delay, a block or a routine.
  struct Piece {
    /// Of all but a routine: when it runs.
    Aim occasion;
    std::optional<Sign> sign;
    BodyId owner;
    bool isRoutine = false;
    std::vector<Place> calls;
  };

  Place addPiece(Piece piece);
  void add(const Block &block, const Place &place);
  void add(ExprId id, const Place &place);
  void addCall(RoutineId routine, const Place &place);
  /// Visits one way to the place from each piece, other than a routine, that leads there.
  void forEachOrigin(const Place &place,
                     llvm::function_ref<void(const Piece &, const Place &)> visit) const;

  const Model &model;
  std::vector<Piece> pieces;
  std::map<RoutineId, uint32_t> pieceOfRoutine;
  std::vector<RoutineId> unmapped;
  std::map<StmtId, Place> stmts;
  std::map<ExprId, Place> exprs;
};

} // namespace ambit
