#include "Run/Logs/LogReader.h"

#include "Observe/Stimulus.h"
#include "Run/Protocol.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"

#include <cmath>

namespace ambit {

std::nullopt_t LogLines::refuse(std::string why) {
  error = std::move(why);
  return std::nullopt;
}

std::optional<LogEntry> LogLines::next() {
  for (text = {}; text.trim().empty();) {
    stream.getline(buffer.data(), std::ssize(buffer));
    if (stream.gcount() == 0)
      return stream.bad() ? refuse("the log cannot be read") : std::nullopt;
    ++number;
    text = llvm::StringRef(buffer.data(), stream.gcount() - stream.good()).rtrim('\r');
    text.consume_front("\xEF\xBB\xBF");
    if (stream.fail())
      return refuse(fmt::format("this line is longer than the limit of {} bytes", MaxLineBytes));
  }
  if (!llvm::json::isUTF8(text) || text.contains('\0'))
    return refuse("this line is not UTF-8 text; save the log as UTF-8");
  return parse();
}

std::optional<LogEntry> LogLines::parse() {
  std::optional<llvm::json::Value> document = parseJson(text);
  llvm::json::Object *object = document ? document->getAsObject() : nullptr;
  if (!object)
    return refuse(text.contains('\r') ? "lines must end with LF or CRLF, and not with CR alone"
                                      : "expected one JSON object on each line");
  static const std::vector<std::string> keys = {"time_ms", "input", "output", "set", "reset"};
  for (llvm::StringRef key : llvm::make_first_range(*object))
    for (llvm::StringRef known : keys)
      if (key != known && (key.equals_insensitive(known) || key.rtrim('s') == known))
        return refuse(fmt::format(R"(unknown key "{}"; did you mean "{}"?)", key, known));

  std::optional<double> time = object->getNumber("time_ms");
  if (!time || *time < 0 || *time > MaxBound)
    return refuse(R"(expected "time_ms", with a number that is not negative)");
  LogEntry entry{std::llround(*time), object->getBoolean("reset").value_or(false)};
  if (entry.time < lastTime && !entry.isReset)
    return refuse(fmt::format("time goes back from {} ms to {} ms", lastTime, entry.time));
  lastTime = entry.time;

  for (auto [key, messages] :
       {std::pair("input", &entry.step.input), {"output", &entry.step.output}})
    if (llvm::json::Value *listed = object->get(key); listed && !listed->getAsNull()) {
      std::optional<Messages> read = messagesOfProgram(*listed);
      if (!read)
        return refuse(fmt::format(R"("{}" must be a list of {{"name": ..., "args": [...]}})", key));
      *messages = std::move(*read);
    }
  if (const llvm::json::Value *settings = object->get("set"); settings && !settings->getAsNull()) {
    std::optional<std::vector<NamedValue>> read = settingsFromJson(*settings);
    if (!read)
      return refuse(R"("set" must be an object that gives sensors their values)");
    entry.step.set = std::move(*read);
  }
  return entry;
}

const LogEvent *LogReader::at(uint64_t position) {
  auto isAtReset = [&] { return !events.empty() && events.back().kind == LogEvent::Kind::Reset; };
  while (position - first >= events.size() && !hasEnded && !isAtReset())
    readLine();
  return position - first < events.size() ? &events[position - first] : nullptr;
}

void LogReader::dropBefore(uint64_t position) {
  for (; first < position; ++first)
    events.pop_front();
}

void LogReader::readLine() {
  std::optional<LogEntry> entry = lines.next();
  hasEnded = !entry;
  if (!entry && lines.error.empty())
    return;
  LogEvent line{LogEvent::Kind::Bad,
                entry ? entry->time : 0,
                lines.number,
                std::make_shared<std::string>(lines.text),
                {},
                {},
                lines.error};
  size_t before = events.size();
  if (std::optional<Vocabulary::Misfit> misfit = entry ? add(*entry, line) : std::nullopt) {
    line.error = misfit->message;
    events.resize(before);
    hasEnded = true;
  }
  if (hasEnded)
    events.push_back(std::move(line));
}

std::optional<Vocabulary::Misfit> LogReader::add(const LogEntry &entry, const LogEvent &line) {
  using enum LogEvent::Kind;
  auto begin = [&](LogEvent::Kind kind) -> LogEvent & {
    events.push_back(line);
    events.back().kind = kind;
    return events.back();
  };
  const TestStep &step = entry.step;
  if (step.set.empty() && step.input.empty() && step.output.empty())
    begin(entry.isReset ? Reset : Time);
  else if (entry.isReset)
    return Vocabulary::Misfit{"a reset needs a line of its own"};

  for (const NamedValue &setting : step.set)
    if (auto misfit = vocabulary.encodeSensor(
            setting, (&setting == &step.set.front() ? begin(Set) : events.back()).facts))
      return misfit;
  Messages inputs = opaque.withReferences(EventKind::Input, step.input);
  bool areSimultaneous = allowsSimultaneousInputs(vocabulary.model);
  if (areSimultaneous && !inputs.empty())
    if (auto misfit = vocabulary.encodeInputs(inputs, begin(Input).facts))
      return misfit;
  for (const Message &input :
       llvm::ArrayRef(inputs).take_front(areSimultaneous ? 0 : inputs.size()))
    if (auto misfit = vocabulary.encodeInput(input, begin(Input).facts))
      return misfit;
  for (const Message &output : step.output) {
    LogEvent &event = begin(Output);
    event.output = output;
    event.facts = vocabulary.encodeOutputs(opaque.withReferences(EventKind::Output, {output}))
                      .value_or(FactList());
  }
  return std::nullopt;
}

} // namespace ambit
