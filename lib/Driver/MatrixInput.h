// The options that name a Matrix, and the one place where a command obtains it.
#pragma once

#include "Driver/Command.h"
#include "Optimize/Compare/Experiment.h"
#include "Optimize/MatrixFile.h"

namespace ambit {

namespace option {
extern const Option MatrixFile, MatrixFormat, Costs, Faults, Mutants, Secondary, Sequences;
}

/// All of the above, after a command's `own`.
std::vector<const Option *> withMatrixOptions(std::vector<const Option *> own);

/// The matrix that the command line describes; every `--matrix` adds its requirements.
std::optional<Matrix> obtainMatrix(const Invocation &invocation);

/// A matrix for each `--matrix`, with the other files paired to them in order.
std::vector<Subject> obtainSubjects(const Invocation &invocation);

/// Reads `--faults` and the like into a model's matrix, which is number `index` of `count`.
void addCompanionFiles(const Invocation &invocation, Matrix &matrix, size_t index, size_t count);

/// The value of an option of the form N|P%. Reports a bad one.
std::optional<Quota> readKeep(const Invocation &invocation, const Option &option);

} // namespace ambit
