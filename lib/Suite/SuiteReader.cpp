#include "Suite/PlainSuite.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/JsonPositions.h"

namespace ambit {

namespace json = llvm::json;

// LLVM's fromJSON finds these by argument-dependent lookup, and tracks the path to an error.

static bool fromJSON(const json::Value &source, Value &value, json::Path path) {
  if (auto truth = source.getAsBoolean()) {
    value = {Value::Kind::Bool, *truth};
  } else if (auto number = source.getAsInteger()) {
    value = {Value::Kind::Number, *number};
  } else if (auto text = source.getAsString()) {
    value = {Value::Kind::Text, 0, text->str()};
  } else if (source.getAsArray()) {
    value.kind = Value::Kind::List;
    return fromJSON(source, value.items, path);
  } else if (source.getAsObject()) {
    std::map<std::string, Value> fields;
    if (!fromJSON(source, fields, path))
      return false;
    value.kind = Value::Kind::Record;
    for (auto &[name, field] : fields) {
      value.fields.push_back(name);
      value.items.push_back(std::move(field));
    }
  } else if (!source.getAsNull()) {
    path.report("expected a whole number");
    return false;
  }
  return true;
}

static bool fromJSON(const json::Value &source, Message &message, json::Path path) {
  json::ObjectMapper object(source, path);
  return object && object.map("name", message.name) && object.mapOptional("port", message.port) &&
         object.mapOptional("args", message.args);
}

static bool fromJSON(const json::Value &source, TestStep &step, json::Path path) {
  json::ObjectMapper object(source, path);
  std::map<std::string, Value> settings;
  if (!(object && object.mapOptional("input", step.input) && object.map("wait_ms", step.waitMs) &&
        object.mapOptional("set", settings) &&
        object.mapOptional("precondition", step.precondition) &&
        object.mapOptional("output", step.output) && object.mapOptional("states", step.states)))
    return false;
  if (step.waitMs < 0 && step.waitMs) {
    path.field("wait_ms").report("expected a time that is not negative");
    return false;
  }
  step.expectsOutput = source.getAsObject()->get("output") != nullptr;
  for (auto &[name, value] : settings)
    step.set.push_back({name, std::move(value)});
  return true;
}

static bool fromJSON(const json::Value &source, Test &test, json::Path path) {
  json::ObjectMapper object(source, path);
  test.start.expectsOutput = object && source.getAsObject()->get("initial_output");
  return object && object.mapOptional("id", test.id) && object.mapOptional("title", test.title) &&
         object.mapOptional("initial", test.start.states) &&
         object.mapOptional("initial_output", test.start.output) && object.map("steps", test.steps);
}

namespace {

void locateTests(const Sources &sources, FileId file, Suite &suite) {
  forEachJsonValue(sources, file, [&](llvm::ArrayRef<JsonStep> path, Location at) {
    if (path.size() < 2 || path[0].key != "tests" || path[1].index >= suite.tests.size())
      return;
    Test &test = suite.tests[path[1].index];
    if (path.size() == 2)
      test.start.location = test.location = at;
    if (path.size() == 4 && path[2].key == "steps" && path[3].index < test.steps.size())
      test.steps[path[3].index].location = at;
  });
}

} // namespace

std::optional<Messages> messagesFromJson(const json::Value &source) {
  Messages messages;
  json::Path::Root root;
  return fromJSON(source, messages, root) ? std::optional(messages) : std::nullopt;
}

std::optional<Suite> parseSuiteJson(Diagnostics &diags, FileId file) {
  std::optional<json::Value> document = parseJson(diags, file);
  if (!document)
    return std::nullopt;
  auto refuse = [&](const std::string &why) {
    diags.report(diag::BadSuite, {file, 0, 1}, "{}", why);
    return std::nullopt;
  };
  const json::Object *top = document->getAsObject();
  if (!top || top->getString("format") != "ambit-suite")
    return refuse(R"(this is not a suite: it lacks "format": "ambit-suite")");
  if (top->getInteger("version") != 1)
    return refuse(R"(this release reads suites with "version": 1)");

  Suite suite;
  std::vector<std::string> features;
  json::Path::Root root("suite");
  json::ObjectMapper object(*document, root);
  if (!object.mapOptional("requires", features))
    return refuse(llvm::toString(root.getError()));
  if (!features.empty())
    return refuse(
        fmt::format("the suite requires '{}', which this release does not know", features.front()));
  if (!object.mapOptional("model", suite.model) || !object.map("tests", suite.tests))
    return refuse(llvm::toString(root.getError()));
  locateTests(diags.sources, file, suite);
  return suite;
}

std::optional<Suite> parseSuite(Diagnostics &diags, FileId file) {
  llvm::StringRef text = llvm::StringRef(diags.sources.text(file)).ltrim();
  // No input starts with a bracket.
  bool isJson = text.starts_with("{") || text.starts_with("[") ||
                llvm::StringRef(diags.sources.name(file)).ends_with_insensitive(".json");
  return isJson ? parseSuiteJson(diags, file) : parsePlainSuite(diags, file);
}

} // namespace ambit
