#include "IR/Names.h"
#include "Import/Start.h"
#include "Import/Uml/Chart.h"
#include "Parse/Parser.h"
#include "Support/Warnings.h"

namespace ambit::uml {
namespace {

class Normaliser {
public:
  Normaliser(Diagnostics &diags, Chart &chart) : diags(diags), chart(chart) {}

  void run() {
    mergeInitials();
    chart.index();
    for (const Vertex &vertex : chart.vertices)
      checkContent(vertex);
    if (diags.hasErrors())
      return;
    for (VertexId id : chart.vertices.ids())
      settleKind(id);
    chart.index();
    markReached();
    markBareHistories();
    for (VertexId id : chart.vertices.ids())
      if (chart[id].kind == VertexKind::State && (id == Top || chart.isComposite(id)))
        addInitial(id);
    resolveForks(diags, chart);
    if (diags.hasErrors())
      return;
    resolveCompletions(chart);
    resolveJoins(chart);
    for (VertexId id : chart.vertices.ids())
      for (std::vector<ArrowId> &rivals : byCause(id)) {
        chainHandlers(rivals);
        breakTies(rivals);
      }
    for (Arrow &arrow : chart.arrows)
      keepInside(arrow);
    chart.index();
    for (const Arrow &arrow : chart.arrows)
      awaited.insert(arrow.awaited.begin(), arrow.awaited.end());
    markEnds(Top);
  }

private:
  bool hasTrigger(ArrowId id) const { return !chart[id].triggers.empty(); }

  void checkContent(const Vertex &vertex) {
    auto isInternal = [&](ArrowId id) { return chart[id].targets.empty(); };
    bool hasBehaviour = !vertex.entry.empty() || !vertex.exit.empty() || !vertex.deferred.empty() ||
                        llvm::any_of(vertex.outgoing, isInternal);
    if (vertex.kind >= VertexKind::Final && !vertex.children.empty())
      diags.report(diag::IllFormed, vertex.name.location,
                   "'{}' is final or a pseudostate, so it cannot hold states", vertex.name.text);
    else if (!vertex.isState() && hasBehaviour)
      diags.report(diag::IllFormed, vertex.name.location,
                   "'{}' is a pseudostate, so it cannot have actions of its own", vertex.name.text);
  }

  /// Several initial pseudostates in a region are one, with several ways out.
  void mergeInitials() {
    std::map<VertexId, VertexId> first;
    for (Arrow &arrow : chart.arrows)
      if (arrow.source && chart[arrow.source].kind == VertexKind::Initial)
        arrow.source = first.try_emplace(chart[arrow.source].parent, arrow.source).first->second;
  }

  void settleKind(VertexId id) {
    VertexKind kind = chart[id].kind;
    if (kind == VertexKind::EntryPoint || kind == VertexKind::ExitPoint)
      settlePoint(id);
    else if (kind == VertexKind::Initial)
      settleInitial(id);
    Vertex &vertex = chart[id];
    bool isPassage = vertex.kind > VertexKind::Initial;
    bool waits = llvm::any_of(vertex.outgoing, [&](ArrowId each) { return hasTrigger(each); });
    if ((vertex.isBranch() && waits) || (isPassage && vertex.outgoing.empty()) ||
        (vertex.kind == VertexKind::Final && !vertex.outgoing.empty()))
      vertex.kind = VertexKind::State;
    if (!vertex.isState() && vertex.parent && chart[vertex.parent].kind == VertexKind::Parallel &&
        !vertex.isHistory())
      vertex.parent = regionFor(id);
  }

  /// A pseudostate on the border of a parallel state belongs to the region that it connects with.
  VertexId regionFor(VertexId id) const {
    VertexId owner = chart[id].parent;
    std::vector<VertexId> ends;
    for (ArrowId arrow : chart[id].outgoing)
      llvm::append_range(ends, chart[arrow].targets);
    for (ArrowId arrow : chart[id].incoming)
      ends.push_back(chart[arrow].source);
    for (VertexId end : ends)
      if (VertexId region = chart.childTowards(owner, end); region && chart[region].isState())
        return region;
    return chart[owner].parent;
  }

  void settlePoint(VertexId id) {
    Vertex &point = chart[id];
    bool isEntry = point.kind == VertexKind::EntryPoint;
    point.kind = isEntry ? VertexKind::Fork : VertexKind::Join;
    if (chart[point.parent].kind != VertexKind::Parallel)
      point.kind = VertexKind::Junction;
    if (!point.outgoing.empty())
      return;
    if ((!isEntry || point.parent == Top) && !point.incoming.empty()) {
      point.kind = VertexKind::Final;
      point.parent =
          chart[point.parent].kind == VertexKind::Parallel ? regionFor(id) : point.parent;
      return;
    }
    for (ArrowId arrow : point.incoming)
      chart[arrow].targets = {point.parent};
    point.parent = {};
  }

