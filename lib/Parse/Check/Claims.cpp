// What a model says about its runs: invariants, assumptions and properties.
#include "IR/Calls.h"
#include "Parse/Check/Checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

void Checker::addInvariants(llvm::ArrayRef<ast::Invariant> invariants) {
  UniqueNames taken(diags, "invariant");
  for (const auto &[name, condition, annotations] : invariants) {
    taken.claim(name);
    model.invariants.add(
        {name ? name.text.str() : fmt::format("invariant {}", model.invariants.size() + 1),
         predicate(condition, "an invariant"), name ? name.location : condition.location, body,
         requirementsOf(diags, annotations, "an invariant")});
  }
}

ExprId Checker::predicate(const ast::Expr &syntax, llvm::StringRef what) {
  ExprId condition = value(syntax, BoolType);
  ExprId read = findEnvironmentRead(model, condition);
  if (!read)
    return condition;
  diags
      .report(diag::Impure, syntax.location,
              "{} is about a configuration, so it cannot read a sensor or an event", what)
      .note(model[read].location, "it is read here");
  return {};
}

void Checker::addAssumption(const ast::Occurrence &syntax) {
  LocalScope binders(*this);
  auto [inputs, condition] = occurrence(syntax, /*areInputs=*/true);
  model.assumptions.add({context.state, std::move(inputs), condition, syntax.location});
}

void Checker::addProperties(llvm::ArrayRef<ast::Property> properties) {
  UniqueNames taken(diags, "property");
  for (const ast::Property &syntax : properties) {
    taken.claim(syntax.name);
    TemporalProperty property{.name = syntax.name.text.str(),
                              .kind = syntax.kind,
                              .requirements =
                                  requirementsOf(diags, syntax.annotations, "a property"),
                              .location = syntax.name.location};
    if (syntax.bound) {
      llvm::SaveAndRestore constant(context.needsConstant, true);
      property.bound = delay(syntax.bound);
    }
    LocalScope ofTrigger(*this);
    property.trigger = occurrence(syntax.trigger, /*areInputs=*/false);
    for (auto [written, later] :
         {std::pair{&syntax.subject, &property.subject}, {&syntax.release, &property.release}}) {
      // Whoever writes `after ask(id) expect reply(id)` does not mean one to hide the other.
      for (const ast::Expr &pattern : written->patterns)
        for (const ast::Expr &argument : pattern.operands)
          if (const Local *earlier = findLocal(argument.name().text))
            diags
                .report(diag::DuplicateName, argument.location,
                        "'{0}' already names an argument; to ask for the same value, call this "
                        "one 'other' and add '[other == {0}]'",
                        earlier->name)
                .note(model[earlier->variable].location, "the other is here");
      LocalScope binders(*this);
      *later = occurrence(*written, /*areInputs=*/false);
    }
    model.properties.add(std::move(property));
  }
}

EventId Checker::assumedInput(const ast::Expr &pattern) {
  EventId id = matchedEvent(pattern);
  if (!id || model[id].kind == EventKind::Input)
    return id;
  diags.report(diag::TypeMismatch, pattern.location,
               "an assumption is about what the tester sends, and '{}' is not an input",
               pattern.path.names.back().text);
  return {};
}

/// After an error, one absent id.
std::vector<EventId> Checker::observedEvents(const ast::Expr &pattern) {
  std::string port = portOf(pattern.path);
  llvm::StringRef name = pattern.path.names.back().text;
  std::vector<EventId> found = {receivable.find(port, name), emittable.find(port, name)};
  if (!found[0] && !found[1] && port.empty())
    found = {proseOutputs.lookup(name)};
  std::erase(found, EventId());
  bool isOfState = found.empty() && stateEventKind(pattern);
  if (isOfState || (!found.empty() && model[found[0]].kind == EventKind::Internal)) {
    diags.report(diag::TypeMismatch, pattern.location,
                 "a property is about inputs and outputs, and '{}' is neither", name);
    return {EventId()};
  }
  if (found.empty()) {
    reportUnknownEvent(pattern.path, "input or output", {&receivable, &emittable});
    return {EventId()};
  }
  // An input and an output of one name may differ in their arguments.
  auto differs = [&](EventId id) { return model[id].parameters.size() != pattern.operands.size(); };
  if (!pattern.operands.empty() && !llvm::all_of(found, differs))
    std::erase_if(found, differs);
  return found;
}

/// Declares the binders in the innermost LocalScope.
Occurrence Checker::occurrence(const ast::Occurrence &syntax, bool areInputs) {
  Occurrence result;
  context.unboundEvents.clear();
  for (const ast::Expr &pattern : syntax.patterns)
    for (EventId event : areInputs ? std::vector{assumedInput(pattern)} : observedEvents(pattern)) {
      llvm::StringSet<> bound;
      result.events.push_back(bind(event, pattern, bound, result.events.empty()));
      requireAllBound(bound, pattern.location);
    }
  if (syntax.condition)
    result.guard = value(syntax.condition, BoolType);
  if (ExprId read = findEventRead(model, result.guard))
    diags
        .report(diag::Impure, syntax.condition.location, "{} cannot use 'not_yet'",
                areInputs ? "an assumption" : "a property")
        .note(model[read].location, "it is used here");
  return result;
}

} // namespace ambit
