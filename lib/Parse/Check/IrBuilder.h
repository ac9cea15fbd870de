// Adds expressions and types to a model, within the limits of size and nesting.
#pragma once

#include "IR/Fold.h"
#include "Parse/Parser.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

/// An absent id stands for an error that has been reported; whatever uses it stays silent.
class IrBuilder {
public:
  IrBuilder(Diagnostics &diags, Model &model);

  ExprId add(ExprKind kind, TypeId type, Location location, std::vector<ExprId> operands = {},
             int64_t value = 0, Operator op = Operator::Add);
  ExprId number(int64_t value, Location location) {
    return add(ExprKind::Literal, IntType, location, {}, value);
  }
  ExprId operation(Operator op, ExprId left, ExprId right, Location location);
  ExprId copy(ExprId original);
  TypeId typeOf(ExprId expr) const { return expr ? model[expr].type : TypeId(); }
  /// Reports a value that cannot be assigned to `expected`. A list takes on its capacity.
  ExprId require(ExprId expr, TypeId expected);
  /// Of two lists with one type of item, gives the smaller the capacity of the other.
  void equalise(ExprId &left, ExprId &right);
  std::optional<Operator> operatorOn(Operator op, ExprId left, ExprId right, Location location);
  /// The type of a variable that has only these values to tell it. Arithmetic is `int`, unless it
  /// is on wide numbers.
  TypeId typeToHold(llvm::ArrayRef<ExprId> values, TypeId narrow);
  bool fits(ExprId expr, TypeId type);
  uint32_t intern(llvm::StringRef text);
  std::string shown(TypeId type) const;
  bool checkCount(size_t given, size_t wanted, llvm::StringRef name, Location use,
                  Location declaration);
  void reportTooDeep(Location location);
  TypeId addType(Type type);
  void dropLastType() {
    model.types.resize(model.types.size() - 1);
    typeHeights.resize(model.types.size());
  }
  TypeId rangeType(int64_t low, int64_t high, Location location, bool isHexadecimal = false);
  TypeId arrayType(TypeId index, TypeId element, Location location);
  TypeId listType(uint32_t capacity, TypeId element, Location location);
  TypeId setType(TypeId element, Location location);
  TypeId ordinal(TypeId type, Location location);

  Folder folder;
  /// Of expressions and types, through all declarations that wait for each other.
  unsigned checkDepth = 0;
  bool reportedTooDeep = false;

private:
  Diagnostics &diags;
  Model &model;
  llvm::StringMap<uint32_t> strings;
  /// The levels in each tree, counting those of the constants that it names.
  IdVector<ExprId, unsigned> exprHeights;
  IdVector<TypeId, unsigned> typeHeights;
  size_t copies = 0;
};

} // namespace ambit
