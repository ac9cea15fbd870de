// The verifier's rules for the declarations of a system.
#include "IR/Verify/CodeVerifier.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

void verifyPoints(const Model &model, llvm::ArrayRef<PointId> points, Location location) {
  uint64_t count = 0;
  for (PointId id : points) {
    ensure(model.points.contains(id) && model.channels.contains(model[id].channel) &&
               model[id].role < 2,
           location, "an interaction point has a channel and a role");
    for (TypeId dimension : model[id].dimensions)
      ensure(model.types.contains(dimension) && model[dimension].isOrdinal(), model[id].location,
             "an array of points has ordinal indices");
    count += elementCount(model, model[id]);
  }
  ensure(count <= MaxPoints, location, "the number of points is within the limit");
}

bool isControlState(const Model &model, StateId state, BodyId body) {
  return model.states.contains(state) && model[state].parent == model[body].state;
}

} // namespace

void verifyBodies(const Model &model, CodeVerifier &code) {
  for (BodyId id : model.bodies.ids()) {
    const Body &body = model[id];
    auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, body.location, rule); };
    require(model.modules.contains(body.module) && model.states.contains(body.state) &&
                model[body.state].parent == RootState && (id == RootBody || body.owner < id),
            "a body has a module and a state, and comes after its owner");
    verifyPoints(model, pointsOf(model, id), body.location);
    bool hasStates = !model[body.state].children.empty();
    require(!hasStates || !body.initializers.empty(), "a body with states has an initializer");
    code.enterBody(id);
    for (const Initializer &initializer : body.initializers) {
      require(hasStates ? isControlState(model, initializer.target, id) : !initializer.target,
              "an initializer leads to a state of its body");
      if (initializer.guard)
        code.verifyValue(initializer.guard, BoolType, initializer.location);
      code.verifyBlock(initializer.action, initializer.location);
    }
  }
}

void verifyModuleClauses(const Model &model, const Transition &transition, CodeVerifier &code) {
  auto require = [&](bool holds, llvm::StringRef rule) {
    ensure(holds, transition.location, rule);
  };
  require(model.bodies.contains(transition.owner) &&
              model[model[transition.owner].module].kind != ModuleClass::None,
          "a transition belongs to a module that has a class");
  auto isOwn = [&](StateId state) { return isControlState(model, state, transition.owner); };
  require(llvm::all_of(transition.from, isOwn) && llvm::all_of(transition.targets, isOwn) &&
              transition.targets.size() <= 1 && !transition.isElse,
          "a transition stays among the states of its body");
  require(transition.trigger.size() == static_cast<bool>(transition.point),
          "a transition receives one interaction at a point, or nothing");
  for (VariableId id : transition.any)
    require(model.variables.contains(id) && model[id].storage == Storage::Bound &&
                model[model[id].type].isOrdinal(),
            "'any' binds variables of ordinal types");
  if (transition.point)
    code.verifyReception(transition, transition.any);
}

} // namespace ambit
