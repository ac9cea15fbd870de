#include "Coverage/Criterion.h"

namespace ambit {

MadeRequirements allValues(const CoverageSubject &subject) {
  return subject.refuse("not available");
}

} // namespace ambit
