// Types, adapters and tests as JSON, for the runtimes that are scripts.
#pragma once

#include "Emit/Bindings/AdapterApi.h"

#include <llvm/Support/JSON.h>

namespace ambit {

/// What a script needs to know of a type, to translate its values. It is Python too.
llvm::json::Value jsonShape(const Model &model, TypeId id);

/// A string literal of Python and of JavaScript.
std::string jsonString(llvm::StringRef text);

// These can stand in a raw string of Python or JavaScript: they have no ', ` or $.

/// An object with each function's identifier and types, by its key.
std::string jsonOfInterface(const AdapterApi &api);
/// A line for each test, and then one for each of its exchanges. Those have the keys of a request
/// of `ambit run`, and those of a step in a suite.
std::string jsonLinesOfTests(const Suite &suite, const Signature &signature);

} // namespace ambit
