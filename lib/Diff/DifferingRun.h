// A run on which two models differ, in words.
#pragma once

#include "Diff/TranslatedObserver.h"
#include "Mutation/Product.h"

namespace ambit {

enum class Version : uint8_t { Old, New };

struct DifferingRun {
  struct Step {
    /// Empty for the start.
    std::string stimulus;
    /// What both answer. Empty for nothing, and in the last step.
    std::string reply;
  };
  std::vector<Step> steps;
  /// What each version may answer to the last stimulus.
  std::vector<std::string> oldReplies, newReplies;
  /// As `simulate --inputs` takes them.
  std::string inputs;
  /// Why one version cannot be given the last stimulus, if it cannot.
  std::string refusal;
  /// No run with fewer steps tells the two apart.
  bool isShortest = false;

  /// The version whose tester has made it, and the test in that one's terms. There is none if that
  /// version goes wrong.
  Version tester = Version::New;
  Trial trial;
  /// In any step, in each version.
  std::set<TransitionId> oldFired, newFired;
};

/// Plays the script again with its values, up to the first difference. Absent if there is none.
/// `other` is the product's second observer.
std::optional<DifferingRun> describeRun(Product &product, TranslatedObserver &other, Version tester,
                                        const Product::Script &script);

} // namespace ambit
