#include "Semantics/Properties/Mentions.h"

#include "IR/Calls.h"
#include "IR/Fold.h"
#include "IR/Printer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

void findReadings(const Model &model, llvm::ArrayRef<VariableId> remembered, Mention &mention) {
  std::set<VariableId> variables;
  std::set<StateId> states;
  walkThroughCalls(model, mention.guard, [&](const Expr &expr) {
    if (expr.kind == ExprKind::InState)
      states.insert(expr.state());
    if (expr.kind != ExprKind::Variable || model[expr.variable()].storage >= Storage::Local)
      return;
    if (llvm::is_contained(remembered, expr.variable()))
      mention.isCorrelated = true;
    else
      variables.insert(expr.variable());
  });
  if (!mention.isCorrelated)
    return;
  mention.variables = {variables.begin(), variables.end()};
  mention.states = {states.begin(), states.end()};
}

} // namespace

std::vector<Mention> mentionsOf(const Model &model) {
  std::vector<Mention> mentions;
  for (PropertyId id : model.properties.ids()) {
    const TemporalProperty &property = model[id];
    std::vector<VariableId> remembered = rememberedArguments(model, property);
    for (auto [role, occurrence] : {std::pair(EventRole::Release, &property.release),
                                    {EventRole::Subject, &property.subject},
                                    {EventRole::Trigger, &property.trigger}})
      for (const EventPattern &pattern : occurrence->events) {
        Mention &mention = mentions.emplace_back(Mention{id, role, pattern, occurrence->guard});
        if (role == EventRole::Trigger)
          mention.variables = remembered;
        else
          findReadings(model, remembered, mention);
      }
  }
  std::ranges::stable_sort(mentions, {}, &Mention::role);
  return mentions;
}

std::vector<VariableId> rememberedArguments(const Model &model, const TemporalProperty &property) {
  std::set<VariableId> read;
  for (ExprId guard : {property.subject.guard, property.release.guard})
    walkThroughCalls(model, guard, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Variable &&
          llvm::is_contained(property.trigger.events.front().binders, expr.variable()))
        read.insert(expr.variable());
    });
  return {read.begin(), read.end()};
}

std::optional<int64_t> boundOf(const Model &model, const TemporalProperty &property) {
  return property.bound ? Folder(model).foldScalar(property.bound) : std::nullopt;
}

std::string eventsText(const Model &model, const Occurrence &occurrence) {
  Printer printer(model);
  auto name = [&](const EventPattern &pattern) { return printer.text(pattern.event); };
  return llvm::join(llvm::map_range(occurrence.events, name), " or ");
}

} // namespace ambit
