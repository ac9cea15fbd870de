// A model's signature in C++: the adapter's header, its skeleton, and the code that calls it.
#pragma once

#include "Emit/Bindings/Identifiers.h"
#include "Emit/Bindings/Signature.h"
#include "Emit/Bindings/SourceFiles.h"

namespace ambit {

std::string cppString(llvm::StringRef text);

class CppInterface {
public:
  explicit CppInterface(const Model &model);

  /// For the templates in this folder.
  Fillings fillings() const;
  /// `scope` stands before each name of the model's types.
  std::string typeText(TypeId id, llvm::StringRef scope = "") const;
  std::vector<std::string> fieldNames(llvm::ArrayRef<Field> fields) const;
  /// Whole lines of code, in which no name of the model can be taken for a macro.
  std::string withoutMacros(const std::string &code) const;

  const Signature signature;

private:
  struct Method {
    /// What the tests' data calls it: a kind of action, a space, and the model's name.
    std::string key;
    std::string name;
    std::string comment;
    std::vector<Field> parameters;
    /// Of an observer.
    TypeId result;
    /// Of an input or output.
    EventId event;
  };

  void addEvents(llvm::ArrayRef<EventId> events, std::vector<Method> &methods) const;
  void nameMethods(llvm::MutableArrayRef<Method> methods) const;

  /// Those of the model's identifiers that occur in the code.
  std::set<std::string> identifiersIn(llvm::StringRef code) const;

  std::string structureText(TypeId id, llvm::StringRef scope) const;
  enum class Parameters { Named, Unused, Numbered };
  std::string declaration(const Method &method, Parameters style) const;

  std::string typeDefinition(TypeId id) const;
  std::string codec(TypeId id) const;
  std::string recorder(const Method &output) const;
  std::string invocation(const Method &method) const;

  const Model &model;
  IdentifierScope globals;
  std::map<TypeId, std::string> typeNames;
  std::vector<Method> outputs;
  /// Of the adapter, apart from those that every adapter has.
  std::vector<Method> methods;
  /// Of types, enumerators, fields, methods and parameters.
  llvm::StringSet<> identifiers;
};

} // namespace ambit
