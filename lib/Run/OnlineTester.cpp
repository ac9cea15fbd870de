#include "Run/OnlineTester.h"

namespace ambit {
namespace {

/// Whether two steps exercise the same parts of the model, whatever their values and outputs.
bool exerciseTheSame(Facts a, Facts b) {
  auto matters = [](const Fact &fact) {
    return !fact.isOutput() && fact.kind != FactKind::InputArgument &&
           fact.kind != FactKind::Sensor && fact.kind != FactKind::Variant;
  };
  return llvm::equal(llvm::make_filter_range(a, matters), llvm::make_filter_range(b, matters));
}

std::unique_ptr<GoalGraph> goalsOf(Objective &objective) {
  std::vector<Objective::Part *> parts;
  for (Objective::Part &part : objective.parts())
    parts.push_back(&part);
  return objective.settle(parts, {});
}

} // namespace

OnlineTester::OnlineTester(Tester &tester, Objective &objective, OnlineOptions options)
    : tester(tester), goals(goalsOf(objective)), options(options),
      maxLength(objective.options().maxLength), random(options.seed), open(goals->reachable()),
      refusals(goals->links().size()), seenIn(goals->spots().size()) {}

std::optional<Execution> OnlineTester::nextTest() {
  openBefore = open;
  std::vector<LinkId> links = planOrStartOver(Origin, 0);
  if (links.empty() || mustStop())
    return std::nullopt;
  Execution execution{.run = Run(tester.system.words())};
  const History &history = tester.history();
  places.clear();
  stepsInTest = 0;
  while (!links.empty() && carryOut(links, execution)) {
    SpotId spot = places[*history.head()].spot;
    links = spot ? planOrStartOver(spot, stepsInTest) : std::vector<LinkId>();
  }
  execution.run = history.run();

  // A later reply may have shown that an earlier, silent choice was not the planned one.
  open = openBefore;
  for (auto at = history.head(); at; at = history.previous(*at))
    cover(places[*at].link);
  return execution;
}

bool OnlineTester::mustStop() {
  bool isOutOfSteps = stepsTaken >= options.steps.value_or(DefaultMaxSteps);
  bool isOutOfTime = goals->graph().budget().exhausted();
  isCutShort = isOutOfTime || (isOutOfSteps && !options.steps);
  return isOutOfSteps || isOutOfTime;
}

std::vector<LinkId> OnlineTester::planOrStartOver(SpotId from, uint64_t stepsSoFar) {
  std::vector<LinkId> links = plan(from, stepsSoFar);
  if (!links.empty() || !options.steps || stepsTaken == 0 ||
      (from != Origin && !plan(Origin, 0).empty()))
    return links;
  open = openBefore = goals->reachable();
  return plan(from, stepsSoFar);
}

std::vector<LinkId> OnlineTester::plan(SpotId from, uint64_t stepsSoFar) {
  struct Reached {
    SpotId spot;
    LinkId link;
    size_t previous = 0;
    uint64_t length = 0;
    /// Until there is a stimulus, nothing can make the program give an output.
    bool isStimulated = false;
  };
  std::vector<Reached> queue = {{.spot = from, .length = stepsSoFar}};
  ++searches;
  for (size_t at = 0; at < queue.size() && open.any(); ++at) {
    Reached here = queue[at];
    IdRange<LinkId> links = goals->linksFrom(here.spot);
    uint64_t length = here.length + (here.spot != Origin);
    if (length > maxLength.value_or(length))
      break;
    uint64_t shift = random.below(links.size());
    for (uint32_t count = 0; count < links.size(); ++count) {
      LinkId link(links.first + (count + shift) % links.size());
      Facts facts = goals->graph().facts((*goals)[link].arc);
      bool isStimulated =
          here.isStimulated || here.spot == Origin || !isPassive(tester.system, facts);
      if (refusals[link] >= options.retries ||
          (!isStimulated && !hasFact(facts, FactKind::Condition)))
        continue;
      if (isStimulated &&
          llvm::any_of(goals->goalsOf(link), [&](uint32_t goal) { return open[goal]; })) {
        std::vector<LinkId> way = {link};
        for (size_t back = at; back != 0; back = queue[back].previous)
          way.push_back(queue[back].link);
        return {way.rbegin(), way.rend()};
      }
      SpotId to = (*goals)[link].to;
      if (std::exchange(seenIn[to][isStimulated], searches) != searches)
        queue.push_back({to, link, at, length, isStimulated});
    }
  }
  return {};
}

bool OnlineTester::carryOut(llvm::ArrayRef<LinkId> links, Execution &execution) {
  // A run begins with a start. In the middle of a test, an empty step stands in for it.
  bool isUnderWay = (*goals)[links.front()].from != Origin;
  Run planned(tester.system.words());
  if (isUnderWay)
    planned.add({}, tester.history().knowledge().configs().front().data());
  for (LinkId link : links) {
    const Arc &arc = (*goals)[link].arc;
    planned.add(goals->graph().facts(arc), goals->graph().config(arc.target));
  }
  std::vector<Turn> turns = turnsOf(tester.system, planned);
  for (const Turn &turn : llvm::drop_begin(turns, isUnderWay)) {
    if (turn.number != 0 && mustStop())
      return false;
    llvm::ArrayRef<LinkId> wanted = links.take_front(turn.steps.size());
    links = links.drop_front(wanted.size());
    bool goesOn = tester.follow(turn, execution);
    std::vector<LinkId> taken = locate();
    // The start is no step.
    size_t steps = taken.size() - (turn.number == 0 && !taken.empty());
    stepsTaken += steps;
    stepsInTest += steps;
    if (!goesOn) {
      refusals[wanted[turn.stimulusAt]] = options.retries;
      return false;
    }
    auto [declined, other] =
        std::mismatch(wanted.begin(), wanted.end(), taken.begin(), taken.end());
    for (LinkId link : llvm::ArrayRef(wanted.begin(), declined))
      refusals[link] = 0;
    if (declined != wanted.end())
      ++refusals[*declined];
    if (declined != wanted.end() || other != taken.end())
      break;
  }
  return true;
}

std::vector<LinkId> OnlineTester::locate() {
  const History &history = tester.history();
  size_t known = places.size();
  for (size_t at = known; at < history.steps().size(); ++at) {
    std::optional<size_t> previous = history.previous(at);
    places.push_back(placeAfter(previous ? places[*previous].spot : Origin, history.steps()[at]));
  }
  std::vector<LinkId> taken;
  for (auto at = history.head(); at && *at >= known; at = history.previous(*at)) {
    taken.insert(taken.begin(), places[*at].link);
    cover(places[*at].link);
  }
  return taken;
}

OnlineTester::Place OnlineTester::placeAfter(SpotId spot, const RunStep &step) const {
  if (!spot)
    return {};
  const Graph &graph = goals->graph();
  NodeId node = graph.find(step.target.data());
  Place place{hasFact(step.facts, FactKind::Ignored) ? spot : SpotId()};
  // The graph keeps one step for all that differ only in their values.
  for (LinkId link : goals->linksFrom(spot)) {
    const GoalGraph::Link &candidate = (*goals)[link];
    if (candidate.arc.target != node)
      continue;
    Facts facts = withoutVariantMark(graph.facts(candidate.arc));
    if (facts == step.facts)
      return {candidate.to, link};
    if (!place.link && exerciseTheSame(facts, step.facts))
      place = {candidate.to, link};
  }
  return place;
}

void OnlineTester::cover(LinkId link) {
  if (link)
    for (uint32_t goal : goals->goalsOf(link))
      open.reset(goal);
}

} // namespace ambit
