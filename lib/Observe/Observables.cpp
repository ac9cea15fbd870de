#include "Observe/Observables.h"

#include "IR/Harness.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit {
namespace {

std::vector<const Seat *> seatsUnderTest(const Harness &harness) {
  std::vector<const Seat *> seats;
  for (SeatId id : harness.seats.ids())
    if (!harness.seats[id].isSpare && (!harness.whole || harness.isWithinChosen(id)))
      seats.push_back(&harness.seats[id]);
  return seats;
}

std::string nameWithin(const Seat &seat, const std::string &name) {
  return seat.title.empty() ? name : seat.title + "." + name;
}

} // namespace

std::vector<std::string> observableStates(const Model &model) {
  std::vector<std::string> names;
  if (model.harness) {
    for (const Seat *seat : seatsUnderTest(*model.harness))
      for (StateId state : model[model[seat->body].state].children)
        names.push_back(nameWithin(*seat, model[state].name));
    return names;
  }
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  for (StateId id : model.states.ids())
    if (model[id].parent && model[id].isBasic())
      names.push_back(qualified[id]);
  return names;
}

std::vector<std::pair<std::string, VariableId>> observableVariables(const Model &model) {
  std::vector<std::pair<std::string, VariableId>> variables;
  if (!model.harness) {
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::State)
        variables.emplace_back(model[id].name, id);
    return variables;
  }
  std::set<std::string> names;
  for (const Seat *seat : seatsUnderTest(*model.harness)) {
    size_t parameters = model[model[seat->body].module].parameters.size();
    for (auto [position, variable] : llvm::enumerate(variablesOf(model, seat->body)))
      if (std::string name = nameWithin(*seat, model[variable].name);
          position >= parameters && !moduleOfType(model, model[variable].type) &&
          names.insert(name).second)
        variables.emplace_back(name, variable);
  }
  return variables;
}

const std::string &instanceName(const Model &model, uint32_t seat) {
  return model.harness->seats[SeatId(seat)].name;
}

} // namespace ambit