  /// Where the way in depends on an event or a choice, the machine starts in a state of its own.
  void settleInitial(VertexId id) {
    std::vector<ArrowId> ways = chart[id].outgoing;
    if (ways.empty() && chart[id].incoming.empty())
      chart[id].parent = {};
    else if (ways.empty())
      chart[id].kind = VertexKind::State;
    if (ways.empty() || (ways.size() == 1 && !hasTrigger(ways[0]) && !chart[ways[0]].guard))
      return;
    chart[id].kind = VertexKind::State;
    Snippet name = chart[id].name;
    chart.connect(chart.add(name, VertexKind::Initial, chart[id].parent), id, name.location);
  }

  bool isEnteredByDefault(VertexId id) const {
    return id == Top || !chart[id].incoming.empty() || withBareHistory.contains(id) ||
           (chart[chart[id].parent].kind == VertexKind::Parallel &&
            isEnteredByDefault(chart[id].parent));
  }

  /// A history without a default falls back on the initial state of its parent.
  void markBareHistories() {
    for (const Vertex &vertex : chart.vertices)
      if (vertex.isHistory() && vertex.outgoing.empty())
        withBareHistory.insert(vertex.parent);
  }

  /// Marks each state that an arrow from one of its siblings leads into.
  void markReached() {
    for (const Arrow &arrow : chart.arrows)
      for (VertexId target : arrow.targets)
        for (VertexId to = target; chart[to].parent; to = chart[to].parent)
          if (VertexId from = chart.childTowards(chart[to].parent, arrow.source)) {
            if (from != to)
              reached.insert(to);
            break;
          }
  }

  /// The states of a region that no arrow from one of the others leads into.
  std::vector<VertexId> originsIn(VertexId region) const {
    std::vector<VertexId> origins = chart[region].children;
    std::erase_if(origins, [&](VertexId id) {
      return reached.contains(id) || chart[id].kind > VertexKind::Parallel;
    });
    return origins;
  }

  VertexId firstStateIn(VertexId region) const {
    return *llvm::find_if(chart[region].children, [&](VertexId id) { return chart[id].isState(); });
  }

  void addInitial(VertexId region) {
    VertexId initial = chart.findChild(region, VertexKind::Initial);
    Snippet name = chart[region].name;
    if (!chart.isComposite(region))
      diags.report(diag::IllFormed, name.location, "'{}' has no states", name.text);
    else if (initial)
      addHistoryDefault(region, chart[chart[initial].outgoing[0]].targets[0]);
    else if (holdsOnlyRegions(region))
      makeParallel(region);
    else if (VertexId start = guessInitial(region))
      chart.connect(chart.add({"start", name.location}, VertexKind::Initial, region), start,
                    name.location);
  }

  /// Several machines side by side, each with its own start, and no arrow to choose among them.
  bool holdsOnlyRegions(VertexId id) const {
    return chart[id].children.size() > 1 && isEnteredByDefault(id) &&
           llvm::all_of(chart[id].children, [&](VertexId child) {
             return chart.findChild(child, VertexKind::Initial) && !reached.contains(child) &&
                    chart[child].incoming.empty() && chart[child].outgoing.empty();
           });
  }

  void makeParallel(VertexId id) {
    Snippet name = chart[id].name;
    diags.report(diag::Assumed, name.location,
                 "'{}' has no initial state; Ambit runs the machines in it side by side",
                 name.text);
    if (id == Top) {
      std::vector<VertexId> regions = std::exchange(chart[Top].children, {});
      id = chart.add(name, VertexKind::State, Top);
      for (VertexId region : regions)
        chart[region].parent = id;
      chart[id].children = std::move(regions);
      chart.connect(chart.add({"start", name.location}, VertexKind::Initial, Top), id,
                    name.location);
    }
    chart[id].kind = VertexKind::Parallel;
  }

  /// A region that starts at its history needs a state for the first time.
  void addHistoryDefault(VertexId region, VertexId start) {
    if (!chart[start].isHistory() || !chart[start].outgoing.empty() ||
        chart[start].parent != region)
      return;
    VertexId first = firstStateIn(region);
    diags.report(diag::Assumed, chart[start].name.location,
                 "this history has no default; Ambit takes '{}'", chart[first].name.text);
    chart.connect(start, first, chart[start].name.location);
  }

  VertexId guessInitial(VertexId region) {
    for (VertexId child : chart[region].children)
      if (chart[child].isHistory() && !chart[child].outgoing.empty())
        return child;
    if (!isEnteredByDefault(region))
      return firstStateIn(region);
    if (region == Top)
      return guessStart();
    std::vector<VertexId> origins = originsIn(region);
    const Snippet &name = chart[region].name;
    VertexId start = origins.empty() ? firstStateIn(region) : origins.front();
    diags.report(diag::Assumed, chart[start].name.location,
                 "'{}' has no initial state; Ambit starts it in '{}'", name.text,
                 chart[start].name.text);
    return start;
  }

