// Tells which worlds have a queue that is too long. Each part is measured once.
#pragma once

#include "Semantics/Modules/InstanceRunner.h"

namespace ambit {

class QueueBounds {
public:
  explicit QueueBounds(const InstanceRunner &runner) : runner(runner) {}

  /// Why a queue is too long, if one is. A bound counts only if it `isBounded`.
  const Fault *excess(const World &world, bool isBounded) {
    for (uint32_t part : llvm::drop_begin(world.numbers))
      if (!fits.contains(PartId(part)) || !fits[PartId(part)])
        return findExcess(world, isBounded);
    return nullptr;
  }

private:
  const Fault *findExcess(const World &world, bool isBounded);
  const Fault *excessIn(PartId id);

  const InstanceRunner &runner;
  IdVector<PartId, std::optional<const Fault *>> excesses;
  /// Known to have no excess.
  IdVector<PartId, uint8_t> fits;
  std::map<std::pair<PointId, FaultKind>, Fault> excessFaults;
};

} // namespace ambit
