#include "Emit/Cpp/CppInterface.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// What the templates declare in the model's namespace, or in classes that derive from its own.
constexpr llvm::StringLiteral CppTemplateNames =
    "Adapter Connection Outputs Recorder Terms advance makeAdapter outputs reset states step "
    "toTerm";

std::string stringViewLiteral(llvm::StringRef text) { return cppString(text) + "sv"; }

/// Keeps a null character.
std::string stringValue(llvm::StringRef text) {
  return text.contains('\0') ? fmt::format("std::string({})", stringViewLiteral(text))
                             : cppString(text);
}

std::string lacks(llvm::StringRef function) {
  return fmt::format("throw std::logic_error(\"the adapter lacks {}\");", function);
}

std::string stub(llvm::StringRef declaration) {
  return fmt::format("  {} override {{\n    {}\n  }}\n", declaration,
                     lacks(declaration.split(' ').second.split('(').first));
}

std::vector<std::string> enumeratorNames(const Type &type) {
  return IdentifierScope("").declare(type.enumerators);
}

/// Any header may define any name as a macro, so no list of names to avoid could be complete.
std::string suspendMacros(const std::set<std::string> &names) {
  std::string lines;
  for (const std::string &name : names)
    lines += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
  return lines;
}

std::string restoreMacros(const std::set<std::string> &names) {
  std::string lines;
  for (const std::string &name : names)
    lines += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  return lines;
}

} // namespace

std::string cppString(llvm::StringRef text) {
  std::string literal = "\"";
  for (unsigned char byte : text) {
    // Two question marks would start a trigraph.
    if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?'))
      literal += '\\';
    if (byte < ' ' || byte == 0x7F)
      literal += fmt::format("\\{:03o}", byte);
    else
      literal += static_cast<char>(byte);
  }
  return literal + '"';
}

CppInterface::CppInterface(const Model &model)
    : signature(model), model(model), globals(CppTemplateNames) {
  std::vector<std::string> names = typeNamesOf(model, signature.allTypes);
  for (auto [id, name] : llvm::zip(signature.allTypes, globals.declare(names)))
    typeNames[id] = name;

  addEvents(signature.outputs, outputs);
  addEvents(signature.inputs, methods);
  for (VariableId id : signature.sensors)
    methods.push_back(
        {.key = "set " + model[id].name,
         .name = prefixedIdentifier("set", model[id].name),
         .comment = fmt::format("The sensor {} has this value from now on.", quote(model[id].name)),
         .parameters = {{"value", model[id].type}}});
  for (EventId id : signature.conditions)
    methods.push_back({.key = "given " + model[id].name,
                       .name = prefixedIdentifier("given", model[id].name),
                       .comment = fmt::format("Makes {} hold for the next input, or reset.",
                                              quote(model[id].name))});
  for (const auto &[name, id] : signature.variables)
    methods.push_back(
        {.key = "get " + name, .name = prefixedIdentifier("get", name), .result = model[id].type});
  nameMethods(outputs);
  nameMethods(methods);

  auto note = [&](llvm::ArrayRef<std::string> more) {
    identifiers.insert(more.begin(), more.end());
  };
  for (const auto &[id, name] : typeNames) {
    note(name);
    note(enumeratorNames(model[id]));
    note(fieldNames(model[id].fields));
  }
  for (const Method &method : llvm::concat<Method>(outputs, methods)) {
    note(method.name);
    note(fieldNames(method.parameters));
  }
  // It can be no macro, and it is an error to undefine it.
  identifiers.erase("defined");
}

std::set<std::string> CppInterface::identifiersIn(llvm::StringRef code) const {
  auto isInWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  std::set<std::string> found;
  while (!(code = code.drop_until(isInWord)).empty()) {
    llvm::StringRef word = code.take_while(isInWord);
    if (identifiers.contains(word))
      found.insert(word.str());
    code = code.drop_front(word.size());
  }
  return found;
}

std::string CppInterface::withoutMacros(const std::string &code) const {
  std::set<std::string> names = identifiersIn(code);
  return suspendMacros(names) + code + restoreMacros(names);
}

