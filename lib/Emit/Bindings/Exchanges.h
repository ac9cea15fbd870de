// A test as every generated suite holds it. docs/exchanges.md says how an exchange is judged.
#pragma once

#include "Emit/Bindings/Signature.h"
#include "Suite/TestTurn.h"

namespace ambit {

/// The calls of the adapter that make one stimulus, in the order of the members, and what must then
/// be seen. It points into its test.
struct TestExchange {
  TestExchange(const TestTurn &turn, const Signature &signature);

  /// Of the stimulus in its test, from 1; 0 for the reset.
  size_t number;
  unsigned line;

  std::vector<std::string> conditions;
  llvm::ArrayRef<NamedValue> settings;
  bool isReset;
  llvm::ArrayRef<Message> inputs;
  bool callsStep = false;
  std::optional<int64_t> waitMs;
  int64_t quietMs = 0;

  Messages outputs;
  llvm::ArrayRef<std::string> states;
  llvm::ArrayRef<NamedValue> variables;
  /// The line that is responsible for each output, and for each state. Empty if that is `line`.
  std::vector<unsigned> outputLines, stateLines;
  const Alternatives &alternatives;
};

std::vector<TestExchange> exchangesOf(const Test &test, const Signature &signature);

} // namespace ambit
