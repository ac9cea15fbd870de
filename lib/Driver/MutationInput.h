// The options that choose and judge mutants.
#pragma once

#include "Driver/Session.h"
#include "Search/Mutants/Mutation.h"

namespace ambit {

namespace option {
extern const Option Observe;
}

/// A command's `own` options, and those that openMutation reads.
std::vector<const Option *> withMutationOptions(std::vector<const Option *> own);

/// Whether `--criterion` names mutation.
bool wantsMutation(const Session &session);

/// The mutants of a session's model. Null after an error, or if a limit stops the listing.
std::unique_ptr<Mutation> openMutation(Session &session);

struct MutantCounts;

/// Does nothing if there is a mutant that a test could kill.
void warnOfEmptyScore(Session &session, const MutantCounts &counts);

} // namespace ambit
