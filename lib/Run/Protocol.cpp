#include "Run/Protocol.h"

#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"

#include <llvm/ADT/SmallString.h>

namespace ambit {
namespace {

namespace json = llvm::json;

std::string requestLine(llvm::ArrayRef<std::string> conditions,
                        llvm::function_ref<void(json::OStream &)> members) {
  llvm::SmallString<256> line;
  llvm::raw_svector_ostream out(line);
  json::OStream json(out);
  json.object([&] {
    members(json);
    if (!conditions.empty())
      json.attribute("given", json::Array(conditions));
  });
  line += '\n';
  return std::string(line);
}

/// In a suite, null stands for any value. A program cannot claim that.
void spellOutNulls(std::vector<Value> &values) {
  for (Value &value : values) {
    if (value.kind == Value::Kind::Unchecked)
      value = {Value::Kind::Text, 0, "null"};
    spellOutNulls(value.items);
  }
}

/// No model has such a value, but an argument that is unchecked may.
void spellOutFractions(json::Value &value) {
  if (json::Array *items = value.getAsArray())
    llvm::for_each(*items, spellOutFractions);
  else if (json::Object *fields = value.getAsObject())
    llvm::for_each(llvm::make_second_range(*fields), spellOutFractions);
  else if (std::optional<double> number = value.getAsNumber(); number && !value.getAsInteger())
    value = fmt::format("{}", *number);
}

} // namespace

std::string_view symptomName(Symptom symptom) {
  switch (symptom) {
  case Symptom::WrongOutput: return "wrong-output";
  case Symptom::EarlyOutput: return "early-output";
  case Symptom::WrongState: return "wrong-state";
  case Symptom::Error: return "error";
  case Symptom::Timeout: return "timeout";
  case Symptom::Crash: return "crash";
  case Symptom::Closed: return "closed";
  case Symptom::Flood: return "flood";
  case Symptom::BadReply: return "bad-reply";
  }
  return {};
}

std::string request::reset(llvm::ArrayRef<std::string> conditions) {
  return requestLine(conditions, [](json::OStream &json) {
    json.attribute("reset", true);
    json.attribute("version", 1);
  });
}

std::string request::input(const Messages &inputs, const std::vector<NamedValue> &sensors,
                           llvm::ArrayRef<std::string> conditions, bool reacts) {
  return requestLine(conditions, [&](json::OStream &json) {
    json.attributeBegin("input");
    writeJson(json, inputs);
    json.attributeEnd();
    if (!sensors.empty()) {
      json.attributeBegin("set");
      writeJson(json, sensors);
      json.attributeEnd();
    }
    if (reacts && inputs.empty())
      json.attribute("step", true);
  });
}

std::string request::wait(int64_t milliseconds) {
  return fmt::format("{{\"wait_ms\":{}}}\n", milliseconds);
}

std::string excerpt(llvm::StringRef text) {
  constexpr size_t MaxShown = 80;
  return quote(json::fixUTF8(text.take_front(MaxShown))) + (text.size() > MaxShown ? "..." : "");
}

std::optional<Messages> messagesOfProgram(json::Value &listed) {
  spellOutFractions(listed);
  std::optional<Messages> messages = messagesFromJson(listed);
  if (messages)
    for (Message &message : *messages)
      spellOutNulls(message.args);
  return messages;
}

Answer parseReply(llvm::StringRef line) {
  auto bad = [&](llvm::StringRef what) {
    return Answer::brokenOff(Symptom::BadReply, fmt::format("{}: {}", what, excerpt(line)));
  };
  line.consume_front("\xEF\xBB\xBF");
  std::optional<json::Value> document = parseJson(line);
  if (!document)
    return bad("the program printed something that is not JSON");
  json::Object *reply = document->getAsObject();
  if (const json::Value *error = reply ? reply->get("error") : nullptr;
      error && !error->getAsNull())
    return Answer::brokenOff(Symptom::Error, fmt::format("the program reported an error: {}",
                                                         error->getAsString().value_or(line)));
  json::Value *listed = reply ? reply->get("output") : nullptr;
  if (!listed)
    return bad(R"(the reply has neither "output" nor "error")");
  std::optional<Messages> outputs = messagesOfProgram(*listed);
  if (!outputs)
    return bad(R"("output" must be a list of {"name": ..., "args": [...]})");
  Answer answer;
  json::Path::Root root;
  if (const json::Value *states = reply->get("states");
      states && !json::fromJSON(*states, answer.states, root))
    return bad(R"("states" must be a list of names)");
  answer.outputs = std::move(*outputs);
  return answer;
}

} // namespace ambit
