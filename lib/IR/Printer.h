// Prints the IR in the Ambit language. Parsing the result gives the same model.
#pragma once

#include "IR/Model.h"

#include <llvm/Support/raw_ostream.h>

#include <memory>

namespace ambit {

class CodePrinter;

/// Prints one model and its parts. Making one costs time in the size of the model.
class Printer {
public:
  explicit Printer(const Model &model);

  void printModel(llvm::raw_ostream &out) const;

  // Each of these is a single line.
  std::string text(TypeId type) const;
  std::string text(ExprId expr) const;
  std::string text(StmtId stmt) const;
  /// `assume add: size < 8`.
  std::string text(AssumptionId assumption) const;
  /// `after crash never granted until reset`.
  std::string text(PropertyId property) const;
  // These two are for people: nothing in them is quoted.
  std::string text(EventId event) const;
  std::string text(StateId state) const;
  /// Trigger, guard and action, as a diagram would show them: `pin(code) [code > 3] / tries = 0`.
  std::string label(TransitionId transition) const;
  /// For messages: the name if it has one, and `Idle -> Serving on card [tries < 3]`.
  std::string describe(TransitionId transition) const;

private:
  const Model &model;
  /// Empty for an LTS, whose names need no qualifying.
  IdVector<StateId, std::string> stateNames;
  std::shared_ptr<const CodePrinter> code;
};

} // namespace ambit
