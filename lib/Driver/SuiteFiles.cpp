#include "Driver/SuiteFiles.h"

#include "Driver/ModelInput.h"
#include "Emit/Suites/SuiteFormat.h"
#include "Suite/Replay.h"
#include "Suite/SuiteJson.h"
#include "Suite/TestBuilder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {

namespace option {
const Option SuiteFile{"suite", OptionKind::Path, "FILE", "A suite: JSON, or one test a line"};
const Option AdapterFile{"adapter", OptionKind::Path, "FILE",
                         "Where the skeleton of a C++ adapter or Titan test port goes"};
} // namespace option

std::vector<OutputFormat> suiteOutputFormats() {
  std::vector<OutputFormat> formats;
  for (const SuiteFormat &format : suiteFormats())
    formats.push_back({format.name, format.extension});
  return formats;
}

std::optional<Suite> readSuite(Session &session, const Option &option) {
  if (!session.args.has(option)) {
    session.diags.report(diag::Usage, {}, "'{}' needs --{} FILE", session.invocation.command.name,
                         option.name);
    return std::nullopt;
  }
  return readSuiteFiles(session, session.args.list(option));
}

std::optional<Suite> readSuiteFiles(Session &session, llvm::ArrayRef<std::string> paths) {
  Suite whole;
  std::set<std::string> ids;
  for (const std::string &path : paths) {
    FileId file = readText(session.diags, path);
    std::optional<Suite> suite = file ? parseSuite(session.diags, file) : std::nullopt;
    if (!suite)
      return std::nullopt;
    whole.model = suite->model;
    for (Test &test : suite->tests) {
      if (!test.id.empty() && !ids.insert(test.id).second)
        session.diags.report(diag::DuplicateName, test.location, "there is already a test '{}'",
                             test.id);
      whole.tests.push_back(std::move(test));
    }
  }
  admitSuite(session.invocation, session.model, whole);
  return session.diags.hasErrors() ? std::nullopt : std::optional(std::move(whole));
}

ReplayedSuite replaySuite(Session &session, TransitionSystem &system, const Suite &suite,
                          bool isTolerant) {
  ReplayedSuite result;
  Vocabulary vocabulary(session.model);
  for (auto [position, test] : llvm::enumerate(suite.tests)) {
    std::string id = test.id.empty() ? std::to_string(position + 1) : test.id;
    auto [run, failure] = replay(system, vocabulary, test);
    if (!failure) {
      result.runs.push_back(std::move(run));
      result.ids.push_back(id);
      continue;
    }
    bool isError = failure->problem == Replay::Problem::Misfit && !isTolerant;
    session.diags.report(isError ? diag::BadStep : diag::InvalidTest, failure->location,
                         "test {}, step {}: {}", id, failure->step, failure->message);
    result.invalid.push_back({id, failure->step, failure->message});
  }
  return result;
}

Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids) {
  return TestBuilder(session.model, session.options, session.diags.sources).build(runs, ids);
}

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), session.invocation.format);
  SuiteJob job{suite, session.model, session.args.text(option::Output), session.diags,
               session.args.text(option::AdapterFile)};
  return session.invocation.write(status, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

bool saveSuite(Session &session, const std::string &path, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), "json");
  for (const SuiteFormat &each : suiteFormats())
    if (!each.extension.empty() && llvm::StringRef(path).ends_with_insensitive(each.extension))
      format = &each;
  SuiteJob job{suite, session.model, path, session.diags};
  return writeFile(session.diags, path, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

} // namespace ambit
