#include "Coverage/Complete/MealyView.h"

#include "Coverage/WorkMeter.h"
#include "Explore/GraphText.h"
#include "Observe/Reply.h"
#include "Observe/Turn.h"
#include "Semantics/StepText.h"

namespace ambit {
namespace {

/// Of configurations times stimuli.
constexpr uint64_t MaxViewSize = 1 << 22;

/// Whether a step without an input does something in some configuration that waits for inputs.
bool takesEmptyStep(const Graph &graph) {
  TransitionSystem &system = graph.system();
  Steps outcomes(system.words());
  for (NodeId node : graph.nodes()) {
    outcomes.clear();
    system.step(graph.config(node), {}, outcomes);
    for (size_t each = 0; each < outcomes.size(); ++each)
      if (LabelId label = outcomes.label(each);
          !system.labels().isIgnored(label) && !isPassive(system, system.labels()[label]))
        return true;
  }
  return false;
}

} // namespace

class MealyView::Builder {
public:
  Builder(const CoverageSubject &subject, MealyView &view)
      : subject(subject), view(view), graph(view.graph), labels(subject.system.labels()),
        outcomes(subject.system.words()), stateOfNode(graph.nodes().size()) {}

  bool build() {
    subject.system.start(outcomes);
    if (!follow({}, view.start))
      return false;
    stateAfter(view.start);
    WorkMeter meter(graph.budget());
    for (size_t done = 0; done < resting.size();) {
      NodeId node = resting[done++];
      for (const FactList &stimulus : view.alphabet) {
        outcomes.clear();
        subject.system.step(graph.config(node), stimulus, outcomes);
        TurnSteps &steps = view.turns.emplace_back();
        meter.add(WorkMeter::PathStep);
        if (meter.mustStop() || !follow(node, steps))
          return false;
        view.states.add({stateAfter(steps), replyOf(steps)});
      }
    }
    return true;
  }

private:
  /// Takes the one outcome from `source`, which is absent for the start, and the rest of its reply.
  bool follow(NodeId source, TurnSteps &steps) {
    std::vector<Arc> choices;
    for (size_t each = 0; each < outcomes.size(); ++each) {
      LabelId label = outcomes.label(each);
      choices.push_back(
          {labels.fault(label) ? NodeId() : graph.find(outcomes.target(each)), label});
    }
    for (; !choices.empty(); choices = choicesWithinReply(source)) {
      if (!isDetermined(source, choices))
        return false;
      if (steps.size() > graph.nodes().size())
        return refuse("complete needs replies that end, and one goes on for ever {}",
                      place(source));
      steps.push_back(choices.front());
      source = choices.front().target;
    }
    return !steps.empty() ||
           refuse("complete needs a model that answers every stimulus {}", place(source));
  }

  /// What may happen next, if the model need not wait for a stimulus there.
  std::vector<Arc> choicesWithinReply(NodeId node) const {
    std::vector<Arc> choices;
    if (stateOfNode[node])
      return choices;
    for (ArcId arc : graph.arcsFrom(node))
      if (graph.isTrueArc(arc))
        choices.push_back(graph[arc]);
    if (llvm::none_of(choices,
                      [&](Arc arc) { return isPassive(subject.system, graph.facts(arc)); }))
      choices.clear();
    return choices;
  }

  bool isDetermined(NodeId source, llvm::ArrayRef<Arc> choices) {
    Facts first = graph.facts(choices.front());
    for (Arc choice : choices) {
      Facts facts = graph.facts(choice);
      if (const Fault *fault = labels.fault(choice.label))
        return refuse("complete needs a model that answers every stimulus, and {} a step fails at "
                      "line {}: {}",
                      place(source), lineOf(fault->location), fault->message);
      if (llvm::is_contained(facts, Fact{FactKind::OutputArgument, 0, Unchecked}))
        return refuse(
            "complete needs a deterministic model, and {} this one leaves a value open: {}",
            place(source), describe(choice));
      if (!choice.target)
        return refuse("complete needs the whole graph, which lacks {} {}", describe(choice),
                      place(source));
      if (choice.target != choices.front().target || stimulusOf(facts) != stimulusOf(first) ||
          outputsOf(facts) != outputsOf(first))
        return refuse("complete needs a deterministic model, and {} this one may take {} or {}",
                      place(source), describe(choices.front()), describe(choice));
    }
    return true;
  }

