// Values in a configuration that a tester has not yet seen enough of to know.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// A field that may hold any of some values. The configuration itself has one of them.
struct OpenValue {
  BitAddress address;
  uint32_t width;
  /// Fields with the same number hold the same value.
  uint32_t unknown;
  int64_t low, high;
  /// How the field holds `low`.
  Word lowestBits;

  int64_t read(Config config) const {
    return low +
           static_cast<int64_t>((readBits(config, address, width) - lowestBits) & lowBits(width));
  }
  void write(PackedConfig &config, int64_t value) const {
    writeBits(config.data(), address, width, lowestBits + (value - low));
  }
  friend auto operator<=>(const OpenValue &, const OpenValue &) = default;
};

/// In the order of their addresses.
using OpenValues = llvm::SmallVector<OpenValue, 0>;

/// The configurations that a configuration stands for, through its open values and its windows.
struct ConfigSet {
  const PackedConfig &config;
  llvm::ArrayRef<OpenValue> open;

  /// It may miss that.
  bool includes(const TransitionSystem &system, const ConfigSet &other) const;
  /// One in which each open value differs from that in `config`.
  PackedConfig anotherMember() const;
};

} // namespace ambit
