// The syntax of guards and actions in other tools' files: a part of ECMAScript.
#pragma once

#include "Support/Snippet.h"

#include <optional>
#include <vector>

namespace ambit {

struct Script {
  enum class Kind : uint8_t {
    Number,
    Bool,
    Text,
    Name,
    Unary,       ///< `text` is the operator.
    Binary,      ///< Likewise.
    Conditional, ///< As in C.
    Index,
    Member, ///< The field `text` of its part.
    Call,   ///< What is called, and the arguments.
    Array,
    Object, ///< Its parts are Members, each with its value as a part.
    Assign, ///< A place and a value. `text` is the operator of a compound assignment.
    Block,
    Declare, ///< `var text`, perhaps with a value. `number` is 1 for `let` and `const`.
    If,
    While,
    Function, ///< `text`, with its parameters and then its body.
    Return,
    Signal, ///< `send e`, `emit e` or `^e`; `text` is "raise" for `raise e`.
    /// ECMAScript that the parser cannot follow. Its parts are the Names in its `text`, and
    /// `number` is 1 if it holds other statements.
    Unread,
  };
  enum class Use : uint8_t { Reads, MayChange, Assigns };

  Kind kind = Kind::Block;
  std::string text;
  Location location;
  std::vector<Script> parts;
  int64_t number = 0;
  unsigned height = 1;
  /// Why this is Unread.
  std::string problem;
  /// What Unread text does with this Name.
  Use use = Use::Reads;

  /// `a.b.c`, if this is a name or a chain of its members. Otherwise empty.
  std::string dottedName() const;
  /// The text of an expression.
  std::string spelling() const;
};

/// Thrown for text that has no meaning in the IR.
struct Untranslatable {
  enum class Reason : uint8_t {
    Unsupported,
    Fails, ///< It is certain to throw in ECMAScript too.
  };
  Location location;
  /// Completes "Ambit cannot model ...", or says what fails.
  std::string what;
  Reason reason = Reason::Unsupported;
  /// The variable that is not tracked, if that is the cause.
  std::string variable;
};

/// Diagrams also spell operators as OCL does (`and`, `not`, `=`, `<>`, `:=`), and send signals.
enum class Spelling : uint8_t { EcmaScript, Diagram };

Script parseScriptExpression(const Snippet &source, Spelling spelling);
/// Gives a Block.
Script parseScriptStatements(const Snippet &source, Spelling spelling);

/// The milliseconds in `500ms`, `1.5 s` or `2 minutes`. A bare number is milliseconds.
std::optional<int64_t> parseDuration(llvm::StringRef text);

/// The first of `wanted` that stands outside brackets and quotes, or npos.
size_t findOutsideBrackets(llvm::StringRef text, llvm::StringRef wanted);

/// Splits at the commas outside brackets and quotes, and trims each item.
std::vector<llvm::StringRef> splitAtCommas(llvm::StringRef text);
/// The same for a part of `whole`.
std::vector<Snippet> splitAtCommas(const Snippet &whole, llvm::StringRef text);

bool mentionsWord(llvm::StringRef text, llvm::StringRef word);

} // namespace ambit
