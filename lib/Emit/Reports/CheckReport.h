// The result of checking a model.
#pragma once

#include "Check/Checker.h"

namespace ambit {

struct CheckedModel {
  const Graph *graph;
  std::vector<Property> properties;
  /// Why the search is partial, besides the graph's limitations.
  std::vector<std::string> limits;
};

struct CheckReport {
  const Diagnostics &diags;
  /// One for each model of the file, and none if that has static errors.
  std::vector<CheckedModel> models;

  void writeText(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;
  /// A sequence diagram for each witness.
  void writeMermaid(llvm::raw_ostream &out) const;
  /// SARIF 2.1.0, with each witness as a code flow, within the limits of GitHub's code scanning. A
  /// message that has no place in a file is put at the top of `modelPath`.
  void writeSarif(llvm::raw_ostream &out, llvm::StringRef modelPath) const;
};

} // namespace ambit
