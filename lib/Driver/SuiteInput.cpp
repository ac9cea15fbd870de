#include "Driver/SuiteInput.h"

#include "Driver/ModelInput.h"
#include "Suite/Replay.h"
#include "Suite/SuiteFormats.h"
#include "Support/Files.h"
#include "Support/Warnings.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
const Option SuiteFile{"suite", OptionKind::Path, "FILE",
                       "A suite: JSON, a path list, or one test a line"};
} // namespace option

std::optional<Suite> readSuite(Session &session, const Option &option) {
  if (!session.args.has(option)) {
    session.diags.report(diag::Usage, {}, "'{}' needs --{} FILE", session.invocation.command.name,
                         option.name);
    return std::nullopt;
  }
  return readSuiteFiles(session, session.args.list(option));
}

std::optional<Suite> readSuiteFiles(Session &session, llvm::ArrayRef<std::string> paths) {
  Phase reading(Phase::Kind::Preparing, "reading the suite");
  Suite whole;
  std::set<std::string> ids;
  for (const std::string &path : paths) {
    FileId file = readText(session.diags, path);
    std::optional<Suite> suite = file ? parseSuite(session.diags, file) : std::nullopt;
    if (!suite)
      return std::nullopt;
    whole.model = suite->model;
    whole.summary = suite->summary;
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
  Phase replaying(Phase::Kind::Preparing, "replaying the suite");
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
    if (failure->problem == Replay::Problem::Limit && system.options().budget &&
        session.budget.exhausted())
      replaying.abandon(session.budget.explain(session.budget.check()));
    bool isError = failure->problem == Replay::Problem::Misfit && !isTolerant;
    session.diags.report(isError ? diag::BadStep : diag::InvalidTest, failure->location,
                         "test {}, step {}: {}", id, failure->step, failure->message);
    result.invalid.push_back({id, failure->step, failure->message});
  }
  return result;
}

} // namespace ambit
