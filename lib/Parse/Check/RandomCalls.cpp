#include "Parse/Check/RandomCalls.h"

#include "Parse/Check/Checker.h"

namespace ambit {

bool RandomCallChecker::isRandom(const ast::Name &name) {
  if (!dialect.hasPascalNames || names.key(name.text) != "random")
    return false;
  const Symbol *own = names.find(names.values, name);
  return !own || (own->kind == Declares::Function && own->syntax->body.size() == 1 &&
                  own->syntax->body.front().kind == StmtKind::Unbound);
}

ExprId RandomCallChecker::call(const ast::Name &name, llvm::ArrayRef<ast::Expr> arguments,
                               TypeId hint, Location location) {
  if (!names.allowedHere(location, "a call"))
    return {};
  if (calls == 0)
    diags.report(diag::PascalLibrary, location,
                 "'random' is a free choice, in which each value can occur");
  Symbol *own = names.find(names.values, name);
  TypeId result = own ? model[RoutineId(check.decls.resolve(*own, location))].result
                  : arguments.empty() && hint == BoolType ? BoolType
                                                          : IntType;
  if (!result || !sameType(model, result, IntType))
    return choice(build.ordinal(result, location), location);
  if (arguments.empty() || arguments.size() > 2) {
    diags.report(diag::Unsupported, location,
                 "the values of this 'random' are not known; it takes a count, or two bounds");
    return {};
  }
  ExprId low =
      arguments.size() == 1 ? build.number(0, location) : check.exprs.value(arguments[0], IntType);
  ExprId high = check.exprs.value(arguments.back(), IntType);
  return low && high ? between(low, high, arguments.size() == 1 ? -1 : 0, location) : ExprId();
}

Interval RandomCallChecker::spanOf(ExprId number) {
  std::optional<int64_t> known = build.folder.foldScalar(number);
  return known ? Interval{std::clamp(*known, -MaxBound, MaxBound),
                          std::clamp(*known, -MaxBound, MaxBound)}
               : valuesOf(model, build.typeOf(number));
}

/// A number from `low` to `high + lastOffset`.
ExprId RandomCallChecker::between(ExprId low, ExprId high, int64_t lastOffset, Location location) {
  Interval first = spanOf(low), last = spanOf(high);
  if (first.size() == 1 && last.size() == 1)
    return choice(build.rangeType(first.low, last.high + lastOffset, location), location);
  ExprId offset =
      choice(build.rangeType(0, last.high + lastOffset - first.low, location), location);
  ExprId count =
      lastOffset != 0
          ? high
          : build.operation(Operator::Add,
                            build.operation(Operator::Subtract, high, build.copy(low), location),
                            build.number(1, location), location);
  return build.operation(Operator::Add, low,
                         build.operation(Operator::Remainder, offset, count, location), location);
}

ExprId RandomCallChecker::choice(TypeId type, Location location) {
  ++calls;
  if (!type)
    return {};
  // Functions that each call the next twice would gain exponentially many parameters.
  if (variables.size() >= MaxNesting) {
    build.reportTooDeep(location);
    return {};
  }
  if (model[type].size() > MaxChoiceInModule) {
    diags
        .report(diag::TooLarge, location, "this 'random' may have more than the limit of {} values",
                MaxChoiceInModule)
        .note({}, "give its arguments subrange types, or replace it with --bind");
    return {};
  }
  variables.push_back(model.variables.add({.name = fmt::format("random {}", calls),
                                           .type = type,
                                           .storage = Storage::Local,
                                           .location = location}));
  return build.add(ExprKind::Variable, type, location, {}, variables.back().index);
}

void RandomCallChecker::chooseBefore(size_t first, Block &block, size_t position) {
  if (context.isFunction || (context.routine && model[context.routine].isPureProcedure)) {
    using enum StmtKind;
    if (position < block.size() &&
        llvm::is_contained({While, For, ForDown}, model[block.back()].kind))
      refuse("a loop of a function or a pure procedure", first);
    return;
  }
  for (; variables.size() > first; variables.pop_back()) {
    VariableId id = variables.back();
    Location location = model[id].location;
    auto any = [&] { return build.add(ExprKind::Choice, model[id].type, location); };
    if (!block.empty() && model[block.back()].kind == StmtKind::While) {
      ExprId place = build.add(ExprKind::Variable, model[id].type, location, {}, id.index);
      StmtId again = model.stmts.add({.operands = {place, any()}, .location = location});
      model[block.back()].blocks.front().push_back(again);
    }
    block.insert(block.begin() + position, model.stmts.add({.kind = StmtKind::Declare,
                                                            .subject = id.index,
                                                            .operands = {any()},
                                                            .location = location}));
  }
}

void RandomCallChecker::chooseIn(Transition &transition) {
  for (VariableId id : std::exchange(variables, {})) {
    model[id].storage = Storage::Bound;
    transition.any.edit().push_back(id);
  }
}

void RandomCallChecker::leaveToCallers(size_t first, RoutineId routine) {
  if (called.contains(routine))
    refuse("a function or a pure procedure that is called before its block ends", first);
  if (variables.size() > first)
    gainedParameters[routine] = variables.size() - first;
  llvm::append_range(model[routine].parameters, llvm::drop_begin(variables, first));
  variables.resize(first);
}

std::vector<ExprId> RandomCallChecker::choicesFor(RoutineId routine, Location call) {
  auto gained = gainedParameters.find(routine);
  if (gained == gainedParameters.end()) {
    called.insert(routine);
    return {};
  }
  std::vector<ExprId> choices;
  for (VariableId parameter : llvm::ArrayRef(model[routine].parameters).take_back(gained->second))
    choices.push_back(choice(model[parameter].type, call));
  return choices;
}

void RandomCallChecker::refuse(llvm::StringRef where, size_t first) {
  for (VariableId id : llvm::drop_begin(variables, first))
    diags.report(diag::Unsupported, model[id].location, "'random' cannot be used in {}", where);
  variables.resize(first);
}

} // namespace ambit
