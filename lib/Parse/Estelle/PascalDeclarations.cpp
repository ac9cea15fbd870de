#include "Parse/Estelle/PascalReader.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void PascalReader::add(ast::Declaration declaration, Scope &to, bool isOpen) {
  openParts.apply(declaration, isOpen);
  to.declarations.push_back(std::move(declaration));
}

void PascalReader::declare(Iso::LocalContext *context) {
  for (Iso::ConstantContext *each : context->constant()) {
    ast::Name declared = name(each->id());
    ast::Binding constant{declared, type(each->type(), declared), expression(each->expression())};
    if (constant.type)
      constant.value = {Form::Unbound, locationOf(each)};
    add({std::move(constant), Declares::Constant}, *scope, /*isOpen=*/each->type());
  }
  for (Iso::TypeDefinitionContext *each : context->typeDefinition()) {
    ast::Name declared = name(each->id());
    // Nothing can tell the values of an open type apart, so one value stands for all.
    std::optional<ast::Declaration> defined =
        each->type()
            ? definition(each->type())
            : ast::Declaration{{},
                               Declares::Enum,
                               {},
                               {{{file.keep("some " + declared.text.str()), declared.location}}}};
    if (!defined)
      defined = {{{}, type(each->type(), declared)}, Declares::Alias};
    defined->name = declared;
    add(std::move(*defined), *scope, /*isOpen=*/!each->type());
  }
  declare(context->variables(), /*areModules=*/false);
  if (context->routine())
    declare(context->routine());
}

void PascalReader::declare(const std::vector<Iso::VariablesContext *> &contexts, bool areModules) {
  for (ast::Binding &each :
       bindings(readEach(contexts, [](auto *line) { return line->field(); }))) {
    scope->declarations.push_back({std::move(each), Declares::Variable});
    scope->declarations.back().isModuleVariable = areModules;
  }
}

std::vector<ast::Binding> PascalReader::bindings(const std::vector<Iso::FieldContext *> &contexts) {
  std::vector<ast::Binding> result;
  for (Iso::FieldContext *context : contexts) {
    std::vector<ast::Name> declared = names(context->ids());
    ast::Expr shared = type(context->type(), declared.front());
    for (const ast::Name &each : declared)
      result.push_back({each, shared});
  }
  return result;
}

std::vector<ast::Binding> PascalReader::parameters(Iso::ParametersContext *context) {
  std::vector<ast::Binding> result;
  if (!context)
    return result;
  for (Iso::ParameterContext *each : context->parameter()) {
    if (each->signature()) {
      leftOut(locationOf(each), "routines as parameters");
      file.isAbandoned = true;
      continue;
    }
    for (ast::Binding &parameter : bindings({each->field()})) {
      parameter.isReference = each->isReference;
      result.push_back(std::move(parameter));
    }
  }
  return result;
}

ast::Expr PascalReader::type(Iso::TypeContext *context, const ast::Name &owner) {
  if (!context)
    return {};
  Location location = locationOf(context);
  std::string keyword = wordOf(context->kind);
  if (std::optional<ast::Declaration> defined = definition(context)) {
    unsigned uses = ++inlineTypes[owner.text.lower()];
    // With a space in it, the name is none that the specification declares.
    defined->name = {
        file.keep(fmt::format("{} type{}", owner.text, uses > 1 ? std::to_string(uses) : "")),
        location, true};
    scope->declarations.push_back(*defined);
    return ast::Expr::naming(defined->name);
  }
  if (keyword == "^" || keyword == "file")
    return leftOut(location, keyword == "^" ? "pointers" : "files");
  if (!context->type())
    return range(context->sum());
  ast::Expr result = type(context->type(), owner);
  if (keyword == "set")
    return makeNode(Form::SetOf, location, moved(result));
  if (context->dimensions()) {
    std::vector<Iso::TypeContext *> indices = context->dimensions()->type();
    for (Iso::TypeContext *index : llvm::reverse(indices))
      result = makeNode(Form::ArrayOf, location, moved(type(index, owner), result));
  }
  return result;
}

std::optional<ast::Declaration> PascalReader::definition(Iso::TypeContext *context) {
  if (wordOf(context->start) == "packed")
    return definition(context->type());
  if (!context->ids() && !context->fields())
    return std::nullopt;
  ast::Declaration defined{{}, context->ids() ? Declares::Enum : Declares::Record};
  for (const ast::Name &enumerator : names(context->ids()))
    defined.members.push_back({enumerator});
  if (context->fields())
    addFields(context->fields(), defined.members);
  if (defined.members.empty())
    leftOut(locationOf(context), "records without fields");
  return defined;
}

