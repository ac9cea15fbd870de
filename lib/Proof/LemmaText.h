// Lemmas in the model's own words.
#pragma once

#include "Proof/StepRelation.h"

namespace ambit {

/// `leader >= 1 in Due`, or `Inside and Up are never active together`.
std::string lemmaText(const StepRelation &relation, FormulaId lemma);

} // namespace ambit
