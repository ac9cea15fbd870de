// A suite as one TTCN-3 module, with a test port for Eclipse Titan.
#include "Emit/Bindings/Exchanges.h"
#include "Emit/Templates.h"
#include "Emit/Ttcn3/Ttcn3Interface.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

/// A longer suite is written as data. As code, each step costs the C++ compiler milliseconds.
constexpr uint64_t MaxStepsAsCode = 300;
constexpr size_t StepsPerLine = 500;

std::string anyOf(llvm::ArrayRef<std::string> templates) {
  return templates.size() == 1 ? templates.front()
                               : fmt::format("({})", fmt::join(templates, ", "));
}

/// Hears and judges a reply in which no value is opaque.
std::string expectation(const TestExchange &exchange, const Ttcn3Interface &interface) {
  const Alternatives &others = exchange.alternatives;
  std::vector<std::string> passing = {interface.reply(exchange.outputs)}, allowed;
  for (const Messages &reply : others.continuations)
    passing.push_back(interface.reply(reply));
  allowed.reserve(others.replies.size());
  for (const Messages &reply : others.replies)
    allowed.push_back(interface.reply(reply));
  if (others.anything)
    allowed = {"?"};
  return fmt::format(
      "{}{}, {}{});",
      exchange.waitMs ? fmt::format("f_wait({}, {}, ", *exchange.waitMs, exchange.quietMs)
                      : "f_expect(",
      exchange.outputs.size(), anyOf(passing), allowed.empty() ? "" : ", " + anyOf(allowed));
}

/// A template cannot bind a reference, so each reply is a condition.
std::string expectationWithReferences(const TestExchange &exchange,
                                      const Ttcn3Interface &interface) {
  auto isAmong = [&](llvm::ArrayRef<Messages> replies) {
    std::vector<std::string> conditions;
    for (const Messages &reply : replies) {
      conditions.push_back(fmt::format("f_matches({})", interface.reply(reply)));
      for (const std::string &reference : interface.references(reply))
        conditions.back() += " and " + reference;
    }
    return conditions.empty() ? "false" : llvm::join(conditions, " or ");
  };
  const Alternatives &others = exchange.alternatives;
  std::vector<Messages> passing = {exchange.outputs};
  llvm::append_range(passing, others.continuations);
  return fmt::format("{}; if ({}) {{ f_keep(); }} else {{ f_end({}, {}); }}",
                     exchange.waitMs
                         ? fmt::format("f_pass({}, {}, {}, {})", *exchange.waitMs, exchange.quietMs,
                                       exchange.outputs.size(), others.anything ? "inconc" : "fail")
                         : fmt::format("f_listen({})", exchange.outputs.size()),
                     isAmong(passing), others.anything ? "true" : isAmong(others.replies),
                     interface.reply(exchange.outputs));
}

/// The lines are in the order of a Reply, which is sorted by port.
std::string citation(const TestExchange &exchange, const Ttcn3Interface &interface) {
  std::multimap<std::string, unsigned> lines;
  for (auto [output, line] : llvm::zip(exchange.outputs, exchange.outputLines))
    lines.emplace(output.port, line);
  return fmt::format("f_cite({}, {{ {} }});", interface.reply(exchange.outputs),
                     fmt::join(llvm::to_vector(llvm::make_second_range(lines)), ", "));
}

std::vector<std::string> statementsOf(const TestExchange &exchange,
                                      const Ttcn3Interface &interface) {
  std::vector<std::string> statements;
  statements.reserve(exchange.conditions.size());
  if (!exchange.outputLines.empty())
    statements.push_back(citation(exchange, interface));
  for (const std::string &condition : exchange.conditions)
    statements.push_back(interface.establish(condition));
  for (const NamedValue &sensor : exchange.settings)
    statements.push_back(interface.set(sensor));
  if (exchange.isReset)
    statements.push_back(Ttcn3Interface::command("reset"));
  for (const Message &input : exchange.inputs)
    statements.push_back(interface.send(input));
  if (exchange.callsStep)
    statements.push_back(Ttcn3Interface::command("step"));
  auto refers = [&](const Messages &reply) { return !interface.references(reply).empty(); };
  bool hasReferences = refers(exchange.outputs) ||
                       llvm::any_of(exchange.alternatives.replies, refers) ||
                       llvm::any_of(exchange.alternatives.continuations, refers);
  statements.push_back(hasReferences ? expectationWithReferences(exchange, interface)
                                     : expectation(exchange, interface));
  return statements;
}

