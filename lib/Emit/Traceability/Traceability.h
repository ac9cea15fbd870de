// From each requirement to the parts of the model that it tags, and on to the tests of those.
#pragma once

#include "Emit/Page/Verdicts.h"
#include "Emit/Traceability/ElementScores.h"
#include "Emit/Traceability/RequirementList.h"

namespace ambit {

/// Every `@requirement` tag of the model, each once and with numbers in their order.
std::vector<std::string> tagsOf(const Model &model);

struct Traceability {
  /// Where a test first exercises an element.
  struct Visit {
    size_t test;
    /// In the run. The `step` is that of the stimulus, as sheets and verdicts count.
    size_t position;
    size_t step;
  };
  struct Element {
    /// "transition", "property" or "invariant".
    llvm::StringRef kind;
    std::string text;
    Location location;
    Status status = Status::Missed;
    std::vector<std::string> tags;
    std::vector<Visit> visits;
  };
  struct Entry {
    std::string name;
    std::string description;
    /// A list was given, and lacks it.
    bool isUnlisted = false;
    /// None if the model never mentions it.
    std::vector<size_t> elements;
    /// Ascending.
    std::vector<size_t> tests;
  };

  /// Warns of what only the model has, or only the `list`.
  Traceability(Diagnostics &diags, TransitionSystem &system, llvm::ArrayRef<Run> runs,
               const ElementScores &scores, llvm::ArrayRef<ListedRequirement> list);

  /// "covered", "partly covered", "missed", "infeasible", "unknown" or "not in the model".
  llvm::StringRef statusOf(const Entry &entry) const;
  /// Those of the element that holds this place.
  std::vector<std::string> tagsAt(Location place) const;

  /// The transitions that have tags, and all properties and invariants.
  std::vector<Element> elements;
  /// In the order of the list, and then the model's other tags.
  std::vector<Entry> requirements;

private:
  /// Elements by where they start.
  std::map<std::pair<FileId, uint32_t>, size_t> starts;
};

/// A row for each requirement, element and test.
struct TraceabilityMatrix {
  const Traceability &traceability;
  const Suite &suite;
  const Verdicts &verdicts;
  const Sources &sources;

  void writeCsv(llvm::raw_ostream &out) const;
  void writeMarkdown(llvm::raw_ostream &out) const;
};

} // namespace ambit
