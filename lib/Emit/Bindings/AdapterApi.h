// A model's signature in the words of one programming language.
#pragma once

#include "Emit/Bindings/Identifiers.h"
#include "Emit/Bindings/Signature.h"
#include "Emit/Bindings/SourceFiles.h"

namespace ambit {

/// The table of a language's keywords. Lists of words have spaces between them.
struct Language {
  llvm::StringRef keywords;
  /// What the templates declare or use, where the model's names could hide it.
  llvm::StringRef templateWords;
  /// The same, in the parts that only a model with opaque types has.
  llvm::StringRef opaqueWords;
  /// Further words that only parameters and fields, or only types, must avoid.
  llvm::StringRef fieldWords, typeWords;
  Spelling spellType = identifierOf;
  Spelling spellMember = identifierOf;

  std::string_view boolean, int32, uint32, int64, string;
  /// {0} is the element's type, and {1} the number of elements.
  std::string_view set, array, list;
};

/// One that the adapter has, apart from those of every adapter; or one that it calls for an output.
struct AdapterFunction {
  enum class Kind { Input, Set, Given, Get, NeverIssued, Output };

  Kind kind;
  /// The model's, as a suite has them.
  std::string name, port;
  std::vector<Field> parameters;
  /// Only the optional functions have one.
  TypeId result;
  std::string identifier;
  /// Empty where the identifier says all.
  std::string comment;

  /// What the tests' data calls it, such as `left.input put`. A name may have dots of its own.
  std::string key() const { return keyOf(kind, name, port); }
  static std::string keyOf(Kind kind, llvm::StringRef name, const std::string &port);
};

class AdapterApi {
public:
  AdapterApi(const Model &model, const Language &language);

  /// `scope` stands before each name of the model's types.
  std::string typeText(TypeId id, llvm::StringRef scope = "") const;
  /// What a named type stands for, unless it is an enumeration, a record or opaque.
  std::string structureText(TypeId id, llvm::StringRef scope = "") const;
  std::vector<std::string> fieldNames(llvm::ArrayRef<Field> fields) const;
  /// What every template may use: MODEL, HAS_OUTPUTS, and the sections TIME, STEP, OPTIONAL_STEP
  /// and OPAQUE. STEP is the purpose of `step`, if an adapter must have it.
  Fillings fillings() const;

  const Model &model;
  const Signature signature;
  std::vector<AdapterFunction> functions, outputs;

protected:
  const Language &language;
  /// Holds the types.
  IdentifierScope globals;
  std::map<TypeId, std::string> typeNames;

private:
  void nameFunctions(llvm::MutableArrayRef<AdapterFunction> list) const;
};

} // namespace ambit
