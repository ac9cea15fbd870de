#include "Emit/C/CInterface.h"

#include "Emit/Cpp/CppInterface.h"
#include "IR/Lists.h"
#include "IR/Names.h"
#include "Observe/Observables.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

const Language &languageC() {
  // The header is C++ too.
  static const std::string fieldWords =
      CppWords.str() + " complex far imaginary int32_t int64_t near noreturn restrict size_t "
                       "typeof_unqual uint32_t uint64_t";
  static const Language language{
      .templateWords = "BasicState Fail Inconclusive Observers Pass TestResult Verdict advance "
                       "fail isActive observers reset runTest runTests step testCount",
      .opaqueWords = "Opaque fromNumber fromText",
      .fieldWords = fieldWords,
      .boolean = "bool",
      .int32 = "int32_t",
      .uint32 = "uint32_t",
      .int64 = "int64_t",
      .string = "const char *"};
  return language;
}

/// C cannot tell strings apart after a null character.
llvm::StringRef upToNull(llvm::StringRef text) { return text.split('\0').first; }

bool isPassedByPointer(const Type &type) { return !type.isScalar(); }

std::vector<std::string> numberedNames(size_t count) {
  std::vector<std::string> names(count);
  for (auto [position, name] : llvm::enumerate(names))
    name = fmt::format("a{}", position);
  return names;
}

std::string commentLine(llvm::StringRef comment, llvm::StringRef indent = "") {
  return comment.empty() ? "" : fmt::format("{}/// {}\n", indent, comment);
}

/// What the runtime's messages show before the function's arguments.
std::string labelOf(const AdapterFunction &function) {
  std::string name = portAndName(function.port, wordText(function.name));
  return function.kind == AdapterFunction::Kind::Set ? "@set(" + name + "=" : name;
}

} // namespace

std::string cText(llvm::StringRef text) {
  constexpr size_t LongestLiteralOfC99 = 4095;
  auto escaped = [](unsigned char byte) { return fmt::format("\\{:03o}", byte); };
  std::string result;
  if (text.size() > LongestLiteralOfC99) {
    for (char byte : text)
      result += "'" + escaped(byte) + "',";
    return "(const char[]){" + result + "0}";
  }
  for (char byte : cppString(text))
    result += llvm::isASCII(byte) ? std::string(1, byte) : escaped(byte);
  return result;
}

CInterface::CInterface(const Model &model)
    : AdapterApi(model, languageC()), prefix(identifierOf(model.name) + "Model_") {
  // C has one scope for all of these.
  for (const AdapterFunction &function : functions)
    globals.declareOne(function.identifier);
  for (AdapterFunction &output : outputs)
    output.identifier = declareGlobal("emit_" + output.identifier);
  for (const std::string &name : observableStates(model))
    if (stateNumbers.try_emplace(name, states.size()).second) {
      states.push_back(name);
      stateIdentifiers.push_back(declareGlobal("State_" + identifierOf(name)));
    }
  for (llvm::StringRef text : model.strings)
    if (stringNumbers.try_emplace(upToNull(text), strings.size()).second)
      strings.push_back(upToNull(text).str());

  // The runtime takes type 0 for none.
  addType(BoolType);
  for (const AdapterFunction &function : llvm::concat<AdapterFunction>(functions, outputs)) {
    NumberedFunction entry{FixedFunctions + numbered.size()};
    for (const Field &parameter : function.parameters)
      entry.types.push_back(parameter.type);
    if (function.result)
      entry.types.push_back(function.result);
    for (TypeId id : entry.types)
      addType(id);
    numbered[function.key()] = std::move(entry);
  }
}

std::string CInterface::declareGlobal(const std::string &wanted) {
  return globals.declare(wanted, "", [](llvm::StringRef name) { return name.str(); }).front();
}

void CInterface::addType(TypeId id) {
  if (typeNumbers.contains(id))
    return;
  const Type &type = model[id];
  if (type.element)
    addType(type.element);
  else
    for (const Field &field : type.fields)
      addType(field.type);
  if (type.name.empty() && type.element) {
    auto [same, isNew] = structures.try_emplace(nameOfStructure(id), id);
    typeNames[id] = isNew ? declareGlobal(same->first().str()) : typeNames.at(same->second);
    if (!isNew) {
      typeNumbers[id] = typeNumbers.at(same->second);
      return;
    }
  }
  for (const std::string &name : type.enumerators)
    enumerators[id].push_back(declareGlobal(typeText(id) + "_" + identifierOf(name)));
  typeNumbers[id] = types.size();
  types.push_back(id);
}

