// Resolves names and checks types in declarations and code, adding them to a model.
#pragma once

#include "Parse/Check/Aggregates.h"
#include "Parse/Check/Claims.h"
#include "Parse/Check/Components.h"
#include "Parse/Check/Declarations.h"
#include "Parse/Check/Expressions.h"
#include "Parse/Check/Headers.h"
#include "Parse/Check/Lists.h"
#include "Parse/Check/ModuleCode.h"
#include "Parse/Check/Pascal.h"
#include "Parse/Check/RandomCalls.h"
#include "Parse/Check/Statements.h"
#include "Parse/Check/Types.h"

namespace ambit {

/// An absent id stands for an error that has been reported; whatever uses it stays silent.
struct Checker {
  /// What `model` already holds is in scope.
  /// In a system, that is what the code of `body` can see.
  Checker(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged,
          const Dialect &dialect = AmbitDialect, BodyId body = {}, NameIndex *index = nullptr)
      : diags(diags), model(model), build(diags, model),
        names(diags, model, damaged, dialect, body, index), chart(diags, model, names, build) {}
  Checker(const Checker &) = delete;

  Diagnostics &diags;
  Model &model;
  IrBuilder build;
  Scopes names;
  ChartNames chart;
  DeclarationChecker decls{*this};
  TypeChecker types{*this};
  ExprChecker exprs{*this};
  AggregateChecker aggregates{*this};
  ListChecker lists{*this};
  StmtChecker stmts{*this};
  ClaimChecker claims{*this};
  ComponentChecker components{*this};
  HeaderChecker headers{*this};
  ModuleChecker modules{*this};
  PascalChecker pascal{*this};
  RandomCallChecker random{*this};
};

} // namespace ambit
