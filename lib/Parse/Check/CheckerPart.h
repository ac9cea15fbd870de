// What each part of the checker works with.
#pragma once

#include "Parse/Check/ChartNames.h"

namespace ambit {

struct Checker;

/// Declarations, types and code hold each other, so their parts call each other through `check`.
class CheckerPart {
public:
  explicit CheckerPart(Checker &check);

protected:
  Checker &check;
  Diagnostics &diags;
  Model &model;
  IrBuilder &build;
  Scopes &names;
  ChartNames &chart;
  const Dialect &dialect;
  CodeContext &context;
  const BodyId &body;
};

} // namespace ambit
