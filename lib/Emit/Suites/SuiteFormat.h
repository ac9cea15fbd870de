// The table of formats that a suite can be written in.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct RobustnessOptions;

/// What decides the names of a suite's files.
struct SuitePlace {
  /// Where the result goes, or "-". Companion files go beside it.
  std::string path;
  /// Where the skeleton of an adapter goes, if not beside the result.
  std::string adapterPath;
  bool hasProbes = false;
};

struct SuiteJob {
  const Suite &suite;
  const Model &model;
  SuitePlace place;
  Diagnostics &diags;
  /// Those with which the suite was made.
  SystemOptions options;
  /// Null unless robustness tests are wanted.
  const RobustnessOptions *robustness = nullptr;
};

/// For a format that needs more than a suite holds. The runs' facts live in the new `system`.
std::vector<Run> replayTests(const SuiteJob &job, Probes probes,
                             std::unique_ptr<TransitionSystem> &system);

struct SuiteFormat {
  std::string_view name;
  std::string_view extension;
  void (*write)(llvm::raw_ostream &, const SuiteJob &);
  /// The files that `write` makes besides its result. Null if there are none.
  std::vector<std::string> (*companions)(const Model &, const SuitePlace &) = nullptr;
  /// Whether `write` reads steps only through Test::forEachStep. Null if it never does.
  bool (*streams)(const Model &) = nullptr;
};

llvm::ArrayRef<SuiteFormat> suiteFormats();

void writeSuiteText(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteMarkdown(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteCsv(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteGherkin(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteGoogleTest(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteCppUnit(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteC(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuitePytest(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteJavaScript(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuitePathList(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteTtcn3(llvm::raw_ostream &out, const SuiteJob &job);
void writeSuiteGraphWalker(llvm::raw_ostream &out, const SuiteJob &job);

std::vector<std::string> companionsOfCpp(const Model &model, const SuitePlace &place);
std::vector<std::string> companionsOfC(const Model &model, const SuitePlace &place);
std::vector<std::string> companionsOfPytest(const Model &model, const SuitePlace &place);
std::vector<std::string> companionsOfJavaScript(const Model &model, const SuitePlace &place);
std::vector<std::string> companionsOfTtcn3(const Model &model, const SuitePlace &place);

bool sheetsCanStream(const Model &model);

/// A few lines on the suite's size, what it covers, and whether it is minimal.
void writeSummaryText(llvm::raw_ostream &out, const Suite &suite);

/// `7 of 9 covered, 1 missed, 1 infeasible`
std::string tallyText(const Tally &tally);
/// The line that follows a requirement, if there is a reason to give.
std::string reasonText(const std::string &reason);
/// The lines that mark a result as partial.
void writeLimitsText(llvm::raw_ostream &out, llvm::ArrayRef<std::string> limits,
                     llvm::StringRef prefix = "");

} // namespace ambit
