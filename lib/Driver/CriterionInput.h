// The options that choose criteria.
#pragma once

#include "Driver/Session.h"
#include "Search/Objective.h"

namespace ambit {

enum class ObjectiveUse { Scoring, Generating, Online };

namespace option {
extern const Option Criteria, MaxLength, ResetCost;
}

/// A command's `own` options, those that makeObjective reads, and the session's.
std::vector<const Option *> withCriterionOptions(std::vector<const Option *> own);

/// Null after an error.
std::unique_ptr<Objective> makeObjective(Session &session,
                                         ObjectiveUse use = ObjectiveUse::Scoring);
/// For a command that deals with the criterion `mutation` itself.
std::unique_ptr<Objective> makeObjectiveBesideMutation(Session &session, ObjectiveUse use);
/// For other criteria than `--criterion` names.
std::unique_ptr<Objective> makeObjective(Session &session, llvm::ArrayRef<std::string> criteria,
                                         ObjectiveUse use = ObjectiveUse::Scoring,
                                         bool isSupplemented = false);

/// Reports what the search met, and why the answer is partial if there are `limits`.
ExitStatus conclude(Session &session, Objective &objective, llvm::ArrayRef<std::string> limits);
/// For criteria that no tests were made for, which may be only because a limit stopped their count.
ExitStatus statusOfRefusal(Session &session);

} // namespace ambit
