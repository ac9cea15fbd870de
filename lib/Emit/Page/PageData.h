// Writes the data from which the page draws itself.
#pragma once

#include "Emit/Diagrams/ModelDiagram.h"
#include "Emit/Page/ReportPage.h"
#include "Observe/Turn.h"
#include "Suite/Wording.h"

#include <llvm/Support/JSON.h>

namespace ambit {

class PageData {
public:
  PageData(const ReportPage &page, llvm::json::OStream &json);

  void write();

private:
  // These keep the page of any model small enough for a browser.
  static constexpr size_t MaxListedPerStatus = 2000, MaxTestsNamed = 24, MaxWalkedSteps = 100'000,
                          MaxGraphTransitions = 10'000, MaxWholeFileLines = 3000;

  // PageData.cpp
  /// Unless the place `isNeeded`, a long file may lack its line.
  void writePlace(Location location, bool isNeeded = true);
  void writeCriterion(Objective::Part &part, const Score &score);
  void writeTracedElement(const Traceability::Element &element);
  void writeTraceability();
  void writeMutation(const MutationFindings &findings);
  void writeMutant(const Mutant &mutant, const Judgement &judgement);
  void writeSource(FileId file, std::set<unsigned> lines);

  // PageModel.cpp
  void writeDiagram();
  std::string nameOf(StateId state) const;
  /// Each state and transition, for the neighbourhood of a state.
  void writeGraph();
  void writeModules();

  // PageTests.cpp
  void writeTests();
  void writeVerdicts();
  Location placeOfFailure(size_t test, const ReportedVerdict &verdict) const;

  const ReportPage &page;
  llvm::json::OStream &json;
  TransitionSystem &system;
  const Model &model;
  Wording wording;
  ModelDiagram diagram;
  std::map<FileId, std::set<unsigned>> shownLines;
  /// What the steps that the page holds fire, or end in.
  std::set<TransitionId> walkedTransitions;
  std::set<StateId> walkedStates;
  /// Of the tests that kill mutants.
  std::map<size_t, std::vector<Turn>> turnsOfTests;
};

/// For text that has come from a file or a program unchecked.
inline std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace ambit