/// Such as `List8_uint32` or `Set_1_to_3`. It says all that the layout and the tables depend on.
std::string CInterface::nameOfStructure(TypeId id) const {
  const Type &type = model[id], &element = model[type.element];
  auto bound = [](int64_t n) { return fmt::format("{}{}", n < 0 ? "minus" : "", std::abs(n)); };
  std::string item = typeText(type.element);
  if (!typeNames.contains(type.element) && element.kind == TypeKind::String)
    item = "string";
  else if (!typeNames.contains(type.element) && element.kind != TypeKind::Bool)
    item = type.kind == TypeKind::Set ? bound(element.low) + "_to_" + bound(element.high)
                                      : llvm::StringRef(item).drop_back(2).str();
  if (type.kind == TypeKind::Set)
    return "Set_" + item;
  return fmt::format("{}{}_{}", type.isList() ? "List" : "Array", maxItemsOf(model, type), item);
}

size_t CInterface::stateNumber(llvm::StringRef name) const { return stateNumbers.at(name); }

size_t CInterface::stringNumber(llvm::StringRef text) const {
  return stringNumbers.at(upToNull(text));
}

std::string CInterface::declaration(TypeId id, llvm::StringRef name) const {
  std::string type = typeText(id, prefix);
  return type + (type.back() == '*' ? "" : " ") + name.str();
}

std::string CInterface::heading(const AdapterFunction &function,
                                llvm::ArrayRef<std::string> parameterNames) const {
  std::vector<std::string> parameters;
  for (auto [field, name] : llvm::zip(function.parameters, parameterNames))
    parameters.push_back(isPassedByPointer(model[field.type])
                             ? "const " + declaration(field.type, "*" + name)
                             : declaration(field.type, name));
  return fmt::format("void {}{}({})", prefix, function.identifier,
                     parameters.empty() ? "void" : llvm::join(parameters, ", "));
}

std::string CInterface::typeDefinition(TypeId id) const {
  const Type &type = model[id];
  std::string comment, body;
  if (type.kind == TypeKind::Enum) {
    for (const std::string &name : enumerators.at(id))
      body += fmt::format("  {}{},\n", prefix, name);
    body = "enum {\n" + body + "}";
  } else if (type.kind == TypeKind::Opaque) {
    body = prefix + "Opaque";
  } else if (type.kind == TypeKind::Set) {
    const Type &element = model[type.element];
    comment = element.low == 0 ? "Bit i stands for the value i."
                               : fmt::format("Bit i stands for the value {} + i.", element.low);
    body = element.size() <= 32 ? "uint32_t" : "uint64_t";
  } else if (type.element) {
    uint64_t count = maxItemsOf(model, type);
    body = fmt::format("struct {{\n{}  {};\n}}", type.isList() ? "  size_t size;\n" : "",
                       declaration(type.element, fmt::format("items[{}]", count)));
  } else if (type.kind == TypeKind::Record) {
    for (auto [field, name] : llvm::zip(type.fields, fieldNames(type.fields)))
      body += fmt::format("  {};\n", declaration(field.type, name));
    body = fmt::format("struct {{\n{}}}", body.empty() ? "  char unused;\n" : body);
  } else {
    body = structureText(id);
  }
  return fmt::format("\n{}typedef {} {};\n", commentLine(comment), body, typeText(id, prefix));
}

std::string CInterface::recorder(const AdapterFunction &output) const {
  std::vector<std::string> names = numberedNames(output.parameters.size()), addresses;
  for (auto [field, name] : llvm::zip(output.parameters, names))
    addresses.push_back((isPassedByPointer(model[field.type]) ? "" : "&") + name);
  return fmt::format(
      "{} {{ record({}, {}); }}\n\n", heading(output, names), numbered.at(output.key()).number,
      names.empty() ? "NULL" : fmt::format("(const void *[]){{{}}}", fmt::join(addresses, ", ")));
}

std::string CInterface::invocation(const AdapterFunction &function) const {
  if (function.result)
    return fmt::format("    {0};\n    if ({1}observers.{2} && {1}observers.{2}(&value))\n"
                       "      record(function, (const void *[]){{&value}});\n",
                       declaration(function.result, "value"), prefix, function.identifier);
  std::string code;
  std::vector<std::string> arguments = numberedNames(function.parameters.size());
  for (auto [field, name] : llvm::zip(function.parameters, arguments)) {
    code += fmt::format("    {};\n    take(&code, {}, &{});\n", declaration(field.type, name),
                        typeNumbers.at(field.type), name);
    name.insert(0, isPassedByPointer(model[field.type]) ? "&" : "");
  }
  return fmt::format("{}    {}{}({});\n", code, prefix, function.identifier,
                     fmt::join(arguments, ", "));
}

