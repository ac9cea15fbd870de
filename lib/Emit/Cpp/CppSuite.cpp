#include "Emit/Cpp/CppSuite.h"

#include "Emit/Robustness/RobustSuite.h"
#include "Emit/Templates.h"
#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

std::string term(const std::string &name) { return wordText(name); }
std::string term(const Value &value) {
  switch (value.kind) {
  case Value::Kind::Unchecked: return "?";
  case Value::Kind::Bool:
  case Value::Kind::Text: return text(value);
  case Value::Kind::Number: return std::to_string(value.number);
  case Value::Kind::Opaque: return fmt::format("${}", value.number);
  case Value::Kind::List:
  case Value::Kind::Record: break;
  }
  std::vector<std::string> items;
  for (auto [position, item] : llvm::enumerate(value.items))
    items.push_back((value.fields.empty() ? "" : wordText(value.fields[position]) + ": ") +
                    term(item));
  return value.kind == Value::Kind::List ? fmt::format("[{}]", fmt::join(items, ", "))
                                         : fmt::format("{{{}}}", fmt::join(items, ", "));
}
std::string term(unsigned line) { return std::to_string(line); }
std::string term(const Message &message);
std::string term(const NamedValue &named) {
  return wordText(named.name) + "(" + term(named.value) + ")";
}
template <typename Item>
std::string term(const std::vector<Item> &items);

template <typename Items>
std::string terms(const Items &items) {
  std::string list;
  for (const auto &item : items)
    list += (&item == &items.front() ? "" : ", ") + term(item);
  return list;
}

template <typename Item>
std::string term(const std::vector<Item> &items) {
  return "[" + terms(items) + "]";
}

std::string term(const Message &message) {
  return (message.port.empty() ? "" : wordText(message.port) + ": ") + wordText(message.name) +
         "(" + terms(message.args) + ")";
}

std::vector<CppTest> plainTests(const Suite &suite, const Signature &signature) {
  std::vector<CppTest> tests;
  for (const Test &test : suite.tests) {
    tests.push_back({test.id, test.title, test.requirements});
    for (const TestExchange &exchange : exchangesOf(test, signature))
      tests.back().lines.push_back(dataLine(exchange));
  }
  return tests;
}

std::string testData(llvm::ArrayRef<CppTest> suite) {
  std::vector<std::string> ids;
  ids.reserve(suite.size());
  for (const CppTest &test : suite)
    ids.push_back(test.id);
  ids = IdentifierScope(llvm::StringRef(CppWords)).declare(ids);
  std::string steps, tests;
  for (auto [position, test] : llvm::enumerate(suite)) {
    steps +=
        fmt::format("\n// {}\nconst char *const Steps{}[] = {{\n", ids[position], position + 1);
    for (const std::string &line : test.lines)
      steps += fmt::format("    {},\n", cppString(line));
    steps += "    nullptr};\n";
    tests += fmt::format("    {{\"{}\", {}, {}, Steps{}}},\n", ids[position], cppString(test.title),
                         cppString(llvm::join(test.requirements, ", ")), position + 1);
  }
  return fmt::format("{}\nconst Test Tests[] = {{\n{}    {{}}}};\n", steps, tests);
}

std::optional<AdapterFiles> filesOfCpp(const Model &model, const SuitePlace &place) {
  return headerAndSkeleton(place, identifierOf(model.name) + "Adapter.cpp");
}

/// Absent unless the suite has probes, and goes to a file.
std::optional<std::string> gdbScriptPath(const SuitePlace &place) {
  std::optional<std::string> folder = companionFolder(place.path);
  if (!folder || !place.hasProbes)
    return std::nullopt;
  return pathIn(*folder, llvm::sys::path::stem(place.path) + ".gdb");
}

void writeCppSuite(llvm::raw_ostream &out, const SuiteJob &job, std::string_view framework) {
  CppInterface interface(job.model);
  Fillings fillings = interface.fillings();
  addHeader(job, filesOfCpp(job.model, job.place), templates::Adapter_h, templates::Skeleton_cpp,
            fillings);
  if (std::optional<std::string> path = gdbScriptPath(job.place))
    regenerateFile(job.diags, *path, gdbScript(job, fillings));
  fillings["SUMMARY"] = summaryComment(job.suite);
  fillings["SUITE"] = cppString(identifierOf(job.model.name));
  fillings["FILE"] = cppString(job.suite.modelFile);
  fillings["TESTS"] = testData(job.robustness ? robustTests(job, interface.signature)
                                              : plainTests(job.suite, interface.signature));
  fillings["RUNNER"] = job.robustness ? "Prober" : "Runner";
  out << fillTemplate(templates::Suite_cpp, fillings);
  if (job.robustness) {
    addSnippets(job, interface, fillings);
    out << fillTemplate(templates::Prober_cpp, fillings);
  }
  out << fillTemplate(framework, fillings) << fillings["SNIPPETS"];
}

} // namespace

std::string dataLine(const TestExchange &exchange) {
  std::string line = fmt::format("step({}) line({})", exchange.number, exchange.line);
  auto add = [&](const char *name, const auto &items) {
    if (!items.empty())
      line += fmt::format(" {}({})", name, terms(items));
  };
  add("given", exchange.conditions);
  add("set", exchange.settings);
  line += exchange.isReset ? " reset" : "";
  add("input", exchange.inputs);
  line += exchange.callsStep ? " react" : "";
  if (exchange.waitMs)
    line += fmt::format(" wait({}) quiet({})", *exchange.waitMs, exchange.quietMs);
  add("output", exchange.outputs);
  add("states", exchange.states);
  add("variables", exchange.variables);
  add("output_lines", exchange.outputLines);
  add("state_lines", exchange.stateLines);
  add("also_allowed", exchange.alternatives.replies);
  add("may_continue", exchange.alternatives.continuations);
  add("other_states", exchange.alternatives.states);
  return exchange.alternatives.anything ? line + " anything_allowed" : line;
}

std::vector<std::string> companionsOfCpp(const Model &model, const SuitePlace &place) {
  std::vector<std::string> paths = filesToWrite(filesOfCpp(model, place), place);
  if (std::optional<std::string> path = gdbScriptPath(place))
    paths.push_back(*path);
  return paths;
}

void writeSuiteGoogleTest(llvm::raw_ostream &out, const SuiteJob &job) {
  writeCppSuite(out, job, templates::GoogleTest_cpp);
}

void writeSuiteCppUnit(llvm::raw_ostream &out, const SuiteJob &job) {
  writeCppSuite(out, job, templates::CppUnit_cpp);
}

} // namespace ambit
