// The page's data on states and transitions.
#include "Emit/Diagrams/Graphviz.h"
#include "Emit/Page/PageData.h"
#include "Suite/SuiteJson.h"

namespace ambit {
namespace {

/// For something that several instances of a body may have.
llvm::StringRef statusText(const Tally &tally) {
  bool hasGap = tally.missed() + tally.unknown != 0;
  return tally.covered != 0    ? (hasGap ? "partly" : "covered")
         : tally.missed() != 0 ? "missed"
         : hasGap              ? "unknown"
                               : "infeasible";
}

/// For each state, the innermost body, region or outermost composite state that holds it.
IdVector<StateId, StateId> modulesOfStates(const Model &model) {
  IdVector<StateId, StateId> modules(model.states.size());
  for (StateId id : model.states.ids()) {
    const State &state = model[id];
    bool isModule =
        !state.parent || model[state.parent].kind == StateKind::Parallel ||
        (state.parent == RootState && state.kind == StateKind::Normal && !state.children.empty());
    modules[id] = isModule ? id : modules[state.parent];
  }
  return modules;
}

} // namespace

std::string PageData::nameOf(StateId state) const {
  return state == RootState       ? model.name
         : model[state].isUnnamed ? "(finished)"
                                  : wording.printer.text(state);
}

void PageData::writeDiagram() {
  if (llvm::Expected<std::string> svg = layOutAsSvg(diagram.graphs))
    json.attribute("svg", asUtf8(llvm::StringRef(*svg).substr(svg->find("<svg"))));
  else
    json.attribute("problem", asUtf8(llvm::toString(svg.takeError())));
  json.attribute("note", diagram.note);
  json.attribute("hides_states", diagram.hidesStates);

  struct Shape {
    Tally tally;
    std::string text;
    Location location;
    size_t elements = 0;
  };
  std::vector<Shape> shapes(diagram.shapeCount);
  auto add = [&](Shape &shape, auto id, auto describe) {
    const Tally &tally = page.elements.tallyOf(id);
    if (tally.requirements != 0 && shape.elements++ == 0)
      shape = {{}, describe(), model[id].location, 1};
    shape.tally += tally;
  };
  for (StateId id : model.states.ids())
    add(shapes[diagram.stateShapes[id]], id, [&] { return nameOf(id); });
  for (TransitionId id : model.transitions.ids())
    add(shapes[diagram.transitionShapes[id]], id, [&] { return wording.precisely(id); });
  json.attributeArray("shapes", [&] {
    for (const Shape &shape : shapes)
      json.object([&] {
        writeTallyMembers(json, shape.tally);
        json.attribute("text", shape.text);
        json.attribute("elements", shape.elements);
        writePlace(shape.location);
      });
  });
}

void PageData::writeGraph() {
  std::set<TransitionId> transitions = walkedTransitions;
  for (bool isNearWalk : {true, false})
    for (TransitionId id : model.transitions.ids())
      if (transitions.size() < MaxGraphTransitions &&
          (!isNearWalk || walkedStates.contains(model[id].source)))
        transitions.insert(id);
  std::set<StateId> states;
  auto add = [&](StateId state) {
    while (state && states.insert(state).second)
      state = model[state].parent;
  };
  llvm::for_each(walkedStates, add);
  llvm::for_each(model[RootState].initial, add);
  IdVector<StateId, size_t> leaving(model.states.size());
  for (TransitionId id : model.transitions.ids())
    for (StateId source : model[id].sources())
      ++leaving[source];
  for (TransitionId id : transitions) {
    llvm::for_each(model[id].sources(), add);
    llvm::for_each(model[id].targets, add);
  }
  for (StateId id : model.states.ids())
    if (states.size() < MaxGraphTransitions && !model[id].isOutside)
      add(id);

  auto writeIds = [&](llvm::StringRef key, llvm::ArrayRef<StateId> ids) {
    json.attributeArray(key, [&] {
      for (StateId id : ids)
        json.value(id.index);
    });
  };
  auto writeStatus = [&](const Tally &tally) {
    if (tally.requirements != 0)
      json.attribute("status", statusText(tally));
  };
  writeIds("initial", model[RootState].initial);
  json.attributeArray("states", [&] {
    for (StateId id : states)
      json.object([&] {
        json.attribute("id", id.index);
        json.attribute("name", nameOf(id));
        if (model[id].parent)
          json.attribute("parent", model[id].parent.index);
        json.attribute("shape", diagram.stateShapes[id]);
        json.attribute("leaving", leaving[id]);
        writeStatus(page.elements.tallyOf(id));
        writePlace(model[id].location, /*isNeeded=*/false);
      });
  });
  json.attributeArray("transitions", [&] {
    for (TransitionId id : transitions)
      json.object([&] {
        json.attribute("id", id.index);
        writeIds("sources", model[id].sources());
        writeIds("targets", model[id].targets);
        json.attribute("label", wording.label(id));
        json.attribute("shape", diagram.transitionShapes[id]);
        writeStatus(page.elements.tallyOf(id));
        writePlace(model[id].location, /*isNeeded=*/false);
      });
  });
}

void PageData::writeModules() {
  struct Counts {
    Tally states, transitions;
    std::set<size_t> tests;
    MutantCounts mutants;
  };
  IdVector<StateId, StateId> moduleOf = modulesOfStates(model);
  std::map<StateId, Counts> modules;
  for (StateId id : model.states.ids())
    if (page.elements.tallyOf(id).requirements != 0 && model[id].isBasic() && moduleOf[id] != id)
      modules[moduleOf[id]].states += page.elements.tallyOf(id);
  for (TransitionId id : model.transitions.ids())
    modules[moduleOf[model[id].source]].transitions += page.elements.tallyOf(id);
  if (page.mutation)
    for (auto [mutant, judgement] : llvm::zip(page.mutation->mutants, page.mutation->judgements))
      modules[mutant->scope ? moduleOf[mutant->scope] : RootState].mutants.add(judgement.fate);
  if (modules.size() < 2)
    return;
  for (auto [test, run] : llvm::enumerate(page.runs))
    for (size_t position = 0; position < run.size(); ++position)
      for (const Fact &fired : factsOf(run.facts(position), FactKind::Fired))
        if (auto found = modules.find(moduleOf[model[fired.transition()].source]);
            found != modules.end())
          found->second.tests.insert(test);

  for (const auto &entry : modules)
    json.object([&] {
      const auto &[id, counts] = entry;
      json.attribute("name", id == RootState ? "(top level)" : nameOf(id));
      writePlace(model[id].location);
      json.attributeObject("states", [&] { writeTallyMembers(json, entry.second.states); });
      json.attributeObject("transitions",
                           [&] { writeTallyMembers(json, entry.second.transitions); });
      json.attribute("test_count", counts.tests.size());
      json.attribute("verdict",
                     page.verdicts.worstOf(std::vector(counts.tests.begin(), counts.tests.end())));
      if (page.mutation)
        json.attributeObject("mutants", [&] {
          for (auto [fate, count] : entry.second.mutants.byFate)
            json.attribute(fateName(fate), count);
        });
    });
}

} // namespace ambit
