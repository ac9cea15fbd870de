// The code that steps can run, and what makes each piece of it run.
#pragma once

#include "Coverage/Aim.h"
#include "IR/Model.h"
#include "Semantics/Sign.h"

namespace ambit {

class CodeMap {
public:
  /// Where a statement or an expression lies.
  struct Spot {
    uint32_t piece;
    /// The branches around it, as far as a configuration and a stimulus decide them.
    std::vector<Aim::Condition> conditions;
  };

  /// It leaves out the tester's code, and routines that no step calls.
  explicit CodeMap(const Model &model);

  /// Each in the order of its id.
  const std::map<StmtId, Spot> &statements() const { return stmts; }
  const std::map<ExprId, Spot> &expressions() const { return exprs; }

  /// The spot where, besides, a condition there has this truth.
  Spot within(Spot spot, ExprId condition, bool truth) const;
  void addAims(const Spot &spot, std::vector<Aim> &aims) const;
  /// What a step does that comes there. Empty if that cannot be said.
  Prerequisite prerequisiteOf(const Spot &spot) const;
  /// Absent unless the code runs in just one body of a system.
  BodyId ownerOf(const Spot &spot) const;

private:
  /// A guard, a delay, a block or a routine.
  struct Piece {
    /// Of all but a routine: when it runs.
    Aim occasion;
    std::optional<Sign> sign;
    BodyId owner;
    bool isRoutine = false;
    std::vector<Spot> calls;
  };

  Spot addPiece(Piece piece);
  void add(const Block &block, const Spot &spot);
  void add(ExprId id, const Spot &spot);
  void addCall(RoutineId routine, const Spot &spot);
  /// Visits one way to the spot from each piece, other than a routine, that leads there.
  void forEachOrigin(const Spot &spot,
                     llvm::function_ref<void(const Piece &, const Spot &)> visit) const;

  const Model &model;
  std::vector<Piece> pieces;
  std::map<RoutineId, uint32_t> pieceOfRoutine;
  std::vector<RoutineId> unmapped;
  std::map<StmtId, Spot> stmts;
  std::map<ExprId, Spot> exprs;
};

} // namespace ambit
