#include "Parse/Check/Components.h"

#include "Parse/Check/Checker.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// `a[i].b` as a path. Nothing if the expression has another form.
std::optional<ast::Path> pathOfMember(const ast::Expr &syntax) {
  if (syntax.kind == ast::Expr::Kind::Name)
    return syntax.path;
  if (syntax.kind != ast::Expr::Kind::Member)
    return std::nullopt;
  const ast::Expr &base = syntax.operands[0];
  bool isIndexed = base.kind == ast::Expr::Kind::Index;
  std::optional<ast::Path> path = pathOfMember(isIndexed ? base.operands[0] : base);
  if (path && isIndexed) {
    path->subscripts.resize(path->names.size());
    path->subscripts.back() = base.operands[1];
  }
  if (path)
    path->names.push_back(syntax.name());
  return path;
}

std::string dottedText(llvm::ArrayRef<ast::Name> names) {
  return llvm::join(llvm::map_range(names, [](const ast::Name &name) { return name.text; }), ".");
}

} // namespace

ComponentChecker::ComponentChecker(Checker &check) : CheckerPart(check) {
  chart.spellOut = [this](const ast::Path &path) { return spellOut(path); };
}

void ComponentChecker::introduce(llvm::ArrayRef<const ast::Component *> components,
                                 llvm::ArrayRef<ast::Component> inChart) {
  UniqueNames taken(diags, "component");
  for (const ast::Component *each : components)
    if (taken.claim(each->root.name))
      known[each->root.name.text] = {each,
                                     llvm::is_contained(llvm::make_pointer_range(inChart), each)};
  for (const ast::Component *each : components)
    isSound(known[each->root.name.text], each->root.name.location, 0);
}

ComponentChecker::Known *ComponentChecker::find(const ast::Name &name, const ast::Component *user) {
  auto found = known.find(name.text);
  bool isVisible = found != known.end() &&
                   (!found->second.isInChart || !user || known[user->root.name.text].isInChart);
  return isVisible ? &found->second : nullptr;
}

bool ComponentChecker::isSound(Known &component, Location use, unsigned depth) {
  using enum Known::Progress;
  const ast::Name &name = component.syntax->root.name;
  if (component.progress == Open) {
    diags.report(diag::Cycle, use, "component '{}' contains itself", name.text)
        .note(name.location, "it is declared here");
  } else if (component.progress == Waiting && depth > MaxNesting) {
    build.reportTooDeep(use);
  } else if (component.progress == Waiting) {
    component.progress = Open;
    component.progress =
        usesSoundOnes(component.syntax->root, *component.syntax, depth) ? Sound : Broken;
  }
  return component.progress == Sound;
}

bool ComponentChecker::usesSoundOnes(const ast::State &state, const ast::Component &user,
                                     unsigned depth) {
  if (!state.instantiation)
    return llvm::all_of(state.children, [&](const ast::State &child) {
      return usesSoundOnes(child, user, depth + 1);
    });
  const ast::Name &name = state.instantiation->component;
  Known *used = find(name, &user);
  return !used || isSound(*used, name.location, depth);
}

bool ComponentChecker::hasRoomFor(uint64_t count, const ast::Component &component,
                                  Location location) {
  if (isFull)
    return false;
  isFull = true;
  if (count > MaxComponentInstances - made.size())
    diags.report(diag::TooLarge, location, "this makes more than the limit of {} instances in all",
                 MaxComponentInstances);
  else if (bytes + count * component.bytes > MaxInstanceBytes)
    diags.report(diag::TooLarge, location,
                 "written out, the instances would be longer than the limit of {} MiB",
                 MaxInstanceBytes >> 20);
  else
    isFull = false;
  return !isFull;
}

