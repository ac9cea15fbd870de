// One of several parts of a job, as `--shard I/N` names it.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace ambit {

struct Shard {
  /// From 0.
  uint64_t index = 0;
  uint64_t count = 1;

  static constexpr const char *Spelling = "I/N with I from 1 to N";

  static std::optional<Shard> parse(llvm::StringRef text) {
    auto [first, second] = text.split('/');
    Shard shard;
    if (first.getAsInteger(10, shard.index) || second.getAsInteger(10, shard.count) ||
        shard.index < 1 || shard.index > shard.count)
      return std::nullopt;
    --shard.index;
    return shard;
  }
};

} // namespace ambit
