// Slices of a system of modules: the same system with only some of its data.
//
// Assignments to the other data are dropped, and a condition that reads it may come out either way.
// So a slice can follow every run of the system, and has far fewer configurations. States,
// transitions and all code that stays keep their ids.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

/// Which variables, and which parameters of interactions, a slice keeps.
class SliceData {
public:
  /// What is kept besides the data that the goal's conditions read.
  enum class Extent {
    Nothing,
    /// What any condition reads, if all that this depends on has few values.
    NarrowConditions,
    AllConditions
  };

  /// It is closed: whatever is assigned to kept data reads only kept data.
  SliceData(const Model &system, llvm::ArrayRef<ExprId> goal, Extent extent);

  bool keeps(VariableId variable) const { return kept[variable.index]; }
  bool keeps(EventId interaction, size_t parameter) const {
    return kept[firstParameter[interaction] + parameter];
  }
  bool keepsAllOf(ExprId expr) const;
  /// The state variables that it leaves out.
  std::vector<VariableId> dropped() const;

  friend bool operator==(const SliceData &a, const SliceData &b) { return a.kept == b.kept; }

private:
  /// A variable or a parameter.
  struct Datum {
    TypeId type;
    /// Those that its values are computed from.
    std::vector<size_t> sources;
  };

  void addReads(ExprId expr, std::vector<size_t> &found) const;
  void addStatement(const Stmt &stmt);
  void addTransition(const Transition &transition);
  bool canBeFree(const Transition &transition, ExprId clause) const;
  /// With all that they depend on.
  llvm::BitVector closureOf(llvm::ArrayRef<size_t> roots) const;

  const Model *model;
  std::vector<Datum> data;
  IdVector<EventId, size_t> firstParameter;
  std::vector<size_t> needed;
  std::vector<ExprId> conditions;
  bool movesQueues = false;
  llvm::BitVector kept;
};

/// Whether `slice` applies to the model.
inline bool canBeSliced(const Model &model) { return model.notation == Notation::Modules; }

/// Absent if one control state would have too many free conditions.
std::optional<Model> slice(const Model &system, const SliceData &data);

} // namespace ambit