/// Each variant's fields get room of their own.
void PascalReader::addFields(Iso::FieldsContext *context, std::vector<ast::Binding> &fields) {
  llvm::append_range(fields, bindings(context->field()));
  Iso::VariantsContext *variants = context->variants();
  if (!variants)
    return;
  if (ast::Name tag = name(variants->id()))
    fields.push_back({tag, type(variants->type(), tag)});
  for (Iso::VariantContext *variant : variants->variant())
    addFields(variant->fields(), fields);
}

void PascalReader::declare(Iso::RoutineContext *context) {
  Iso::SignatureContext *signature = context->signature();
  ast::Name declared = name(signature->id());
  ast::Declaration defined{{declared, type(signature->type(), declared)},
                           wordOf(signature->kind) == "function" ? Declares::Function
                                                                 : Declares::Procedure};
  defined.members = parameters(signature->parameters());
  defined.isPure = signature->isPure;
  std::string key = declared.text.lower();
  routineNames.insert(key);
  if (wordOf(context->directive) == "forward") {
    scope->forwards[key] = std::move(defined);
    return;
  }
  if (auto forward = scope->forwards.find(key); forward != scope->forwards.end()) {
    if (!signature->parameters() && !signature->type())
      defined = forward->second;
    scope->forwards.erase(forward);
  }
  if ((defined.kind == Declares::Function) != static_cast<bool>(defined.type)) {
    diags.report(diag::Syntax, declared.location,
                 "a function has a result type, and a procedure has none");
    defined.type = {Form::Invalid, declared.location};
  }
  if (context->directive)
    defined.body = {{.kind = StmtKind::Unbound, .location = locationOf(signature)}};
  else
    defined.body = block(declared, context->local(), context->compound(), &defined);
  add(std::move(defined), *scope, /*isOpen=*/context->directive);
}

/// One that never gets its block stays open, like a `primitive` one.
void PascalReader::closeForwards(Scope &ended) {
  std::vector<ast::Declaration> open;
  for (auto &entry : ended.forwards)
    open.push_back(std::move(entry.second));
  llvm::sort(open,
             [](auto &a, auto &b) { return a.name.location.offset < b.name.location.offset; });
  for (ast::Declaration &each : open) {
    each.body = {{.kind = StmtKind::Unbound, .location = each.name.location}};
    add(std::move(each), ended, /*isOpen=*/true);
  }
}

ast::Block PascalReader::block(const ast::Name &owner,
                               const std::vector<Iso::LocalContext *> &locals,
                               Iso::CompoundContext *compound, const ast::Declaration *within) {
  ast::Stmt opening{
      .location = owner.location, .subject = {{owner}}, .opens = ast::Stmt::Opens::Declarations};
  Scope inner{opening.declarations};
  llvm::SaveAndRestore inside(scope, &inner);
  for (Iso::LocalContext *local : locals)
    declare(local);
  closeForwards(inner);

  ast::Block code;
  auto addLocal = [&](const ast::Binding &local) {
    code.push_back({.kind = StmtKind::Declare,
                    .location = local.name.location,
                    .subject = {{local.name}},
                    .type = local.type});
  };
  std::erase_if(opening.declarations, [&](const ast::Declaration &each) {
    if (each.kind == Declares::Variable)
      addLocal(each);
    return each.kind == Declares::Variable;
  });
  // A function's result is a local with the function's name.
  bool isFunction = within && within->kind == Declares::Function;
  if (isFunction)
    addLocal(*within);
  Iso::StatementContext *last = compound->statements()->statement().back();
  routine = within;
  endLabel = within && last->Number() && !last->action() ? spellingOf(last->start) : "";
  append(compound->statements(), code);
  if (isFunction)
    finishFunction(code, lexemeOf(compound->stop).location);
  if (opening.declarations.empty())
    return code;
  opening.blocks = {std::move(code)};
  return {std::move(opening)};
}

/// `f := value` as the only statement becomes `return value`.
void PascalReader::finishFunction(ast::Block &code, Location end) {
  ast::Stmt &last = code.back();
  if (code.size() == 2 && last.kind == StmtKind::Assign && !last.operands.empty() &&
      last.opens == ast::Stmt::Opens::Nothing && last.operands[0].kind == Form::Name &&
      last.operands[0].name().text.equals_insensitive(routine->name.text)) {
    code = {
        {.kind = StmtKind::Return, .location = last.location, .operands = moved(last.operands[1])}};
    return;
  }
  code.push_back(exit(end));
}

} // namespace ambit
