// Reads back what became of tests, for a report.
#pragma once

#include "Emit/Page/Verdicts.h"

namespace ambit {

/// The JSON of `ambit run`, or JUnit XML such as GoogleTest writes. Absent after an error.
std::optional<std::vector<ReportedVerdict>> parseResults(Diagnostics &diags, FileId file);

} // namespace ambit
