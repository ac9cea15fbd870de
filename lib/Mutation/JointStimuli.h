// The stimuli that matter to several observers at once: the model's, and a mutant's.
#pragma once

#include "Observe/Observer.h"

namespace ambit {

class JointStimuli {
public:
  struct Side {
    Observer &observer;
    KnowledgeId knowledge;
    const Observer::Openings &openings;
  };
  /// The first side is the model's.
  JointStimuli(llvm::ArrayRef<Side> sides, PartialWaits waits);

  /// Leaves out the wait that ends as a window opens for all sides. It makes a test inconclusive
  /// more often than it tells them apart.
  void avoidSharedWindows();

  /// The next stimulus, without any values that are free. Absent when there are no more.
  std::optional<FactList> next();
  /// Takes in one of them with all its values, since what it does decides which waits matter.
  void noteTried(Facts stimulus);
  /// At the end: whether those that were left out are known not to matter.
  bool areEnough() const;

private:
  llvm::SmallVector<Side, 2> sides;
  PartialWaits waits;
  std::optional<int64_t> deadline, earliest;
  std::vector<FactList> stimuli;
  size_t taken = 0;
  bool hasAllSets = true, takeSameWaits = true, hasPartialWaits = false;
};

} // namespace ambit
