#include "Semantics/Modules/Roster.h"

#include "IR/Walk.h"

namespace ambit {
namespace {

/// The bodies of which a transition may create an instance, directly or through `initialize`.
std::set<BodyId> bodiesCreatedLater(const Model &model) {
  std::set<BodyId> created;
  llvm::SmallVector<BodyId> open;
  auto follow = [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Init && created.insert(stmt.body()).second)
      open.push_back(stmt.body());
  };
  for (BodyId body : model.bodies.ids())
    walkBodyStmts(model, body, /*initializersToo=*/false, follow);
  while (!open.empty())
    walkBodyStmts(model, open.pop_back_val(), /*initializersToo=*/true, follow);
  return created;
}

} // namespace

Roster rosterOf(TransitionSystem &system) {
  const Model &model = system.model();
  if (!model.harness)
    return {};
  const Harness &harness = *model.harness;
  Steps starts(system.words());
  system.start(starts);
  std::set<InstancePathId> first;
  for (size_t at = 0; at < starts.size(); ++at)
    for (const Fact &acting : factsOf(system.labels()[starts.label(at)], FactKind::Acting))
      first.emplace(acting.id);
  Roster roster(model.bodies.size());
  for (InstancePathId id : first) {
    const InstancePath &path = harness.paths[id];
    roster[path.body].push_back({id, "instance " + (path.title.empty() ? path.name : path.title)});
  }
  std::set<BodyId> later = bodiesCreatedLater(model);
  for (InstancePathId id : harness.paths.ids())
    if (const InstancePath &path = harness.paths[id];
        !path.isSpare && !first.contains(id) && (!harness.whole || harness.isWithinChosen(id)) &&
        later.erase(path.body) != 0)
      roster[path.body].push_back({{}, "a later instance"});
  return roster;
}

} // namespace ambit
