#include "Run/Connection.h"

#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"

#include <thread>

namespace ambit {
namespace {

namespace json = llvm::json;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr size_t MaxOutputsInStep = 10'000;
constexpr size_t MaxKnownReplies = 1024;

std::string requestLine(llvm::ArrayRef<std::string> conditions,
                        llvm::function_ref<void(json::OStream &)> members) {
  std::string line;
  llvm::raw_string_ostream out(line);
  json::OStream json(out);
  json.object([&] {
    members(json);
    if (!conditions.empty())
      json.attribute("given", json::Array(conditions));
  });
  return line + '\n';
}

std::string excerpt(llvm::StringRef text) {
  constexpr size_t MaxShown = 80;
  llvm::StringRef shown = text.take_front(MaxShown);
  return quote(json::isUTF8(shown) ? shown.str() : json::fixUTF8(shown)) +
         (text.size() > MaxShown ? "..." : "");
}

Answer brokenOff(Symptom symptom, std::string problem) {
  return {.symptom = symptom, .problem = std::move(problem)};
}

/// In a suite, null stands for any value. A program cannot claim that.
void spellOutNulls(std::vector<Value> &values) {
  for (Value &value : values) {
    if (value.kind == Value::Kind::Unchecked)
      value = {Value::Kind::Text, 0, "null"};
    spellOutNulls(value.items);
  }
}

Answer parseReply(llvm::StringRef line, const Vocabulary &vocabulary) {
  auto bad = [&](llvm::StringRef what) {
    return brokenOff(Symptom::BadReply, fmt::format("{}: {}", what, excerpt(line)));
  };
  line.consume_front("\xEF\xBB\xBF");
  Diagnostics unheard;
  std::optional<json::Value> document = parseJson(unheard, unheard.sources.add("", line.str()));
  if (!document)
    return bad("the program printed something that is not JSON");
  const json::Object *reply = document->getAsObject();
  if (const json::Value *error = reply ? reply->get("error") : nullptr;
      error && !error->getAsNull())
    return brokenOff(Symptom::Error, fmt::format("the program reported an error: {}",
                                                 error->getAsString().value_or(line)));
  const json::Value *listed = reply ? reply->get("output") : nullptr;
  if (!listed)
    return bad(R"(the reply has neither "output" nor "error")");
  std::optional<Messages> outputs = messagesFromJson(*listed);
  if (!outputs)
    return bad(R"("output" must be a list of {"name": ..., "args": [...]}, with whole numbers)");
  Answer answer;
  json::Path::Root root;
  if (const json::Value *states = reply->get("states");
      states && !json::fromJSON(*states, answer.states, root))
    return bad(R"("states" must be a list of names)");
  for (Message &output : *outputs) {
    spellOutNulls(output.args);
    answer.outputs.push_back(vocabulary.normalise(output));
  }
  return answer;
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

Connection::Connection(ConnectionOptions given, const Vocabulary &vocabulary, const Budget &budget,
                       Diagnostics &diags)
    : options(std::move(given)), vocabulary(vocabulary), diags(diags),
      process(options.command, budget, options.isVerbose) {}

void Connection::ask(llvm::StringRef request, Answer &answer, int64_t waitMs) {
  if (!answer.isWhole())
    return;
  if (!process.isRunning() && !cannotStart)
    if (std::error_code error = process.start()) {
      diags.report(diag::CannotStart, {}, "cannot start '{}': {}", options.command.front(),
                   error.message());
      cannotStart = true;
    }
  if (cannotStart) {
    answer.isCancelled = true;
    return;
  }

  if (options.isVerbose)
    llvm::errs() << "> " << request;
  Milliseconds patience(options.timeoutSeconds * 1000 + (options.toleranceMs ? waitMs : 0));
  Process::Event event = process.exchange(
      request, Process::Clock::now() + duration_cast<Process::Clock::duration>(patience));
  if (options.isVerbose && event == Process::Event::Line)
    llvm::errs() << "< " << process.line() << '\n';
  if (options.toleranceMs) {
    Process::Clock::time_point before = std::exchange(lastReply, Process::Clock::now());
    programTime += std::max<double>(waitMs, Milliseconds(lastReply - before).count());
  } else {
    programTime += waitMs;
  }

  Answer failed = describe(event);
  if (const Answer &reply = failed.isWhole() ? interpret(process.line()) : failed; !reply.isWhole())
    answer = reply;
  else if (!process.surplus().empty())
    answer = brokenOff(Symptom::Flood, "the program went on after its reply, with " +
                                           excerpt(process.surplus().split('\n').first));
  else if (answer.outputs.size() + reply.outputs.size() > MaxOutputsInStep)
    answer =
        brokenOff(Symptom::Flood,
                  fmt::format("the program gave more than {} outputs in a step", MaxOutputsInStep));
  else {
    llvm::append_range(answer.outputs, reply.outputs);
    if (reply.states)
      answer.states = reply.states;
  }
  if (answer.symptom == Symptom::Timeout && waitMs > 0 && !options.toleranceMs)
    answer.problem += "; if its waits take real time, give --time-tolerance";
  if (answer.isCancelled || answer.symptom >= Symptom::Timeout)
    process.stop(/*isGentle=*/false);
}

const Answer &Connection::interpret(llvm::StringRef line) {
  if (auto found = known.find(line); found != known.end())
    return found->second;
  constexpr size_t LongReply = 4096;
  if (known.size() == MaxKnownReplies || line.size() > LongReply)
    known.clear();
  return known[line] = parseReply(line, vocabulary);
}

Answer Connection::describe(Process::Event event) const {
  auto broken = [&](Symptom symptom, const std::string &what) {
    llvm::StringRef partial = process.surplus();
    return brokenOff(symptom, fmt::format("the program {}{}{}", what,
                                          partial.empty() ? "" : "; its unfinished line is ",
                                          partial.empty() ? "" : excerpt(partial)));
  };
  switch (event) {
  case Process::Event::Line: break;
  case Process::Event::Cancelled: return {.isCancelled = true};
  case Process::Event::Timeout:
    return broken(Symptom::Timeout,
                  fmt::format("gave no reply within {} s", options.timeoutSeconds));
  case Process::Event::Ended: return broken(Symptom::Crash, process.ending());
  case Process::Event::ClosedInput: return broken(Symptom::Closed, "closed its standard input");
  case Process::Event::ClosedOutput: return broken(Symptom::Closed, "closed its standard output");
  case Process::Event::LongLine:
    return broken(Symptom::Flood, "wrote more than 1 MiB without finishing a reply");
  }
  return {};
}

void Connection::settle(Answer &answer) {
  if (options.settleMs == 0)
    return;
  Milliseconds length(options.settleMs);
  Milliseconds pause = std::clamp(length / 10, Milliseconds(1), Milliseconds(20));
  for (auto end = Process::Clock::now() + length; answer.isWhole();) {
    std::this_thread::sleep_for(std::min<Milliseconds>(pause, end - Process::Clock::now()));
    bool isLast = Process::Clock::now() >= end;
    ask(request::input({}), answer);
    if (isLast)
      break;
  }
}

} // namespace ambit
