// Models, given or random, as the subjects of an experiment.
#pragma once

#include "Driver/SuiteMatrixInput.h"

namespace ambit {

namespace option {
extern const Option RandomModels, Shape;
}

/// A subject for each model on the command line, and for each random one that it asks for, while
/// the budget lasts.
std::vector<Subject> obtainModelSubjects(Invocation &invocation, MatrixNeeds needs,
                                         const Budget &budget);

/// A model of the `--shape`. Nothing after an error.
std::optional<Model> makeRandomLts(const Invocation &invocation, uint64_t seed);

} // namespace ambit
