// Writes the comparison of two models for a terminal, a pull request or a script.
#pragma once

#include "Diff/ModelDiff.h"

namespace ambit {

struct DiffReport {
  const ModelDiff &diff;
  const Sources &sources;
  /// The paths of the two.
  std::string oldName, newName;

  void writeText(llvm::raw_ostream &out) const;
  void writeMarkdown(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;
  /// The last lines of the text.
  void writeVerdict(llvm::raw_ostream &out) const;
};

} // namespace ambit