  VertexId guessStart() {
    Outline outline;
    std::vector<VertexId> vertices = chart[Top].children;
    std::erase_if(vertices, [&](VertexId id) { return chart[id].isHistory(); });
    std::map<VertexId, size_t> positions;
    for (VertexId id : vertices) {
      positions[id] = outline.states.size();
      outline.states.push_back(chart[id].name);
    }
    for (const Arrow &arrow : chart.arrows)
      for (VertexId target : arrow.targets) {
        auto from = positions.find(chart.childTowards(Top, arrow.source)),
             to = positions.find(chart.childTowards(Top, target));
        if (from != positions.end() && to != positions.end())
          outline.arrows.emplace_back(from->second, to->second);
      }
    VertexId start = vertices[likeliestStart(outline)];
    reportAssumedStart(diags, chart[start].name);
    return start;
  }

  std::vector<std::vector<ArrowId>> byCause(VertexId source) const {
    std::map<std::string, std::vector<ArrowId>> groups;
    for (ArrowId id : chart[source].outgoing)
      if (chart[id].triggers.size() <= 1)
        groups[hasTrigger(id) ? chart[id].triggers[0].name.text : ""].push_back(id);
    auto lists = llvm::make_second_range(groups);
    return {lists.begin(), lists.end()};
  }

  /// As in StateSmith, an internal handler does not hide the state's others for the same event.
  void chainHandlers(std::vector<ArrowId> &rivals) {
    auto goesFirst = [&](ArrowId id) {
      return chart[id].order != 0 ||
             (chart.isSketch && chart[id].targets.empty() && !chart[id].guard);
    };
    if (!hasTrigger(rivals[0]) || rivals.size() < 2 || llvm::none_of(rivals, goesFirst) ||
        chart[rivals[0]].triggers[0].kind == Trigger::Kind::Time ||
        !chart[rivals[0]].triggers[0].parameters.empty())
      return;
    // The slots stay, so that the order of the arrows is the order of the handlers.
    std::vector<Arrow> sorted;
    sorted.reserve(rivals.size());
    for (ArrowId id : rivals)
      sorted.push_back(chart[id]);
    llvm::stable_sort(sorted, [](auto &a, auto &b) {
      return std::pair(a.order - 1, a.targets.size()) < std::pair(b.order - 1, b.targets.size());
    });
    Trigger trigger = sorted[0].triggers[0];
    for (auto [position, arrow] : llvm::enumerate(sorted)) {
      arrow.triggers = {trigger};
      if (arrow.targets.empty() && position + 1 < sorted.size()) {
        trigger.name.text = arrow.handOver = fmt::format(
            "{} after handler {}", sorted[0].triggers[0].name.text, rivals[position].index);
        trigger.kind = Trigger::Kind::Internal;
      }
      chart[rivals[position]] = arrow;
    }
    rivals.clear();
  }

  /// The first of several arrows with one cause and no guard would hide the others.
  void breakTies(std::vector<ArrowId> rivals) {
    std::erase_if(rivals, [&](ArrowId id) {
      return chart[id].guard || !chart[id].awaited.empty() || chart[id].targets.empty();
    });
    if (rivals.size() < 2 || chart[chart[rivals[0]].source].isHistory())
      return;
    for (ArrowId id : llvm::drop_end(rivals)) {
      Arrow &arrow = chart[id];
      arrow.tieBreak = conditions.claim(fmt::format("{} goes to {}", chart[arrow.source].name.text,
                                                    chart[arrow.targets[0]].name.text));
    }
    chart[rivals.back()].guard = {"else", chart[rivals.back()].location};
  }

  /// A local transition to a state around its source starts that state's inside afresh.
  void keepInside(Arrow &arrow) {
    if (arrow.source && arrow.isLocal && arrow.targets.size() == 1 &&
        chart.childTowards(arrow.targets[0], arrow.source))
      if (VertexId initial = chart.findChild(arrow.targets[0], VertexKind::Initial))
        arrow.targets = {initial};
  }

  /// People draw the states where a machine ends like any other. Nothing leaves the states around
  /// such a one either, so nothing waits for it to complete them.
  void markEnds(VertexId id) {
    Vertex &vertex = chart[id];
    if (vertex.kind > VertexKind::Parallel || !vertex.outgoing.empty() ||
        !vertex.deferred.empty() || awaited.contains(id))
      return;
    for (VertexId child : vertex.children)
      markEnds(child);
    if (id == Top || !vertex.children.empty() || chart[vertex.parent].kind == VertexKind::Parallel)
      return;
    vertex.kind = VertexKind::Final;
    // It is never left, whereas a final state is when the machine ends.
    vertex.exit.clear();
    if (!vertex.incoming.empty() && !std::exchange(hasMarkedEnd, true))
      diags.report(diag::Convention, vertex.name.location,
                   "Ambit takes each state without a way out, such as '{}', for an end",
                   vertex.name.text);
  }

  Diagnostics &diags;
  Chart &chart;
  NamePool conditions;
  bool hasMarkedEnd = false;
  std::set<VertexId> reached, withBareHistory, awaited;
};

} // namespace

void normalise(Diagnostics &diags, Chart &chart) { Normaliser(diags, chart).run(); }

} // namespace ambit::uml
