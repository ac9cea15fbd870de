#include "Suite/Belief.h"

namespace ambit {
namespace {

constexpr size_t MaxConfigs = 1024;
constexpr size_t MaxResponses = 4096;
constexpr size_t MaxReplyLength = 256;

bool agree(Facts a, Facts b) {
  return llvm::all_of_zip(a, b, [](const Fact &x, const Fact &y) {
    return x.kind == y.kind && x.id == y.id &&
           (x.value == y.value || x.value == Unchecked || y.value == Unchecked);
  });
}

} // namespace

FactList orderedByPort(const Model &model, Facts outputs) {
  if (outputs.size() < 2)
    return outputs;
  std::map<std::string_view, FactList> ports;
  FactList *port = nullptr;
  for (const Fact &fact : outputs) {
    if (fact.kind == FactKind::Output)
      port = &ports[model[fact.event()].port];
    port->push_back(fact);
  }
  FactList ordered;
  for (const auto &[name, facts] : ports)
    llvm::append_range(ordered, facts);
  return ordered;
}

bool mayBeSameReply(const Model &model, Facts a, Facts b) {
  return a.size() == b.size() &&
         (agree(a, b) || agree(orderedByPort(model, a), orderedByPort(model, b)));
}

std::vector<Belief::Response> Belief::reset(llvm::ArrayRef<EventId> conditions) {
  lostTrack = false;
  steps.clear();
  system->start(steps);
  return complete(conditions);
}

std::vector<Belief::Response> Belief::respond(Facts stimulus, llvm::ArrayRef<EventId> conditions) {
  steps.clear();
  for (const PackedConfig &config : current)
    system->step(config.data(), stimulus, steps);
  return complete(conditions);
}

std::vector<Belief::Response> Belief::complete(llvm::ArrayRef<EventId> conditions) {
  const LabelTable &labels = system->labels();
  lostTrack |= system->gaps().contains(Gap::TooManyOutcomes);
  sensed.clear();
  std::vector<Response> open;
  for (size_t step = 0; step < steps.size(); ++step) {
    Facts facts = labels[steps.label(step)];
    for (const Fact &sensor : factsOf(facts, FactKind::Sensor))
      sensed.insert(sensor.variable());
    if (labels.fault(steps.label(step)))
      lostTrack = true;
    else
      open.push_back({outputsOf(facts), PackedConfig(steps.targetWords(step))});
  }
  if (!system->hasOutputSteps() && conditions.empty())
    return open;

  // The reply goes on through output steps, and may end wherever the model can wait.
  std::vector<Response> whole;
  std::set<std::pair<FactList, PackedConfig>> seen;
  Steps next(system->words());
  for (size_t at = 0; at < open.size(); ++at) {
    Response response = open[at];
    if (at == MaxResponses || response.outputs.size() > MaxReplyLength) {
      lostTrack = true;
      break;
    }
    if (!seen.emplace(response.outputs, response.target).second)
      continue;
    next.clear();
    system->successors(response.target.data(), next);
    bool mustGoOn = false;
    bool takesInput = false;
    for (size_t step = 0; step < next.size(); ++step) {
      Facts facts = labels[next.label(step)];
      if (facts.front().kind == FactKind::Input) {
        takesInput = true;
        continue;
      }
      mustGoOn |= facts.front().kind != FactKind::Condition ||
                  llvm::is_contained(conditions, facts.front().event());
      open.push_back({response.outputs, PackedConfig(next.targetWords(step))});
      llvm::append_range(open.back().outputs, outputsOf(facts));
    }
    if (takesInput || !mustGoOn)
      whole.push_back(std::move(response));
  }
  return whole;
}

void Belief::keep(llvm::ArrayRef<Response> responses) {
  current.clear();
  // Not sorted: the words of a system's configurations depend on the thread that first met them.
  std::set<PackedConfig> seen;
  for (const Response &response : responses)
    if (responses.size() == 1 || seen.insert(response.target).second)
      current.push_back(response.target);
  if (current.size() > MaxConfigs || lostTrack) {
    lostTrack = true;
    current.resize(std::min<size_t>(current.size(), 1));
  }
}

void Belief::establish(EventId condition) {
  steps.clear();
  for (const PackedConfig &config : current)
    system->step(config.data(), Fact{FactKind::Condition, condition.index}, steps);
  std::vector<Response> responses;
  responses.reserve(steps.size());
  for (size_t step = 0; step < steps.size(); ++step)
    responses.push_back({{}, PackedConfig(steps.targetWords(step))});
  keep(responses);
}

} // namespace ambit
