// The values of expressions that are known without running the model.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace ambit {

/// The scalars of a value, in the order of appendScalarTypes.
using Scalars = llvm::SmallVector<int64_t, 1>;

/// Evaluates each named constant once. The model may grow between calls.
class Folder {
public:
  explicit Folder(const Model &model) : model(model) {}

  /// Nothing if the expression reads the configuration, calls a function, or fails.
  std::optional<Scalars> fold(ExprId expr);
  /// Like fold, but fails if the value lies outside `type`.
  std::optional<Scalars> foldAs(ExprId expr, TypeId type);
  std::optional<int64_t> foldScalar(ExprId expr);

  struct Failure {
    Location location;
    std::string reason;
  };
  /// Why a fold gave nothing, if that was an error in arithmetic, an index or a range.
  std::optional<Failure> takeFailure() { return std::exchange(failure, std::nullopt); }

private:
  std::optional<Scalars> foldConstant(ConstantId constant);
  std::optional<Scalars> foldOperator(const Expr &expr);
  std::optional<Scalars> foldPart(const Expr &expr);
  std::optional<Scalars> foldAggregate(const Expr &expr);

  std::optional<Scalars> foldListOperation(const Expr &expr);
  /// The list of `type` that has these scalars as its items.
  std::optional<Scalars> listOf(TypeId type, Scalars items, Location location);
  /// Fails unless a list of this size has an item there.
  std::optional<int64_t> itemIndex(int64_t size, ExprId index);

  const Model &model;
  llvm::DenseMap<uint32_t, std::optional<Scalars>> constants;
  std::optional<Failure> failure;
};

} // namespace ambit
