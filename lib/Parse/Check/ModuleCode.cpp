#include "Parse/Check/ModuleCode.h"

#include "Parse/Check/Checker.h"
#include "Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// What stands before any indices, which are added to `indices` from left to right.
const ast::Expr &stripIndices(const ast::Expr &syntax, std::vector<const ast::Expr *> &indices) {
  const ast::Expr *base = &syntax;
  for (; base->kind == ast::Expr::Kind::Index; base = &base->operands.front())
    indices.insert(indices.begin(), &base->operands.back());
  return *base;
}

} // namespace

VariableId ModuleChecker::quantified(const ast::Name &name, const ast::Expr &domain) {
  llvm::SaveAndRestore overChildren(context.admitsModules, !context.routine);
  TypeId range = check.types.type(domain);
  if (range && model[range].kind != TypeKind::Module)
    range = build.ordinal(range, domain.location);
  return names.declareLocal(name, range, Storage::Local, "bound by a quantifier");
}

void ModuleChecker::quantifiedStatement(const ast::Stmt &syntax, Stmt &stmt) {
  bool isOverChildren = syntax.type.kind == ast::Expr::Kind::Name && !context.routine &&
                        names.find(names.modules, syntax.type.name());
  if (syntax.kind == StmtKind::All && !isOverChildren) {
    stmt.kind = StmtKind::For;
    return check.stmts.loop(syntax, stmt);
  }
  {
    LocalScope scope(names);
    stmt.subject = quantified(syntax.subject.names.front(), syntax.type).index;
    if (syntax.kind == StmtKind::ForOne)
      stmt.operands = {check.exprs.value(syntax.operands[0], BoolType)};
    stmt.blocks = {check.stmts.block(syntax.blocks[0])};
  }
  if (syntax.kind == StmtKind::ForOne)
    stmt.blocks.push_back(check.stmts.block(syntax.blocks[1]));
}

ExprId ModuleChecker::exists(const ast::Expr &syntax) {
  if (!names.allowedHere(syntax.location, "a quantifier"))
    return {};
  LocalScope scope(names);
  VariableId variable = quantified(syntax.name(), syntax.operands[0]);
  return build.add(ExprKind::Exists, BoolType, syntax.location,
                   {check.exprs.value(syntax.operands[1], BoolType)}, variable.index);
}

VariableId ModuleChecker::bindAny(const ast::Binding &syntax) {
  return names.declareLocal(syntax.name,
                            build.ordinal(check.types.typeOfMember(syntax), syntax.type.location),
                            Storage::Bound, "bound by 'any'");
}

ExprId ModuleChecker::exported(ExprId owner, const ast::Expr &syntax) {
  const ast::Name &name = syntax.name();
  const Module &header = model[model[build.typeOf(owner)].module];
  if (std::optional<size_t> position =
          check.aggregates.findMember(build.typeOf(owner), name.text)) {
    VariableId id = header.exports[*position];
    names.noteUse(name, model[id].location);
    return build.add(ExprKind::Exported, model[id].type, syntax.location, {owner}, id.index);
  }
  if (!names.isExcused(name.text))
    diags
        .report(diag::UnknownName, name.location, "module '{}' exports no variable '{}'",
                header.name, name.text)
        .suggest(name.text, check.aggregates.memberNames(build.typeOf(owner)));
  return {};
}

ExprId ModuleChecker::asChild(ExprId expr) {
  if (!expr || model[build.typeOf(expr)].kind == TypeKind::Module)
    return expr;
  diags.report(diag::TypeMismatch, model[expr].location, "expected a module variable, found {}",
               build.shown(build.typeOf(expr)));
  return {};
}

bool ModuleChecker::namesPoint(const ast::Expr &syntax) {
  std::vector<const ast::Expr *> indices;
  const ast::Expr &base = stripIndices(syntax, indices);
  return base.kind != ast::Expr::Kind::Name || names.find(names.points, base.name());
}

