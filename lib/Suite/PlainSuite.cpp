#include "Suite/PlainSuite.h"

#include "IR/Model.h"
#include "IR/Names.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// After an error every method returns at once, and the caller checks `failed`.
class InputReader {
public:
  InputReader(Diagnostics &diags, Location text)
      : diags(diags), file(text.file), rest(diags.sources.text(text)) {}

  bool atEnd() { return failed || (skipSpace(), rest.empty()); }

  /// Up to a semicolon or the end.
  Test test(bool mayBeNamed) {
    skipSpace();
    Test result{.start = {.expectsOutput = false}, .location = here()};
    if (llvm::StringRef before = rest; mayBeNamed && startsWord()) {
      result.id = word();
      if (!accept(":")) {
        result.id.clear();
        rest = before;
      }
    }
    std::vector<NamedValue> settings;
    while (!atEnd() && !accept(";")) {
      if (accept(","))
        continue;
      Location start = here();
      if (accept("@set")) {
        expect("(");
        list(")", [&] { settings.push_back(setting()); });
        continue;
      }
      TestStep &next = result.steps.emplace_back(step());
      next.set = std::exchange(settings, {});
      next.location = {file, start.offset, here().offset - start.offset};
    }
    return result;
  }

  bool failed = false;

private:
  TestStep step() {
    TestStep result{.expectsOutput = false};
    if (accept("@wait")) {
      result.waitsForDeadline = !rest.consume_front("(");
      result.waitMs = result.waitsForDeadline ? 0 : duration();
      if (!result.waitsForDeadline)
        expect(")");
      return result;
    }
    // Older files have a silent move as an empty name.
    if (accept("@step") || accept(R"("")"))
      return result;
    if (rest.starts_with("@"))
      fail("@wait, @set or @step");
    do {
      bool isOutput = accept("!");
      result.expectsOutput |= isOutput;
      result.passive |= isOutput;
      if (!isOutput)
        accept("?");
      Message &message =
          (isOutput ? result.output : result.input).emplace_back(Message{eventName()});
      if (rest.consume_front("("))
        list(")", [&] { message.args.push_back(value(0)); });
    } while (accept("+"));
    return result;
  }

  NamedValue setting() {
    std::string name = eventName();
    expect("=");
    return {name, value(0)};
  }

  int64_t duration() {
    skipSpace();
    int64_t amount = 0;
    if (rest.starts_with("-") || rest.consumeInteger(10, amount))
      fail("a duration such as 100ms");
    skipSpace();
    llvm::StringRef unit = rest.take_while(llvm::isAlpha);
    const TimeUnit *known = findNamed(TimeUnits, unit.empty() ? "ms" : unit);
    if (!known)
      fail("the unit ms, s, min or h");
    else if (llvm::MulOverflow(amount, known->milliseconds, amount))
      fail("a shorter duration");
    rest = rest.substr(unit.size());
    return amount;
  }

  Value value(unsigned depth) {
    Value result{Value::Kind::List};
    if (depth > MaxNesting) {
      fail(fmt::format("a value nested at most {} deep", MaxNesting));
    } else if (accept("[")) {
      list("]", [&] { result.items.push_back(value(depth + 1)); });
    } else if (accept("{")) {
      result.kind = Value::Kind::Record;
      list("}", [&] {
        result.fields.push_back(word());
        expect(":");
        result.items.push_back(value(depth + 1));
      });
    } else {
      bool isQuoted = rest.starts_with("\"");
      std::string text = word();
      if (!isQuoted && (text == "true" || text == "false"))
        return {Value::Kind::Bool, text == "true"};
      if (!isQuoted && !llvm::StringRef(text).getAsInteger(10, result.number))
        return {Value::Kind::Number, result.number};
      // It keeps its spelling, since it may be an enumerator or a string all the same.
      if (!isQuoted && llvm::StringRef(text).ltrim('-').starts_with_insensitive("0x") &&
          !llvm::StringRef(text).getAsInteger(0, result.number))
        return {Value::Kind::Number, result.number, text};
      return {Value::Kind::Text, 0, text};
    }
    return result;
  }

