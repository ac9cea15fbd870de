#include "Semantics/Modules/QueueBounds.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

namespace ambit {
namespace {

constexpr unsigned MaxQueueLength = 32;
/// Within a border, without --queue-bound: a tester that may run ahead has no end of states.
constexpr unsigned DefaultBorderBound = 2;

} // namespace

const Fault *QueueBounds::findExcess(const World &world, bool isBounded) {
  for (uint32_t instance = 0; instance < world.size(); ++instance) {
    PartId part = world[instance];
    if (!excesses.contains(part)) {
      excesses.resize(part.index * 2 + 1);
      fits.resize(excesses.size());
    }
    if (!excesses[part]) {
      excesses[part] = excessIn(part);
      fits[part] = !*excesses[part];
    }
    if (const Fault *fault = *excesses[part];
        fault && (isBounded || fault->kind != FaultKind::Bound))
      return fault;
  }
  return nullptr;
}

/// A bound that names a point counts what came through it. One without a name counts the rest of
/// each queue.
const Fault *QueueBounds::excessIn(PartId id) {
  const std::map<std::string, unsigned> &bounds = runner.options.queueBounds;
  std::optional<unsigned> general;
  if (bounds.contains(""))
    general = bounds.at("");
  else if (runner.side == Side::Chosen)
    general = DefaultBorderBound;
  Part part = runner.store[id];
  std::map<std::pair<bool, uint32_t>, unsigned> lengths;
  const Fault *found = nullptr;
  for (QueueEntry entry : part.queued) {
    const BodyLayout::Element &element = runner.layouts[part.body].elements[entry.point];
    const Point &point = runner.model[element.point];
    auto named = llvm::find_if(bounds, [&](auto &each) {
      return llvm::StringRef(each.first).equals_insensitive(point.name);
    });
    bool isNamed = named != bounds.end();
    std::optional<unsigned> bound = isNamed ? named->second : general;
    unsigned length = ++lengths[{isNamed, isNamed ? entry.point : element.queue}];
    auto describe = [&](FaultKind kind, std::string message) {
      return &excessFaults
                  .try_emplace({element.point, kind},
                               Fault{kind, point.location, std::move(message)})
                  .first->second;
    };
    if (length > bound.value_or(0) + MaxQueueLength)
      return describe(FaultKind::Limit,
                      fmt::format("the queue at '{}' has grown past the limit of {} entries; "
                                  "--queue-bound sets a bound for it",
                                  point.name, length - 1));
    if (bound && length > *bound && !found)
      found = describe(FaultKind::Bound,
                       fmt::format("steps that would queue more than {} at '{}' are left out; "
                                   "--queue-bound raises that",
                                   *bound, point.name));
  }
  return found;
}

} // namespace ambit
