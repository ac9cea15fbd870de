// How new a configuration is to a search, by the features that it has (Lipovetzky and Geffner,
// "Best-first width search", 2017). There are few features, however many configurations there are.
#pragma once

#include "Search/Guided/ScalarReader.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

/// Each feature is known by a hash.
struct Features {
  /// Active states, the transitions that led here, small values, and the magnitudes of wide ones.
  llvm::SmallVector<uint64_t, 32> coarse;
  /// Wide values themselves.
  llvm::SmallVector<uint64_t, 8> fine;
  std::vector<StateId> states;

  static uint64_t hash(uint64_t kind, uint64_t value);
};

class FeatureReader {
public:
  /// Of the target of a step.
  void read(TransitionSystem &system, Facts step, Config config, Features &features);

private:
  ScalarReader reader;
  std::vector<WaitingHead> heads;
};

enum class Novelty : uint8_t { NewFeature, NewPair, NewValue, None };

/// A collision of hashes only makes something new look old.
class NoveltyTable {
public:
  explicit NoveltyTable(unsigned bits) : seen(size_t{1} << bits) {}

  void clear() { seen.reset(); }
  /// Says whether the feature is new.
  bool add(uint64_t feature);
  /// Takes in the features of a configuration, given those of the one before it.
  Novelty add(const Features &features, const Features &before);

private:
  llvm::BitVector seen;
};

} // namespace ambit
