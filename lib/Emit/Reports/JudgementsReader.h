// Reads back the verdicts in the JSON of a MutationReport.
#pragma once

#include "Emit/Reports/MutationReport.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind ForeignVerdicts{"foreign-verdicts"};
}

/// Fills in the `judgements` of those of the report's mutants that the file has a verdict for.
void readJudgements(Diagnostics &diags, FileId file, const MutationReport &report,
                    bool takesUndecided, llvm::MutableArrayRef<Judgement> judgements);

} // namespace ambit
