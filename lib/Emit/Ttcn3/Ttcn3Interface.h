// A model's signature in TTCN-3: its types, messages and ports, and the values of those types.
#pragma once

#include "Emit/Bindings/Identifiers.h"
#include "Emit/Bindings/Signature.h"
#include "Emit/Bindings/SourceFiles.h"

namespace ambit {

std::string ttcn3String(llvm::StringRef text);

class Ttcn3Interface {
public:
  Ttcn3Interface(const Model &model, const std::string &moduleName);

  /// For the templates in this folder.
  Fillings fillings() const;

  // Each of these is a statement.
  std::string send(const Message &input) const;
  std::string set(const NamedValue &sensor) const;
  std::string establish(const std::string &condition) const;
  static std::string command(const std::string &name, const std::string &value = "{}");

  /// A template of the type Reply.
  std::string reply(Messages outputs) const;
  /// What must hold of the opaque values in `v_heard`, once it matches that template.
  std::vector<std::string> references(Messages outputs) const;
  /// Identifiers that no definition of the module has.
  std::vector<std::string> testNames(const Suite &suite) const;

  const Signature signature;

private:
  /// One alternative of the union Input or Output.
  struct Variant {
    EventId event;
    std::string name;
    /// The record of its arguments.
    std::string type;
    std::vector<std::string> fields;
  };
  struct Union {
    std::vector<Variant> variants;
    /// By port and name.
    std::map<std::pair<std::string, std::string>, size_t> positions;

    const Variant &of(const Message &message) const {
      return variants[positions.at({message.port, message.name})];
    }
  };

  Union makeUnion(llvm::ArrayRef<EventId> events, llvm::StringRef suffix);
  /// The type, the name, and any constraint, which follows the name.
  std::string declaration(TypeId id, llvm::StringRef name, bool isDefinition = false) const;
  std::string recordDefinition(llvm::StringRef name, llvm::ArrayRef<Field> fields,
                               llvm::ArrayRef<std::string> names) const;
  /// A template has `?` for each opaque value.
  enum class Form { Value, Template };
  std::string value(TypeId id, const Value &value, Form form) const;
  std::string recordValue(llvm::ArrayRef<Field> fields, llvm::ArrayRef<std::string> names,
                          llvm::ArrayRef<Value> values, Form form) const;
  std::string message(const Union &messages, const Message &message, Form form) const;
  size_t opaqueKind(TypeId id) const;
  void addReferences(TypeId id, const Value &value, const std::string &place,
                     std::vector<std::string> &list) const;
  void addNeverIssued(Fillings &text) const;
  void addUnion(Fillings &text, const Union &messages, const char *key) const;
  void addPorts(Fillings &text) const;

  const Model &model;
  IdentifierScope globals;
  std::string moduleName;
  std::string portType;
  std::map<std::string, std::string> portNames;
  std::map<TypeId, std::string> typeNames;
  /// The enumerators or fields of each type.
  std::map<TypeId, std::vector<std::string>> memberNames;
  Union inputs;
  Union outputs;
  /// The alternatives of the union Command, by the model's names.
  std::map<std::string, std::pair<std::string, TypeId>> sensors;
  std::map<std::string, std::string> conditions;
  /// Of messages. A type's position is its kind.
  std::vector<TypeId> opaqueTypes;
};

} // namespace ambit
