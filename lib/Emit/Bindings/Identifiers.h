// Turns a model's names, which are any text, into identifiers of generated code.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {

/// ASCII letters, digits and single underscores, starting with a letter. A name in capitals may be
/// a macro in the user's build, so `TCP_ACK` becomes `TcpAck`.
std::string identifierOf(llvm::StringRef name);

/// `prefix` and the name's identifier, in camel case.
std::string prefixedIdentifier(llvm::StringRef prefix, llvm::StringRef name);

/// The identifier, starting with a capital.
std::string capitalisedIdentifier(llvm::StringRef name);

/// The identifier in lower case, with underscores between its words.
std::string snakeIdentifier(llvm::StringRef name);

/// One of the functions above.
using Spelling = std::string (*)(llvm::StringRef name);

/// The keywords of C++, and its macros in lower case.
extern const llvm::StringLiteral CppWords;

/// Hands out identifiers that differ from each other and from the reserved words.
class IdentifierScope {
public:
  /// Each string is a list of words with spaces between them.
  explicit IdentifierScope(llvm::ArrayRef<llvm::StringRef> reservedWords);

  /// A scope that hides nothing of this one, which must outlive it.
  IdentifierScope inner() const { return IdentifierScope(this); }

  /// An identifier for each name. Names that are usable as they stand have the first pick. The
  /// `avoidedWords` stay free for other names.
  std::vector<std::string> declare(llvm::ArrayRef<std::string> names,
                                   llvm::StringRef avoidedWords = "",
                                   Spelling spell = identifierOf);
  std::string declareOne(const std::string &name) { return declare(name).front(); }

private:
  explicit IdentifierScope(const IdentifierScope *outer) : outer(outer) {}
  /// False if it is taken.
  bool take(llvm::StringRef identifier);

  const IdentifierScope *outer = nullptr;
  llvm::StringSet<> taken;
};

} // namespace ambit
