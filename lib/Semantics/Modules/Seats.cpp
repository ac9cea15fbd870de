#include "Semantics/Modules/Seats.h"

#include "IR/Walk.h"
#include "Support/Format.h"

namespace ambit {
namespace {

/// Past these, instances of one body share a seat.
constexpr size_t MaxSeats = 2048;
constexpr unsigned MaxRecursion = 3;

class Seating {
public:
  Seating(InstanceRunner &runner, Harness &harness)
      : runner(runner), model(runner.model), harness(harness), inits(model.bodies.size()) {
    for (BodyId body : model.bodies.ids())
      walkBodyStmts(model, body, /*initializersToo=*/true, [&](const Stmt &stmt) {
        if (stmt.kind == StmtKind::Init)
          inits[body].emplace(variableOfPlace(model, stmt.operands[0]), stmt.body());
      });
  }

  std::vector<World> run() {
    harness.seats.add({.body = RootBody});
    for (BodyId body : model.bodies.ids())
      harness.spareSeats.add(
          body == RootBody
              ? RootSeat
              : harness.seats.add(
                    {.name = model[model[body].state].name, .body = body, .isSpare = true}));
    addChildren(RootSeat);
    std::vector<World> worlds;
    do {
      worlds.clear();
      for (Leap &leap : runner.start())
        if (!leap.fault)
          worlds.push_back(std::move(leap.world));
    } while (llvm::any_of(worlds, [&](const World &world) { return addCopies(world); }));
    return worlds;
  }

private:
  void add(SeatKey key) {
    const Seat &parent = harness.seats[key.parent];
    std::string name = runner.layouts[parent.body].childSlots[key.slot].name;
    if (key.copy != 0)
      name += fmt::format("~{}", key.copy + 1);
    SeatId seat = harness.seats.add({.name = parent.name.empty() ? name : parent.name + "." + name,
                                     .body = key.body,
                                     .parent = key.parent});
    keys[seat] = key;
    harness.seatAt[key] = seat;
  }

  /// Breadth first, so that it is the deepest seats that are left out.
  void addChildren(SeatId top) {
    std::vector<SeatId> open = {top};
    for (size_t at = 0; at < open.size(); ++at) {
      BodyId body = harness.seats[open[at]].body;
      unsigned alike = 0;
      for (SeatId above = open[at]; above; above = harness.seats[above].parent)
        alike += harness.seats[above].body == body;
      for (auto [slot, place] : llvm::enumerate(runner.layouts[body].childSlots))
        for (auto [variable, child] : inits[body])
          if (variable == place.variable && alike <= MaxRecursion &&
              harness.seats.size() < MaxSeats) {
            open.emplace_back(harness.seats.size());
            add({open[at], static_cast<uint32_t>(slot), child});
          }
    }
  }

  /// One variable may be given several children in turn. Says if that has called for more seats.
  bool addCopies(const World &world) {
    std::set<std::pair<uint32_t, SeatId>> taken;
    size_t before = harness.seats.size();
    for (const Instance &instance : runner.store.structureOf(world).instances) {
      if (taken.emplace(instance.parent, instance.seat).second || !keys.contains(instance.seat) ||
          harness.seats.size() >= MaxSeats)
        continue;
      SeatKey key = keys[instance.seat];
      while (harness.seatAt.contains(key))
        ++key.copy;
      add(key);
      addChildren(harness.seatAt[key]);
    }
    return harness.seats.size() > before;
  }

  InstanceRunner &runner;
  const Model &model;
  Harness &harness;
  IdVector<BodyId, std::set<std::pair<VariableId, BodyId>>> inits;
  std::map<SeatId, SeatKey> keys;
};

} // namespace

std::vector<World> addSeats(InstanceRunner &runner, Harness &harness) {
  return Seating(runner, harness).run();
}

} // namespace ambit
