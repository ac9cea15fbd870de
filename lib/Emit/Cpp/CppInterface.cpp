#include "Emit/Cpp/CppInterface.h"

#include "Emit/Templates.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

const Language &languageCpp() {
  static const Language language{
      .keywords = CppWords,
      .templateWords = "Adapter Connection Outputs Recorder Terms advance makeAdapter outputs "
                       "reset states step toTerm",
      .opaqueWords = "Opaque",
      .boolean = "bool",
      .int32 = "int",
      .uint32 = "std::uint32_t",
      .int64 = "std::int64_t",
      .string = "std::string",
      .set = "std::set<{0}>",
      .array = "std::array<{0}, {1}>",
      .list = "std::vector<{0}>"};
  return language;
}

std::string stringViewLiteral(llvm::StringRef text) { return cppString(text) + "sv"; }

/// Keeps a null character.
std::string stringValue(llvm::StringRef text) {
  return text.contains('\0') ? fmt::format("std::string({})", stringViewLiteral(text))
                             : cppString(text);
}

std::vector<std::string> enumeratorNames(const Type &type) {
  return IdentifierScope(llvm::StringRef(CppWords)).declare(type.enumerators);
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

CppInterface::CppInterface(const Model &model) : AdapterApi(model, languageCpp()) {
  auto note = [&](llvm::ArrayRef<std::string> more) {
    identifiers.insert(more.begin(), more.end());
  };
  for (const auto &[id, name] : typeNames) {
    note(name);
    note(enumeratorNames(model[id]));
    note(fieldNames(model[id].fields));
  }
  for (const AdapterFunction &method : llvm::concat<AdapterFunction>(outputs, functions)) {
    note(method.identifier);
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

std::string CppInterface::declaration(const AdapterFunction &method, Parameters style) const {
  std::vector<std::string> parameters = fieldNames(method.parameters);
  for (auto [position, field, text] : llvm::enumerate(method.parameters, parameters)) {
    std::string type = typeText(field.type, style == Parameters::Numbered ? "model::" : "");
    std::string name = style == Parameters::Numbered ? fmt::format("a_{}_", position)
                       : style == Parameters::Unused ? "/*" + text + "*/"
                                                     : text;
    text = model[field.type].isOrdinal() ? type + " " + name : "const " + type + " &" + name;
  }
  return fmt::format("void {}({})", method.identifier, fmt::join(parameters, ", "));
}

std::string CppInterface::typeDefinition(TypeId id) const {
  const Type &type = model[id];
  if (type.kind == TypeKind::Enum)
    return fmt::format("enum class {} {{ {} }};\n\n", typeText(id),
                       fmt::join(enumeratorNames(type), ", "));
  if (type.kind == TypeKind::Opaque)
    return fmt::format("struct {} : Opaque {{\n  using Opaque::Opaque;\n}};\n\n", typeText(id));
  if (type.kind != TypeKind::Record || type.isList())
    return fmt::format("using {} = {};\n\n", typeText(id), structureText(id));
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
  if (type.kind == TypeKind::Opaque)
    return fmt::format("\ntemplate <> struct Codec<{0}> : OpaqueCodec<{0}> {{\n"
                       "  static constexpr std::string_view Name = {1};\n}};\n",
                       name, stringViewLiteral(type.name));
  if (type.kind != TypeKind::Record || type.isList())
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

std::string CppInterface::recorder(const AdapterFunction &output) const {
  std::vector<std::string> arguments(output.parameters.size());
  for (auto [position, argument] : llvm::enumerate(arguments))
    argument = fmt::format("toTerm(a_{}_)", position);
  return fmt::format("  {} override {{\n    outputs.push_back({{{}, '(', {{{}}}, {}}});\n  }}\n",
                     declaration(output, Parameters::Numbered), stringValue(output.name),
                     fmt::join(arguments, ", "), stringValue(output.port));
}

std::string CppInterface::invocation(const AdapterFunction &method) const {
  if (method.result)
    return fmt::format("return toOptionalTerm(adapter.{}());", method.identifier);
  std::vector<std::string> arguments;
  for (auto [position, parameter] : llvm::enumerate(method.parameters))
    arguments.push_back(
        fmt::format("fromTerm<{}>(term.items[{}])", typeText(parameter.type, "model::"), position));
  return fmt::format("adapter.{}({}); break;", method.identifier, fmt::join(arguments, ", "));
}

Fillings CppInterface::fillings() const {
  Fillings text = AdapterApi::fillings();
  text["NAMESPACE"] = identifierOf(model.name) + "Model";
  for (const char *list : {"TYPES", "CODECS", "OUTPUTS", "RECORDERS", "OBSERVERS", "STUBS"})
    text[list] = "";
  text["ACTIONS"] = functions.empty() ? "" : "\n";
  text["REFERENCES"] = signature.opaqueTypes.empty() ? "" : templates::References_cpp;
  auto commentOf = [](const AdapterFunction &method) {
    return method.comment.empty() ? "" : fmt::format("  /// {}\n", method.comment);
  };
  auto declarePure = [&](const AdapterFunction &method) {
    return fmt::format("{}  virtual {} = 0;\n", commentOf(method),
                       declaration(method, Parameters::Named));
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
  for (const AdapterFunction &output : outputs) {
    text["OUTPUTS"] += declarePure(output);
    text["RECORDERS"] += recorder(output);
  }
  addCase("do reset", "adapter.reset(); break;");
  if (signature.hasTime)
    addCase("do advance", "adapter.advance(term.number()); break;");
  if (signature.hasSteps)
    addCase("do react", "adapter.step(); break;");
  for (const AdapterFunction &method : functions) {
    addCase(method.key(), invocation(method));
    if (method.result) {
      text["OBSERVERS"] +=
          fmt::format("{}  virtual std::optional<{}> {}() {{ return std::nullopt; }}\n",
                      commentOf(method), typeText(method.result), method.identifier);
      continue;
    }
    text["ACTIONS"] += declarePure(method);
    text["STUBS"] += fmt::format(
        "  {} override {{\n    throw std::logic_error(\"the adapter lacks {}\");\n  }}\n",
        declaration(method, Parameters::Unused), method.identifier);
  }
  std::set<std::string> names(identifiers.keys().begin(), identifiers.keys().end());
  text["SUSPEND_MACROS"] = suspendMacros(names);
  text["RESTORE_MACROS"] = restoreMacros(names);
  return text;
}

} // namespace ambit
