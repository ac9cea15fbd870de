#include "Suite/SuiteJson.h"

#include "Support/Json.h"

namespace ambit {
namespace {

using ambit::writeJson;
using llvm::json::OStream;

void writeJson(OStream &json, const std::string &text) { json.value(llvm::StringRef(text)); }
void writeJson(OStream &json, int64_t number) { json.value(number); }

template <typename Item>
void writeJson(OStream &json, const std::vector<Item> &items) {
  json.array([&] {
    for (const Item &item : items) {
      writeJson(json, item);
    }
  });
}

template <typename Items>
void member(OStream &json, llvm::StringRef key, const Items &items) {
  json.attributeBegin(key);
  writeJson(json, items);
  json.attributeEnd();
}

template <typename Items>
void memberIfAny(OStream &json, llvm::StringRef key, const Items &items) {
  if (!items.empty())
    member(json, key, items);
}

/// Keeps a step on one line, so that a long suite stays readable and diffs well.
void onOneLine(OStream &json, llvm::function_ref<void(OStream &)> write) {
  json.rawValue([&](llvm::raw_ostream &out) {
    OStream compact(out);
    write(compact);
  });
}

void writeExtras(OStream &json, const TestStep &step, llvm::StringRef prefix) {
  auto addIfAny = [&](llvm::StringRef key, const auto &items) {
    if (!items.empty())
      member(json, (prefix + key).str(), items);
  };
  addIfAny("variables", step.variables);
  addIfAny("also_allowed", step.alternatives.replies);
  addIfAny("may_continue", step.alternatives.continuations);
  addIfAny("other_states", step.alternatives.states);
  if (step.alternatives.anything)
    json.attribute((prefix + "anything_allowed").str(), true);
  if (step.choice != 0)
    json.attribute((prefix + "choice").str(), step.choice);
  addIfAny("branches", step.branches);
  addIfAny("picks", step.picks);
}

void writeStep(OStream &json, const TestStep &step, bool withLines) {
  json.object([&] {
    memberIfAny(json, "precondition", step.precondition);
    memberIfAny(json, "set", step.set);
    member(json, "input", step.input);
    if (step.waitMs) {
      json.attribute("wait_ms", *step.waitMs);
      json.attribute("quiet_ms", step.quietMs);
    }
    member(json, "output", step.output);
    member(json, "states", step.states);
    writeExtras(json, step, "");
    if (step.ignored)
      json.attribute("ignored", true);
    if (!withLines)
      return;
    json.attribute("line", step.line);
    memberIfAny(json, "output_lines", step.outputLines);
    memberIfAny(json, "state_lines", step.stateLines);
  });
}

void writeTest(OStream &json, const Test &test, bool withLines) {
  json.object([&] {
    member(json, "id", test.id);
    member(json, "title", test.title);
    memberIfAny(json, "requirements", test.requirements);
    member(json, "initial", test.start.states);
    member(json, "initial_output", test.start.output);
    writeExtras(json, test.start, "initial_");
    json.attributeArray("steps", [&] {
      test.forEachStep([&](const TestStep &step) {
        onOneLine(json, [&](OStream &line) { writeStep(line, step, withLines); });
      });
    });
  });
}

bool isOpaque(const Value &value) {
  return value.kind == Value::Kind::Opaque || llvm::any_of(value.items, isOpaque);
}

bool hasOpaqueValues(const Test &test) {
  bool hasAny = false;
  auto inspect = [&](const TestStep &step) {
    for (const Message &message : llvm::concat<const Message>(step.input, step.output))
      hasAny |= llvm::any_of(message.args, isOpaque);
  };
  inspect(test.start);
  test.forEachStep(inspect);
  return hasAny;
}

void writeSummary(OStream &json, const Suite &suite) {
  const Summary &summary = suite.summary;
  json.attribute("tests", suite.tests.size());
  json.attribute("steps", suite.stepCount());
  writeTallyMembers(json, summary.total());
  json.attribute("reset_cost", summary.resetCost);
  json.attribute("cost", suite.cost());
  if (summary.lowerBound)
    json.attribute("lower_bound", *summary.lowerBound);
  json.attribute("optimal", suite.isMinimal());
  if (summary.couldMergeWaits)
    json.attribute("unmerged_waits", true);
  json.attribute("complete", summary.limits.empty());
  memberIfAny(json, "limits", summary.limits);
  if (summary.cutOff != 0)
    json.attribute("cut_off", summary.cutOff);
  json.attributeArray("criteria", [&] {
    for (const Summary::Stage &stage : summary.stages)
      json.object([&] {
        member(json, "criterion", stage.criterion);
        writeTallyMembers(json, stage.tally);
        json.attribute("tests", stage.tests);
        json.attribute("steps", stage.steps);
      });
  });
  writeUncovered(json, summary, suite.storesLines);
}

} // namespace

void writeJson(OStream &json, const Value &value) {
  switch (value.kind) {
  case Value::Kind::Unchecked: return json.value(nullptr);
  case Value::Kind::Bool: return json.value(value.number != 0);
  case Value::Kind::Number: return json.value(value.number);
  case Value::Kind::Text: return writeJson(json, value.text);
  case Value::Kind::List: return writeJson<Value>(json, value.items);
  case Value::Kind::Opaque: return json.object([&] { json.attribute("ref", value.number); });
  case Value::Kind::Record:
    return json.object([&] {
      for (auto [field, item] : llvm::zip(value.fields, value.items))
        member(json, field, item);
    });
  }
}

void writeJson(OStream &json, const Messages &messages) {
  json.array([&] {
    for (const Message &message : messages)
      json.object([&] {
        member(json, "name", message.name);
        memberIfAny(json, "port", message.port);
        member(json, "args", message.args);
      });
  });
}

void writeJson(OStream &json, const std::vector<NamedValue> &values) {
  json.object([&] {
    for (const NamedValue &each : values)
      member(json, each.name, each.value);
  });
}

void writeTallyMembers(OStream &json, const Tally &tally) {
  json.attribute("requirements", tally.requirements);
  json.attribute("covered", tally.covered);
  json.attribute("missed", tally.missed());
  json.attribute("infeasible", tally.infeasible);
  json.attribute("unknown", tally.unknown);
}

void writeUncovered(OStream &json, const Summary &summary, bool withLines) {
  json.attributeArray("uncovered", [&] {
    for (const Summary::Uncovered &each : summary.uncovered)
      json.object([&] {
        member(json, "criterion", each.criterion);
        member(json, "requirement", each.requirement);
        member(json, "status", each.status);
        if (withLines)
          json.attribute("line", each.line);
        if (!each.reason.empty())
          member(json, "reason", each.reason);
      });
  });
}

void writeSuiteJson(llvm::raw_ostream &out, const Suite &suite) {
  writeDocument(out, "ambit-suite", [&](OStream &json) {
    json.attributeArray("requires", [&] {
      if (suite.mayHaveOpaqueValues && llvm::any_of(suite.tests, hasOpaqueValues))
        json.value(OpaqueValuesFeature);
    });
    member(json, "model", suite.model);
    json.attributeObject("summary", [&] { writeSummary(json, suite); });
    json.attributeArray("tests", [&] {
      for (const Test &test : suite.tests)
        writeTest(json, test, suite.storesLines);
    });
  });
}

} // namespace ambit
