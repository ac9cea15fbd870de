#include "Coverage/Complete/Alphabet.h"

#include "Explore/GraphText.h"
#include "Observe/Stimulus.h"

namespace ambit {
namespace {

constexpr size_t MaxAlphabet = 1024;

/// Names what else a tester can do than to give inputs. Empty if there is nothing.
std::string otherStimulus(const CoverageSubject &subject) {
  for (const Variable &variable : subject.model.variables)
    if (variable.storage == Storage::Sensor)
      return fmt::format("this model reads the sensor '{}'", variable.name);
  for (const Event &event : subject.model.events)
    if (event.kind == EventKind::Condition)
      return fmt::format("this model has the condition '{}'", event.name);
  const Graph &graph = subject.view->graph();
  for (NodeId node : graph.nodes())
    if (subject.system.timing().nextDeadline(graph.config(node)))
      return fmt::format("a timer runs in {}", configText(subject.system, graph.config(node)));
  return {};
}

/// The input with each choice of arguments. Empty if they are more than MaxAlphabet.
std::vector<FactList> stimuliOfInput(const Model &model, EventId input) {
  std::vector<TypeId> scalars;
  for (const Field &parameter : model[input].parameters)
    appendScalarTypes(model, parameter.type, scalars);
  std::vector<FactList> stimuli = {{{FactKind::Input, input.index}}};
  for (TypeId scalar : scalars) {
    Interval values = valuesOf(model, scalar);
    if (values.size() > MaxAlphabet / stimuli.size())
      return {};
    for (const FactList &shorter : std::exchange(stimuli, {}))
      for (int64_t value = values.low; value <= values.high; ++value)
        stimuli.emplace_back(shorter).push_back({FactKind::InputArgument, 0, value});
  }
  return stimuli;
}

} // namespace

std::optional<std::vector<FactList>> alphabetOf(const CoverageSubject &subject) {
  const Model &model = subject.model;
  auto refuse = [&](const std::string &why) {
    subject.refuse(why);
    return std::nullopt;
  };
  if (dictatesValues(model))
    return refuse("complete applies to statecharts and transition systems, not to modules");
  if (std::string other = otherStimulus(subject); !other.empty())
    return refuse("complete needs a model that inputs alone drive, and " + other);

  std::vector<FactList> alphabet;
  for (EventId input : model.events.ids()) {
    if (model[input].kind != EventKind::Input)
      continue;
    std::vector<FactList> own = stimuliOfInput(model, input);
    size_t companions = allowsSimultaneousInputs(model) ? alphabet.size() : 0;
    if (own.empty() || alphabet.size() + own.size() * (companions + 1) > MaxAlphabet)
      return refuse(fmt::format("complete tries every stimulus in every state, and with the input "
                                "'{}' there are more than {}",
                                model[input].name, MaxAlphabet));
    for (const FactList &stimulus : own) {
      alphabet.push_back(stimulus);
      for (size_t companion = 0; companion < companions; ++companion) {
        FactList both = alphabet[companion];
        llvm::append_range(both, stimulus);
        alphabet.push_back(std::move(both));
      }
    }
  }
  alphabet.emplace_back();
  return alphabet;
}

} // namespace ambit
