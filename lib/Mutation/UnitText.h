// Shows the declarations that a mutant changes.
#pragma once

#include "Mutation/Editor.h"

namespace ambit {

class CodePrinter;

/// On one line. Empty if the model has no such unit.
std::string unitText(const Model &model, const CodePrinter &code, Unit unit);

} // namespace ambit