void CppInterface::addEvents(llvm::ArrayRef<EventId> events, std::vector<Method> &list) const {
  for (EventId id : events) {
    std::string name = portAndName(model[id].port, model[id].name);
    list.push_back(
        {.key = "input " + name, .name = name, .parameters = model[id].parameters, .event = id});
  }
}

void CppInterface::nameMethods(llvm::MutableArrayRef<Method> list) const {
  for (auto [method, name] : llvm::zip(list, globals.inner().declare(namesOf(list)))) {
    if (method.event && name != method.name)
      method.comment = quote(method.name);
    method.name = name;
  }
}

std::string CppInterface::typeText(TypeId id, llvm::StringRef scope) const {
  auto named = typeNames.find(id);
  return named == typeNames.end() ? structureText(id, scope) : scope.str() + named->second;
}

std::string CppInterface::structureText(TypeId id, llvm::StringRef scope) const {
  const Type &type = model[id];
  switch (type.kind) {
  case TypeKind::Bool: return "bool";
  case TypeKind::Module:
  case TypeKind::Int: return "int";
  case TypeKind::String: return "std::string";
  case TypeKind::Set: return fmt::format("std::set<{}>", typeText(type.element, scope));
  case TypeKind::Array:
    return fmt::format("std::array<{}, {}>", typeText(type.element, scope),
                       model[type.index].size());
  case TypeKind::Enum:
  case TypeKind::Record: break;
  }
  return scope.str() + typeNames.at(id);
}

std::vector<std::string> CppInterface::fieldNames(llvm::ArrayRef<Field> fields) const {
  return globals.inner().declare(namesOf(fields));
}

std::string CppInterface::declaration(const Method &method, Parameters style) const {
  std::vector<std::string> parameters = fieldNames(method.parameters);
  for (auto [position, field, text] : llvm::enumerate(method.parameters, parameters)) {
    std::string type = typeText(field.type, style == Parameters::Numbered ? "model::" : "");
    std::string name = style == Parameters::Numbered ? fmt::format("a_{}_", position)
                       : style == Parameters::Unused ? "/*" + text + "*/"
                                                     : text;
    text = model[field.type].isOrdinal() ? type + " " + name : "const " + type + " &" + name;
  }
  return fmt::format("void {}({})", method.name, fmt::join(parameters, ", "));
}

std::string CppInterface::typeDefinition(TypeId id) const {
  const Type &type = model[id];
  if (type.kind == TypeKind::Enum)
    return fmt::format("enum class {} {{ {} }};\n\n", typeText(id),
                       fmt::join(enumeratorNames(type), ", "));
  if (type.kind != TypeKind::Record)
    return fmt::format("using {} = {};\n\n", typeText(id), structureText(id, ""));
  std::string members;
  for (auto [field, name] : llvm::zip(type.fields, fieldNames(type.fields)))
    members += fmt::format("  {} {}{{}};\n", typeText(field.type), name);
  return fmt::format("struct {} {{\n{}}};\n\n", typeText(id), members);
}

std::string CppInterface::codec(TypeId id) const {
  const Type &type = model[id];
  std::string name = typeText(id, "model::");
  if (type.kind == TypeKind::Enum)
    return fmt::format("\ntemplate <> struct Codec<{0}> : EnumCodec<{0}> {{\n"
                       "  static constexpr std::string_view Names[] = {{{1}}};\n}};\n",
                       name,
                       llvm::join(llvm::map_range(type.enumerators, stringViewLiteral), ", "));
  if (type.kind != TypeKind::Record)
    return "";
  std::vector<std::string> reads, writes;
  for (auto [field, member] : llvm::zip(type.fields, fieldNames(type.fields))) {
    reads.push_back(
        fmt::format("fromTerm<{}>(term.items[{}])", typeText(field.type, "model::"), reads.size()));
    writes.push_back(fmt::format("toTerm(value.{}, {})", member, stringValue(field.name)));
  }
  return fmt::format("\ntemplate <> struct Codec<{0}> {{\n"
                     "  [[maybe_unused]] static {0} read([[maybe_unused]] const Term &term) {{\n"
                     "    return {{{1}}};\n  }}\n"
                     "  [[maybe_unused]] static Term write([[maybe_unused]] const {0} &value) {{\n"
                     "    return {{\"\", '{{', {{{2}}}}};\n  }}\n}};\n",
                     name, fmt::join(reads, ", "), fmt::join(writes, ", "));
}