ExprId ModuleChecker::point(const ast::Expr &syntax) {
  std::vector<const ast::Expr *> indices;
  const ast::Expr &base = stripIndices(syntax, indices);
  const ast::Name &name = base.name();
  std::vector<ExprId> operands;
  llvm::StringMap<Symbol> ofChild;
  if (base.kind == ast::Expr::Kind::Member) {
    operands = {asChild(check.exprs.infer(base.operands[0]))};
    if (!operands[0])
      return {};
    for (PointId id : model[model[build.typeOf(operands[0])].module].points)
      ofChild[names.key(model[id].name)] = {.location = model[id].location, .index = id.index};
  }
  bool isOwn = operands.empty();
  PointId id(names.lookUp(isOwn ? names.points : ofChild, name, "interaction point"));
  if (!id || !model[id].channel)
    return {};
  std::vector<TypeId> dimensions = model[id].dimensions;
  if (indices.size() != dimensions.size()) {
    diags
        .report(diag::TypeMismatch, syntax.location, "'{}' takes {}, not {}", name.text,
                counted(dimensions.size(), "index", "indices"), indices.size())
        .note(model[id].location, "it is declared here");
    return {};
  }
  for (auto [index, dimension] : llvm::zip(indices, dimensions))
    operands.push_back(check.exprs.value(*index, dimension));
  return build.add(isOwn ? ExprKind::Point : ExprKind::ChildPoint, IntType, syntax.location,
                   std::move(operands), id.index);
}

ExprId ModuleChecker::ownPoint(const ast::Expr &syntax) {
  ExprId at = point(syntax);
  if (!at || model[at].kind == ExprKind::Point)
    return at;
  diags.report(diag::IllFormed, syntax.location,
               "a module sends and receives only at its own interaction points");
  return {};
}

EventId ModuleChecker::interaction(ExprId at, const ast::Name &name, bool isSent) {
  if (!at)
    return {};
  const Point &point = model[model[at].point()];
  const Channel &channel = model[point.channel];
  EventId opposite;
  for (EventId id : check.headers.interactionsNamed(point.channel, name)) {
    if (model[id].isSentBy[isSent ? point.role : 1 - point.role]) {
      names.noteUse(name, model[id].location);
      return id;
    }
    opposite = id;
  }
  if (opposite) {
    diags
        .report(diag::WrongRole, name.location, "'{}' has the role '{}', which cannot {} '{}'",
                point.name, channel.roles[point.role], isSent ? "send" : "receive", name.text)
        .note(model[opposite].location, "it is declared here");
  } else if (!names.isExcused(name.text)) {
    std::vector<std::string> known;
    for (const Event &event : model.events)
      if (event.channel == point.channel)
        known.push_back(event.name);
    diags
        .report(diag::UnknownName, name.location, "channel '{}' has no interaction '{}'",
                channel.name, name.text)
        .suggest(name.text, known);
  }
  return {};
}

void ModuleChecker::reception(const ast::ModuleTransition &syntax, Transition &transition) {
  context.unboundEvents.clear();
  if (!syntax.point)
    return;
  transition.point = ownPoint(syntax.point);
  ast::Expr pattern = syntax.interaction;
  EventId event = interaction(transition.point, pattern.name(), /*isSent=*/false);
  // In Estelle the parameters are in scope even where they are not listed.
  if (event && dialect.bindsAllParameters && pattern.operands.empty())
    for (const Field &parameter : model[event].parameters)
      pattern.operands.push_back(
          ast::Expr::naming({names.keep(parameter.name), pattern.location, true}));
  llvm::StringSet<> bound;
  transition.trigger = {{chart.bind(event, pattern, bound, /*isFirstAlternative=*/true)}};
}

void ModuleChecker::moduleStatement(const ast::Stmt &syntax, Stmt &stmt) {
  if (!body || context.routine) {
    diags.report(body ? diag::Impure : diag::IllFormed, syntax.location,
                 "'{}' belongs in a transition of a module{}",
                 syntax.kind == StmtKind::Output ? "output" : keywordOf(syntax.kind),
                 body ? ", not in a routine" : "");
    return;
  }
  const ast::Expr &first = syntax.operands.front();
  switch (syntax.kind) {
  case StmtKind::Output: output(syntax, stmt); break;
  case StmtKind::Init: init(syntax, stmt); break;
  case StmtKind::Connect:
  case StmtKind::Attach: link(syntax, stmt); break;
  default:
    stmt.operands = {syntax.kind < StmtKind::Release && namesPoint(first)
                         ? point(first)
                         : asChild(check.exprs.infer(first))};
  }
}

