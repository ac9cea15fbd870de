// A model's signature in C: the adapter's header, its skeleton, and the tables that describe them.
#pragma once

#include "Emit/Bindings/AdapterApi.h"

namespace ambit {

/// An expression for a constant string, in ASCII.
std::string cText(llvm::StringRef text);

class CInterface : public AdapterApi {
public:
  /// The numbers that Tables.c.in gives the functions of every adapter.
  enum FixedFunction : size_t { Reset, Step, Wait, FixedFunctions };

  explicit CInterface(const Model &model);

  /// For the templates in this folder.
  Fillings fillings() const;

  struct NumberedFunction {
    size_t number = 0;
    /// Of its parameters, or of its result.
    std::vector<TypeId> types;
  };
  const NumberedFunction &find(const std::string &key) const { return numbered.at(key); }
  size_t stateNumber(llvm::StringRef name) const;
  size_t stringNumber(llvm::StringRef text) const;

private:
  void addType(TypeId id);
  std::string nameOfStructure(TypeId id) const;
  /// With the prefix.
  std::string declareGlobal(const std::string &wanted);

  std::string declaration(TypeId id, llvm::StringRef name) const;
  std::string heading(const AdapterFunction &function,
                      llvm::ArrayRef<std::string> parameterNames) const;
  std::string typeDefinition(TypeId id) const;
  std::string recorder(const AdapterFunction &output) const;
  std::string invocation(const AdapterFunction &function) const;
  void addDeclarations(Fillings &text) const;
  void addTables(Fillings &text) const;

  /// Stands before every global name.
  std::string prefix;
  /// Each after those that it uses. Types that are spelt alike are there once.
  std::vector<TypeId> types;
  std::map<TypeId, size_t> typeNumbers;
  /// Of the types that have no name in the model, by their structure.
  llvm::StringMap<TypeId> structures;
  std::map<TypeId, std::vector<std::string>> enumerators;
  llvm::StringMap<NumberedFunction> numbered;
  std::vector<std::string> states, stateIdentifiers, strings;
  llvm::StringMap<size_t> stateNumbers, stringNumbers;
};

} // namespace ambit