bool ComponentChecker::instantiate(const ast::State &state, StateAdder addState) {
  const auto &[name, arguments, index] = *state.instantiation;
  Known *component = find(name, context.instance ? context.instance->syntax : nullptr);
  if (component)
    names.noteUse(name, component->syntax->root.name.location);
  names.noteLocal(index.name);
  if (!component && !names.isExcused(name.text)) {
    Diagnostic &error =
        diags.report(diag::UnknownName, name.location, "unknown component '{}'", name.text);
    std::vector<std::string> others(known.keys().begin(), known.keys().end());
    llvm::sort(others);
    if (known.contains(name.text))
      names.noteHidden(error, known[name.text].syntax->root.name.location);
    else
      error.suggest(name.text, others);
  }
  TypeId range =
      index.name ? build.ordinal(check.types.type(index.type), index.type.location) : TypeId();
  if (!component || component->progress != Known::Progress::Sound || (index.name && !range))
    return false;
  const ast::Component &syntax = *component->syntax;
  Interval indices = range ? valuesOf(model, range) : Interval();
  if (!build.checkCount(arguments.size(), syntax.parameters.size(), name.text, name.location,
                        syntax.root.name.location))
    return false;
  if (range)
    groups[names.qualified(state.name.text)] = range;
  for (int64_t value = indices.low; value <= indices.high; ++value) {
    if (!hasRoomFor(indices.high - value + 1, syntax, state.name.location))
      return false;
    ast::Name title = state.name;
    CodeContext outer{.state = context.state, .needsConstant = true, .instance = context.instance};
    if (range) {
      title.text = names.keep(fmt::format("{}[{}]", title.text, indexText(range, value)));
      ExprId literal =
          build.add(ExprKind::Literal, model[range].kind == TypeKind::Int ? IntType : range,
                    index.name.location, {}, value);
      outer.locals.push({.name = index.name.text, .field = literal}, dialect);
    }
    addInstance(*component, title, [&] { bindParameters(*state.instantiation, outer); }, addState);
  }
  return true;
}

void ComponentChecker::instantiateIfUnused(const ast::Component &syntax, StateAdder addState) {
  const ast::Name &name = syntax.root.name;
  Known &component = known[name.text];
  if (component.isUsed || component.progress != Known::Progress::Sound ||
      !hasRoomFor(1, syntax, name.location))
    return;
  auto bind = [&] {
    names.index->hasGaps |= !syntax.parameters.empty();
    for (const ast::Binding &parameter : component.syntax->parameters) {
      check.types.typeOfMember(parameter);
      names.insert(names.values, parameter.name, {}, "name");
    }
  };
  addInstance(component, {names.keep(fmt::format("({})", name.text)), name.location}, bind,
              addState);
}

void ComponentChecker::addInstance(Known &component, const ast::Name &title,
                                   llvm::function_ref<void()> bind, StateAdder addState) {
  const ast::Component &syntax = *component.syntax;
  component.isUsed = true;
  bytes += syntax.bytes;
  ComponentInstance &instance = made.emplace_back(ComponentInstance{
      &syntax, names.qualified(title.text), StateId(model.states.size()), {}, component.isInChart});
  names.noteQualifier(title, instance.name);
  llvm::SaveAndRestore inside(context, CodeContext{.state = instance.state, .instance = &instance});
  check.decls.introduce(addressesOf(syntax.declarations));
  bind();
  addState(title, syntax.root);
  instance.lastState = StateId(model.states.size() - 1);
}

/// Each parameter is a constant of the instance, whose value is written outside it.
void ComponentChecker::bindParameters(const ast::Instantiation &syntax, CodeContext &outer) {
  for (auto [parameter, argument] :
       llvm::zip(context.instance->syntax->parameters, syntax.arguments)) {
    if (parameter.isReference)
      diags.report(diag::IllFormed, parameter.name.location,
                   "only a procedure has 'var' parameters");
    TypeId type = check.types.typeOfMember(parameter);
    std::swap(context, outer);
    ExprId value = check.exprs.value(argument, type);
    bool fits = value && build.fits(value, type);
    std::swap(context, outer);
    ConstantId id = fits ? model.constants.add({names.declaredName(parameter.name), type, value,
                                                parameter.name.location})
                         : ConstantId();
    names.insert(names.values, parameter.name, {.index = id.index}, "name");
  }
}

std::string ComponentChecker::indexText(TypeId type, int64_t value) const {
  if (model[type].kind == TypeKind::Enum)
    return model[type].enumerators[value];
  return model[type].kind == TypeKind::Bool ? fmt::format("{}", value != 0) : std::to_string(value);
}

std::optional<std::string> ComponentChecker::indexText(const ast::Expr &syntax) {
  if (check.exprs.namesEnumerator(syntax)) {
    for (const Enumerator &match : names.enumerators.lookup(syntax.name().text))
      names.noteMember(syntax.name(), model[match.type].location);
    return syntax.name().text.str();
  }
  llvm::SaveAndRestore constant(context.needsConstant, true);
  ExprId index = check.exprs.infer(syntax);
  if (!build.ordinal(build.typeOf(index), syntax.location) || !build.fits(index, {}))
    return std::nullopt;
  if (std::optional<int64_t> value = build.folder.foldScalar(index))
    return indexText(build.typeOf(index), *value);
  diags.report(diag::NotConstant, syntax.location,
               "this is needed now, so it cannot depend on a constant that is left open");
  return std::nullopt;
}

