// The result of `validate`, for people and for programs.
#pragma once

#include "Run/Logs/Validator.h"

namespace ambit {

struct ValidationReport {
  const Model &model;
  std::string logName;
  Validation validation;
  /// Of a valid log.
  Summary coverage;

  /// Reports the line at which the judging ended, and what makes a valid log say less.
  void diagnose(Diagnostics &diags) const;
  void writeText(llvm::raw_ostream &out, const Sources &sources) const;
  void writeJson(llvm::raw_ostream &out, const Sources &sources) const;
};

} // namespace ambit
