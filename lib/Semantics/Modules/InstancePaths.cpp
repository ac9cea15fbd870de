#include "Semantics/Modules/InstancePaths.h"

#include "IR/Walk.h"
#include "Support/BreadthFirst.h"
#include "Support/Format.h"

namespace ambit {
namespace {

/// Past these, instances of one body share a path.
constexpr size_t MaxPaths = 2048;
constexpr unsigned MaxRecursion = 3;

class PathNamer {
public:
  PathNamer(InstanceRunner &runner, Harness &harness)
      : runner(runner), model(runner.model), harness(harness), inits(model.bodies.size()) {
    for (BodyId body : model.bodies.ids())
      walkBodyStmts(model, body, /*initializersToo=*/true, [&](const Stmt &stmt) {
        if (stmt.kind == StmtKind::Init)
          inits[body].emplace(variableOfPlace(model, stmt.operands[0]), stmt.body());
      });
  }

  std::vector<World> run() {
    harness.paths.add({.body = RootBody});
    for (BodyId body : model.bodies.ids())
      harness.sparePaths.add(
          body == RootBody
              ? RootPath
              : harness.paths.add(
                    {.name = model[model[body].state].name, .body = body, .isSpare = true}));
    addChildren(RootPath);
    std::vector<World> worlds;
    do {
      worlds.clear();
      for (Effect &effect : runner.start())
        if (!effect.fault)
          worlds.push_back(std::move(effect.world));
    } while (llvm::any_of(worlds, [&](const World &world) { return addCopies(world); }));
    return worlds;
  }

private:
  void add(InstancePathKey key) {
    const InstancePath &parent = harness.paths[key.parent];
    std::string name = runner.layouts[parent.body].childSlots[key.slot].name;
    if (key.copy != 0)
      name += fmt::format("~{}", key.copy + 1);
    InstancePathId path =
        harness.paths.add({.name = parent.name.empty() ? name : parent.name + "." + name,
                           .body = key.body,
                           .parent = key.parent});
    keys[path] = key;
    harness.pathAt[key] = path;
  }

  /// Breadth first, so that it is the deepest paths that are left out.
  void addChildren(InstancePathId top) {
    BreadthFirst<InstancePathId, Unfiltered> search;
    for (search.reach(top); std::optional<InstancePathId> parent = search.next();) {
      BodyId body = harness.paths[*parent].body;
      unsigned alike = 0;
      for (InstancePathId above = *parent; above; above = harness.paths[above].parent)
        alike += harness.paths[above].body == body;
      for (auto [slot, place] : llvm::enumerate(runner.layouts[body].childSlots))
        for (auto [variable, child] : inits[body])
          if (variable == place.variable && alike <= MaxRecursion &&
              harness.paths.size() < MaxPaths) {
            search.reach(InstancePathId(harness.paths.size()));
            add({*parent, static_cast<uint32_t>(slot), child});
          }
    }
  }

  /// One variable may be given several children in turn. Says if that has called for more paths.
  bool addCopies(const World &world) {
    std::set<std::pair<uint32_t, InstancePathId>> taken;
    size_t before = harness.paths.size();
    for (const Instance &instance : runner.store.structureOf(world).instances) {
      if (taken.emplace(instance.parent, instance.path).second || !keys.contains(instance.path) ||
          harness.paths.size() >= MaxPaths)
        continue;
      InstancePathKey key = keys[instance.path];
      while (harness.pathAt.contains(key))
        ++key.copy;
      add(key);
      addChildren(harness.pathAt[key]);
    }
    return harness.paths.size() > before;
  }

  InstanceRunner &runner;
  const Model &model;
  Harness &harness;
  IdVector<BodyId, std::set<std::pair<VariableId, BodyId>>> inits;
  std::map<InstancePathId, InstancePathKey> keys;
};

} // namespace

std::vector<World> addInstancePaths(InstanceRunner &runner, Harness &harness) {
  return PathNamer(runner, harness).run();
}

} // namespace ambit