  mealy::State stateAfter(llvm::ArrayRef<Arc> steps) {
    mealy::State &state = stateOfNode[steps.back().target];
    if (!state) {
      state = mealy::State(resting.size());
      resting.push_back(steps.back().target);
    }
    return state;
  }

  mealy::Output replyOf(llvm::ArrayRef<Arc> steps) {
    FactList reply;
    for (Arc step : steps)
      llvm::append_range(reply, outputsOf(graph.facts(step)));
    view.givesOutput |= !reply.empty();
    return replies.try_emplace(orderedByPort(subject.model, reply), replies.size()).first->second;
  }

  unsigned lineOf(Location location) const { return subject.diags.sources.line(location); }

  std::string place(NodeId node) const {
    return node ? "in " + configText(subject.system, graph.config(node)) : "at the start";
  }

  /// `'coin / tea' to Idle (line 4)`
  std::string describe(Arc arc) const {
    Facts facts = graph.facts(arc);
    std::string text = fmt::format("'{}'", stepText(subject.model, facts));
    if (arc.target)
      text += " to " + configText(subject.system, graph.config(arc.target));
    if (auto fired = factsOf(facts, FactKind::Fired); !fired.empty())
      text +=
          fmt::format(" (line {})", lineOf(subject.model[fired.begin()->transition()].location));
    return text;
  }

  template <typename... Arguments>
  bool refuse(fmt::format_string<Arguments...> why, Arguments &&...arguments) const {
    subject.refuse(fmt::format(why, std::forward<Arguments>(arguments)...));
    return false;
  }

  const CoverageSubject &subject;
  MealyView &view;
  const Graph &graph;
  const LabelTable &labels;
  Steps outcomes;
  /// The node of each state.
  std::vector<NodeId> resting;
  IdVector<NodeId, mealy::State> stateOfNode;
  std::map<FactList, mealy::Output> replies;
};

MealyView::MealyView(const Graph &graph, std::vector<FactList> stimuli)
    : graph(graph), alphabet(std::move(stimuli)), states(alphabet.size()) {
  for (auto [index, stimulus] : llvm::enumerate(alphabet))
    inputOfStimulus.emplace(stimulus, index);
}

std::optional<MealyView> MealyView::of(const CoverageSubject &subject,
                                       std::vector<FactList> alphabet) {
  const Graph &graph = subject.view->graph();
  if (graph.nodes().size() * alphabet.size() > MaxViewSize) {
    subject.refuse(fmt::format("complete tries every stimulus in each of {} configurations, which "
                               "makes more than {} steps",
                               graph.nodes().size(), MaxViewSize));
    return std::nullopt;
  }
  if (!takesEmptyStep(graph))
    std::erase(alphabet, FactList());
  MealyView view(graph, std::move(alphabet));
  return Builder(subject, view).build() ? std::optional(std::move(view)) : std::nullopt;
}

Path MealyView::pathOf(const mealy::Sequence &inputs) const {
  Path path(start.begin(), start.end());
  mealy::State state = mealy::Initial;
  for (mealy::Input input : inputs) {
    llvm::append_range(path, stepsOf(state, input));
    state = states.step(state, input).target;
  }
  return path;
}

uint64_t MealyView::inputsWithin(uint64_t steps) const {
  size_t longestTurn = 1;
  for (const TurnSteps &turn : turns)
    longestTurn = std::max(longestTurn, turn.size());
  return (steps - std::min<uint64_t>(steps, start.size() - 1)) / longestTurn;
}

mealy::Sequence MealyView::inputsOf(const Walk &walk) const {
  llvm::ArrayRef<Move> rest = walk;
  auto consume = [&](llvm::ArrayRef<Arc> steps) {
    auto isStep = [&](const Move &move, Arc step) {
      return move.node == step.target && stimulusOf(move.facts) == stimulusOf(graph.facts(step));
    };
    bool isWhole = std::ranges::equal(rest.take_front(steps.size()), steps, isStep);
    rest = isWhole ? rest.drop_front(steps.size()) : llvm::ArrayRef<Move>();
    return isWhole;
  };
  mealy::Sequence inputs;
  consume(start);
  for (mealy::State state = mealy::Initial; !rest.empty();) {
    auto input = inputOfStimulus.find(stimulusOf(rest.front().facts));
    if (input == inputOfStimulus.end() || !consume(stepsOf(state, input->second)))
      break;
    inputs.push_back(input->second);
    state = states.step(state, input->second).target;
  }
  return inputs;
}

} // namespace ambit
