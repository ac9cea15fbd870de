// How every command gets its model.
#pragma once

#include "Driver/Command.h"
#include "IR/Model.h"

namespace ambit {

struct Suite;

namespace option {
extern const Option From, ModelName, Depfile;
}

/// A command's own options, followed by those that loadModel reads.
std::vector<const Option *> withModelOptions(std::vector<const Option *> own);

/// Reads the first operand, and writes the depfile if one is asked for. Nothing after an error.
std::optional<Model> loadModel(Invocation &invocation);

/// Adds the strings and the names of inputs that the suite uses, where the model allows them. Says
/// whether the model has changed.
bool admitSuite(Invocation &invocation, Model &model, const Suite &suite);

} // namespace ambit