std::string stepsAsCode(const Test &test, const Ttcn3Interface &interface) {
  std::string code;
  for (const TestExchange &exchange : exchangesOf(test, interface.signature))
    code += fmt::format("\n  f_step({}, {});\n  {}\n", exchange.number, exchange.line,
                        fmt::join(statementsOf(exchange, interface), "\n  "));
  return code;
}

/// The distinct steps of a suite, and tests as lists of them.
class StepKinds {
public:
  std::string stepsAsData(const Test &test, const Ttcn3Interface &interface) {
    std::vector<std::string> lines;
    for (auto [position, exchange] : llvm::enumerate(exchangesOf(test, interface.signature))) {
      std::string code = llvm::join(statementsOf(exchange, interface), " ");
      auto [kind, isNew] = numbers.try_emplace(code, numbers.size());
      if (isNew)
        cases += fmt::format("    case ({}) {{ {} }}\n", kind->second, code);
      if (position % StepsPerLine == 0)
        lines.emplace_back();
      lines.back() += fmt::format("{}:{}:{} ", exchange.number, exchange.line, kind->second);
    }
    return fmt::format("  f_play(\"{}\");\n", fmt::join(lines, "\");\n  f_play(\""));
  }

  std::string player() const {
    return cases.empty() ? "" : fillTemplate(templates::Player_ttcn, {{"KINDS", cases}});
  }

private:
  llvm::StringMap<size_t> numbers;
  std::string cases;
};

void addTestCases(Fillings &fillings, const Suite &suite, const Ttcn3Interface &interface) {
  StepKinds kinds;
  bool asData = suite.stepCount() > MaxStepsAsCode;
  std::string tests, executes;
  for (auto [test, name] : llvm::zip(suite.tests, interface.testNames(suite))) {
    tests += fmt::format("\n// {}\n", quote(test.title));
    if (!test.requirements.empty())
      tests += fmt::format("// Requirements: {}\n", quote(llvm::join(test.requirements, ", ")));
    tests +=
        fmt::format("testcase {}() runs on Tester {{\n  f_begin();\n{}}}\n", name,
                    asData ? kinds.stepsAsData(test, interface) : stepsAsCode(test, interface));
    executes += fmt::format("  execute({}());\n", name);
  }
  fillings["TESTS"] = kinds.player() + tests;
  fillings["EXECUTES"] = executes;
}

/// Tools expect a module to have its file's name.
std::string moduleNameAt(const Model &model, const SuitePlace &place) {
  return companionFolder(place.path) ? llvm::sys::path::stem(place.path).str()
                                     : identifierOf(model.name) + "Tests";
}

/// The header and the source of the test port, if the suite goes to a file.
std::vector<std::string> portFiles(llvm::StringRef portType, const SuitePlace &place) {
  std::optional<std::string> folder = companionFolder(place.path);
  if (!folder)
    return {};
  if (place.adapterPath.empty())
    return {pathIn(*folder, portType + ".hh"), pathIn(*folder, portType + ".cc")};
  return {pathIn(llvm::sys::path::parent_path(place.adapterPath), portType + ".hh"),
          place.adapterPath};
}

} // namespace

std::vector<std::string> companionsOfTtcn3(const Model &model, const SuitePlace &place) {
  return portFiles(Ttcn3Interface(model, moduleNameAt(model, place)).fillings()["PORT_TYPE"],
                   place);
}

void writeSuiteTtcn3(llvm::raw_ostream &out, const SuiteJob &job) {
  Ttcn3Interface interface(job.model, moduleNameAt(job.model, job.place));
  Fillings fillings = interface.fillings();
  for (auto [path, text] : llvm::zip(portFiles(fillings["PORT_TYPE"], job.place),
                                     std::array{templates::Port_hh, templates::Port_cc}))
    writeSkeleton(job.diags, path, fillTemplate(text, fillings));
  fillings["SUMMARY"] = summaryComment(job.suite);
  fillings["FILE"] = ttcn3String(job.suite.modelFile);
  fillings["REFERENCES"] =
      fillings["OPAQUE"].empty() ? "" : fillTemplate(templates::References_ttcn, fillings);
  addTestCases(fillings, job.suite, interface);
  out << fillTemplate(templates::Suite_ttcn, fillings);
}

} // namespace ambit