std::optional<ast::Path> ComponentChecker::spellOut(const ast::Path &path) {
  ast::Path plain{path.names, path.isAbsolute};
  for (auto [name, subscript] : llvm::zip(plain.names, path.subscripts)) {
    if (!subscript)
      continue;
    std::optional<std::string> index = indexText(subscript);
    if (!index)
      return std::nullopt;
    name.text = names.keep(fmt::format("{}[{}]", name.text, *index));
  }
  return plain;
}

bool ComponentChecker::isConstant(const ast::Expr &index) {
  if (index.kind == ast::Expr::Kind::Name) {
    const Symbol *global = names.find(names.values, index.name());
    return !names.findLocal(index.name().text) && (!global || global->kind == Declares::Constant);
  }
  return index.kind != ast::Expr::Kind::Call &&
         llvm::all_of(index.operands, [&](const ast::Expr &each) { return isConstant(each); });
}

/// A path to a state may start further out than the names of instances do.
TypeId ComponentChecker::indexTypeOf(const ast::Path &group) const {
  for (llvm::ArrayRef<ast::Name> rest = group.names; !rest.empty(); rest = rest.drop_front())
    for (const std::string &name : {names.qualified(dottedText(rest)), dottedText(rest)})
      if (TypeId type = groups.lookup(name))
        return type;
  return {};
}

ExprId ComponentChecker::forInstanceOf(const ast::Path &path, Location location,
                                       llvm::function_ref<ExprId(const ast::Path &)> read) {
  size_t at =
      llvm::find_if(path.subscripts, [&](const ast::Expr &each) { return !isConstant(each); }) -
      path.subscripts.begin();
  if (at == path.subscripts.size() || context.needsConstant)
    return read(path);
  ast::Path group = path;
  group.names.resize(at + 1);
  group.subscripts.resize(at);
  std::optional<ast::Path> plain = spellOut(group);
  TypeId range = plain ? indexTypeOf(*plain) : TypeId();
  if (!range)
    return plain ? read(path) : ExprId();
  ast::Path each = path;
  each.subscripts[at] = {};
  std::vector<ExprId> values;
  for (int64_t index = model[range].low; index <= model[range].high; ++index) {
    each.names[at].text =
        names.keep(fmt::format("{}[{}]", path.names[at].text, indexText(range, index)));
    ExprId value = forInstanceOf(each, location, read);
    if (!value)
      return {};
    values.push_back(value);
  }
  // A parameter may give each instance a range of its own.
  TypeId element = build.typeOf(values.front());
  if (model[element].kind == TypeKind::Int && llvm::any_of(values, [&](ExprId value) {
        return !sameType(model, build.typeOf(value), element);
      }))
    element = build.typeToHold(values, IntType);
  for (ExprId &value : values)
    value = build.require(value, element);
  ExprId all = build.add(ExprKind::Aggregate, build.arrayType(range, element, location), location,
                         std::move(values));
  return build.add(ExprKind::Index, element, location,
                   {all, check.exprs.value(path.subscripts[at], range)});
}

std::optional<ExprId> ComponentChecker::member(const ast::Expr &syntax) {
  const ast::Expr &base = syntax.operands[0];
  const ast::Expr &owner = base.kind == ast::Expr::Kind::Index ? base.operands[0] : base;
  if (owner.path.names.empty() || !names.isQualifier(owner.name().text))
    return std::nullopt;
  std::optional<ast::Path> path = pathOfMember(syntax);
  if (!path)
    return std::nullopt;
  // A value of that name wins, and so does an enumeration that has the enumerator.
  const ast::Name &head = path->names.front();
  if (names.findLocal(head.text) || names.find(names.values, head) ||
      (names.find(names.types, head) && names.enumerators.contains(syntax.name().text)))
    return std::nullopt;
  return forInstanceOf(*path, syntax.location, [&](const ast::Path &written) {
    std::optional<ast::Path> plain = spellOut(written);
    if (!plain)
      return ExprId();
    ast::Name whole{names.keep(dottedText(plain->names)), syntax.location};
    if (const Symbol *found = names.find(names.values, whole); found && found->instance)
      names.noteQualifiersOf(*plain, found->instance->name);
    return check.exprs.reference(whole, {}, &syntax.name());
  });
}

} // namespace ambit
