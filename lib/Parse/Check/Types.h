// Types, as they are written and as they are declared.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class TypeChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  TypeId type(const ast::Expr &syntax);
  TypeId defineType(const ast::Declaration &syntax);
  TypeId indexType(const ast::Expr &syntax);
  TypeId typeOfMember(const ast::Binding &member);
  std::vector<Field> fields(const ast::Declaration &syntax, llvm::StringRef noun);
  std::optional<int64_t> constantInteger(const ast::Expr &syntax);
  /// Whether the component whose code is being checked declares the type.
  bool isOfThisComponent(TypeId type) const;

private:
  TypeId defineEnum(const ast::Declaration &syntax);
  TypeId addNamedType(Type type, const ast::Declaration &syntax);
  TypeId namedType(const ast::Name &name);

  /// What each type of a component is in its first instance.
  std::map<const ast::Declaration *, TypeId> componentTypes;
  NamePool componentTypeNames;
};

} // namespace ambit
