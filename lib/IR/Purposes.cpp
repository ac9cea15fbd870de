#include "IR/Purposes.h"

#include "Support/SortUnique.h"
#include "Support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

bool pathEndsIn(const Model &model, StateId state, llvm::StringRef label) {
  for (; state != RootState && label.consume_back(model[state].name); state = model[state].parent)
    if (!label.consume_back("."))
      return label.empty();
  return false;
}

} // namespace

std::vector<std::string> purposeLabels(const Model &model) {
  std::vector<std::string> labels = namesOf(model.events);
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  for (StateId state : model.states.ids())
    if (state != RootState && !model[state].isHistory())
      labels.insert(labels.end(), {model[state].name, qualified[state]});
  std::erase(labels, "");
  sortUnique(labels);
  return labels;
}

std::vector<StateId> statesLabelled(const Model &model, llvm::StringRef label) {
  std::vector<StateId> states;
  if (!findNamed(model.events, label))
    for (StateId state : model.states.ids())
      if (!model[state].isHistory() && pathEndsIn(model, state, label))
        states.push_back(state);
  return states;
}

} // namespace ambit
