#include "Suite/SuiteJson.h"
#include "Support/JsonOutline.h"

#include <llvm/ADT/DenseMap.h>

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

static bool fromJSON(const json::Value &source, std::vector<NamedValue> &settings,
                     json::Path path) {
  std::map<std::string, Value> byName;
  if (!fromJSON(source, byName, path))
    return false;
  for (auto &[name, value] : byName)
    settings.push_back({name, std::move(value)});
  return true;
}

/// Replay does not look at these, so one that is malformed is left out. They serve to say what an
/// update has changed.
static void readExtras(const json::Value &source, const std::string &prefix, TestStep &step) {
  json::Path::Root ignored;
  auto read = [&](const char *key, auto &target) {
    if (const json::Value *value = source.getAsObject()->get(prefix + key);
        value && !fromJSON(*value, target, ignored))
      target = {};
  };
  read("variables", step.variables);
  read("also_allowed", step.alternatives.replies);
  read("quiet_ms", step.quietMs);
}

static bool fromJSON(const json::Value &source, TestStep &step, json::Path path) {
  json::ObjectMapper object(source, path);
  if (!(object && object.mapOptional("input", step.input) && object.map("wait_ms", step.waitMs) &&
        object.mapOptional("set", step.set) &&
        object.mapOptional("precondition", step.precondition) &&
        object.mapOptional("output", step.output) && object.mapOptional("states", step.states) &&
        object.mapOptional("ignored", step.ignored) && object.mapOptional("choice", step.choice) &&
        object.mapOptional("branches", step.branches) && object.mapOptional("picks", step.picks)))
    return false;
  if (step.waitMs.value_or(0) < 0) {
    path.field("wait_ms").report("expected a time that is not negative");
    return false;
  }
  step.expectsOutput = source.getAsObject()->get("output") != nullptr;
  readExtras(source, "", step);
  return true;
}

static bool fromJSON(const json::Value &source, Test &test, json::Path path) {
  json::ObjectMapper object(source, path);
  test.start.expectsOutput = object && source.getAsObject()->get("initial_output");
  if (object)
    readExtras(source, "initial_", test.start);
  // An empty object stands in for each step; see SuiteOutline.
  std::vector<std::map<std::string, bool>> steps;
  return object && object.mapOptional("id", test.id) && object.mapOptional("title", test.title) &&
         object.mapOptional("initial", test.start.states) &&
         object.mapOptional("initial_output", test.start.output) &&
         object.mapOptional("initial_choice", test.start.choice) &&
         object.mapOptional("initial_branches", test.start.branches) &&
         object.mapOptional("initial_picks", test.start.picks) && object.map("steps", steps);
}

namespace {

/// Where the tests and their steps are. The steps are cut out, and parsed one by one.
struct SuiteOutline {
  struct TestPlace {
    Location location;
    std::vector<Location> steps;
  };
  std::vector<TestPlace> tests;
  /// Of the test that has not yet ended.
  std::vector<Location> steps;

  /// Says whether the value is a step.
  bool note(const Sources &sources, JsonPath path, Location value) {
    if (path.size() < 2 || path[0].key != "tests" || !path[1].key.empty() ||
        sources.text(value).front() == '"')
      return false;
    if (path.size() == 2)
      tests.push_back({{value.file, value.offset, 1}, std::exchange(steps, {})});
    bool isStep = path.size() == 4 && path[2].key == "steps";
    if (isStep)
      steps.push_back(value);
    return isStep;
  }
};

bool readSteps(Diagnostics &diags, const SuiteOutline &outline, Suite &suite) {
  // A long suite takes the same steps again and again.
  llvm::DenseMap<llvm::StringRef, const TestStep *> known;
  for (auto [test, place] : llvm::zip(suite.tests, outline.tests)) {
    test.start.location = test.location = place.location;
    test.steps.reserve(place.steps.size());
    for (Location location : place.steps) {
      llvm::StringRef text = diags.sources.text(location);
      const TestStep *&same = known[text];
      TestStep &step = same ? test.steps.emplace_back(*same) : test.steps.emplace_back();
      step.location = {location.file, location.offset, 1};
      if (std::exchange(same, &step))
        continue;
      std::optional<json::Value> value = parseJsonPart(diags, location);
      if (!value)
        return false;
      if (json::Path::Root root("step"); !fromJSON(*value, step, root)) {
        diags.report(diag::BadSuite, step.location, "{}", llvm::toString(root.getError()));
        return false;
      }
    }
  }
  return true;
}

} // namespace

std::optional<std::vector<NamedValue>> settingsFromJson(const json::Value &source) {
  std::vector<NamedValue> settings;
  json::Path::Root root;
  return fromJSON(source, settings, root) ? std::optional(std::move(settings)) : std::nullopt;
}

std::optional<Messages> messagesFromJson(const json::Value &source) {
  Messages messages;
  json::Path::Root root;
  return fromJSON(source, messages, root) ? std::optional(std::move(messages)) : std::nullopt;
}

std::optional<Suite> parseSuiteJson(Diagnostics &diags, FileId file) {
  SuiteOutline outline;
  std::optional<json::Value> document =
      parseJsonOutline(diags, file, [&](JsonPath path, Location value) {
        return outline.note(diags.sources, path, value);
      });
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
  std::erase(features, OpaqueValuesFeature);
  if (!features.empty())
    return refuse(
        fmt::format("the suite requires '{}', which this release does not know", features.front()));
  if (!object.mapOptional("model", suite.model) || !object.map("tests", suite.tests))
    return refuse(llvm::toString(root.getError()));
  if (const json::Object *summary = top->getObject("summary"))
    suite.summary.lowerBound = summary->getNumber("lower_bound");
  if (suite.tests.size() != outline.tests.size())
    return refuse(R"("tests" must be there once)");
  return readSteps(diags, outline, suite) ? std::optional(std::move(suite)) : std::nullopt;
}

} // namespace ambit
