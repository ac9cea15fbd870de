#include "Explore/ArcFinder.h"

namespace ambit {
namespace {

/// So few arcs are quicker to look through than to file.
constexpr size_t FewArcs = 32;

uint64_t fileOf(Facts step, NodeId to) { return hashFacts(shapeOf(step)) + to.index; }

} // namespace

template <typename Arcs>
ArcId ArcFinder::bestAmong(const Arcs &arcs, Facts step, NodeId to) const {
  auto mayFit = [&](ArcId arc) { return graph[arc].target == to && graph.isTrueArc(arc); };
  for (ArcId arc : arcs)
    if (mayFit(arc) && graph.facts(arc).data() == step.data())
      return arc;

  FactList shape = shapeOf(step);
  ArcId best;
  int bestLikeness = -1;
  for (ArcId arc : arcs) {
    if (!mayFit(arc) || shapeOf(graph.facts(arc)) != shape)
      continue;
    // Arcs of one shape are the implementation's choices, and their outputs tell them apart.
    Facts facts = graph.facts(arc);
    int likeness = llvm::equal(factsOf(facts, FactKind::Output), factsOf(step, FactKind::Output)) +
                   (outputsOf(facts) == outputsOf(step));
    if (likeness > bestLikeness) {
      best = arc;
      bestLikeness = likeness;
    }
  }
  return best;
}

ArcId ArcFinder::find(NodeId from, Facts step, NodeId to) {
  if (!from)
    return {};
  IdRange<ArcId> arcs = graph.arcsFrom(from);
  if (arcs.size() <= FewArcs)
    return bestAmong(arcs, step, to);
  Files &files = filesOfNode[from.index];
  if (files.empty())
    for (ArcId arc : arcs)
      if (graph.isTrueArc(arc))
        files[fileOf(graph.facts(arc), graph[arc].target)].push_back(arc);
  auto file = files.find(fileOf(step, to));
  return file == files.end() ? ArcId() : bestAmong(file->second, step, to);
}

} // namespace ambit
