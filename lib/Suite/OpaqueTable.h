// Ties the opaque values that a program really gives to the references of a run.
#pragma once

#include "Semantics/Label.h"
#include "Semantics/Layout.h"
#include "Suite/Vocabulary.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

/// A value that has no reference yet goes by a *token*, which is a number above MaxReference.
class OpaqueTable {
public:
  /// Unless it `keepsValues`, it holds a few bytes for each, and cannot give them back.
  OpaqueTable(const Vocabulary &vocabulary, bool keepsValues);

  /// Whether the model has opaque types.
  bool isNeeded() const { return hasTypes; }
  /// Forgets all references, as at a reset.
  void clear();

  /// Puts a reference or a token in place of each of the program's values.
  Messages withReferences(EventKind kind, Messages messages);
  /// The reverse, for inputs. It makes up a value that was never issued.
  Messages withValues(Messages inputs);
  /// Puts the references that have been bound since in place of tokens.
  void resolve(FactList &facts) const;

  /// If `seen` is the model's `reply`, fact by fact, with values that are new where that has new
  /// references: binds those, and returns true.
  bool bind(Facts reply, Facts seen);

  /// For people: puts back what the program said in place of each token.
  Messages withoutTokens(Messages outputs) const;
  /// `$1 is "a7f3"`, for the references among these facts.
  std::string legendFor(Facts facts) const;

  /// Visits the position of each opaque argument of the inputs and outputs among `facts`.
  void forEachOpaque(Facts facts, llvm::function_ref<void(size_t, TypeId)> visit) const;

private:
  void forEachOpaque(EventKind kind, Messages &messages,
                     llvm::function_ref<void(TypeId, Value &)> visit) const;
  /// Values are numbered as they are first met.
  uint32_t serialOf(TypeId type, const Value &value);
  const Value &neverIssued(TypeId type);

  const Vocabulary &vocabulary;
  const Model &model;
  Layout layout;
  bool hasTypes, keepsValues;
  llvm::DenseMap<uint64_t, uint32_t> serials;
  /// By serial: the reference or else the token, and the value.
  std::vector<uint32_t> numbers;
  std::vector<Value> values;
  /// By reference, from 1.
  std::vector<uint32_t> bound;
  std::map<TypeId, uint32_t> madeUp;
  /// The last value of each type that was issued, in this test or an earlier one.
  std::map<TypeId, Value> examples;
};

} // namespace ambit
