// The id of each kind of entity in a model.
#pragma once

#include "Support/Id.h"

namespace ambit {

using TypeId = Id<struct TypeTag>;
using ExprId = Id<struct ExprTag>;
using StmtId = Id<struct StmtTag>;
using ConstantId = Id<struct ConstantTag>;
using VariableId = Id<struct VariableTag>;
using RoutineId = Id<struct RoutineTag>;
using EventId = Id<struct EventTag>;
using StateId = Id<struct StateTag>;
using TransitionId = Id<struct TransitionTag>;
using InvariantId = Id<struct InvariantTag>;
using AssumptionId = Id<struct AssumptionTag>;
using PropertyId = Id<struct PropertyTag>;
using ChannelId = Id<struct ChannelTag>;
using PointId = Id<struct InteractionPointTag>;
using ModuleId = Id<struct ModuleTag>;
using BodyId = Id<struct BodyTag>;

struct Model;

} // namespace ambit
