#include "Observe/OpenValue.h"

namespace ambit {

bool ConfigSet::includes(const TransitionSystem &system, const ConfigSet &other) const {
  if (open.empty())
    return other.open.empty() && system.includes(config.data(), other.config.data());
  PackedConfig narrow = other.config;
  size_t shared = 0;
  for (const OpenValue &own : open) {
    const OpenValue *twin = std::ranges::find(other.open, own.address, &OpenValue::address);
    bool isShared = twin != other.open.end();
    bool isTied = std::ranges::count(open, own.unknown, &OpenValue::unknown) > 1;
    if ((isTied && open != other.open) || (isShared ? twin->low < own.low || twin->high > own.high
                                                    : own.read(narrow.data()) > own.high))
      return false;
    shared += isShared;
    own.write(narrow, own.read(config.data()));
  }
  return shared == other.open.size() && system.includes(config.data(), narrow.data());
}

PackedConfig ConfigSet::anotherMember() const {
  PackedConfig member = config;
  for (const OpenValue &each : open)
    each.write(member, each.read(config.data()) == each.low ? each.high : each.low);
  return member;
}

} // namespace ambit
