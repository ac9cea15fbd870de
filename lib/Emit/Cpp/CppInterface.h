// A model's signature in C++: the adapter's header, its skeleton, and the code that calls it.
#pragma once

#include "Emit/Bindings/AdapterApi.h"

#include <set>

namespace ambit {

std::string cppString(llvm::StringRef text);

class CppInterface : public AdapterApi {
public:
  explicit CppInterface(const Model &model);

  /// For the templates in this folder.
  Fillings fillings() const;
  /// Whole lines of code, in which no name of the model can be taken for a macro.
  std::string withoutMacros(const std::string &code) const;

private:
  /// Those of the model's identifiers that occur in the code.
  std::set<std::string> identifiersIn(llvm::StringRef code) const;

  enum class Parameters { Named, Unused, Numbered };
  std::string declaration(const AdapterFunction &method, Parameters style) const;

  std::string typeDefinition(TypeId id) const;
  std::string codec(TypeId id) const;
  std::string recorder(const AdapterFunction &output) const;
  std::string invocation(const AdapterFunction &method) const;

  /// Of types, enumerators, fields, methods and parameters.
  llvm::StringSet<> identifiers;
};

} // namespace ambit
