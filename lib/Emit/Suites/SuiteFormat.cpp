#include "Emit/Suites/SuiteFormat.h"

#include "Suite/PlainSuite.h"
#include "Suite/Replay.h"
#include "Suite/SuiteJson.h"

namespace ambit {

llvm::ArrayRef<SuiteFormat> suiteFormats() {
  constexpr auto Always = [](const Model &) { return true; };
  static constexpr SuiteFormat Formats[] = {
      {"text", ".txt", writeSuiteText, nullptr, Always},
      {"json", ".json",
       [](llvm::raw_ostream &out, const SuiteJob &job) { writeSuiteJson(out, job.suite); }, nullptr,
       Always},
      {"lines", ".lines",
       [](llvm::raw_ostream &out, const SuiteJob &job) {
         writeLimitsText(out, job.suite.summary.limits, "# ");
         writePlainSuite(out, job.suite);
       },
       nullptr, Always},
      {"markdown", ".md", writeSuiteMarkdown, nullptr, sheetsCanStream},
      {"csv", ".csv", writeSuiteCsv, nullptr, sheetsCanStream},
      {"gherkin", ".feature", writeSuiteGherkin, nullptr, sheetsCanStream},
      {"gtest", ".cpp", writeSuiteGoogleTest, companionsOfCpp},
      {"cppunit", "", writeSuiteCppUnit, companionsOfCpp},
      {"c", ".c", writeSuiteC, companionsOfC},
      {"pytest", ".py", writeSuitePytest, companionsOfPytest},
      {"js", ".mjs", writeSuiteJavaScript, companionsOfJavaScript},
      {"ttcn3", ".ttcn", writeSuiteTtcn3, companionsOfTtcn3},
      {"pathlist", ".xml", writeSuitePathList},
      {"graphwalker", "", writeSuiteGraphWalker, nullptr, Always},
  };
  return Formats;
}

std::vector<Run> replayTests(const SuiteJob &job, Probes probes,
                             std::unique_ptr<TransitionSystem> &system) {
  SystemOptions options = job.options;
  options.probes = probes;
  options.budget = nullptr;
  system = makeSystem(job.model, std::move(options));
  Vocabulary vocabulary(job.model);
  std::vector<Run> runs(job.suite.tests.size(), Run(system->words()));
  for (auto [test, run] : llvm::zip(job.suite.tests, runs))
    run = replay(*system, vocabulary, test).run;
  return runs;
}

} // namespace ambit
