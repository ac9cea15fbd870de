#include "Check/Checker.h"
#include "Driver/Commands.h"
#include "Driver/Session.h"
#include "Emit/Reports/GraphReport.h"
#include "Search/Objective.h"
#include "Support/Json.h"

namespace ambit {
namespace {

ExitStatus runExplore(Invocation &invocation) {
  std::unique_ptr<Session> session = Session::open(invocation, Purview::Projection);
  auto components = session ? session->components() : std::nullopt;
  if (!components)
    return ExitStatus::BadInput;
  std::string_view format = invocation.format;
  bool countsOnly = (format == "text" || format == "json") && components->empty();
  std::unique_ptr<TransitionSystem> system = session->makeSystem();
  Graph graph(*system, session->budget, countsOnly ? Graph::Keep::CountsOnly : Graph::Keep::Arcs);
  countsOnly ? graph.explore() : exploreForViewing(graph);

  std::optional<View> view;
  if (!countsOnly)
    view.emplace(graph, *components);
  ExitStatus status = session->conclude(graph, !graph.isComplete());
  return invocation.write(status, [&](llvm::raw_ostream &out) {
    const View *counted = view ? &*view : nullptr;
    if (format == "text")
      writeGraphCounts(out, graph, counted);
    else if (format == "json")
      writeDocument(out, "ambit-graph",
                    [&](llvm::json::OStream &json) { writeGraphMembers(json, graph, counted); });
    else if (format == "svg")
      writeGraphSvg(invocation.diags, out, *view);
    else
      (format == "tree"  ? writeGraphTree
       : format == "dot" ? writeGraphDot
                         : writeGraphAut)(out, *view);
  });
}

} // namespace

Command exploreCommand() {
  return {"explore",
          "MODEL",
          "Build the reachability graph or tree",
          {{"text"},
           {"json", ".json"},
           {"tree", ".tree"},
           {"dot", ".dot"},
           {"svg", ".svg"},
           {"aut", ".aut"}},
          withSessionOptions({}),
          runExplore};
}

} // namespace ambit
