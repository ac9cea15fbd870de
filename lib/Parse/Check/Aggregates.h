// Arrays, records and sets: making them and looking inside.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class AggregateChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  ExprId index(const ast::Expr &syntax);
  /// The fields of a record, the enumerators of an enumeration, or what a module exports.
  std::vector<std::string> memberNames(TypeId type) const;
  std::optional<size_t> findMember(TypeId type, llvm::StringRef name);
  ExprId member(const ast::Expr &syntax);
  ExprId aggregate(const ast::Expr &syntax, TypeId type);
  ExprId untypedAggregate(const ast::Expr &syntax);
  ExprId contains(const ast::Expr &syntax);
  ExprId characters(llvm::StringRef text, TypeId type, Location location);

private:
  TypeId qualifyingEnum(const ast::Expr &syntax);
  ExprId labelledRecord(const ast::Expr &syntax, TypeId type);
  ExprId listedMembership(const ast::Expr &syntax, ExprId element);

  /// For each type that has been looked into, the position of each member.
  std::map<TypeId, llvm::StringMap<size_t>> memberPositions;
};

} // namespace ambit
