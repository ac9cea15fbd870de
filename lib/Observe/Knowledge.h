// The configurations that an implementation may be in, given all that has been seen of it.
#pragma once

#include "Observe/Forecast.h"

namespace ambit {

/// Empty before the first reset.
class Knowledge {
public:
  /// Beyond this many, advance() drops the least likely.
  static constexpr size_t MaxConfigs = 4096;

  /// In the order of the responses that led to them.
  llvm::ArrayRef<PackedConfig> configs() const { return possible; }
  ConfigSet operator[](size_t position) const {
    return {possible[position],
            openValues.empty() ? llvm::ArrayRef<OpenValue>() : openValues[position]};
  }
  /// Whether possibilities have been dropped since the reset.
  bool isPartial() const { return lacksSome; }

  /// Whether Judge::listen has more to tell.
  bool isMidReply() const { return !dueOutputs.empty(); }
  /// The outputs that were given on the way to a configuration, and are still to be heard.
  Facts unheard(size_t position) const { return isMidReply() ? dueOutputs[position] : Facts(); }

  /// Goes on from the responses that are left in `forecast`. Shows `kept` the first response that
  /// leads to each configuration.
  void advance(const Forecast &forecast, llvm::function_ref<void(const Response &)> kept = {});

  // For a set in which order means nothing. All that is added must be in mid-reply, or none.
  void add(ConfigSet configs);
  void add(const Response &response);
  void add(const Knowledge &other);
  /// Sorts and drops repeats, so that equal sets compare equal. Nothing that is shown may follow
  /// this order: the words of a system's configurations depend on the thread that first met them.
  void normalise();

  bool operator==(const Knowledge &) const = default;

private:
  llvm::SmallVector<PackedConfig, 1> possible;
  /// In mid-reply, one for each configuration.
  llvm::SmallVector<Facts, 0> dueOutputs;
  /// One for each configuration, unless none has any.
  llvm::SmallVector<OpenValues, 0> openValues;
  bool lacksSome = false;
};

} // namespace ambit
