#include "Emit/Bindings/JsonData.h"

#include "Emit/Bindings/Exchanges.h"
#include "Suite/SuiteJson.h"

#include <llvm/Support/FormatVariadic.h>

namespace ambit {
namespace {

/// These characters occur only within strings.
std::string forRawString(llvm::StringRef json) {
  std::string text;
  text.reserve(json.size());
  for (char c : json)
    if (c == '\'' || c == '`' || c == '$')
      text += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      text += c;
  return text;
}

void writeExchange(llvm::json::OStream &json, const TestExchange &exchange) {
  auto plain = [&](llvm::StringRef key, const auto &items) {
    if (!items.empty())
      json.attribute(key, llvm::json::Array(items));
  };
  auto values = [&](llvm::StringRef key, const auto &items) {
    if (items.empty())
      return;
    json.attributeBegin(key);
    writeJson(json, items);
    json.attributeEnd();
  };
  auto replies = [&](llvm::StringRef key, const std::vector<Messages> &items) {
    if (!items.empty())
      json.attributeArray(key, [&] {
        for (const Messages &reply : items)
          writeJson(json, reply);
      });
  };
  auto flag = [&](llvm::StringRef key, bool isSet) {
    if (isSet)
      json.attribute(key, true);
  };
  json.attribute("number", exchange.number);
  json.attribute("line", exchange.line);
  plain("given", exchange.conditions);
  values("set", exchange.settings.vec());
  flag("reset", exchange.isReset);
  values("input", exchange.inputs.vec());
  flag("step", exchange.callsStep);
  if (exchange.waitMs) {
    json.attribute("wait_ms", *exchange.waitMs);
    json.attribute("quiet_ms", exchange.quietMs);
  }
  values("output", exchange.outputs);
  plain("states", exchange.states);
  values("variables", exchange.variables.vec());
  plain("output_lines", exchange.outputLines);
  plain("state_lines", exchange.stateLines);
  replies("also_allowed", exchange.alternatives.replies);
  replies("may_continue", exchange.alternatives.continuations);
  plain("other_states", exchange.alternatives.states);
  flag("anything_allowed", exchange.alternatives.anything);
}

} // namespace

llvm::json::Value jsonShape(const Model &model, TypeId id) {
  using llvm::json::Object;
  const Type &type = model[id];
  auto collection = [&](llvm::StringRef kind) {
    return Object{{"kind", kind}, {"element", jsonShape(model, type.element)}};
  };
  switch (type.kind) {
  case TypeKind::Bool: return Object{{"kind", "bool"}};
  case TypeKind::Module:
  case TypeKind::Int: return Object{{"kind", "int"}, {"low", type.low}};
  case TypeKind::String: return Object{{"kind", "string"}};
  case TypeKind::Enum: return Object{{"kind", "enum"}, {"names", type.enumerators}};
  case TypeKind::Opaque: return Object{{"kind", "opaque"}, {"name", type.name}};
  case TypeKind::Set: return collection("set");
  case TypeKind::Array: return collection("array");
  case TypeKind::Record: break;
  }
  if (type.isList())
    return collection("list");
  llvm::json::Array fields;
  for (const Field &field : type.fields)
    fields.push_back({field.name, jsonShape(model, field.type)});
  return Object{{"kind", "record"}, {"fields", std::move(fields)}};
}

std::string jsonString(llvm::StringRef text) {
  return llvm::formatv("{0}", llvm::json::Value(text));
}

std::string jsonOfInterface(const AdapterApi &api) {
  std::vector<std::string> rows;
  for (const AdapterFunction &function :
       llvm::concat<const AdapterFunction>(api.functions, api.outputs)) {
    llvm::json::Array shapes;
    for (const Field &parameter : function.parameters)
      shapes.push_back(jsonShape(api.model, parameter.type));
    if (function.result)
      shapes.push_back(jsonShape(api.model, function.result));
    llvm::json::Value row = llvm::json::Object{{"identifier", function.identifier},
                                               {"name", function.name},
                                               {"port", function.port},
                                               {"shapes", std::move(shapes)}};
    rows.push_back(llvm::formatv("  {0}: {1}", jsonString(function.key()), row));
  }
  return forRawString(
      fmt::format("{{\"synchronous\": {}, \"timed\": {}, \"stepped\": {}, \"has_outputs\": {}, "
                  "\"functions\": {{\n{}\n}}}}",
                  api.signature.isSynchronous, api.signature.hasTime, api.signature.hasSteps,
                  !api.outputs.empty(), fmt::join(rows, ",\n")));
}

std::string jsonLinesOfTests(const Suite &suite, const Signature &signature) {
  std::string lines;
  llvm::raw_string_ostream out(lines);
  auto addLine = [&](llvm::function_ref<void(llvm::json::OStream &)> members) {
    llvm::json::OStream json(out);
    json.object([&] { members(json); });
    out << '\n';
  };
  for (const Test &test : suite.tests) {
    addLine([&](llvm::json::OStream &json) {
      json.attribute("id", test.id);
      json.attribute("title", test.title);
      json.attribute("requirements", test.requirements);
      json.attribute("file", llvm::json::fixUTF8(suite.modelFile));
    });
    for (const TestExchange &exchange : exchangesOf(test, signature))
      addLine([&](llvm::json::OStream &json) { writeExchange(json, exchange); });
  }
  return forRawString(lines);
}

} // namespace ambit
