// Counts the instances of a body apart, for any criterion.
#pragma once

#include "Coverage/Criterion.h"

namespace ambit {

/// Repeats each requirement for each instance of the body that owns it. One without an owner stays
/// single, and so does one whose body has a single instance. See Roster.
///
/// The monitor is shown what each instance does in a step as a move of its own. So it must read
/// only facts, and keep apart what it remembers of each instance.
MadeRequirements forEachInstance(const CoverageSubject &subject, std::unique_ptr<Monitor> monitor,
                                 llvm::function_ref<BodyId(uint32_t)> ownerOf);

/// The same for a monitor that names the `owner` of each requirement. If it does not, that is the
/// body of the requirement's focus.
template <typename Made>
MadeRequirements forEachInstance(const CoverageSubject &subject, std::unique_ptr<Made> monitor) {
  const Made &made = *monitor;
  return forEachInstance(subject, std::move(monitor), [&](uint32_t index) {
    if constexpr (requires { made.owner(index); })
      return made.owner(index);
    else
      return subject.model[made.focus(index)].owner;
  });
}

} // namespace ambit
