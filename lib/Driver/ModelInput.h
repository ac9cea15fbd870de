// How every command gets its model.
#pragma once

#include "Driver/Command.h"
#include "IR/Model.h"

namespace ambit {

struct ModelFormat;
struct ReadOptions;
struct Suite;

namespace option {
extern const Option From, ModelName;
}

/// A command's own options, followed by those that loadModel reads.
std::vector<const Option *> withModelOptions(std::vector<const Option *> own);

/// That of the first operand. Null if nothing tells it.
const ModelFormat *modelFormatOf(const Arguments &args);

ReadOptions readOptionsOf(const Arguments &args);

/// Reads the first operand. Nothing after an error.
std::optional<Model> loadModel(Invocation &invocation);

/// The same, or each model of a file that has several, if that `mayBeSeveral` and no option speaks
/// of just one. None after an error.
std::vector<Model> loadModels(Invocation &invocation, bool mayBeSeveral);

/// Adds the strings and the names of inputs that the suite uses, where the model allows them. Says
/// whether the model has changed.
bool admitSuite(Invocation &invocation, Model &model, const Suite &suite);

} // namespace ambit
