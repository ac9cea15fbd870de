// The JSON lines that Ambit and a program under test exchange.
#pragma once

#include "Suite/SuiteJson.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace ambit {

/// How a step can fail. From Timeout on, the program is of no more use and is stopped.
enum class Symptom {
  WrongOutput,
  EarlyOutput,
  WrongState,
  Error,
  Timeout,
  Crash,
  Closed,
  Flood,
  BadReply
};

std::string_view symptomName(Symptom symptom);

/// Each request is one line.
namespace request {
std::string reset(llvm::ArrayRef<std::string> conditions);
/// With no `inputs`, it asks for a step without any if `reacts`, and otherwise only for outputs.
std::string input(const Messages &inputs, const std::vector<NamedValue> &sensors = {},
                  llvm::ArrayRef<std::string> conditions = {}, bool reacts = false);
std::string wait(int64_t milliseconds);
} // namespace request

/// What the program has said in answer to one or more requests.
struct Answer {
  Messages outputs;
  std::optional<StateNames> states;
  /// Why the answer broke off, if it did.
  std::optional<Symptom> symptom;
  std::string problem;
  /// The run was interrupted, or the program could not be started.
  bool isCancelled = false;

  static Answer brokenOff(Symptom symptom, std::string problem) {
    return {.symptom = symptom, .problem = std::move(problem)};
  }
  bool isWhole() const { return !symptom && !isCancelled; }
};

/// Takes any bytes. What is no reply gives an answer that has broken off.
Answer parseReply(llvm::StringRef line);

/// The start of what a program wrote, in quotes.
std::string excerpt(llvm::StringRef text);

/// As messagesFromJson, but a null or a fraction is a value that only an unchecked argument may
/// have.
std::optional<Messages> messagesOfProgram(llvm::json::Value &listed);

} // namespace ambit
