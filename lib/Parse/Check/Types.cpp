#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

TypeId Checker::type(const ast::Expr &syntax) {
  llvm::SaveAndRestore deeper(checkDepth, checkDepth + 1);
  if (checkDepth > 4 * MaxNesting) {
    reportTooDeep(syntax.location);
    return {};
  }
  const std::vector<ast::Expr> &parts = syntax.operands;
  using Form = ast::Expr::Kind;
  switch (syntax.kind) {
  case Form::Invalid: return {};
  case Form::Name: return namedType(syntax.name());
  case Form::Range: {
    std::optional<int64_t> low = constantInteger(parts[0]);
    std::optional<int64_t> high = constantInteger(parts[1]);
    return low && high ? rangeType(*low, *high, syntax.location,
                                   parts[0].isHexadecimal || parts[1].isHexadecimal)
                       : TypeId();
  }
  case Form::SetOf: return setType(ordinal(type(parts[0]), parts[0].location), syntax.location);
  case Form::ArrayOf: {
    TypeId index = indexType(parts[0]);
    return arrayType(index, type(parts[1]), syntax.location);
  }
  case Form::Index: {
    // As in C, `T[2][3]` is two rows of three.
    std::vector<const ast::Expr *> dimensions;
    const ast::Expr *element = &syntax;
    for (; element->kind == Form::Index; element = &element->operands.front())
      dimensions.push_back(&element->operands.back());
    TypeId result = type(*element);
    for (const ast::Expr *dimension : dimensions)
      result = arrayType(indexType(*dimension), result, syntax.location);
    return result;
  }
  default:
    diags.report(diag::TypeMismatch, syntax.location,
                 "expected a type, such as 'bool', 'int' or '0..9'");
    return {};
  }
}

TypeId Checker::namedType(const ast::Name &name) {
  if (name.is("bool") || name.is("int") || name.is("string"))
    return name.is("bool") ? BoolType : name.is("int") ? IntType : StringType;
  const Symbol *header = find(names.modules, name);
  if (header && context.admitsModules)
    return moduleTypes[ModuleId(header->index)];
  if (Symbol *found = find(names.types, name))
    return TypeId(resolve(*found, name.location));
  if (TypeId builtIn = dialect == Dialect::Pascal ? pascalType(name) : TypeId())
    return builtIn;
  if (isExcused(name.text) || refuseLeftOut(name))
    return {};
  if (header) {
    diags.report(diag::TypeMismatch, name.location,
                 "'{}' is a module, so only a 'modvar' can have it as its type", name.text);
    return {};
  }
  std::vector<std::string> known = {"bool", "int", "string"};
  if (dialect == Dialect::Pascal)
    known = {"boolean", "integer", "char"};
  for (llvm::StringRef other : (context.admitsModules ? names.modules : names.types).keys())
    known.push_back(other.str());
  llvm::sort(known);
  diags.report(diag::UnknownName, name.location, "unknown type '{}'", name.text)
      .suggest(key(name.text), known);
  return {};
}

/// An ordinal type, or a number of elements.
TypeId Checker::indexType(const ast::Expr &syntax) {
  using Form = ast::Expr::Kind;
  bool isType = syntax.kind == Form::Name
                    ? find(names.types, syntax.name()) || syntax.name().is("bool") ||
                          !find(names.values, syntax.name())
                    : syntax.kind >= Form::Range;
  if (isType)
    return ordinal(type(syntax), syntax.location);
  std::optional<int64_t> size = constantInteger(syntax);
  if (size && *size < 1)
    diags.report(diag::BadValue, syntax.location, "an array needs at least one element");
  return size && *size >= 1 ? rangeType(0, *size - 1, syntax.location) : TypeId();
}

TypeId Checker::ordinal(TypeId type, Location location) {
  if (!type || model[type].isOrdinal())
    return type;
  diags.report(diag::TypeMismatch, location, "expected a range, an enumeration or 'bool', found {}",
               shown(type));
  return {};
}

std::optional<int64_t> Checker::constantInteger(const ast::Expr &syntax) {
  llvm::SaveAndRestore constant(context.needsConstant, true);
  ExprId expr = infer(syntax, IntType);
  if (expr && dialect == Dialect::Pascal && model[typeOf(expr)].kind == TypeKind::Enum) {
    diags.report(diag::Unsupported, syntax.location,
                 "a subrange of an enumeration is not supported; use the whole enumeration");
    return std::nullopt;
  }
  if (!require(expr, IntType) || !fits(expr, {}))
    return std::nullopt;
  std::optional<int64_t> known = folder.foldScalar(expr);
  if (!known)
    diags.report(diag::NotConstant, syntax.location,
                 "this is needed now, so it cannot depend on a constant that is left open");
  return known;
}