void ModuleChecker::output(const ast::Stmt &syntax, Stmt &stmt) {
  const ast::Expr &target = syntax.operands.front();
  if (target.kind != ast::Expr::Kind::Member) {
    diags.report(diag::Syntax, target.location, "expected 'POINT.interaction'");
    return;
  }
  stmt.operands = {ownPoint(target.operands[0])};
  EventId id = interaction(stmt.operands[0], target.name(), /*isSent=*/true);
  stmt.subject = id.index;
  bool isKnown = id && build.checkCount(syntax.operands.size() - 1, model[id].parameters.size(),
                                        model[id].name, syntax.location, model[id].location);
  for (auto [position, argument] : llvm::enumerate(llvm::drop_begin(syntax.operands)))
    stmt.operands.push_back(
        check.exprs.value(argument, isKnown ? model[id].parameters[position].type : TypeId()));
}

void ModuleChecker::init(const ast::Stmt &syntax, Stmt &stmt) {
  const ast::Name &name = syntax.subject.names.front();
  ExprId variable = asChild(check.stmts.place(syntax.operands.front()));
  BodyId chosen(names.lookUp(names.bodies, name, "body"));
  stmt.subject = chosen.index;
  stmt.operands = {variable};
  if (!variable || !chosen || !model[chosen].module)
    return;
  const Module &header = model[model[chosen].module];
  if (model[build.typeOf(variable)].module != model[chosen].module) {
    diags.report(diag::TypeMismatch, name.location, "'{}' is a body for '{}', not for {}",
                 name.text, header.name, build.shown(build.typeOf(variable)));
    return;
  }
  if (!dialect.placesModuleAtHeader || header.owner != body)
    check.headers.checkClass(header.kind, name.location);
  if (build.checkCount(syntax.operands.size() - 1, header.parameters.size(), header.name,
                       syntax.location, header.location))
    for (auto [argument, parameter] :
         llvm::zip(llvm::drop_begin(syntax.operands), header.parameters))
      stmt.operands.push_back(check.exprs.value(argument, model[parameter].type));
}

void ModuleChecker::link(const ast::Stmt &syntax, Stmt &stmt) {
  stmt.operands = {point(syntax.operands[0]), point(syntax.operands[1])};
  if (llvm::is_contained(stmt.operands, ExprId()))
    return;
  const Expr &left = model[stmt.operands[0]];
  const Expr &right = model[stmt.operands[1]];
  auto isExternal = [&](const Expr &end) {
    return end.kind == ExprKind::Point &&
           llvm::is_contained(model[model[body].module].points, end.point());
  };
  bool attaches = syntax.kind == StmtKind::Attach;
  const Point &first = model[left.point()];
  const Point &second = model[right.point()];
  const Channel &channel = model[first.channel];
  if (attaches && !(isExternal(left) && right.kind == ExprKind::ChildPoint))
    diags.report(diag::IllFormed, syntax.location,
                 "'attach' goes from a point of this module's header to a point of a child");
  else if (!attaches && (isExternal(left) || isExternal(right)))
    diags.report(diag::IllFormed, (isExternal(left) ? left : right).location,
                 "only the parent connects a point of the header; to pass it on, 'attach' it");
  else if (first.channel != second.channel)
    diags.report(diag::TypeMismatch, syntax.location,
                 "'{}' is a point of channel '{}', and '{}' of channel '{}'", first.name,
                 channel.name, second.name, model[second.channel].name);
  else if (attaches && first.role != second.role)
    diags.report(diag::WrongRole, syntax.location,
                 "'attach' needs one role at both ends, and these are '{}' and '{}'",
                 channel.roles[first.role], channel.roles[second.role]);
  else if (!attaches && first.role == second.role)
    diags.report(diag::WrongRole, syntax.location,
                 "'connect' needs opposite roles, and both of these are '{}'",
                 channel.roles[first.role]);
}

} // namespace ambit
