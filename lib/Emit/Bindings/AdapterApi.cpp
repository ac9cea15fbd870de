#include "Emit/Bindings/AdapterApi.h"

#include "IR/Names.h"
#include "Support/Text.h"

namespace ambit {
namespace {

using FunctionKind = AdapterFunction::Kind;

bool isEventFunction(FunctionKind kind) {
  return kind == FunctionKind::Input || kind == FunctionKind::Output;
}

llvm::StringRef verbOf(FunctionKind kind) {
  switch (kind) {
  case FunctionKind::Input: return "input";
  case FunctionKind::Set: return "set";
  case FunctionKind::Given: return "given";
  case FunctionKind::Get: return "get";
  case FunctionKind::NeverIssued: return "neverIssued";
  case FunctionKind::Output: return "output";
  }
  return {};
}

std::string purposeOf(const AdapterFunction &function) {
  std::string name = portAndName(function.port, function.name);
  switch (function.kind) {
  case FunctionKind::Input:
  case FunctionKind::Output: return function.identifier == name ? "" : quote(name);
  case FunctionKind::Set:
    return fmt::format("The sensor {} has this value from now on.", quote(name));
  case FunctionKind::Given:
    return fmt::format("Makes {} hold for the next input, or reset.", quote(name));
  case FunctionKind::NeverIssued:
    return "A value that the implementation never issues, if the made-up one will not do.";
  case FunctionKind::Get: break;
  }
  return "";
}

} // namespace

std::string AdapterFunction::keyOf(Kind kind, llvm::StringRef name, const std::string &port) {
  return portAndName(port, fmt::format("{} {}", verbOf(kind), name));
}

AdapterApi::AdapterApi(const Model &model, const Language &language)
    : model(model), signature(model), language(language),
      globals({language.keywords, language.templateWords,
               signature.opaqueTypes.empty() ? "" : language.opaqueWords}) {
  std::vector<std::string> names = globals.declare(typeNamesOf(model, signature.allTypes),
                                                   language.typeWords, language.spellType);
  for (auto [id, name] : llvm::zip(signature.allTypes, names))
    typeNames[id] = name;

  for (EventId id : signature.outputs)
    outputs.push_back({FunctionKind::Output, model[id].name, model[id].port, model[id].parameters});
  for (EventId id : signature.inputs)
    functions.push_back(
        {FunctionKind::Input, model[id].name, model[id].port, model[id].parameters});
  for (VariableId id : signature.sensors)
    functions.push_back({FunctionKind::Set, model[id].name, "", {{"value", model[id].type}}});
  for (EventId id : signature.conditions)
    functions.push_back({FunctionKind::Given, model[id].name});
  for (const auto &[name, id] : signature.variables)
    functions.push_back({.kind = FunctionKind::Get, .name = name, .result = model[id].type});
  for (TypeId id : signature.opaqueTypes)
    functions.push_back({.kind = FunctionKind::NeverIssued, .name = model[id].name, .result = id});
  nameFunctions(outputs);
  nameFunctions(functions);
}

void AdapterApi::nameFunctions(llvm::MutableArrayRef<AdapterFunction> list) const {
  std::vector<std::string> names;
  for (const AdapterFunction &function : list)
    names.push_back(isEventFunction(function.kind)
                        ? portAndName(function.port, function.name)
                        : prefixedIdentifier(verbOf(function.kind), function.name));
  for (auto [function, identifier] :
       llvm::zip(list, globals.inner().declare(names, "", language.spellMember))) {
    function.identifier = identifier;
    function.comment = commentText(purposeOf(function));
  }
}

std::string AdapterApi::typeText(TypeId id, llvm::StringRef scope) const {
  auto named = typeNames.find(id);
  return named == typeNames.end() ? structureText(id, scope) : scope.str() + named->second;
}

std::string AdapterApi::structureText(TypeId id, llvm::StringRef scope) const {
  const Type &type = model[id];
  auto collection = [&](std::string_view form, uint64_t count) {
    return fmt::format(fmt::runtime(form), typeText(type.element, scope), count);
  };
  switch (type.kind) {
  case TypeKind::Bool: return std::string(language.boolean);
  case TypeKind::Module:
  case TypeKind::Int:
    return std::string(llvm::isInt<32>(type.low) && llvm::isInt<32>(type.high) ? language.int32
                       : type.low >= 0 && llvm::isUInt<32>(type.high)          ? language.uint32
                                                                               : language.int64);
  case TypeKind::String: return std::string(language.string);
  case TypeKind::Set: return collection(language.set, model[type.element].size());
  case TypeKind::Array: return collection(language.array, model[type.index].size());
  case TypeKind::Enum:
  case TypeKind::Opaque:
  case TypeKind::Record: break;
  }
  return type.isList() ? collection(language.list, type.capacity) : scope.str() + typeNames.at(id);
}

std::vector<std::string> AdapterApi::fieldNames(llvm::ArrayRef<Field> fields) const {
  return globals.inner().declare(namesOf(fields), language.fieldWords, language.spellMember);
}

Fillings AdapterApi::fillings() const {
  auto section = [](bool isThere) { return isThere ? "yes" : ""; };
  return {{"MODEL", commentText(quote(model.name))},
          {"HAS_OUTPUTS", outputs.empty() ? "false" : "true"},
          {"TIME", section(signature.hasTime)},
          {"OPAQUE", section(!signature.opaqueTypes.empty())},
          {"OPTIONAL_STEP", section(signature.isStepOptional)},
          {"STEP", !signature.hasSteps || signature.isStepOptional ? ""
                   : signature.isSynchronous
                       ? "Reacts to the inputs since the last step, which are simultaneous."
                       : "Reacts to the sensors, without an input."}};
}

} // namespace ambit
