#include "Coverage/Criterion.h"

namespace ambit {

MadeRequirements allBranches(const CoverageSubject &subject) {
  return subject.refuse("not available");
}

} // namespace ambit