TypeId Checker::rangeType(int64_t low, int64_t high, Location location, bool isHexadecimal) {
  if (low > high)
    diags.report(diag::BadValue, location, "the range {}..{} is empty", low, high);
  else if (low < -MaxBound || high > MaxBound)
    diags.report(diag::TooLarge, location,
                 "the range {}..{} passes the limit of {} either side of 0", low, high, MaxBound);
  else
    return addType({.kind = TypeKind::Int,
                    .low = low,
                    .high = high,
                    .location = location,
                    .isHexadecimal = isHexadecimal});
  return {};
}

TypeId Checker::arrayType(TypeId index, TypeId element, Location location) {
  if (!index || !element)
    return {};
  return addType(
      {.kind = TypeKind::Array, .element = element, .index = index, .location = location});
}

TypeId Checker::setType(TypeId element, Location location) {
  if (!element)
    return {};
  if (model[element].size() <= MaxSetMembers)
    return addType({.kind = TypeKind::Set, .element = element, .location = location});
  diags.report(diag::TooLarge, location, "a set can have at most {} possible members; {} has {}",
               MaxSetMembers, shown(element), model[element].size());
  return {};
}

TypeId Checker::addType(Type type) {
  unsigned below = type.element ? typeHeights[type.element] : 0;
  for (const Field &field : type.fields) {
    if (!field.type)
      return {};
    below = std::max(below, typeHeights[field.type]);
  }
  typeHeights.add(below + 1);
  TypeId id = model.types.add(std::move(type));
  if (below >= MaxNesting)
    reportTooDeep(model[id].location);
  else if (scalarCount(model, id) > MaxScalars)
    diags.report(diag::TooLarge, model[id].location,
                 "this type holds more than the limit of {} values", MaxScalars);
  else
    return id;
  return {};
}

TypeId Checker::defineType(const ast::Declaration &syntax) {
  if (syntax.kind == Kind::Enum)
    return defineEnum(syntax);
  if (syntax.kind == Kind::Opaque)
    return addNamedType({.kind = TypeKind::Opaque}, syntax);
  Type defined{.kind = TypeKind::Record};
  if (syntax.kind == Kind::Record) {
    defined.fields = fields(syntax, "field");
  } else if (TypeId original = type(syntax.type); original && model[original].name.empty()) {
    defined = model[original];
  } else {
    return original;
  }
  return addNamedType(std::move(defined), syntax);
}

TypeId Checker::addNamedType(Type type, const ast::Declaration &syntax) {
  type.name = declaredName(syntax.name);
  if (hidingTypes.contains(&syntax))
    type.name = model[body].name + "_" + type.name;
  type.location = syntax.name.location;
  type.owner = body;
  return addType(std::move(type));
}

TypeId Checker::defineEnum(const ast::Declaration &syntax) {
  Type defined{.kind = TypeKind::Enum};
  UniqueNames taken(diags, "enumerator", dialect);
  for (const ast::Binding &member : syntax.members) {
    if (!taken.claim(member.name))
      continue;
    std::string name = key(member.name.text);
    if (const Symbol *outer = find(names.values, member.name);
        outer && outer->depth < names.depth) {
      names.shadow(names.values, name);
      names.values.erase(name);
    }
    defined.high = static_cast<int64_t>(defined.enumerators.size());
    names.shadow(names.enumerators, name).push_back({TypeId(model.types.size()), defined.high});
    defined.enumerators.push_back(member.name.text.str());
  }
  return addNamedType(std::move(defined), syntax);
}

TypeId Checker::typeOfMember(const ast::Binding &member) {
  return typeAndValue(member.name, member.type, {}).first;
}

std::vector<Field> Checker::fields(const ast::Declaration &syntax, llvm::StringRef noun) {
  std::vector<Field> result;
  UniqueNames taken(diags, noun, dialect);
  for (const ast::Binding &member : syntax.members) {
    taken.claim(member.name);
    if (member.isReference)
      diags.report(diag::IllFormed, member.name.location, "only a procedure has 'var' parameters");
    result.push_back({member.name.text.str(), typeOfMember(member)});
  }
  return result;
}

} // namespace ambit
