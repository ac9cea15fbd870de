#include "Parse/Check/Claims.h"

#include "IR/Calls.h"
#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void ClaimChecker::addInvariants(llvm::ArrayRef<ast::Invariant> invariants) {
  UniqueNames taken(diags, "invariant");
  for (const auto &[name, condition, annotations] : invariants) {
    taken.claim(name);
    model.invariants.add({name ? names.qualified(name.text)
                               : fmt::format("invariant {}", model.invariants.size() + 1),
                          predicate(condition, "an invariant"),
                          name ? name.location : condition.location, body,
                          requirementsOf(diags, annotations, "an invariant")});
  }
}

ExprId ClaimChecker::predicate(const ast::Expr &syntax, llvm::StringRef what) {
  ExprId condition = check.exprs.value(syntax, BoolType);
  ExprId read = findEnvironmentRead(model, condition);
  if (!read)
    return condition;
  diags
      .report(diag::Impure, syntax.location,
              "{} is about a configuration, so it cannot read a sensor or an event", what)
      .note(model[read].location, "it is read here");
  return {};
}

void ClaimChecker::addAssumption(const ast::Occurrence &syntax) {
  LocalScope binders(names);
  auto [inputs, condition] = occurrence(syntax, /*areInputs=*/true);
  model.assumptions.add({context.state, std::move(inputs), condition, syntax.location});
}

void ClaimChecker::addProperties(llvm::ArrayRef<ast::Property> properties) {
  UniqueNames taken(diags, "property");
  for (const ast::Property &syntax : properties) {
    taken.claim(syntax.name);
    TemporalProperty property{.name = names.qualified(syntax.name.text),
                              .kind = syntax.kind,
                              .requirements =
                                  requirementsOf(diags, syntax.annotations, "a property"),
                              .location = syntax.name.location};
    if (syntax.bound) {
      llvm::SaveAndRestore constant(context.needsConstant, true);
      property.bound = check.exprs.delay(syntax.bound);
    }
    LocalScope ofTrigger(names);
    property.trigger = occurrence(syntax.trigger, /*areInputs=*/false);
    for (auto [written, later] :
         {std::pair{&syntax.subject, &property.subject}, {&syntax.release, &property.release}}) {
      // Whoever writes `after ask(id) expect reply(id)` does not mean one to hide the other.
      for (const ast::Expr &pattern : written->patterns)
        for (const ast::Expr &argument : pattern.operands)
          if (const Local *earlier = names.findLocal(argument.name().text))
            diags
                .report(diag::DuplicateName, argument.location,
                        "'{0}' already names an argument; to ask for the same value, call this "
                        "one 'other' and add '[other == {0}]'",
                        earlier->name)
                .note(model[earlier->variable].location, "the other is here");
      LocalScope binders(names);
      *later = occurrence(*written, /*areInputs=*/false);
    }
    model.properties.add(std::move(property));
  }
}

/// Declares the binders in the innermost LocalScope.
Occurrence ClaimChecker::occurrence(const ast::Occurrence &syntax, bool areInputs) {
  Occurrence result;
  context.unboundEvents.clear();
  for (const ast::Expr &pattern : syntax.patterns)
    for (EventId event :
         areInputs ? std::vector{chart.assumedInput(pattern)} : chart.observedEvents(pattern)) {
      llvm::StringSet<> bound;
      result.events.push_back(chart.bind(event, pattern, bound, result.events.empty()));
      chart.requireAllBound(bound, pattern.location);
    }
  if (syntax.condition)
    result.guard = check.exprs.value(syntax.condition, BoolType);
  if (ExprId read = findEventRead(model, result.guard))
    diags
        .report(diag::Impure, syntax.condition.location, "{} cannot use 'not_yet'",
                areInputs ? "an assumption" : "a property")
        .note(model[read].location, "it is used here");
  return result;
}

} // namespace ambit
