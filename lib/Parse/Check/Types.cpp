#include "Parse/Check/Types.h"

#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

TypeId TypeChecker::type(const ast::Expr &syntax) {
  llvm::SaveAndRestore deeper(build.checkDepth, build.checkDepth + 1);
  if (build.checkDepth > 4 * MaxNesting) {
    build.reportTooDeep(syntax.location);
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
    return low && high ? build.rangeType(*low, *high, syntax.location,
                                         parts[0].isHexadecimal || parts[1].isHexadecimal)
                       : TypeId();
  }
  case Form::SetOf:
    return build.setType(build.ordinal(type(parts[0]), parts[0].location), syntax.location);
  case Form::ListOf: return check.lists.type(syntax);
  case Form::ArrayOf: {
    TypeId index = indexType(parts[0]);
    return build.arrayType(index, type(parts[1]), syntax.location);
  }
  case Form::Index: {
    // As in C, `T[2][3]` is two rows of three.
    std::vector<const ast::Expr *> dimensions;
    const ast::Expr *element = &syntax;
    for (; element->kind == Form::Index; element = &element->operands.front())
      dimensions.push_back(&element->operands.back());
    TypeId result = type(*element);
    for (const ast::Expr *dimension : dimensions)
      result = build.arrayType(indexType(*dimension), result, syntax.location);
    return result;
  }
  default:
    diags.report(diag::TypeMismatch, syntax.location,
                 "expected a type, such as 'bool', 'int' or '0..9'");
    return {};
  }
}

TypeId TypeChecker::namedType(const ast::Name &name) {
  if (name.is("bool") || name.is("int") || name.is("string"))
    return name.is("bool") ? BoolType : name.is("int") ? IntType : StringType;
  const Symbol *header = names.find(names.modules, name);
  if (header && context.admitsModules) {
    names.noteUse(name, header->location);
    return names.moduleTypes[ModuleId(header->index)];
  }
  if (Symbol *found = names.find(names.types, name)) {
    names.noteUse(name, found->location);
    return TypeId(check.decls.resolve(*found, name.location));
  }
  if (TypeId builtIn = check.pascal.standardType(name))
    return builtIn;
  if (names.isExcused(name.text) || check.pascal.refuseLeftOut(name))
    return {};
  if (header) {
    diags.report(diag::TypeMismatch, name.location,
                 "'{}' is a module, so only a 'modvar' can have it as its type", name.text);
    return {};
  }
  std::vector<std::string> known(dialect.typeNames.begin(), dialect.typeNames.end());
  llvm::append_range(known,
                     names.visibleNames(context.admitsModules ? names.modules : names.types));
  llvm::sort(known);
  names.noteHidden(diags.report(diag::UnknownName, name.location, "unknown type '{}'", name.text)
                       .suggest(names.key(name.text), known),
                   names.types, name);
  return {};
}

/// An ordinal type, or a number of elements.
TypeId TypeChecker::indexType(const ast::Expr &syntax) {
  using Form = ast::Expr::Kind;
  bool isType = syntax.kind == Form::Name
                    ? names.find(names.types, syntax.name()) || syntax.name().is("bool") ||
                          !names.find(names.values, syntax.name())
                    : syntax.kind >= Form::Range;
  if (isType)
    return build.ordinal(type(syntax), syntax.location);
  std::optional<int64_t> size = constantInteger(syntax);
  if (size && *size < 1)
    diags.report(diag::BadValue, syntax.location, "an array needs at least one element");
  return size && *size >= 1 ? build.rangeType(0, *size - 1, syntax.location) : TypeId();
}

std::optional<int64_t> TypeChecker::constantInteger(const ast::Expr &syntax) {
  llvm::SaveAndRestore constant(context.needsConstant, true);
  ExprId expr = check.exprs.infer(syntax, IntType);
  if (expr && dialect.hasEnumSubranges && model[build.typeOf(expr)].kind == TypeKind::Enum) {
    diags.report(diag::Unsupported, syntax.location,
                 "a subrange of an enumeration is not supported; use the whole enumeration");
    return std::nullopt;
  }
  if (!build.require(expr, IntType) || !build.fits(expr, {}))
    return std::nullopt;
  std::optional<int64_t> known = build.folder.foldScalar(expr);
  if (!known)
    diags.report(diag::NotConstant, syntax.location,
                 "this is needed now, so it cannot depend on a constant that is left open");
  return known;
}

TypeId TypeChecker::defineType(const ast::Declaration &syntax) {
  // No parameter can change these, and instances must be able to compare their values.
  if (auto shared = componentTypes.find(&syntax);
      shared != componentTypes.end() &&
      (syntax.kind == Declares::Enum || syntax.kind == Declares::Opaque))
    return shared->second;
  if (syntax.kind == Declares::Enum)
    return defineEnum(syntax);
  if (syntax.kind == Declares::Opaque)
    return addNamedType({.kind = TypeKind::Opaque}, syntax);
  Type defined{.kind = TypeKind::Record};
  if (syntax.kind == Declares::Record) {
    defined.fields = fields(syntax, "field");
  } else if (TypeId original = type(syntax.type); original && model[original].name.empty()) {
    defined = model[original];
  } else {
    return original;
  }
  return addNamedType(std::move(defined), syntax);
}

TypeId TypeChecker::addNamedType(Type type, const ast::Declaration &syntax) {
  type.name = names.declaredName(syntax.name);
  if (names.hidingTypes.contains(&syntax))
    type.name = model[body].name + "_" + type.name;
  type.location = syntax.name.location;
  type.owner = body;
  TypeId id = build.addType(std::move(type));
  if (!id || !context.instance)
    return id;
  auto [first, isNew] = componentTypes.try_emplace(&syntax, id);
  if (!isNew && sameType(model, first->second, id)) {
    build.dropLastType();
    return first->second;
  }
  model[id].name = componentTypeNames.claim(
      isNew ? fmt::format("{}.{}", context.instance->syntax->root.name.text, syntax.name.text)
            : model[id].name);
  return id;
}

bool TypeChecker::isOfThisComponent(TypeId type) const {
  return context.instance &&
         llvm::any_of(context.instance->syntax->declarations, [&](const ast::Declaration &each) {
           auto found = componentTypes.find(&each);
           return found != componentTypes.end() && found->second == type;
         });
}

TypeId TypeChecker::defineEnum(const ast::Declaration &syntax) {
  Type defined{.kind = TypeKind::Enum};
  UniqueNames taken(diags, "enumerator", dialect);
  for (const ast::Binding &member : syntax.members) {
    if (!taken.claim(member.name))
      continue;
    std::string name = names.key(member.name.text);
    if (const Symbol *outer = names.find(names.values, member.name);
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

TypeId TypeChecker::typeOfMember(const ast::Binding &member) {
  return check.decls.typeAndValue(member.name, member.type, {}).first;
}

std::vector<Field> TypeChecker::fields(const ast::Declaration &syntax, llvm::StringRef noun) {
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
