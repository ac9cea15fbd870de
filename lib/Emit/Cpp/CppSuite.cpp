#include "Emit/Cpp/CppSuite.h"

#include "Emit/Robustness/RobustSuite.h"
#include "Emit/Templates.h"
#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

std::string term(const std::string &name) { return wordText(name); }
/// Only a whole argument can be unchecked.
std::string term(const Value &value) {
  return value.kind == Value::Kind::Unchecked ? "?" : text(value);
}
std::string term(unsigned line) { return std::to_string(line); }
std::string term(const Message &message);
std::string term(const NamedValue &named) {
  return wordText(named.name) + "(" + term(named.value) + ")";
}
template <typename Item>
std::string term(const std::vector<Item> &items, char open = '[', char close = ']') {
  std::string list(1, open);
  for (const Item &item : items)
    list += (&item == &items.front() ? "" : ", ") + term(item);
  return list + close;
}

std::string term(const Message &message) {
  return (message.port.empty() ? "" : wordText(message.port) + ": ") + wordText(message.name) +
         term(message.args, '(', ')');
}

std::vector<CppTest> plainTests(const Suite &suite, const Signature &signature) {
  std::vector<CppTest> tests;
  for (const Test &test : suite.tests) {
    tests.push_back({test.id, test.title, test.requirements});
    for (const TestTurn &turn : turnsOf(test))
      tests.back().lines.push_back(dataLine(turn, signature));
  }
  return tests;
}

std::string testData(llvm::ArrayRef<CppTest> suite) {
  std::vector<std::string> ids;
  ids.reserve(suite.size());
  for (const CppTest &test : suite)
    ids.push_back(test.id);
  ids = IdentifierScope("").declare(ids);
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

struct CppCompanions {
  std::string header, skeleton, gdbScript;
};

std::optional<CppCompanions> cppCompanions(const Model &model, const SuitePlace &place) {
  std::optional<std::string> folder = companionFolder(place.path);
  if (!folder)
    return std::nullopt;
  std::string skeleton = place.adapterPath.empty()
                             ? pathIn(*folder, identifierOf(model.name) + "Adapter.cpp")
                             : place.adapterPath;
  return CppCompanions{pathIn(*folder, llvm::sys::path::stem(skeleton) + ".h"), skeleton,
                       pathIn(*folder, llvm::sys::path::stem(place.path) + ".gdb")};
}

void writeCppSuite(llvm::raw_ostream &out, const SuiteJob &job, std::string_view framework) {
  CppInterface interface(job.model);
  Fillings fillings = interface.fillings();
  std::string header = fillTemplate(templates::Adapter_h, fillings);
  if (std::optional<CppCompanions> files = cppCompanions(job.model, job.place)) {
    std::string headerName = llvm::sys::path::filename(files->header).str();
    fillings["HEADER"] = headerName;
    size_t errors = job.diags.errorCount();
    regenerateFile(job.diags, files->header, header);
    if (job.diags.errorCount() == errors)
      writeSkeleton(job.diags, files->skeleton, fillTemplate(templates::Skeleton_cpp, fillings));
    if (job.robustness)
      regenerateFile(job.diags, files->gdbScript, gdbScript(job, fillings));
    header = fmt::format("#include \"{}\"\n", headerName);
  }
  fillings["INTERFACE"] = header;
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

std::string dataLine(const TestTurn &turn, const Signature &signature) {
  const TestStep *stimulus = turn.stimulus;
  const TestStep &last = *turn.last;
  std::string line = fmt::format("step({}) line({})", turn.number, turn.line);
  auto add = [&](const char *name, const auto &items) {
    if (!items.empty())
      line += fmt::format(" {}{}", name, term(items, '(', ')'));
  };
  add("given", turn.conditions);
  add("set", (stimulus ? *stimulus : last).set);
  if (!stimulus) {
    line += " reset";
  } else if (stimulus->waitMs) {
    line += fmt::format(" wait({}) quiet({})", *stimulus->waitMs, stimulus->quietMs);
  } else {
    add("input", stimulus->input);
    line += signature.endsWithStep(stimulus->input.size()) ? " react" : "";
  }
  add("output", turn.expected);
  add("states", last.states);
  add("variables", last.variables);
  add("output_lines", turn.expectedLines);
  add("state_lines", last.stateLines);
  add("also_allowed", last.alternatives.replies);
  add("may_continue", last.alternatives.continuations);
  add("other_states", last.alternatives.states);
  return last.alternatives.anything ? line + " anything_allowed" : line;
}

std::vector<std::string> companionsOfCpp(const Model &model, const SuitePlace &place) {
  std::optional<CppCompanions> files = cppCompanions(model, place);
  if (!files)
    return {};
  std::vector<std::string> paths = {files->header, files->skeleton};
  if (place.hasProbes)
    paths.push_back(files->gdbScript);
  return paths;
}

void writeSuiteGoogleTest(llvm::raw_ostream &out, const SuiteJob &job) {
  writeCppSuite(out, job, templates::GoogleTest_cpp);
}

void writeSuiteCppUnit(llvm::raw_ostream &out, const SuiteJob &job) {
  writeCppSuite(out, job, templates::CppUnit_cpp);
}

} // namespace ambit