std::string CppInterface::recorder(const Method &output) const {
  std::vector<std::string> arguments(output.parameters.size());
  for (auto [position, argument] : llvm::enumerate(arguments))
    argument = fmt::format("toTerm(a_{}_)", position);
  const Event &event = model[output.event];
  return fmt::format("  {} override {{\n    outputs.push_back({{{}, '(', {{{}}}, {}}});\n  }}\n",
                     declaration(output, Parameters::Numbered), stringValue(event.name),
                     fmt::join(arguments, ", "), stringValue(event.port));
}

std::string CppInterface::invocation(const Method &method) const {
  if (method.result)
    return fmt::format("return toOptionalTerm(adapter.{}());", method.name);
  std::vector<std::string> arguments;
  for (auto [position, parameter] : llvm::enumerate(method.parameters))
    arguments.push_back(
        fmt::format("fromTerm<{}>(term.items[{}])", typeText(parameter.type, "model::"), position));
  return fmt::format("adapter.{}({}); break;", method.name, fmt::join(arguments, ", "));
}

Fillings CppInterface::fillings() const {
  Fillings text = {{"MODEL", quote(model.name)},
                   {"NAMESPACE", identifierOf(model.name) + "Model"},
                   {"HAS_OUTPUTS", outputs.empty() ? "false" : "true"}};
  for (const char *list : {"TYPES", "CODECS", "OUTPUTS", "RECORDERS", "OBSERVERS"})
    text[list] = "";
  auto declarePure = [](llvm::StringRef comment, const std::string &function) {
    return (comment.empty() ? "" : fmt::format("  /// {}\n", comment)) +
           fmt::format("  virtual {} = 0;\n", function);
  };
  auto addAction = [&](llvm::StringRef comment, const std::string &named,
                       const std::string &unused) {
    text["ACTIONS"] += declarePure(comment, named);
    text["STUBS"] += stub(unused);
  };
  size_t cases = 0;
  auto addCase = [&](llvm::StringRef key, llvm::StringRef code) {
    text["KEYS"] += fmt::format("      {{{}, {}}},\n", stringViewLiteral(key), cases);
    text["CASES"] += fmt::format("  case {}: {}\n", cases++, code);
  };

  for (TypeId id : signature.allTypes) {
    text["TYPES"] += typeDefinition(id);
    text["CODECS"] += codec(id);
  }
  for (const Method &output : outputs) {
    text["OUTPUTS"] += declarePure(output.comment, declaration(output, Parameters::Named));
    text["RECORDERS"] += recorder(output);
  }
  addAction("Starts the implementation afresh.", "void reset()", "void reset()");
  addCase("do reset", "adapter.reset(); break;");
  if (signature.hasTime) {
    addAction("Lets this much time pass, and fires the timers that fall due, its end included.",
              "void advance(std::int64_t milliseconds)",
              "void advance(std::int64_t /*milliseconds*/)");
    addCase("do advance", "adapter.advance(term.number()); break;");
  }
  if (signature.isStepOptional)
    text["ACTIONS"] +=
        "  /// Reacts without an input.\n  virtual void step() { " + lacks("step") + " }\n";
  else if (signature.hasSteps)
    addAction(signature.isSynchronous
                  ? "Reacts to the inputs since the last step, which are simultaneous."
                  : "Reacts to the sensors, without an input.",
              "void step()", "void step()");
  if (signature.hasSteps)
    addCase("do react", "adapter.step(); break;");
  text["ACTIONS"] += methods.empty() ? "" : "\n";
  for (const Method &method : methods) {
    addCase(method.key, invocation(method));
    if (method.result)
      text["OBSERVERS"] +=
          fmt::format("  virtual std::optional<{}> {}() {{ return std::nullopt; }}\n",
                      typeText(method.result), method.name);
    else
      addAction(method.comment, declaration(method, Parameters::Named),
                declaration(method, Parameters::Unused));
  }
  std::set<std::string> names(identifiers.keys().begin(), identifiers.keys().end());
  text["SUSPEND_MACROS"] = suspendMacros(names);
  text["RESTORE_MACROS"] = restoreMacros(names);
  return text;
}

} // namespace ambit
