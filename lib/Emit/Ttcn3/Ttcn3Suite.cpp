// A suite as one TTCN-3 module, with a test port for Eclipse Titan.
#include "Emit/Templates.h"
#include "Emit/Ttcn3/Ttcn3Interface.h"
#include "Suite/TestTurn.h"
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

/// The arguments of f_expect.
std::string expectation(const TestTurn &turn, const Ttcn3Interface &interface) {
  const Alternatives &others = turn.last->alternatives;
  std::vector<std::string> passing = {interface.reply(turn.expected)}, allowed;
  for (const Messages &reply : others.continuations)
    passing.push_back(interface.reply(reply));
  allowed.reserve(others.replies.size());
  for (const Messages &reply : others.replies)
    allowed.push_back(interface.reply(reply));
  if (others.anything)
    allowed = {"?"};
  return fmt::format("{}, {}{}", turn.expected.size(), anyOf(passing),
                     allowed.empty() ? "" : ", " + anyOf(allowed));
}

/// The lines are in the order of a Reply, which is sorted by port.
std::string citation(const TestTurn &turn, const Ttcn3Interface &interface) {
  std::multimap<std::string, unsigned> lines;
  for (auto [output, line] : llvm::zip(turn.expected, turn.expectedLines))
    lines.emplace(output.port, line);
  return fmt::format("f_cite({}, {{ {} }});", interface.reply(turn.expected),
                     fmt::join(llvm::to_vector(llvm::make_second_range(lines)), ", "));
}

std::vector<std::string> statementsOf(const TestTurn &turn, const Ttcn3Interface &interface) {
  std::vector<std::string> statements;
  statements.reserve(turn.conditions.size());
  const TestStep *stimulus = turn.stimulus;
  if (!turn.expectedLines.empty())
    statements.push_back(citation(turn, interface));
  for (const std::string &condition : turn.conditions)
    statements.push_back(interface.establish(condition));
  for (const NamedValue &sensor : (stimulus ? stimulus : turn.last)->set)
    statements.push_back(interface.set(sensor));
  if (stimulus && stimulus->waitMs) {
    statements.push_back(fmt::format("f_wait({}, {}, {});", *stimulus->waitMs, stimulus->quietMs,
                                     expectation(turn, interface)));
    return statements;
  }
  if (stimulus) {
    for (const Message &input : stimulus->input)
      statements.push_back(interface.send(input));
    if (interface.signature.endsWithStep(stimulus->input.size()))
      statements.push_back(Ttcn3Interface::command("step"));
  } else {
    statements.push_back(Ttcn3Interface::command("reset"));
  }
  statements.push_back(fmt::format("f_expect({});", expectation(turn, interface)));
  return statements;
}

std::string stepsAsCode(const Test &test, const Ttcn3Interface &interface) {
  std::string code;
  for (const TestTurn &turn : turnsOf(test))
    code += fmt::format("\n  f_step({}, {});\n  {}\n", turn.number, turn.line,
                        fmt::join(statementsOf(turn, interface), "\n  "));
  return code;
}

/// The distinct steps of a suite, and tests as lists of them.
class StepKinds {
public:
  std::string stepsAsData(const Test &test, const Ttcn3Interface &interface) {
    std::vector<std::string> lines;
    for (auto [position, turn] : llvm::enumerate(turnsOf(test))) {
      std::string code = llvm::join(statementsOf(turn, interface), " ");
      auto [kind, isNew] = numbers.try_emplace(code, numbers.size());
      if (isNew)
        cases += fmt::format("    case ({}) {{ {} }}\n", kind->second, code);
      if (position % StepsPerLine == 0)
        lines.emplace_back();
      lines.back() += fmt::format("{}:{}:{} ", turn.number, turn.line, kind->second);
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
  addTestCases(fillings, job.suite, interface);
  out << fillTemplate(templates::Suite_ttcn, fillings);
}

} // namespace ambit
