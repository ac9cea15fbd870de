#include "Generate/Statistics.h"

#include "Semantics/StepText.h"
#include "Support/Json.h"
#include "Support/Table.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

Statistics::Statistics(TransitionSystem &system)
    : system(system), model(system.model()), printer(model), states(model.states.size()),
      stepsWithEvent(model.events.size()), transitions(model.transitions.size()) {}

void Statistics::add(const Run &run, size_t step) {
  std::set<StateId> now;
  for (StateId state : system.inspector().activeStates(run.target(step)))
    for (; state != RootState && state; state = model[state].parent)
      now.insert(state);
  std::set<EventId> events;
  std::set<TransitionId> evaluated;
  std::set<StateId> entered;
  for (const Fact &fact : run.facts(step)) {
    if (llvm::is_contained(
            {FactKind::Input, FactKind::Condition, FactKind::Output, FactKind::Raised}, fact.kind))
      events.insert(fact.event());
    if (fact.kind == FactKind::Entered)
      entered.insert(fact.state());
    if (fact.kind == FactKind::Guard && evaluated.insert(fact.transition()).second)
      ++transitions[fact.transition()].evaluated;
    if (fact.kind == FactKind::Fired) {
      ++transitions[fact.transition()].fired;
      evaluated.erase(fact.transition());
    }
  }
  for (StateId state : now)
    if (step > 0) {
      ++states[state].activeSteps;
      states[state].stays += step == 1 || entered.contains(state);
    }
  for (StateId state : std::exchange(active, {now.begin(), now.end()}))
    states[state].isActive = false;
  for (StateId state : active)
    states[state].isActive = true;
  if (step == 0)
    return;
  ++steps;
  for (EventId event : events)
    ++stepsWithEvent[event];
  for (const VariableValue &variable : system.inspector().variables(run.target(step)))
    if (model[variable.type].kind == TypeKind::Int)
      sums[variable.name] += variable.scalars.front();
}

std::string Statistics::namesIn(Facts facts, FactKind kind) const {
  std::vector<std::string> names;
  for (const Fact &fact : factsOf(facts, kind))
    names.push_back(kind == FactKind::Raised  ? printer.text(fact.event())
                    : kind == FactKind::Fired ? printer.describe(fact.transition())
                                              : printer.text(fact.state()));
  return llvm::join(names, kind == FactKind::Fired ? "; " : ", ");
}

void Statistics::printStep(llvm::raw_ostream &out, const Run &run, size_t step) const {
  Facts facts = run.facts(step);
  if (step == 0)
    out << "start\n";
  else
    print(out, "step {}: {}{}\n", step, stimulusText(model, facts, Radix::Declared),
          hasFact(facts, FactKind::Ignored) ? " (ignored)" : "");
  TableRows rows = {{"fired", namesIn(facts, FactKind::Fired)},
                    {"internal", namesIn(facts, FactKind::Raised)},
                    {"output", outputsText(model, facts, Radix::Declared)},
                    {"left", namesIn(facts, FactKind::Exited)},
                    {"entered", namesIn(facts, FactKind::Entered)},
                    {"active", llvm::join(system.inspector().stateNames(run.target(step)), ", ")}};
  std::erase_if(rows, [](const auto &row) { return row.back().empty(); });
  for (const VariableValue &variable : system.inspector().variables(run.target(step))) {
    llvm::ArrayRef<int64_t> scalars = variable.scalars;
    std::string value = "= " + valueText(model, variable.type, scalars, Radix::Declared);
    if (auto sum = sums.find(variable.name); sum != sums.end())
      value += fmt::format(" (mean {:.2f})", perStep(sum->second));
    rows.push_back({variable.name, value});
  }
  printTable(out, rows, 2);
}

void Statistics::printText(llvm::raw_ostream &out) const {
  print(out, "{}: {}\n\n", model.name, counted(steps, "step"));
  TableRows rows = {{"State", "Active", "Mean stay", "At the end"}};
  for (StateId id : model.states.ids())
    if (model[id].parent && !model[id].isHistory())
      rows.push_back(
          {printer.text(id), fmt::format("{:.1f}%", 100 * perStep(states[id].activeSteps)),
           fmt::format("{:.2f}", states[id].meanStay()), states[id].isActive ? "active" : ""});
  printTable(out, rows);

  rows = {{"Event", "Steps"}};
  for (EventId id : model.events.ids())
    if (!model[id].state)
      rows.push_back({printer.text(id), std::to_string(stepsWithEvent[id])});
  printTable(out << '\n', rows);

  rows = {{"Transition", "Evaluated", "Fired", "Ratio"}};
  for (TransitionId id : model.transitions.ids())
    rows.push_back({printer.describe(id), std::to_string(transitions[id].evaluated),
                    std::to_string(transitions[id].fired),
                    fmt::format("{:.2f}", transitions[id].ratio())});
  printTable(out << '\n', rows);

  rows = {{"Variable", "Mean"}};
  for (const auto &[name, sum] : sums)
    rows.push_back({name, fmt::format("{:.2f}", perStep(sum))});
  if (!sums.empty())
    printTable(out << '\n', rows);
}

void Statistics::printJson(llvm::raw_ostream &out, llvm::ArrayRef<std::string> limits) const {
  using llvm::json::Object;
  writeDocument(out, "ambit-statistics", [&](llvm::json::OStream &json) {
    json.attribute("model", model.name);
    json.attribute("steps", steps);
    json.attribute("complete", limits.empty());
    json.attribute("limits", llvm::json::Array(limits));
    json.attributeArray("states", [&] {
      for (StateId id : model.states.ids())
        if (model[id].parent && !model[id].isHistory())
          json.value(Object{{"name", printer.text(id)},
                            {"active_share", perStep(states[id].activeSteps)},
                            {"mean_stay", states[id].meanStay()},
                            {"active_at_end", states[id].isActive}});
    });
    json.attributeArray("events", [&] {
      for (EventId id : model.events.ids())
        if (!model[id].state)
          json.value(Object{{"name", model[id].name}, {"steps", stepsWithEvent[id]}});
    });
    json.attributeArray("transitions", [&] {
      for (TransitionId id : model.transitions.ids())
        json.value(Object{{"name", printer.describe(id)},
                          {"evaluated", transitions[id].evaluated},
                          {"fired", transitions[id].fired},
                          {"ratio", transitions[id].ratio()}});
    });
    json.attributeArray("variables", [&] {
      for (const auto &[name, sum] : sums)
        json.value(Object{{"name", name}, {"mean", perStep(sum)}});
    });
  });
}

} // namespace ambit
