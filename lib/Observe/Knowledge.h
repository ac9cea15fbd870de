// The configurations that an implementation may be in, given all that has been seen of it.
#pragma once

#include "Observe/Forecast.h"

namespace ambit {

/// Empty before the first reset.
class Knowledge {
public:
  /// Beyond this many, the least likely are dropped.
  static constexpr size_t MaxConfigs = 4096;

  /// Each is there once, in the order of the responses that led to them. They are not sorted, since
  /// the words of a system's configurations depend on the thread that first met them.
  llvm::ArrayRef<PackedConfig> configs() const { return possible; }
  /// Whether possibilities have been dropped since the reset.
  bool isPartial() const { return lacksSome; }

  /// Goes on from the responses that are left in `forecast`. Shows `kept` the first response that
  /// leads to each configuration.
  void advance(const Forecast &forecast, llvm::function_ref<void(const Response &)> kept = {});

  bool operator==(const Knowledge &) const = default;

private:
  llvm::SmallVector<PackedConfig, 1> possible;
  bool lacksSome = false;
};

} // namespace ambit
