#include "Coverage/Criterion.h"

namespace ambit {

MadeRequirements completeSuite(const CoverageSubject &subject) {
  return subject.refuse("not available");
}

} // namespace ambit
