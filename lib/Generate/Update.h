// Brings a stored suite up to date with a model that has changed.
#pragma once

#include "Generate/Generator.h"

namespace ambit {

// Update.cpp

/// A run for each test's stimuli, which keeps as much as it can of what the test expects. Where the
/// model no longer takes a stimulus, it warns and takes steps out of `stored`, or the whole test.
/// Tests without an id get their number.
std::vector<Run> renewTests(TransitionSystem &system, Suite &stored, Diagnostics &diags);

/// Tests that are kept are not planned, and so have no bound. This takes it from a fresh plan, so
/// that a suite which is still minimal still says so.
void renewLowerBound(Objective &objective, const GeneratorOptions &options, const Sources &sources,
                     Summary &summary);

/// The position of each step that starts a turn, and then the end of the test. The first turn is
/// the start's. Unlike turnsOf(), this needs no more than a stored test says.
std::vector<size_t> turnStartsOf(const Model &model, const Test &test);

// UpdateReport.cpp

/// Says which expectations differ. The tests of `stored` are the first of `updated`.
void writeUpdateReport(llvm::raw_ostream &out, const Model &model, const Suite &stored,
                       const Suite &updated);

} // namespace ambit
