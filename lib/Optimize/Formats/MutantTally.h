// What the readers of mutation reports share: who is credited with a detection.
#pragma once

#include "Optimize/Formats/Sheet.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {

struct ReportedMutant {
  std::string name;
  Location location;
  bool isDetected = false;
  Indices killers;
  /// The tests that may have detected it. A time-out or a crash ends the run without a killer.
  Indices suspects;
};

class MutantTally {
public:
  explicit MutantTally(Sheet &sheet) : sheet(sheet) {}

  void add(const ReportedMutant &mutant) {
    if (!mutant.isDetected || !mutant.killers.empty())
      sheet.addItem(mutant.name, mutant.killers);
    else if (!mutant.suspects.empty())
      sheet.addUnattributed(mutant.name, mutant.suspects);
    else if (untraced++ == 0)
      firstUntraced = mutant;
  }

  void warnOfUntraced() const {
    if (untraced != 0)
      sheet.diags.report(diag::PartialData, firstUntraced.location,
                         "the report names no test for {}, such as '{}'; fewer tests may miss {}",
                         counted(untraced, "detected mutant"), firstUntraced.name,
                         untraced == 1 ? "it" : "them");
  }

private:
  Sheet &sheet;
  size_t untraced = 0;
  ReportedMutant firstUntraced;
};

} // namespace ambit