  void list(llvm::StringRef close, llvm::function_ref<void()> item) {
    if (accept(close))
      return;
    do
      item();
    while (accept(","));
    expect(close);
  }

  static bool isWordCharacter(char c) {
    return !llvm::isSpace(c) && !llvm::StringRef("()[]{},;:+=#@!?\"").contains(c);
  }
  bool startsWord() const {
    return !rest.empty() && (rest.front() == '"' || isWordCharacter(rest.front()));
  }

  std::string word() {
    skipSpace();
    if (!startsWord())
      fail("a name or a value");
    if (rest.consume_front("\""))
      return quoted();
    llvm::StringRef text = rest.take_while(isWordCharacter);
    rest = rest.substr(text.size());
    // A port, and a name that needs quotes.
    return text.str() + (text.ends_with(".") && rest.consume_front("\"") ? quoted() : "");
  }

  /// A port may have indices, as in `AB[1].N[2].ack`.
  std::string eventName() {
    std::string name = word();
    while (rest.starts_with("[") && rest.contains(']')) {
      size_t end = rest.find(']') + 1;
      name += rest.take_front(end);
      rest = rest.drop_front(end);
      if (!rest.empty() && isWordCharacter(rest.front()))
        name += word();
    }
    return name;
  }

  std::string quoted() {
    std::string text;
    while (!rest.empty() && rest.front() != '"') {
      bool escaped = rest.size() > 1 && rest.consume_front("\\");
      char c = rest.front();
      rest = rest.drop_front();
      if (uint8_t byte = 0;
          escaped && c == 'x' && !rest.take_front(2).getAsInteger(16, byte) && byte < 0x80) {
        c = static_cast<char>(byte);
        rest = rest.substr(2);
      } else if (escaped) {
        c = c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
      }
      text += c;
    }
    expect("\"");
    return text;
  }

  void skipSpace() {
    for (rest = rest.ltrim(); rest.starts_with("#"); rest = rest.ltrim())
      rest = rest.drop_until([](char c) { return c == '\n'; });
  }
  bool accept(llvm::StringRef token) {
    llvm::StringRef before = rest;
    skipSpace();
    if (!failed && rest.consume_front(token))
      return true;
    if (token == "+")
      rest = before;
    return false;
  }
  void expect(llvm::StringRef token) {
    if (!accept(token))
      fail(fmt::format("'{}'", token));
  }
  void fail(llvm::StringRef expected) {
    if (!std::exchange(failed, true))
      diags.report(diag::Syntax, here(), "expected {}", expected);
    rest = rest.substr(rest.size());
  }
  Location here() const { return diags.sources.locate(file, rest.take_front()); }

  Diagnostics &diags;
  FileId file;
  llvm::StringRef rest;
};

} // namespace

std::optional<Test> parseInputs(Diagnostics &diags, Location text) {
  InputReader reader(diags, text);
  Test test = reader.test(/*mayBeNamed=*/false);
  while (!reader.atEnd())
    llvm::append_range(test.steps, reader.test(/*mayBeNamed=*/false).steps);
  return reader.failed ? std::nullopt : std::optional(test);
}

std::optional<Suite> parsePlainSuite(Diagnostics &diags, FileId file) {
  Suite suite;
  bool failed = false;
  for (llvm::StringRef line : llvm::split(diags.sources.text(file), '\n'))
    for (llvm::StringRef part : llvm::split(line, '\r')) {
      if (part.empty())
        continue;
      InputReader reader(diags, diags.sources.locate(file, part));
      while (!reader.atEnd())
        if (Test test = reader.test(/*mayBeNamed=*/true); !test.steps.empty() || !test.id.empty())
          suite.tests.push_back(std::move(test));
      failed |= reader.failed;
    }
  return failed ? std::nullopt : std::optional(std::move(suite));
}

void writePlainSuite(llvm::raw_ostream &out, const Suite &suite) {
  for (const Test &test : suite.tests) {
    out << wordText(test.id) << ':';
    test.forEachStep([&](const TestStep &step) { out << ' ' << stimulusText(step); });
    out << '\n';
  }
}

} // namespace ambit