void CInterface::addDeclarations(Fillings &text) const {
  for (TypeId id : types)
    if (typeNames.contains(id))
      text["TYPES"] += typeDefinition(id);
  for (auto [name, identifier] : llvm::zip(states, stateIdentifiers))
    text["STATES"] +=
        fmt::format("  {}{},{}\n", prefix, identifier,
                    identifier == "State_" + name ? "" : " // " + commentText(quote(name)));
  if (states.empty())
    text["STATES"] = fmt::format("  {}_none\n", prefix);
  for (const AdapterFunction &output : outputs) {
    text["OUTPUTS"] +=
        commentLine(output.comment) + heading(output, fieldNames(output.parameters)) + ";\n";
    text["RECORDERS"] += recorder(output);
  }
  for (const AdapterFunction &function : functions) {
    if (function.kind == AdapterFunction::Kind::NeverIssued)
      text["ASKERS"] += fmt::format("{}observers.{}, ", prefix, function.identifier);
    else
      text["CASES"] += fmt::format("  case {}: {{\n{}    break;\n  }}\n",
                                   numbered.at(function.key()).number, invocation(function));
    if (function.result) {
      text["OBSERVERS"] += fmt::format("{}  bool (*{})({});\n", commentLine(function.comment, "  "),
                                       function.identifier, declaration(function.result, "*value"));
      continue;
    }
    std::vector<std::string> names = fieldNames(function.parameters);
    std::string uses;
    for (const std::string &name : names)
      uses += fmt::format("  (void){};\n", name);
    text["ACTIONS"] += commentLine(function.comment) + heading(function, names) + ";\n";
    text["STUBS"] += fmt::format("\n{} {{\n{}  {}fail(\"the adapter lacks {}\");\n}}\n",
                                 heading(function, names), uses, prefix, function.identifier);
  }
}

void CInterface::addTables(Fillings &text) const {
  size_t members = 0;
  auto addMember = [&](llvm::StringRef name, TypeId type = {}, llvm::StringRef offset = "0") {
    text["MEMBER_ROWS"] +=
        fmt::format("    {{{}, {}, {}}},\n", cText(name), type ? typeNumbers.at(type) : 0, offset);
    ++members;
  };
  for (TypeId id : types) {
    const Type &type = model[id];
    std::string name = typeText(id, prefix);
    auto offsetOf = [&](llvm::StringRef field) {
      return fmt::format("offsetof({}, {})", name, field);
    };
    size_t first = members;
    uint64_t items = 0;
    llvm::StringRef kind;
    if (type.kind == TypeKind::Bool) {
      kind = "Boolean";
      addMember("false");
      addMember("true");
    } else if (type.kind == TypeKind::Enum) {
      kind = "Enumeration";
      for (const std::string &each : type.enumerators)
        addMember(wordText(each));
    } else if (type.kind == TypeKind::String) {
      kind = "String";
      for (const std::string &each : strings)
        addMember(each);
    } else if (type.kind == TypeKind::Opaque) {
      kind = "Opaque";
    } else if (type.kind == TypeKind::Set) {
      kind = "Set";
      addMember("", type.element);
    } else if (type.element) {
      kind = type.isList() ? "List" : "Array";
      items = maxItemsOf(model, type);
      addMember("", type.element, offsetOf("items"));
    } else if (type.kind == TypeKind::Record) {
      kind = "Record";
      for (auto [field, member] : llvm::zip(type.fields, fieldNames(type.fields)))
        addMember(wordText(field.name) + ": ", field.type, offsetOf(member));
    } else {
      kind = structureText(id) == language.uint32 ? "Unsigned" : "Signed";
    }
    text["TYPE_ROWS"] += fmt::format("    {{{}, sizeof({}), {}, {}, {}}},\n", kind, name, first,
                                     items ? items : members - first, type.low);
  }

  std::string &rows = text["FUNCTION_ROWS"];
  rows = "    {\"(reset)\", 0, 0, 0},\n    {\"@step\", 0, 0, 0},\n    {\"@wait(\", 0, 0, 2},\n";
  for (const AdapterFunction &function : llvm::concat<const AdapterFunction>(functions, outputs)) {
    const std::vector<TypeId> &own = numbered.at(function.key()).types;
    rows += fmt::format("    {{{}, {}, {}, {}}},\n", cText(labelOf(function)),
                        llvm::lower_bound(signature.ports, function.port) - signature.ports.begin(),
                        members, own.size());
    for (TypeId id : own)
      addMember("", id);
  }
  for (const std::string &name : states)
    text["STATE_NAMES"] += fmt::format("    {},\n", cText(wordText(name)));
  text["STATE_NAMES"] += "    NULL";
  text["FIRST_SETTER"] = std::to_string(FixedFunctions + signature.inputs.size());
  text["SIZES"] = fmt::format("enum {{ PortCount = {}, StateCount = {} }};\n",
                              signature.ports.size(), states.size());
}

Fillings CInterface::fillings() const {
  Fillings text = AdapterApi::fillings();
  text["PREFIX"] = prefix;
  for (const char *list :
       {"TYPES", "OUTPUTS", "RECORDERS", "CASES", "OBSERVERS", "ACTIONS", "STUBS"})
    text[list] = "";
  addDeclarations(text);
  addTables(text);
  return text;
}

} // namespace ambit
