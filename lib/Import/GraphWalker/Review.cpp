// What a project says that Ambit does not use, or that cannot work as its author may think.
#include "Import/Draft.h"
#include "Import/GraphWalker/Graph.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit::walker {
namespace {

void noteUnused(Diagnostics &diags, const Graph &graph) {
  auto isBlocked = [](const Element &element) { return element.isBlocked; };
  if (auto first = llvm::find_if(graph.edges, isBlocked); first != graph.edges.end())
    diags.report(diag::Convention, first->location, "Ambit leaves out {}, as GraphWalker does",
                 counted(llvm::count_if(graph.edges, isBlocked), "blocked edge"));
  auto hasGenerator = [](const SubModel &model) { return bool(model.generator); };
  if (auto first = llvm::find_if(graph.models, hasGenerator); first != graph.models.end())
    diags.report(diag::Convention, first->generator.location,
                 "Ambit does not use generators; --criterion says what to cover, and --purpose "
                 "which vertex or edge to reach");
  auto hasPath = [](const SubModel &model) { return !model.predefinedPath.empty(); };
  if (auto first = llvm::find_if(graph.models, hasPath); first != graph.models.end())
    diags.report(diag::Convention, first->predefinedPath.front().location,
                 "Ambit does not use predefined paths; 'simulate --inputs' follows one");
}

void warnOfUnjoinedModels(Diagnostics &diags, const Graph &graph) {
  llvm::StringSet<> reached = statesReachedFrom(graph, graph.startState);
  std::vector<bool> isApart(graph.models.size());
  for (const Vertex &vertex : graph.vertices)
    if (!vertex.isBlocked)
      isApart[vertex.model] = true;
  for (const Vertex &vertex : graph.vertices)
    if (!vertex.isBlocked && reached.contains(vertex.state))
      isApart[vertex.model] = false;
  for (auto [index, model] : llvm::enumerate(graph.models))
    if (isApart[index])
      diags.report(diag::Assumed, model.name.location,
                   "no shared state joins the model '{}' to the one where the walk starts, so no "
                   "test enters it; --start names a vertex to start in",
                   model.name.text);
}

void warnOfIdleSharing(Diagnostics &diags, const Graph &graph) {
  llvm::StringMap<const Vertex *> firsts;
  for (const Vertex &vertex : graph.vertices)
    if (vertex.shared && !vertex.isBlocked &&
        firsts.try_emplace(vertex.shared.text, &vertex).first->second->state != vertex.state)
      diags.report(diag::Assumed, vertex.shared.location,
                   "only one model shares '{}', and GraphWalker does not jump within a model, so "
                   "its vertices stay apart",
                   vertex.shared.text);
}

} // namespace

void reviewGraph(Diagnostics &diags, const Graph &graph) {
  noteUnused(diags, graph);
  warnOfUnjoinedModels(diags, graph);
  warnOfIdleSharing(diags, graph);
}

} // namespace ambit::walker
