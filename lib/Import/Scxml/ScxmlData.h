// The ECMAScript data model: declared variables, `In()`, and the system variables.
#pragma once

#include "Import/Script/HostedTranslator.h"
#include "Import/Scxml/ScxmlDocument.h"

namespace ambit {

inline constexpr llvm::StringLiteral ScxmlProcessor =
    "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";
/// The target by which the machine sends to itself.
inline constexpr llvm::StringLiteral OwnSession = "#_scxml_session";
/// The field that holds `_event.data` itself, where that is no object.
inline constexpr llvm::StringLiteral WholeData = "data";

class ScxmlData final : public HostedTranslator {
public:
  /// Thrown when a transition's code reads `_event.data` and `handled` is null.
  struct NeedsEvent {};

  ScxmlData(Draft &draft, Inference &known, ScxmlDocument &document, const ReadOptions &options);

  /// The value of a `cond`.
  ast::Expr guard(const Snippet &source);
  ast::Expr pattern(const ScxmlEvent &event, Location at, bool bindsData = false);
  /// The variable in which a final state leaves a field of its parent's done event.
  TypeSlot &doneField(const std::string &state, const std::string &field, Location at);
  /// The value of `<data>`, `<assign>` or `<content>`: its `expr`, or else the JSON or text in it.
  std::optional<Script> valueIn(pugi::xml_node element);
  /// A place to assign.
  Script location(const Snippet &source);
  /// Throws if the expression reads a name that is not declared.
  void checkNames(const Script &node);

  /// Keeps the fields of `handled` that entry code and eventless transitions read.
  void keepData(llvm::ArrayRef<const ScxmlEvent *> events, Location at, ast::Block &out);

  /// The state whose entry code or eventless transition is being translated.
  pugi::xml_node entered;
  /// The events of the transition whose own code is being translated, if any is.
  llvm::ArrayRef<const ScxmlEvent *> triggers;
  /// That transition's event, if it has been given only one.
  const ScxmlEvent *handled = nullptr;
  /// Whether assigning an unknown name declares it, as it does in a script.
  bool declaresOnAssignment = false;
  /// Whether a name that is not declared is the host's, and no error.
  bool adoptsNames = false;

private:
  /// An event's value of a property; nothing for `undefined`.
  using Property = llvm::function_ref<std::optional<std::string>(const ScxmlEvent &)>;

  std::optional<Typed> special(const Script &node, const Sort &hint) override;
  TypeSlot &variableNamed(const std::string &name, Location at) override;
  TypeSlot &assignedVariable(const std::string &name, Location at) override;
  bool defines(const std::string &root) const override;
  bool comesFromHost(const std::string &name) const override;
  std::string outputName(const std::string &wanted) const override;
  bool isSensor(const TypeSlot &variable) const override {
    return variable.has(TypeSlot::External);
  }

  void adopt(TypeSlot &whole, Location at);
  std::optional<Typed> undeclared(const Script &node);
  Typed stateTest(const Script &call);
  std::optional<Typed> nameTest(const Script &node);
  ast::Expr isHandled(const ScxmlEvent &event, Location at);
  Typed eventProperty(llvm::StringRef name, Location at);
  Typed byEvent(Property property, Location at);
  Typed eventData(const std::string &field, const Sort &hint, Location at);

  Typed keptData(const std::string &field, const Sort &hint, Location at);
  bool hasField(const ScxmlEvent &event, const std::string &field);

  ScxmlDocument &document;
};

} // namespace ambit
