#include "Suite/SuiteJson.h"
#include "Support/Json.h"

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

static bool fromJSON(const json::Value &source, TestStep &step, json::Path path) {
  json::ObjectMapper object(source, path);
  std::map<std::string, Value> settings;
  if (!(object && object.mapOptional("input", step.input) && object.map("wait_ms", step.waitMs) &&
        object.mapOptional("set", settings) &&
        object.mapOptional("precondition", step.precondition) &&
        object.mapOptional("output", step.output) && object.mapOptional("states", step.states)))
    return false;
  if (step.waitMs.value_or(0) < 0) {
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
  // An empty object stands in for each step; see SuiteOutline.
  std::vector<std::map<std::string, bool>> steps;
  return object && object.mapOptional("id", test.id) && object.mapOptional("title", test.title) &&
         object.mapOptional("initial", test.start.states) &&
         object.mapOptional("initial_output", test.start.output) && object.map("steps", steps);
}

namespace {

/// Where the tests and their steps are. LLVM's values carry no positions and take kilobytes for
/// each object, so the steps are cut out and parsed one by one.
struct SuiteOutline {
  struct TestPlace {
    Location location;
    std::vector<Location> steps;
  };
  std::vector<TestPlace> tests;
  /// The document with `{}` for each step.
  std::string rest;
};

/// Absent if the brackets do not balance, or nest too deeply for any suite.
std::optional<SuiteOutline> outlineOf(std::string_view text, FileId file) {
  constexpr size_t MaxDepth = 256;
  struct Level {
    std::string_view key;
    uint32_t start;
  };
  std::vector<Level> levels;
  SuiteOutline outline;
  std::string_view lastString;
  size_t copied = 0;
  auto isInTests = [&] { return levels[1].key == "tests" && text[levels[1].start] == '['; };
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      uint32_t start = ++at;
      for (; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
      lastString = text.substr(start, at - start);
    } else if (text[at] == '[' || text[at] == '{') {
      if (levels.size() == MaxDepth)
        return std::nullopt;
      if (levels.size() == 2 && isInTests())
        outline.tests.push_back({{file, at, 1}});
      levels.push_back({lastString, at});
    } else if (text[at] == ']' || text[at] == '}') {
      if (levels.empty())
        return std::nullopt;
      uint32_t start = levels.back().start;
      levels.pop_back();
      if (levels.size() == 4 && isInTests() && levels[3].key == "steps") {
        outline.tests.back().steps.push_back({file, start, at + 1 - start});
        outline.rest.append(text.substr(copied, start - copied)).append("{}");
        copied = at + 1;
      }
    }
  }
  outline.rest += text.substr(copied);
  return levels.empty() ? std::optional(std::move(outline)) : std::nullopt;
}

/// Parses a part of the file. If it is malformed, so is the whole, which tells where.
std::optional<json::Value> parsePart(Diagnostics &diags, FileId file, llvm::StringRef part) {
  if (std::optional<json::Value> value = llvm::expectedToOptional(json::parse(part)))
    return value;
  parseJson(diags, file);
  return std::nullopt;
}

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
      std::optional<json::Value> value = parsePart(diags, location.file, text);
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

std::optional<Messages> messagesFromJson(const json::Value &source) {
  Messages messages;
  json::Path::Root root;
  return fromJSON(source, messages, root) ? std::optional(messages) : std::nullopt;
}

std::optional<Suite> parseSuiteJson(Diagnostics &diags, FileId file) {
  std::optional<SuiteOutline> outline = outlineOf(diags.sources.text(file), file);
  std::optional<json::Value> document =
      outline ? parsePart(diags, file, outline->rest) : parseJson(diags, file);
  if (!document || !outline)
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
  if (suite.tests.size() != outline->tests.size())
    return refuse(R"("tests" must be there once)");
  return readSteps(diags, *outline, suite) ? std::optional(std::move(suite)) : std::nullopt;
}

} // namespace ambit
