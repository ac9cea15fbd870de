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

/// Hands out identifiers that differ from each other and from the reserved words.
class IdentifierScope {
public:
  /// C++'s keywords and lower-case macros are always reserved: TTCN-3 too is compiled to C++.
  explicit IdentifierScope(llvm::StringRef reservedWords);

  /// A scope that hides nothing of this one, which must outlive it.
  IdentifierScope inner() const { return IdentifierScope(this); }

  /// An identifier for each name. Names that are usable as they stand have the first pick. The
  /// `avoidedWords` stay free for other names.
  std::vector<std::string> declare(llvm::ArrayRef<std::string> names,
                                   llvm::StringRef avoidedWords = "");
  std::string declareOne(const std::string &name) { return declare(name).front(); }

private:
  explicit IdentifierScope(const IdentifierScope *outer) : outer(outer) {}
  /// False if it is taken.
  bool take(llvm::StringRef identifier);

  const IdentifierScope *outer = nullptr;
  llvm::StringSet<> taken;
};

} // namespace ambit
